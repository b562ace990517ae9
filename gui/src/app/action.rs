//! What the person can ask for.

use heibai_rules::{GameKind, Point, Variant};

use crate::settings::Display;
use crate::setup::{External, Setup};
use crate::texts::Language;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Click(Point),
    NewGame,
    /// Starts a game on this board, with these players.
    Start(Variant, Box<Setup>),
    /// Goes to another kind of game, as it was left.
    Switch(GameKind),
    /// Goes between playing the computer and two players, and starts a game.
    ToggleMode,
    Undo,
    Redo,
    Hint,
    TogglePause,
    Step,
    PutResultAside,
    SetDisplay(Display),
    /// `None` follows the system.
    SetLanguage(Option<Language>),
    /// Adds an engine to the list, or puts it in the place of the one named.
    SaveEngine {
        replaces: Option<String>,
        engine: External,
    },
    RemoveEngine(String),
    RetryEngines,
    DismissNotice,
}
