//! GTP 2, with the extensions of KGS, Leela Zero, KataGo, GoGui and Quarry.

mod analysis;
mod board;
mod clock;
mod gogui;
mod katago;
mod player;
mod score;

use std::io;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use heibai_protocol::gtp::{Command, Request, Response, capitals, game_name};
use heibai_protocol::{Choice, Error, Line, MOST_MOVES};
use heibai_rules::GameKind;

use self::clock::GtpClock;
use super::{Responder, UNKNOWN_COMMAND, describe_go};
use crate::input_queue::{InputQueue, Priority};
use crate::print_line;
use crate::session::Session;
use crate::session::katago::rules_object;

pub struct Gtp {
    session: Session,
    clocks: [GtpClock; 2],
    /// The game's length before each move that the controller knows of. A forced pass that it left
    /// out is undone with the move after it.
    undo_points: Vec<usize>,
    /// The count of stones in `set_free_handicap`, if the game began with that.
    free_handicap: Option<u8>,
}

impl Responder for Gtp {
    fn new(mut session: Session) -> Self {
        session.warm_up(session.variant());
        Self { session, clocks: Default::default(), undo_points: Vec::new(), free_handicap: None }
    }

    /// Any line ends an analysis. Nothing else can be cut short, and so nothing else listens.
    fn priority(_: &Line) -> Priority {
        Priority::Interrupt
    }

    fn respond(&mut self, line: &Line, input: &InputQueue) -> io::Result<ControlFlow<()>> {
        let Some(Request { id, text }) = Request::parse(&line.text) else {
            return Ok(ControlFlow::Continue(()));
        };
        let command = line.whole().and_then(|_| Command::parse(&text, self.session.variant()));
        let quits = command == Ok(Command::Quit);
        let result = match command {
            Ok(Command::Analyze(asked)) => {
                return self.analyze(id, &asked, input).map(ControlFlow::Continue);
            }
            Ok(Command::GenMoveAnalyze(asked)) => {
                return self.generate_with_analysis(id, &asked).map(ControlFlow::Continue);
            }
            Ok(command) => self.execute(command).map_err(|cause| cause.to_string()),
            Err(Error::UnknownCommand(_)) => Err(UNKNOWN_COMMAND.to_owned()),
            Err(cause) => Err(format!("syntax error: {cause}")),
        };
        print_line(Response { id, result })?;
        Ok(if quits { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

impl Gtp {
    /// Controllers match the words of an error, so no cause is added to those of the specification.
    fn execute(&mut self, command: Command) -> Result<String> {
        let mut names = Command::names(self.session.variant().game());
        match command {
            Command::ProtocolVersion => return Ok("2".to_owned()),
            Command::Name => return Ok(self.session.gtp_name.clone()),
            Command::Version => return Ok(self.session.gtp_version.clone()),
            Command::KnownCommand(name) => {
                return Ok(names.any(|known| known.eq_ignore_ascii_case(&name)).to_string());
            }
            Command::ListCommands => return Ok(names.collect::<Vec<_>>().join("\n")),
            Command::ListGames => {
                let names = GameKind::ALL.iter().filter_map(|&game| game_name(game));
                return Ok(names.collect::<Vec<_>>().join("\n"));
            }
            Command::GenMove(color) => {
                let choice = self.generate(color, &[], |_| Ok(()))?;
                return Ok(self.name_of(choice));
            }
            Command::RegGenMove(color) => {
                let choice = self.choose(color, &[], |_| Ok(()))?;
                return Ok(self.name_of(choice));
            }
            Command::FixedHandicap(stones) => return self.fixed_handicap(stones),
            Command::PlaceFreeHandicap(stones) => return self.place_free_handicap(stones),
            Command::FinalScore => return Ok(self.final_score()),
            Command::FinalStatusList(status) => return Ok(self.final_status_list(status)),
            Command::KataRawNn(symmetry) => return self.raw_nn(symmetry),
            Command::KataGetRules => {
                return Ok(rules_object(self.session.variant().rules()).to_string());
            }
            Command::ShowBoard => return Ok(self.drawing()),
            Command::Rules(query) => return Ok(self.answer_rules_query(query)),
            // `respond` has more to do for all but the last of these.
            Command::Quit
            | Command::Analyze(_)
            | Command::GenMoveAnalyze(_)
            | Command::AnalyzeCommands => {}
            Command::BoardSize(size) => self.set_size(size)?,
            Command::SetGame(game) => self.set_game(&game)?,
            Command::KgsRules(rules) => self.set_rules(&rules)?,
            Command::KataSetRules(rules) => self.set_katago_rules(&rules)?,
            Command::Komi(points) => self.set_komi(points)?,
            Command::ClearBoard => self.clear_board(),
            Command::SetFreeHandicap(stones) => self.set_free_handicap(&stones)?,
            Command::LoadSgf { file, before_move } => self.load(&file, before_move)?,
            Command::Play(color, played) => {
                ensure!(self.undo_points.len() < MOST_MOVES, Error::GameTooLong);
                self.play(color, played)?;
            }
            Command::Undo => self.undo()?,
            Command::TimeSettings(system) => self.clocks = [GtpClock::new(system); 2],
            Command::TimeLeft { color, time, stones } => {
                self.clocks[color.index()].set(time, stones);
            }
            _ => bail!(UNKNOWN_COMMAND),
        }
        Ok(String::new())
    }

    fn is_go(&self) -> bool {
        self.session.variant().game() == GameKind::Go
    }

    fn name_of(&self, choice: Choice) -> String {
        let name = choice.name(self.session.variant());
        if self.is_go() && choice != Choice::Resign { capitals(&name) } else { name }
    }

    fn drawing(&self) -> String {
        let position = self.session.position();
        format!("\n{position}\n{}", position.as_go().map(describe_go).unwrap_or_default())
    }
}
