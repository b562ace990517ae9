//! Engine-against-engine matches and their statistics.
//!
//! [`Settings`] describe a match, and [`Match`] plays it, appending a line to a results file for
//! each game. A [`Standing`] adds games up, from a running match or from such files, and gives a
//! [`Report`].

#![forbid(unsafe_code)]

mod entrant;
mod error;
mod fingerprint;
mod limits;
mod lock;
mod log;
mod offsets;
mod openings;
mod record;
mod referee;
mod report;
mod results;
mod runner;
mod schedule;
mod seat;
mod settings;
mod standing;
mod stats;

pub use entrant::Entrant;
pub use error::{Error, SettingError};
pub use limits::{Allowance, TimeControl};
pub use openings::Openings;
pub use referee::Judge;
pub use report::Report;
pub use runner::{Ending, Event, Match};
pub use schedule::Shard;
pub use seat::Interrupt;
pub use settings::Settings;
pub use standing::Standing;
pub use stats::{EloModel, Sprt};
