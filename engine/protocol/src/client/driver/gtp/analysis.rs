//! The GTP commands whose response comes a line at a time, while the engine searches.

use std::time::Duration;

use heibai_rules::Color;

use super::{Gtp, read_response};
use crate::client::driver::{DEFAULT_ANALYSIS_TIME, Request};
use crate::client::link::Link;
use crate::client::{Answer, Error};
use crate::gtp::{Analysis, Analyzer, Command, Response, Restriction, read_first_line};
use crate::words::Words;
use crate::{Choice, Info, Limits};

/// The time between reports on the way to a move, and in an analysis.
const MOVE_INTERVAL: Duration = Duration::from_millis(250);
const ANALYSIS_INTERVAL: Duration = Duration::from_millis(100);
/// An engine whose count of visits stands still for this long will not reach a node limit.
const STALL_TIMEOUT: Duration = Duration::from_secs(3);

impl Gtp {
    /// As `genmove`, with reports on the best line.
    pub(super) fn generate_with_analysis(
        &self,
        link: &mut Link,
        request: &mut Request,
        analyzer: Analyzer,
    ) -> Result<Answer, Error> {
        let analysis = analysis_for(request.game.position().to_move(), MOVE_INTERVAL);
        let command = [analysis.to_line(analyzer.generate(), self.variant)];
        link.ask_to_search(&command, request.deadline, None);
        let (mut stream, mut played) = (Stream::new(&command[0]), None);
        while let Some(line) = stream.next(link)? {
            let mut words = Words::new(&line);
            if words.accept("play") {
                played = Some(words.rest().to_owned());
            } else if let Some(best) = analyzer.read(&line, self.variant).lines.first() {
                (request.on_info)(&Info { elapsed: Some(link.elapsed()), ..best.clone() });
            }
        }
        let name = played.ok_or_else(|| Error::unreadable(crate::Error::Missing("move")))?;
        Ok(link.answer(Choice::parse(&name, self.variant).map_err(Error::unreadable)?))
    }

    /// Analyses until the handle stops it. The engine knows no limit, so we stop it at ours.
    pub(super) fn analyze_live(
        &self,
        link: &mut Link,
        request: Request,
        lines: usize,
        analyzer: Analyzer,
    ) -> Result<Answer, Error> {
        let Request { game, limits, deadline, on_info } = request;
        let color = game.position().to_move();
        let limits = limits.without_byo_yomi(color);
        let mut analysis = analysis_for(color, ANALYSIS_INTERVAL);
        if !limits.search_moves.is_empty() {
            let moves = limits.search_moves.clone();
            analysis.restrictions.push(Restriction { allows: true, color, moves, plies: 1 });
        }
        let command = [analysis.to_line(analyzer.analyze(), self.variant)];
        link.ask_to_search(&command, deadline, Some(self.stop_line()));

        let (mut stream, mut goal, mut best) = (Stream::new(&command[0]), Goal::new(&limits), None);
        let ending = loop {
            if best.is_some() && goal.is_reached(link.elapsed()) {
                link.handle().stop();
            }
            if !link.writes_within(ANALYSIS_INTERVAL / 2) {
                continue;
            }
            let line = match stream.next(link) {
                Ok(Some(line)) => line,
                ending => break ending,
            };
            let (snapshot, elapsed) = (analyzer.read(&line, self.variant), link.elapsed());
            if let Some(first) = snapshot.lines.first() {
                best = Some(first.line[0]);
                goal.note(first.nodes.unwrap_or(0), elapsed);
            }
            for info in snapshot.lines.into_iter().take(lines) {
                on_info(&Info { elapsed: Some(elapsed), ..info });
            }
        };
        let answer = link.answer(best.map_or(Choice::None, Choice::Move));
        // However the analysis ended, the line that stops it is sent once, and has a response.
        link.handle().stop();
        drop(read_response(link)?);
        ending.map(|_| answer)
    }

    /// Black's ownership of each point, from the first report of an engine that has it.
    pub(super) fn ownership(
        &self,
        link: &mut Link,
        mover: Color,
        deadline: Option<Duration>,
    ) -> Result<Option<Vec<f32>>, Error> {
        let command = Analyzer::Kata.analyze();
        if !self.knows(command) {
            return Ok(None);
        }
        let analysis = analysis_for(mover, ANALYSIS_INTERVAL).to_line(command, self.variant);
        link.ask_by(format!("{analysis} ownership true"), deadline);
        let (mut stream, mut ownership) = (Stream::new(command), None);
        loop {
            let line = match stream.next(link) {
                Ok(Some(line)) => line,
                Ok(None) | Err(Error::Refused { .. }) => break,
                Err(error) => return Err(error),
            };
            if ownership.is_none() && Words::new(&line).accept("info") {
                ownership = Some(Analyzer::Kata.read(&line, self.variant).ownership);
                link.ask(&[self.stop_line()]);
            }
        }
        let Some(values) = ownership else { return Ok(None) };
        drop(read_response(link)?);
        let sign = if mover == Color::Black { 1.0 } else { -1.0 };
        Ok(Some(values.into_iter().map(|value| sign * value).collect()))
    }

    /// Any command ends an analysis. This one does nothing else.
    fn stop_line(&self) -> String {
        Command::ProtocolVersion.to_line(self.variant)
    }
}

fn analysis_for(color: Color, interval: Duration) -> Analysis {
    Analysis { color: Some(color), interval: Some(interval), ..Analysis::default() }
}

/// One response, read a line at a time, since it has no bound.
struct Stream<'a> {
    command: &'a str,
    head: Option<Response>,
}

impl<'a> Stream<'a> {
    fn new(command: &'a str) -> Self {
        Self { command, head: None }
    }

    /// Reads one line, and returns what it adds to the response. `None` is the response's end.
    fn next(&mut self, link: &mut Link) -> Result<Option<String>, Error> {
        let line = link.read_line()?;
        let Some(head) = &self.head else {
            self.head = read_first_line(line.trim());
            return Ok(Some(
                self.head.clone().and_then(|head| head.result.ok()).unwrap_or_default(),
            ));
        };
        match &head.result {
            _ if !line.trim().is_empty() => Ok(Some(line)),
            Ok(_) => Ok(None),
            Err(cause) => Err(Error::refused(self.command, cause)),
        }
    }
}

/// When an analysis has done what its limits ask.
struct Goal {
    time: Option<Duration>,
    wanted_nodes: Option<u64>,
    nodes: u64,
    last_growth: Duration,
}

impl Goal {
    fn new(limits: &Limits) -> Self {
        let wanted_nodes = limits.nodes.filter(|_| !limits.infinite);
        let default = wanted_nodes.is_none().then_some(DEFAULT_ANALYSIS_TIME);
        let time = limits.move_time.or(default).filter(|_| !limits.infinite);
        Self { time, wanted_nodes, nodes: 0, last_growth: Duration::ZERO }
    }

    fn note(&mut self, nodes: u64, elapsed: Duration) {
        if nodes > self.nodes {
            (self.nodes, self.last_growth) = (nodes, elapsed);
        }
    }

    fn is_reached(&self, elapsed: Duration) -> bool {
        let has_stalled = elapsed.saturating_sub(self.last_growth) > STALL_TIMEOUT;
        self.time.is_some_and(|time| elapsed >= time)
            || self.wanted_nodes.is_some_and(|wanted| self.nodes >= wanted || has_stalled)
    }
}
