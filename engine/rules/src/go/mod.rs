//! Go: captures, ko, handicaps and counting, by Chinese, Japanese and Tromp-Taylor rules.
//!
//! Two passes end play, and a move after them resumes it. Every stone counts as alive until
//! [`Game::mark_dead`](crate::Game::mark_dead) says otherwise.
//!
//! ```
//! use heibai_rules::{Color, Game, GameKind, Outcome, Point, Variant};
//!
//! let mut game = Game::new(Variant::new(GameKind::Go).with_size(5)?);
//! game.play_list("c3 a5 pass pass")?;
//! assert_eq!(game.position().outcome(), Some(Outcome::Win(Color::White)));
//! game.mark_dead(&[Point::new(0, 0)]);
//! assert_eq!(Color::BOTH.map(|color| game.position().score(color)), [25.0, 7.5]);
//! # Ok::<(), heibai_rules::Error>(())
//! ```

mod board;
mod count;
mod handicap;
mod history;
mod position;
mod seki;

pub use board::LARGEST_SIZE;
pub use count::{Count, Sum};
pub use handicap::{handicap_points, most_fixed_stones};
pub use position::Position;
#[doc(hidden)]
pub use seki::is_dead_shape;
