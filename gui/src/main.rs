//! Heibai's window.
//!
//! [`flow`] is one game, and [`app`] is all the state around it. Neither knows of egui or of
//! processes: [`views`] draw them, [`engines`] answer their questions, and [`window`] joins the four.

#![forbid(unsafe_code)]

mod app;
mod clicks;
mod editor;
mod engines;
mod flags;
mod flow;
mod fonts;
mod games;
mod level;
mod library;
mod notice;
mod openings;
mod origin;
mod settings;
mod setup;
mod sound;
mod state;
mod task;
mod texts;
mod theme;
mod views;
mod window;

use std::env;
use std::process::ExitCode;

use clap::Parser;

use flags::Flags;

fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|word| word == "engine") {
        let name = "heibai engine".into();
        return heibai_engine::run([name].into_iter().chain(env::args_os().skip(2)));
    }
    let flags = Flags::parse().checked().unwrap_or_else(|usage| usage.exit());
    match window::run(&flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!(
                "heibai: cannot open a window, which needs a display with OpenGL.\n\
                 With no display, use `heibai-engine` (or `heibai engine`), which works in a terminal.\n\
                 Cause: {}",
                without_source_place(&cause.to_string())
            );
            ExitCode::FAILURE
        }
    }
}

/// winit starts its errors with a file and line of its own source, which mean nothing to a player.
fn without_source_place(error: &str) -> &str {
    let after_file = error.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    after_file.map_or(error, |(_line, cause)| cause)
}
