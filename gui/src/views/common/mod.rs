//! What all views share: their input and output, the theme, and small widgets.

pub mod fonts;
pub mod forms;
mod scene;
pub mod theme;
pub mod values;
mod widgets;

pub use forms::{field, line, list, remark, segments};
pub use scene::{Detail, DialogKind, Purpose, Scene};
pub use theme::{BUTTON_HEIGHT, GAP};
pub use widgets::{
    Wheel, button_at, card, cut_bottom, cut_top, has_changed, part, place, side_by_side, table_row,
};
