//! Go's weights: games of self-play, and a fit to the search's choices.

mod duel;
mod fit;
pub mod rounds;
mod seed;
mod self_play;
