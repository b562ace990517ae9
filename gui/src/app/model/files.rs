//! The files that are being read and written, and the list of games that is open.

use std::path::PathBuf;
use std::time::Duration;

use super::game_list::{Listing, Opened};
use crate::flow::Revision;
use crate::messages::Cause;
use crate::platform::task::Task;
use crate::store::SourceFile;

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

    pub reading: Option<Task<Result<Opened, Cause>>>,
    pub writing: Vec<Writing>,
}

pub struct Writing {
    pub task: Task<Result<Written, Cause>>,
    /// The record that is being saved, while its game is still the one on the board.
    pub revision: Option<Revision>,
}

pub struct Written {
    pub path: PathBuf,
    /// The file, if it holds all of the record.
    pub source: Option<SourceFile>,
    /// What the format could not hold.
    pub notes: Vec<Cause>,
}

impl Files {
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        let is_searching =
            self.listing.as_ref().is_some_and(|it| it.is_searching() || it.opens_first);
        self.is_reading() || !self.writing.is_empty() || is_searching
    }

    /// Notes that another game has come to the board.
    pub fn forget_game(&mut self) {
        self.writing.iter_mut().for_each(|writing| writing.revision = None);
    }

    pub fn close_list(&mut self) {
        self.reading = None;
        self.listing.iter_mut().for_each(|listing| listing.opens_first = false);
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

impl Picture {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}
