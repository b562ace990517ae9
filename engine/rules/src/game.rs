//! A line of play: a start position and the legal moves made from it.

use crate::{Error, Illegal, Move, Position, Variant};

/// A start position and the moves played from it, passes included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The position before each move, then the current one.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game at the variant's usual start.
    pub fn new(variant: Variant) -> Self {
        Self::from_position(Position::start(variant))
    }

    /// A game that starts at any position.
    pub fn from_position(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The game, board size and rules.
    pub fn variant(&self) -> Variant {
        self.start().variant()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The start as a FEN, unless it is the variant's usual one.
    pub fn custom_start(&self) -> Option<String> {
        (*self.start() != Position::start(self.variant())).then(|| self.start().fen())
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move so far, with the position in which it was played.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.positions.iter().zip(self.moves.iter().copied())
    }

    /// Plays a move for the side whose turn it is. A refused move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        let mut next = self.position().clone();
        next.play(played)?;
        self.positions.push(next);
        self.moves.push(played);
        Ok(())
    }

    /// Plays moves in order, and puts in any forced pass that they leave out. If one is refused,
    /// none is played.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<(), Error> {
        let played_before = self.moves.len();
        for (number, &played) in (1..).zip(moves) {
            if let Err(cause) = self.play_after_forced_pass(played) {
                let color = self.position().to_move();
                self.truncate(played_before);
                let name = self.variant().move_name(played);
                return Err(Error::IllegalMove { name, color, number, cause });
            }
        }
        Ok(())
    }

    /// Reads a move list such as `f5 d6 c3` or `F5D6C3`, and plays it as [`Game::play_all`] does.
    pub fn play_list(&mut self, text: &str) -> Result<(), Error> {
        self.play_all(&self.variant().parse_moves(text)?)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        self.positions.pop();
        Some(undone)
    }

    /// Takes back every move after the first `plies`.
    pub fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.positions.truncate(self.moves.len() + 1);
    }

    /// The moves for a list that names no colours: a pass stands for each turn that was skipped.
    pub fn alternating_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.moves.len());
        for (pair, &played) in self.positions.windows(2).zip(&self.moves) {
            moves.push(played);
            moves.extend((pair[0].to_move() == pair[1].to_move()).then_some(Move::Pass));
        }
        moves
    }

    pub(crate) fn positions_mut(&mut self) -> &mut [Position] {
        &mut self.positions
    }

    fn play_after_forced_pass(&mut self, played: Move) -> Result<(), Illegal> {
        self.play(played).or_else(|cause| {
            if !self.position().must_pass() {
                return Err(cause);
            }
            self.play(Move::Pass)?;
            self.play(played)
        })
    }
}
