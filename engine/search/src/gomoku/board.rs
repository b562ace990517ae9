//! The search's board: the patterns and threats of every empty point, updated incrementally.

use heibai_rules::gomoku::{Board, Direction, REACH};
use heibai_rules::{Color, Game, Move, Point, RuleSet, Variant};

use super::cell::{CELLS, Cell, CellSet};
use super::cell_state::CellState;
use super::hash::Hash;
use super::patterns::{Pattern, PatternId, Patterns};
use super::shape::{Shape, Threat, ThreatCounts};
use crate::table::Key;

/// Where [`Board::surroundings`] puts its point.
const CENTRE_BIT: u32 = 2 * REACH;

/// The new pattern that a move gave to one line of an empty point.
#[derive(Clone, Copy)]
pub struct Change {
    pub before: CellState,
    pub direction: Direction,
    pub pattern: PatternId,
    pub cell: Cell,
}

/// The state after one stone. Each move copies it, so undoing a move only pops a copy.
#[derive(Clone, Copy)]
struct Frame {
    empties: CellSet,
    near: CellSet,
    fours: [CellSet; 2],
    threat_counts: [ThreatCounts; 2],
    hash: Hash,
    stone: Cell,
    color: Color,
    first_change: usize,
}

/// A position that moves are made on and taken back from.
#[derive(Clone)]
pub struct SearchBoard {
    grid: Board,
    patterns: &'static Patterns,
    mover: Color,
    states: Box<[CellState; CELLS]>,
    now: Frame,
    /// One for each stone: the state before it.
    earlier: Vec<Frame>,
    changes: Vec<Change>,
    /// The number of set-up stones, whose order has no meaning.
    set_up: usize,
}

impl SearchBoard {
    /// The current position of a game of Gomoku.
    pub fn of(game: &Game) -> Self {
        let mut board = Self::empty(game.variant());
        for point in game.variant().points() {
            if let Some(color) = game.start().stone(point) {
                board.mover = color;
                board.play(Cell::at(point));
            }
        }
        board.set_up = board.stones();
        board.mover = game.start().to_move();
        for &played in game.moves() {
            match played {
                Move::Place(point) => board.play(Cell::at(point)),
                Move::Pass => board.pass(),
            }
        }
        board
    }

    fn empty(variant: Variant) -> Self {
        let now = Frame {
            empties: variant.points().map(Cell::at).collect(),
            near: CellSet::EMPTY,
            fours: [CellSet::EMPTY; 2],
            threat_counts: [ThreatCounts::default(); 2],
            hash: Hash::of_empty_board(variant),
            stone: Cell::default(),
            color: Color::White,
            first_change: 0,
        };
        let mut board = Self {
            grid: Board::new(variant),
            patterns: Patterns::of(variant.rules()),
            mover: Color::Black,
            states: Box::new([CellState::default(); CELLS]),
            now,
            earlier: Vec::with_capacity(64),
            changes: Vec::with_capacity(2048),
            set_up: 0,
        };
        for cell in now.empties.iter() {
            for direction in Direction::ALL {
                let pattern = board.pattern(cell, direction);
                let state = &mut board.states[cell.index()];
                *state = state.with_line(direction, pattern, board.patterns);
            }
        }
        board
    }

    /// Puts the mover's stone on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.earlier.push(self.now);
        let now = &mut self.now;
        now.hash = now.hash.with(cell, self.mover);
        now.empties.set(cell, false);
        now.near = now.near | cell.neighbourhood();
        (now.stone, now.color, now.first_change) = (cell, self.mover, self.changes.len());
        now.update_threats(cell, self.states[cell.index()].threats, [Threat::Quiet; 2]);

        let point = cell.point();
        self.grid.place(point, self.mover);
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
        let Self { grid, patterns, states, now, changes, .. } = self;
        let (patterns, states) = (*patterns, &mut **states);
        let stones = grid.surroundings(stone.point(), direction);
        let mut empties = !(stones[0] | stones[1]) & in_reach;
        while empties != 0 {
            let bit = empties.trailing_zeros();
            empties &= empties - 1;
            let cell = stone.walk(direction, bit as i8 - CENTRE_BIT as i8);
            let (before, pattern) = (states[cell.index()], patterns.at(stones, bit));
            let after = before.with_line(direction, pattern, patterns);
            states[cell.index()] = after;
            changes.push(Change { before, direction, pattern: pattern.id, cell });
            if after.threats != before.threats {
                now.update_threats(cell, before.threats, after.threats);
            }
        }
    }

    /// Takes back the last [`SearchBoard::play`].
    pub fn undo(&mut self) {
        // One stone changes a point at most once, so the order does not matter.
        for change in self.changes.drain(self.now.first_change..) {
            self.states[change.cell.index()] = change.before;
        }
        self.grid.remove(self.now.stone.point());
        self.now = self.earlier.pop().expect("a move was played");
        self.mover = self.mover.opponent();
    }

    /// Gives the move to the opponent.
    #[inline(always)]
    pub(super) fn pass(&mut self) {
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
    pub(super) fn grid(&self) -> &Board {
        &self.grid
    }

    #[inline(always)]
    pub(super) fn rules(&self) -> RuleSet {
        self.grid.variant().rules()
    }

    pub(super) fn centre(&self) -> Cell {
        let middle = self.grid.variant().size() / 2;
        Cell::at(Point::new(middle, middle))
    }

    #[inline(always)]
    pub(super) fn empties(&self) -> CellSet {
        self.now.empties
    }

    pub(super) fn occupied(&self) -> impl Iterator<Item = Cell> {
        (1..=self.stones()).map(|number| self.stone(number).0)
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
    pub(super) fn threat_counts(&self, color: Color) -> ThreatCounts {
        self.now.threat_counts[color.index()]
    }

    #[inline(always)]
    pub(super) fn state(&self, cell: Cell) -> &CellState {
        &self.states[cell.index()]
    }

    #[inline(always)]
    pub(super) fn threat(&self, cell: Cell, color: Color) -> Threat {
        self.state(cell).threats[color.index()]
    }

    /// A cell's shapes, by direction.
    #[inline(always)]
    pub(super) fn shapes(&self, cell: Cell, color: Color) -> [Shape; 4] {
        self.state(cell).shapes(color)
    }

    /// The line through any cell, as if that cell were empty.
    #[inline(always)]
    pub(super) fn pattern(&self, cell: Cell, direction: Direction) -> Pattern {
        self.patterns.at(self.grid.surroundings(cell.point(), direction), CENTRE_BIT)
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

    /// A hash of the board with only its first `stones` stones.
    #[inline(always)]
    pub(super) fn hash_of_first(&self, stones: usize) -> u64 {
        self.frame(stones).hash.key(Color::Black).check
    }

    /// A stone, counted from 1.
    #[inline(always)]
    pub(super) fn stone(&self, number: usize) -> (Cell, Color) {
        (self.frame(number).stone, self.frame(number).color)
    }

    /// The changes that a stone made, counted from 1.
    #[inline(always)]
    pub(super) fn changes_by(&self, stone: usize) -> &[Change] {
        let frame = self.frame(stone);
        let end = if stone == self.stones() {
            self.changes.len()
        } else {
            self.frame(stone + 1).first_change
        };
        &self.changes[frame.first_change..end]
    }

    #[inline(always)]
    fn frame(&self, stones: usize) -> &Frame {
        self.earlier.get(stones).unwrap_or(&self.now)
    }
}

impl Frame {
    #[inline(always)]
    fn update_threats(&mut self, cell: Cell, old: [Threat; 2], new: [Threat; 2]) {
        for color in 0..2 {
            self.threat_counts[color].replace(old[color], new[color]);
            self.fours[color].set(cell, new[color].may_make_four());
        }
    }
}
