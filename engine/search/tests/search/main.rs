//! Each game's play, through the public interface.

mod common;
mod go;
mod gomoku;
mod play;
mod solver;
