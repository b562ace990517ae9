//! The row over the cards: the game picker, and the board and rules or the opening's name.

use eframe::egui::{Align, Button, ComboBox, Label, Layout, Rect, RichText, Role, Ui, WidgetInfo};
use heibai_rules::GameKind;

use crate::app::{Action, Permission};
use crate::games::{has_variants, openings};
use crate::views::common::{DialogKind, GAP, Scene, button_at, place, theme};

pub const HEIGHT: f32 = 34.0;
const PICKER_WIDTH: f32 = 128.0;
const VARIANT_WIDTH: f32 = 156.0;

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let Scene { app, texts, .. } = *scene;
    place(ui, "picker", rect, |ui| picker(ui, scene));
    let rest = rect.with_min_x(rect.left() + PICKER_WIDTH + GAP);
    let variant = scene.flow.game().variant();
    if has_variants(variant.game()) {
        let rules = texts.rules(variant.rules());
        let name = texts.with("variant", &[("size", &variant.size()), ("rules", &rules)]);
        let slot = rest.with_min_x(rest.left().max(rest.right() - VARIANT_WIDTH));
        let button =
            |ui: &mut Ui| button_at(ui, slot, app.allows(Permission::Leave), Button::new(name));
        let mut button = place(ui, "variant", slot, button);
        if variant.game().has().komi {
            button = button.on_hover_text(format!("{} {}", texts.get("komi"), variant.komi()));
        }
        if button.clicked() {
            scene.opened = Some(DialogKind::NewGame);
        }
    } else if let Some(opening) = openings::name(scene.flow.game()) {
        let name = texts.with("opening", &[("name", &texts.get(opening))]);
        place(ui, "opening", rest, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(theme::faint(name)).truncate());
            });
        });
    }
}

fn picker(ui: &mut Ui, scene: &mut Scene) {
    let (current, texts) = (scene.flow.game().variant().game(), scene.texts);
    let name = |game| RichText::new(texts.game(game)).size(20.0);
    if !scene.app.allows(Permission::Leave) {
        ui.disable();
    }
    ui.spacing_mut().interact_size.y = HEIGHT;
    let list = ComboBox::from_id_salt("game").width(PICKER_WIDTH).selected_text(name(current));
    let shown = list.show_ui(ui, |ui| {
        for &game in GameKind::ALL {
            if ui.selectable_label(game == current, name(game)).clicked() {
                scene.act(Action::Switch(game));
            }
        }
    });
    let picker = shown.response.on_hover_text("G");
    picker.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, texts.get("game-picker")));
}
