//! The tree policy's priors, from each move's patterns, tactics, location and ownership.

use heibai_rules::go::LARGEST_SIZE;
use heibai_rules::{Color, Point};

use super::board::{Board, Cell};
use super::features::{self, DISTANCES, Feature, LINES, OWNERSHIP_BUCKETS, STONE_DISTANCES};
use super::ladder::Ladders;
use super::model::Model;
use super::ownership::Ownership;
use super::patterns::{QUADRANT, SIDE_2X3};
use super::playout::stage;
use super::replies::Replies;
use super::tactics::Safety;
use super::vertex::{PerVertex, Vertex};

/// Patterns reach this far from their point.
const MARGIN: usize = 2;
const WIDTH: usize = LARGEST_SIZE as usize + 2 * MARGIN;
/// Smaller boards have no distinct corners and sides, so `EMPTY_AREA` does not apply.
const MIN_EMPTY_AREA_SIZE: u8 = 11;
/// A point this far from every stone lies in an empty area.
const EMPTY_AREA_DISTANCE: u8 = 3;

/// What a move does to an adjacent chain. The order is that of the weights file.
#[derive(Clone, Copy)]
pub enum Tactic {
    /// Captures a chain that could have escaped.
    Capture,
    /// Captures a chain that could not escape.
    CaptureTrapped,
    /// Captures a chain that is adjacent to one of the mover's in atari.
    CaptureAndSave,
    /// Gets a chain out of atari.
    Escape,
    /// Extends a chain that is captured all the same.
    FailedEscape,
    /// Starts a ladder that works.
    LadderCapture,
    /// Gives some other atari.
    Atari,
    /// Gives an atari while there is a ko to fight.
    KoThreat,
}

/// Computes the features of moves in one position, and holds the work that they share.
pub struct FeatureExtractor<'a> {
    model: &'a Model,
    board: &'a Board,
    ownership: &'a Ownership,
    replies: Replies,
    /// The cells with the mover as Black, padded with `MARGIN` cells of edge.
    cells: [u8; WIDTH * WIDTH],
    /// The distance to the mover's nearest stone, and to the opponent's.
    distances: [PerVertex<u8>; 2],
}

impl<'a> FeatureExtractor<'a> {
    pub fn new(
        model: &'a Model,
        board: &'a Board,
        ownership: &'a Ownership,
        ladders: &mut Ladders,
    ) -> Self {
        let (mover, mut replies) = (board.turn.mover, Replies::default());
        replies.find(board, ladders);
        let mut cells = [Cell::Edge as u8; WIDTH * WIDTH];
        for vertex in board.grid.vertices() {
            let seen = u8::from(board.is(vertex, mover))
                + 2 * u8::from(board.is(vertex, mover.opponent()));
            cells[padded_index(board.grid.point(vertex))] = seen;
        }
        let distances = [mover, mover.opponent()].map(|color| distances_to(board, color));
        Self { model, board, ownership, replies, cells, distances }
    }

    /// The moves that the tree considers: a pass, and every legal one that fills no own eye.
    pub fn moves(board: &Board) -> impl Iterator<Item = Vertex> {
        board
            .empties()
            .filter(|&vertex| board.safety(vertex) != Safety::IllegalOrEye)
            .chain([Vertex::PASS])
    }

    /// Sets each move's prior. The priors add up to one.
    pub fn set_priors(&self, moves: &mut [(Vertex, f32)], ladders: &mut Ladders) {
        for (vertex, prior) in &mut *moves {
            *prior = 1.0;
            self.features(*vertex, ladders, |feature| *prior *= self.model.gamma(feature));
        }
        let total: f32 = moves.iter().map(|&(_, prior)| prior).sum();
        moves.iter_mut().for_each(|(_, prior)| *prior /= total);
    }

    #[inline]
    pub fn features(&self, vertex: Vertex, ladders: &mut Ladders, mut visit: impl FnMut(Feature)) {
        if vertex == Vertex::PASS {
            return visit(features::PASS.at(usize::from(self.board.turn.passes > 0)));
        }
        let point = self.board.grid.point(vertex);
        self.patterns(vertex, point, &mut visit);
        self.tactics(vertex, ladders, &mut visit);
        self.location(vertex, point, &mut visit);
        self.ownership_features(vertex, &mut visit);
    }

    fn patterns(&self, vertex: Vertex, point: Point, visit: &mut impl FnMut(Feature)) {
        const ROW: isize = WIDTH as isize;
        let patterns = self.model.patterns;
        visit(features::PATTERN_3X3.at(patterns.pattern(self.board, vertex)));
        visit(features::LIBERTIES.at(patterns.liberty_pattern(self.board, vertex)));
        for (along, outward) in [(1, ROW), (ROW, -1), (-1, -ROW), (-ROW, 1)] {
            let code = |cells: &[(i8, i8)]| {
                cells.iter().rev().fold(0, |code, &(x, y)| {
                    let step = isize::from(x) * along + isize::from(y) * outward;
                    4 * code
                        + usize::from(self.cells[padded_index(point).wrapping_add_signed(step)])
                })
            };
            visit(features::SIDE_2X3.at(patterns.sides[code(&SIDE_2X3)].into()));
            visit(features::QUADRANT.at(patterns.quadrants[code(&QUADRANT)].into()));
        }
    }

    fn tactics(&self, vertex: Vertex, ladders: &mut Ladders, visit: &mut impl FnMut(Feature)) {
        let board = self.board;
        visit(features::SAFETY.at(board.safety(vertex) as usize));
        if let Some(reply) = self.replies.0.iter().find(|reply| reply.vertex == vertex) {
            reply.each_feature(|feature| visit(features::REPLY.at(feature)));
        }
        for head in board.chains_beside(vertex) {
            let tactic = match (board.is(head, board.turn.mover), board.liberties(head).count()) {
                (true, 1) if ladders.escape_fails(board, head) => Tactic::FailedEscape,
                (true, 1) => Tactic::Escape,
                (false, 1) if !board.weak_neighbours(head, 1).is_empty() => Tactic::CaptureAndSave,
                (false, 1) if board.liberties_after(vertex, board.turn.mover.opponent()) < 2 => {
                    Tactic::CaptureTrapped
                }
                (false, 1) => Tactic::Capture,
                (false, 2) if ladders.ladder_captures(board, head, vertex) => Tactic::LadderCapture,
                (false, 2) if board.turn.ko != Vertex::PASS => Tactic::KoThreat,
                (false, 2) => Tactic::Atari,
                _ => continue,
            };
            let size = (board.chain_size(head).ilog2() as usize).min(2);
            visit(features::TACTIC.at(3 * tactic as usize + size));
        }
    }

    fn location(&self, vertex: Vertex, point: Point, visit: &mut impl FnMut(Feature)) {
        let grid = self.board.grid;
        for (age, recent) in self.board.turn.recent.into_iter().enumerate() {
            if recent != Vertex::PASS {
                let other = grid.point(recent);
                let (x, y) = (point.column.abs_diff(other.column), point.row.abs_diff(other.row));
                let distance = usize::from(x + y + x.max(y)).min(DISTANCES - 1);
                visit(features::DISTANCE.at(age * DISTANCES + distance));
            }
        }
        let line = |n: u8| usize::from(n.min(grid.size() - 1 - n)).min(LINES - 1);
        let (x, y) = (line(point.column), line(point.row));
        let [own, other] = [0, 1].map(|side| self.distances[side][vertex]);
        let distances =
            [own, other].map(|distance| usize::from(distance - 1).min(STONE_DISTANCES - 1));
        visit(
            features::LINE_AND_DISTANCES
                .at((x.min(y) * STONE_DISTANCES + distances[0]) * STONE_DISTANCES + distances[1]),
        );
        if own.min(other) >= EMPTY_AREA_DISTANCE && grid.size() >= MIN_EMPTY_AREA_SIZE {
            visit(features::EMPTY_AREA.at(x.min(y) * LINES + x.max(y)));
        }
    }

    fn ownership_features(&self, vertex: Vertex, visit: &mut impl FnMut(Feature)) {
        let (board, mover) = (self.board, self.board.turn.mover);
        let bucket = |at, color| {
            ((self.ownership.of(at, color) + 1.0) * 0.499 * OWNERSHIP_BUCKETS as f32) as usize
        };
        visit(features::OWNERSHIP.at(stage(board) * OWNERSHIP_BUCKETS + bucket(vertex, mover)));
        let around = [board.grid.neighbours(vertex), board.grid.diagonals(vertex)];
        let [own, other] = [mover, mover.opponent()].map(|color| {
            let stones = around.as_flattened().iter().filter(|&&at| board.is(at, color));
            stones.map(|&at| bucket(at, color)).min().unwrap_or(OWNERSHIP_BUCKETS)
        });
        visit(features::NEIGHBOUR_OWNERSHIP.at(own * (OWNERSHIP_BUCKETS + 1) + other));
    }
}

fn padded_index(point: Point) -> usize {
    (usize::from(point.row) + MARGIN) * WIDTH + usize::from(point.column) + MARGIN
}

/// Each point's Manhattan distance to a side's nearest stone, in two sweeps of the board.
fn distances_to(board: &Board, color: Color) -> PerVertex<u8> {
    let mut distances = PerVertex::filled(STONE_DISTANCES as u8);
    let vertices: Vec<_> = board.grid.vertices().collect();
    for &vertex in vertices.iter().chain(vertices.iter().rev()) {
        let nearest = board
            .grid
            .neighbours(vertex)
            .iter()
            .fold(distances[vertex], |distance, &at| distance.min(distances[at] + 1));
        distances[vertex] = if board.is(vertex, color) { 0 } else { nearest };
    }
    distances
}
