//! What `convert` and `review` share: going through a file's games, and where the output goes.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use heibai_records::{AtomicFile, Collection, ErrorKind, Hints, Tree};
use heibai_rules::{GameKind, Variant};

use crate::commands::input::{InputFlags, note_guess};
use crate::eprint_line;
use crate::flags::{Flags, WrongUsage};

/// The games of a file. One that cannot be read is named and skipped, unless it is the only one.
pub struct Games {
    collection: Collection,
    indexes: Range<usize>,
    /// How many games were asked for.
    pub count: usize,
    pub skipped: usize,
    damaged: usize,
}

impl Games {
    pub fn open(
        path: &Path,
        only: Option<NonZeroUsize>,
        input: &InputFlags,
        flags: &Flags,
    ) -> Result<Self> {
        let mut hints = hints(flags).with_context(|| WrongUsage("bad flag".to_owned()))?;
        hints.encoding = input.encoding;
        let collection = Collection::open(path, &hints)?;
        note_guess(collection.guessed_encoding());
        let indexes = only.map_or(0..collection.len(), |only| only.get() - 1..only.get());
        Ok(Self { count: indexes.len(), collection, indexes, skipped: 0, damaged: 0 })
    }

    /// The next game that can be read, and its number in the file.
    pub fn next(&mut self) -> Result<Option<(usize, Tree)>> {
        while let Some(index) = self.indexes.next() {
            match self.collection.game_with_warnings(index) {
                Ok((tree, warnings)) => {
                    warnings
                        .iter()
                        .for_each(|warning| eprint_line(format_args!("warning: {warning}")));
                    return Ok(Some((index + 1, tree)));
                }
                Err(error) => {
                    self.damaged += usize::from(error.kind() != ErrorKind::Unsupported);
                    self.skip(error)?;
                }
            }
        }
        ensure!(self.skipped < self.count, "all {} games were skipped", self.count);
        Ok(None)
    }

    /// Skips the game that [`Games::next`] gave last.
    pub fn skip_last(&mut self, cause: impl std::fmt::Display) -> Result<()> {
        let number = self.indexes.start;
        if self.count == 1 {
            self.skip(cause)
        } else {
            self.skip(format!("game {number}: {cause}"))
        }
    }

    fn skip(&mut self, cause: impl std::fmt::Display) -> Result<()> {
        ensure!(self.count > 1, "{cause}");
        eprint_line(format_args!("skipped: {cause}"));
        self.skipped += 1;
        Ok(())
    }

    /// Refuses to write over the input what does not hold all of it. `is_lossless` says whether
    /// the output has all of each game that it was given.
    pub fn protect_input(&self, input: &Path, output: &Path, is_lossless: bool) -> Result<()> {
        let real = |path: &Path| path.canonicalize().ok().filter(|_| !is_standard(path));
        let is_same = real(input).is_some() && real(input) == real(output);
        let is_whole = is_lossless && self.skipped == 0 && self.count == self.collection.len();
        ensure!(
            !is_same
                || is_whole
                    && !self.collection.has_more_than_games()
                    && self.collection.guessed_encoding().is_none(),
            "{} is left as it was, because part of it would be lost: name another file to write",
            input.display()
        );
        Ok(())
    }

    /// A script must learn of damage, though the other games were done.
    pub fn finish(self) -> Result<()> {
        let Self { damaged, count, .. } = self;
        ensure!(damaged == 0, "{damaged} of {count} games could not be read; the rest are done");
        Ok(())
    }
}

/// Without `--game`, a flag need only suit some game: the file says which it is.
fn hints(flags: &Flags) -> Result<Hints> {
    let mut hints = Hints::default();
    for (name, value) in flags.options() {
        match name.to_ascii_lowercase().as_str() {
            "game" => hints.game = Some(value.parse()?),
            "boardsize" => {
                hints.size = Some(value.parse().with_context(|| format!("size '{value}'"))?)
            }
            "rules" => hints.rules = Some(value.to_owned()),
            "komi" => hints.komi = Some(value.parse()?),
            "handicap" if value != "0" => bail!("only the record can give a handicap"),
            _ => {}
        }
    }
    let check = |game| {
        let usual = Variant::new(game);
        let variant = usual.with_size(hints.size.unwrap_or(usual.size()))?;
        let variant = variant.with_rules(hints.rules.as_deref().unwrap_or(usual.rules().name()))?;
        variant.with_komi(hints.komi.unwrap_or_default())
    };
    match hints.game {
        Some(game) => drop(check(game)?),
        None if GameKind::ALL.iter().any(|&game| check(game).is_ok()) => {}
        None => bail!("no game has that size, those rules and that komi"),
    }
    Ok(hints)
}

/// Standard output for `-`, or else a file that appears only when it is finished.
pub enum Output {
    Stdout(BufWriter<StdoutLock<'static>>),
    File(AtomicFile),
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(if is_standard(path) {
            Self::Stdout(BufWriter::new(io::stdout().lock()))
        } else {
            Self::File(AtomicFile::create(path)?)
        })
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Stdout(mut stdout) => Ok(stdout.flush()?),
            Self::File(file) => Ok(file.commit()?),
        }
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::File(file) => file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}
