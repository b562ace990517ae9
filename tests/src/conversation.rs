//! Talks to a child process line by line, and fails rather than waits for ever.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a test waits for anything. Only a hang takes this long, even on a loaded machine.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// A running program. It is killed when dropped.
pub struct Conversation {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
    errors: Option<JoinHandle<String>>,
    timeout: Duration,
}

/// What a program left behind.
#[derive(Debug)]
pub struct Finished {
    /// The exit status, or `None` after a signal.
    pub status: Option<i32>,
    /// The lines of standard output that had not been read.
    pub lines: Vec<String>,
    /// All of standard error.
    pub errors: String,
}

/// Runs a program to its end on this input.
#[track_caller]
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    let mut conversation = Conversation::start(command);
    // A program may exit without reading, and its status then tells why.
    let _ = conversation.input.as_mut().map(|pipe| pipe.write_all(input.as_ref()));
    conversation.finish()
}

/// Whether a line fits a pattern word for word. `*` is any one word, and `...` any number of them.
pub fn matches(pattern: &str, line: &str) -> bool {
    fn fits(pattern: &[&str], words: &[&str]) -> bool {
        match (pattern, words) {
            (["...", rest @ ..], _) => (0..=words.len()).any(|skip| fits(rest, &words[skip..])),
            ([wanted, rest @ ..], [word, later @ ..]) => {
                (*wanted == "*" || wanted == word) && fits(rest, later)
            }
            _ => pattern.is_empty() && words.is_empty(),
        }
    }
    let [pattern, words] = [pattern, line].map(|text| text.split_whitespace().collect::<Vec<_>>());
    fits(&pattern, &words)
}

impl Conversation {
    /// Starts a program with all three of its streams piped.
    pub fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("the program starts");
        let stdout = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let mut stderr = child.stderr.take().expect("stderr is piped");
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        let errors = thread::spawn(move || {
            let mut bytes = Vec::new();
            stderr.read_to_end(&mut bytes).expect("stderr can be read");
            String::from_utf8_lossy(&bytes).into_owned()
        });
        Self { input: child.stdin.take(), child, output, errors: Some(errors), timeout: TIMEOUT }
    }

    /// Waits so long for each answer, in place of [`TIMEOUT`].
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// The process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends one or more lines in a single write, and ends the last.
    #[track_caller]
    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.write(&format!("{lines}\n"))
    }

    /// Sends text as it is, which may be part of a line.
    #[track_caller]
    pub fn write(&mut self, text: &str) -> &mut Self {
        let input = self.input.as_mut().expect("the input is open");
        input.write_all(text.as_bytes()).expect("the program takes input");
        self
    }

    /// The next line.
    #[track_caller]
    pub fn line(&mut self) -> String {
        self.line_by(Instant::now() + self.timeout).expect("the output ended early")
    }

    /// The next line, which must [fit](matches()) the pattern.
    #[track_caller]
    pub fn expect(&mut self, pattern: &str) -> String {
        let line = self.line();
        assert!(matches(pattern, &line), "expected '{pattern}', read '{line}'");
        line
    }

    /// The lines up to and with the first that [fits](matches()) the pattern.
    #[track_caller]
    pub fn until(&mut self, pattern: &str) -> Vec<String> {
        let deadline = Instant::now() + self.timeout;
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !matches(pattern, line)) {
            let line = self.line_by(deadline);
            lines.push(line.unwrap_or_else(|| panic!("no '{pattern}' in {lines:#?}")));
        }
        lines
    }

    /// Closes the input, and waits for the program to exit.
    #[track_caller]
    pub fn finish(mut self) -> Finished {
        self.input = None;
        self.wait()
    }

    /// Waits for the program to exit by itself, with its input still open.
    #[track_caller]
    pub fn wait(mut self) -> Finished {
        let deadline = Instant::now() + self.timeout;
        let lines = std::iter::from_fn(|| self.line_by(deadline)).collect();
        let status = self.child.wait().expect("the program is our child").code();
        let errors = self.errors.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        Finished { status, lines, errors }
    }

    /// `None` is the end of the output.
    #[track_caller]
    fn line_by(&self, deadline: Instant) -> Option<String> {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("still waiting after {:?}", self.timeout),
        }
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
