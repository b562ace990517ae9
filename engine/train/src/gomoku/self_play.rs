//! Games that a model plays against itself, with a label on each position that it searched.

use std::collections::HashSet;

use fastrand::Rng;
use heibai_rules::{Game, Move, Point, Variant};
use heibai_search::gomoku_training::{
    Analyst, Cell, Field, Inputs, ODDS_UNIT, SURE, Score, Standing, random_opening,
};

const OPENING_STONES: std::ops::RangeInclusive<usize> = 1..=8;

/// Most openings that look more lopsided than this are drawn again.
const LOPSIDED: Score = 250;
const LOPSIDED_RATE: f32 = 0.1;

/// A search meets many positions after doubtful moves, so the games hold some too. The side that is
/// ahead makes more of them, which keeps the games close.
const WHIM_RATE: f32 = 0.06;
const WHIM_RATE_AHEAD: f32 = 0.15;
const WHIM_HEAT: f64 = 1.5;

/// Later play is a slow fill of the board, which teaches little.
const MOST_STONES: usize = 110;

/// How the players think.
#[derive(Clone, Copy)]
pub struct Effort {
    /// With none, the greedy style plays.
    pub nodes: u64,
    /// The share of a label that comes from the next position's label: the λ of TD(λ).
    pub hindsight: f32,
}

/// A move of a game, and what was thought of the position before it.
#[derive(Clone, Copy)]
struct Turn {
    played: Cell,
    /// `None` where there was no search.
    best: Option<Cell>,
    /// The share of the point that the mover can expect.
    chance: f32,
}

/// A position with what the network should say of it.
pub struct Sample {
    pub inputs: Inputs,
    pub chance: f32,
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

    /// Replays the game, and hands over those of its searched positions that `keep` wants.
    pub fn samples(&self, start: &Field, mut keep: impl FnMut() -> bool, out: &mut Vec<Sample>) {
        let mut field = start.clone();
        for &[column, row, best_column, best_row, low, high] in self.0 {
            if best_column != NO_MOVE && keep() {
                let (inputs, best) = (field.inputs(), Point::new(best_column, best_row));
                let chance = f32::from(u16::from_le_bytes([low, high])) / f32::from(u16::MAX);
                let best = inputs.candidates.iter().position(|(cell, _)| cell.point() == best);
                out.push(Sample { inputs, chance, best: best.filter(|_| chance > 0.0) });
            }
            field.play(Cell::at(Point::new(column, row)));
        }
    }
}

/// Plays a game, and returns the bytes of its [`Record`].
pub fn play_game(
    analyst: &mut Analyst,
    variant: Variant,
    effort: Effort,
    rng: &mut Rng,
) -> Vec<u8> {
    analyst.forget();
    let opening = opening(analyst, variant, effort, rng);
    let mut field = Field::of(&opening);
    let unsearched = |played| Turn { played, best: None, chance: 0.5 };
    let placed = |&played| if let Move::Place(at) = played { Some(Cell::at(at)) } else { None };
    let mut turns: Vec<_> = opening.moves().iter().filter_map(placed).map(unsearched).collect();
    let last_chance = loop {
        let turn = match field.standing() {
            Standing::Settled(half_points) => break f32::from(half_points) / 2.0,
            _ if field.stones() >= MOST_STONES => break 0.5,
            Standing::Forced(block) => unsearched(block),
            Standing::Open => think(analyst, &field, effort, rng),
        };
        field.play(turn.played);
        turns.push(turn);
    };
    add_hindsight(&mut turns, last_chance, effort.hindsight);
    std::iter::once(turns.len() as u8).chain(turns.into_iter().flat_map(Turn::to_bytes)).collect()
}

fn opening(analyst: &mut Analyst, variant: Variant, effort: Effort, rng: &mut Rng) -> Game {
    loop {
        let game = random_opening(variant, rng.usize(OPENING_STONES), rng);
        if effort.nodes == 0
            || rng.f32() < LOPSIDED_RATE
            || analyst.rank(&Field::of(&game), 1, 1)[0].score.abs() < LOPSIDED
        {
            return game;
        }
    }
}

fn think(analyst: &mut Analyst, field: &Field, effort: Effort, rng: &mut Rng) -> Turn {
    if effort.nodes == 0 {
        let played = field.greedy_move(rng);
        return Turn { played, best: Some(played), chance: 0.5 };
    }
    let best = analyst.rank(field, effort.nodes, 1)[0];
    let (chance, whim_rate) = match best.score {
        score if score.abs() > SURE => (f32::from(score > 0), 0.0),
        score => {
            let rate = if score > LOPSIDED { WHIM_RATE_AHEAD } else { WHIM_RATE };
            (1.0 / (1.0 + (-score as f32 / ODDS_UNIT as f32).exp()), rate)
        }
    };
    let whim = (rng.f32() < whim_rate).then(|| analyst.whim(field, WHIM_HEAT, rng)).flatten();
    Turn { played: whim.unwrap_or(best.cell), best: Some(best.cell), chance }
}

/// What followed a best move says more about a position than its search did, unless that was a
/// proof. What followed a whim says nothing.
fn add_hindsight(turns: &mut [Turn], last_chance: f32, share: f32) {
    let mut opponents = last_chance;
    for turn in turns.iter_mut().rev() {
        let is_proved = turn.chance == 0.0 || turn.chance == 1.0;
        match turn.best {
            None => turn.chance = 1.0 - opponents,
            Some(best) if best == turn.played && !is_proved => {
                turn.chance += share * (1.0 - opponents - turn.chance);
            }
            Some(_) => {}
        }
        opponents = turn.chance;
    }
}

impl Turn {
    fn to_bytes(self) -> [u8; TURN_BYTES] {
        let (played, best) =
            (self.played.point(), self.best.map_or(Point::new(NO_MOVE, NO_MOVE), Cell::point));
        let [low, high] = ((self.chance * f32::from(u16::MAX)).round() as u16).to_le_bytes();
        [played.column, played.row, best.column, best.row, low, high]
    }
}
