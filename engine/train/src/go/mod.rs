//! Trains Go's policy weights on games of self-play.

mod fit;
mod initial;
mod labels;
pub mod rounds;
mod self_play;
pub mod teacher_games;
mod test_match;
