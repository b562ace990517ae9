//! All that the menus, the buttons and the keys can do. Each command is described once.

pub mod catalog;
mod command;
mod menus;

pub use command::{Command, Copied, Effect, Look, key_name};
pub use menus::Menu;
