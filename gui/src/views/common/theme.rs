//! Colours, sizes and the look of widgets. Each board painter has its own colours.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{
    Button, Color32, Context, CornerRadius, CursorIcon, FontId, Frame, Margin, RichText, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

pub struct Palette {
    pub ground: Color32,
    /// Text fields.
    pub sunken: Color32,
    pub card: Color32,
    /// Buttons.
    pub raised: Color32,
    pub hovered: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub selection: Color32,
    pub warning: Color32,
    pub warning_ground: Color32,
}

const DARK: Palette = Palette {
    ground: Color32::from_rgb(22, 23, 26),
    sunken: Color32::from_rgb(17, 18, 21),
    card: Color32::from_rgb(34, 36, 41),
    raised: Color32::from_rgb(50, 53, 60),
    hovered: Color32::from_rgb(66, 70, 79),
    text: Color32::from_rgb(234, 236, 240),
    faint: Color32::from_rgb(162, 168, 178),
    accent: Color32::from_rgb(116, 182, 255),
    selection: Color32::from_rgb(38, 72, 114),
    warning: Color32::from_rgb(255, 190, 150),
    warning_ground: Color32::from_rgb(64, 38, 28),
};

const LIGHT: Palette = Palette {
    ground: Color32::from_rgb(238, 236, 232),
    sunken: Color32::from_rgb(244, 242, 238),
    card: Color32::from_rgb(254, 253, 251),
    raised: Color32::from_rgb(224, 221, 215),
    hovered: Color32::from_rgb(208, 204, 196),
    text: Color32::from_rgb(20, 21, 24),
    faint: Color32::from_rgb(84, 87, 94),
    accent: Color32::from_rgb(16, 92, 182),
    selection: Color32::from_rgb(200, 222, 248),
    warning: Color32::from_rgb(150, 52, 8),
    warning_ground: Color32::from_rgb(255, 230, 210),
};

/// The accent as a fill under white text, in both themes.
pub const PRIMARY: Color32 = Color32::from_rgb(32, 110, 204);

pub const GAP: f32 = 8.0;
pub const BUTTON_HEIGHT: f32 = 32.0;
/// Of a table or a list.
pub const ROW_HEIGHT: f32 = 22.0;
pub const RADIUS: u8 = 8;
pub const BODY_SIZE: f32 = 14.0;
pub const SMALL_SIZE: f32 = 12.5;

pub fn install(ctx: &Context) {
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            set_sizes(style);
            set_colors(style, palette);
            style.interaction.selectable_labels = false;
        });
    }
}

pub fn of(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn dialog(style: &Style) -> Frame {
    Frame::window(style).inner_margin(18)
}

/// The one button of a view that most people want.
pub fn primary_button(text: String) -> Button<'static> {
    Button::new(RichText::new(text).color(Color32::WHITE)).fill(PRIMARY)
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

fn set_sizes(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(SMALL_SIZE)),
        (TextStyle::Body, FontId::proportional(BODY_SIZE)),
        (TextStyle::Button, FontId::proportional(BODY_SIZE)),
        (TextStyle::Heading, FontId::proportional(20.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size.y = 26.0;
    spacing.menu_margin = Margin::same(6);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = GAP;
    spacing.combo_height = 420.0;
    // A bar that is always seen tells that there is more.
    spacing.scroll =
        ScrollStyle { foreground_color: true, dormant_handle_opacity: 0.3, ..ScrollStyle::thin() };
}

fn set_colors(style: &mut Style, palette: &Palette) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.ground;
    visuals.window_fill = palette.card;
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.extreme_bg_color = palette.sunken;
    visuals.weak_text_color = Some(palette.faint);
    visuals.selection.bg_fill = palette.selection;
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    visuals.slider_trailing_fill = true;
    visuals.interact_cursor = Some(CursorIcon::PointingHand);
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, palette.card, palette.raised),
        (&mut widgets.inactive, palette.raised, palette.raised),
        (&mut widgets.hovered, palette.hovered, palette.hovered),
        (&mut widgets.open, palette.hovered, palette.hovered),
        (&mut widgets.active, palette.hovered, palette.accent),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, palette.text);
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
}
