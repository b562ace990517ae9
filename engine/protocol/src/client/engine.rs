//! What to run for an engine, and how a command line names it.

use std::env::consts::EXE_EXTENSION;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Dialect;

/// A program that speaks one of the dialects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Engine {
    /// A path, or a name to look for on `PATH`. A relative path is tried in `dir` first.
    pub program: PathBuf,
    /// The arguments, which no shell sees.
    pub args: Vec<String>,
    /// The working directory, if not ours.
    pub dir: Option<PathBuf>,
    /// What the program speaks.
    pub dialect: Dialect,
    /// Names and values to set, in order, whenever it starts.
    pub options: Vec<(String, String)>,
}

/// A command line that names no program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum CommandLineError {
    #[error("the command is empty")]
    Empty,
    #[error("the command has a quote that is never closed")]
    OpenQuote,
}

impl Engine {
    /// A program with no arguments or options.
    pub fn new(program: impl Into<PathBuf>, dialect: Dialect) -> Self {
        Self { program: program.into(), args: Vec::new(), dir: None, dialect, options: Vec::new() }
    }

    /// The same engine, with more arguments.
    #[must_use]
    pub fn with_args(mut self, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Splits a command line at spaces outside quotes, and expands nothing. On Windows a backslash
    /// is an ordinary character. The path of an existing file needs no quotes.
    pub fn from_command_line(line: &str, dialect: Dialect) -> Result<Self, CommandLineError> {
        let line = line.trim();
        if Path::new(line).is_file() {
            return Ok(Self::new(line, dialect));
        }
        let mut words = split(line, cfg!(windows))?.into_iter();
        let program =
            words.next().filter(|word| !word.is_empty()).ok_or(CommandLineError::Empty)?;
        Ok(Self::new(program, dialect).with_args(words))
    }

    /// The program and its arguments, quoted so that [`Engine::from_command_line`] reads them back.
    pub fn command_line(&self) -> String {
        let program = self.program.to_string_lossy();
        join(std::iter::once(&*program).chain(self.args.iter().map(String::as_str)))
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(self.locate());
        command.args(&self.args);
        match &self.dir {
            Some(dir) if !dir.is_dir() => {
                return Err(io::Error::other(format!("{} is not a directory", dir.display())));
            }
            Some(dir) => command.current_dir(dir),
            None => &mut command,
        };
        Ok(command)
    }

    /// Platforms differ on where a relative path starts when the child has another directory.
    fn locate(&self) -> PathBuf {
        let in_dir = self.dir.as_ref().map(|dir| dir.join(&self.program));
        let is_bare_name = self.program.components().count() == 1;
        // On Windows a program may be named without its `.exe`.
        let exists =
            |path: &PathBuf| path.is_file() || path.with_added_extension(EXE_EXTENSION).is_file();
        match in_dir.filter(exists) {
            None if is_bare_name => self.program.clone(),
            found => {
                let path = found.unwrap_or_else(|| self.program.clone());
                std::path::absolute(&path).unwrap_or(path)
            }
        }
    }
}

/// An apostrophe is put in double quotes, since a backslash escapes nothing on Windows.
fn join<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shell_words::join(words).replace(r"'\''", r#"'"'"'"#)
}

fn split(line: &str, keep_backslashes: bool) -> Result<Vec<String>, CommandLineError> {
    /// No argument can hold this character, so it can carry a backslash through the splitter.
    const STAND_IN: &str = "\0";
    let hidden = if keep_backslashes { line.replace('\\', STAND_IN) } else { line.to_owned() };
    let words = shell_words::split(&hidden).map_err(|_| CommandLineError::OpenQuote)?;
    Ok(words.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_expanded() {
        let engine = Engine::from_command_line("'my engine' $HOME; *", Dialect::Gtp).unwrap();
        assert_eq!(engine.program, Path::new("my engine"));
        assert_eq!(engine.args, ["$HOME;", "*"]);
        assert_eq!(Engine::from_command_line(&engine.command_line(), Dialect::Gtp), Ok(engine));
    }

    #[test]
    fn windows_paths_stay_whole() {
        let words = split(r#""C:\Program Files\edax.exe" -eval \\nas\data\ "D:\a b\""#, true);
        assert_eq!(
            words.unwrap(),
            [r"C:\Program Files\edax.exe", "-eval", r"\\nas\data\", r"D:\a b\"]
        );
        assert_eq!(split(r"my\ engine", false).unwrap(), ["my engine"]);
    }

    #[test]
    fn a_written_command_reads_back_on_every_platform() {
        let words = [r"C:\Users\O'Brien\黑 白.exe", r"\'", r"'\", "\"", "", "#1"];
        for keep_backslashes in [false, true] {
            assert_eq!(split(&join(words), keep_backslashes).unwrap(), words);
        }
    }

    #[test]
    fn a_line_without_a_program_is_refused() {
        let error = |line| Engine::from_command_line(line, Dialect::Ugi).unwrap_err();
        assert_eq!([error(" "), error("''")], [CommandLineError::Empty; 2]);
        assert_eq!(error("'edax"), CommandLineError::OpenQuote);
    }
}
