//! The settings file.

use heibai_rules::GameKind;

use super::folder::{Folder, Stored, Unread};
use crate::messages::StoredData;
use crate::settings::{Placement, Settings};

pub const SETTINGS_FILE: &str = "settings.json";

/// Where the window was last. It is needed before there is a window to report a damaged file in.
pub fn last_placement(state: &Folder) -> Option<Placement> {
    state.peek::<Settings>(SETTINGS_FILE)?.window
}

impl Stored for Settings {
    const WHAT: StoredData = StoredData::Settings;
    const MAX_MIB: u64 = 1;

    fn check(&self) -> Result<(), Unread> {
        Ok(GameKind::ALL.iter().try_for_each(|&game| self.variant(game).map(drop))?)
    }
}
