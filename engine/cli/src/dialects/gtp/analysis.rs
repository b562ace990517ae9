//! The `lz-` and `kata-` analysis commands: responses that grow by a line while the engine searches.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use heibai_protocol::gtp::{Analysis, Response};
use heibai_protocol::{Info, Limits};
use heibai_rules::{Color, Move};
use heibai_search::Level;

use super::Gtp;
use crate::input_queue::{InputQueue, Work};
use crate::print_line;

const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);
const DEFAULT_LINES: usize = 20;
/// The lines of one round of reports come closer together than this.
const END_OF_ROUND: Duration = Duration::from_millis(2);

type Show<'a> = &'a mut dyn FnMut(&Info) -> io::Result<()>;

impl Gtp {
    /// Analyses at full strength until another line arrives, or the input ends.
    pub(super) fn analyze(
        &mut self,
        id: Option<u64>,
        asked: &Analysis,
        input: &InputQueue,
    ) -> io::Result<()> {
        let color = asked.color.unwrap_or(self.session.position().to_move());
        let limits = Limits::default().among(self.candidates(color, asked)).until_stopped();
        let opened = input.run(Work::InfiniteSearch, |stop| {
            self.with_analysis(id, asked, |gtp, show| {
                gtp.session.searcher.settings.level = Level::MAX;
                gtp.think_for(color, &limits, stop, show)?;
                input.wait_for(stop);
                Ok(())
            })
        })?;
        opened.map_or(Ok(()), |()| print_line(""))
    }

    pub(super) fn generate_with_analysis(
        &mut self,
        id: Option<u64>,
        asked: &Analysis,
    ) -> io::Result<()> {
        let color = asked.color.unwrap_or(self.session.position().to_move());
        let moves = self.candidates(color, asked);
        let choice =
            self.with_analysis(id, asked, |gtp, show| gtp.generate(color, &moves, show))?;
        choice.map_or(Ok(()), |choice| print_line(format_args!("play {}\n", self.name_of(choice))))
    }

    /// Opens a response, and adds the reports of a search to it. `None` if the command has failed
    /// and is answered.
    fn with_analysis<T>(
        &mut self,
        id: Option<u64>,
        asked: &Analysis,
        search: impl FnOnce(&mut Self, Show) -> anyhow::Result<T>,
    ) -> io::Result<Option<T>> {
        let interval = asked.interval.unwrap_or(DEFAULT_INTERVAL).max(SHORTEST_INTERVAL);
        let lines = asked.fewest_moves.unwrap_or(0).max(DEFAULT_LINES);
        let (variant, usual) = (self.session.variant(), self.session.searcher.settings.clone());
        self.session.report_on(asked.most_moves.unwrap_or(lines));
        self.session.searcher.settings.report_interval = interval / 2;
        self.session.searcher.settings.report_ownership = asked.ownership;
        let mover = asked.color.unwrap_or(self.session.position().to_move());
        let write = |lines: &[Info]| asked.write_report(lines, variant, mover);

        let (sender, reports) = mpsc::channel();
        let outcome = thread::scope(|scope| {
            let print = move || print_reports(&reports, interval, write);
            if let Err(cause) = thread::Builder::new().spawn_scoped(scope, print) {
                let result = Err(format!("cannot start a thread: {cause}"));
                return print_line(Response { id, result }).map(|()| None);
            }
            print_line(Response { id, result: Ok(String::new()) }.to_string().trim_end())?;
            // The printer hangs up when nobody reads.
            let mut show = move |info: &Info| {
                sender.send(info.clone()).map_err(|_| io::ErrorKind::BrokenPipe.into())
            };
            search(self, &mut show)
                .map(Some)
                .map_err(|error| error.downcast().unwrap_or_else(io::Error::other))
        });
        self.session.searcher.settings = usual;
        outcome
    }

    /// The first moves that `allow` and `avoid` leave, or none if they say nothing about them.
    fn candidates(&self, color: Color, asked: &Analysis) -> Vec<Move> {
        let binding =
            || asked.restrictions.iter().filter(|rule| rule.color == color && rule.plies > 0);
        if binding().next().is_none() {
            return Vec::new();
        }
        let is_left =
            |played: &Move| binding().all(|rule| rule.moves.contains(played) == rule.allows);
        let moves = self.session.variant().points().map(Move::Place).chain([Move::Pass]);
        moves.filter(is_left).collect()
    }
}

/// Prints the latest whole round once an interval, and the last one when the search ends.
fn print_reports(
    reports: &Receiver<Info>,
    interval: Duration,
    write: impl Fn(&[Info]) -> String,
) -> io::Result<()> {
    let (mut round, mut last_print) = (Vec::new(), Instant::now());
    loop {
        let patience = interval.saturating_sub(last_print.elapsed()).max(END_OF_ROUND);
        match reports.recv_timeout(patience) {
            Ok(info) if info.rank == Some(1) => round = vec![info],
            Ok(info) => round.push(info),
            Err(silence) => {
                let report = write(&round);
                if !report.is_empty() {
                    print_line(report)?;
                    last_print = Instant::now();
                }
                if silence == RecvTimeoutError::Disconnected {
                    return Ok(());
                }
            }
        }
    }
}
