//! The parts of the app's state. None of them refers to the app.

mod advice;
mod editor;
mod files;
mod game_list;
mod network;
mod open_game;
mod practice;
mod screen;

pub use advice::{Advice, PositionQuery, ReviewJob};
pub use editor::{Edit, Editor};
pub use files::{Files, Picture, Writing, Written};
pub use game_list::{GameList, Listing, Opened};
pub use network::Network;
pub use open_game::OpenGame;
pub use practice::{Practice, PracticeStage, Problems};
pub use screen::{Overlay, Screen};
