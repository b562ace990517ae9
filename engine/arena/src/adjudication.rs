//! Ends a game early when both engines' scores agree on its result.

use std::num::NonZeroUsize;
use std::str::FromStr;

use heibai_records::match_results::Thinking;
use heibai_rules::{Color, Outcome};

use crate::{SettingError, Settings};

/// A score that both engines must report for some moves in a row. It parses from `MOVES,CP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threshold {
    pub(crate) moves: NonZeroUsize,
    pub(crate) centi: u32,
}

impl FromStr for Threshold {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let read = || {
            let (moves, centi) = text.split_once(',')?;
            Some(Self { moves: moves.trim().parse().ok()?, centi: centi.trim().parse().ok()? })
        };
        read().ok_or_else(|| {
            SettingError::expected("MOVES,CP with MOVES above 0, such as 3,800", text)
        })
    }
}

pub(crate) struct Adjudicator {
    win: Option<Threshold>,
    draw: Option<Threshold>,
    /// Black's lead after each search by Black's engine, and by White's.
    leads: [Vec<Option<i64>>; 2],
}

impl Adjudicator {
    pub fn new(settings: &Settings) -> Self {
        Self {
            win: settings.adjudicate_win,
            draw: settings.adjudicate_draw,
            leads: Default::default(),
        }
    }

    pub fn add(&mut self, mover: Color, thinking: &Thinking) {
        let mate = thinking.mate.map(|plies| if plies > 0 { i64::MAX } else { -i64::MAX });
        let lead = mate.or(thinking.score.map(i64::from));
        let for_black = |lead: i64| if mover == Color::Black { lead } else { -lead };
        self.leads[mover.index()].push(lead.map(for_black));
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.both_report(self.win, |lead, centi| lead >= centi.max(1)) {
            Some(Outcome::Win(Color::Black))
        } else if self.both_report(self.win, |lead, centi| -lead >= centi.max(1)) {
            Some(Outcome::Win(Color::White))
        } else {
            self.both_report(self.draw, |lead, centi| lead.abs() <= centi).then_some(Outcome::Draw)
        }
    }

    fn both_report(&self, threshold: Option<Threshold>, holds: fn(i64, i64) -> bool) -> bool {
        let Some(Threshold { moves, centi }) = threshold else { return false };
        let holds = |lead: &&Option<i64>| lead.is_some_and(|lead| holds(lead, centi.into()));
        self.leads
            .iter()
            .all(|leads| leads.iter().rev().take_while(holds).nth(moves.get() - 1).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outcome after each side in turn, Black first, has reported these scores of its own.
    fn outcome(scores: &str) -> Option<Outcome> {
        let (win, draw) = ("2,500".parse().ok(), "2,10".parse().ok());
        let mut adjudicator = Adjudicator { win, draw, leads: Default::default() };
        for (score, mover) in scores.split(' ').zip(Color::BOTH.into_iter().cycle()) {
            let mate = score.strip_prefix('M').and_then(|plies| plies.parse().ok());
            adjudicator
                .add(mover, &Thinking { score: score.parse().ok(), mate, ..Thinking::default() });
        }
        adjudicator.outcome()
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        assert_eq!(outcome("0 0 500 -900 M5 -500"), Some(Outcome::Win(Color::Black)));
        assert_eq!(outcome("-600 600 M-4 M3"), Some(Outcome::Win(Color::White)));
        assert_eq!(outcome("90 -10 10 0 -3"), Some(Outcome::Draw));
        for scores in
            ["600 -600 600", "600 600 600 600", "600 -600 600 -499", "0 0 0 none", "0 0 M1 0"]
        {
            assert_eq!(outcome(scores), None, "{scores}");
        }
    }
}
