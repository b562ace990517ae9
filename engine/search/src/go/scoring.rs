//! From the end of a playout to a result under the game's rules, and to a reward.

use heibai_rules::{Color, Game, RuleSet};

use super::board::Board;
use super::survey::{Survey, sign};
use super::tree::Prospect;

/// Playouts count area. Territory is area less the stones played, and it comes out the same if
/// the first side to pass is given this much instead.
const FIRST_PASS_WORTH: f32 = 0.5;

/// Playouts' scores spread over about this share of the points that are still open.
const SPREAD: f32 = 0.2;
const LEAST_SPREAD: f32 = 2.0;

pub struct Scoring {
    /// What the rules add to Black's lead in area.
    offset: f32,
    first_pass_worth: f32,
    /// Black's expected lead at the root, around which a point is worth most.
    centre: f32,
    /// How far playouts usually stray from it.
    pub spread: f32,
    /// Whether two passes leave every stone alive.
    pub counts_as_it_stands: bool,
}

impl Scoring {
    pub fn new(game: &Game, board: &Board, survey: &Survey) -> Self {
        let (rules, position) = (game.variant().rules(), game.position());
        let white = position.as_go().map(|go| go.count().sum(Color::White)).unwrap_or_default();
        let (mut offset, mut first_pass_worth) =
            (-white.komi.points() - white.handicap as f32, 0.0);
        if let (RuleSet::Japanese, Some(go)) = (rules, position.as_go()) {
            let on_board: f32 = position.stones().map(|(_, color)| sign(color)).sum();
            let lost = go.prisoners(Color::White) as f32 - go.prisoners(Color::Black) as f32;
            first_pass_worth = FIRST_PASS_WORTH;
            offset -= on_board + lost + first_pass_worth * sign(position.to_move());
        }
        Self {
            offset,
            first_pass_worth,
            centre: survey.area_lead(board) + offset,
            spread: (SPREAD * survey.open_points(board)).max(LEAST_SPREAD),
            counts_as_it_stands: rules == RuleSet::TrompTaylor,
        }
    }

    /// Black's result for a lead in area. `first_pass` is the side that passed first in the tree.
    #[inline]
    pub fn result(&self, area_lead: i32, first_pass: Option<Color>) -> Prospect {
        let lead =
            area_lead as f32 + self.offset + first_pass.map_or(0.0, sign) * self.first_pass_worth;
        Prospect::of(lead)
    }

    /// Black's reward, from 0 to 1. The share for points keeps a decided game worth playing well.
    #[inline]
    pub fn reward(&self, result: Prospect, share_for_points: f32) -> f32 {
        let surprise = (result.lead - self.centre) / self.spread;
        let points = 0.5 + 0.5 * surprise / (1.0 + surprise * surprise).sqrt();
        result.win_rate + share_for_points * (points - result.win_rate)
    }
}
