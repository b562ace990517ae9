//! One driver for each dialect: it turns the client's calls into lines, and lines into answers.

mod gomocup;
mod gtp;
mod nboard;
mod ugi;

use std::time::Duration;

use heibai_rules::{Game, Move, Variant};

use super::link::Link;
use super::{Answer, Error};
use crate::{Choice, Dialect, Info, Limits};

pub(super) trait Driver: Send {
    /// Makes sure that the engine speaks the dialect, and returns its name.
    fn greet(&mut self, link: &mut Link) -> Result<Option<String>, Error>;

    fn has_option(&self, _name: &str) -> bool {
        false
    }

    fn set_option(&mut self, link: &mut Link, name: &str, value: &str) -> Result<(), Error>;

    fn new_game(&mut self, link: &mut Link, variant: Variant) -> Result<(), Error>;

    /// Gets the engine's choice in a game that is not over. The client checks that it is legal.
    fn think(&mut self, link: &mut Link, request: Request) -> Result<Answer, Error>;

    /// The line that asks the engine to exit.
    fn farewell(&self) -> String;
}

pub(super) fn for_dialect(dialect: Dialect) -> Box<dyn Driver> {
    match dialect {
        Dialect::Ugi => Box::<ugi::Ugi>::default(),
        Dialect::NBoard => Box::<nboard::NBoard>::default(),
        Dialect::Gtp => Box::<gtp::Gtp>::default(),
        Dialect::Gomocup => Box::new(gomocup::Gomocup::new()),
    }
}

/// A search to ask for.
pub(super) struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub deadline: Option<Duration>,
    pub on_info: &'a mut dyn FnMut(&Info),
}

impl Request<'_> {
    /// For a dialect that can only ask for a move: refuses any other search, and answers a forced
    /// pass, on which engines disagree, without asking.
    fn settle_unasked(&self, dialect: Dialect) -> Result<Option<Answer>, Error> {
        if self.limits.infinite || !self.limits.search_moves.is_empty() {
            return Err(Error::Unsupported {
                dialect,
                what: "search without end or among given moves",
            });
        }
        let pass = Answer { choice: Choice::Move(Move::Pass), elapsed: Duration::ZERO };
        Ok(self.game.position().must_pass().then_some(pass))
    }
}

/// How many of `game`'s moves an engine that holds `known` has, unless it must start afresh.
fn moves_in_common(known: Option<&Game>, game: &Game) -> Option<usize> {
    let leads_to_game =
        |known: &&Game| known.start() == game.start() && game.moves().starts_with(known.moves());
    known.filter(leads_to_game).map(|known| known.moves().len())
}
