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

/// Reads a point, or a rectangle such as `aa:cd`. An empty value holds no point.
pub fn read_area(text: &str) -> Option<Vec<Point>> {
    if text.trim().is_empty() {
        return Some(Vec::new());
    }
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (from, to) = (read(from)?, read(to)?);
    let between = |a: u8, b: u8| a.min(b)..=a.max(b);
    let row_of = |row| between(from.column, to.column).map(move |column| Point::new(column, row));
    Some(between(from.row, to.row).flat_map(row_of).collect())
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
