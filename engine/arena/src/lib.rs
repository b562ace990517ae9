//! Engine-against-engine matches and their statistics.
//!
//! [`Settings`] describe a match, and [`Match`] plays it, appending a line to a results file for
//! each game. A [`Standing`] adds games up, from a running match or from such files, and gives a
//! [`Report`].

#![forbid(unsafe_code)]

mod adjudication;
mod deprecated;
mod entrant;
mod error;
mod export;
mod fingerprint;
mod limits;
mod log;
mod openings;
mod player;
mod referee;
mod report;
mod results;
mod resume;
mod runner;
mod schedule;
mod settings;
mod standing;
mod stats;
mod tune;
mod workers;

pub use adjudication::Threshold;
#[allow(deprecated)]
pub use deprecated::Allowance;
pub use entrant::Entrant;
pub use error::{Error, SettingError};
pub use limits::{EngineLimits, TimeControl};
pub use openings::Openings;
pub use player::Interrupt;
pub use referee::Judge;
pub use report::Report;
pub use runner::{Ending, Event, Match};
pub use schedule::Shard;
pub use settings::Settings;
pub use standing::Standing;
pub use stats::{EloModel, Sprt};
#[doc(hidden)]
pub use tune::{Parameter, Tuning, TuningEvent};

/// A finished game, as one line of a results file.
type GameRecord = heibai_records::match_results::GameRecord<Sprt>;
