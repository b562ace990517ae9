//! Drives an engine in the native protocol, or in plain UGI.

use heibai_rules::Variant;

use super::{Driver, Request};
use crate::Choice;
use crate::client::error::excerpt;
use crate::client::link::Link;
use crate::client::{Answer, Error};
use crate::ugi::{Command, Reply};

/// No engine has more options than this, unless it is flooding.
const MOST_OPTIONS: usize = 1000;

#[derive(Default)]
pub(super) struct Ugi {
    options: Vec<String>,
    /// What the engine was last told to play, or what it plays untold.
    variant: Variant,
}

impl Ugi {
    fn line(&self, command: &Command) -> String {
        command.to_line(self.variant)
    }

    /// Sends a command and waits until it is done. Returns the engine's complaint, if it had one.
    fn complete(&self, link: &mut Link, command: &Command) -> Result<Option<String>, Error> {
        link.ask(&[self.line(command), self.line(&Command::IsReady)]);
        let mut complaint = None;
        loop {
            match Reply::parse(&link.read_line()?, self.variant).unwrap_or_default() {
                Some(Reply::ReadyOk) => return Ok(complaint),
                Some(Reply::Error(cause)) => complaint = Some(cause),
                _ => {}
            }
        }
    }

    /// An engine without these options is taken to play the right game already.
    fn select(&mut self, link: &mut Link, variant: Variant) -> Result<(), Error> {
        let (game, size, rules) = (variant.game(), variant.size(), variant.rules());
        let values = [game.to_string(), size.to_string(), rules.to_string()];
        for (name, value) in ["Game", "BoardSize", "Rules"].into_iter().zip(values) {
            if self.has_option(name) {
                self.set_option(link, name, &value)?;
            }
        }
        self.variant = variant;
        Ok(())
    }
}

impl Driver for Ugi {
    fn greet(&mut self, link: &mut Link) -> Result<Option<String>, Error> {
        link.ask(&[self.line(&Command::Ugi)]);
        let mut engine_name = None;
        loop {
            let line = link.read_line()?;
            if line.to_ascii_lowercase().starts_with("? unknown command") {
                return Err(Error::refused("ugi", "it seems to speak gtp"));
            }
            match Reply::parse(&line, self.variant).unwrap_or_default() {
                Some(Reply::UgiOk) => return Ok(engine_name),
                Some(Reply::Name(name)) => engine_name = Some(excerpt(&name)),
                Some(Reply::Option { name, .. }) if self.options.len() < MOST_OPTIONS => {
                    self.options.push(excerpt(&name));
                }
                _ => {}
            }
        }
    }

    fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.eq_ignore_ascii_case(name))
    }

    fn set_option(&mut self, link: &mut Link, name: &str, value: &str) -> Result<(), Error> {
        let command = Command::SetOption { name: name.to_owned(), value: value.to_owned() };
        let complaint = self.complete(link, &command)?;
        complaint.map_or(Ok(()), |cause| Err(Error::refused(&self.line(&command), &cause)))
    }

    fn new_game(&mut self, link: &mut Link, variant: Variant) -> Result<(), Error> {
        if variant != self.variant {
            self.select(link, variant)?;
        }
        self.complete(link, &Command::NewGame).map(drop)
    }

    fn think(&mut self, link: &mut Link, request: Request) -> Result<Answer, Error> {
        let commands =
            [Command::Position(request.game.clone()), Command::Go(request.limits.clone())];
        let lines = commands.map(|command| self.line(&command));
        link.ask_to_search(&lines, request.deadline, Some(self.line(&Command::Stop)));
        let mut complaint = None;
        loop {
            match Reply::parse(&link.read_line()?, self.variant).map_err(Error::unreadable)? {
                Some(Reply::Info(info)) => (request.on_info)(&info),
                Some(Reply::Error(cause)) => drop(complaint.get_or_insert(cause)),
                Some(Reply::BestMove(choice)) => {
                    return match complaint.filter(|_| choice == Choice::None) {
                        Some(cause) => Err(Error::refused(&lines[1], &cause)),
                        None => Ok(link.answer(choice)),
                    };
                }
                _ => {}
            }
        }
    }

    fn farewell(&self) -> String {
        self.line(&Command::Quit)
    }
}
