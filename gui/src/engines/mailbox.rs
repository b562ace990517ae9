//! What the window shares with the thread that drives an engine's process.

use std::mem::discriminant;
use std::sync::Mutex;

use heibai_protocol::client::Handle;
use heibai_rules::lock;

use super::transport::Event;
use crate::flow::RequestId;
use crate::platform::task::Waker;

pub struct Mailbox {
    pub handle: Handle,
    /// The job whose answer is awaited.
    pub awaited: Mutex<Option<RequestId>>,
    /// The job in progress, if the engine cannot be told to drop it.
    pub unstoppable: Mutex<Option<RequestId>>,
    pub events: Mutex<Vec<Event>>,
    pub wake: Waker,
}

impl Mailbox {
    /// Stops a search whose answer is no longer awaited, and says whether it still is. The
    /// window's own stop may have come just before the search began.
    pub fn goes_on(&self, id: RequestId) -> bool {
        self.awaits(id) || {
            self.handle.stop();
            false
        }
    }

    /// Posts what a job came to. The window is then free to ask the same engine again.
    pub fn conclude(&self, event: Event) {
        *lock(&self.unstoppable) = None;
        self.post(event);
    }

    pub fn awaits(&self, id: RequestId) -> bool {
        *lock(&self.awaited) == Some(id)
    }

    /// Only the latest progress is kept, so an engine that floods cannot fill memory.
    pub fn post(&self, event: Event) {
        let mut events = lock(&self.events);
        events.pop_if(|last| {
            let is_interim =
                matches!(last, Event::Progress(..) | Event::Candidates(..) | Event::Review(..));
            is_interim && discriminant(last) == discriminant(&event)
        });
        events.push(event);
        drop(events);
        (self.wake)();
    }
}
