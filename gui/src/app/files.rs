//! Opening, listing, pasting and saving games. All of it runs on other threads.

use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::Duration;

use heibai_records::{Collection, Format, Hints, Writer};

use super::{App, Right};
use crate::library::{Library, Listing, Opened};
use crate::notice::{Notice, Remark};
use crate::origin::Origin;
use crate::task::{Task, take_finished};

/// The board as it was drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Red, green and blue, row by row.
    pub pixels: Vec<u8>,
}

#[derive(Default)]
pub struct Files {
    /// The list of games that is open.
    pub listing: Option<Listing>,
    /// The last collection, as its list was left.
    pub collection: Option<Listing>,
    /// Whether the first game that the search finds is to be opened.
    pub(super) wants_first: bool,
    reading: Option<Task<Result<Opened, String>>>,
    writing: Vec<Writing>,
}

struct Writing {
    task: Task<Result<Written, String>>,
    /// Whether the game that is being saved is still the one on the board.
    is_of_board: bool,
}

struct Written {
    path: PathBuf,
    /// The file, if it holds all of the record.
    origin: Option<Origin>,
    /// What the format could not hold.
    notes: Vec<String>,
}

impl Files {
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        let is_searching = self.listing.as_ref().is_some_and(Listing::is_searching);
        self.is_reading() || !self.writing.is_empty() || is_searching || self.wants_first
    }

    /// Notes that another game has come to the board.
    pub(super) fn forget_game(&mut self) {
        self.writing.iter_mut().for_each(|writing| writing.is_of_board = false);
    }

    pub(super) fn close_list(&mut self) {
        (self.reading, self.wants_first) = (None, false);
        self.collection = self.listing.take().filter(Listing::is_file).or(self.collection.take());
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        for writing in &self.writing {
            let _ = writing.task.wait(Duration::MAX);
        }
    }
}

impl App {
    pub(super) fn open(&mut self, path: PathBuf, hints: Hints) {
        let mut fallback = hints.clone();
        fallback.game = Some(self.game());
        self.read(move || Opened::file(&path, &hints, &fallback));
    }

    /// Whether the game on the board is this file's, with something added.
    pub(super) fn has_work_on(&self, path: &Path) -> bool {
        self.file.is_some() && self.file == Origin::at(path) && self.flow.freeze().edited
    }

    pub(super) fn paste(&mut self, text: String) {
        let variant = self.flow.game().variant();
        self.read(move || {
            let collection =
                Collection::from_pasted(&text, variant).map_err(|it| it.to_string())?;
            Opened::collection(collection, None, None)
        });
    }

    pub(super) fn show_history(&mut self) {
        let mut finished = self.sheets();
        finished.retain(|sheet| sheet.game.edited && sheet.game.tree.verdict().is_some());
        let history = self.autosave.history(finished);
        self.read(move || Ok(Opened::List(Library::of_history(history()))));
    }

    pub(super) fn search(&mut self, query: String) {
        if let Some(listing) = &mut self.files.listing {
            listing.search(query, &self.wake);
        }
    }

    pub(super) fn open_listed(&mut self, index: usize) {
        if let Some(library) = self.files.listing.as_ref().map(|it| it.library.clone()) {
            self.read(move || library.open(index));
        }
    }

    /// The extension chooses the format, and any that names none gets SGF.
    pub(super) fn save(&mut self, path: PathBuf) {
        let tree = self.flow.freeze().tree;
        self.write(move || {
            let (format, mut bytes) = (Format::from_path(&path).unwrap_or(Format::Sgf), Vec::new());
            let mut writer = Writer::new(format, &mut bytes).map_err(|it| it.to_string())?;
            writer.write(&tree).map_err(|it| it.to_string())?;
            let notes = writer.notes();
            heibai_records::save(&path, &bytes).map_err(|it| it.to_string())?;
            Ok(Written { origin: Origin::at(&path), path, notes })
        });
    }

    pub(super) fn save_picture(&mut self, path: PathBuf, picture: Picture) {
        self.write(move || {
            let bytes = encode(&picture).map_err(|it| it.to_string())?;
            heibai_records::save(&path, &bytes).map_err(|it| it.to_string())?;
            Ok(Written { path, origin: None, notes: Vec::new() })
        });
    }

    /// Takes in whatever the other threads have finished.
    pub(super) fn hear_of_files(&mut self) {
        if let Some(listing) = &mut self.files.listing {
            listing.advance();
            if !listing.is_searching()
                && std::mem::take(&mut self.files.wants_first)
                && let Some(&first) = listing.found.first()
            {
                self.open_listed(first);
            }
        }
        match take_finished(&mut self.files.reading) {
            Some(Ok(opened)) if self.allows(Right::Leave) => self.take_opened(opened),
            Some(Err(cause)) => self.notify(Notice::NotOpened { cause }),
            _ => {}
        }
        for writing in std::mem::take(&mut self.files.writing) {
            match writing.task.wait(Duration::ZERO) {
                Poll::Pending => self.files.writing.push(writing),
                Poll::Ready(Some(Ok(written))) => self.take_written(written, writing.is_of_board),
                Poll::Ready(Some(Err(cause))) => self.notify(Notice::NotWritten { cause }),
                Poll::Ready(None) => {}
            }
        }
    }

    fn read(&mut self, work: impl FnOnce() -> Result<Opened, String> + Send + 'static) {
        self.files.close_list();
        self.files.reading = Some(Task::start(&self.wake, work));
    }

    fn write(&mut self, work: impl FnOnce() -> Result<Written, String> + Send + 'static) {
        self.files.writing.push(Writing { task: Task::start(&self.wake, work), is_of_board: true });
    }

    fn take_opened(&mut self, opened: Opened) {
        self.notices.retain(|it| !matches!(it, Notice::NotOpened { .. } | Notice::Mended { .. }));
        match opened {
            Opened::List(library) => self.files.listing = Some(Listing::new(library)),
            Opened::Sheet(sheet) => self.reopen(*sheet),
            Opened::Record { tree, file, is_pasted, warnings } => {
                self.begin_study(tree, file);
                if is_pasted {
                    self.flow.mark_as_work();
                }
                if !warnings.is_empty() {
                    self.notify(Notice::Mended { cause: warnings.join("; ") });
                }
            }
        }
    }

    fn take_written(&mut self, Written { path, origin, notes }: Written, is_of_board: bool) {
        self.notices.retain(|it| !matches!(it, Notice::NotWritten { .. } | Notice::LeftOut { .. }));
        if !notes.is_empty() {
            self.notify(Notice::LeftOut { cause: notes.join("; ") });
        }
        self.remark(Remark::Saved(file_name(&path)));
        if is_of_board && origin.is_some() {
            (self.file, self.saved_stamp) = (origin, None);
        }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn encode(picture: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels)?;
    writer.finish()?;
    Ok(bytes)
}
