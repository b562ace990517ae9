//! The groups of squares that the evaluation looks at.
//!
//! The discs on a group form a number in balanced ternary: a digit is 1 for the mover, -1 for the
//! opponent and 0 for an empty square. Handing the turn over then just negates the number.

use std::sync::LazyLock;

use heibai_rules::reversi::{Square, Symmetry};

/// Each shape as it lies at the top left. Its images elsewhere on the board share its weights.
///
/// The squares that fill first are the lowest digits. The weights that a search needs then lie
/// close together, and stay in the cache.
const SHAPES: [&str; 15] = [
    "d2 e2 c2 d1 e1 c1 b1 a2 b2 a1", // a corner's block of 5 by 2
    "d1 e1 c1 f1 b1 g1 b2 g2 a1 h1", // an edge and its X-squares
    "d2 e2 c2 f2 d1 e1 c1 f1 a1 h1", // the middle of an edge, and its corners
    "c2 b3 d1 a4 c1 a3 b1 a2 b2 a1", // a corner's triangle
    "d1 e1 a4 a5 c1 a3 b1 a2 b2 a1", // a corner's two arms
    "d3 e3 c3 f3 d2 e2 c2 f2 d1 e1", // the block between edge and centre
    "d4 e5 c3 f6 b1 a2 b2 g7 a1 h8", // the diagonals, each with squares near its ends
    "e4 d3 f5 c2 g6 b1 h7 a1 h8",
    "e3 f4 d2 g5 c1 h6 b1 h7",
    "f3 e2 g4 d1 h5 c1 h6 g2",
    "c3 c2 b3 c1 a3 b1 a2 b2 a1", // blocks of 3 by 3
    "d4 d3 c4 c3 d2 b4 c2 b3 b2",
    "d2 e2 c2 f2 a2 h2 b2 g2", // the inner rows
    "d3 e3 c3 f3 b3 g3 a3 h3",
    "d4 e4 c4 f4 b4 g4 a4 h4",
];

/// How many groups the shapes' images make.
pub const GROUPS: usize = 64;

/// An image of a shape.
#[derive(Clone, Copy)]
pub struct Group {
    shape: usize,
    symmetry: Symmetry,
    /// Where the weight of the empty group lies in a phase's table.
    pub centre: usize,
}

impl Group {
    pub const fn len(self) -> usize {
        SHAPES[self.shape].len().div_ceil(3)
    }

    /// The square whose digit is worth 3 to the power `place`.
    pub const fn square(self, place: usize) -> Square {
        let name = SHAPES[self.shape].as_bytes();
        let index = (name[3 * place + 1] - b'1') * 8 + (name[3 * place] - b'a');
        self.symmetry.square(Square::first_of(1 << index))
    }

    /// The largest number that its discs can form.
    const fn reach(self) -> usize {
        3usize.pow(self.len() as u32) / 2
    }

    const fn bits(self) -> u64 {
        let (mut bits, mut place) = (0, 0);
        while place < self.len() {
            bits |= self.square(place).bit();
            place += 1;
        }
        bits
    }
}

/// A table is padded so that any `i16` is a valid offset from any centre. The compiler sees that,
/// and drops the bounds checks.
const PADDING: usize = 1 << 15;

pub const ALL_GROUPS: [Group; GROUPS] = {
    let mut groups = [Group { shape: 0, symmetry: Symmetry::ALL[0], centre: 0 }; GROUPS];
    let (mut count, mut start, mut image) = (0, PADDING, 0);
    while image < SHAPES.len() * 8 {
        let mut group = Group { shape: image / 8, symmetry: Symmetry::ALL[image % 8], centre: 0 };
        group.centre = start + group.reach();
        let mut earlier = 0;
        while earlier < count && groups[earlier].bits() != group.bits() {
            earlier += 1;
        }
        if earlier == count {
            groups[count] = group;
            count += 1;
        }
        image += 1;
        if image % 8 == 0 {
            start += 2 * group.reach() + 1;
        }
    }
    assert!(count == GROUPS);
    groups
};

pub const TABLE_LEN: usize = ALL_GROUPS[GROUPS - 1].centre + PADDING;

/// A shape that is its own mirror image gives a configuration and its mirror image one weight.
/// This numbers the distinct weights, from 0 within each shape.
pub struct Folding {
    /// For each place in a phase's table.
    pub weight_in_shape: Vec<u16>,
    /// For each group, where its shape's weights start among all distinct ones.
    pub first_weight: [usize; GROUPS],
    /// How many distinct weights a phase has.
    pub weights: usize,
}

pub static FOLDING: LazyLock<Folding> = LazyLock::new(|| {
    let mut folding =
        Folding { weight_in_shape: vec![0; TABLE_LEN], first_weight: [0; GROUPS], weights: 0 };
    let mut first_weight = Vec::new();
    for images in ALL_GROUPS.chunk_by(|a, b| a.shape == b.shape) {
        first_weight.extend(images.iter().map(|_| folding.weights));
        let numbers = &mut folding.weight_in_shape[images[0].span()];
        let mut distinct = 0;
        for (configuration, mirrored) in mirror_images(images[0]).into_iter().enumerate() {
            let is_new = usize::from(mirrored) >= configuration;
            numbers[configuration] = if is_new { distinct } else { numbers[usize::from(mirrored)] };
            distinct += u16::from(is_new);
        }
        folding.weights += usize::from(distinct);
    }
    folding.first_weight.copy_from_slice(&first_weight);
    folding
});

impl Folding {
    /// A group of each shape, with the weight for each place in its [span](Group::span).
    pub fn shapes(&self) -> impl Iterator<Item = (Group, impl Iterator<Item = usize>)> {
        let is_first =
            |&index: &usize| index == 0 || ALL_GROUPS[index - 1].shape != ALL_GROUPS[index].shape;
        (0..GROUPS).filter(is_first).map(|index| {
            let (group, first) = (ALL_GROUPS[index], self.first_weight[index]);
            (
                group,
                self.weight_in_shape[group.span()]
                    .iter()
                    .map(move |&number| first + usize::from(number)),
            )
        })
    }
}

impl Group {
    /// The places of its shape's weights in a phase's table.
    pub fn span(self) -> std::ops::Range<usize> {
        self.centre - self.reach()..self.centre + self.reach() + 1
    }
}

/// For each configuration of a group, counted from the lowest, that of its mirror image.
fn mirror_images(group: Group) -> Vec<u16> {
    let mut images = Symmetry::ALL.into_iter().map(|symmetry| Group { symmetry, ..group });
    let mirror = images.rfind(|image| image.bits() == group.bits()).unwrap_or(group);
    let mut mirrored = vec![0];
    for place in 0..group.len() {
        let other_place = (0..group.len()).find(|&i| group.square(i) == mirror.square(place));
        let worth = 3u16.pow(other_place.unwrap_or(place) as u32);
        let lower_digits = mirrored.len();
        for digit in 1..3 {
            mirrored.extend_from_within(..lower_digits);
            let added = mirrored.len() - lower_digits;
            mirrored[added..].iter_mut().for_each(|number| *number += digit * worth);
        }
    }
    mirrored
}
