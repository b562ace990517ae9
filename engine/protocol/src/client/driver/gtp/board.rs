//! Brings a GTP engine's board to a game: by playing on, by undoing, or from the start.

use heibai_rules::{Color, Game, Move, Point};

use super::{Gtp, offer_line};
use crate::Dialect;
use crate::client::Error;
use crate::client::link::Link;
use crate::gtp::Command;

/// A game as GTP sees it, where every move names its colour and it is nobody's turn.
pub(super) struct Board {
    start: Vec<(Point, Color)>,
    moves: Vec<(Color, Move)>,
}

impl Board {
    pub fn of(game: &Game) -> Self {
        let moves = game.history().map(|(position, played)| (position.to_move(), played));
        Self { start: game.start().stones().collect(), moves: moves.collect() }
    }

    pub fn push(&mut self, color: Color, played: Move) {
        self.moves.push((color, played));
    }
}

impl Gtp {
    /// Returns what the engine then has. Until the caller stores that, its board is unknown.
    pub(super) fn set_position(&mut self, link: &mut Link, game: &Game) -> Result<Board, Error> {
        if !self.is_go() && game.custom_start().is_some() {
            let what = "start from a set-up position";
            return Err(Error::Unsupported { dialect: Dialect::Gtp, what });
        }
        let wanted = Board::of(game);
        let kept = self.go_back_towards(link, &wanted)?;
        if kept.is_none() {
            self.require(link, &Command::ClearBoard)?;
            if self.is_go() {
                self.set_up(link, &wanted.start)?;
            }
        }
        for (position, played) in game.history().skip(kept.unwrap_or(0)) {
            let play = Command::Play(position.to_move(), played);
            if played == Move::Pass && position.must_pass() {
                // Some engines want a forced pass, and others refuse it, having made it already.
                self.offer(link, &play)?;
            } else {
                self.require(link, &play)?;
            }
        }
        Ok(wanted)
    }

    /// Undoes the moves that `wanted` lacks, and returns how many are left. `None` if the engine
    /// must start afresh, as in Reversi, whose engines differ on whether `undo` counts passes.
    fn go_back_towards(&mut self, link: &mut Link, wanted: &Board) -> Result<Option<usize>, Error> {
        let Some(known) = self.known.take().filter(|known| known.start == wanted.start) else {
            return Ok(None);
        };
        let common = known.moves.iter().zip(&wanted.moves).take_while(|(a, b)| a == b).count();
        let excess = known.moves.len() - common;
        if excess > common || (excess > 0 && !self.knows("undo")) {
            return Ok(None);
        }
        for _ in 0..excess {
            if self.offer(link, &Command::Undo)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(common))
    }

    /// Puts the stones of a start on an empty board. A handicap is named as one where it can be,
    /// since it changes the count.
    fn set_up(&self, link: &mut Link, stones: &[(Point, Color)]) -> Result<(), Error> {
        let places = stones.iter().map(|&(point, color)| (color, Move::Place(point)));
        let is_handicap = stones.len() > 1
            && stones.len() == usize::from(self.variant.handicap())
            && stones.iter().all(|&(_, color)| color == Color::Black);
        if is_handicap {
            let moves: Vec<_> = places.clone().map(|(_, played)| played).collect();
            if self.set_handicap(link, moves)? {
                return Ok(());
            }
        } else if !stones.is_empty() && self.knows("set_position") {
            let name = |(color, played)| format!(" {color} {}", self.variant.move_name(played));
            let list: String = places.clone().map(name).collect();
            if offer_line(link, format!("set_position{list}"))?.is_some() {
                return Ok(());
            }
        }
        // Every chain of the start has a liberty, so no order of its stones captures any.
        places
            .into_iter()
            .try_for_each(|(color, played)| self.require(link, &Command::Play(color, played)))
    }

    /// Whether the engine took the stones. If not, its board is still empty.
    fn set_handicap(&self, link: &mut Link, stones: Vec<Move>) -> Result<bool, Error> {
        if self.offer(link, &Command::SetFreeHandicap(stones.clone()))?.is_some() {
            return Ok(true);
        }
        let Some(list) = self.offer(link, &Command::FixedHandicap(stones.len() as u32))? else {
            return Ok(false);
        };
        let placed = self.variant.parse_moves(&list).unwrap_or_default();
        let agrees = placed.len() == stones.len() && stones.iter().all(|it| placed.contains(it));
        if !agrees {
            self.require(link, &Command::ClearBoard)?;
        }
        Ok(agrees)
    }
}
