//! The dialog that lists a collection or the history.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Button, Color32, FontId, Key, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};
use heibai_records::Summary;

use super::frame::{Next, footer};
use crate::app::{Action, Listing};
use crate::messages::Cause;
use crate::views::common::{Scene, forms, theme};

const ROW_HEIGHT: f32 = 46.0;
const MOST_ROWS: f32 = 9.0;
/// The height of all of the dialog but its rows, and of some air around it.
const CHROME_HEIGHT: f32 = 240.0;

pub fn show(ui: &mut Ui, scene: &mut Scene) -> Next {
    let Scene { app, texts, .. } = *scene;
    let Some(listing) = &app.files.listing else { return Next::Back };
    let unnamed = if listing.is_file() { "pasted-games" } else { "history" };
    ui.heading(listing.list.name.clone().unwrap_or_else(|| texts.get(unnamed)));
    search_field(ui, scene, listing);
    let counts = [("found", &listing.found.len() as _), ("all", &listing.list.rows.len() as _)];
    ui.label(theme::faint(texts.with("games-found", &counts)));

    let room = (ui.ctx().content_rect().height() - CHROME_HEIGHT) / ROW_HEIGHT;
    let height = room.clamp(1.0, MOST_ROWS).floor() * ROW_HEIGHT;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let area = area.id_salt(&listing.query).auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, listing.found.len(), |ui, rows| {
            for &index in listing.found.iter().take(rows.end).skip(rows.start) {
                row(ui, scene, index, &listing.list.rows[index]);
            }
        });
    });
    let [close] = footer(ui, [(Button::new(texts.get("close")), true)]);
    if close { Next::Back } else { Next::Stay }
}

/// Enter opens the first game that was found.
fn search_field(ui: &mut Ui, scene: &mut Scene, listing: &Listing) {
    let (mut query, hint) = (listing.query.clone(), scene.texts.get("search-games"));
    let field = ui.add(forms::line(&mut query).hint_text(hint));
    if field.changed() {
        scene.act(Action::Search(query));
    }
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        scene.act(Action::OpenFirstFound);
    }
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

fn row(ui: &mut Ui, scene: &mut Scene, index: usize, game: &Result<Summary, Cause>) {
    let [title, result, detail] = match game {
        Ok(summary) => describe(scene, summary),
        Err(cause) => [scene.texts.get("game-skipped"), String::new(), scene.texts.cause(cause)],
    };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{}. {title}", index + 1)));
    if response.clicked() {
        scene.act(Action::OpenListed(index));
    }
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6, theme::RAISED);
    }
    let mut is_cut = false;
    let mut write = |area: Rect, align: Align2, text: &str, size, ink: Color32| {
        let mut job = LayoutJob::simple_singleline(one_line(text), FontId::proportional(size), ink);
        job.wrap = TextWrapping::truncate_at_width(area.width());
        let galley = ui.painter().layout_job(job);
        is_cut |= galley.elided;
        ui.painter().galley(align.align_size_within_rect(galley.size(), area).min, galley, ink);
    };
    let (number, rest) = rect.shrink2(vec2(0.0, 3.0)).split_left_right_at_x(rect.left() + 56.0);
    let (upper, lower) = rest.shrink2(vec2(12.0, 0.0)).split_top_bottom_at_fraction(0.55);
    let (names, end) = upper.split_left_right_at_x(upper.right() - 100.0);
    let ink = if game.is_ok() { theme::TEXT } else { theme::WARNING };
    write(number, Align2::RIGHT_CENTER, &(index + 1).to_string(), 13.0, theme::FAINT);
    write(names, Align2::LEFT_CENTER, &title, 15.0, ink);
    write(end, Align2::RIGHT_CENTER, &result, 15.0, theme::GOLD);
    write(lower, Align2::LEFT_CENTER, &detail, 13.0, theme::FAINT);
    if is_cut {
        let lines = [title, result, detail].into_iter().filter(|line| !line.is_empty());
        response.on_hover_text(lines.map(|line| one_line(&line)).collect::<Vec<_>>().join("\n"));
    }
}

/// Only so much can be seen, and a file may hold a name of any length.
fn one_line(text: &str) -> String {
    text.chars().take(300).map(|it| it.max(' ')).collect()
}

/// The players, the result, and the rest.
fn describe(scene: &Scene, summary: &Summary) -> [String; 3] {
    let (texts, variant) = (scene.texts, summary.variant);
    let names = [&summary.black, &summary.white];
    let players = heibai_rules::Color::BOTH.map(|color| match names[color.index()] {
        name if name.is_empty() => texts.color(color),
        name => texts.names(name),
    });
    let board = format!("{} {size}×{size}", texts.game(variant.game()), size = variant.size());
    let moves = texts.with(
        if summary.moves == 1 { "one-move" } else { "move-count" },
        &[("count", &summary.moves)],
    );
    let mut details = vec![board, moves, summary.date.clone(), summary.event.clone()];
    details.retain(|detail| !detail.is_empty());
    [players.join(" – "), texts.recorded_result(&summary.result), details.join(" · ")]
}
