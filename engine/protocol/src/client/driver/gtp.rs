//! Drives an engine in GTP. Commands carry no ids, since some engines repeat stale ones.

use std::time::Duration;

use heibai_rules::{Color, Game, Move, Variant};

use super::{Driver, Request, moves_in_common};
use crate::client::error::excerpt;
use crate::client::link::Link;
use crate::client::{Answer, Error};
use crate::gtp::{Command, ResponseReader, game_name};
use crate::words::one_line;
use crate::{Choice, Dialect, Limits};

#[derive(Default)]
pub(super) struct Gtp {
    variant: Variant,
    /// The game as the engine has it, if we know.
    known: Option<Game>,
    /// The last `time_settings` of this game.
    time_settings: Option<Command>,
}

impl Gtp {
    /// Sends a command that the engine is free to refuse.
    fn offer(&self, link: &mut Link, command: &Command) -> Result<Option<String>, Error> {
        link.ask(&[command.to_line(self.variant)]);
        Ok(read_response(link)?.ok())
    }

    fn require(&self, link: &mut Link, command: &Command) -> Result<(), Error> {
        require_line(link, command.to_line(self.variant))
    }

    /// Brings the engine's board to `game`. It is cleared and replayed rather than undone, because
    /// engines differ on whether `undo` counts passes.
    fn set_position(&mut self, link: &mut Link, game: &Game) -> Result<(), Error> {
        if game.custom_start().is_some() {
            return Err(Error::Unsupported {
                dialect: Dialect::Gtp,
                what: "start from a set-up position",
            });
        }
        let in_common = moves_in_common(self.known.take().as_ref(), game);
        if in_common.is_none() {
            self.require(link, &Command::ClearBoard)?;
        }
        for (position, played) in game.history().skip(in_common.unwrap_or(0)) {
            let play = Command::Play(position.to_move(), played);
            if played == Move::Pass && position.must_pass() {
                // Some engines want a forced pass, and others refuse it, having made it already.
                self.offer(link, &play)?;
            } else {
                self.require(link, &play)?;
            }
        }
        Ok(())
    }

    /// Tells the engine its time, in whole seconds. A time a move is a period of one stone.
    fn set_time(&mut self, link: &mut Link, color: Color, limits: &Limits) -> Result<(), Error> {
        let zero = Duration::ZERO;
        let (settings, time, stones) = match (limits.clocks[color.index()], limits.move_time) {
            (Some(clock), _) => {
                let main = whole_seconds_up(clock.remaining);
                (Command::TimeSettings { main, period: zero, stones: 0 }, clock.remaining, 0)
            }
            (None, Some(time)) => {
                let period = whole_seconds_up(time);
                (Command::TimeSettings { main: zero, period, stones: 1 }, period, 1)
            }
            (None, None) => return Ok(()),
        };
        let is_same_clock = |last: &Command| match last {
            Command::TimeSettings { stones: 0, .. } => stones == 0,
            last => *last == settings,
        };
        if !self.time_settings.as_ref().is_some_and(is_same_clock) {
            self.offer(link, &settings)?;
            self.time_settings = Some(settings);
        }
        self.offer(link, &Command::TimeLeft { color, time, stones }).map(drop)
    }
}

impl Driver for Gtp {
    fn greet(&mut self, link: &mut Link) -> Result<Option<String>, Error> {
        Ok(self.offer(link, &Command::Name)?.map(|name| excerpt(&name)))
    }

    fn set_option(&mut self, link: &mut Link, name: &str, value: &str) -> Result<(), Error> {
        require_line(link, one_line(&format!("{name} {value}")))
    }

    fn new_game(&mut self, link: &mut Link, variant: Variant) -> Result<(), Error> {
        *self = Self { variant, ..Self::default() };
        if let Some(name) = game_name(variant.game()) {
            // An engine for one game need not know this command.
            self.offer(link, &Command::SetGame(name.to_owned()))?;
        }
        self.require(link, &Command::BoardSize(variant.size().into()))?;
        self.require(link, &Command::ClearBoard)?;
        self.known = Some(Game::new(variant));
        Ok(())
    }

    fn think(&mut self, link: &mut Link, request: Request) -> Result<Answer, Error> {
        if let Some(answer) = request.settle_unasked(Dialect::Gtp)? {
            return Ok(answer);
        }
        let color = request.game.position().to_move();
        self.set_position(link, request.game)?;
        self.set_time(link, color, request.limits)?;

        let lines = [Command::GenMove(color).to_line(self.variant)];
        link.ask_to_search(&lines, request.deadline, None);
        let text = read_response(link)?.map_err(|cause| Error::refused(&lines[0], &cause))?;
        let answer = link.answer(Choice::parse(&text, self.variant).map_err(Error::unreadable)?);
        if let Choice::Move(played) = answer.choice {
            let mut game = request.game.clone();
            self.known = game.play(played).is_ok().then_some(game);
        }
        Ok(answer)
    }

    fn farewell(&self) -> String {
        Command::Quit.to_line(self.variant)
    }
}

fn require_line(link: &mut Link, line: String) -> Result<(), Error> {
    let lines = [line];
    link.ask(&lines);
    read_response(link)?.map(drop).map_err(|cause| Error::refused(&lines[0], &cause))
}

/// The text of the next response, as a success or a failure.
fn read_response(link: &mut Link) -> Result<Result<String, String>, Error> {
    let mut reader = ResponseReader::default();
    loop {
        if let Some(response) = reader.push(&link.read_line()?).map_err(Error::unreadable)? {
            return Ok(response.result);
        }
    }
}

fn whole_seconds_up(time: Duration) -> Duration {
    Duration::from_secs(time.as_secs().saturating_add((time.subsec_nanos() > 0).into()).max(1))
}
