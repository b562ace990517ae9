//! One thread of the tree search: selection, expansion, playout and backup.

use fastrand::Rng;
use heibai_rules::Color;

use super::board::Board;
use super::model::Model;
use super::ownership::{Ownership, sign};
use super::parameters::Parameters;
use super::playout::Playout;
use super::priors::FeatureExtractor;
use super::scoring::Scoring;
use super::tree::{Edge, Tree, Value};
use super::vertex::{PerVertex, Vertex};

/// The depth limit, which only a repeating ko fight reaches.
const MAX_DEPTH: usize = 200;
const NEVER: u16 = u16::MAX;

/// What all threads of a search know of its root.
pub struct Root<'a> {
    pub model: &'a Model,
    pub parameters: Parameters,
    pub board: &'a Board,
    pub ownership: &'a Ownership,
    pub scoring: &'a Scoring,
    /// The moves that may be chosen. A reused root can have others.
    pub allowed: PerVertex<bool>,
    /// Whether the pass gets every second playout, to measure what passing would cost.
    pub tests_pass: bool,
}

pub struct Worker<'a> {
    root: &'a Root<'a>,
    board: Box<Board>,
    playout: Playout<'a>,
    /// This simulation's moves, in the tree and beyond.
    moves: Vec<Vertex>,
    /// For RAVE: the first ply at which each point was played, from the node being updated onward.
    first_played: Box<PerVertex<u16>>,
    candidates: Vec<(Vertex, f32)>,
}

impl<'a> Worker<'a> {
    pub fn new(root: &'a Root<'a>, rng: Rng) -> Self {
        Self {
            root,
            board: Box::new(root.board.clone()),
            playout: Playout::new(root.model, rng),
            moves: Vec::new(),
            first_played: Box::new(PerVertex::filled(NEVER)),
            candidates: Vec::new(),
        }
    }

    /// Expands the root with these moves.
    pub fn expand_root(&mut self, tree: &Tree, moves: &[Vertex]) {
        self.candidates = moves.iter().map(|&vertex| (vertex, 1.0)).collect();
        self.expand(tree, tree.root(), 0.5);
    }

    /// One simulation. An edge is expanded once it has more than `expansion` visits.
    pub fn simulate<'t>(&mut self, tree: &Tree<'t>, expansion: u32, path: &mut Vec<Edge<'t>>) {
        self.descend(tree, expansion, path);
        let first_pass = self.moves.iter().position(|&vertex| vertex == Vertex::PASS);
        let first_pass = first_pass.map(|ply| self.mover_at(ply));
        if !(self.board.turn.passes >= 2 && self.root.scoring.all_stones_live) {
            self.play_out();
        }
        let result = self.root.scoring.result(self.board.area_lead(), first_pass);
        let reward = self.root.scoring.reward(result, self.root.parameters.score_share);
        self.back_up(tree, path, result, reward);
    }

    fn mover_at(&self, ply: usize) -> Color {
        let first = self.root.board.turn.mover;
        if ply.is_multiple_of(2) { first } else { first.opponent() }
    }

    fn descend<'t>(&mut self, tree: &Tree<'t>, expansion: u32, path: &mut Vec<Edge<'t>>) {
        self.board.copy_from(self.root.board);
        self.moves.clear();
        path.clear();
        let mut edge = tree.root();
        loop {
            edge.begin_visit();
            path.push(edge);
            if self.board.turn.passes >= 2 || path.len() > MAX_DEPTH {
                return;
            }
            if tree.children(edge).len() == 0 && edge.visits() > expansion && edge.claim() {
                self.candidates.clear();
                self.candidates
                    .extend(FeatureExtractor::moves(&self.board).map(|vertex| (vertex, 1.0)));
                let (visits, rewards) = edge.totals();
                self.expand(tree, edge, 1.0 - (rewards + 1.0) / (visits + 1.0));
            }
            let next = match path.len() {
                1 => self.select_at_root(tree),
                _ => self.root.parameters.select(tree.children(edge), edge.visits()),
            };
            let Some(next) = next else { return };
            edge = next;
            self.board.play(edge.vertex());
            self.moves.push(edge.vertex());
        }
    }

    fn select_at_root<'t>(&self, tree: &Tree<'t>) -> Option<Edge<'t>> {
        let Root { parameters, allowed, tests_pass, .. } = self.root;
        let visits = tree.root().visits();
        if *tests_pass && visits.is_multiple_of(2) {
            return tree.child(tree.root(), Vertex::PASS);
        }
        parameters.select(tree.children(tree.root()).filter(|edge| allowed[edge.vertex()]), visits)
    }

    fn expand(&mut self, tree: &Tree, edge: Edge, expected_reward: f32) {
        let (Root { model, parameters, ownership, .. }, ladders) =
            (self.root, &mut self.playout.ladders);
        if parameters.is_plain {
            let chance = 1.0 / self.candidates.len() as f32;
            self.candidates.iter_mut().for_each(|(_, prior)| *prior = chance);
            self.playout.rng.shuffle(&mut self.candidates);
        } else {
            FeatureExtractor::new(model, &self.board, ownership, ladders)
                .set_priors(&mut self.candidates, ladders);
        }
        tree.expand(edge, &self.candidates, (parameters.rave_initial_weight, expected_reward));
    }

    fn play_out(&mut self) {
        let (is_plain, moves) = (self.root.parameters.is_plain, &mut self.moves);
        self.playout.run_by(&mut self.board, |playout, board| {
            let vertex =
                if is_plain { playout.choose_uniformly(board) } else { playout.choose(board) };
            moves.push(vertex);
            vertex
        });
    }

    /// `result` and `reward` are Black's.
    fn back_up(&mut self, tree: &Tree, path: &[Edge], result: Value, reward: f32) {
        for (ply, &vertex) in self.moves.iter().enumerate().skip(path.len()).rev() {
            self.first_played[vertex] = ply as u16;
        }
        for (ply, &edge) in path.iter().enumerate().rev() {
            let (mover, previous_mover) = (self.mover_at(ply), self.mover_at(ply + 1));
            let win_rate = for_side(previous_mover, result.win_rate);
            let result = Value { win_rate, lead: sign(previous_mover) * result.lead };
            edge.end_visit(for_side(previous_mover, reward), result, self.root.scoring.spread);
            if let Some(&vertex) = self.moves.get(ply) {
                self.first_played[vertex] = ply as u16;
            }
            self.first_played[Vertex::PASS] = NEVER;
            // The sooner a move was played after this position, the more its RAVE sample weighs.
            let (decay, reward) =
                (1.0 / (self.moves.len() - ply).max(1) as f32, for_side(mover, reward));
            for child in tree.children(edge) {
                let played = self.first_played[child.vertex()];
                let delay = played.wrapping_sub(ply as u16);
                let counts = (played != NEVER) & delay.is_multiple_of(2);
                child.add_rave(f32::from(counts) * (1.5 - f32::from(delay) * decay * 1.25), reward);
            }
        }
        self.moves.iter().for_each(|&vertex| self.first_played[vertex] = NEVER);
    }
}

/// Converts Black's value, from 0 to 1, to a side's.
#[inline(always)]
fn for_side(color: Color, share: f32) -> f32 {
    if color == Color::Black { share } else { 1.0 - share }
}
