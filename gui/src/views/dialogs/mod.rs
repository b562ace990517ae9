//! The dialogs.

mod clock;
mod dialog;
mod engine;
mod frame;
mod games;
mod network;
mod path;
mod players;
mod quit;
mod settings;
mod variant;

pub use dialog::Dialog;
