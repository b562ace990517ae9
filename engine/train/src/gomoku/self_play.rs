//! Games that a model plays against itself, with a label on each position that it searched.

use fastrand::Rng;
use heibai_rules::{Game, Move, RuleSet, Variant};
use heibai_search::gomoku_training::{
    Cell, GameStatus, MAX_EVAL, ModelSearcher, ODDS_UNIT, Score, SearchBoard, random_opening,
};

use super::record::{Record, Turn};
use super::variant_of;

/// The rule sets and board sizes, each with its percentage of the games.
const VARIANTS: [(RuleSet, u8, usize); 6] = [
    (RuleSet::Freestyle, 15, 42),
    (RuleSet::Freestyle, 20, 10),
    (RuleSet::Standard, 15, 10),
    (RuleSet::Standard, 20, 2),
    (RuleSet::Renju, 15, 34),
    (RuleSet::Renju, 20, 2),
];

const OPENING_STONES: std::ops::RangeInclusive<usize> = 2..=8;

/// Most openings with a score beyond this are drawn again.
const UNBALANCED: Score = 200;
const UNBALANCED_RATE: f32 = 0.05;

/// A search meets many positions after weak moves, so some moves are sampled from the policy. The
/// side that is ahead plays more of them, which keeps the games close.
const EXPLORATION_RATE: f32 = 0.05;
const EXPLORATION_RATE_AHEAD: f32 = 0.15;
const EXPLORATION_TEMPERATURE: f64 = 1.5;

/// Later play is a slow fill of the board, which teaches little.
const MAX_STONES: usize = 120;

/// Plays a game with so many nodes for each move. With 0, the greedy style plays.
pub fn play_game(searcher: &mut ModelSearcher, nodes: u64, rng: &mut Rng) -> Record {
    searcher.forget();
    let variant = random_variant(rng);
    let opening = opening(searcher, variant, nodes, rng);
    let mut board = SearchBoard::of(&opening);
    let unsearched = |played| Turn { played, best: None, win_rate: 0.5 };
    let placed = |&played| if let Move::Place(point) = played { Some(point) } else { None };
    let mut turns: Vec<_> = opening.moves().iter().filter_map(placed).map(unsearched).collect();
    loop {
        let turn = match searcher.game_status(&board) {
            GameStatus::Decided(half_points) => return Record { variant, turns, half_points },
            _ if board.stones() >= MAX_STONES => return Record { variant, turns, half_points: 1 },
            GameStatus::Forced(block) => unsearched(block.point()),
            GameStatus::Open => choose_move(searcher, &board, nodes, rng),
        };
        board.play(Cell::at(turn.played));
        turns.push(turn);
    }
}

fn random_variant(rng: &mut Rng) -> Variant {
    let mut percents = VARIANTS.iter().flat_map(|&(rules, size, n)| vec![(rules, size); n]);
    let (rules, size) = percents.nth(rng.usize(..100)).expect("the percentages add up");
    variant_of(rules).with_size(size).expect("a size of Gomoku")
}

fn opening(searcher: &mut ModelSearcher, variant: Variant, nodes: u64, rng: &mut Rng) -> Game {
    loop {
        let game = random_opening(variant, rng.usize(OPENING_STONES), rng);
        if nodes == 0
            || rng.f32() < UNBALANCED_RATE
            || searcher.rank(&SearchBoard::of(&game), 1, 1)[0].score.abs() < UNBALANCED
        {
            return game;
        }
    }
}

fn choose_move(
    searcher: &mut ModelSearcher,
    board: &SearchBoard,
    nodes: u64,
    rng: &mut Rng,
) -> Turn {
    if nodes == 0 {
        let played = board.greedy_move(rng).point();
        return Turn { played, best: Some(played), win_rate: 0.5 };
    }
    let best = searcher.rank(board, nodes, 1)[0];
    let (win_rate, exploration_rate) = match best.score {
        score if score.abs() > MAX_EVAL => (f32::from(score > 0), 0.0),
        score => {
            let rate = if score > UNBALANCED { EXPLORATION_RATE_AHEAD } else { EXPLORATION_RATE };
            let win_rate = 1.0 / (1.0 + (-score as f32 / ODDS_UNIT as f32).exp());
            (win_rate.clamp(1e-4, 1.0 - 1e-4), rate)
        }
    };
    let sampled = (rng.f32() < exploration_rate)
        .then(|| searcher.sample_policy(board, EXPLORATION_TEMPERATURE, rng))
        .flatten();
    Turn { played: sampled.unwrap_or(best.cell).point(), best: Some(best.cell.point()), win_rate }
}
