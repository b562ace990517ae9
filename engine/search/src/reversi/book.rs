//! The opening book: the value of each of its positions, stored once for all symmetries.
//!
//! The file is [`MAGIC`], then zlib data with a record for each position in ascending order: the
//! mover's and the opponent's discs as little-endian `u64`, the mover's score as `i16`, and a byte
//! that is 1 if the position is expanded.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fastrand::Rng;
use heibai_rules::reversi::{Board, Squares};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use super::root::RootMove;
use super::score::{DISC, Score};
use crate::data::data_file;

/// The last byte is the format's version.
const MAGIC: &[u8] = b"heibai reversi book\n\x01";

const RECORD_BYTES: usize = 19;

/// For variety, every move is played that loses no more than a disc in so many first plies. Later
/// ones may lose a quarter of that, or the losses of a long line would add up.
const VARIED_PLIES: u32 = 6;

/// The book's data for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookEntry {
    /// The mover's advantage.
    pub score: Score,
    /// Whether the positions after its good moves are in the book too.
    pub is_expanded: bool,
}

/// Positions in their [canonical](Board::canonical) form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book(pub BTreeMap<Board, BookEntry>);

impl Book {
    /// The book that the engine plays from.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Book> = LazyLock::new(|| {
            Book::from_bytes(data_file!("reversi.book")).expect("a test reads the embedded book")
        });
        &EMBEDDED
    }

    /// Reads a file, unless it is damaged or of another version.
    pub fn from_bytes(file: &[u8]) -> Option<Self> {
        let bytes = decompress_to_vec_zlib(file.strip_prefix(MAGIC)?).ok()?;
        let read = |record: &[u8]| {
            let (mover, rest) = record.split_first_chunk()?;
            let (opponent, &[low, high, expanded]) = rest.split_first_chunk()? else { return None };
            let board = Board {
                mover: u64::from_le_bytes(*mover),
                opponent: u64::from_le_bytes(*opponent),
            };
            let score = i16::from_le_bytes([low, high]).into();
            Some((board, BookEntry { score, is_expanded: expanded == 1 }))
        };
        bytes.chunks(RECORD_BYTES).map(read).collect::<Option<_>>().map(Self)
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (board, entry) in &self.0 {
            bytes.extend(board.mover.to_le_bytes());
            bytes.extend(board.opponent.to_le_bytes());
            bytes.extend((entry.score as i16).to_le_bytes());
            bytes.push(entry.is_expanded.into());
        }
        [MAGIC, &compress_to_vec_zlib(&bytes, 9)].concat()
    }

    /// The moves that lead to positions in the book, with their scores.
    pub fn moves(&self, board: Board) -> impl Iterator<Item = RootMove> {
        Squares(board.moves()).filter_map(move |square| {
            let reached = self.0.get(&board.play(square).canonical())?;
            Some(RootMove { square, score: -reached.score })
        })
    }

    /// One of the best moves, if the position is in the book.
    pub(super) fn choose(&self, board: Board, rng: &mut Rng) -> Option<RootMove> {
        self.0.get(&board.canonical()).filter(|entry| entry.is_expanded)?;
        let mut moves: Vec<_> = self.moves(board).collect();
        let best = moves.iter().map(|known| known.score).max()?;
        let is_early = board.empty_count() + VARIED_PLIES > Board::START.empty_count();
        moves.retain(|known| known.score >= best - if is_early { DISC } else { DISC / 4 });
        rng.choice(moves)
    }
}
