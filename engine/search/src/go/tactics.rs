//! Static tactics of a move: liberties, self-atari, eyes and nakade.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use heibai_rules::Color;

use super::board::Board;
use super::vertex::{Grid, Vertex};

/// No larger eye space can be killed by one stone.
const LARGEST_DEAD_SHAPE: usize = 6;

type SmallShape = ArrayVec<Vertex, LARGEST_DEAD_SHAPE>;

/// How safe a move is for its own chain, safest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    Safe,
    /// It leaves its chain in atari, but may be a throw-in, a ko or a killing shape.
    Sacrifice,
    /// A useless self-atari of several stones. Playouts never play one, which keeps a seki alive.
    BadSelfAtari,
    /// It is illegal, or fills the mover's own eye.
    IllegalOrEye,
}

impl Board {
    /// The liberties that a stone would have on an empty point, up to three. A capture counts as
    /// one for a single stone and two for more.
    #[inline]
    pub fn liberties_after(&self, vertex: Vertex, color: Color) -> u32 {
        self.liberties_after_blocked(vertex, color, Vertex::PASS)
    }

    /// The same, as if the opponent had first played on `blocked`.
    pub fn liberties_after_blocked(&self, vertex: Vertex, color: Color, blocked: Vertex) -> u32 {
        // Each neighbour adds up to two liberties. The work is mostly branchless, since its
        // branches would be unpredictable.
        let (mut found, mut count, mut has_many) = ([blocked; 9], 0, false);
        let mut add = |liberty: Vertex, is_real: bool| {
            found[count % 9] = liberty;
            count += usize::from(is_real & (liberty != blocked));
        };
        let mut captures = false;
        for at in self.grid.neighbours(vertex) {
            let (liberties, is_own) = (self.liberties(at), self.is(at, color));
            let (count, others) = (liberties.count(), liberties.without(vertex));
            has_many |= is_own & (count > 3);
            captures |= !is_own & (count == 1);
            if is_own & (count == 3) {
                others.both().into_iter().for_each(|liberty| add(liberty, true));
            }
            add(
                select_unpredictable(is_own, others.only(), at),
                self.is_empty(at) | is_own & (count == 2),
            );
        }
        if captures {
            let is_victim =
                |&head: &Vertex| !self.is(head, color) && self.liberties(head).count() == 1;
            for victim in self.chains_beside(vertex).into_iter().filter(is_victim) {
                self.stones(victim).take(2).for_each(|stone| add(stone, true));
            }
        }
        let (mut distinct, mut second) = (count.min(1) as u32, found[0]);
        for &liberty in &found[..count] {
            let is_new = (liberty != found[0]) & (liberty != second);
            second = select_unpredictable(is_new & (distinct == 1), liberty, second);
            distinct += u32::from(is_new);
        }
        select_unpredictable(has_many, 3, distinct.min(3))
    }

    /// Estimates the liberties that a chain with two, `vertex` and `other`, gains by extending at
    /// `vertex`. A liberty that two chains share counts twice.
    #[inline(always)]
    pub fn liberty_gain(&self, head: Vertex, vertex: Vertex, other: Vertex) -> u32 {
        let gain = |at| {
            let count = self.liberties(at).count();
            let from_friend = (count - 1) * u32::from(self.head(at) != head);
            let from_others = u32::from(self.is_empty(at) & (at != other) | (count == 1));
            select_unpredictable(self.cell(at) == self.cell(head), from_friend, from_others)
        };
        self.grid.neighbours(vertex).map(gain).iter().sum()
    }

    /// The safety of the mover's move on an empty point.
    #[inline(always)]
    pub fn safety(&self, vertex: Vertex) -> Safety {
        if self.pattern(vertex).has_two_empty_sides() {
            Safety::Safe
        } else {
            self.crowded_safety(vertex)
        }
    }

    fn crowded_safety(&self, vertex: Vertex) -> Safety {
        let mover = self.turn.mover;
        let (mut rescues, mut captures, mut joins_safe_chain) = (false, false, false);
        for at in self.grid.neighbours(vertex) {
            let (count, is_own) = (self.liberties(at).count(), self.is(at, mover));
            rescues |= is_own & (count == 1);
            captures |= !is_own & (count == 1);
            joins_safe_chain |= is_own & (count > 2);
        }
        let is_excluded =
            self.pattern(vertex).is_eye_of(mover) & !rescues | (vertex == self.turn.ko);
        if is_excluded | joins_safe_chain {
            return select_unpredictable(is_excluded, Safety::IllegalOrEye, Safety::Safe);
        }
        match self.liberties_after(vertex, mover) {
            0 => Safety::IllegalOrEye,
            1 if captures || !self.pattern(vertex).touches(mover) => Safety::Sacrifice,
            1 if self.fills_a_dead_shape(vertex) => Safety::Sacrifice,
            1 => Safety::BadSelfAtari,
            _ => Safety::Safe,
        }
    }

    /// Whether a self-atari leaves a shape whose capture gives the opponent only one eye.
    fn fills_a_dead_shape(&self, vertex: Vertex) -> bool {
        let mover = self.turn.mover;
        let mut shape = SmallShape::from_iter([vertex]);
        for head in self.chains_beside(vertex).into_iter().filter(|&head| self.is(head, mover)) {
            if shape.len() + usize::from(self.chain_size(head)) > LARGEST_DEAD_SHAPE {
                return false;
            }
            shape.extend(self.stones(head));
        }
        let mut around = shape.iter().flat_map(|&stone| self.grid.neighbours(stone));
        let Some(liberty) = around.find(|&at| at != vertex && self.is_empty(at)) else {
            return false;
        };
        let is_a_way_out = |at| !shape.contains(&at) && (self.is_empty(at) || self.is(at, mover));
        // A chain that is larger than the wall around it is not inside an eye.
        let sides = shape.iter().chain([&liberty]).flat_map(|&at| self.grid.neighbours(at));
        let mut wall: ArrayVec<_, { 4 * (LARGEST_DEAD_SHAPE + 1) }> = ArrayVec::new();
        for stone in sides.filter(|&at| self.is(at, mover.opponent())) {
            if !wall.contains(&stone) {
                wall.push(stone);
            }
        }
        wall.len() >= shape.len().min(LARGEST_DEAD_SHAPE - 1)
            && self.pattern(liberty).touches(mover.opponent())
            && !self.grid.neighbours(liberty).into_iter().any(is_a_way_out)
            && dead_shape_centre(self.grid, &shape).is_some()
    }

    /// The nakade point, which decides between one eye and two, of a small space that `color`
    /// encloses.
    pub fn vital_point(&self, inside: Vertex, color: Color) -> Option<Vertex> {
        let (mut space, mut done) = (SmallShape::from_iter([inside]), 0);
        while let Some(&vertex) = space.get(done) {
            if self.pattern(vertex).touches(color.opponent()) {
                return None;
            }
            for at in self.grid.neighbours(vertex) {
                if self.is_empty(at) && !space.contains(&at) {
                    space.try_push(at).ok()?;
                }
            }
            done += 1;
        }
        (space.len() >= 3).then(|| dead_shape_centre(self.grid, &space))?
    }

    /// The heads of the opponent's chains that touch a chain and have at most so many liberties.
    #[inline]
    pub fn weak_neighbours(&self, stone: Vertex, most: u32) -> ArrayVec<Vertex, 4> {
        let (mut found, own) = (ArrayVec::new(), self.head(stone));
        let is_weak = |at| (self.liberties(at).count() <= most) & (self.head(at) != own);
        for stone in self.stones(stone) {
            let sides = self.grid.neighbours(stone);
            let mut weak =
                sides.iter().rev().fold(0u8, |bits, &at| 2 * bits + u8::from(is_weak(at)));
            while weak != 0 {
                let head = self.head(sides[weak.trailing_zeros() as usize % 4]);
                if !found.contains(&head) {
                    let _ = found.try_push(head);
                }
                weak &= weak - 1;
            }
        }
        found
    }
}

/// The most central point of a connected shape, if a stone there leaves it only one eye.
fn dead_shape_centre(grid: Grid, shape: &[Vertex]) -> Option<Vertex> {
    let links =
        |&vertex: &Vertex| grid.neighbours(vertex).iter().filter(|at| shape.contains(at)).count();
    let centre = shape.iter().copied().max_by_key(links)?;
    heibai_rules::go::is_dead_shape(shape.len(), links(&centre), shape.iter().map(links).sum())
        .then_some(centre)
}
