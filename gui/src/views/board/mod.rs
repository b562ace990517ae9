//! The board of any game.

mod analysis;
mod go;
mod gomoku;
mod grid;
mod input;
mod marks;
mod painter;
mod reversi;
mod shading;
mod view;
mod wood;

pub use marks::paint_mark;
pub use painter::CORNER_RADIUS;
pub use view::{BoardView, painter_of, small_stone};
