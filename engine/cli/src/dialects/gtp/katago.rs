//! KataGo's commands for the rules and for the network's own output.

use anyhow::{Context, Result};
use heibai_neural::{Evaluation, Symmetry};
use heibai_rules::Color;

use super::Gtp;
use crate::session::katago;

impl Gtp {
    pub(super) fn set_katago_rules(&mut self, text: &str) -> Result<()> {
        let rules = match text.starts_with('{') {
            true => serde_json::from_str(text).context("the rules are not valid JSON")?,
            false => text.into(),
        };
        self.set_rules(katago::rule_set(&rules)?.name())
    }

    /// For the symmetry with this number, or else for all eight.
    pub(super) fn raw_nn(&self, number: Option<u8>) -> Result<String> {
        let symmetries =
            Symmetry::ALL.into_iter().filter(|it| number.is_none_or(|n| n == it.number()));
        let describe = |symmetry: Symmetry| {
            let evaluation = self.session.raw_evaluation(symmetry)?;
            Ok(format!("symmetry {}\n{}", symmetry.number(), self.write_raw(&evaluation)))
        };
        Ok(symmetries.map(describe).collect::<Result<Vec<_>>>()?.join("\n"))
    }

    fn write_raw(&self, evaluation: &Evaluation) -> String {
        let Evaluation { win, loss, no_result, score, score_deviation, lead, .. } = *evaluation;
        let (win, loss, sign) = match self.session.position().to_move() {
            Color::White => (win, loss, 1.0),
            Color::Black => (loss, win, -1.0),
        };
        let (value_error, score_error) = evaluation.errors.unwrap_or((-1.0, -1.0));
        let rows = |values: &[String]| {
            let rows = values.chunks_exact(self.session.variant().size().into());
            rows.map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
        };
        let prior = |prior: &Option<f32>| prior.map_or("    NAN".into(), |it| format!("{it:.6}"));
        let policy: Vec<_> = evaluation.policy.iter().map(prior).collect();
        let ownership: Vec<_> =
            evaluation.ownership.iter().map(|own| format!("{:.7}", sign * own)).collect();
        [
            format!("whiteWin {win:.6}"),
            format!("whiteLoss {loss:.6}"),
            format!("noResult {no_result:.6}"),
            format!("whiteLead {:.3}", sign * lead),
            format!("whiteScoreSelfplay {:.3}", sign * score),
            format!("whiteScoreSelfplaySq {:.3}", score.powi(2) + score_deviation.powi(2)),
            format!("varTimeLeft {:.3}", evaluation.variance_time),
            format!("shorttermWinlossError {value_error:.3}"),
            format!("shorttermScoreError {score_error:.3}"),
            format!("policy\n{}", rows(&policy[..ownership.len()])),
            format!("policyPass {}", policy[ownership.len()]),
            format!("whiteOwnership\n{}", rows(&ownership)),
        ]
        .join("\n")
    }
}
