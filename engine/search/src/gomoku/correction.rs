//! Correction history: how far searches have ended from the evaluation in positions like this one.

use super::board::SearchBoard;
use super::cell::{CELLS, Cell};
use super::entry::{Depth, PLY};
use super::parameters;
use super::score::{MAX_EVAL, Score};

/// The bound on an entry.
const LIMIT: i32 = 1024;

/// A result counts in proportion to its depth up to this one, and to its error up to this one.
const FULL_DEPTH: Depth = 8 * PLY;
const LARGEST_ERROR: Score = 300;

/// The length of a table that is indexed by [`last_move_index`].
pub const LAST_MOVES: usize = 2 * CELLS;

#[derive(Clone)]
pub struct Corrections(Box<[i16; LAST_MOVES]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(Box::new([0; _]))
    }
}

impl Corrections {
    #[inline(always)]
    pub fn corrected(&self, board: &SearchBoard, eval: Score) -> Score {
        let entry = self.0[last_move_index(board)];
        let correction = i32::from(entry) * parameters::CORRECTION_LIMIT.get() / LIMIT;
        (eval + correction).clamp(1 - MAX_EVAL, MAX_EVAL - 1)
    }

    /// Takes note of a search whose score was `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update(&mut self, board: &SearchBoard, depth: Depth, error: Score) {
        let plies = depth.clamp(PLY, FULL_DEPTH) / PLY;
        let step = error.clamp(-LARGEST_ERROR, LARGEST_ERROR) * plies / 4;
        let entry = &mut self.0[last_move_index(board)];
        add_within(entry, step.clamp(-LIMIT / 4, LIMIT / 4), LIMIT);
    }
}

/// Tells apart the side to move and the last move.
#[inline(always)]
pub fn last_move_index(board: &SearchBoard) -> usize {
    board.mover().index() * CELLS + board.recent()[0].map_or(0, Cell::index)
}

/// Adds less of a step the nearer the entry is to the limit on that side, so it never passes it.
#[inline(always)]
pub fn add_within(entry: &mut i16, step: i32, limit: i32) {
    *entry += (step - i32::from(*entry) * step.abs() / limit) as i16;
}

#[cfg(test)]
mod tests {
    use heibai_rules::{Game, GameKind, Variant};

    use super::*;

    #[test]
    fn errors_correct_only_the_same_last_move_and_never_into_a_proof() {
        let [seen, other] = ["h8 i9", "h8 i8"].map(|moves| {
            let mut game = Game::new(Variant::new(GameKind::Gomoku));
            game.play_list(moves).unwrap();
            SearchBoard::of(&game)
        });
        let mut corrections = Corrections::default();
        (0..100).for_each(|_| corrections.update(&seen, 20 * PLY, MAX_EVAL));
        assert_eq!(corrections.corrected(&seen, 0), parameters::CORRECTION_LIMIT.get());
        assert_eq!(corrections.corrected(&seen, MAX_EVAL - 1), MAX_EVAL - 1);
        assert_eq!(corrections.corrected(&other, 0), 0);
    }
}
