//! `--encoding`, for every command that reads a file of games or positions.

use std::path::Path;

use anyhow::Result;
use heibai_records::{Encoding, read_text_as};

use crate::eprint_line;

#[derive(clap::Args)]
pub struct InputFlags {
    /// The encoding of the file that is read, such as GBK, Big5, Shift_JIS or EUC-KR [default: UTF-8,
    /// the file's own declaration, or a guess]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

impl InputFlags {
    pub fn read_text(&self, path: &Path) -> Result<String> {
        let (text, guess) = read_text_as(path, self.encoding)?;
        note_guess(guess);
        Ok(text)
    }
}

pub fn note_guess(guess: Option<Encoding>) {
    if let Some(encoding) = guess {
        eprint_line(format_args!(
            "note: the encoding was guessed to be {encoding}; --encoding names another"
        ));
    }
}
