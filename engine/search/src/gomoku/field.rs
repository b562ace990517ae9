//! The board as the search keeps it: what a stone would make on each empty point, for both sides.

use heibai_rules::gomoku::{Board, Direction, REACH};
use heibai_rules::{Color, Game, Move, Point, RuleSet, Variant};

use super::cell::{CELLS, Cell, CellSet};
use super::patterns::{Pattern, PatternId, Patterns, index_of};
use super::shape::{Force, Shape, Tally};
use crate::table::Key;

/// Where [`Board::surroundings`] puts its point.
const CENTRE_BIT: u32 = 2 * REACH;

/// What is known of an empty point. It stays as it was while a stone covers the point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Spot {
    /// By direction.
    pub patterns: [PatternId; 4],
    /// By colour, with the four directions packed.
    shapes: [u16; 2],
    forces: [Force; 2],
}

/// A move gave one line of an empty point a new pattern.
#[derive(Clone, Copy)]
pub struct Change {
    pub before: Spot,
    pub direction: Direction,
    pub pattern: PatternId,
    cell: Cell,
}

/// The state after one stone, which is copied for the next and so needs no undoing.
#[derive(Clone, Copy)]
struct Frame {
    empties: CellSet,
    near: CellSet,
    fours: [CellSet; 2],
    tallies: [Tally; 2],
    hash: u128,
    stone: Cell,
    first_change: usize,
}

/// A position that moves are made on and taken back from.
#[derive(Clone)]
pub struct Field {
    board: Board,
    patterns: &'static Patterns,
    mover: Color,
    spots: Box<[Spot; CELLS]>,
    now: Frame,
    /// One for each stone: the state before it.
    earlier: Vec<Frame>,
    changes: Vec<Change>,
    /// This many stones were set up, not played, so their order means nothing.
    set_up: usize,
}

impl Field {
    /// The current position of a game of Gomoku.
    pub fn of(game: &Game) -> Self {
        let mut field = Self::empty(game.variant());
        for point in game.variant().points() {
            if let Some(color) = game.start().stone(point) {
                field.mover = color;
                field.play(Cell::at(point));
            }
        }
        field.set_up = field.stones();
        field.mover = game.start().to_move();
        for &played in game.moves() {
            match played {
                Move::Place(point) => field.play(Cell::at(point)),
                Move::Pass => field.mover = field.mover.opponent(),
            }
        }
        field
    }

    fn empty(variant: Variant) -> Self {
        let now = Frame {
            empties: variant.points().map(Cell::at).collect(),
            near: CellSet::EMPTY,
            fours: [CellSet::EMPTY; 2],
            tallies: [Tally::default(); 2],
            hash: random_bits(
                2 * CELLS + 1 + 3 * usize::from(variant.size()) + index_of(variant.rules()),
            ),
            stone: Cell::default(),
            first_change: 0,
        };
        let mut field = Self {
            board: Board::new(variant),
            patterns: Patterns::of(variant.rules()),
            mover: Color::Black,
            spots: Box::new([Spot::default(); CELLS]),
            now,
            earlier: Vec::with_capacity(64),
            changes: Vec::with_capacity(2048),
            set_up: 0,
        };
        for cell in now.empties.iter() {
            for direction in Direction::ALL {
                let pattern = field.pattern(cell, direction);
                field.spots[cell.index()].set_line(direction, pattern);
            }
        }
        field
    }

    /// Puts the mover's stone on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.earlier.push(self.now);
        let now = &mut self.now;
        now.hash ^= STONE_HASHES[self.mover.index()][cell.index()];
        now.empties.set(cell, false);
        now.near = now.near | cell.neighbourhood();
        (now.stone, now.first_change) = (cell, self.changes.len());
        now.note_forces(cell, self.spots[cell.index()].forces, [Force::Quiet; 2]);

        let point = cell.point();
        self.board.place(point, self.mover);
        let reach = if self.rules().needs_exactly_five(self.mover) { REACH } else { REACH - 1 };
        let in_reach = ((1 << (2 * reach + 1)) - 1) << (CENTRE_BIT - reach);
        for direction in Direction::ALL {
            let stones = self.board.surroundings(point, direction);
            let mut empties = !(stones[0] | stones[1]) & in_reach;
            while empties != 0 {
                let bit = empties.trailing_zeros();
                empties &= empties - 1;
                let neighbour = cell.walk(direction, bit as i8 - CENTRE_BIT as i8);
                self.update(neighbour, direction, self.patterns.at(stones, bit));
            }
        }
        self.mover = self.mover.opponent();
    }

    #[inline(always)]
    fn update(&mut self, cell: Cell, direction: Direction, pattern: Pattern) {
        let spot = &mut self.spots[cell.index()];
        let before = *spot;
        self.changes.push(Change { before, direction, pattern: pattern.id, cell });
        spot.set_line(direction, pattern);
        spot.forces = [0, 1].map(|color| self.patterns.force(color, spot.shapes[color]));
        if spot.forces != before.forces {
            self.now.note_forces(cell, before.forces, spot.forces);
        }
    }

    /// Takes back the last [`Field::play`].
    pub fn undo(&mut self) {
        // One stone changes a point at most once, so the order does not matter.
        for change in self.changes.drain(self.now.first_change..) {
            self.spots[change.cell.index()] = change.before;
        }
        self.board.remove(self.now.stone.point());
        self.now = self.earlier.pop().expect("a move was played");
        self.mover = self.mover.opponent();
    }

    /// The side to move.
    #[inline(always)]
    pub fn mover(&self) -> Color {
        self.mover
    }

    /// How many stones are on the board.
    #[inline(always)]
    pub fn stones(&self) -> usize {
        self.earlier.len()
    }

    #[inline(always)]
    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    pub(super) fn rules(&self) -> RuleSet {
        self.board.variant().rules()
    }

    pub(super) fn centre(&self) -> Cell {
        let middle = self.board.variant().size() / 2;
        Cell::at(Point::new(middle, middle))
    }

    #[inline(always)]
    pub(super) fn empties(&self) -> CellSet {
        self.now.empties
    }

    pub(super) fn occupied(&self) -> impl Iterator<Item = Cell> {
        (1..=self.stones()).map(|stones| self.frame(stones).stone)
    }

    /// The empty cells that are close to a stone.
    #[inline(always)]
    pub(super) fn near(&self) -> CellSet {
        self.now.near & self.now.empties
    }

    /// The cells where a side's stone [may make a four](Force::may_make_four).
    #[inline(always)]
    pub(super) fn fours(&self, color: Color) -> CellSet {
        self.now.fours[color.index()]
    }

    #[inline(always)]
    pub(super) fn tally(&self, color: Color) -> Tally {
        self.now.tallies[color.index()]
    }

    #[inline(always)]
    pub(super) fn spot(&self, cell: Cell) -> &Spot {
        &self.spots[cell.index()]
    }

    #[inline(always)]
    pub(super) fn force(&self, cell: Cell, color: Color) -> Force {
        self.spot(cell).forces[color.index()]
    }

    /// By direction.
    #[inline(always)]
    pub(super) fn shapes(&self, cell: Cell, color: Color) -> [Shape; 4] {
        Shape::unpack(self.spot(cell).shapes[color.index()])
    }

    /// The line through any cell, as if that cell were empty.
    #[inline(always)]
    pub(super) fn pattern(&self, cell: Cell, direction: Direction) -> Pattern {
        self.patterns.at(self.board.surroundings(cell.point(), direction), CENTRE_BIT)
    }

    /// The last move and the one before it, where they are known.
    #[inline(always)]
    pub(super) fn recent(&self) -> [Option<Cell>; 2] {
        [0, 1].map(|ago| {
            (self.stones() > self.set_up + ago).then(|| self.frame(self.stones() - ago).stone)
        })
    }

    #[inline(always)]
    pub(super) fn key(&self) -> Key {
        key_of(self.now.hash, self.mover)
    }

    #[inline(always)]
    pub(super) fn key_after(&self, cell: Cell) -> Key {
        key_of(
            self.now.hash ^ STONE_HASHES[self.mover.index()][cell.index()],
            self.mover.opponent(),
        )
    }

    /// A hash of the first so many stones.
    #[inline(always)]
    pub(super) fn hash_of_first(&self, stones: usize) -> u64 {
        self.frame(stones).hash as u64
    }

    /// What the stone of this number, from 1, covered and what it changed.
    #[inline(always)]
    pub(super) fn effect_of(&self, stone: usize) -> (&Spot, &[Change]) {
        let frame = self.frame(stone);
        let end = if stone == self.stones() {
            self.changes.len()
        } else {
            self.frame(stone + 1).first_change
        };
        (self.spot(frame.stone), &self.changes[frame.first_change..end])
    }

    #[inline(always)]
    fn frame(&self, stones: usize) -> &Frame {
        self.earlier.get(stones).unwrap_or(&self.now)
    }
}

impl Spot {
    #[inline(always)]
    fn set_line(&mut self, direction: Direction, pattern: Pattern) {
        let (shift, mask) = (direction as u32 * Shape::BITS, (1 << Shape::BITS) - 1);
        self.patterns[direction as usize] = pattern.id;
        for (packed, shape) in self.shapes.iter_mut().zip(pattern.shapes) {
            *packed = *packed & !(mask << shift) | (shape as u16) << shift;
        }
    }
}

impl Frame {
    #[inline(always)]
    fn note_forces(&mut self, cell: Cell, old: [Force; 2], new: [Force; 2]) {
        for color in 0..2 {
            self.tallies[color].replace(old[color], new[color]);
            self.fours[color].set(cell, new[color].may_make_four());
        }
    }
}

#[inline(always)]
fn key_of(hash: u128, mover: Color) -> Key {
    let hash = if mover == Color::Black { hash } else { hash ^ const { random_bits(2 * CELLS) } };
    Key { bucket: (hash >> 64) as u64, check: hash as u64 }
}

static STONE_HASHES: [[u128; CELLS]; 2] = {
    let (mut hashes, mut i) = ([[0; CELLS]; 2], 0);
    while i < 2 * CELLS {
        hashes[i / CELLS][i % CELLS] = random_bits(i);
        i += 1;
    }
    hashes
};

/// Two outputs of SplitMix64.
const fn random_bits(index: usize) -> u128 {
    const fn mix(step: usize) -> u128 {
        let bits = (step as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ bits >> 31) as u128
    }
    mix(2 * index + 1) << 64 | mix(2 * index + 2)
}
