//! A thread on each of a child's pipes, so that none of them can block the client.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use heibai_rules::lock;

use super::child::Child;
use super::{Direction, Observer};
use crate::LineReader;
use crate::words::one_line;

/// Output is read ahead by at most this many chunks of this size. Past that, the child waits.
const CHUNKS_AHEAD: usize = 8;
const CHUNK: usize = 1 << 16;

/// A wait is cut into slices of this length. One that overruns by as much again shows that this
/// process was suspended, as by Ctrl-Z, which must not count against the engine.
const WAIT_SLICE: Duration = Duration::from_millis(200);

/// How much of the end of stderr is kept to explain a crash.
const STDERR_TAIL: usize = 600;

/// Starts a child, with a thread on each pipe.
pub(super) fn connect(
    command: Command,
    observer: Option<Observer>,
    on_exit: impl FnOnce() + Send + 'static,
) -> io::Result<(Process, Output, StderrTail)> {
    let (lines, queued) = mpsc::channel();
    let (spawned, spawn_result) = mpsc::channel();
    // The child is tied to the thread that spawns it, and this one lasts as long as the `Process`.
    spawn_thread("engine stdin", move || match Child::spawn(command) {
        Ok((child, (stdin, stdout, stderr))) => {
            let _ = spawned.send(Ok((child, stdout, stderr)));
            write_lines(stdin, queued);
        }
        Err(error) => drop(spawned.send(Err(error))),
    })?;
    let (child, stdout, stderr) = spawn_result.recv().map_err(io::Error::other)??;

    let (chunks, arrived) = mpsc::sync_channel(CHUNKS_AHEAD);
    let wake = chunks.clone();
    spawn_thread("engine stdout", move || {
        read_chunks(stdout, &chunks);
        on_exit();
    })?;
    let tail = StderrTail::watch(stderr, observer.clone())?;
    let output = Output {
        arrived,
        chunk: Cursor::default(),
        has_ended: false,
        since: Instant::now(),
        max_wait: None,
    };
    Ok((Process { child, lines, wake, observer }, output, tail))
}

fn spawn_thread(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.to_owned()).spawn(work).map(drop)
}

/// `None` closes the pipe.
fn write_lines(stdin: impl Write, queued: Receiver<Option<String>>) {
    let mut stdin = Some(stdin);
    for text in queued {
        // A child that has closed its input shows that by its silence or its exit.
        stdin = stdin.zip(text).and_then(|(mut stdin, text)| {
            stdin.write_all(text.as_bytes()).is_ok().then_some(stdin)
        });
    }
}

/// An empty chunk marks the end.
fn read_chunks(mut stdout: impl Read, chunks: &SyncSender<Vec<u8>>) {
    let mut buffer = vec![0; CHUNK];
    loop {
        let length = match stdout.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result.unwrap_or(0),
        };
        if chunks.send(buffer[..length].to_vec()).is_err() || length == 0 {
            return;
        }
    }
}

/// What any thread may do to a child. Nothing here waits for the child to cooperate.
pub(super) struct Process {
    pub child: Child,
    lines: Sender<Option<String>>,
    wake: SyncSender<Vec<u8>>,
    observer: Option<Observer>,
}

impl Process {
    /// Queues lines, to be written together.
    pub fn send(&self, lines: &[String]) {
        let mut text = String::new();
        for line in lines {
            self.observe(Direction::Sent, line);
            text.extend([line, "\n"]);
        }
        let _ = self.lines.send(Some(text));
    }

    pub fn close_input(&self) {
        let _ = self.lines.send(None);
    }

    pub fn kill(&self) {
        self.child.kill();
        // A process that escaped could hold the pipe open, so the output is ended from here too.
        let _ = self.wake.try_send(Vec::new());
    }

    pub fn observe(&self, direction: Direction, line: &str) {
        if let Some(observer) = &self.observer {
            observer(direction, line);
        }
    }
}

/// The child's output. Reading fails with `TimedOut` at the deadline, however much is waiting.
pub(super) struct Output {
    arrived: Receiver<Vec<u8>>,
    chunk: Cursor<Vec<u8>>,
    has_ended: bool,
    /// When the wait began, moved on by any time for which this process was suspended.
    pub since: Instant,
    pub max_wait: Option<Duration>,
}

impl Output {
    fn next_chunk(&mut self) -> io::Result<Vec<u8>> {
        loop {
            let left = self.max_wait.unwrap_or(Duration::MAX).checked_sub(self.since.elapsed());
            let (slice, start) =
                (left.ok_or(io::ErrorKind::TimedOut)?.min(WAIT_SLICE), Instant::now());
            let outcome = self.arrived.recv_timeout(slice);
            let overrun = start.elapsed().saturating_sub(slice);
            if overrun > WAIT_SLICE {
                self.since += overrun;
            }
            if outcome != Err(RecvTimeoutError::Timeout) {
                return Ok(outcome.unwrap_or_default());
            }
        }
    }
}

impl BufRead for Output {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.chunk.fill_buf()?.is_empty() && !self.has_ended {
            self.chunk = Cursor::new(self.next_chunk()?);
            self.has_ended = self.chunk.get_ref().is_empty();
        }
        self.chunk.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.chunk.consume(amount);
    }
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.chunk.read(buffer)
    }
}

/// The last bytes that the child wrote to stderr.
pub(super) struct StderrTail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when the pipe has been read to its end.
    finished: Receiver<()>,
}

impl StderrTail {
    fn watch(stderr: impl Read + Send + 'static, observer: Option<Observer>) -> io::Result<Self> {
        let bytes = Arc::default();
        let (finishing, finished) = mpsc::channel();
        let mut source = BufReader::with_capacity(CHUNK, Tee { stderr, tail: Arc::clone(&bytes) });
        spawn_thread("engine stderr", move || {
            match observer {
                Some(observer) => LineReader::new(source)
                    .map_while(Result::ok)
                    .for_each(|line| observer(Direction::Stderr, &line.text)),
                None => drop(io::copy(&mut source, &mut io::sink())),
            }
            drop(finishing);
        })?;
        Ok(Self { bytes, finished })
    }

    /// The tail as one line, once the pipe of a child that has ended is drained.
    pub fn text(&self) -> String {
        let _ = self.finished.recv_timeout(Duration::from_millis(500));
        one_line(String::from_utf8_lossy(lock(&self.bytes).make_contiguous()).trim())
    }
}

/// Keeps the tail of what is read through it.
struct Tee<R> {
    stderr: R,
    tail: Arc<Mutex<VecDeque<u8>>>,
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stderr.read(buffer)?;
        let mut tail = lock(&self.tail);
        tail.extend(&buffer[length.saturating_sub(STDERR_TAIL)..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL);
        tail.drain(..excess);
        Ok(length)
    }
}
