//! Drives a Reversi engine in NBoard 2.

use std::cmp::Reverse;

use heibai_records::ggf::Record;
use heibai_rules::{Game, Variant};

use super::{Driver, Request, moves_in_common};
use crate::client::error::excerpt;
use crate::client::link::Link;
use crate::client::{Answer, Error};
use crate::nboard::{Command, Depth, Evaluation, Reply};
use crate::words::one_line;
use crate::{Choice, Dialect, Info, Score};

/// The dialect's only limit is a depth, and NTest will not move without one.
const DEFAULT_DEPTH: u32 = 12;

#[derive(Default)]
pub(super) struct NBoard {
    name: Option<String>,
    depth: Option<u32>,
    /// The game as the engine has it, if we know.
    known: Option<Game>,
    pings: i64,
}

impl NBoard {
    fn next_ping(&mut self) -> String {
        self.pings += 1;
        Command::Ping(self.pings).to_string()
    }

    /// Sends lines, and waits until the engine has dealt with them and all before them.
    fn complete(&mut self, link: &mut Link, mut lines: Vec<String>) -> Result<(), Error> {
        lines.push(self.next_ping());
        link.ask(&lines);
        loop {
            match Reply::parse(&link.read_line()?) {
                Ok(Some(Reply::Pong(number))) if number == self.pings => return Ok(()),
                Ok(Some(Reply::Name(name))) => self.name = Some(excerpt(&name)),
                _ => {}
            }
        }
    }

    fn start_search(
        &mut self,
        link: &mut Link,
        request: &Request,
        command: Command,
    ) -> Result<(), Error> {
        let depth = request.limits.depth.unwrap_or(DEFAULT_DEPTH);
        let mut lines = Vec::new();
        // NTest drops its tables whenever it is given a depth.
        if self.depth.replace(depth) != Some(depth) {
            lines.push(Command::SetDepth(depth).to_string());
        }
        lines.extend(self.lines_to_set_position(request));
        self.complete(link, lines)?;

        // NTest takes any line for a stop, so nothing may follow the command.
        let stop_line = self.next_ping();
        link.ask_to_search(&[command.to_string()], request.deadline, Some(stop_line));
        Ok(())
    }

    fn lines_to_set_position(&mut self, request: &Request) -> Vec<String> {
        let (game, clocks) = (request.game, request.limits.clocks);
        let in_common = moves_in_common(self.known.replace(game.clone()).as_ref(), game);
        // Clocks travel only inside a whole game.
        if let Some(count) = in_common.filter(|_| clocks == [None; 2]) {
            let line = |&played| Command::Move(played, Default::default()).to_string();
            return game.moves()[count..].iter().map(line).collect();
        }
        vec![Command::SetGame(Record { game: game.clone(), clocks }).to_string()]
    }
}

impl Driver for NBoard {
    fn handshake(&mut self, link: &mut Link) -> Result<Option<String>, Error> {
        // Edax and NTest name themselves only when they are given a depth.
        let greeting = [Command::Hello(2), Command::SetDepth(DEFAULT_DEPTH)];
        self.complete(link, greeting.map(|command| command.to_string()).into())?;
        self.depth = Some(DEFAULT_DEPTH);
        Ok(self.name.clone())
    }

    fn set_option(&mut self, link: &mut Link, name: &str, value: &str) -> Result<(), Error> {
        self.complete(link, vec![one_line(&format!("set {name} {value}"))])
    }

    fn new_game(&mut self, _: &mut Link, _: Variant) -> Result<(), Error> {
        self.known = None;
        Ok(())
    }

    fn think(&mut self, link: &mut Link, request: Request) -> Result<Answer, Error> {
        if let Some(answer) = request.answer_without_asking(Dialect::NBoard)? {
            return Ok(answer);
        }
        self.start_search(link, &request, Command::Go)?;
        loop {
            match Reply::parse(&link.read_line()?).map_err(Error::unreadable)? {
                Some(Reply::Evaluation(evaluation)) => (request.on_info)(&info(evaluation)),
                Some(Reply::Move { played, centi, elapsed }) => {
                    let answer = link.answer(Choice::Move(played));
                    if let score @ Some(_) = centi.map(Score::Centi) {
                        let line = vec![played];
                        (request.on_info)(&Info { score, elapsed, line, ..Info::default() });
                    }
                    return Ok(answer);
                }
                Some(Reply::Pong(number)) if number == self.pings => {
                    return Ok(link.answer(Choice::None));
                }
                _ => {}
            }
        }
    }

    fn can_analyze(&self) -> bool {
        true
    }

    fn analyze(
        &mut self,
        link: &mut Link,
        request: Request,
        lines: usize,
    ) -> Result<Answer, Error> {
        if request.game.position().must_pass() || !request.limits.search_moves.is_empty() {
            return request.analyze_by_asking_for_a_move(self, link);
        }
        self.start_search(link, &request, Command::Hint(lines))?;
        let mut ranking: Vec<Evaluation> = Vec::new();
        loop {
            match Reply::parse(&link.read_line()?).unwrap_or_default() {
                Some(Reply::Evaluation(evaluation)) if !evaluation.line.is_empty() => {
                    rank(&mut ranking, evaluation);
                    for (rank, evaluation) in (1..=lines).zip(&ranking) {
                        (request.on_info)(&Info { rank: Some(rank), ..info(evaluation.clone()) });
                    }
                }
                // The dialect marks the end of a hint only by clearing the status.
                Some(Reply::Status(text)) if is_idle(&text) && !ranking.is_empty() => break,
                Some(Reply::Pong(number)) if number == self.pings => break,
                _ => {}
            }
        }
        Ok(link.answer(ranking.first().map_or(Choice::None, |best| Choice::Move(best.line[0]))))
    }

    fn quit_command(&self) -> String {
        Command::Quit.to_string()
    }
}

/// Edax says that it is waiting, where others say nothing.
fn is_idle(status: &str) -> bool {
    status.is_empty() || status.ends_with("waiting")
}

/// Puts a move's new value in its place: the deepest searches first, and the best of those.
fn rank(ranking: &mut Vec<Evaluation>, new: Evaluation) {
    ranking.retain(|old| old.line[0] != new.line[0]);
    ranking.push(new);
    ranking.sort_by_key(|Evaluation { depth, centi, .. }| {
        let plies = if let Depth::Plies(plies) = depth { *plies } else { u32::MAX };
        Reverse((plies, *centi))
    });
}

fn info(Evaluation { line, centi, depth }: Evaluation) -> Info {
    let plies = if let Depth::Plies(plies) = depth { Some(plies) } else { None };
    let exact = depth == Depth::Exact;
    Info { depth: plies, score: Some(Score::Centi(centi)), exact, line, ..Info::default() }
}
