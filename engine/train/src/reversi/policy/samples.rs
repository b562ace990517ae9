//! Positions from the proofs of endgames, with the nodes that each of their moves costs.

use fastrand::Rng;
use heibai_rules::reversi::{Board, Square, Squares};
use heibai_search::reversi_training::{
    DISC, Model, ModelSearcher, Proof, Score, linear_score, on_disc_scale, weighted_mobility,
};

use crate::reversi::self_play::{SelfPlay, play_with};

const SELF_PLAY: SelfPlay = SelfPlay { depth: 2, solved_empties: 0 };

/// Proofs start from the positions of a game that have so many empty squares.
const ROOT_EMPTIES: std::ops::Range<u32> = 18..26;

/// Each line through such a proof is measured from one of these numbers of empty squares on.
const FIRST_EMPTIES: [u32; 5] = [11, 11, 11, 12, 12];
const LAST_EMPTIES: u32 = 9;

/// A line counts in proportion to the nodes of its first position, up to a limit.
const NODES_PER_WEIGHT: f32 = 1000.0;
const LARGEST_WEIGHT: f32 = 12.0;

/// A position in which some move cuts.
pub struct Sample {
    pub board: Board,
    pub weight: f32,
    /// What it costs to search each move first, relative to searching fastest first.
    pub moves: Vec<(Square, f32)>,
}

pub fn of_game(model: &Model, searcher: &mut ModelSearcher, rng: &mut Rng) -> Vec<Sample> {
    let mut roots = Vec::new();
    searcher.forget();
    searcher.with_quick_search(|search| {
        let mut recording = |board: Board, depth| {
            let best = search(board, depth);
            if ROOT_EMPTIES.contains(&board.empty_count()) {
                let threshold = on_disc_scale(best.score).div_euclid(2 * DISC) * 2 + 1;
                roots.push((board, threshold.clamp(-63, 63)));
            }
            best
        };
        play_with(&mut recording, SELF_PLAY, rng)
    });
    let mut samples = Vec::new();
    for (root, empties) in roots.iter().flat_map(|root| FIRST_EMPTIES.map(|e| (*root, e))) {
        let step = |&(board, threshold): &(Board, i32)| {
            Some((likely_child(model, board, threshold, rng)?, -threshold))
        };
        let found =
            std::iter::successors(Some(root), step).find(|it| it.0.empty_count() == empties);
        if let Some((board, threshold)) = found {
            measure_line(searcher, board, threshold, rng, &mut samples);
        }
    }
    samples
}

/// A position that a proof would visit next: after a good move if one cuts, and otherwise after any.
fn likely_child(model: &Model, board: Board, threshold: i32, rng: &mut Rng) -> Option<Board> {
    let children = Squares(board.moves()).map(|square| board.play(square));
    let children: Vec<_> = children.filter(|child| child.moves() != 0).collect();
    let lead = |child: Board| -linear_score(model, child) - threshold * DISC;
    let priority = |&child: &Board| {
        lead(child).min(8 * DISC) - weighted_mobility(child.moves()) as Score * 3 * DISC / 2
    };
    let best = children.iter().copied().max_by_key(priority)?;
    if lead(best) > 0 { Some(best) } else { rng.choice(children) }
}

/// Follows a line down a proof, choosing each move in proportion to its nodes.
fn measure_line(
    searcher: &mut ModelSearcher,
    mut board: Board,
    mut threshold: i32,
    rng: &mut Rng,
    samples: &mut Vec<Sample>,
) {
    let mut weight = None;
    while board.empty_count() >= LAST_EMPTIES && board.moves() != 0 {
        let mut squares: Vec<_> = Squares(board.moves()).collect();
        squares.sort_by_cached_key(|&square| weighted_mobility(board.play(square).moves()));
        let proofs: Vec<_> =
            squares.iter().map(|&square| searcher.prove(board, square, threshold)).collect();
        let first_cut = proofs.iter().position(|proof| proof.cuts);
        let searched = &proofs[..first_cut.map_or(proofs.len(), |index| index + 1)];
        let nodes: u64 = searched.iter().map(|proof| proof.nodes).sum();
        let weight = *weight.get_or_insert((nodes as f32 / NODES_PER_WEIGHT).min(LARGEST_WEIGHT));
        if first_cut.is_some() && squares.len() > 1 {
            // After a move that fails, the search starts again.
            let cost = |proof: &Proof| proof.nodes as f32 / nodes as f32 + f32::from(!proof.cuts);
            let moves = squares.iter().copied().zip(proofs.iter().map(cost)).collect();
            samples.push(Sample { board, weight, moves });
        }
        let (drawn, mut total) = (rng.u64(..nodes.max(1)), 0);
        let next = searched.iter().position(|proof| {
            total += proof.nodes;
            total > drawn
        });
        (board, threshold) = (board.play(squares[next.unwrap_or(0)]), -threshold);
    }
}
