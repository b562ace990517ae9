//! The trait behind which the games meet, and a position of any of them.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::{CodePath, Color, Error, GameKind, Illegal, Move, Outcome, Point, Variant};
use crate::{fen, gomoku, reversi};

/// What every game's position can tell and do.
pub trait Rules {
    /// The game, board size and rules.
    fn variant(&self) -> Variant;

    /// The side whose turn it is.
    fn to_move(&self) -> Color;

    /// The stone on a point, or `None` if the point is empty or off the board.
    fn stone(&self, point: Point) -> Option<Color>;

    /// The legal moves in reading order, with a legal pass last. Empty when the game is over.
    fn legal_moves(&self) -> Vec<Move>;

    /// Plays a move. A refused move changes nothing.
    fn play(&mut self, played: Move) -> Result<(), Illegal>;

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// A side's score as the board stands: its discs in Reversi, and 1 for a five in Gomoku.
    fn score(&self, color: Color) -> f32;

    /// Counts the leaves of the game tree `depth` plies down.
    fn perft(&self, depth: u8, path: CodePath) -> u64;

    /// Whether the only legal move is a pass.
    fn must_pass(&self) -> bool {
        self.legal_moves() == [Move::Pass]
    }

    /// The position as a FEN.
    fn fen(&self) -> String {
        fen::write(self)
    }
}

/// A position of any game. It dereferences to [`Rules`], and displays as a drawn board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// A Reversi position.
    Reversi(reversi::Position),
    /// A Gomoku or Renju position.
    Gomoku(gomoku::Position),
}

impl Position {
    /// The position before the first move.
    pub fn start(variant: Variant) -> Self {
        match variant.game() {
            GameKind::Reversi => Self::Reversi(reversi::Position::START),
            GameKind::Gomoku => Self::Gomoku(gomoku::Position::start(variant)),
        }
    }

    /// Reads a FEN or, for Reversi, an OBF board.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Self, Error> {
        match variant.game() {
            GameKind::Reversi => Ok(Self::Reversi(text.parse()?)),
            GameKind::Gomoku => Ok(Self::Gomoku(gomoku::Position::from_fen(variant, text)?)),
        }
    }
}

impl Deref for Position {
    type Target = dyn Rules;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Reversi(position) => position,
            Self::Gomoku(position) => position,
        }
    }
}

impl DerefMut for Position {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Reversi(position) => position,
            Self::Gomoku(position) => position,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = self.variant();
        write!(f, "  ")?;
        for column in 0..variant.size() {
            write!(f, " {}", variant.column_label(column))?;
        }
        for point in variant.points() {
            if point.column == 0 {
                write!(f, "\n{:2}", variant.row_label(point.row))?;
            }
            write!(f, " {}", self.stone(point).map_or('.', fen::letter))?;
        }
        Ok(())
    }
}
