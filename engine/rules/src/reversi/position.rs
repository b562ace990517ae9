//! A Reversi position with colours, as the rest of the program meets it.

use std::cmp::Ordering;
use std::str::FromStr;

use super::{Board, Kernel, Portable, Square, Squares, obf, perft};
use crate::fen::{self, Diagram};
use crate::{CodePath, Color, FenError, GameKind, Illegal, Move, Outcome, Point, Rules, Variant};

/// A board and the colour that is to move. It parses from a FEN or an OBF board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    to_move: Color,
}

impl Position {
    /// The usual start.
    pub const START: Self = Self::new(Board::START, Color::Black);

    /// The position in which `to_move` owns the board's `mover` discs.
    pub const fn new(board: Board, to_move: Color) -> Self {
        Self { board, to_move }
    }

    pub(crate) fn from_diagram(Diagram { stones, to_move }: Diagram) -> Self {
        let mut board = Board::default();
        for (point, color) in stones {
            let discs = if color == to_move { &mut board.mover } else { &mut board.opponent };
            *discs |= Square::at(point).map_or(0, Square::bit);
        }
        Self::new(board, to_move)
    }

    /// The discs as the side to move sees them.
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The 64 squares and the side to move, as OBF writes them.
    pub fn obf(&self) -> String {
        obf::write(self)
    }

    fn discs(&self, color: Color) -> u64 {
        if color == self.to_move { self.board.mover } else { self.board.opponent }
    }

    fn board_after(&self, played: Move) -> Result<Board, Illegal> {
        let Move::Place(point) = played else {
            return if self.must_pass() {
                Ok(self.board.pass())
            } else {
                Err(Illegal::NeedlessPass)
            };
        };
        let square = Square::at(point).ok_or(Illegal::OffBoard)?;
        if self.board.empties() & square.bit() == 0 {
            return Err(Illegal::Occupied);
        }
        match Portable.flips(self.board, square) {
            0 => Err(Illegal::NoFlips),
            flips => Ok(self.board.with_move(square, flips)),
        }
    }
}

impl Rules for Position {
    fn variant(&self) -> Variant {
        Variant::new(GameKind::Reversi)
    }

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn stone(&self, point: Point) -> Option<Color> {
        let bit = Square::at(point)?.bit();
        Color::BOTH.into_iter().find(|&color| self.discs(color) & bit != 0)
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.must_pass() {
            return vec![Move::Pass];
        }
        Squares(self.board.moves()).map(Move::from).collect()
    }

    fn play(&mut self, played: Move) -> Result<(), Illegal> {
        if self.board.is_over() {
            return Err(Illegal::GameOver);
        }
        *self = Self::new(self.board_after(played)?, self.to_move.opponent());
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.is_over().then(|| match self.board.final_margin().cmp(&0) {
            Ordering::Greater => Outcome::Win(self.to_move),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Win(self.to_move.opponent()),
        })
    }

    fn score(&self, color: Color) -> f32 {
        self.discs(color).count_ones() as f32
    }

    fn black_lead(&self) -> f32 {
        if !self.board.is_over() {
            return self.score(Color::Black) - self.score(Color::White);
        }
        let margin = self.board.final_margin();
        (if self.to_move == Color::Black { margin } else { -margin }) as f32
    }

    fn perft(&self, depth: u8, path: CodePath) -> u64 {
        path.run(perft::Perft { board: self.board, depth })
    }

    fn must_pass(&self) -> bool {
        self.board.moves() == 0 && self.board.pass().moves() != 0
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        if text.contains('/') { fen::read(text, 8) } else { obf::read(text) }
            .map(Self::from_diagram)
    }
}
