//! Damaged copies of a target's seeds, the same on every run.

use std::fs;
use std::path::Path;

use fastrand::Rng;

/// What most often breaks a reader of numbers or of text.
const AWKWARD: [&str; 18] = [
    "0",
    "-1",
    "1",
    "255",
    "256",
    "65536",
    "2147483647",
    "4294967295",
    "18446744073709551615",
    "99999999999999999999",
    "1e308",
    "NaN",
    "inf",
    "黑",
    "\u{3000}",
    "\u{feff}",
    "\0",
    "\\",
];

/// An endless run of inputs: seeds with a few bytes, numbers or pieces changed.
pub struct Mangler {
    seeds: Vec<Vec<u8>>,
    random: Rng,
}

impl Mangler {
    /// Starts from the files in `seeds/TARGET`.
    pub fn new(target: &str, seed: u64) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(target);
        let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
        let mut seeds: Vec<_> = files.map(|path| fs::read(path).unwrap()).collect();
        seeds.sort();
        Self { seeds, random: Rng::with_seed(seed) }
    }

    /// The files as they are.
    pub fn seeds(&self) -> &[Vec<u8>] {
        &self.seeds
    }

    fn damage(&mut self, bytes: &mut Vec<u8>) {
        let Self { seeds, random } = self;
        let at = random.usize(..=bytes.len());
        let awkward = AWKWARD[random.usize(..AWKWARD.len())].as_bytes();
        let (gone, put): (_, &[u8]) = match random.u8(..8) {
            0 => (at..bytes.len(), &[]),
            1 => (at..bytes.len().min(at + random.usize(1..8)), &[]),
            2 => (at..bytes.len().min(at + 1), &[random.u8(..)]),
            3 => (at..at, awkward),
            4 => {
                let donor = &seeds[random.usize(..seeds.len())];
                let from = random.usize(..donor.len());
                (at..at, &donor[from..donor.len().min(from + random.usize(1..40))])
            }
            _ => {
                let start = at + bytes[at..].iter().take_while(|b| !b.is_ascii_digit()).count();
                let digits = bytes[start..].iter().take_while(|b| b.is_ascii_digit()).count();
                (start..start + digits, awkward)
            }
        };
        bytes.splice(gone, put.iter().copied());
    }
}

impl Iterator for Mangler {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let mut bytes = self.random.choice(&self.seeds)?.clone();
        for _ in 0..self.random.usize(..5) {
            self.damage(&mut bytes);
        }
        Some(bytes)
    }
}
