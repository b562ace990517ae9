//! The names of moves, read and written.

use crate::error::excerpt;
use crate::{Error, Move, Point, Variant};

/// `pass` comes before its prefix `pa`, so that the longer spelling is read whole.
const PASS_SPELLINGS: [&str; 4] = ["pass", "0000", "pa", "ps"];

impl Variant {
    /// The lower-case letter of a column, counted from the left.
    pub fn column_label(self, column: u8) -> char {
        let is_past_i = self.game().definition().skips_column_i && column >= b'i' - b'a';
        char::from((b'a' + u8::from(is_past_i)).saturating_add(column))
    }

    /// The number of a row, counted from the top as drawn.
    pub fn row_label(self, row: u8) -> u8 {
        if self.game().definition().numbers_rows_from_top {
            row.saturating_add(1)
        } else {
            self.size().saturating_sub(row)
        }
    }

    /// A move in lower case: `f5` or `pass`.
    pub fn move_name(self, played: Move) -> String {
        match played {
            Move::Place(point) => {
                format!("{}{}", self.column_label(point.column), self.row_label(point.row))
            }
            Move::Pass => "pass".to_owned(),
        }
    }

    /// Moves with a space between each two.
    pub fn move_list(self, moves: &[Move]) -> String {
        moves.iter().map(|&played| self.move_name(played)).collect::<Vec<_>>().join(" ")
    }

    /// Reads one move, in any letter case. It need not be legal anywhere.
    pub fn parse_move(self, text: &str) -> Result<Move, Error> {
        match self.split_move(text.trim()) {
            Some((played, "")) => Ok(played),
            _ => Err(Error::NotAMove(excerpt(text))),
        }
    }

    /// Reads moves that are glued together, or apart by white space or commas.
    pub fn parse_moves(self, text: &str) -> Result<Vec<Move>, Error> {
        let mut moves = Vec::new();
        for mut rest in text.split(|c: char| c.is_whitespace() || c == ',') {
            while !rest.is_empty() {
                let (played, after) =
                    self.split_move(rest).ok_or_else(|| Error::NotAMove(excerpt(rest)))?;
                moves.push(played);
                rest = after;
            }
        }
        Ok(moves)
    }

    /// The move that `text` starts with, and what follows it.
    fn split_move(self, text: &str) -> Option<(Move, &str)> {
        for spelling in PASS_SPELLINGS {
            if let Some((head, rest)) = text.split_at_checked(spelling.len())
                && head.eq_ignore_ascii_case(spelling)
            {
                return Some((Move::Pass, rest));
            }
        }
        let letter = text.chars().next()?.to_ascii_lowercase();
        let column = (0..self.size()).find(|&column| self.column_label(column) == letter)?;
        let after_letter = &text[1..];
        let mut digits = after_letter.bytes().take_while(u8::is_ascii_digit).count();
        // A glued `0000` runs on from the row's own digits.
        while digits > 4 && after_letter[..digits].ends_with("0000") {
            digits -= 4;
        }
        let (number, rest) = after_letter.split_at(digits);
        let number: u8 = number.parse().ok()?;
        let row = (0..self.size()).find(|&row| self.row_label(row) == number)?;
        Some((Move::Place(Point::new(column, row)), rest))
    }
}
