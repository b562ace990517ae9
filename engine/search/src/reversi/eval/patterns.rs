//! The evaluation's patterns. Each has several instances on the board, by symmetry.
//!
//! The discs on an instance form a code in balanced ternary: a digit is 1 for the mover, -1 for the
//! opponent and 0 for an empty square. Changing the side to move then just negates the code.

use std::sync::LazyLock;

use heibai_rules::reversi::{Square, Symmetry};

/// Each pattern as it lies at the top left. Its other instances share its weights.
///
/// The squares that fill first are the lowest digits. The weights that a search needs then lie
/// close together, and stay in the cache.
const PATTERNS: [&str; 15] = [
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

/// One of the squares that a pattern names.
pub const fn square_of(pattern: &str, place: usize) -> Square {
    let name = pattern.as_bytes();
    Square::first_of(1 << ((name[3 * place + 1] - b'1') * 8 + (name[3 * place] - b'a')))
}

/// The number of instances of all patterns.
pub const INSTANCES: usize = 64;

/// A pattern under one symmetry.
#[derive(Clone, Copy)]
pub struct Instance {
    pattern: usize,
    symmetry: Symmetry,
    /// The index in a phase's table of the weight for code 0, when all its squares are empty.
    pub centre: usize,
}

impl Instance {
    pub const fn len(self) -> usize {
        PATTERNS[self.pattern].len().div_ceil(3)
    }

    /// The square whose digit is worth 3 to the power `place`.
    pub const fn square(self, place: usize) -> Square {
        self.symmetry.square(square_of(PATTERNS[self.pattern], place))
    }

    /// The largest code that its discs can form.
    const fn max_code(self) -> usize {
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

pub const ALL_INSTANCES: [Instance; INSTANCES] = {
    let mut instances = [Instance { pattern: 0, symmetry: Symmetry::ALL[0], centre: 0 }; INSTANCES];
    let (mut count, mut start, mut image) = (0, PADDING, 0);
    while image < PATTERNS.len() * 8 {
        let mut instance =
            Instance { pattern: image / 8, symmetry: Symmetry::ALL[image % 8], centre: 0 };
        instance.centre = start + instance.max_code();
        let mut earlier = 0;
        while earlier < count && instances[earlier].bits() != instance.bits() {
            earlier += 1;
        }
        if earlier == count {
            instances[count] = instance;
            count += 1;
        }
        image += 1;
        if image % 8 == 0 {
            start += 2 * instance.max_code() + 1;
        }
    }
    assert!(count == INSTANCES);
    instances
};

pub const TABLE_LEN: usize = ALL_INSTANCES[INSTANCES - 1].centre + PADDING;

/// A symmetric pattern gives a configuration and its mirror image one weight. This table numbers
/// the distinct weights, from 0 within each pattern.
pub struct WeightIndex {
    /// For each index of a phase's table.
    pub weight_in_pattern: Vec<u16>,
    /// For each instance, where its pattern's weights start among all distinct ones.
    pub first_weight: [usize; INSTANCES],
    /// How many distinct weights a phase has.
    pub weights: usize,
}

pub static WEIGHT_INDEX: LazyLock<WeightIndex> = LazyLock::new(|| {
    let mut index = WeightIndex {
        weight_in_pattern: vec![0; TABLE_LEN],
        first_weight: [0; INSTANCES],
        weights: 0,
    };
    let mut first_weight = Vec::new();
    for images in ALL_INSTANCES.chunk_by(|a, b| a.pattern == b.pattern) {
        first_weight.extend(images.iter().map(|_| index.weights));
        let numbers = &mut index.weight_in_pattern[images[0].span()];
        let mut distinct = 0;
        for (configuration, mirrored) in mirror_images(images[0]).into_iter().enumerate() {
            let is_new = usize::from(mirrored) >= configuration;
            numbers[configuration] = if is_new { distinct } else { numbers[usize::from(mirrored)] };
            distinct += u16::from(is_new);
        }
        index.weights += usize::from(distinct);
    }
    index.first_weight.copy_from_slice(&first_weight);
    index
});

impl WeightIndex {
    /// An instance of each pattern, with the weight for each index of its [span](Group::span).
    pub fn patterns(&self) -> impl Iterator<Item = (Instance, impl Iterator<Item = usize>)> {
        let is_first = |&index: &usize| {
            index == 0 || ALL_INSTANCES[index - 1].pattern != ALL_INSTANCES[index].pattern
        };
        (0..INSTANCES).filter(is_first).map(|index| {
            let (instance, first) = (ALL_INSTANCES[index], self.first_weight[index]);
            (
                instance,
                self.weight_in_pattern[instance.span()]
                    .iter()
                    .map(move |&number| first + usize::from(number)),
            )
        })
    }
}

impl Instance {
    /// The indices of its pattern's weights in a phase's table.
    pub fn span(self) -> std::ops::Range<usize> {
        self.centre - self.max_code()..self.centre + self.max_code() + 1
    }
}

/// For each configuration of an instance, counted from the lowest, that of its mirror image.
fn mirror_images(instance: Instance) -> Vec<u16> {
    let mut images = Symmetry::ALL.into_iter().map(|symmetry| Instance { symmetry, ..instance });
    let mirror = images.rfind(|image| image.bits() == instance.bits()).unwrap_or(instance);
    let mut mirrored = vec![0];
    for place in 0..instance.len() {
        let other_place = (0..instance.len()).find(|&i| instance.square(i) == mirror.square(place));
        let place_value = 3u16.pow(other_place.unwrap_or(place) as u32);
        let lower_digits = mirrored.len();
        for digit in 1..3 {
            mirrored.extend_from_within(..lower_digits);
            let added = mirrored.len() - lower_digits;
            mirrored[added..].iter_mut().for_each(|number| *number += digit * place_value);
        }
    }
    mirrored
}
