//! Typed messages for each dialect. The engine and the client read and write them through the same
//! code.
//!
//! ```
//! use heibai_protocol::{Limits, ugi};
//! use heibai_rules::Variant;
//!
//! let variant = Variant::default();
//! let go = ugi::Command::parse("GO Depth 4", variant)?;
//! assert_eq!(go, ugi::Command::Go(Limits { depth: Some(4), ..Limits::default() }));
//! assert_eq!(go.to_line(variant), "go depth 4");
//! # Ok::<(), heibai_protocol::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod client;
mod dialect;
mod error;
pub mod gomocup;
pub mod gtp;
mod lines;
pub mod nboard;
mod thinking;
pub mod ugi;
mod words;

pub use dialect::Dialect;
pub use error::Error;
pub use heibai_records::ggf::Clock;
pub use lines::{Line, LineReader};
pub use thinking::{ByoYomi, Choice, Info, Limits, Score};
