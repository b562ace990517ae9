//! The link between the two machines: who gets in, and how messages travel.
//!
//! Every socket is non-blocking, and one thread attends to them all, so a caller that says nothing
//! costs nothing.

mod channel;
mod dialer;
mod door;
mod errand;
pub mod frame;
pub mod handshake;
mod message;
mod reception;
mod trouble;
mod wire;

use std::time::Duration;

pub use channel::Channel;
pub use dialer::Dialer;
pub use errand::Errands;
pub use message::{Farewell, Message};
pub use reception::Reception;
pub use trouble::Trouble;

/// How long the link waits for things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// Between two signs of life.
    pub heartbeat: Duration,
    /// A link, or a caller, that is silent for this long is dropped.
    pub silence: Duration,
    /// Between two of a guest's attempts to connect.
    pub retry: Duration,
    /// After a wrong code, the host looks at no other code for this long.
    pub guess: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        let second = Duration::from_secs(1);
        Self { heartbeat: second, silence: 4 * second, retry: second, guess: second }
    }
}
