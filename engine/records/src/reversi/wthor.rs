//! WTHOR, the French federation's Reversi base: a header, then 68 bytes a game, little-endian.

use std::ops::Range;
use std::path::Path;

use encoding_rs::WINDOWS_1252;
use heibai_rules::{Game, Move, Point, Variant};

use crate::error::ParseError;
use crate::move_list::play_listed;
use crate::text::read_bytes;
use crate::unchecked::Unchecked;
use crate::{Info, Reason, Tree, Verdict};

const HEADER: usize = 16;
const GAME: usize = 68;
/// Where a game's moves start, after three indexes and two counts of discs.
const MOVES: usize = 8;

/// A file of games, and the names that its indexes stand for.
#[derive(Debug)]
pub struct Base {
    bytes: Vec<u8>,
    players: Vec<String>,
    tournaments: Vec<String>,
}

/// The header starts with the day on which the file was made, its century first. No text does.
pub fn is_base(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER && matches!(bytes, [19..=21, 0..=99, 0..=12, 0..=31, ..])
}

impl Base {
    /// The names are read from the .JOU and .TRN files, if `folder` has them.
    pub fn new(bytes: Vec<u8>, folder: Option<&Path>) -> Result<Self, ParseError> {
        if let size @ (1..=7 | 9..) = bytes[12] {
            return Err(ParseError::unsupported(
                12,
                Reason::UnsupportedBoard(format!("{size}x{size}")),
            ));
        }
        let names = |kind, width| folder.and_then(|folder| read_names(folder, kind, width));
        let players = names("jou", 20).unwrap_or_default();
        Ok(Self { bytes, players, tournaments: names("trn", 26).unwrap_or_default() })
    }

    /// If games are missing, the last range is a short one.
    pub fn split(&self) -> Vec<Range<usize>> {
        let stated = u32::from_le_bytes([4, 5, 6, 7].map(|at| self.bytes[at])) as usize;
        let count = stated.min((self.bytes.len() - HEADER) / GAME + 1);
        let bound = |index| self.bytes.len().min(HEADER + index * GAME);
        (0..count).map(|index| bound(index)..bound(index + 1)).collect()
    }

    pub fn read(&self, range: Range<usize>) -> Result<Unchecked, ParseError> {
        let record = &self.bytes[range];
        if record.len() < GAME {
            return Err(ParseError::damaged(
                record.len(),
                "the file ends before its last game does",
            ));
        }
        let mut game = Game::new(Variant::default());
        for (at, &square) in (MOVES..).zip(&record[MOVES..]).take_while(|&(_, &square)| square != 0)
        {
            let (row @ 1..=8, column @ 1..=8) = (square / 10, square % 10) else {
                return Err(ParseError::damaged(at, format!("{square} is not a square")));
            };
            play_listed(&mut game, Move::Place(Point::new(column - 1, row - 1)), at)?;
        }
        let mut tree = Tree::from_game(&game);
        for (at, info, names, what) in [
            (0, Info::Event, &self.tournaments, "Tournament"),
            (2, Info::Black, &self.players, "Player"),
            (4, Info::White, &self.players, "Player"),
        ] {
            let index = usize::from(u16::from_le_bytes([record[at], record[at + 1]]));
            tree.set_info(info, &names.get(index).cloned().unwrap_or(format!("{what} {index}")));
        }
        let year = u16::from_le_bytes([self.bytes[10], self.bytes[11]]);
        tree.set_info(Info::Date, &if year > 0 { year.to_string() } else { String::new() });
        tree.set_verdict(Some(Verdict::by_lead(2.0 * f32::from(record[6]) - 64.0)));
        Ok(tree.into())
    }
}

/// The federation calls the file `WTHOR`, and its archives call it `WTH`, in either letter case.
fn read_names(folder: &Path, extension: &str, width: usize) -> Option<Vec<String>> {
    let files: Vec<_> = Path::new(".").join(folder).read_dir().ok()?.flatten().collect();
    let bytes = ["wthor", "wth"].iter().find_map(|stem| {
        let file = files
            .iter()
            .find(|file| file.file_name().eq_ignore_ascii_case(format!("{stem}.{extension}")))?;
        read_bytes(&file.path()).ok()
    })?;
    let name = |field: &[u8]| {
        let text = field.split(|&byte| byte == 0).next().unwrap_or_default();
        WINDOWS_1252.decode_without_bom_handling(text).0.trim().to_owned()
    };
    Some(bytes.get(HEADER..)?.chunks_exact(width).take(1 << u16::BITS).map(name).collect())
}
