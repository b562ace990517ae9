//! The trait that every game implements, and a position of any of them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::fen::{self, Diagram};
use crate::{CodePath, Color, Error, GameKind, Illegal, Move, Outcome, Point, Variant};
use crate::{FenError, go, gomoku, reversi};

/// Only this crate's games are [`Rules`], so that the trait can grow.
pub trait Sealed {}

impl Sealed for reversi::Position {}
impl Sealed for gomoku::Position {}
impl Sealed for go::Position {}

/// What every game's position can tell and do.
pub trait Rules: Sealed {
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

    /// A side's score as the board stands: its discs in Reversi, 1 for a five in Gomoku, and its
    /// points with komi in Go.
    fn score(&self, color: Color) -> f32;

    /// Counts the leaves of the game tree `depth` plies down.
    fn perft(&self, depth: u8, path: CodePath) -> u64;

    /// Whether the rules pass for the side to move, because it has no other move.
    fn must_pass(&self) -> bool {
        self.legal_moves() == [Move::Pass]
    }

    /// Black's score less White's. In a finished game it is the margin of the result.
    #[doc(hidden)]
    fn black_lead(&self) -> f32 {
        self.score(Color::Black) - self.score(Color::White)
    }

    /// The stones that are marked as dead, in reading order.
    #[doc(hidden)]
    fn dead_stones(&self) -> &[Point] {
        &[]
    }

    /// Black's forbidden points in reading order, whoever is to move.
    #[doc(hidden)]
    fn forbidden(&self) -> Vec<Point> {
        Vec::new()
    }

    /// The position as a FEN.
    fn fen(&self) -> String {
        fen::write(self)
    }
}

/// A position of any game. It dereferences to [`Rules`], and displays as a drawn board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// A Reversi position.
    Reversi(reversi::Position),
    /// A Gomoku or Renju position.
    Gomoku(gomoku::Position),
    /// A Go position.
    Go(go::Position),
}

/// A [`Position`] as an exhaustive enum, for the same use as [`AnyGame`](crate::AnyGame).
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum AnyPosition<'a> {
    Reversi(&'a reversi::Position),
    Gomoku(&'a gomoku::Position),
    Go(&'a go::Position),
}

impl Position {
    /// The position before the first move.
    pub fn start(variant: Variant) -> Self {
        match variant.game() {
            GameKind::Reversi => Self::Reversi(reversi::Position::START),
            GameKind::Gomoku => Self::Gomoku(gomoku::Position::start(variant)),
            GameKind::Go => Self::Go(go::Position::start(variant)),
        }
    }

    /// Reads a FEN or, for Reversi, an OBF board.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Self, Error> {
        match variant.game() {
            GameKind::Reversi => Ok(Self::Reversi(text.parse()?)),
            GameKind::Gomoku | GameKind::Go => {
                Ok(Self::from_diagram(variant, fen::read(text, variant.size())?)?)
            }
        }
    }

    /// A position with these stones and no past. Of two stones on one point, the later stands.
    pub fn from_stones(
        variant: Variant,
        stones: impl IntoIterator<Item = (Point, Color)>,
        to_move: Color,
    ) -> Result<Self, Error> {
        let stones: BTreeMap<_, _> = stones.into_iter().collect();
        if !stones.keys().all(|&point| variant.contains(point)) {
            return Err(FenError::OffBoard.into());
        }
        Ok(Self::from_diagram(variant, Diagram { stones: stones.into_iter().collect(), to_move })?)
    }

    fn from_diagram(variant: Variant, diagram: Diagram) -> Result<Self, FenError> {
        Ok(match variant.game() {
            GameKind::Reversi => Self::Reversi(reversi::Position::from_diagram(diagram)),
            GameKind::Gomoku => Self::Gomoku(gomoku::Position::from_diagram(variant, diagram)?),
            GameKind::Go => Self::Go(go::Position::from_diagram(variant, &diagram)?),
        })
    }

    /// Every stone, in reading order.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.variant().points().filter_map(|point| Some((point, self.stone(point)?)))
    }

    #[doc(hidden)]
    pub fn exhaustive(&self) -> AnyPosition<'_> {
        match self {
            Self::Reversi(position) => AnyPosition::Reversi(position),
            Self::Gomoku(position) => AnyPosition::Gomoku(position),
            Self::Go(position) => AnyPosition::Go(position),
        }
    }

    /// The position as Go's own type, if the game is Go.
    pub fn as_go(&self) -> Option<&go::Position> {
        if let Self::Go(position) = self { Some(position) } else { None }
    }
}

impl Deref for Position {
    type Target = dyn Rules;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Reversi(position) => position,
            Self::Gomoku(position) => position,
            Self::Go(position) => position,
        }
    }
}

impl DerefMut for Position {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Reversi(position) => position,
            Self::Gomoku(position) => position,
            Self::Go(position) => position,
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
