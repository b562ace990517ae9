//! The games that have left the board, a file each.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::folder::Folder;
use super::saved::SavedGame;
use crate::messages::Notice;

const FOLDER: &str = "history";

/// The name is new, so that no window can overwrite another's game.
pub fn add(state: &Folder, saved: &SavedGame) -> Result<(), Notice> {
    let game = saved.game.tree.variant().game();
    let name = format!("{}-{game}-{:08x}.json", saved.saved_ms, fastrand::u32(..));
    state.join(FOLDER).save(&name, saved)
}

/// The history together with `others`, latest first, with each record once.
pub fn with(state: &Folder, mut others: Vec<SavedGame>) -> Vec<SavedGame> {
    let folder = state.join(FOLDER);
    let names = folder.names().into_iter().filter(|name| name.ends_with(".json"));
    others.extend(names.filter_map(|name| folder.peek(&name)));
    others.sort_by_key(|saved| Reverse(saved.saved_ms));
    let mut seen = HashSet::new();
    others.retain(|saved| seen.insert(saved.game.tree.to_sgf()));
    others
}
