//! Trains Go's policy weights on games of self-play.

mod fit;
mod initial;
pub mod rounds;
mod self_play;
mod test_match;
