//! GTP's questions about the end of a game.

use std::cmp::Ordering;

use heibai_protocol::gtp::{Status, capitals};
use heibai_rules::Point;

use super::Gtp;
use crate::dialects::point_list;

impl Gtp {
    pub(super) fn final_score(&mut self) -> String {
        let lead = self.session.counted().black_lead();
        match lead.partial_cmp(&0.0) {
            Some(Ordering::Greater) => format!("B+{lead}"),
            Some(Ordering::Less) => format!("W+{}", -lead),
            _ => "0".to_owned(),
        }
    }

    /// A line for each chain. Every stone has exactly one status.
    pub(super) fn final_status_list(&mut self, wanted: Status) -> String {
        let position = self.session.counted();
        let Some(go) = position.as_go() else { return String::new() };
        let seki = go.count().seki();
        let status = |stone: &Point| match (go.dead().contains(stone), seki.contains(stone)) {
            (true, _) => Status::Dead,
            (false, true) => Status::Seki,
            (false, false) => Status::Alive,
        };
        let line_led_by = |stone| {
            let mut chain = go.chain(stone);
            chain.sort_unstable();
            (chain[0] == stone).then(|| capitals(&point_list(position.variant(), chain)))
        };
        let stones = position.stones().map(|(stone, _)| stone).filter(|it| status(it) == wanted);
        stones.filter_map(line_led_by).collect::<Vec<_>>().join("\n")
    }
}
