//! Plays the sound of a stone. The output is open only while it sounds, so an idle window sleeps.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "pulse.rs")]
mod output;
mod tone;

use std::sync::mpsc::{self, SyncSender};
use std::thread;

#[derive(Default)]
pub struct Speaker {
    requests: Option<SyncSender<()>>,
}

impl Speaker {
    /// Returns at once. The sound is skipped if another is waiting, or if there is no output.
    pub fn play_stone(&mut self) {
        let requests = self.requests.get_or_insert_with(|| {
            let (requests, inbox) = mpsc::sync_channel(1);
            let serve = move || inbox.iter().for_each(|()| drop(output::play()));
            // With no thread, requests go nowhere.
            drop(thread::Builder::new().spawn(serve));
            requests
        });
        let _ = requests.try_send(());
    }
}
