//! The `--records` file: the games in one of the record formats.

use std::path::Path;

use heibai_records::{AtomicFile, Format, WriteError, Writer};

use crate::{Error, GameRecord, SettingError};

/// The file is replaced only by [`Export::finish`], so it is never seen half written.
pub(crate) struct Export {
    name: String,
    writer: Writer<AtomicFile>,
    written: u64,
    /// How many games the format could not hold, and why not the first.
    left_out: Option<(u64, String)>,
}

impl Export {
    pub fn format_of(path: &Path) -> Result<Format, SettingError> {
        let format = Format::from_path(path).filter(|format| Format::WRITABLE.contains(format));
        format.ok_or_else(|| {
            let extensions = Vec::from_iter(Format::WRITABLE.iter().map(|it| it.extension()));
            SettingError(format!("--records needs one of the extensions {}", extensions.join(", ")))
        })
    }

    pub fn create(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let writer = Writer::new(Self::format_of(path)?, AtomicFile::create(path)?);
        let writer = writer.map_err(|cause| SettingError(cause.to_string()))?;
        Ok(Self { name, writer, written: 0, left_out: None })
    }

    pub fn add(&mut self, record: &GameRecord) -> Result<(), Error> {
        let cause = match record.tree().map(|tree| self.writer.write(&tree)) {
            Ok(Ok(())) => {
                self.written += 1;
                return Ok(());
            }
            Ok(Err(WriteError::Io(cause))) => return Err(Error::on_file(&self.name)(cause)),
            Ok(Err(cause)) => cause.to_string(),
            Err(cause) => cause.to_string(),
        };
        self.left_out.get_or_insert((0, cause)).0 += 1;
        Ok(())
    }

    /// Puts the file in place, unless it has no game, and says what it lacks.
    pub fn finish(self) -> Result<Vec<String>, Error> {
        let Self { name, writer, written, left_out } = self;
        let mut notes = writer.notes();
        notes.extend(left_out.map(|(games, cause)| format!("{name} lacks {games} games: {cause}")));
        if written > 0 {
            writer.into_inner().commit()?;
        }
        Ok(notes)
    }
}
