//! The two lines that say what is going on.

use std::f32::consts::TAU;
use std::time::Duration;

use eframe::egui::{Color32, Label, Rect, RichText, Ui, vec2};
use heibai_protocol::Score;
use heibai_rules::Move;
use heibai_rules::gomoku::ThreatKind;

use super::widgets::{button_at, place};
use super::{Scene, result};
use crate::app::Action;
use crate::flow::{Progress, Question, Seat};
use crate::setup::Style;
use crate::theme;

pub const HEIGHT: f32 = 62.0;
/// The dots move in steps, which leaves the processor to the engine.
const DOT_STEP: Duration = Duration::from_millis(200);

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    ui.painter().rect_filled(rect, theme::RADIUS, theme::CARD);
    let mut inner = rect.shrink2(vec2(14.0, 10.0));
    if scene.app.lacks_a_player() {
        let slot = inner.with_min_x(inner.right() - 84.0).shrink2(vec2(0.0, 5.0));
        let retry = theme::primary_button(scene.texts.get("try-again"));
        if button_at(ui, slot, true, retry).clicked() {
            scene.act(Action::RetryEngines);
        }
        inner.set_right(slot.left());
    } else if scene.app.flow.question().is_some() {
        thinking_dots(ui, inner);
        inner.set_right(inner.right() - 36.0);
    }
    let detail = detail(scene);
    if detail.is_none() {
        inner = inner.shrink2(vec2(0.0, 10.0));
    }
    place(ui, "status", inner, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add(Label::new(RichText::new(headline(scene)).size(17.0)).truncate());
        if let Some((text, color)) = detail {
            ui.add(Label::new(RichText::new(text).size(14.0).color(color)).truncate());
        }
    });
}

fn headline(scene: &Scene) -> String {
    let Scene { app, texts, .. } = scene;
    let mover = app.flow.position().to_move();
    if let Some(outcome) = app.flow.outcome() {
        return result::verdict(scene, outcome);
    }
    match app.flow.question().map(|question| question.seat) {
        _ if app.lacks_a_player() => texts.get("engine-down"),
        Some(Seat::Opponent) => texts.get("computer-thinking"),
        Some(Seat::Watched(color)) => texts.about("color-thinking", color),
        Some(Seat::Adviser) => texts.get("finding-hint"),
        None if app.flow.lone_person() == Some(mover) => texts.get("your-turn"),
        None => texts.about("turn", mover),
    }
}

fn detail(scene: &Scene) -> Option<(String, Color32)> {
    let Scene { app, texts, .. } = scene;
    let flow = &app.flow;
    if flow.outcome().is_some() {
        Some((result::margin(scene), theme::FAINT))
    } else if let Some((point, foul)) = flow.refusal() {
        let (square, foul) =
            (flow.game().variant().move_name(Move::Place(point)), texts.foul(foul));
        Some((texts.with("forbidden", &[("square", &square), ("foul", &foul)]), theme::WARNING))
    } else if let Some(hint) = flow.hint() {
        let square = flow.game().variant().move_name(hint);
        Some((texts.with("hinted", &[("square", &square)]), theme::HINT))
    } else if let Some(color) = flow.passed() {
        let id = if flow.lone_person() == Some(color) { "you-passed" } else { "passed" };
        Some((texts.about(id, color), theme::GOLD))
    } else if let Some(&Question { seat, progress: Some(progress), .. }) = flow.question() {
        Some((describe_progress(scene, seat, progress), theme::FAINT))
    } else if flow.is_paused() {
        Some((texts.get("paused"), theme::FAINT))
    } else {
        warning(scene).map(|text| (text, theme::WARNING))
    }
}

/// The worst threat that the mover must answer.
fn warning(scene: &Scene) -> Option<String> {
    let (attacker, threats) =
        scene.app.settings.display.threats.then(|| scene.app.flow.threats())?;
    let id = match threats.first()?.kind {
        ThreatKind::Four => "threat-four",
        ThreatKind::OpenThree => "threat-three",
    };
    Some(scene.texts.about(id, attacker))
}

fn describe_progress(scene: &Scene, seat: Seat, progress: Progress) -> String {
    let Scene { app, texts, .. } = scene;
    let computer = app.computer(seat);
    let depth = progress.depth.map(|depth| texts.with("depth-reached", &[("depth", &depth)]));
    let score = progress.score.map(|score| {
        let centi = match score {
            Score::Centi(centi) => centi,
            Score::Mate(plies) => {
                let id = if plies > 0 { "sees-win" } else { "sees-loss" };
                return texts.with(id, &[("moves", &plies.unsigned_abs().div_ceil(2))]);
            }
        };
        let units = f64::from(centi) / 100.0;
        let (id, score) = match (computer.engine, computer.style) {
            // The classic style's values are its own points, and not discs.
            (None, Style::Classic) => ("evaluation", format!("{centi:+}")),
            _ if progress.exact => ("exact-score", format!("{units:+}")),
            _ => ("evaluation", format!("{units:+.1}")),
        };
        texts.with(id, &[("score", &score)])
    });
    depth.into_iter().chain(score).collect::<Vec<_>>().join(" · ")
}

fn thinking_dots(ui: &Ui, within: Rect) {
    let step = (ui.input(|input| input.time) / DOT_STEP.as_secs_f64() % 4.0).floor() as f32;
    for dot in [0.0, 1.0, 2.0] {
        let glow = 0.65 + 0.35 * ((step - dot) * TAU / 4.0).cos();
        let center = within.right_center() - vec2(27.0 - 12.0 * dot, 0.0);
        ui.painter().circle_filled(center, 3.5, theme::GOLD.gamma_multiply(glow));
    }
    ui.ctx().request_repaint_after(DOT_STEP);
}
