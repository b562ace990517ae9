//! The state folder: the settings, the autosave, the history and network games.

mod autosave;
mod folder;
mod history;
mod saved;
mod session;
mod settings;
mod slot;
mod source_file;
#[cfg(test)]
mod tests;

pub use autosave::{Autosave, SaveStatus};
pub use folder::{Folder, Stored};
pub use saved::{SavedGame, SavedReview, Sides};
pub use session::SessionStore;
pub use settings::{SETTINGS_FILE, last_placement};
pub use source_file::SourceFile;
