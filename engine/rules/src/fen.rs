//! FEN for a square board of any size: rows from the top, then the side to move.

use crate::error::excerpt;
use crate::{Color, FenError, Point, Rules};

/// The stones and the side to move, before any game's rules have looked at them.
pub(crate) struct Diagram {
    pub stones: Vec<(Point, Color)>,
    pub to_move: Color,
}

pub(crate) fn read(text: &str, size: u8) -> Result<Diagram, FenError> {
    let text = text.trim();
    let (board, side) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let found = board.split('/').count();
    if found != usize::from(size) {
        return Err(FenError::RowCount { expected: size, found });
    }
    let mut stones = Vec::new();
    for (row, cells) in (0..).zip(board.split('/')) {
        read_row(cells, row, size, &mut stones)?;
    }
    Ok(Diagram { stones, to_move: read_side(side.trim())? })
}

fn read_row(
    cells: &str,
    row: u8,
    size: u8,
    stones: &mut Vec<(Point, Color)>,
) -> Result<(), FenError> {
    let wrong_length = FenError::RowLength { row: usize::from(row) + 1, expected: size };
    let (mut column, mut empties) = (0, 0);
    for cell in cells.chars() {
        if let Some(digit) = cell.to_digit(10) {
            empties = empties * 10 + digit;
        } else {
            let color = read_stone(cell).ok_or(FenError::Character(cell))?;
            stones.push((Point::new((column + empties) as u8, row), color));
            (column, empties) = (column + empties + 1, 0);
        }
        if column + empties > u32::from(size) {
            return Err(wrong_length);
        }
    }
    if column + empties == u32::from(size) { Ok(()) } else { Err(wrong_length) }
}

/// The colour that a letter stands for, here or in other programs' boards.
pub(crate) fn read_stone(letter: char) -> Option<Color> {
    match letter.to_ascii_lowercase() {
        'x' | 'b' | '*' => Some(Color::Black),
        'o' | 'w' => Some(Color::White),
        _ => None,
    }
}

fn read_side(text: &str) -> Result<Color, FenError> {
    let mut letters = text.chars();
    let first = letters.next().ok_or(FenError::MissingSide)?;
    read_stone(first)
        .filter(|_| letters.next().is_none())
        .ok_or_else(|| FenError::Side(excerpt(text)))
}

pub(crate) fn write(position: &(impl Rules + ?Sized)) -> String {
    let size = position.variant().size();
    let rows: Vec<String> = (0..size)
        .map(|row| {
            let cells: Vec<_> = (0..size).map(|x| position.stone(Point::new(x, row))).collect();
            cells.chunk_by(|a, b| a.is_none() && b.is_none()).map(write_run).collect()
        })
        .collect();
    format!("{} {}", rows.join("/"), letter(position.to_move()))
}

/// One stone, or a run of empty points.
fn write_run(run: &[Option<Color>]) -> String {
    match run {
        [Some(color)] => letter(*color).to_string(),
        empties => empties.len().to_string(),
    }
}

pub(crate) const fn letter(color: Color) -> char {
    match color {
        Color::Black => 'x',
        Color::White => 'o',
    }
}
