//! The review tab: progress, the graph, the worst mistakes, each side's summary, and practice.

use eframe::egui::{
    Align2, Button, FontId, Label, ProgressBar, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};
use heibai_rules::Color;
use heibai_study::{Effort, Review, ReviewedMove, SideSummary};

use super::graph;
use crate::app::{Action, ReviewJob};
use crate::flow::Step;
use crate::views::board::small_stone;
use crate::views::common::{
    BUTTON_HEIGHT, Scene, button_at, card, cut_top, part, place, table_row, theme, values,
};

/// The graph's share of the tab, and its least and greatest height.
const GRAPH_SHARE: f32 = 0.24;
const GRAPH_HEIGHTS: (f32, f32) = (44.0, 150.0);
const WORST: usize = 5;

pub fn show(ui: &mut Ui, scene: &mut Scene, mut rect: Rect) {
    let open = scene.app.advice.review.as_ref();
    if let Some(open) = open {
        let height = (rect.height() * GRAPH_SHARE).clamp(GRAPH_HEIGHTS.0, GRAPH_HEIGHTS.1);
        place(ui, "graph", cut_top(&mut rect, height), |ui| {
            graph::show(ui, scene, &open.review, height)
        });
    }
    card(ui, "review", rect, |ui| match open {
        Some(open) if open.is_running => progress(ui, scene, open),
        Some(open) if open.review.is_complete() => {
            findings(ui, scene, &open.review);
            offers(ui, scene, "review-game");
        }
        Some(open) => {
            offers(ui, scene, "review-on");
            findings(ui, scene, &open.review);
        }
        None => {
            ui.add(Label::new(theme::faint(scene.texts.get("review-help"))).wrap());
            offers(ui, scene, "review-game");
        }
    });
}

/// The buttons that start a review, and the practice that is due.
fn offers(ui: &mut Ui, scene: &mut Scene, usual: &str) {
    let (texts, has_moves) = (scene.texts, scene.flow.nodes().len() > 1);
    let efforts = [(usual, Effort::Normal), ("review-deep", Effort::Deep)];
    buttons(ui, scene, efforts.map(|(id, it)| (texts.get(id), has_moves, Action::Review(it))));
    let due = scene.app.due_problems().len();
    if due > 0 {
        let label = texts.with("practise-due", &[("count", &due)]);
        buttons(ui, scene, [(label, true, Action::Practise(None))]);
    }
}

fn progress(ui: &mut Ui, scene: &mut Scene, open: &ReviewJob) {
    let (done, all) = open.review.progress();
    ui.label(scene.texts.with("review-progress", &[("done", &done), ("all", &all)]));
    ui.add(ProgressBar::new(done as f32 / all.max(1) as f32).desired_height(6.0).fill(theme::GOLD));
    buttons(ui, scene, [(scene.texts.get("cancel"), true, Action::CancelReview)]);
}

fn findings(ui: &mut Ui, scene: &mut Scene, review: &Review) {
    let (texts, mistakes) = (scene.texts, review.mistakes());
    let has_values = review.moves().iter().any(|reviewed| reviewed.loss.is_some());
    let heading = match mistakes.is_empty() {
        true if !has_values && review.is_complete() => "review-no-values",
        true => "review-no-mistakes",
        false => "review-worst",
    };
    ui.add(Label::new(theme::faint(texts.get(heading))).wrap());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        mistakes.iter().take(WORST).for_each(|it| mistake(ui, scene, review, it));
    });
    let erred = |side| mistakes.iter().any(|mistake| mistake.color == side);
    let practise = |side, label| (label, erred(side), Action::Practise(Some(side)));
    match scene.flow.local_side() {
        Some(side) => buttons(ui, scene, [practise(side, texts.get("practise-mine"))]),
        None => {
            buttons(ui, scene, Color::BOTH.map(|it| practise(it, texts.about("practise-side", it))))
        }
    }
    summary(ui, scene, review);
    buttons(ui, scene, [(texts.get("annotate"), true, Action::Annotate)]);
}

/// A click shows the position in which it was made.
fn mistake(ui: &mut Ui, scene: &mut Scene, review: &Review, mistake: &ReviewedMove) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click());
    let spoken = values::of_reviewed(scene, mistake, review.unit());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &spoken));
    let before = scene.flow.tree()[mistake.node].parent();
    scene.actions.extend(before.filter(|_| response.clicked()).map(|it| Action::Go(Step::To(it))));
    if before == Some(scene.flow.node()) {
        ui.painter().rect_filled(rect, 5, ui.visuals().selection.bg_fill);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5, theme::RAISED);
    }
    let name = |played| scene.texts.move_name(review.variant(), played);
    let better =
        mistake.better.first().map(|&it| scene.texts.with("better", &[("move", &name(it))]));
    let loss = values::loss(mistake.loss.unwrap_or_default(), review.unit());
    let at = |x| rect.left_center() + vec2(x, 0.0);
    small_stone(ui.painter(), at(44.0), 6.0, mistake.color);
    for (x, align, text, ink) in [
        (30.0, Align2::RIGHT_CENTER, mistake.number.to_string(), theme::FAINT),
        (56.0, Align2::LEFT_CENTER, name(mistake.played), theme::TEXT),
        (142.0, Align2::RIGHT_CENTER, loss, values::grade_color(mistake.grade)),
        (160.0, Align2::LEFT_CENTER, better.unwrap_or_default(), theme::HINT),
    ] {
        ui.painter().text(at(x), align, text, FontId::proportional(14.0), ink);
    }
}

fn summary(ui: &mut Ui, scene: &Scene, review: &Review) {
    let (texts, sides) = (scene.texts, Color::BOTH.map(|color| review.summary(color)));
    let figures = |figure: &dyn Fn(&SideSummary) -> String| sides.each_ref().map(figure);
    let rows = [
        ("summary-mean-loss", figures(&|side| values::loss(side.mean_loss, review.unit()))),
        ("summary-best", figures(&|side| format!("{}/{}", side.best, side.moves))),
        ("summary-inaccuracies", figures(&|side| side.inaccuracies.to_string())),
        ("summary-mistakes", figures(&|side| side.mistakes.to_string())),
        ("summary-blunders", figures(&|side| side.blunders.to_string())),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        table_row(ui, "", Color::BOTH.map(|color| theme::faint(texts.color(color))));
        for (id, figures) in rows {
            table_row(ui, &texts.get(id), figures.map(RichText::new));
        }
    });
}

/// A row of buttons, each with its label, whether it can be pressed, and what it does.
fn buttons<const N: usize>(ui: &mut Ui, scene: &mut Scene, buttons: [(String, bool, Action); N]) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT));
    for (index, (label, enabled, action)) in buttons.into_iter().enumerate() {
        let slot = part(row.shrink2(vec2(0.0, 2.0)), index, N);
        if button_at(ui, slot, enabled, Button::new(label)).clicked() {
            scene.act(action);
        }
    }
}
