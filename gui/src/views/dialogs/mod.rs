//! The dialogs.

mod analysis;
mod clock;
mod dialog;
mod engine;
mod folder;
mod frame;
mod games;
mod go_networks;
mod info;
mod keys;
mod network;
mod path;
mod players;
mod quit;
mod rank;
mod settings;
mod variant;

pub use dialog::Dialog;
