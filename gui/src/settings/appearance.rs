//! The theme, the board's look, and where the window and its panes are.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// A look for the boards and stones of all the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum BoardSet {
    Classic,
    Flat,
    #[default]
    Wood,
}

impl BoardSet {
    /// Settings that name no set were saved when there was only one, and their owner keeps it.
    pub(super) fn of_earlier_settings() -> Self {
        Self::Classic
    }
}

/// How Study shares out the window. The side has four rows: analysis, moves, tree and comment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PaneLayout {
    /// The board's side, as a share of the height.
    pub board: f32,
    pub graph: bool,
    /// The rows' heights, in proportion.
    pub heights: [f32; 4],
    pub collapsed: [bool; 4],
}

impl Default for PaneLayout {
    fn default() -> Self {
        Self { board: 0.78, graph: true, heights: [0.35, 0.38, 0.14, 0.13], collapsed: [false; 4] }
    }
}

/// Where the window was last, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub size: [u16; 2],
    /// Wayland tells a window nothing of it.
    pub position: Option<[i16; 2]>,
    /// The size of the monitor on which `position` lies.
    pub monitor: Option<[u16; 2]>,
    pub maximized: bool,
}
