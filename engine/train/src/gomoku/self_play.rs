//! Games that a model plays against itself, with a label on each position that it searched.

use std::collections::HashSet;

use fastrand::Rng;
use heibai_rules::{Game, Move, Point, Variant};
use heibai_search::gomoku_training::{
    Cell, GameStatus, Inputs, MAX_EVAL, ModelSearcher, ODDS_UNIT, Score, SearchBoard,
    random_opening,
};

const OPENING_STONES: std::ops::RangeInclusive<usize> = 1..=8;

/// Most openings with a score beyond this are drawn again.
const UNBALANCED: Score = 250;
const UNBALANCED_RATE: f32 = 0.1;

/// A search meets many positions after weak moves, so some moves are sampled from the policy. The
/// side that is ahead plays more of them, which keeps the games close.
const EXPLORATION_RATE: f32 = 0.06;
const EXPLORATION_RATE_AHEAD: f32 = 0.15;
const EXPLORATION_TEMPERATURE: f64 = 1.5;

/// Later play is a slow fill of the board, which teaches little.
const MAX_STONES: usize = 110;

/// The settings of self-play.
#[derive(Clone, Copy)]
pub struct SelfPlay {
    /// The nodes for each move. With 0, the greedy style plays.
    pub nodes: u64,
    /// The share of a label that comes from the next position's label: the λ of TD(λ).
    pub lambda: f32,
}

/// A move of a game, with the labels of the position before it.
#[derive(Clone, Copy)]
struct Turn {
    played: Cell,
    /// `None` where there was no search.
    best: Option<Cell>,
    /// The mover's expected result, from 0 to 1.
    win_rate: f32,
}

/// A position with its training targets.
pub struct Sample {
    pub inputs: Inputs,
    pub win_rate: f32,
    /// An index into the candidates, unless every move loses.
    pub best: Option<usize>,
}

/// A game as it is stored: the number of turns, then [`TURN_BYTES`] for each.
pub struct Record<'a>(&'a [[u8; TURN_BYTES]]);

/// The move's column and row, the best move's or [`NO_MOVE`], and the chance as a `u16`.
const TURN_BYTES: usize = 6;
const NO_MOVE: u8 = u8::MAX;

impl<'a> Record<'a> {
    /// The games of a file, unless it is damaged or holds nothing to learn from.
    pub fn all_in(mut bytes: &'a [u8], variant: Variant) -> Option<Vec<Self>> {
        let mut records = Vec::new();
        while let Some((&count, rest)) = bytes.split_first() {
            let turns;
            (turns, bytes) = rest.split_at_checked(usize::from(count) * TURN_BYTES)?;
            let (turns, mut taken) = (turns.as_chunks::<TURN_BYTES>().0, HashSet::new());
            let mut points = turns.iter().map(|&[column, row, ..]| Point::new(column, row));
            points.all(|point| variant.contains(point) && taken.insert(point)).then_some(())?;
            records.push(Self(turns));
        }
        let is_labelled = |record: &Self| record.0.iter().any(|&[_, _, best, ..]| best != NO_MOVE);
        records.iter().any(is_labelled).then_some(records)
    }

    /// Replays the game, and appends those of its searched positions that `keep` accepts.
    pub fn samples(
        &self,
        start: &SearchBoard,
        mut keep: impl FnMut() -> bool,
        out: &mut Vec<Sample>,
    ) {
        let mut board = start.clone();
        for &[column, row, best_column, best_row, low, high] in self.0 {
            if best_column != NO_MOVE && keep() {
                let (inputs, best) = (board.inputs(), Point::new(best_column, best_row));
                let win_rate = f32::from(u16::from_le_bytes([low, high])) / f32::from(u16::MAX);
                let best = inputs.candidates.iter().position(|(cell, _)| cell.point() == best);
                out.push(Sample { inputs, win_rate, best: best.filter(|_| win_rate > 0.0) });
            }
            board.play(Cell::at(Point::new(column, row)));
        }
    }
}

/// Plays a game, and returns the bytes of its [`Record`].
pub fn play_game(
    searcher: &mut ModelSearcher,
    variant: Variant,
    self_play: SelfPlay,
    rng: &mut Rng,
) -> Vec<u8> {
    searcher.forget();
    let opening = opening(searcher, variant, self_play, rng);
    let mut board = SearchBoard::of(&opening);
    let unsearched = |played| Turn { played, best: None, win_rate: 0.5 };
    let placed = |&played| if let Move::Place(at) = played { Some(Cell::at(at)) } else { None };
    let mut turns: Vec<_> = opening.moves().iter().filter_map(placed).map(unsearched).collect();
    let final_result = loop {
        let turn = match board.game_status() {
            GameStatus::Decided(half_points) => break f32::from(half_points) / 2.0,
            _ if board.stones() >= MAX_STONES => break 0.5,
            GameStatus::Forced(block) => unsearched(block),
            GameStatus::Open => choose_move(searcher, &board, self_play, rng),
        };
        board.play(turn.played);
        turns.push(turn);
    };
    apply_td_lambda(&mut turns, final_result, self_play.lambda);
    std::iter::once(turns.len() as u8).chain(turns.into_iter().flat_map(Turn::to_bytes)).collect()
}

fn opening(
    searcher: &mut ModelSearcher,
    variant: Variant,
    self_play: SelfPlay,
    rng: &mut Rng,
) -> Game {
    loop {
        let game = random_opening(variant, rng.usize(OPENING_STONES), rng);
        if self_play.nodes == 0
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
    self_play: SelfPlay,
    rng: &mut Rng,
) -> Turn {
    if self_play.nodes == 0 {
        let played = board.greedy_move(rng);
        return Turn { played, best: Some(played), win_rate: 0.5 };
    }
    let best = searcher.rank(board, self_play.nodes, 1)[0];
    let (win_rate, exploration_rate) = match best.score {
        score if score.abs() > MAX_EVAL => (f32::from(score > 0), 0.0),
        score => {
            let rate = if score > UNBALANCED { EXPLORATION_RATE_AHEAD } else { EXPLORATION_RATE };
            (1.0 / (1.0 + (-score as f32 / ODDS_UNIT as f32).exp()), rate)
        }
    };
    let sampled = (rng.f32() < exploration_rate)
        .then(|| searcher.sample_policy(board, EXPLORATION_TEMPERATURE, rng))
        .flatten();
    Turn { played: sampled.unwrap_or(best.cell), best: Some(best.cell), win_rate }
}

/// TD(λ): mixes each label with the next one, unless its search was a proof or the move played was
/// not the best.
fn apply_td_lambda(turns: &mut [Turn], final_result: f32, share: f32) {
    let mut opponents = final_result;
    for turn in turns.iter_mut().rev() {
        let is_proved = turn.win_rate == 0.0 || turn.win_rate == 1.0;
        match turn.best {
            None => turn.win_rate = 1.0 - opponents,
            Some(best) if best == turn.played && !is_proved => {
                turn.win_rate += share * (1.0 - opponents - turn.win_rate);
            }
            Some(_) => {}
        }
        opponents = turn.win_rate;
    }
}

impl Turn {
    fn to_bytes(self) -> [u8; TURN_BYTES] {
        let (played, best) =
            (self.played.point(), self.best.map_or(Point::new(NO_MOVE, NO_MOVE), Cell::point));
        let [low, high] = ((self.win_rate * f32::from(u16::MAX)).round() as u16).to_le_bytes();
        [played.column, played.row, best.column, best.row, low, high]
    }
}
