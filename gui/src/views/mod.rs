//! What the window shows. Views read the app's state and return actions.

mod board;
mod commands;
pub mod common;
mod dialogs;
mod keys;
mod layout;
pub mod panels;
mod root;
mod screenshot;
#[cfg(test)]
mod tests;
mod zoom;

pub use root::Views;
pub use zoom::{MIN_SIZE, START_SIZE, fitting_zoom};
