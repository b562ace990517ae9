//! The positions that Yixin's board opens.
//!
//! A .pos is binary and always 15x15: the number of stones, then `15 * column + row` for each.
//! A .sav is text: the height, the width, the number of stones, then `row column` for each.

use heibai_rules::Color;

use super::{finish, start};
use crate::error::ParseError;
use crate::text::lines;
use crate::unchecked::Unchecked;
use crate::{Hints, Reason};

const POS_SIZE: u8 = 15;

/// A .pos has no signature. It is known by its count of distinct points, and, where that byte could
/// start a text or the file is damaged, by its name.
pub fn is_pos(bytes: &[u8], is_named_so: bool) -> bool {
    let Some((&count, points)) = bytes.split_first() else { return false };
    let is_new_point =
        |(index, point): (usize, &u8)| *point < POS_SIZE.pow(2) && !points[..index].contains(point);
    let fits = points.len() == usize::from(count) && points.iter().enumerate().all(is_new_point);
    let is_binary = count.is_ascii_control() && !count.is_ascii_whitespace();
    match is_named_so {
        true => fits || is_binary,
        false => fits && count > 0 && !count.is_ascii_whitespace(),
    }
}

pub fn read_pos(bytes: &[u8], hints: &Hints) -> Result<Unchecked, ParseError> {
    let mut game = start(POS_SIZE, None, hints)?;
    let count = bytes.first().copied().unwrap_or(0);
    for (at, color) in (1..=usize::from(count)).zip(Color::BOTH.into_iter().cycle()) {
        let Some(&point) = bytes.get(at) else {
            return Err(game.stopped_by(ParseError::damaged(
                at,
                format!("the file ends before its {count} stones do"),
            )));
        };
        let played = game.place(
            (point / POS_SIZE).into(),
            (point % POS_SIZE).into(),
            &point.to_string(),
            at,
        )?;
        game.append(color, played, at)?;
    }
    finish(game)
}

/// Three lines of one number each, and then one of two numbers, if there is a stone.
pub fn is_sav(text: &str) -> bool {
    let count = |line: &str| {
        line.split_whitespace().try_fold(0, |count, word| word.parse::<u16>().map(|_| count + 1))
    };
    let counts = text.lines().map(|line| count(line).ok()).filter(|&count| count != Some(0));
    let counts: Vec<_> = counts.take(4).collect();
    counts == [1, 1, 1, 2].map(Some)
        || counts == [Some(1); 3] && text.split_whitespace().nth(2) == Some("0")
}

pub fn read_sav(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let mut words =
        lines(text).flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)));
    let mut next = || {
        let ended =
            || ParseError::damaged(text.trim_end().len(), "the file ends before its stones do");
        let (at, word) = words.next().ok_or_else(ended)?;
        let bad = |_| ParseError::damaged(at, format!("expected a number, found '{word:.24}'"));
        word.parse::<u16>().map(|number| (at, number)).map_err(bad)
    };
    let ((_, height), (_, width), (_, count)) = (next()?, next()?, next()?);
    let Some(size) = u8::try_from(width).ok().filter(|_| width == height) else {
        return Err(ParseError::unsupported(
            0,
            Reason::UnsupportedBoard(format!("{width}x{height}")),
        ));
    };
    let mut game = start(size, None, hints)?;
    for color in Color::BOTH.into_iter().cycle().take(count.into()) {
        let ((at, row), (_, column)) = (next()?, next()?);
        let played = game.place(column.into(), row.into(), &format!("{row} {column}"), at)?;
        game.append(color, played, at)?;
    }
    finish(game)
}
