//! The formats of Reversi programs and servers, apart from GGF.

pub mod diagram;
pub mod obf;
pub mod quest;
pub mod wthor;
