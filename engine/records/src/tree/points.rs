//! Points and colours as SGF's properties spell them: the column's letter, then the row's.

use heibai_rules::{Color, Point};

pub fn name(point: Point) -> String {
    [point.column, point.row].map(|index| char::from(b'a' + index % 26)).iter().collect()
}

/// Capitals, which SGF keeps for boards larger than any here, are read as small letters.
pub fn read(text: &str) -> Option<Point> {
    let &[column, row] = text.trim().as_bytes() else { return None };
    let index =
        |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
    Some(Point::new(index(column)?, index(row)?))
}

pub const fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "B",
        Color::White => "W",
    }
}

/// The earliest SGF numbered the sides.
pub fn read_color(text: &str) -> Option<Color> {
    match text.trim().chars().next()? {
        'B' | 'b' | '1' => Some(Color::Black),
        'W' | 'w' | '2' => Some(Color::White),
        _ => None,
    }
}
