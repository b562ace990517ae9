//! The command line. Flags hold for one run, and are not saved.

pub mod completions;
mod parser;
#[cfg(test)]
mod tests;

pub use parser::Flags;
