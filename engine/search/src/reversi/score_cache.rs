//! One thread's recent scores from the network. Ordering, ProbCut and each next iteration ask for
//! many of them again.

use heibai_rules::reversi::Board;

use super::entry;
use super::score::Score;

const SLOTS: usize = 1 << 15;
const SCORE_BITS: u32 = 16;

/// A slot is the top of a hash above a score. It is allocated when the network first runs.
#[derive(Default)]
pub struct ScoreCache(Option<Box<[u64; SLOTS]>>);

impl ScoreCache {
    #[inline(always)]
    pub fn get(&self, board: Board) -> Option<Score> {
        let hash = entry::key(board).bucket;
        let slot = self.0.as_ref()?[hash as usize % SLOTS];
        ((slot ^ hash) >> SCORE_BITS == 0).then_some((slot as i16).into())
    }

    #[inline(always)]
    pub fn store(&mut self, board: Board, score: Score) {
        let hash = entry::key(board).bucket;
        self.0.get_or_insert_with(Self::empty_slots)[hash as usize % SLOTS] =
            hash >> SCORE_BITS << SCORE_BITS | u64::from(score as u16);
    }

    #[cold]
    fn empty_slots() -> Box<[u64; SLOTS]> {
        vec![0; SLOTS].try_into().expect("the length is the array's")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::score::EVAL_LIMIT;

    #[test]
    fn a_score_comes_back_for_its_own_position_alone() {
        let (mut cache, board) = (ScoreCache::default(), Board::START);
        assert_eq!(cache.get(board), None);
        for score in [-EVAL_LIMIT, -1, 0, EVAL_LIMIT] {
            cache.store(board, score);
            assert_eq!([cache.get(board), cache.get(board.pass())], [Some(score), None]);
        }
    }
}
