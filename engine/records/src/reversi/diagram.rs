//! A board in eight rows, as GGS, Edax and NBoard print it, with the side to move and any moves after it.
//!
//! ```text
//! |   A B C D E F G H
//! | 4 - - - O * - - - 4
//! |O to move
//! ```

use std::ops::Range;

use heibai_rules::Color;

use super::obf;
use crate::error::ParseError;
use crate::limits;
use crate::move_list::has_only_moves;
use crate::text::lines;
use crate::unchecked::Unchecked;

const ROWS: usize = 8;

/// The eight squares of a row, without its frame, its number and any text beside it.
fn row(line: &str) -> Option<String> {
    let mut rest = line.chars().filter(|&c| !c.is_whitespace() && c != '|').peekable();
    let number = rest.next_if(|c| ('1'..='8').contains(c));
    let squares: String =
        std::iter::from_fn(|| rest.next_if(|&c| obf::is_square(c))).take(ROWS).collect();
    let is_ended = rest.next().is_none_or(|next| Some(next) == number);
    (squares.len() == ROWS && is_ended).then_some(squares)
}

pub fn is_diagram(text: &str) -> bool {
    let rows: Vec<_> = text.lines().filter_map(row).take(ROWS).collect();
    rows.len() == ROWS && rows.concat().contains(['*', 'x', 'X', 'o', 'O'])
}

/// Each diagram, with the text before the first and after each.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let rows = lines(text).filter(|(_, line)| row(line).is_some()).map(|(start, _)| start);
    let later = rows.step_by(ROWS).skip(1).take(limits::GAMES.most);
    let bounds: Vec<_> = [0].into_iter().chain(later).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

pub fn read(text: &str) -> Result<Unchecked, ParseError> {
    let rows: Vec<_> = lines(text).filter_map(|(at, line)| Some((at, row(line)?))).collect();
    let (first, last) = (rows.first().map_or(0, |row| row.0), rows.last().map_or(0, |row| row.0));
    let squares: String = rows.into_iter().map(|(_, squares)| squares).collect();
    let side = text[first..].lines().chain(text[..first].lines().rev()).find_map(side_to_move);
    let side = side.map_or("", |color| if color == Color::Black { "X" } else { "O" });
    let mut after = lines(text).filter(|&(at, _)| at > last);
    let moves = after.find_map(|(at, line)| has_only_moves(line).then_some(at));
    obf::read_with_moves(&format!("{squares} {side}"), first, text, moves.unwrap_or(text.len()))
}

/// Reads `O to move`, `White to play`, `Black's turn`, or a side alone.
fn side_to_move(line: &str) -> Option<Color> {
    let line = line.to_lowercase().replace('\t', " ");
    let phrase = [" to move", " to play", "'s turn", "'s move"].iter().find_map(|it| line.find(it));
    let side = match phrase {
        Some(at) => line[..at].rsplit([' ', '|']).next()?,
        None => line.trim_matches([' ', '\t', '|', ';']),
    };
    match side {
        "*" | "x" | "b" | "black" => Some(Color::Black),
        "o" | "w" | "white" => Some(Color::White),
        _ => None,
    }
}
