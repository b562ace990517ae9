//! The link between the two machines: the handshake, and the transport of messages.
//!
//! Every socket is non-blocking and one thread polls them all, so an idle connection costs little.

mod acceptor;
mod channel;
mod dialer;
mod error;
pub mod frame;
pub mod handshake;
mod listener;
mod message;
mod stream;
mod task;

use std::time::Duration;

pub use acceptor::Acceptor;
pub use channel::Channel;
pub use dialer::Dialer;
pub use error::LinkError;
pub use message::{Farewell, Message};
pub use task::Spawner;

/// The link's intervals and timeouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// Between two pings.
    pub heartbeat: Duration,
    /// A connection that is silent for this long is dropped.
    pub silence: Duration,
    /// Between two of a guest's attempts to connect.
    pub retry: Duration,
    /// After a wrong code, the host checks no other code for this long.
    pub guess: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        let second = Duration::from_secs(1);
        Self { heartbeat: second, silence: 4 * second, retry: second, guess: second }
    }
}
