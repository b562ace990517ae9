//! A board that keeps its chains and their liberties, and is cheap to copy.

use arrayvec::ArrayVec;
use heibai_rules::{Color, Point};

/// Networks are trained on boards up to this size.
pub const LARGEST_SIZE: u8 = 19;

/// Neighbouring rows share a column of border.
const STRIDE: usize = LARGEST_SIZE as usize + 1;
pub const VERTICES: usize = (STRIDE + 1) * STRIDE;

/// A point's index on a grid with a border.
pub type Vertex = usize;

pub fn vertex(point: Point) -> Vertex {
    (usize::from(point.row) + 1) * STRIDE + usize::from(point.column) + 1
}

pub fn neighbours(at: Vertex) -> [Vertex; 4] {
    [at - STRIDE, at - 1, at + 1, at + STRIDE]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Border,
    Stone(Color),
}

#[derive(Clone, Copy, Default)]
pub struct VertexSet([u64; VERTICES.div_ceil(64)]);

impl VertexSet {
    pub fn contains(&self, at: Vertex) -> bool {
        self.0[at / 64] >> (at % 64) & 1 != 0
    }

    /// Says whether the vertex is new.
    pub fn insert(&mut self, at: Vertex) -> bool {
        let is_new = !self.contains(at);
        self.0[at / 64] |= 1 << (at % 64);
        is_new
    }
}

#[derive(Clone)]
pub struct Board {
    size: u8,
    cells: [Cell; VERTICES],
    /// For each stone, the stone that stands for its chain.
    heads: [u16; VERTICES],
    /// For each stone, the next one in a ring of its chain.
    next: [u16; VERTICES],
    /// For each head, its chain's liberties.
    liberties: [u16; VERTICES],
    /// Where the last move forbids taking back at once.
    pub ko: Option<Vertex>,
    /// The exclusive or of the stones' keys.
    pub key: u64,
}

impl Board {
    pub fn empty(size: u8) -> Self {
        let (cells, zeros) = ([Cell::Border; VERTICES], [0; VERTICES]);
        let mut board =
            Self { size, cells, heads: zeros, next: zeros, liberties: zeros, ko: None, key: 0 };
        board.vertices().for_each(|at| board.cells[at] = Cell::Empty);
        board
    }

    /// In reading order.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + use<> {
        let size = usize::from(self.size);
        (1..=size).flat_map(move |row| row * STRIDE + 1..row * STRIDE + 1 + size)
    }

    pub fn cell(&self, at: Vertex) -> Cell {
        self.cells[at]
    }

    pub fn is_empty(&self, at: Vertex) -> bool {
        self.cells[at] == Cell::Empty
    }

    pub fn has(&self, at: Vertex, color: Color) -> bool {
        self.cells[at] == Cell::Stone(color)
    }

    pub fn head(&self, stone: Vertex) -> Vertex {
        self.heads[stone].into()
    }

    pub fn liberty_count(&self, stone: Vertex) -> u16 {
        self.liberties[self.head(stone)]
    }

    pub fn chain(&self, stone: Vertex) -> impl Iterator<Item = Vertex> {
        std::iter::successors(Some(stone), move |&at| {
            Some(self.next[at].into()).filter(|&next| next != stone)
        })
    }

    pub fn liberties(&self, stone: Vertex) -> impl Iterator<Item = Vertex> {
        let mut seen = VertexSet::default();
        self.chain(stone)
            .flat_map(neighbours)
            .filter(move |&at| self.is_empty(at) && seen.insert(at))
    }

    /// The heads of the chains of one colour beside a vertex, each once.
    pub fn chains_beside(&self, at: Vertex, color: Color) -> ArrayVec<Vertex, 4> {
        let mut heads = ArrayVec::new();
        for stone in neighbours(at) {
            if self.has(stone, color) && !heads.contains(&self.head(stone)) {
                heads.push(self.head(stone));
            }
        }
        heads
    }

    /// Whether a stone on this empty vertex would capture nothing and have no liberty.
    pub fn is_suicide(&self, at: Vertex, color: Color) -> bool {
        !neighbours(at).into_iter().any(|next| match self.cells[next] {
            Cell::Empty => true,
            Cell::Border => false,
            Cell::Stone(owner) => (owner == color) == (self.liberty_count(next) > 1),
        })
    }

    /// The board's key after a stone on this empty vertex.
    pub fn key_after(&self, at: Vertex, color: Color) -> u64 {
        let (loser, key) = match self.is_suicide(at, color) {
            true => (color, self.key),
            false => (color.opponent(), self.key ^ stone_key(at, color)),
        };
        let lost = self.chains_beside(at, loser).into_iter().filter(|&it| self.liberties[it] == 1);
        lost.flat_map(|head| self.chain(head)).fold(key, |key, it| key ^ stone_key(it, loser))
    }

    /// Puts a stone on an empty vertex and makes its captures. A suicide removes the own chain.
    pub fn play(&mut self, at: Vertex, color: Color) {
        let friends = self.chains_beside(at, color);
        let head = friends.first().copied().unwrap_or(at);
        self.cells[at] = Cell::Stone(color);
        self.key ^= stone_key(at, color);
        (self.heads[at], self.next[at]) = (at as u16, at as u16);
        for other in friends.iter().copied().chain([at]).filter(|&other| other != head) {
            self.join(head, other);
        }
        self.liberties[head] = self.liberties(head).count() as u16;

        let (mut captured, mut last_captured) = (0, at);
        for enemy in self.chains_beside(at, color.opponent()) {
            self.liberties[enemy] -= 1;
            if self.liberties[enemy] == 0 {
                captured += self.remove_chain(enemy, color.opponent());
                last_captured = enemy;
            }
        }
        let is_ko = captured == 1 && friends.is_empty() && self.liberties[head] == 1;
        self.ko = is_ko.then_some(last_captured);
        if self.liberties[head] == 0 {
            self.remove_chain(head, color);
        }
    }

    fn join(&mut self, head: Vertex, other: Vertex) {
        let mut stone = other;
        while self.head(stone) != head {
            self.heads[stone] = head as u16;
            stone = self.next[stone].into();
        }
        self.next.swap(head, other);
    }

    /// Returns the number of its stones.
    fn remove_chain(&mut self, head: Vertex, color: Color) -> usize {
        let (mut stone, mut count) = (head, 0);
        while self.has(stone, color) {
            self.cells[stone] = Cell::Empty;
            self.key ^= stone_key(stone, color);
            for enemy in self.chains_beside(stone, color.opponent()) {
                self.liberties[enemy] += 1;
            }
            (stone, count) = (self.next[stone].into(), count + 1);
        }
        count
    }
}

fn stone_key(at: Vertex, color: Color) -> u64 {
    mix(2 * at as u64 + color as u64)
}

/// A number that looks random, and is always the same for one input.
pub fn mix(number: u64) -> u64 {
    fastrand::Rng::with_seed(number.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..)
}
