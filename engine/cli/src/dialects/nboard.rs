//! NBoard 2.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use heibai_protocol::nboard::{Command, Depth, Evaluation, Reply};
use heibai_protocol::{Clock, Error, Info, Limits, Line, Score};
use heibai_rules::{Game, GameKind, Move, Variant};
use heibai_search::Stop;

use super::Responder;
use crate::input_queue::{InputQueue, Priority, Work};
use crate::session::{Session, for_black};
use crate::{NAME, print_line};

pub struct NBoard {
    session: Session,
    depth: Option<u32>,
    clocks: [Option<Clock>; 2],
    /// Why the frontend's board is not ours. Only a new `set game` ends that.
    refusal: Option<Error>,
}

impl Responder for NBoard {
    fn new(mut session: Session) -> Self {
        session.game = Game::new(Variant::new(GameKind::Reversi));
        Self { session, depth: None, clocks: [None; 2], refusal: None }
    }

    fn priority(line: &Line) -> Priority {
        match line.whole().and_then(Command::parse) {
            Ok(Some(Command::Ping(_) | Command::Quit)) => Priority::Interrupt,
            _ => Priority::InTurn,
        }
    }

    fn respond(&mut self, line: &Line, input: &InputQueue) -> io::Result<ControlFlow<()>> {
        match line.whole().and_then(Command::parse) {
            Ok(Some(Command::Quit)) => return Ok(ControlFlow::Break(())),
            Ok(Some(command)) => self.execute(command, input)?,
            Ok(None) => {}
            Err(cause) if Command::changes_position(&line.text) => self.refuse_position(cause)?,
            Err(cause) => send_error(&cause)?,
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl NBoard {
    fn execute(&mut self, command: Command, input: &InputQueue) -> io::Result<()> {
        match (command, &self.refusal) {
            (Command::Hello(_), _) => print_line(Reply::Name(NAME.to_owned()))?,
            (Command::SetDepth(depth), _) => self.depth = Some(depth),
            (Command::SetGame(record), _) => {
                (self.session.game, self.clocks, self.refusal) = (record.game, record.clocks, None);
            }
            (Command::Ping(number), _) => print_line(Reply::Pong(number))?,
            (Command::Learn, _) => print_line(Reply::Learned)?,
            (Command::Quit, _) => {}
            (Command::Go, Some(cause)) => {
                // The frontend waits for a move, and clears its status line when one comes.
                print_line(Reply::Move { played: Move::Pass, centi: None, elapsed: None })?;
                send_error(cause)?;
            }
            (_, Some(cause)) => send_error(cause)?,
            (Command::Move(played, spent), None) => self.play(played, spent)?,
            (Command::Go, None) => print_line(input.run(Work::Search, |stop| self.choose(stop))?)?,
            (Command::Hint(count), None) => with_status(input, |stop| self.hint(count, stop))?,
            (Command::Analyze, None) => with_status(input, |stop| self.analyze(stop))?,
            (_, None) => {}
        }
        Ok(())
    }

    fn refuse_position(&mut self, cause: Error) -> io::Result<()> {
        send_error(self.refusal.insert(cause))
    }

    fn play(&mut self, played: Move, spent: Duration) -> io::Result<()> {
        if played == Move::Pass && self.session.position().outcome().is_some() {
            return Ok(());
        }
        if let Err(cause) = self.session.game.play_all(&[played]) {
            return self.refuse_position(cause.into());
        }
        let mover = self.session.position().to_move().opponent();
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.charge(spent);
        }
        Ok(())
    }

    /// Only a move in a game is bound by the clocks.
    fn untimed(&self) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits
    }

    fn choose(&mut self, stop: &Stop) -> io::Result<Reply> {
        let started = Instant::now();
        let limits = self.untimed().with_clocks(self.clocks);
        let result = self.session.think(&limits, stop, show)?;
        let played = result.best.unwrap_or(Move::Pass);
        // A lower level may play another move than the one that the value is for.
        let centi = centi(&result.info).filter(|_| result.info.line.starts_with(&[played]));
        Ok(Reply::Move { played, centi, elapsed: Some(started.elapsed()) })
    }

    fn hint(&mut self, count: usize, stop: &Stop) -> io::Result<()> {
        let usual = self.session.searcher.settings.multi_pv;
        self.session.report_on(count);
        let mut hints = Hints::default();
        let outcome = self.session.think(&self.untimed(), stop, |info| {
            hints.add(info);
            show(info)
        });
        self.session.searcher.settings.multi_pv = usual;
        outcome.and_then(|_| hints.remove_dropped())
    }

    /// Goes from the end backwards, so that each search gains from the one before. Values are
    /// Black's, as NBoard's graph draws them.
    fn analyze(&mut self, stop: &Stop) -> io::Result<()> {
        let whole_game = self.session.game.clone();
        for plies in (0..=whole_game.moves().len()).rev() {
            self.session.game.truncate(plies);
            let result = self.session.think(&self.untimed(), stop, |_| Ok(()))?;
            if stop.is_raised() {
                break;
            }
            let mover = self.session.position().to_move();
            let value = match result.best {
                Some(_) => centi(&result.info).map(|centi| for_black(mover, centi)),
                None => Some((self.session.counted().black_lead() * 100.0) as i32),
            };
            if let Some(centi) = value {
                print_line(Reply::Analysis { plies, centi })?;
            }
        }
        self.session.game = whole_game;
        Ok(())
    }
}

/// The hints on NBoard's board. When a line has another depth than the one before, NBoard keeps only
/// the hints of that earlier depth.
#[derive(Default)]
struct Hints {
    shown: Vec<Evaluation>,
    /// The lines of the latest report, best first.
    latest: Vec<Evaluation>,
}

impl Hints {
    fn add(&mut self, info: &Info) {
        let Some(new) = evaluation(info) else { return };
        if let Some(last) = self.shown.last().map(|it| it.depth).filter(|&last| last != new.depth) {
            self.shown.retain(|it| it.depth == last);
        }
        self.shown.retain(|it| it.line[0] != new.line[0]);
        self.shown.push(new.clone());
        self.latest.truncate(info.rank.map_or(0, |rank| rank.saturating_sub(1)));
        self.latest.push(new);
    }

    /// No command removes a hint, but two changes of depth remove all that are not sent again.
    fn remove_dropped(self) -> io::Result<()> {
        let is_latest = |hint: &Evaluation| self.latest.iter().any(|it| it.line[0] == hint.line[0]);
        if self.shown.iter().all(is_latest) {
            return Ok(());
        }
        let other_depth = Evaluation { depth: Depth::Plies(0), ..self.latest[0].clone() };
        [other_depth].into_iter().chain(self.latest).map(Reply::Evaluation).try_for_each(print_line)
    }
}

fn with_status(input: &InputQueue, task: impl FnOnce(&Stop) -> io::Result<()>) -> io::Result<()> {
    print_line(Reply::Status(format!("{NAME} is thinking")))?;
    input.run(Work::Search, task)?;
    print_line(Reply::Status(String::new()))
}

fn send_error(cause: &Error) -> io::Result<()> {
    print_line(Reply::Status(format!("error: {cause}")))
}

fn centi(info: &Info) -> Option<i32> {
    match info.score? {
        Score::Centi(centi) => Some(centi),
        Score::Mate(_) => None,
    }
}

fn evaluation(info: &Info) -> Option<Evaluation> {
    let centi = centi(info).filter(|_| !info.line.is_empty())?;
    let depth = if info.exact { Depth::Exact } else { Depth::Plies(info.depth.unwrap_or(0)) };
    Some(Evaluation { line: info.line.clone(), centi, depth })
}

fn show(info: &Info) -> io::Result<()> {
    let Some(evaluation) = evaluation(info) else { return Ok(()) };
    print_line(Reply::Evaluation(evaluation))?;
    print_line(Reply::NodeStats(info.nodes.unwrap_or(0), info.elapsed.unwrap_or_default()))
}
