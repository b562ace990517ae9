//! Turns a playout's final position into a result under the game's rules, and into a reward.

use heibai_rules::go::Count;
use heibai_rules::{Color, Game, go};

use super::board::Board;
use super::ownership::{Ownership, sign};
use super::tree::Value;

/// Playouts count area. Territory is area less the stones played, which gives the same result as
/// awarding this to the side that passes first (the button of button Go).
const FIRST_PASS_BONUS: f32 = 0.5;

/// The scores of playouts spread over about this share of the unsettled points.
const SPREAD: f32 = 0.2;
const MIN_SPREAD: f32 = 2.0;

pub struct Scoring {
    /// What the rules add to Black's lead in area.
    offset: f32,
    first_pass_bonus: f32,
    /// Black's expected lead at the root, where the score utility is steepest.
    centre: f32,
    /// The typical distance of a playout's score from `centre`.
    pub spread: f32,
    /// Whether two passes leave every stone alive.
    pub all_stones_live: bool,
}

impl Scoring {
    pub fn new(game: &Game, board: &Board, ownership: &Ownership, count: Option<&Count>) -> Self {
        let (rules, position) = (game.variant().rules(), game.position());
        let white = count.map(|count| count.sum(Color::White)).unwrap_or_default();
        let (mut offset, mut first_pass_bonus) =
            (-white.komi.points() - white.handicap as f32, 0.0);
        if let (go::Scoring::Territory, Some(go)) = (rules.scoring(), position.as_go()) {
            let on_board: f32 = position.stones().map(|(_, color)| sign(color)).sum();
            let lost = go.prisoners(Color::White) as f32 - go.prisoners(Color::Black) as f32;
            first_pass_bonus = FIRST_PASS_BONUS;
            offset -= on_board + lost + first_pass_bonus * sign(position.to_move());
        }
        Self {
            offset,
            first_pass_bonus,
            centre: ownership.area_lead(board) + offset,
            spread: (SPREAD * ownership.unsettled_points(board)).max(MIN_SPREAD),
            all_stones_live: !rules.has_dead_stones(),
        }
    }

    /// Black's result for a lead in area. `first_pass` is the side that passed first in the tree.
    #[inline]
    pub fn result(&self, area_lead: i32, first_pass: Option<Color>) -> Value {
        let lead =
            area_lead as f32 + self.offset + first_pass.map_or(0.0, sign) * self.first_pass_bonus;
        Value::of(lead)
    }

    /// Black's reward, from 0 to 1. The score's share keeps the search playing well in a decided
    /// game.
    #[inline]
    pub fn reward(&self, result: Value, score_share: f32) -> f32 {
        let deviation = (result.lead - self.centre) / self.spread;
        let points = 0.5 + 0.5 * deviation / (1.0 + deviation * deviation).sqrt();
        result.win_rate + score_share * (points - result.win_rate)
    }
}
