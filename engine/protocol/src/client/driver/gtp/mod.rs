//! Drives an engine in GTP. Commands carry no ids, since some engines repeat stale ones.

mod analysis;
mod board;
mod time;

use std::time::Duration;

use heibai_rules::{Game, GameKind, RuleSet, Variant};

use self::board::Board;
use super::{Driver, Request, read_points};
use crate::client::error::excerpt;
use crate::client::link::Link;
use crate::client::{Answer, Error, Judgement};
use crate::gtp::{Analyzer, Command, ResponseReader, Status, TimeSystem, game_name};
use crate::words::one_line;
use crate::{Choice, Dialect};

#[derive(Default)]
pub(super) struct Gtp {
    variant: Variant,
    /// The engine's commands. Only Go has use for them, so they are asked for at its first game.
    commands: Option<Vec<String>>,
    /// The game as the engine has it, if we know.
    known: Option<Board>,
    /// The time settings that the engine was last given.
    time_system: TimeSystem,
    /// Whether they were given in this game.
    is_time_set: bool,
}

impl Gtp {
    /// Sends a command that the engine is free to refuse.
    fn offer(&self, link: &mut Link, command: &Command) -> Result<Option<String>, Error> {
        offer_line(link, command.to_line(self.variant))
    }

    fn require(&self, link: &mut Link, command: &Command) -> Result<(), Error> {
        require_line(link, command.to_line(self.variant))
    }

    fn is_go(&self) -> bool {
        self.variant.game() == GameKind::Go
    }

    /// Whether the game is Go, and the engine has listed this command.
    fn knows(&self, command: &str) -> bool {
        self.is_go() && self.commands.iter().flatten().any(|known| known == command)
    }

    /// The best family in which the engine has this kind of command.
    fn analyzer(&self, command: fn(Analyzer) -> &'static str) -> Option<Analyzer> {
        Analyzer::ALL.into_iter().find(|&analyzer| self.knows(command(analyzer)))
    }

    /// Tells the rules in the first way that the engine takes. GTP itself has none.
    fn tell_rules(&self, link: &mut Link) -> Result<(), Error> {
        let names: &[&str] = match self.variant.rules() {
            // KataGo's own `chinese` has simple ko.
            RuleSet::Chinese => &["kata-set-rules chinese-kgs", "kgs-rules chinese"],
            RuleSet::Japanese => &["kata-set-rules japanese", "kgs-rules japanese"],
            RuleSet::Aga => &["kata-set-rules aga", "kgs-rules aga"],
            RuleSet::NewZealand => &["kata-set-rules new-zealand", "kgs-rules new_zealand"],
            _ => {
                &["kata-set-rules tromp-taylor", "kgs-rules tromp-taylor", "kgs-rules new_zealand"]
            }
        };
        for line in names {
            let is_known = line.split_once(' ').is_some_and(|(command, _)| self.knows(command));
            if is_known && offer_line(link, (*line).to_owned())?.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn generate(&self, link: &mut Link, request: &mut Request) -> Result<Answer, Error> {
        if let Some(analyzer) = self.analyzer(Analyzer::generate) {
            return self.generate_with_analysis(link, request, analyzer);
        }
        let lines = [Command::GenMove(request.game.position().to_move()).to_line(self.variant)];
        link.ask_to_search(&lines, request.deadline, None);
        let text = read_response(link)?.map_err(|cause| Error::refused(&lines[0], &cause))?;
        Ok(link.answer(Choice::parse(&text, self.variant).map_err(Error::unreadable)?))
    }
}

impl Driver for Gtp {
    fn handshake(&mut self, link: &mut Link) -> Result<Option<String>, Error> {
        Ok(self.offer(link, &Command::Name)?.map(|name| excerpt(&name)))
    }

    fn set_option(&mut self, link: &mut Link, name: &str, value: &str) -> Result<(), Error> {
        require_line(link, one_line(&format!("{name} {value}")))
    }

    fn new_game(&mut self, link: &mut Link, variant: Variant) -> Result<(), Error> {
        (self.variant, self.known, self.is_time_set) = (variant, None, false);
        if let Some(name) = game_name(variant.game()) {
            // An engine for one game need not know this command.
            self.offer(link, &Command::SetGame(name.to_owned()))?;
        }
        self.require(link, &Command::BoardSize(variant.size().into()))?;
        self.require(link, &Command::ClearBoard)?;
        if self.is_go() {
            if self.commands.is_none() {
                let list = self.offer(link, &Command::ListCommands)?.unwrap_or_default();
                self.commands = Some(list.split_whitespace().map(str::to_owned).collect());
            }
            self.tell_rules(link)?;
            self.require(link, &Command::Komi(variant.komi().points()))?;
        }
        self.known = (variant.handicap() == 0).then(|| Board::of(&Game::new(variant)));
        Ok(())
    }

    fn think(&mut self, link: &mut Link, mut request: Request) -> Result<Answer, Error> {
        let needs_analysis = request.limits.infinite || !request.limits.search_moves.is_empty();
        if needs_analysis && self.can_analyze() {
            return self.analyze(link, request, 1);
        }
        if let Some(answer) = request.answer_without_asking(Dialect::Gtp)? {
            return Ok(answer);
        }
        let color = request.game.position().to_move();
        let mut board = self.set_position(link, request.game)?;
        self.set_time(link, color, request.limits)?;
        let answer = self.generate(link, &mut request)?;
        if let Choice::Move(played) = answer.choice {
            board.push(color, played);
            self.known = Some(board);
        }
        Ok(answer)
    }

    fn can_analyze(&self) -> bool {
        self.analyzer(Analyzer::analyze).is_some()
    }

    fn analyze(
        &mut self,
        link: &mut Link,
        request: Request,
        lines: usize,
    ) -> Result<Answer, Error> {
        let Some(analyzer) = self.analyzer(Analyzer::analyze) else {
            return request.analyze_by_asking_for_a_move(self, link);
        };
        self.known = Some(self.set_position(link, request.game)?);
        self.analyze_live(link, request, lines, analyzer)
    }

    fn judge(
        &mut self,
        link: &mut Link,
        game: &Game,
        deadline: Option<Duration>,
    ) -> Result<Option<Judgement>, Error> {
        self.known = Some(self.set_position(link, game)?);
        let line = Command::FinalStatusList(Status::Dead).to_line(self.variant);
        link.ask_by(line.clone(), deadline);
        let list = read_response(link)?.map_err(|cause| Error::refused(&line, &cause))?;
        let dead = read_points(&list, self.variant)?;
        let ownership = self.ownership(link, game.position().to_move(), deadline)?;
        Ok(Some(Judgement { dead, ownership }))
    }

    fn quit_command(&self) -> String {
        Command::Quit.to_line(self.variant)
    }
}

fn offer_line(link: &mut Link, line: String) -> Result<Option<String>, Error> {
    link.ask(&[line]);
    Ok(read_response(link)?.ok())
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
