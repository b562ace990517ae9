//! The settings file.

use heibai_rules::GameKind;

use super::folder::{Stored, Unread};
use crate::messages::StoredData;
use crate::settings::Settings;

pub const SETTINGS_FILE: &str = "settings.json";

impl Stored for Settings {
    const WHAT: StoredData = StoredData::Settings;
    const MAX_MIB: u64 = 1;

    fn check(&self) -> Result<(), Unread> {
        Ok(GameKind::ALL.iter().try_for_each(|&game| self.variant(game).map(drop))?)
    }
}
