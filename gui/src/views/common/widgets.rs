//! Small pieces that several views share.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Button, Color32, Event, FontId, Id, Label, Layout, MouseWheelUnit, Painter,
    Rect, Response, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2,
};

use super::scene::Scene;
use super::theme::{self, GAP, ROW_HEIGHT};
use crate::app::Action;
use crate::flow::Step;

/// How far a touchpad scrolls for one step.
const POINTS_A_STEP: f32 = 40.0;

/// Shows widgets inside a rectangle, whatever came before them. Their ids follow from `name` alone,
/// so that a menu stays open and a click counts while other things come and go.
pub fn place<R>(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    contents(&mut ui.new_child(UiBuilder::new().scope_id(Id::unique(name)).max_rect(rect)))
}

/// Splits a rectangle into equal parts, from left to right, with gaps between them.
pub fn side_by_side<const N: usize>(rect: Rect) -> [Rect; N] {
    std::array::from_fn(|index| part(rect, index, N))
}

/// One of the `count` parts that [`side_by_side`] would give.
pub fn part(rect: Rect, index: usize, count: usize) -> Rect {
    let step = (rect.width() + GAP) / count as f32;
    rect.with_max_x(rect.left() + step - GAP).translate(vec2(step * index as f32, 0.0))
}

/// A button that fills a rectangle.
pub fn button_at(ui: &mut Ui, rect: Rect, enabled: bool, button: Button) -> Response {
    let mut slot = ui.new_child(UiBuilder::new().max_rect(rect));
    slot.spacing_mut().button_padding.x = 4.0;
    if !enabled {
        slot.disable();
    }
    slot.put(rect, button.truncate())
}

/// Takes a strip, and a gap after it, off the top of `rest`.
pub fn cut_top(rest: &mut Rect, height: f32) -> Rect {
    let strip = rest.with_max_y(rest.top() + height);
    rest.set_top(strip.bottom() + GAP);
    strip
}

pub fn cut_bottom(rest: &mut Rect, height: f32) -> Rect {
    let strip = rest.with_min_y(rest.bottom() - height);
    rest.set_bottom(strip.top() - GAP);
    strip
}

/// A card that fills a rectangle, and whose contents scroll if they must.
pub fn card(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, theme::RADIUS, theme::of(ui).card);
    scrolled(ui, name, rect.shrink2(vec2(12.0, 10.0)), contents);
}

/// Widgets from top to bottom in a rectangle, which scroll if they must.
pub fn scrolled(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    place(ui, name, rect, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
    });
}

/// A row of a table with a column for each side.
pub fn table_row(ui: &mut Ui, name: &str, cells: [RichText; 2]) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let mut write = |right: f32, layout, text: RichText| {
        let slot = row.with_max_x(row.left() + row.width() * right);
        ui.new_child(UiBuilder::new().max_rect(slot).layout(layout)).label(text);
    };
    write(0.5, Layout::left_to_right(Align::Center), RichText::new(name).weak());
    for (right, text) in [0.72, 0.98].into_iter().zip(cells) {
        write(right, Layout::right_to_left(Align::Center), text);
    }
}

/// Cuts a row into cells of these widths. One more cell takes the rest.
pub fn columns<const N: usize>(row: Rect, widths: [f32; N]) -> ([Rect; N], Rect) {
    let mut rest = row;
    let cells = widths.map(|width| {
        let cell = rest.with_max_x((rest.left() + width).min(rest.right()));
        rest.set_left((cell.right() + GAP).min(rest.right()));
        cell
    });
    (cells, rest)
}

/// Draws one line of text in a cell, and returns whether it had to be cut short.
pub fn write(
    painter: &Painter,
    cell: Rect,
    align: Align2,
    text: impl Into<String>,
    size: f32,
    ink: Color32,
) -> bool {
    let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), ink);
    job.wrap = TextWrapping::truncate_at_width(cell.width());
    let galley = painter.layout_job(job);
    let is_cut = galley.elided;
    painter.galley(align.align_size_within_rect(galley.size(), cell).min, galley, ink);
    is_cut
}

/// The ground of a row that is chosen, pointed at or in focus.
pub fn highlight(ui: &Ui, row: &Response, is_chosen: bool) {
    let palette = theme::of(ui);
    if is_chosen || row.hovered() || row.has_focus() {
        ui.painter().rect_filled(
            row.rect,
            4,
            if is_chosen { palette.selection } else { palette.raised },
        );
    }
    if row.gained_focus() {
        row.scroll_to_me(None);
    }
}

/// What an empty pane shows: what would fill it, and the button that does.
pub fn empty_pane(
    ui: &mut Ui,
    scene: &mut Scene,
    rect: Rect,
    [help, verb]: [&str; 2],
    action: Action,
) {
    let has_help = rect.height() >= 64.0;
    let rest = rect.with_min_y(rect.center().y - if has_help { 30.0 } else { 13.0 });
    place(ui, verb, rest, |ui| {
        ui.vertical_centered(|ui| {
            if has_help {
                ui.add(Label::new(theme::faint(scene.texts.get(help))).truncate());
            }
            if ui
                .add_enabled(scene.app.permits(&action), Button::new(scene.texts.get(verb)))
                .clicked()
            {
                scene.act(action);
            }
        });
    });
}

/// Whether a value differs from what it was when this `ui` last asked.
pub fn has_changed<T: Clone + PartialEq + Send + Sync + 'static>(ui: &Ui, value: T) -> bool {
    ui.data_mut(|data| {
        let old = data.get_temp(ui.scope_id());
        data.insert_temp(ui.scope_id(), value.clone());
        old != Some(value)
    })
}

/// Turns the wheel into steps through the game.
#[derive(Default)]
pub struct Wheel {
    /// What has been scrolled towards the next step.
    steps: f32,
}

impl Wheel {
    pub fn browse(&mut self, ui: &Ui, scene: &mut Scene, over: Rect) {
        if !ui.rect_contains_pointer(over) {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            let Event::MouseWheel { unit, delta, modifiers, .. } = event else { continue };
            if modifiers.is_none() {
                self.steps -=
                    delta.y / if unit == MouseWheelUnit::Point { POINTS_A_STEP } else { 1.0 };
            }
        }
        let step = if self.steps > 0.0 { Step::Forward } else { Step::Back };
        scene.actions.extend((0..self.steps.abs() as u8).map(|_| Action::Go(step)));
        self.steps = self.steps.fract();
    }
}
