//! A Gomoku position with turns and a result, as the rest of the program meets it.

use super::{Board, Direction, Foul, Threat, threats};
use crate::fen::Diagram;
use crate::{CodePath, Color, FenError, Illegal, Move, Outcome, Point, Rules, Variant};

/// A board and the colour that is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Box<Board>,
    to_move: Color,
    empties: u16,
    winner: Option<Color>,
}

impl Position {
    pub(crate) fn start(variant: Variant) -> Self {
        let (board, empties) = (Box::new(Board::new(variant)), u16::from(variant.size()).pow(2));
        Self { board, to_move: Color::Black, empties, winner: None }
    }

    /// The stone counts need not be those of a game.
    pub(crate) fn from_diagram(variant: Variant, diagram: Diagram) -> Result<Self, FenError> {
        let Diagram { stones, to_move } = diagram;
        let mut position = Self { to_move, ..Self::start(variant) };
        stones.iter().for_each(|&(point, color)| position.board.place(point, color));
        position.empties -= stones.len() as u16;
        position.winner = match Color::BOTH.map(|color| position.five_of(color).is_some()) {
            [true, true] => return Err(FenError::TwoWinners),
            [true, false] => Some(Color::Black),
            [false, true] => Some(Color::White),
            [false, false] => None,
        };
        Ok(position)
    }

    /// The stones.
    #[doc(hidden)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Black's forbidden points in reading order, whoever is to move. None once the game is over.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        let with_foul = |point| Some((point, self.board.foul(point, Color::Black)?));
        self.open_points().filter_map(with_foul).collect()
    }

    /// The winner's row from end to end, if someone has won.
    pub fn winning_line(&self) -> Option<Vec<Point>> {
        let winner = self.winner?;
        let (point, direction) = self.five_of(winner)?;
        let is_own = |step| self.stone(direction.walk(point, step)) == Some(winner);
        let first = (0..).map(|back: i8| -back).take_while(|&step| is_own(step)).last()?;
        let steps = (first..).take_while(|&step| is_own(step));
        Some(steps.map(|step| direction.walk(point, step)).collect())
    }

    /// A side's fours, then its open threes. None once the game is over.
    pub fn threats(&self, color: Color) -> Vec<Threat> {
        if self.outcome().is_some() { Vec::new() } else { threats::find(&self.board, color) }
    }

    fn five_of(&self, color: Color) -> Option<(Point, Direction)> {
        let mut stones = self.variant().points().filter(|&point| self.stone(point) == Some(color));
        stones.find_map(|point| Some((point, self.board.five_through(point, color)?)))
    }

    /// The empty points, while the game lasts.
    fn open_points(&self) -> impl Iterator<Item = Point> {
        let points = self.variant().points();
        points.filter(|&point| self.winner.is_none() && self.board.stone(point).is_none())
    }

    fn allowed_points(&self) -> impl Iterator<Item = Point> {
        self.open_points().filter(|&point| self.board.foul(point, self.to_move).is_none())
    }

    fn place(&mut self, point: Point) -> Result<(), Illegal> {
        if !self.variant().contains(point) {
            return Err(Illegal::OffBoard);
        }
        if self.board.stone(point).is_some() {
            return Err(Illegal::Occupied);
        }
        if let Some(foul) = self.board.foul(point, self.to_move) {
            return Err(Illegal::Forbidden(foul));
        }
        self.board.place(point, self.to_move);
        self.empties -= 1;
        self.winner = self.board.five_through(point, self.to_move).map(|_| self.to_move);
        Ok(())
    }

    fn leaves(&self, depth: u8) -> u64 {
        if depth == 0 || self.outcome().is_some() {
            return 1;
        }
        if depth == 1 {
            return self.allowed_points().count().max(1) as u64;
        }
        let below = |played| {
            let mut next = self.clone();
            next.play(played).map_or(0, |()| next.leaves(depth - 1))
        };
        self.legal_moves().into_iter().map(below).sum()
    }
}

impl Rules for Position {
    fn variant(&self) -> Variant {
        self.board.variant()
    }

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn stone(&self, point: Point) -> Option<Color> {
        self.variant().contains(point).then(|| self.board.stone(point))?
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.must_pass() {
            return vec![Move::Pass];
        }
        self.allowed_points().map(Move::Place).collect()
    }

    fn play(&mut self, played: Move) -> Result<(), Illegal> {
        match played {
            _ if self.outcome().is_some() => return Err(Illegal::GameOver),
            Move::Place(point) => self.place(point)?,
            Move::Pass if self.must_pass() => {}
            Move::Pass => return Err(Illegal::NeedlessPass),
        }
        self.to_move = self.to_move.opponent();
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win).or((self.empties == 0).then_some(Outcome::Draw))
    }

    fn score(&self, color: Color) -> f32 {
        f32::from(self.winner == Some(color))
    }

    fn forbidden(&self) -> Vec<Point> {
        self.forbidden_points().into_iter().map(|(point, _)| point).collect()
    }

    /// As in Reversi, a pass is a ply and a finished game is a leaf.
    fn perft(&self, depth: u8, _: CodePath) -> u64 {
        self.leaves(depth)
    }

    fn must_pass(&self) -> bool {
        self.outcome().is_none() && self.allowed_points().next().is_none()
    }
}
