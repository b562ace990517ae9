//! Results files: reading their lines, and appending to one that may have been cut short.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use heibai_records::match_results::VERSION;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, GameRecord};

const LONGEST_LINE: u64 = 1 << 20;

/// A line of a match's or a tuning's results.
pub(crate) trait Entry: Serialize + DeserializeOwned {
    /// What a line is, for messages.
    const WHAT: &str;

    fn version(&self) -> u32;

    /// A field that is absent or unknown, though the line's type allows that.
    fn missing_field(&self) -> Option<&'static str> {
        None
    }
}

impl Entry for GameRecord {
    const WHAT: &str = "a game of a match";

    fn version(&self) -> u32 {
        self.version
    }

    fn missing_field(&self) -> Option<&'static str> {
        GameRecord::missing_field(self)
    }
}

/// How a file's last line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tail {
    Clean,
    /// A whole game without its line break.
    Unterminated,
    /// Part of a game, from this offset on.
    Torn(u64),
}

/// Hands each entry to `accept`, whose refusal is reported with the line's number.
pub(crate) fn read_entries<T: Entry>(
    file: &str,
    input: impl Read,
    mut accept: impl FnMut(T) -> Result<(), String>,
) -> Result<Tail, Error> {
    let mut input = BufReader::new(input);
    let (mut bytes, mut offset, mut has_entry) = (Vec::new(), 0, false);
    for line in 1.. {
        let refuse = |cause| Error::Line { file: file.into(), line, cause };
        bytes.clear();
        let mut limited = input.by_ref().take(LONGEST_LINE);
        let length = limited.read_until(b'\n', &mut bytes).map_err(Error::on_file(file))? as u64;
        let is_last = !bytes.ends_with(b"\n");
        if is_last && length == LONGEST_LINE {
            return Err(refuse("it is longer than the limit of 1 MiB".into()));
        }
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        if !text.is_empty() {
            match serde_json::from_slice::<T>(text) {
                Ok(entry) if entry.version() == VERSION => {
                    if let Some(field) = entry.missing_field() {
                        return Err(refuse(format!(
                            "it is not {}: missing or bad field `{field}`",
                            T::WHAT
                        )));
                    }
                    accept(entry).map_err(refuse)?;
                }
                // Some other file's only line must not be taken for a torn game and cut off.
                Err(cause) if is_last && is_torn(text, &cause, has_entry) => {
                    return Ok(Tail::Torn(offset));
                }
                parsed => return Err(refuse(why_unreadable::<T>(text, parsed.err()))),
            }
            has_entry = true;
        }
        if is_last {
            break;
        }
        offset += length;
    }
    Ok(if bytes.is_empty() { Tail::Clean } else { Tail::Unterminated })
}

fn is_torn(text: &[u8], cause: &serde_json::Error, has_entry: bool) -> bool {
    (cause.is_eof() && text.starts_with(b"{")) || (has_entry && !cause.is_data())
}

fn why_unreadable<T: Entry>(text: &[u8], cause: Option<serde_json::Error>) -> String {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    match serde_json::from_slice(text) {
        Ok(Versioned { version }) if version != VERSION => {
            format!("its format is version {version}, and this program reads version {VERSION}")
        }
        _ => {
            let cause = cause.map(|cause| cause.to_string()).unwrap_or_default();
            let cause = cause.replace(" line 1 column", " column").replace(char::is_control, " ");
            format!("it is not {}: {cause:.200}", T::WHAT)
        }
    }
}

/// Where finished games go. A file stays locked for as long as this lives.
pub(crate) struct Writer {
    name: String,
    output: Box<dyn Write + Send>,
}

impl Writer {
    /// Opens or creates the file, and first hands the games that it holds to `accept`. Nothing in
    /// it changes unless they are all accepted.
    pub fn resume<T: Entry>(
        path: &Path,
        accept: impl FnMut(T) -> Result<(), String>,
    ) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self { name: "standard output".into(), output: Box::new(io::stdout()) });
        }
        let name = path.display().to_string();
        // A pipe or a device has nothing to resume.
        let file = if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            File::options().write(true).open(path).map_err(Error::on_file(&name))?
        } else {
            let mut options = File::options();
            let opened = open_alone(options.read(true).write(true).create(true), path);
            let Some(mut file) = opened.map_err(Error::on_file(&name))? else {
                return Err(Error::InUse { file: name });
            };
            let tail = read_entries(&name, &file, accept)?;
            repair(&mut file, tail).map_err(Error::on_file(&name))?;
            file
        };
        Ok(Self { name, output: Box::new(file) })
    }

    /// A game that would pass the limit on a line loses its data on each move.
    pub fn append_game(&mut self, record: &mut GameRecord) -> Result<(), Error> {
        let mut line = serde_json::to_vec(record);
        if line.as_ref().is_ok_and(|line| line.len() as u64 >= LONGEST_LINE) {
            record.thinking.clear();
            line = serde_json::to_vec(record);
        }
        self.write(line)
    }

    pub fn append(&mut self, entry: &impl Entry) -> Result<(), Error> {
        self.write(serde_json::to_vec(entry))
    }

    /// Writes the line in one piece, and flushes it.
    fn write(&mut self, line: serde_json::Result<Vec<u8>>) -> Result<(), Error> {
        let write = || {
            let mut line = line?;
            line.push(b'\n');
            self.output.write_all(&line)?;
            self.output.flush()
        };
        write().map_err(Error::on_file(&self.name))
    }
}

/// Opens a file that others may read but no other match may write. `None` if one already does.
#[cfg(not(windows))]
fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Any other failure is a file system without locks, which is no reason not to play.
    let is_held = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_held).then_some(file))
}

/// A lock on Windows would keep readers out too.
#[cfg(windows)]
fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Leaves the file ready for a new line at its end.
fn repair(file: &mut File, tail: Tail) -> io::Result<()> {
    if let Tail::Torn(offset) = tail {
        file.set_len(offset)?;
    }
    file.seek(SeekFrom::End(0))?;
    if tail == Tail::Unterminated { file.write_all(b"\n") } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = r#"{"version":1,"game":"reversi","index":0,"black":"黑","white":"b","moves":["f5"],"result":"draw","reason":"end","ms":[1.5,2e1],"games":null}"#;

    /// The file after it has been opened for resuming, and the games that it held.
    fn resume(content: &[u8]) -> (Vec<u8>, Result<usize, String>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, content).unwrap();
        let mut games = 0;
        let outcome = Writer::resume(file.path(), |_: GameRecord| {
            games += 1;
            Ok(())
        });
        let outcome = outcome.map(drop).map_err(|error| error.to_string());
        (std::fs::read(&file).unwrap(), outcome.map(|()| games))
    }

    #[test]
    fn a_line_torn_anywhere_is_cut_off() {
        let whole = format!("{LINE}\n").into_bytes();
        for cut in 0..LINE.len() {
            assert_eq!(resume(&whole[..cut]), (Vec::new(), Ok(0)), "{cut}");
            assert_eq!(resume(&[&whole, &whole[..cut]].concat()), (whole.clone(), Ok(1)), "{cut}");
        }
        assert_eq!(resume(LINE.as_bytes()), (whole.clone(), Ok(1)));
        assert_eq!(resume(&[&whole, &[0; 9][..]].concat()), (whole, Ok(1)));
    }

    #[test]
    fn any_other_file_is_refused_and_kept() {
        let newer = LINE.replace(":1,", ":2,");
        let damaged = format!("{{\"vers\n{LINE}\n");
        for (content, cause) in [
            ("my notes", "line 1: it is not a game"),
            (r#"{"theme":"dark"}"#, "missing field `version`"),
            (&newer, "version 2"),
            (&damaged, "line 1: it is not a game"),
        ] {
            let (after, outcome) = resume(content.as_bytes());
            assert_eq!(after, content.as_bytes());
            assert!(outcome.clone().unwrap_err().contains(cause), "{outcome:?}");
        }
    }

    #[test]
    fn two_runs_cannot_share_a_file() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let _first = Writer::resume(file.path(), |_: GameRecord| Ok(())).unwrap();
        assert!(matches!(
            Writer::resume(file.path(), |_: GameRecord| Ok(())),
            Err(Error::InUse { .. })
        ));
    }
}
