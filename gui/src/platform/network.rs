//! The link to another machine.

use std::io;

use heibai_net::{Session, Timing};

use super::task::Waker;

pub use heibai_net::Peer;

/// Starts to listen or to connect. `save` is given the session after each change.
pub fn connect(
    session: Session,
    save: impl FnMut(&str) -> io::Result<()> + Send + 'static,
    wake: Waker,
) -> io::Result<Peer> {
    Peer::start(session, Timing::default(), save, move || wake())
}
