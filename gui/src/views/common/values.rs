//! An engine's values in words and figures. Each is for the side to move.

use heibai_protocol::{Info, Score};
use heibai_rules::Move;
use heibai_study::{ReviewedMove, Unit, Value};

use super::scene::Scene;
use crate::flow::{EngineRole, Progress};
use crate::games::{Valuation, features, move_number};
use crate::settings::Style;

pub fn of_progress(scene: &Scene, role: EngineRole, progress: &Progress) -> String {
    let Scene { app, texts, .. } = scene;
    let computer = app.computer(role);
    // A tree search's depth says little, and its chance to win says more.
    let effort = match progress.win_rate {
        Some(rate) => Some(texts.with("win-rate", &[("percent", &percent(rate))])),
        None => progress.depth.map(|depth| texts.with("depth-reached", &[("depth", &depth)])),
    };
    let score = progress.score.map(|score| {
        let centi = match score {
            Score::Centi(centi) => centi,
            Score::Mate(plies) => {
                let id = if plies > 0 { "sees-win" } else { "sees-loss" };
                return texts.with(id, &[("moves", &plies.unsigned_abs().div_ceil(2))]);
            }
        };
        let (id, score) = match (computer.engine, computer.style) {
            // The classic style's values are its own points, and not discs.
            (None, Style::Classic)
                if features(app.game()).valuation != Valuation::WinRateAndLead =>
            {
                ("evaluation", format!("{centi:+}"))
            }
            _ if progress.exact => ("exact-score", units(centi, true)),
            _ => ("evaluation", units(centi, false)),
        };
        texts.with(id, &[("score", &score)])
    });
    effort.into_iter().chain(score).collect::<Vec<_>>().join(" · ")
}

pub fn of_candidate(scene: &Scene, info: &Info) -> String {
    let &Info { depth, score, exact, .. } = info;
    let progress =
        Progress { depth, score, exact, win_rate: win_rate(scene, info), line: Vec::new() };
    let text = of_progress(scene, EngineRole::Analyst, &progress);
    if text.is_empty() { scene.texts.get("engines-choice") } else { text }
}

/// What fits on a stone: the main figure, and a lesser one.
pub fn brief(scene: &Scene, info: &Info) -> (String, Option<String>) {
    let exact = info.exact.then(|| scene.texts.get("exact"));
    match (info.score, win_rate(scene, info)) {
        (Some(Score::Mate(plies)), _) => {
            let id = if plies > 0 { "brief-win" } else { "brief-loss" };
            (scene.texts.get(id), Some(plies.unsigned_abs().div_ceil(2).to_string()))
        }
        (Some(Score::Centi(centi)), Some(rate))
            if features(scene.app.game()).valuation == Valuation::WinRateAndLead =>
        {
            (units(centi, false), Some(format!("{}%", percent(rate))))
        }
        (_, Some(rate)) => (format!("{}%", percent(rate)), exact),
        (Some(Score::Centi(centi)), None) => (units(centi, info.exact), exact),
        (None, None) => (String::new(), None),
    }
}

/// A move's number and name, with what it lost and what was better.
pub fn of_reviewed(scene: &Scene, reviewed: &ReviewedMove, unit: Unit) -> String {
    let name = |played| scene.texts.move_name(scene.flow.game().variant(), played);
    let verdict = match reviewed.loss.filter(|&loss| loss > 0.0) {
        Some(loss) => cost(scene, reviewed.played, loss, unit),
        None => name(reviewed.played),
    };
    let better =
        reviewed.better.first().map(|&it| scene.texts.with("better", &[("move", &name(it))]));
    let parts: Vec<_> = [verdict].into_iter().chain(better).collect();
    format!("{}. {}", move_number(scene.flow.tree(), reviewed.node), parts.join(" · "))
}

/// What a move loses, in words.
pub fn cost(scene: &Scene, played: Move, loss: f32, unit: Unit) -> String {
    let name = scene.texts.move_name(scene.flow.game().variant(), played);
    scene.texts.with(&format!("loses-{unit}"), &[("move", &name), ("loss", &format!("{loss:.1}"))])
}

/// A large count in a few letters, such as `31M`.
pub fn abbreviated(count: u64) -> String {
    let (size, letter) = match count {
        0..1000 => return count.to_string(),
        1000..999_500 => (1e3, 'k'),
        999_500..999_500_000 => (1e6, 'M'),
        _ => (1e9, 'G'),
    };
    let amount = count as f64 / size;
    format!("{amount:.*}{letter}", usize::from(amount < 9.95))
}

/// The names of a line's first moves.
pub fn line(scene: &Scene, moves: &[Move], most: usize) -> String {
    let name = |&played| scene.texts.move_name(scene.flow.game().variant(), played);
    moves.iter().take(most).map(name).collect::<Vec<_>>().join(" ")
}

fn win_rate(scene: &Scene, info: &Info) -> Option<f32> {
    let position = scene.flow.position();
    match features(scene.app.game()).valuation {
        Valuation::Lead => None,
        Valuation::WinRate => {
            Some(Value::of(info, position)?.for_side(position.to_move()).win_rate)
        }
        Valuation::WinRateAndLead => info.win_rate,
    }
}

fn units(centi: i32, is_exact: bool) -> String {
    let units = f64::from(centi) / 100.0;
    if is_exact { format!("{units:+}") } else { format!("{units:+.1}") }
}

pub fn percent(rate: f32) -> i32 {
    (rate * 100.0).round() as i32
}
