//! Games of self-play, as they are stored.
//!
//! A game is four bytes: its rule set, its board's size, its result and its number of turns. Each
//! turn is then [`TURN_BYTES`]: the move's column and row, the best move's or [`NO_MOVE`], and the
//! search's win rate as a little-endian `u16`.

use std::collections::HashSet;

use heibai_rules::{GameKind, Point, Variant};

use super::variant_of;

const TURN_BYTES: usize = 6;
const NO_MOVE: u8 = u8::MAX;

/// A move of a game, with the labels of the position before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub played: Point,
    /// `None` where there was no search.
    pub best: Option<Point>,
    /// The mover's expected result, from 0 to 1. It is exactly one of those only if it is proved.
    pub win_rate: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub variant: Variant,
    pub turns: Vec<Turn>,
    /// For the side to move at the end.
    pub half_points: u8,
}

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut rule_sets = GameKind::Gomoku.rule_sets().iter();
        let rules = rule_sets.position(|&rules| rules == self.variant.rules()).unwrap_or(0);
        let header = [rules as u8, self.variant.size(), self.half_points, self.turns.len() as u8];
        header.into_iter().chain(self.turns.iter().copied().flat_map(Turn::to_bytes)).collect()
    }

    /// The games of a file, unless it is damaged or holds nothing to learn from.
    pub fn all_in(mut bytes: &[u8]) -> Option<Vec<Self>> {
        let mut records = Vec::new();
        while !bytes.is_empty() {
            let (&[rules, size, half_points, count], rest) = bytes.split_first_chunk()?;
            let rules = *GameKind::Gomoku.rule_sets().get(usize::from(rules))?;
            let variant = variant_of(rules).with_size(size).ok()?;
            let turns;
            (turns, bytes) = rest.split_at_checked(usize::from(count) * TURN_BYTES)?;
            let turns: Vec<_> = turns.as_chunks().0.iter().map(Turn::from_bytes).collect();
            let mut taken = HashSet::new();
            let is_legal = |turn: &Turn| variant.contains(turn.played) && taken.insert(turn.played);
            (half_points <= 2 && turns.iter().all(is_legal)).then_some(())?;
            records.push(Self { variant, turns, half_points });
        }
        records.iter().any(Self::is_labelled).then_some(records)
    }

    pub fn is_labelled(&self) -> bool {
        self.turns.iter().any(|turn| turn.best.is_some())
    }

    /// TD(λ): takes the share `lambda` of each win rate from the next one, unless it is proved or
    /// the move played was not the best.
    pub fn apply_td_lambda(&mut self, lambda: f32) {
        let mut opponents = f32::from(self.half_points) / 2.0;
        for turn in self.turns.iter_mut().rev() {
            let is_proved = turn.win_rate == 0.0 || turn.win_rate == 1.0;
            match turn.best {
                None => turn.win_rate = 1.0 - opponents,
                Some(best) if best == turn.played && !is_proved => {
                    turn.win_rate += lambda * (1.0 - opponents - turn.win_rate);
                }
                Some(_) => {}
            }
            opponents = turn.win_rate;
        }
    }
}

impl Turn {
    fn to_bytes(self) -> [u8; TURN_BYTES] {
        let best = self.best.unwrap_or(Point::new(NO_MOVE, NO_MOVE));
        let [low, high] = ((self.win_rate * f32::from(u16::MAX)).round() as u16).to_le_bytes();
        [self.played.column, self.played.row, best.column, best.row, low, high]
    }

    fn from_bytes(&[column, row, best_column, best_row, low, high]: &[u8; TURN_BYTES]) -> Self {
        Self {
            played: Point::new(column, row),
            best: (best_column != NO_MOVE).then_some(Point::new(best_column, best_row)),
            win_rate: f32::from(u16::from_le_bytes([low, high])) / f32::from(u16::MAX),
        }
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::RuleSet;

    use super::*;

    /// Each turn is the column of its best move, if it was searched, and its win rate.
    fn record(turns: &[(Option<u8>, f32)]) -> Record {
        let turn = |(column, &(best, win_rate)): (u8, &(Option<u8>, f32))| Turn {
            played: Point::new(column, 0),
            best: best.map(|column| Point::new(column, 0)),
            win_rate,
        };
        let variant = variant_of(RuleSet::Standard).with_size(20).unwrap();
        Record { variant, turns: (0..).zip(turns).map(turn).collect(), half_points: 2 }
    }

    #[test]
    fn a_game_comes_back_from_its_bytes_and_a_damaged_one_does_not() {
        let game = record(&[(None, 0.0), (Some(7), 1.0)]);
        let mut bytes = game.to_bytes();
        assert_eq!(Record::all_in(&bytes), Some(vec![game]));
        assert_eq!(Record::all_in(&bytes[..bytes.len() - 1]), None);
        bytes[4] = 1;
        assert_eq!(Record::all_in(&bytes), None, "two stones on one point");
    }

    #[test]
    fn the_result_flows_back_as_far_as_a_move_that_was_not_the_best() {
        let mut game = record(&[(Some(9), 0.5), (Some(1), 0.5), (None, 0.5), (Some(3), 0.5)]);
        game.apply_td_lambda(0.5);
        let win_rates: Vec<_> = game.turns.iter().map(|turn| turn.win_rate).collect();
        assert_eq!(win_rates, [0.5, 0.375, 0.75, 0.25]);
    }
}
