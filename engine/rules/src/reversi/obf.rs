//! OBF, the Othello board format: 64 squares, the side to move, then moves with their scores.

use std::str::FromStr;

use super::Position;
use crate::error::excerpt;
use crate::fen::{self, Diagram};
use crate::{Error, FenError, Move, Point, Rules};

/// A line of an OBF file, such as `--XO…O- X; A2:+38; C7:+36;`. The board may be a FEN too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The position to solve.
    pub position: Position,
    /// The moves that the line lists, each with the mover's final margin after it.
    pub scored_moves: Vec<(Move, i32)>,
}

impl Problem {
    /// The position's score according to the line: that of its best listed move.
    pub fn stated_score(&self) -> Option<i32> {
        self.scored_moves.iter().map(|&(_, score)| score).max()
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let before_comment = line.split(['%', '#']).next().unwrap_or_default();
        let mut fields = before_comment.split(';').map(str::trim);
        let position: Position = fields.next().unwrap_or_default().parse()?;
        let scored_move = |field: &str| {
            let (name, score) = field.split_once(':')?;
            Some((position.variant().parse_move(name).ok()?, score.trim().parse().ok()?))
        };
        let scored_moves = fields
            // Edax marks an unused entry with the move `--`.
            .filter(|field| !field.is_empty() && !field.starts_with("--"))
            .map(|field| scored_move(field).ok_or_else(|| Error::NotAScoredMove(excerpt(field))))
            .collect::<Result<_, _>>()?;
        Ok(Self { position, scored_moves })
    }
}

/// Reads a board. White space may stand anywhere in it, and all from a `;` on is ignored.
pub(super) fn read(text: &str) -> Result<Diagram, FenError> {
    let cells: Vec<char> =
        text.chars().take_while(|&cell| cell != ';').filter(|c| !c.is_whitespace()).collect();
    let side = match cells.len() {
        64 => return Err(FenError::MissingSide),
        65 => cells[64],
        count => return Err(FenError::SquareCount(count)),
    };
    let mut stones = Vec::new();
    for (index, &cell) in (0..64).zip(&cells).filter(|(_, cell)| !matches!(cell, '-' | '.')) {
        let color = fen::read_stone(cell).ok_or(FenError::Character(cell))?;
        stones.push((Point::new(index % 8, index / 8), color));
    }
    let to_move = fen::read_stone(side).ok_or_else(|| FenError::Side(side.to_string()))?;
    Ok(Diagram { stones, to_move })
}

pub(super) fn write(position: &Position) -> String {
    let cell = |point| position.stone(point).map_or('-', fen::letter);
    let cells: String = position.variant().points().map(cell).collect();
    format!("{cells} {}", fen::letter(position.to_move())).to_ascii_uppercase()
}
