//! Games that a model plays against itself.

use fastrand::Rng;
use heibai_rules::reversi::{Board, Square};
use heibai_search::reversi_training::{DISC, ModelSearcher, QuickSearch, Score, random_move};

/// Up to this many plies at the start of a game are random.
const RANDOM_PLIES: u32 = 14;

/// A search meets many positions after bad moves, so the games hold some too. The side that is
/// ahead makes most of them, which keeps the games close, and close positions matter most.
const BLUNDER_RATE_BEHIND: f32 = 0.03;
const BLUNDER_RATE_AHEAD: f32 = 0.3;
const CLEARLY_AHEAD: Score = 8 * DISC;

/// The settings of self-play.
#[derive(Clone, Copy, Debug)]
pub struct SelfPlay {
    pub depth: u32,
    /// Positions with at most this many empty squares are solved.
    pub solved_empties: u32,
}

/// A position in which the mover has a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub board: Board,
    pub source: LabelSource,
}

/// Where a position's label, its value for the mover, comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelSource {
    /// It was solved, with this margin.
    Exactly(i8),
    /// The best move was played, and the next turn is the opponent's.
    OppositeOfNext,
    /// The best move was played, and the opponent had to pass.
    SameAsNext,
    /// A random move was played.
    Unknown,
}

impl Turn {
    pub const BYTES: usize = 17;

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let source = match self.source {
            LabelSource::Exactly(margin) => margin as u8,
            LabelSource::OppositeOfNext => b'O',
            LabelSource::SameAsNext => b'S',
            LabelSource::Unknown => b'U',
        };
        let discs = [self.board.mover, self.board.opponent].into_iter().flat_map(u64::to_le_bytes);
        discs.chain([source])
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let [mover, opponent] = [0, 1].map(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        let source = match bytes[16] {
            b'O' => LabelSource::OppositeOfNext,
            b'S' => LabelSource::SameAsNext,
            b'U' => LabelSource::Unknown,
            margin => LabelSource::Exactly(margin as i8),
        };
        Self { board: Board { mover, opponent }, source }
    }
}

pub fn play_game(searcher: &mut ModelSearcher, self_play: SelfPlay, rng: &mut Rng) -> Vec<Turn> {
    searcher.forget();
    play_with(&mut |board, depth| searcher.search(board, depth), self_play, rng)
}

/// Plays a game, with one search for each turn.
pub fn play_with(search: QuickSearch, self_play: SelfPlay, rng: &mut Rng) -> Vec<Turn> {
    // Few games start early, as there are few ways to do so.
    let random_plies = rng.u32(..=RANDOM_PLIES).max(rng.u32(..=RANDOM_PLIES));
    let opening_ends = Board::START.empty_count() - random_plies;
    let mut board = Board::START;
    let mut turns = Vec::new();
    while let Some(random) = random_move(board, rng) {
        let square = if board.empty_count() > opening_ends {
            random
        } else {
            let (square, source) = take_turn(search, board, self_play, random, rng);
            turns.push(Turn { board, source });
            square
        };
        let next = board.play(square);
        board = if next.moves() == 0 { next.pass() } else { next };
    }
    turns
}

fn take_turn(
    search: QuickSearch,
    board: Board,
    self_play: SelfPlay,
    blunder: Square,
    rng: &mut Rng,
) -> (Square, LabelSource) {
    let empties = board.empty_count();
    let is_solved = empties <= self_play.solved_empties;
    let best = search(board, if is_solved { empties } else { self_play.depth });
    let rate = if best.score > CLEARLY_AHEAD { BLUNDER_RATE_AHEAD } else { BLUNDER_RATE_BEHIND };
    let square = if rng.f32() < rate { blunder } else { best.square };
    let next = board.play(square);
    let source = if is_solved {
        LabelSource::Exactly((best.score / DISC) as i8)
    } else if square != best.square {
        LabelSource::Unknown
    } else if next.is_over() {
        LabelSource::Exactly(-next.final_margin() as i8)
    } else if next.moves() == 0 {
        LabelSource::SameAsNext
    } else {
        LabelSource::OppositeOfNext
    };
    (square, source)
}
