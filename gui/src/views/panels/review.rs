//! The review: its progress, each side's accuracy and worst moves, and practice.

use eframe::egui::{
    Align2, Button, Label, ProgressBar, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};
use heibai_rules::Color;
use heibai_study::{Effort, Review, ReviewedMove, SideSummary};

use crate::app::{Action, ReviewJob};
use crate::flow::Step;
use crate::games::move_number;
use crate::views::board::small_stone;
use crate::views::common::theme::{BODY_SIZE, SMALL_SIZE};
use crate::views::common::{
    ROW_HEIGHT, Scene, button_at, columns, highlight, loss, part, scrolled, table_row, theme,
    values, write,
};

/// For each side.
const WORST: usize = 3;
const BUTTONS_HEIGHT: f32 = 32.0;

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    scrolled(ui, "review", rect.shrink2(vec2(4.0, 0.0)), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        match &scene.app.current.review {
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
                ui.add_space(4.0);
                offers(ui, scene, "review-game");
            }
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
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(scene.texts.with("review-progress", &[("done", &done), ("all", &all)]));
    ui.add(
        ProgressBar::new(done as f32 / all.max(1) as f32).desired_height(6.0).fill(theme::PRIMARY),
    );
    buttons(ui, scene, [(scene.texts.get("cancel"), true, Action::CancelReview)]);
}

fn findings(ui: &mut Ui, scene: &mut Scene, review: &Review) {
    let (texts, mistakes) = (scene.texts, review.mistakes());
    let sides = Color::BOTH.map(|color| review.summary(color));
    let table = |ui: &mut Ui, id, figure: &dyn Fn(&SideSummary) -> String| {
        table_row(ui, &texts.get(id), sides.each_ref().map(figure).map(RichText::new));
    };
    let accuracy = |color| review.accuracy(color).map_or("–".into(), |it| format!("{it:.0}%"));
    table_row(ui, "", Color::BOTH.map(|color| theme::faint(texts.color(color))));
    table_row(
        ui,
        &texts.get("accuracy"),
        Color::BOTH.map(|color| RichText::new(accuracy(color)).color(scene.palette.accent)),
    );
    table(ui, "summary-mean-loss", &|side| loss::text(side.mean_loss, review.unit()));

    let has_values = review.moves().iter().any(|reviewed| reviewed.loss.is_some());
    let heading = match mistakes.is_empty() {
        true if !has_values && review.is_complete() => "review-no-values",
        true => "review-no-mistakes",
        false => "review-worst",
    };
    ui.add_space(6.0);
    ui.add(Label::new(theme::faint(texts.get(heading))).wrap());
    ui.add_space(2.0);
    let mut shown = [0; 2];
    for one in &mistakes {
        shown[one.color.index()] += 1;
        if shown[one.color.index()] <= WORST {
            mistake(ui, scene, review, one);
        }
    }
    let practise =
        |side: Color, label| (label, shown[side.index()] > 0, Action::Practise(Some(side)));
    ui.add_space(4.0);
    match scene.flow.local_side() {
        Some(side) => buttons(ui, scene, [practise(side, texts.get("practise-mine"))]),
        None => {
            buttons(ui, scene, Color::BOTH.map(|it| practise(it, texts.about("practise-side", it))))
        }
    }
    table(ui, "summary-best", &|side| format!("{}/{}", side.best, side.moves));
    table(ui, "summary-inaccuracies", &|side| side.inaccuracies.to_string());
    table(ui, "summary-mistakes", &|side| side.mistakes.to_string());
    table(ui, "summary-blunders", &|side| side.blunders.to_string());
    buttons(ui, scene, [(texts.get("annotate"), true, Action::Annotate)]);
}

/// A click shows the position in which it was made.
fn mistake(ui: &mut Ui, scene: &mut Scene, review: &Review, mistake: &ReviewedMove) {
    let Scene { flow, texts, palette, .. } = *scene;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, values::of_reviewed(scene, mistake, review.unit()))
    });
    let before = flow.tree()[mistake.node].parent();
    scene.actions.extend(before.filter(|_| response.clicked()).map(|it| Action::Go(Step::To(it))));
    highlight(ui, &response, before == Some(flow.node()));
    let name = |played| texts.move_name(review.variant(), played);
    let better = mistake.better.first().map(|&it| texts.with("better", &[("move", &name(it))]));
    let (painter, ([number, stone, played, lost], rest)) =
        (ui.painter(), columns(rect, [26.0, 6.0, 34.0, loss::CHIP_WIDTH]));
    write(
        painter,
        number,
        Align2::RIGHT_CENTER,
        move_number(flow.tree(), mistake.node).to_string(),
        SMALL_SIZE,
        palette.faint,
    );
    small_stone(painter, stone.center(), 5.0, mistake.color);
    write(painter, played, Align2::LEFT_CENTER, name(mistake.played), BODY_SIZE, palette.text);
    loss::chip(painter, lost, mistake.loss.unwrap_or_default(), review.unit());
    write(painter, rest, Align2::LEFT_CENTER, better.unwrap_or_default(), BODY_SIZE, palette.faint);
}

/// A row of buttons, each with its label, whether it can be pressed, and what it does.
fn buttons<const N: usize>(ui: &mut Ui, scene: &mut Scene, buttons: [(String, bool, Action); N]) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), BUTTONS_HEIGHT));
    for (index, (label, enabled, action)) in buttons.into_iter().enumerate() {
        let slot = part(row.shrink2(vec2(0.0, 3.0)), index, N);
        if button_at(ui, slot, enabled, Button::new(label)).clicked() {
            scene.act(action);
        }
    }
}
