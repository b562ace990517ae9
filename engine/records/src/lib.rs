//! Game records, and the text files that people keep them in.

#![forbid(unsafe_code)]

pub mod ggf;
mod text;

pub use text::{ReadError, read_text};
