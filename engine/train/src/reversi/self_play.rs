//! Games that a model plays against itself, and the labelled positions that they yield.

use fastrand::Rng;
use heibai_rules::reversi::Board;
use heibai_search::reversi_training::{Analyst, DISC, Score, on_disc_scale, random_move};

/// Up to this many plies at the start of a game are random.
const RANDOM_PLIES: u32 = 12;

/// A search meets many positions after bad moves, so the games hold some too. The side that is
/// ahead makes most of them, which keeps the games close, and close positions matter most.
const BLUNDER_RATE_BEHIND: f32 = 0.03;
const BLUNDER_RATE_AHEAD: f32 = 0.3;
const CLEARLY_AHEAD: Score = 8 * DISC;

/// How the players think.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub depth: u32,
    /// From here on they play perfectly, and the labels are exact.
    pub solved_empties: u32,
    /// The share of a label that comes from the next position's label: the λ of TD(λ).
    pub hindsight: f32,
}

/// A position in which the mover has a move, and what it is worth to the mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub board: Board,
    pub discs: f32,
}

impl Sample {
    pub const BYTES: usize = 20;

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let discs = [self.board.mover, self.board.opponent].into_iter().flat_map(u64::to_le_bytes);
        discs.chain(self.discs.to_le_bytes())
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let [mover, opponent] = [0, 1].map(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        Self { board: Board { mover, opponent }, discs: f32::from_le_bytes(bytes.as_chunks().0[4]) }
    }
}

struct Turn {
    sample: Sample,
    played_its_best: bool,
    /// Whether the next turn is the other side's.
    handed_over: bool,
}

/// Plays a game, and returns its positions in order.
pub fn play_game(analyst: &mut Analyst, effort: Effort, rng: &mut Rng) -> Vec<Sample> {
    analyst.forget();
    let opening_ends = Board::START.empty_count() - rng.u32(RANDOM_PLIES / 3..=RANDOM_PLIES);
    let mut board = Board::START;
    let mut turns = Vec::new();
    while board.moves() != 0 {
        let empties = board.empty_count();
        let depth = if empties <= effort.solved_empties { empties } else { effort.depth };
        let best = analyst.search(board, depth);
        let rate =
            if best.score > CLEARLY_AHEAD { BLUNDER_RATE_AHEAD } else { BLUNDER_RATE_BEHIND };
        let strays = empties > opening_ends || rng.f32() < rate;
        let square = random_move(board, rng).filter(|_| strays).unwrap_or(best.square);
        let next = board.play(square);
        turns.push(Turn {
            sample: Sample { board, discs: on_disc_scale(best.score) as f32 / DISC as f32 },
            played_its_best: square == best.square,
            handed_over: next.moves() != 0,
        });
        board = if next.moves() == 0 { next.pass() } else { next };
    }
    add_hindsight(&mut turns, effort.hindsight);
    turns.into_iter().map(|turn| turn.sample).collect()
}

/// What followed a best move says more about a position than its search did. What followed a
/// random move says nothing.
fn add_hindsight(turns: &mut [Turn], share: f32) {
    for index in (1..turns.len()).rev() {
        let later = turns[index].sample.discs;
        let turn = &mut turns[index - 1];
        if turn.played_its_best {
            let later = if turn.handed_over { -later } else { later };
            turn.sample.discs += share * (later - turn.sample.discs);
        }
    }
}
