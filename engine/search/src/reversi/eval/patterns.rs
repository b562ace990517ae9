//! The groups of squares that the evaluation looks at.
//!
//! The discs on a group form a number in balanced ternary: a digit is 1 for the mover, -1 for the
//! opponent and 0 for an empty square. Handing the turn over then just negates the number.

use std::sync::LazyLock;

use heibai_rules::reversi::{Square, Symmetry};

/// Each shape as it lies at the top left. Its images elsewhere on the board share its weights.
const SHAPES: [&str; 15] = [
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2", // a corner's block of 5 by 2
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2", // an edge and its X-squares
    "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2", // the middle of an edge, and its corners
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4", // a corner's triangle
    "a1 b1 c1 d1 e1 a2 a3 a4 a5 b2", // a corner's two arms
    "d1 e1 c2 d2 e2 f2 c3 d3 e3 f3", // the block between edge and centre
    "a1 b2 c3 d4 e5 f6 g7 h8 b1 a2", // the diagonals, each with squares near its ends
    "b1 c2 d3 e4 f5 g6 h7 a1 h8",
    "c1 d2 e3 f4 g5 h6 b1 h7",
    "d1 e2 f3 g4 h5 c1 h6 g2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3", // blocks of 3 by 3
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",
    "a2 b2 c2 d2 e2 f2 g2 h2", // the inner rows
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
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
