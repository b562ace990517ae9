//! A search's reports as a response of KataGo's analysis protocol.

use heibai_protocol::gtp::capitals;
use heibai_rules::{Color, Move, Position};
use heibai_search::Report;
use serde_json::{Value, json};

use super::query::Job;

pub fn without_results(job: &Job) -> Value {
    json!({ "id": job.query.id, "turnNumber": job.turn, "isDuringSearch": false, "noResults": true })
}

/// Builds the responses for one position.
pub struct Responses<'a> {
    pub job: &'a Job,
    pub position: &'a Position,
    /// The network's priors, with -1 for an illegal move, if they were asked for.
    pub policy: Option<Vec<f32>>,
}

impl Responses<'_> {
    /// `lines` are in order of rank.
    pub fn of(&self, lines: &[Report], is_during_search: bool) -> Value {
        let (query, mover) = (&self.job.query, self.position.to_move());
        let Some(best) = lines.first() else { return without_results(self.job) };
        let mut root = self.values(best);
        root["visits"] = (1 + lines.iter().filter_map(|line| line.visits).sum::<u64>()).into();
        root["currentPlayer"] = if mover == Color::Black { "B" } else { "W" }.into();
        let mut response = json!({
            "id": query.id,
            "turnNumber": self.job.turn,
            "isDuringSearch": is_during_search,
            "rootInfo": root,
            "moveInfos": lines.iter().map(|line| self.move_info(line)).collect::<Vec<_>>(),
        });
        if let Some(ownership) = &best.ownership {
            let sign = if query.perspective(mover) == Color::Black { 1.0 } else { -1.0 };
            response["ownership"] = ownership.iter().map(|own| rounded(sign * own)).collect();
        }
        if let Some(policy) = &self.policy {
            response["policy"] = policy.iter().copied().map(rounded).collect();
        }
        response
    }

    fn move_info(&self, line: &Report) -> Value {
        let name = |&played: &Move| capitals(&self.position.variant().move_name(played));
        let mut info = self.values(line);
        info["move"] = line.line.first().map(name).into();
        info["order"] = (line.rank - 1).into();
        info["visits"] = line.visits.unwrap_or(0).into();
        info["prior"] = rounded(line.prior.unwrap_or(0.0));
        info["lcb"] = rounded(self.win_rate(line.lower_bound.or(line.win_rate)));
        info["pv"] = line.line.iter().map(name).collect();
        info
    }

    fn values(&self, line: &Report) -> Value {
        let lead = line.centi as f32 / if self.is_for_mover() { 100.0 } else { -100.0 };
        let win_rate = self.win_rate(line.win_rate);
        json!({
            "winrate": rounded(win_rate),
            "utility": rounded(2.0 * win_rate - 1.0),
            "scoreLead": rounded(lead),
            "scoreMean": rounded(lead),
            "scoreSelfplay": rounded(lead),
            "scoreStdev": rounded(line.score_deviation.unwrap_or(0.0)),
        })
    }

    fn win_rate(&self, for_mover: Option<f32>) -> f32 {
        for_mover.map_or(0.5, |rate| if self.is_for_mover() { rate } else { 1.0 - rate })
    }

    fn is_for_mover(&self) -> bool {
        self.job.query.perspective(self.position.to_move()) == self.position.to_move()
    }
}

fn rounded(number: f32) -> Value {
    ((f64::from(number) * 1e6).round() / 1e6).into()
}
