//! Piskvork's way to write a Gomoku opening: each stone's offsets from the centre.

use heibai_rules::{Game, Move, Point, Variant};

/// What may stand between two numbers, or two moves.
pub(crate) fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// A FEN may start with a digit too, but has slashes.
pub(crate) fn has_offsets(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) && !line.contains('/')
}

/// Reads `dx,dy, dx,dy, ...`, counted right and down from the centre. Such a file serves boards of
/// any size, so an opening that does not fit this one is `None`, and no error.
pub(crate) fn read_offsets(variant: Variant, line: &str) -> Result<Option<Game>, String> {
    // Here a semicolon may stand for a comma, and starts a comment only before words.
    let parts = line.split(';').enumerate();
    let parts =
        parts.take_while(|(index, part)| *index == 0 || !part.contains(char::is_alphabetic));
    let words = parts.flat_map(|(_, part)| part.split(is_gap)).filter(|word| !word.is_empty());
    let offsets: Vec<i8> = words.map(read_offset).collect::<Result<_, _>>()?;
    let (pairs, []) = offsets.as_chunks() else {
        return Err("the last stone has only one of its two offsets".into());
    };
    let place = |pair: &[i8; 2]| {
        let [column, row] = pair.map(|offset| (variant.size() / 2).checked_add_signed(offset));
        Some(Point::new(column?, row?)).filter(|&point| variant.contains(point)).map(Move::Place)
    };
    let Some(moves) = pairs.iter().map(place).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let mut game = Game::new(variant);
    game.play_all(&moves).map_err(|cause| cause.to_string())?;
    Ok(Some(game))
}

/// A spreadsheet may write a whole number as `-1.0`.
fn read_offset(word: &str) -> Result<i8, String> {
    let whole = word.parse().ok().filter(|number: &f64| number.fract() == 0.0);
    // A number too large for the type stays too large for every board.
    whole.map(|number| number as i8).ok_or_else(|| format!("'{word:.24}' is not an offset"))
}
