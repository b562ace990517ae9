//! The games that have left the board, a file each.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Folder, Sheet, Stored};
use crate::notice::{Kept, Notice};

const FOLDER: &str = "history";

impl Stored for Sheet {
    const WHAT: Kept = Kept::Games;
    const MAX_MIB: u64 = 256;
}

/// The name is new, so that no window can overwrite another's game.
pub fn add(state: &Folder, sheet: &Sheet) -> Result<(), Notice> {
    let game = sheet.game.tree.variant().game();
    let name = format!("{}-{game}-{:08x}.json", sheet.saved_ms, fastrand::u32(..));
    state.join(FOLDER).save(&name, sheet)
}

/// The history together with `others`, latest first, with each record once.
pub fn with(state: &Folder, mut others: Vec<Sheet>) -> Vec<Sheet> {
    let folder = state.join(FOLDER);
    let names = folder.names().into_iter().filter(|name| name.ends_with(".json"));
    others.extend(names.filter_map(|name| folder.peek(&name)));
    others.sort_by_key(|sheet| Reverse(sheet.saved_ms));
    let mut seen = HashSet::new();
    others.retain(|sheet| seen.insert(sheet.game.tree.to_sgf()));
    others
}
