//! The board as the search keeps it: what a stone would make on each empty point, for both sides.

use heibai_rules::gomoku::{Board, Direction, REACH};
use heibai_rules::{Color, Game, Move, Point, RuleSet, Variant};

use super::cell::{CELLS, Cell, CellSet};
use super::hash::Hash;
use super::patterns::{Pattern, PatternId, Patterns};
use super::shape::{Force, Shape, Tally};
use super::spot::Spot;
use crate::table::Key;

/// Where [`Board::surroundings`] puts its point.
const CENTRE_BIT: u32 = 2 * REACH;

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
    hash: Hash,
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
            hash: Hash::of_empty_board(variant),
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
                let spot = &mut field.spots[cell.index()];
                *spot = spot.with_line(direction, pattern, field.patterns);
            }
        }
        field
    }

    /// Puts the mover's stone on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.earlier.push(self.now);
        let now = &mut self.now;
        now.hash = now.hash.with(cell, self.mover);
        now.empties.set(cell, false);
        now.near = now.near | cell.neighbourhood();
        (now.stone, now.first_change) = (cell, self.changes.len());
        now.note_forces(cell, self.spots[cell.index()].forces, [Force::Quiet; 2]);

        let point = cell.point();
        self.board.place(point, self.mover);
        let reach = if self.rules().needs_exactly_five(self.mover) { REACH } else { REACH - 1 };
        let in_reach = ((1 << (2 * reach + 1)) - 1) << (CENTRE_BIT - reach);
        // Written out, so that each direction's steps and shifts are constants.
        self.update_line(cell, Direction::Across, in_reach);
        self.update_line(cell, Direction::Down, in_reach);
        self.update_line(cell, Direction::Falling, in_reach);
        self.update_line(cell, Direction::Rising, in_reach);
        self.mover = self.mover.opponent();
    }

    /// Gives the empty points on one line through a new stone their new patterns.
    #[inline(always)]
    fn update_line(&mut self, stone: Cell, direction: Direction, in_reach: u32) {
        let Self { board, patterns, spots, now, changes, .. } = self;
        let (patterns, spots) = (*patterns, &mut **spots);
        let stones = board.surroundings(stone.point(), direction);
        let mut empties = !(stones[0] | stones[1]) & in_reach;
        while empties != 0 {
            let bit = empties.trailing_zeros();
            empties &= empties - 1;
            let cell = stone.walk(direction, bit as i8 - CENTRE_BIT as i8);
            let (before, pattern) = (spots[cell.index()], patterns.at(stones, bit));
            let after = before.with_line(direction, pattern, patterns);
            spots[cell.index()] = after;
            changes.push(Change { before, direction, pattern: pattern.id, cell });
            if after.forces != before.forces {
                now.note_forces(cell, before.forces, after.forces);
            }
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
        self.spot(cell).shapes(color)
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
        self.now.hash.key(self.mover)
    }

    #[inline(always)]
    pub(super) fn key_after(&self, cell: Cell) -> Key {
        self.now.hash.with(cell, self.mover).key(self.mover.opponent())
    }

    /// A hash of the first so many stones.
    #[inline(always)]
    pub(super) fn hash_of_first(&self, stones: usize) -> u64 {
        self.frame(stones).hash.key(Color::Black).check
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

impl Frame {
    #[inline(always)]
    fn note_forces(&mut self, cell: Cell, old: [Force; 2], new: [Force; 2]) {
        for color in 0..2 {
            self.tallies[color].replace(old[color], new[color]);
            self.fours[color].set(cell, new[color].may_make_four());
        }
    }
}
