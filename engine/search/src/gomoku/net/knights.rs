//! The pattern of the eight points a knight's move from a point, which none of its lines reach.

use std::sync::LazyLock;

use heibai_rules::gomoku::LARGEST_SIZE;
use heibai_rules::{Color, Point};

use crate::gomoku::board::SearchBoard;
use crate::gomoku::cell::{CELLS, Cell};
use crate::gomoku::patterns::{BLANK, PatternId, Patterns};

/// A digit in base 3 for each of the eight points: 0 for no stone, 1 for Black's and 2 for White's.
pub type KnightCode = u16;

const CODES: usize = 3_usize.pow(8);

/// The codes that differ under every symmetry of the board.
pub const KNIGHT_CLASSES: usize = 873;

/// In order around the centre, so that a symmetry rotates or reverses the digits.
const STEPS: [(i8, i8); 8] =
    [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)];

/// Stands for every point beyond the largest board.
const OUTSIDE: Cell = Cell::from_bits(CELLS as u64 - 1);

static NEIGHBOURS: [[Cell; 8]; CELLS] = {
    let (mut cells, mut index) = ([[OUTSIDE; 8]; CELLS], 0);
    while index < CELLS * 8 {
        let (centre, step) = (Cell::from_bits(index as u64 / 8).point(), STEPS[index % 8]);
        let column = centre.column.wrapping_add_signed(step.0);
        let row = centre.row.wrapping_add_signed(step.1);
        if column < LARGEST_SIZE && row < LARGEST_SIZE {
            cells[index / 8][index % 8] = Cell::at(Point::new(column, row));
        }
        index += 1;
    }
    cells
};

/// The cells whose codes a stone changes, each with what it adds.
#[inline(always)]
pub fn changes_by(stone: Cell, color: Color) -> impl Iterator<Item = (Cell, KnightCode)> {
    const PLACES: [KnightCode; 8] = [1, 3, 9, 27, 81, 243, 729, 2187];
    let digit = 1 + color.index() as KnightCode;
    NEIGHBOURS[stone.index()].iter().zip(&PLACES).map(move |(&cell, place)| (cell, digit * place))
}

/// The classes of symmetric codes. That of no stones is 0.
pub struct Classes {
    /// Its length is a power of two, which spares a bounds check.
    of_code: [u16; CODES.next_power_of_two()],
    /// For each class, the one with the colours swapped.
    pub swapped: Vec<u16>,
}

pub static CLASSES: LazyLock<Classes> = LazyLock::new(|| {
    let digits = |code: usize| -> [usize; 8] {
        std::array::from_fn(|place| code / 3_usize.pow(place as u32) % 3)
    };
    let code_of = |digits: [usize; 8]| digits.iter().rev().fold(0, |code, digit| 3 * code + digit);
    let (mut of_code, mut examples) = ([0; _], vec![[0; 8]]);
    for code in 1..CODES {
        if of_code[code] == 0 {
            let mut image = digits(code);
            for symmetry in 0..8 {
                of_code[code_of(image)] = examples.len() as u16;
                if symmetry == 3 { image.reverse() } else { image.rotate_left(2) }
            }
            examples.push(image);
        }
    }
    let swapped = |digits: &[usize; 8]| of_code[code_of(digits.map(|digit| (3 - digit) % 3))];
    Classes { swapped: examples.iter().map(swapped).collect(), of_code }
});

impl Classes {
    #[inline(always)]
    pub fn of(&self, code: KnightCode) -> usize {
        self.of_code[usize::from(code) % self.of_code.len()].into()
    }
}

/// Each cell's knight pattern. Those that are not [`BLANK`] are numbered after the line patterns.
pub fn knight_patterns(board: &SearchBoard) -> [PatternId; CELLS] {
    let mut codes: [KnightCode; CELLS] = [0; _];
    for (stone, color) in (1..=board.stones()).map(|number| board.stone(number)) {
        for (cell, added) in changes_by(stone, color) {
            codes[cell.index()] = codes[cell.index()].wrapping_add(added);
        }
    }
    let (classes, lines) = (&*CLASSES, Patterns::of(board.rules()).descriptions.len());
    codes.map(|code| if code == 0 { BLANK } else { (lines + classes.of(code)) as PatternId })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_holds_the_images_of_one_shape() {
        assert_eq!(CLASSES.swapped.len(), KNIGHT_CLASSES);
        let centre = Point::new(7, 7);
        let class = |stones: [Point; 3], symmetry| {
            let colors = [Color::Black, Color::White, Color::White];
            let images = stones.map(|stone| Cell::at(stone.image(symmetry, 15)));
            let changes = images.into_iter().zip(colors).flat_map(|(at, by)| changes_by(at, by));
            CLASSES.of(changes.filter(|(cell, _)| cell.point() == centre).map(|it| it.1).sum())
        };
        let [a, b, c] = [Point::new(8, 5), Point::new(9, 6), Point::new(5, 8)];
        assert!((0..8).all(|symmetry| class([a, b, c], symmetry) == class([a, b, c], 0)));
        assert_ne!(class([a, b, c], 0), class([c, b, a], 0));
    }
}
