//! The moves of live analysis, each with what it loses against the best.

use heibai_protocol::{Info, Score};
use heibai_rules::{Move, Position};
use heibai_study::{Unit, Value};

/// A smaller loss would be shown as 0.0.
const LEAST_LOSS: f32 = 0.05;

pub struct Candidate<'a> {
    pub info: &'a Info,
    pub played: Move,
    /// From 1. `None` if it is not among the best moves that were asked for.
    pub rank: Option<usize>,
    /// It is 0 for the best move and for those that are as good, and for no other.
    pub loss: Option<f32>,
}

/// The best move first.
pub struct Candidates<'a> {
    pub moves: Vec<Candidate<'a>>,
    pub unit: Unit,
}

impl<'a> Candidates<'a> {
    /// Only the first `count` get a rank.
    pub fn of(infos: &'a [Info], position: &Position, count: usize) -> Self {
        let value = |info| Some(Value::of(info, position)?.for_side(position.to_move()));
        let unit =
            Unit::of(position.variant()).fitting(&Vec::from_iter(infos.iter().filter_map(value)));
        let candidate = |(index, info): (usize, &'a Info)| {
            let best = &infos[0];
            let gap = value(best)
                .zip(value(info))
                .map(|(best, this)| best.measure(unit) - this.measure(unit));
            // A tree search's later moves may have a better mean, on too few visits to be believed.
            let is_second = index > 0
                && (info.visits.is_some()
                    || matches!(best.score, Some(Score::Mate(_))) && info.score != best.score);
            let loss = gap.map(|gap| match gap {
                _ if is_second => gap.max(LEAST_LOSS),
                ..LEAST_LOSS => 0.0,
                _ => gap,
            });
            let rank = (index < count).then_some(index + 1);
            Some(Candidate { info, played: *info.line.first()?, rank, loss })
        };
        Self { moves: infos.iter().enumerate().filter_map(candidate).collect(), unit }
    }

    pub fn find(&self, played: Move) -> Option<&Candidate<'a>> {
        self.moves.iter().find(|candidate| candidate.played == played)
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::Variant;

    use super::*;

    #[test]
    fn equally_good_moves_are_all_best_and_the_rest_lose_the_difference() {
        let position = Position::start(Variant::default());
        let info = |(played, centi)| {
            let mut info = Info::new(vec![played]);
            info.score = Some(Score::Centi(centi));
            info
        };
        let infos: Vec<_> =
            position.legal_moves().into_iter().zip([2000, 2000, 800, -400]).map(info).collect();
        let losses: Vec<_> = Candidates::of(&infos, &position, 3)
            .moves
            .iter()
            .map(|it| (it.rank, it.loss.unwrap()))
            .collect();
        assert_eq!(losses, [(Some(1), 0.0), (Some(2), 0.0), (Some(3), 12.0), (None, 24.0)]);
    }
}
