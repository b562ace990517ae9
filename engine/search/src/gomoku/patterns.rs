//! Lookup tables from the stones on both sides of an empty point to the pattern of that line.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::OnceLock;

use heibai_rules::gomoku::{Line, REACH};
use heibai_rules::{Color, RuleSet};

use super::shape::{Classifier, Shape, Threat};

/// The states of the two points on one side of the centre: nine inside the board, four at its edge.
const HALF_NEIGHBOURS: usize = 13;

/// The states of the four nearest points, up to reflection.
pub const NEIGHBOUR_PATTERNS: usize = HALF_NEIGHBOURS * (HALF_NEIGHBOURS + 1) / 2;

/// The states of the four points on one side of the centre that [`exact_half`] tells apart.
const EXACT_HALVES: usize = 79;

/// The states of the eight nearest points, up to reflection.
pub const EXACT_PATTERNS: usize = EXACT_HALVES * (EXACT_HALVES + 1) / 2;

/// Gomoku's rule sets. Tables that exist once for each are in this order.
pub const RULE_SETS: [RuleSet; 3] = [RuleSet::Freestyle, RuleSet::Standard, RuleSet::Renju];

pub fn index_of(rules: RuleSet) -> usize {
    RULE_SETS.iter().position(|&known| known == rules).unwrap_or(0)
}

/// The index of a [`Description`].
pub type PatternId = u16;

/// The pattern with no stone that matters.
pub const BLANK: PatternId = 0;

/// The features of a line, by colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Description {
    pub shapes: [Shape; 2],
    /// The two points on each side of the centre, as each colour sees them.
    pub neighbours: [u16; 2],
    /// The four points on each side, as each colour sees them.
    pub exact: [u16; 2],
}

#[derive(Clone, Copy)]
pub struct Pattern {
    pub id: PatternId,
    pub shapes: [Shape; 2],
}

const HALF_MASK: u32 = (1 << REACH) - 1;

/// Black's bits, then White's, for the points on one side of a centre.
const HALVES: usize = 1 << (2 * REACH);

pub struct Patterns {
    /// These two add up to an index into `pairs`.
    before: [u16; HALVES],
    after: [u16; HALVES],
    pairs: Vec<Pattern>,
    /// By colour and packed shapes.
    threats: [&'static Threats; 2],
    /// By pattern. [`BLANK`] has none.
    pub descriptions: Vec<Option<Description>>,
}

impl Patterns {
    pub fn of(rules: RuleSet) -> &'static Self {
        static TABLES: [OnceLock<Patterns>; 3] = [const { OnceLock::new() }; 3];
        TABLES[index_of(rules)].get_or_init(|| Self::new(rules))
    }

    fn new(rules: RuleSet) -> Self {
        let mut halves = Numbering::default();
        let mut exact = Numbering::default();
        let after =
            std::array::from_fn(|bits| halves.number(Half::new(bits as u16, rules, &mut exact)));
        let before = std::array::from_fn(|bits| {
            let [black, white] = [bits as u16, bits as u16 >> REACH].map(mirrored);
            after[usize::from(black | white << REACH)] * halves.items.len() as u16
        });

        let mut classifiers = Color::BOTH.map(|color| Classifier::new(rules.restricts(color)));
        let mut descriptions = Numbering::default();
        descriptions.number(None);
        let mut pairs = Vec::new();
        for (first, second) in
            halves.items.iter().flat_map(|a| halves.items.iter().map(move |b| (a, b)))
        {
            let shapes = Color::BOTH.map(|color| {
                classifiers[color.index()].shape(first.joined_to(second, color, rules))
            });
            let neighbours =
                [0, 1].map(|color| unordered_pair(first.nearest[color], second.nearest[color]));
            let exact = [0, 1].map(|color| unordered_pair(first.exact[color], second.exact[color]));
            let is_blank =
                shapes.iter().all(|&shape| shape <= Shape::OpenOne && shape != Shape::Overline)
                    && [first, second].iter().all(|half| half.nearest_is_empty());
            let description = Description { shapes, neighbours, exact };
            let id = descriptions.number((!is_blank).then_some(description));
            pairs.push(Pattern { id, shapes });
        }

        let threats = Color::BOTH.map(|color| threats(rules.restricts(color)));
        Self { before, after, pairs, threats, descriptions: descriptions.items }
    }

    /// The pattern of the point at bit `centre` of each colour's stones along a line.
    #[inline(always)]
    pub fn at(&self, [black, white]: [u32; 2], centre: u32) -> Pattern {
        let half =
            |from: u32| (black >> from & HALF_MASK | (white >> from & HALF_MASK) << REACH) as usize;
        self.pairs[usize::from(self.before[half(centre - REACH)] + self.after[half(centre + 1)])]
    }

    #[inline(always)]
    pub fn threat(&self, color: usize, packed_shapes: u16) -> Threat {
        self.threats[color][usize::from(packed_shapes)]
    }
}

type Threats = [Threat; 1 << u16::BITS];

fn threats(is_restricted: bool) -> &'static Threats {
    static TABLES: [OnceLock<Box<Threats>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(is_restricted)].get_or_init(|| {
        let threat = |packed| Threat::of(Shape::unpack(packed), is_restricted);
        let table: Vec<_> = (0..=u16::MAX).map(threat).collect();
        table.try_into().expect("there is a threat for each u16")
    })
}

/// An index for an unordered pair of numbers.
#[inline(always)]
pub const fn unordered_pair(one: u8, other: u8) -> u16 {
    let (less, more) = if one < other { (one, other) } else { (other, one) };
    more as u16 * (more as u16 + 1) / 2 + less as u16
}

/// One side of a line, by colour. Bit 0 is next to the centre.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Half {
    own: [u16; 2],
    empty: [u16; 2],
    /// The nearest two points, below [`HALF_NEIGHBOURS`].
    nearest: [u8; 2],
    /// The nearest four, below [`EXACT_HALVES`].
    exact: [u8; 2],
}

impl Half {
    fn new(bits: u16, rules: RuleSet, exact: &mut Numbering<[u16; 2]>) -> Self {
        let stones = [bits & HALF_MASK as u16, bits >> REACH];
        let mut half = Self { own: [0; 2], empty: [0; 2], nearest: [0; 2], exact: [0; 2] };
        for color in Color::BOTH {
            let (own, other) = (stones[color.index()], stones[color.opponent().index()]);
            let reach = if rules.needs_exactly_five(color) { REACH } else { REACH - 1 };
            let visible = (1 << other.trailing_zeros().min(reach)) - 1;
            half.own[color.index()] = own & visible;
            half.empty[color.index()] = !own & visible & (HALF_MASK as u16 >> 1);
            half.exact[color.index()] = exact.number(exact_half(own, other)) as u8;
            // A point is empty, own, the opponent's or, with both bits, off the board.
            half.nearest[color.index()] =
                match [0, 1].map(|i| (own >> i & 1 | (other >> i & 1) << 1) as u8) {
                    [3, _] => HALF_NEIGHBOURS as u8 - 1,
                    [first, second] => first * 4 + second,
                };
        }
        half
    }

    fn nearest_is_empty(&self) -> bool {
        self.nearest[0] == self.nearest[1]
    }

    fn joined_to(&self, after: &Self, color: Color, rules: RuleSet) -> Line {
        let join =
            |a: [u16; 2], b: [u16; 2]| mirrored(a[color.index()]) | b[color.index()] << (REACH + 1);
        Line::new(
            join(self.own, after.own),
            join(self.empty, after.empty),
            rules.needs_exactly_five(color),
        )
    }
}

/// The four nearest points, but for those that no five through the centre can use: they lie beyond
/// the edge, or beyond stones of both colours.
fn exact_half(own: u16, other: u16) -> [u16; 2] {
    let last = own.trailing_zeros().max(other.trailing_zeros()).min(REACH - 2);
    [own, other].map(|stones| stones & ((2 << last) - 1))
}

/// The low [`REACH`] bits in reverse order.
fn mirrored(bits: u16) -> u16 {
    bits.reverse_bits() >> (u16::BITS - REACH)
}

/// Numbers things in the order in which they are first seen.
struct Numbering<T> {
    items: Vec<T>,
    numbers: HashMap<T, u16>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    fn number(&mut self, item: T) -> u16 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u16 - 1
        })
    }
}
