//! How far a point is from the latest moves, which the policy takes into account.

use heibai_rules::gomoku::LARGEST_SIZE;

use crate::gomoku::cell::{CELLS, Cell};
use crate::gomoku::patterns::unordered_pair;

/// More columns or rows than this count as this many.
const FURTHEST: usize = 6;

/// The columns between two points take this many values.
const SPAN: usize = 2 * LARGEST_SIZE as usize - 1;

/// The cells, numbered so that the difference of two numbers tells their offset.
static NUMBERS: [u16; CELLS] = {
    let (mut numbers, mut index) = ([0; _], 0);
    while index < CELLS {
        let point = Cell::from_bits(index as u64).point();
        numbers[index] = point.row as u16 * SPAN as u16 + point.column as u16;
        index += 1;
    }
    numbers
};

/// By offset, with no offset in the middle.
static CLASSES: [u8; SPAN * SPAN] = {
    const fn distance(place: usize) -> u8 {
        let distance = place.abs_diff(SPAN / 2);
        (if distance < FURTHEST { distance } else { FURTHEST }) as u8
    }
    let (mut classes, mut index) = ([0; _], 0);
    while index < classes.len() {
        classes[index] = unordered_pair(distance(index % SPAN), distance(index / SPAN)) as u8;
        index += 1;
    }
    classes
};

/// The class of a cell's offset from an earlier move, below 28. It is 0 if there is no move.
#[inline(always)]
pub fn distance_class(cell: Cell, earlier: Option<Cell>) -> usize {
    let number = |cell: Cell| usize::from(NUMBERS[cell.index()]);
    CLASSES[CLASSES.len() / 2 + number(cell) - number(earlier.unwrap_or(cell))].into()
}

#[cfg(test)]
mod tests {
    use heibai_rules::Point;

    use super::*;

    #[test]
    fn the_class_depends_only_on_the_columns_and_rows_between() {
        let cells = [(0, 0), (21, 0), (0, 21), (21, 21), (3, 1), (19, 20), (0, 1)];
        let cells = cells.map(|(column, row)| Cell::at(Point::new(column, row)));
        for (cell, earlier) in cells.into_iter().flat_map(|a| cells.map(|b| (a, b))) {
            let (less, more) = cell.distances(earlier);
            let expected = unordered_pair(less.min(6), more.min(6));
            assert_eq!(distance_class(cell, Some(earlier)), expected.into());
        }
    }
}
