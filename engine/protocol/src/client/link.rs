//! Requests and replies with deadlines: all that a driver needs of a child process.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::error::excerpt;
use super::pipes::{self, Output, Process, StderrTail};
use super::{Answer, Direction, Engine, Error, Handle, Setup};
use crate::words::Words;
use crate::{Choice, Dialect, Line, LineReader};

/// How long a child that is on its way out may take to exit.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) struct Link {
    process: Arc<Process>,
    output: Output,
    stderr: StderrTail,
    handle: Handle,
    dialect: Dialect,
    timeout: Duration,
    /// The last line of the last request.
    request: String,
    /// Why the engine is gone, once it is.
    failure: Option<Error>,
}

impl Link {
    pub fn open(engine: &Engine, setup: Setup) -> io::Result<Self> {
        let Setup { timeout, handle, observer, on_exit } = setup;
        let on_exit = move || on_exit.into_iter().for_each(|call| call());
        let (process, output, stderr) = pipes::connect(engine.command()?, observer, on_exit)?;
        let process = Arc::new(process);
        handle.attach(&process);
        let (dialect, request) = (engine.dialect, String::new());
        Ok(Self { process, output, stderr, handle, dialect, timeout, request, failure: None })
    }

    pub fn handle(&self) -> &Handle {
        &self.handle
    }

    /// Sends lines that the engine should answer promptly.
    pub fn ask(&mut self, lines: &[String]) {
        self.send(lines, Some(self.timeout));
    }

    /// Sends a line that the engine may have to think about.
    pub fn ask_by(&mut self, line: String, deadline: Option<Duration>) {
        self.send(&[line], deadline);
    }

    /// Sends lines that start a search, which `stop_line` would end.
    pub fn ask_to_search(
        &mut self,
        lines: &[String],
        deadline: Option<Duration>,
        stop_line: Option<String>,
    ) {
        self.send(lines, deadline);
        self.handle.search_is_running(stop_line);
    }

    /// The answer to the search last asked for, timed up to now.
    pub fn answer(&self, choice: Choice) -> Answer {
        Answer { choice, elapsed: self.elapsed() }
    }

    /// The next line, which is due by the last request's deadline.
    ///
    /// The start of a line past the limit is never taken for the whole. Such a line is an error if
    /// it may be the answer, and otherwise reads as an empty one.
    pub fn read_line(&mut self) -> Result<String, Error> {
        let line = self.receive()?;
        match line.whole() {
            Ok(_) => Ok(line.text),
            Err(cause) if may_be_an_answer(self.dialect, &line.text) => {
                Err(Error::unreadable(cause))
            }
            Err(_) => Ok(String::new()),
        }
    }

    fn receive(&mut self) -> Result<Line, Error> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let line =
            if self.handle.is_killed() { None } else { LineReader::new(&mut self.output).next() };
        let failure = match line {
            Some(Ok(line)) => {
                self.process.observe(Direction::Received, &line.text);
                return Ok(line);
            }
            Some(Err(_)) => self.diagnose_failure(true),
            None => self.diagnose_failure(false),
        };
        Err(self.failure.insert(failure).clone())
    }

    /// Sends a line, and says whether the engine writes anything or ends within `max_wait`. Its
    /// silence is no failure.
    pub fn probe(&mut self, line: String, max_wait: Duration) -> bool {
        self.send(&[line], Some(max_wait));
        self.output.fill_buf().is_ok()
    }

    /// Whether the engine writes anything or ends within `max_wait`. The last request's deadline
    /// stands, and counts as an end.
    pub fn writes_within(&mut self, max_wait: Duration) -> bool {
        let (deadline, soon) = (self.output.max_wait, self.elapsed().saturating_add(max_wait));
        if deadline.is_some_and(|deadline| deadline <= soon) {
            return true;
        }
        self.output.max_wait = Some(soon);
        let writes = self.output.fill_buf().is_ok();
        self.output.max_wait = deadline;
        writes
    }

    /// The time since the last request.
    pub fn elapsed(&self) -> Duration {
        self.output.since.elapsed()
    }

    /// Lets the engine leave in good order, if it does so soon.
    pub fn close(&mut self, quit_command: &str) {
        if self.failure.is_none() {
            self.process.send(&[quit_command.to_owned()]);
            self.process.close_input();
            self.process.child.wait_for_exit(EXIT_TIMEOUT);
        }
        self.process.kill();
    }

    fn send(&mut self, lines: &[String], max_wait: Option<Duration>) {
        self.process.send(lines);
        self.request = lines.last().cloned().unwrap_or_default();
        (self.output.since, self.output.max_wait) = (Instant::now(), max_wait);
    }

    /// Kills an engine that has timed out or ended its output, and finds out what became of it.
    fn diagnose_failure(&self, timed_out: bool) -> Error {
        let has_output_ended = !timed_out && !self.handle.is_killed();
        let max_wait = if has_output_ended { EXIT_TIMEOUT } else { Duration::ZERO };
        let status = self.process.child.wait_for_exit(max_wait);
        self.process.kill();
        match self.output.max_wait {
            _ if self.handle.is_killed() => Error::Killed,
            Some(waited) if timed_out && status.is_none() => {
                Error::Hung { request: excerpt(&self.request), waited }
            }
            _ => Error::Crashed { status, stderr: self.stderr.text() },
        }
    }
}

/// Whether a line that starts like this may be what a request waits for.
fn may_be_an_answer(dialect: Dialect, start: &str) -> bool {
    let first = Words::new(start).keyword();
    match dialect {
        Dialect::Ugi => matches!(first.as_str(), "bestmove" | "response"),
        Dialect::NBoard => first == "===",
        // Any line may be part of a response.
        Dialect::Gtp => true,
        Dialect::Gomocup => !matches!(first.as_str(), "message" | "debug"),
    }
}
