//! The `--log` file: every line to and from every engine.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use heibai_protocol::client::{Direction, Observer};
use heibai_rules::lock;

use crate::Error;

/// What an engine may write between two commands before it counts as a flood and is left out.
const FLOOD: usize = 4 << 20;

pub(crate) struct Log {
    name: String,
    output: Mutex<Box<dyn Write + Send>>,
    start: Instant,
    failure: OnceLock<io::Error>,
}

impl Log {
    pub fn open(path: &Path) -> Result<Arc<Self>, Error> {
        let name = path.display().to_string();
        let output: Box<dyn Write + Send> = if path == Path::new("-") {
            Box::new(io::stdout())
        } else {
            let file = File::options().append(true).create(true).open(path);
            Box::new(file.map_err(Error::on_file(&name))?)
        };
        Ok(Arc::new(Self {
            name,
            output: Mutex::new(output),
            start: Instant::now(),
            failure: OnceLock::new(),
        }))
    }

    /// Appends a line at once, so that a kill loses none.
    pub fn write(&self, source: &str, mark: char, text: &str) {
        let text = text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
        let line = format!("{:.3} {source} {mark} {text}\n", self.start.elapsed().as_secs_f64());
        if let Err(error) = lock(&self.output).write_all(line.as_bytes()) {
            let _ = self.failure.set(error);
        }
    }

    /// Fails if any line could not be written.
    pub fn check(&self) -> Result<(), Error> {
        let copy = |error: &io::Error| io::Error::new(error.kind(), error.to_string());
        self.failure.get().map(copy).map(Error::on_file(&self.name)).map_or(Ok(()), Err)
    }

    /// Logs one engine's conversation.
    pub fn observer(self: &Arc<Self>, source: String) -> Observer {
        let log = Arc::clone(self);
        let (stdout, stderr) = (AtomicUsize::new(0), AtomicUsize::new(0));
        Arc::new(move |direction, line| {
            let (mark, written) = match direction {
                Direction::Sent => {
                    stdout.store(0, Relaxed);
                    stderr.store(0, Relaxed);
                    return log.write(&source, '>', line);
                }
                Direction::Received => ('<', &stdout),
                Direction::Stderr => ('!', &stderr),
            };
            let size = source.len() + line.len();
            match written.fetch_add(size, Relaxed) {
                before if before + size <= FLOOD => log.write(&source, mark, line),
                before if before <= FLOOD => {
                    log.write(
                        &source,
                        '#',
                        "flooding: its lines are left out until the next command",
                    );
                }
                _ => {}
            }
        })
    }
}
