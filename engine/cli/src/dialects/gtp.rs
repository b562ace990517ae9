//! GTP 2, with GoGui's and Quarry's extensions for games other than Go.

use std::cmp::{Ordering, Reverse};
use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use heibai_protocol::gtp::{Command, Request, Response, RulesQuery, game_name};
use heibai_protocol::{Error, Line};
use heibai_rules::{Color, Game, GameKind, Move, Outcome, Point};
use heibai_search::Stop;

use super::Responder;
use super::gtp_clock::GtpClock;
use crate::inbox::{Inbox, Urgency};
use crate::session::Session;
use crate::{NAME, VERSION, print_line};

/// Controllers match these words, so no cause is added to them.
const ILLEGAL_MOVE: &str = "illegal move";
const UNSUPPORTED_GAME: &str = "unsupported game";

pub struct Gtp {
    session: Session,
    clocks: [GtpClock; 2],
    /// The game's length before each move that the controller knows of. A forced pass that it left
    /// out is undone with the move after it.
    undo_points: Vec<usize>,
}

impl Responder for Gtp {
    fn new(session: Session) -> Self {
        Self { session, clocks: Default::default(), undo_points: Vec::new() }
    }

    /// GTP has no way to cut a command short.
    fn urgency(_: &str) -> Urgency {
        Urgency::InTurn
    }

    fn respond(&mut self, line: &Line, _: &Inbox) -> io::Result<ControlFlow<()>> {
        let Some(Request { id, text }) = Request::parse(&line.text) else {
            return Ok(ControlFlow::Continue(()));
        };
        let command = line.whole().and_then(|_| Command::parse(&text, self.session.variant()));
        let quits = command == Ok(Command::Quit);
        let result = match command {
            Ok(command) => self.obey(command).map_err(|cause| cause.to_string()),
            Err(Error::UnknownCommand(_)) => Err("unknown command".to_owned()),
            Err(cause) => Err(format!("syntax error: {cause}")),
        };
        print_line(Response { id, result })?;
        Ok(if quits { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

impl Gtp {
    fn obey(&mut self, command: Command) -> Result<String> {
        let variant = self.session.variant();
        match command {
            Command::ProtocolVersion => return Ok("2".to_owned()),
            Command::Name => return Ok(NAME.to_owned()),
            Command::Version => return Ok(VERSION.to_owned()),
            Command::KnownCommand(name) => {
                return Ok(Command::names()
                    .any(|known| known.eq_ignore_ascii_case(&name))
                    .to_string());
            }
            Command::ListCommands => return Ok(Command::names().collect::<Vec<_>>().join("\n")),
            Command::ListGames => {
                let names = GameKind::ALL.iter().filter_map(|&game| game_name(game));
                return Ok(names.collect::<Vec<_>>().join("\n"));
            }
            Command::GenMove(color) => return Ok(variant.move_name(self.generate(color)?)),
            Command::RegGenMove(color) => return Ok(variant.move_name(self.choose(color)?)),
            Command::FinalScore => return Ok(self.final_score()),
            Command::ShowBoard => return Ok(format!("\n{}", self.session.position())),
            Command::Rules(query) => return Ok(self.referee(query)),
            Command::Quit | Command::Komi(_) | Command::AnalyzeCommands => {}
            Command::BoardSize(size) => {
                self.restart_with("BoardSize", &size.to_string(), "unacceptable size")?
            }
            Command::SetGame(game) => {
                ensure!(game.parse().ok().and_then(game_name).is_some(), UNSUPPORTED_GAME);
                self.restart_with("Game", &game, UNSUPPORTED_GAME)?
            }
            Command::ClearBoard => self.clear_board(),
            Command::Play(color, played) => self.play(color, played)?,
            Command::Undo => {
                self.session.game.truncate(self.undo_points.pop().context("cannot undo")?)
            }
            Command::TimeSettings { main, period, stones } => {
                self.clocks = [GtpClock::new(main, period, stones); 2];
            }
            Command::TimeLeft { color, time, stones } => {
                self.clocks[color.index()].set(time, stones)
            }
        }
        Ok(String::new())
    }

    fn restart_with(&mut self, option: &str, value: &str, refusal: &'static str) -> Result<()> {
        self.session.set_option(option, value).context(refusal)?;
        self.clear_board();
        Ok(())
    }

    fn clear_board(&mut self) {
        self.session.new_game();
        self.undo_points.clear();
        self.clocks = self.clocks.map(GtpClock::restarted);
    }

    /// The game with `color` to move, after the other side's forced pass if that was left out.
    fn game_for(&self, color: Color) -> Result<Game> {
        let mut game = self.session.game.clone();
        let position = game.position();
        if position.to_move() != color && position.outcome().is_none() {
            ensure!(position.must_pass(), "it is not {color}'s turn");
            game.play(Move::Pass)?;
        }
        Ok(game)
    }

    fn play(&mut self, color: Color, played: Move) -> Result<()> {
        let mut game = self.game_for(color).context(ILLEGAL_MOVE)?;
        // Controllers made for Go see a game as over only after two passes.
        if played != Move::Pass || game.position().outcome().is_none() {
            game.play(played).map_err(|_| anyhow!(ILLEGAL_MOVE))?;
        }
        self.undo_points.push(self.session.game.moves().len());
        self.session.game = game;
        Ok(())
    }

    fn choose(&mut self, color: Color) -> Result<Move> {
        let plies = self.session.game.moves().len();
        self.session.game = self.game_for(color)?;
        let limits = self.clocks[color.index()].limits();
        let conclusion = self.session.think(&limits, &Stop::default(), |_| Ok(()));
        self.session.game.truncate(plies);
        Ok(conclusion?.best.unwrap_or(Move::Pass))
    }

    fn generate(&mut self, color: Color) -> Result<Move> {
        let started = Instant::now();
        let played = self.choose(color)?;
        self.play(color, played)?;
        self.clocks[color.index()].charge(started.elapsed());
        Ok(played)
    }

    fn final_score(&self) -> String {
        let lead = self.session.black_lead();
        match lead.partial_cmp(&0.0) {
            Some(Ordering::Greater) => format!("B+{lead}"),
            Some(Ordering::Less) => format!("W+{}", -lead),
            _ => "0".to_owned(),
        }
    }

    fn referee(&self, query: RulesQuery) -> String {
        let (position, variant) = (self.session.position(), self.session.variant());
        match query {
            RulesQuery::GameId => game_name(variant.game()).unwrap_or_default().to_owned(),
            RulesQuery::BoardSize => variant.size().to_string(),
            RulesQuery::Board => self.gogui_board(),
            // GoGui looks for points in capitals.
            RulesQuery::LegalMoves => {
                variant.move_list(&position.legal_moves()).to_uppercase().replace("PASS", "pass")
            }
            RulesQuery::SideToMove => position.to_move().to_string(),
            RulesQuery::FinalResult => {
                let [black, white] = Color::BOTH.map(|color| position.score(color));
                let result = match position.outcome() {
                    Some(Outcome::Win(Color::Black)) => "Black wins",
                    Some(Outcome::Win(Color::White)) => "White wins",
                    Some(Outcome::Draw) => "Draw",
                    None => "The game is not over",
                };
                format!("{result}. Black {black}, White {white}.")
            }
        }
    }

    /// GoGui takes the first row for the one with the highest number, whatever the game.
    fn gogui_board(&self) -> String {
        let (position, variant) = (self.session.position(), self.session.variant());
        let mut rows: Vec<u8> = (0..variant.size()).collect();
        rows.sort_by_key(|&row| Reverse(variant.row_label(row)));
        let letter = |point| match position.stone(point) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '.',
        };
        let draw = |row| (0..variant.size()).map(|x| letter(Point::new(x, row))).collect();
        rows.into_iter().map(draw).collect::<Vec<String>>().join("\n")
    }
}
