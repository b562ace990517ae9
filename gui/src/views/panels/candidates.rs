//! The table of live analysis. Pointing at a line plays it out on the board, and a click adds it to
//! the tree.

use eframe::egui::{Align2, FontId, Label, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use heibai_protocol::Info;
use heibai_rules::Move;
use heibai_study::Unit;

use super::controls;
use crate::app::Action;
use crate::flow::EngineRole;
use crate::games::{Valuation, features};
use crate::views::commands::catalog;
use crate::views::common::theme::{BODY_SIZE, SMALL_SIZE};
use crate::views::common::{
    DialogKind, ROW_HEIGHT, Scene, columns, empty_pane, highlight, loss, place, theme, values,
    write,
};

const HEADING_HEIGHT: f32 = 18.0;
const NAME_AND_SPEED_WIDTH: f32 = 150.0;
const MOVE_SPACE: f32 = 6.0;

struct Row<'a> {
    rank: Option<usize>,
    played: Move,
    /// A move that was played and not searched has none.
    info: Option<&'a Info>,
    loss: Option<(f32, Unit)>,
    was_played: bool,
}

/// The engine's name and speed, its options, and the switch.
pub fn show_tools(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let Scene { app, texts, .. } = *scene;
    let tools = vec![catalog::open("options", DialogKind::Analysis), catalog::analyse(app)];
    let rest = controls::show_tools(ui, scene, rect, tools);
    let speed = app.candidates().first().and_then(|best| best.speed).map(values::abbreviated);
    let speed = speed
        .filter(|_| rest.width() >= NAME_AND_SPEED_WIDTH)
        .map(|speed| texts.with("speed", &[("speed", &speed)]));
    let name = app.computer(EngineRole::Analyst).name().to_owned();
    let text = [name].into_iter().chain(speed).collect::<Vec<_>>().join(" · ");
    place(ui, "analyst name", rest, |ui| {
        ui.horizontal_centered(|ui| ui.add(Label::new(theme::faint(text)).truncate()))
    });
}

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    if scene.app.advice.analysis.is_none() {
        return empty_pane(
            ui,
            scene,
            rect,
            ["analysis-help", "start-analysis"],
            Action::ToggleAnalysis,
        );
    }
    let rows = rows(scene);
    if rows.is_empty() {
        let id =
            if scene.flow.position().outcome().is_some() { "analysis-at-end" } else { "analysing" };
        write(
            ui.painter(),
            rect,
            Align2::CENTER_CENTER,
            scene.texts.get(id),
            SMALL_SIZE,
            scene.palette.faint,
        );
        return;
    }
    let (heading, body) = rect.split_top_bottom_at_y(rect.top() + HEADING_HEIGHT);
    // Whole rows only, so that the last one is not cut through.
    let body = body.with_max_y(body.top() + (body.height() / ROW_HEIGHT).floor() * ROW_HEIGHT);
    show_heading(ui, scene, heading, rows[0].info.is_some_and(|it| it.visits.is_some()));
    place(ui, "candidates", body, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // The move that was played stays in view, in the last row if it is further down.
        let seen = (body.height() / ROW_HEIGHT).round() as usize;
        let pinned = rows.iter().skip(seen).find(|row| row.was_played).filter(|_| seen > 1);
        let height = body.height() - if pinned.is_some() { ROW_HEIGHT } else { 0.0 };
        let area =
            ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(0.0);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
            rows[range.start.min(rows.len())..range.end.min(rows.len())]
                .iter()
                .for_each(|row| show_row(ui, scene, row));
        });
        pinned.into_iter().for_each(|row| show_row(ui, scene, row));
    });
}

fn rows<'a>(scene: &Scene<'a>) -> Vec<Row<'a>> {
    let (candidates, played) = (scene.app.ranked_candidates(), scene.app.next_move());
    let rows = candidates.moves.iter().map(|it| Row {
        rank: it.rank,
        played: it.played,
        info: Some(it.info),
        loss: it.loss.map(|loss| (loss, candidates.unit)),
        was_played: Some(it.played) == played,
    });
    let mut rows: Vec<_> = rows.filter(|row| row.rank.is_some() || row.was_played).collect();
    if let Some(played) =
        played.filter(|_| !rows.is_empty() && !rows.iter().any(|row| row.was_played))
    {
        let job = scene.app.current.review.as_ref();
        let next = scene.flow.next_node();
        let loss =
            job.zip(next).and_then(|(job, next)| Some((job.at(next)?.loss?, job.review.unit())));
        rows.push(Row { rank: None, played, info: None, loss, was_played: true });
    }
    rows
}

/// Rank, move, value, loss and work, and then the line.
fn cells(scene: &Scene, row: Rect) -> ([Rect; 5], Rect) {
    let has_two_values = features(scene.app.game()).valuation == Valuation::WinRateAndLead;
    let value = if has_two_values { 80.0 } else { 58.0 };
    let (cells, line) =
        columns(row.with_max_x(row.right() - 8.0), [18.0, 36.0, value, loss::CHIP_WIDTH, 38.0]);
    (cells, line.with_min_x((line.left() + 4.0).min(line.right())))
}

fn show_heading(ui: &Ui, scene: &Scene, rect: Rect, has_visits: bool) {
    let (([_, played, value, lost, work], line), texts) = (cells(scene, rect), scene.texts);
    for (cell, align, text) in [
        (played, Align2::LEFT_CENTER, texts.get("column-move")),
        (value, Align2::RIGHT_CENTER, texts.about("value-for", scene.flow.position().to_move())),
        (lost, Align2::CENTER_CENTER, texts.get("column-loss")),
        (work, Align2::RIGHT_CENTER, texts.get(if has_visits { "column-visits" } else { "depth" })),
        (line, Align2::LEFT_CENTER, texts.get("column-line")),
    ] {
        write(ui.painter(), cell, align, text, SMALL_SIZE, scene.palette.faint);
    }
}

fn show_row(ui: &mut Ui, scene: &mut Scene, row: &Row) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken(scene, row)));
    highlight(ui, &response, false);
    let (palette, painter, ([rank, played, value, lost, work], mut rest)) =
        (scene.palette, ui.painter(), cells(scene, rect));
    let name = |played| scene.texts.move_name(scene.flow.game().variant(), played);
    let rank_text = row.rank.map(|rank| rank.to_string()).unwrap_or_default();
    write(painter, rank, Align2::RIGHT_CENTER, rank_text, SMALL_SIZE, palette.faint);
    write(
        painter,
        played,
        Align2::LEFT_CENTER,
        name(row.played),
        BODY_SIZE,
        if row.was_played { palette.accent } else { palette.text },
    );
    if let Some((loss, unit)) = row.loss {
        loss::chip(painter, lost, loss, unit);
    }
    if row.was_played {
        let tag = painter.text(
            rest.right_center(),
            Align2::RIGHT_CENTER,
            scene.texts.get("played"),
            FontId::proportional(SMALL_SIZE),
            palette.accent,
        );
        rest.set_right(tag.left() - MOVE_SPACE);
    }
    let (mut line, mut pointed) = (vec![row.played], None);
    if let Some(info) = row.info {
        let (main, aside) = values::brief(scene, info);
        let is_solved = aside.as_ref().is_some_and(|it| *it == scene.texts.get("exact"));
        let text = [main]
            .into_iter()
            .chain(aside.clone().filter(|_| !is_solved))
            .collect::<Vec<_>>()
            .join("  ");
        write(painter, value, Align2::RIGHT_CENTER, text, BODY_SIZE, palette.text);
        let amount =
            info.visits.map(values::abbreviated).or(info.depth.map(|depth| depth.to_string()));
        write(
            painter,
            work,
            Align2::RIGHT_CENTER,
            aside.filter(|_| is_solved).or(amount).unwrap_or_default(),
            SMALL_SIZE,
            palette.faint,
        );
        for (count, &played) in (1..).zip(&info.line) {
            let galley = painter.layout_no_wrap(
                name(played),
                FontId::proportional(BODY_SIZE),
                palette.faint,
            );
            let word = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rest);
            if word.right() > rest.right() {
                break;
            }
            if response
                .hover_pos()
                .is_some_and(|at| word.x_range().expand(MOVE_SPACE / 2.0).contains(at.x))
            {
                pointed = Some(count);
                painter.rect_filled(word.expand2(vec2(2.0, 1.0)), 3, palette.selection);
            }
            painter.galley(word.min, galley, palette.faint);
            rest.set_left(word.right() + MOVE_SPACE);
        }
        line.clone_from(&info.line);
    }
    if response.clicked() {
        scene.act(Action::AddLine(line, pointed.unwrap_or(1)));
    } else if response.hovered() || response.has_focus() {
        line.truncate(pointed.unwrap_or(usize::MAX));
        scene.preview = Some(line);
    }
}

fn spoken(scene: &Scene, row: &Row) -> String {
    let name = match row.loss.filter(|&(loss, _)| loss > 0.0) {
        Some((loss, unit)) => values::cost(scene, row.played, loss, unit),
        None => scene.texts.move_name(scene.flow.game().variant(), row.played),
    };
    let rank = row.rank.map(|rank| scene.texts.with("candidate", &[("rank", &rank)]));
    let played = row.was_played.then(|| scene.texts.get("played"));
    let details = row
        .info
        .map(|info| [values::of_candidate(scene, info), values::line(scene, &info.line, 8)]);
    rank.into_iter()
        .chain([name])
        .chain(played)
        .chain(details.into_iter().flatten())
        .collect::<Vec<_>>()
        .join(", ")
}
