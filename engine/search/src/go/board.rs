//! The board that playouts run on, with incrementally updated chains, liberties and 3x3 patterns.
//!
//! It knows simple ko only. The root's moves come from the full rules.

use std::hint::select_unpredictable;

use heibai_rules::{Color, Game};

use super::liberties::Liberties;
use super::patterns::Pattern3x3;
use super::vertex::{Grid, PerVertex, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Cell {
    Empty,
    Black,
    White,
    Edge,
}

impl From<Color> for Cell {
    #[inline(always)]
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

/// The part of a position that does not depend on the board's size.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub mover: Color,
    /// Where the mover may not take back a ko.
    pub ko: Vertex,
    /// The last move, then the one before it.
    pub recent: [Vertex; 2],
    pub passes: u8,
    empties: u16,
}

#[derive(Clone)]
pub struct Board {
    pub grid: Grid,
    pub turn: Turn,
    cells: PerVertex<Cell>,
    patterns_3x3: PerVertex<Pattern3x3>,
    /// The representative stone of each stone's chain.
    heads: PerVertex<Vertex>,
    /// Links each chain's stones in a circular list.
    next: PerVertex<Vertex>,
    /// Indexed by a chain's head.
    liberties: PerVertex<Liberties>,
    /// Indexed by a chain's head.
    sizes: PerVertex<u16>,
    /// The empty points, unordered. An empty point's `next` is its index in this list.
    empties: PerVertex<Vertex>,
}

impl Board {
    pub fn empty(size: u8) -> Box<Self> {
        let (grid, none) = (Grid::new(size), Vertex::PASS);
        let mut board = Box::new(Self {
            grid,
            turn: Turn { mover: Color::Black, ko: none, recent: [none; 2], passes: 0, empties: 0 },
            cells: PerVertex::filled(Cell::Edge),
            patterns_3x3: PerVertex::filled(Pattern3x3::EDGES),
            heads: PerVertex::filled(none),
            next: PerVertex::filled(none),
            liberties: PerVertex::filled(Liberties::MANY),
            sizes: PerVertex::filled(0),
            empties: PerVertex::filled(none),
        });
        grid.vertices().for_each(|vertex| board.vacate(vertex));
        board
    }

    /// The current position of a game of Go.
    pub fn of(game: &Game) -> Box<Self> {
        let position = game.position();
        let mut board = Self::empty(game.variant().size());
        let grid = board.grid;
        for (point, color) in position.stones() {
            board.place(grid.vertex(point), color);
        }
        let mut moves = game.moves().iter().rev().map(|&played| grid.vertex_of(played));
        board.turn.recent = [(); 2].map(|()| moves.next().unwrap_or(Vertex::PASS));
        board.turn.mover = position.to_move();
        let go = position.as_go();
        board.turn.ko = go.and_then(|go| go.ko()).map_or(Vertex::PASS, |ko| grid.vertex(ko));
        board.turn.passes = go.map_or(0, |go| go.passes() % 2);
        board
    }

    pub fn copy_from(&mut self, other: &Self) {
        let grid = other.grid;
        (self.grid, self.turn) = (grid, other.turn);
        self.cells.copy_from(&other.cells, grid);
        self.patterns_3x3.copy_from(&other.patterns_3x3, grid);
        self.heads.copy_from(&other.heads, grid);
        self.next.copy_from(&other.next, grid);
        self.liberties.copy_from(&other.liberties, grid);
        self.sizes.copy_from(&other.sizes, grid);
        self.empties.copy_from(&other.empties, grid);
    }

    #[inline(always)]
    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.cells[vertex]
    }

    #[inline(always)]
    pub fn is(&self, vertex: Vertex, color: Color) -> bool {
        self.cells[vertex] == color.into()
    }

    #[inline(always)]
    pub fn is_empty(&self, vertex: Vertex) -> bool {
        self.cells[vertex] == Cell::Empty
    }

    #[inline(always)]
    pub fn pattern(&self, vertex: Vertex) -> Pattern3x3 {
        self.patterns_3x3[vertex]
    }

    #[inline(always)]
    pub fn head(&self, stone: Vertex) -> Vertex {
        self.heads[stone]
    }

    #[inline(always)]
    pub fn liberties(&self, stone: Vertex) -> Liberties {
        self.liberties[self.heads[stone]]
    }

    #[inline(always)]
    pub fn chain_size(&self, stone: Vertex) -> u16 {
        self.sizes[self.heads[stone]]
    }

    #[inline(always)]
    pub fn stones(&self, stone: Vertex) -> impl Iterator<Item = Vertex> {
        std::iter::successors(Some(stone), move |&at| Some(self.next[at]).filter(|&it| it != stone))
    }

    /// The heads of the adjacent chains, each once. Unused entries are `Vertex::PASS`.
    #[inline(always)]
    pub fn chains_beside(&self, vertex: Vertex) -> [Vertex; 4] {
        let [a, b, c, d] = self.grid.neighbours(vertex).map(|at| self.heads[at]);
        let unless = |is_seen, head| select_unpredictable(is_seen, Vertex::PASS, head);
        [
            a,
            unless(b == a, b),
            unless((c == a) | (c == b), c),
            unless((d == a) | (d == b) | (d == c), d),
        ]
    }

    #[inline(always)]
    pub fn empty_count(&self) -> u16 {
        self.turn.empties
    }

    #[inline(always)]
    pub fn nth_empty(&self, index: u16) -> Vertex {
        self.empties[Vertex(index)]
    }

    pub fn empties(&self) -> impl Iterator<Item = Vertex> {
        (0..self.turn.empties).map(|index| self.nth_empty(index))
    }

    /// Swaps two entries of the list of empty points.
    #[inline(always)]
    pub fn swap_empties(&mut self, first: u16, second: u16) {
        let (one, other) = (self.nth_empty(first), self.nth_empty(second));
        (self.empties[Vertex(first)], self.next[other]) = (other, Vertex(first));
        (self.empties[Vertex(second)], self.next[one]) = (one, Vertex(second));
    }

    /// Plays on an empty point, or passes.
    #[inline]
    pub fn play(&mut self, vertex: Vertex) {
        self.turn.ko = Vertex::PASS;
        if vertex == Vertex::PASS {
            self.turn.passes = self.turn.passes.saturating_add(1);
        } else {
            self.turn.passes = 0;
            self.place(vertex, self.turn.mover);
        }
        self.turn.recent = [vertex, self.turn.recent[0]];
        self.turn.mover = self.turn.mover.opponent();
    }

    fn place(&mut self, vertex: Vertex, color: Color) {
        self.turn.empties -= 1;
        let (empties, beside) = (self.turn.empties, self.chains_beside(vertex));
        self.swap_empties(self.next[vertex].0, empties);
        self.set_cell(vertex, color.into());
        for head in beside {
            self.liberties[head] -= Liberties::of(vertex);
        }
        self.liberties[Vertex::PASS] = Liberties::MANY;
        let mut own = Liberties::default();
        for at in self.grid.neighbours(vertex) {
            own += select_unpredictable(self.is_empty(at), Liberties::of(at), Liberties::default());
        }
        (self.heads[vertex], self.next[vertex]) = (vertex, vertex);
        (self.liberties[vertex], self.sizes[vertex]) = (own, 1);

        let mut friends =
            beside.iter().rev().fold(0u8, |bits, &at| 2 * bits + u8::from(self.is(at, color)));
        while friends != 0 {
            self.merge_chains(beside[friends.trailing_zeros() as usize % 4], self.heads[vertex]);
            friends &= friends - 1;
        }
        if beside.iter().fold(false, |any, &head| any | (self.liberties(head).count() == 0)) {
            self.resolve_captures(vertex, beside, color);
        }
    }

    fn resolve_captures(&mut self, vertex: Vertex, beside: [Vertex; 4], color: Color) {
        let empties = self.turn.empties;
        for head in beside {
            if self.is(head, color.opponent()) && self.liberties[head].count() == 0 {
                self.remove_chain(head);
            }
        }
        let liberties = self.liberties(vertex);
        if liberties.count() == 0 {
            self.remove_chain(self.heads[vertex]);
        } else if (self.turn.empties - empties, self.chain_size(vertex), liberties.count())
            == (1, 1, 1)
        {
            self.turn.ko = liberties.only();
        }
    }

    #[inline(always)]
    fn merge_chains(&mut self, one: Vertex, other: Vertex) {
        let keeps_first = self.sizes[one] >= self.sizes[other];
        let (head, smaller) = select_unpredictable(keeps_first, (one, other), (other, one));
        let (mut stone, mut liberties) = (smaller, self.liberties[head]);
        loop {
            let mut open = self.patterns_3x3[stone].empty_sides();
            while open != 0 {
                let at = self.grid.neighbours(stone)[open.trailing_zeros() as usize / 2 % 4];
                let around = self.grid.neighbours(at);
                let is_known = around.iter().fold(false, |any, &it| any | (self.heads[it] == head));
                liberties +=
                    select_unpredictable(is_known, Liberties::default(), Liberties::of(at));
                open &= open - 1;
            }
            self.heads[stone] = head;
            stone = self.next[stone];
            if stone == smaller {
                break;
            }
        }
        self.liberties[head] = liberties;
        self.sizes[head] += self.sizes[smaller];
        (self.next[head], self.next[smaller]) = (self.next[smaller], self.next[head]);
    }

    fn remove_chain(&mut self, head: Vertex) {
        let mut stone = head;
        for _ in 0..self.sizes[head] {
            let following = self.next[stone];
            self.heads[stone] = Vertex::PASS;
            self.vacate(stone);
            for beside in self.chains_beside(stone) {
                self.liberties[beside] += Liberties::of(stone);
            }
            stone = following;
        }
        self.liberties[Vertex::PASS] = Liberties::MANY;
    }

    #[inline(always)]
    fn vacate(&mut self, vertex: Vertex) {
        self.set_cell(vertex, Cell::Empty);
        let place = Vertex(self.turn.empties);
        (self.empties[place], self.next[vertex]) = (vertex, place);
        self.turn.empties += 1;
    }

    #[inline(always)]
    fn set_cell(&mut self, vertex: Vertex, cell: Cell) {
        let change = self.cells[vertex] as u16 ^ cell as u16;
        self.cells[vertex] = cell;
        let (sides, corners) = (self.grid.neighbours(vertex), self.grid.diagonals(vertex));
        for direction in 0..4 {
            let back = (direction + 2) % 4;
            self.patterns_3x3[sides[direction]].toggle(back, change);
            self.patterns_3x3[corners[direction]].toggle(4 + back, change);
        }
    }

    /// At the end of a playout: 1 for Black's stone or eye, -1 for White's, and 0 for neither.
    #[inline(always)]
    pub fn owner(&self, vertex: Vertex) -> i32 {
        let stone =
            i32::from(self.is(vertex, Color::Black)) - i32::from(self.is(vertex, Color::White));
        select_unpredictable(self.is_empty(vertex), self.patterns_3x3[vertex].owner(), stone)
    }

    /// At the end of a playout: Black's area less White's.
    pub fn area_lead(&self) -> i32 {
        let cells = (0..self.grid.extent() as u16).map(|index| self.cells[Vertex(index)]);
        let stones =
            cells.map(|cell| i32::from(cell == Cell::Black) - i32::from(cell == Cell::White));
        stones.sum::<i32>() + self.empties().map(|at| self.patterns_3x3[at].owner()).sum::<i32>()
    }
}
