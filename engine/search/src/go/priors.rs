//! How likely each move is before any playout, from its shapes, its tactics and its place.

use heibai_rules::go::LARGEST_SIZE;
use heibai_rules::{Color, Point};

use super::board::{Board, Cell};
use super::features::{self, DISTANCES, Feature, GAPS, HOLDS, LINES};
use super::ladder::Ladders;
use super::model::Model;
use super::motives::Replies;
use super::playout::stage;
use super::shapes::{FLANK, QUADRANT};
use super::survey::Survey;
use super::tactics::Safety;
use super::vertex::{PerVertex, Vertex};

/// Shapes reach this far beyond a point.
const MARGIN: usize = 2;
const WIDTH: usize = LARGEST_SIZE as usize + 2 * MARGIN;
/// Smaller boards have no corners and sides to share out.
const SMALLEST_OPEN_BOARD: u8 = 11;
/// A point this far from every stone is open ground.
const OPEN_GAP: u8 = 3;

/// What a move does to a chain beside it.
#[derive(Clone, Copy)]
pub enum Fight {
    /// Takes a chain that could have got away.
    Take,
    /// Takes a chain that could not.
    TakeTrapped,
    /// Takes a chain beside one of the mover's that is in atari.
    TakeAndSave,
    /// Gets a chain out of atari.
    Escape,
    /// Extends a chain that stays caught.
    RunInVain,
    /// Starts a ladder that works.
    Catch,
    /// Gives some other atari.
    Atari,
    /// Gives an atari while there is a ko to fight.
    KoThreat,
}

/// What all the moves of one position have in common.
pub struct Scene<'a> {
    model: &'a Model,
    board: &'a Board,
    survey: &'a Survey,
    replies: Replies,
    /// Cells with the mover's as Black's, inside a margin of edge.
    picture: [u8; WIDTH * WIDTH],
    /// Steps to the mover's nearest stone, and to the opponent's.
    gaps: [PerVertex<u8>; 2],
}

impl<'a> Scene<'a> {
    pub fn new(
        model: &'a Model,
        board: &'a Board,
        survey: &'a Survey,
        ladders: &mut Ladders,
    ) -> Self {
        let (mover, mut replies) = (board.turn.mover, Replies::default());
        replies.find(board, ladders);
        let mut picture = [Cell::Edge as u8; WIDTH * WIDTH];
        for vertex in board.grid.vertices() {
            let seen = u8::from(board.is(vertex, mover))
                + 2 * u8::from(board.is(vertex, mover.opponent()));
            picture[place(board.grid.point(vertex))] = seen;
        }
        let gaps = [mover, mover.opponent()].map(|color| gaps_to(board, color));
        Self { model, board, survey, replies, picture, gaps }
    }

    /// The moves that the tree considers: a pass, and every legal one that fills no own eye.
    pub fn moves(board: &Board) -> impl Iterator<Item = Vertex> {
        board
            .empties()
            .filter(|&vertex| board.safety(vertex) != Safety::Barred)
            .chain([Vertex::PASS])
    }

    /// Sets each move's chance. They add up to one.
    pub fn weigh(&self, moves: &mut [(Vertex, f32)], ladders: &mut Ladders) {
        for (vertex, chance) in &mut *moves {
            *chance = 1.0;
            self.features(*vertex, ladders, |feature| *chance *= self.model.factor(feature));
        }
        let total: f32 = moves.iter().map(|&(_, chance)| chance).sum();
        moves.iter_mut().for_each(|(_, chance)| *chance /= total);
    }

    #[inline]
    pub fn features(&self, vertex: Vertex, ladders: &mut Ladders, mut visit: impl FnMut(Feature)) {
        if vertex == Vertex::PASS {
            return visit(features::PASS.at(usize::from(self.board.turn.passes > 0)));
        }
        let point = self.board.grid.point(vertex);
        self.shapes(vertex, point, &mut visit);
        self.tactics(vertex, ladders, &mut visit);
        self.whereabouts(vertex, point, &mut visit);
        self.holds(vertex, &mut visit);
    }

    fn shapes(&self, vertex: Vertex, point: Point, visit: &mut impl FnMut(Feature)) {
        const ROW: isize = WIDTH as isize;
        let folding = self.model.folding;
        visit(features::RING.at(folding.ring(self.board, vertex)));
        visit(features::CROSS.at(folding.cross(self.board, vertex)));
        for (along, outward) in [(1, ROW), (ROW, -1), (-1, -ROW), (-ROW, 1)] {
            let code = |cells: &[(i8, i8)]| {
                cells.iter().rev().fold(0, |code, &(x, y)| {
                    let step = isize::from(x) * along + isize::from(y) * outward;
                    4 * code + usize::from(self.picture[place(point).wrapping_add_signed(step)])
                })
            };
            visit(features::FLANK.at(folding.flanks[code(&FLANK)].into()));
            visit(features::QUADRANT.at(folding.quadrants[code(&QUADRANT)].into()));
        }
    }

    fn tactics(&self, vertex: Vertex, ladders: &mut Ladders, visit: &mut impl FnMut(Feature)) {
        let board = self.board;
        visit(features::SAFETY.at(board.safety(vertex) as usize));
        if let Some(reply) = self.replies.0.iter().find(|reply| reply.vertex == vertex) {
            reply.each_motive(|motive| visit(features::MOTIVE.at(motive)));
        }
        for head in board.chains_beside(vertex) {
            let fight = match (board.is(head, board.turn.mover), board.liberties(head).count()) {
                (true, 1) if ladders.catches_runner(board, head) => Fight::RunInVain,
                (true, 1) => Fight::Escape,
                (false, 1) if !board.weak_neighbours(head, 1).is_empty() => Fight::TakeAndSave,
                (false, 1) if board.liberties_after(vertex, board.turn.mover.opponent()) < 2 => {
                    Fight::TakeTrapped
                }
                (false, 1) => Fight::Take,
                (false, 2) if ladders.catches_by(board, head, vertex) => Fight::Catch,
                (false, 2) if board.turn.ko != Vertex::PASS => Fight::KoThreat,
                (false, 2) => Fight::Atari,
                _ => continue,
            };
            let size = (board.chain_size(head).ilog2() as usize).min(2);
            visit(features::FIGHT.at(3 * fight as usize + size));
        }
    }

    fn whereabouts(&self, vertex: Vertex, point: Point, visit: &mut impl FnMut(Feature)) {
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
        let [own, other] = [0, 1].map(|side| self.gaps[side][vertex]);
        let gaps = [own, other].map(|gap| usize::from(gap - 1).min(GAPS - 1));
        visit(features::SPACING.at((x.min(y) * GAPS + gaps[0]) * GAPS + gaps[1]));
        if own.min(other) >= OPEN_GAP && grid.size() >= SMALLEST_OPEN_BOARD {
            visit(features::OPEN_GROUND.at(x.min(y) * LINES + x.max(y)));
        }
    }

    fn holds(&self, vertex: Vertex, visit: &mut impl FnMut(Feature)) {
        let (board, mover) = (self.board, self.board.turn.mover);
        let step =
            |at, color| ((self.survey.hold(at, color) + 1.0) * 0.499 * HOLDS as f32) as usize;
        visit(features::HOLD.at(stage(board) * HOLDS + step(vertex, mover)));
        let around = [board.grid.neighbours(vertex), board.grid.diagonals(vertex)];
        let [own, other] = [mover, mover.opponent()].map(|color| {
            let stones = around.as_flattened().iter().filter(|&&at| board.is(at, color));
            stones.map(|&at| step(at, color)).min().unwrap_or(HOLDS)
        });
        visit(features::NEAR_HOLD.at(own * (HOLDS + 1) + other));
    }
}

fn place(point: Point) -> usize {
    (usize::from(point.row) + MARGIN) * WIDTH + usize::from(point.column) + MARGIN
}

/// Each point's steps to a side's nearest stone, by one sweep down the board and one up.
fn gaps_to(board: &Board, color: Color) -> PerVertex<u8> {
    let mut gaps = PerVertex::filled(GAPS as u8);
    let vertices: Vec<_> = board.grid.vertices().collect();
    for &vertex in vertices.iter().chain(vertices.iter().rev()) {
        let nearest = board
            .grid
            .neighbours(vertex)
            .iter()
            .fold(gaps[vertex], |gap, &at| gap.min(gaps[at] + 1));
        gaps[vertex] = if board.is(vertex, color) { 0 } else { nearest };
    }
    gaps
}
