//! The parts of the window around the board.

pub mod cards;
pub mod controls;
mod count;
mod editor;
pub mod engine_log;
mod file_menu;
mod graph;
pub mod heading;
mod mark_tools;
pub mod moves;
pub mod network;
pub mod notices;
pub mod panel;
mod practice;
pub mod result;
mod review;
pub mod status;
mod study;
mod tree;

pub use file_menu::Command;
