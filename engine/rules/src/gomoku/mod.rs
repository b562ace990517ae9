//! Five in a row: freestyle, standard and Renju.
//!
//! ```
//! use heibai_rules::gomoku::Foul;
//! use heibai_rules::{Game, GameKind, Point, Position, Variant};
//!
//! let mut game = Game::new(Variant::new(GameKind::Gomoku).with_rules("renju")?);
//! game.play_list("f8 a1 g8 a3 h9 a5 h10 a7")?;
//! let Position::Gomoku(position) = game.position() else { unreachable!() };
//! assert_eq!(position.forbidden_points(), [(Point::new(7, 7), Foul::DoubleThree)]);
//! # Ok::<(), heibai_rules::Error>(())
//! ```

mod board;
mod line;
mod position;
mod renju;
mod threats;

pub use board::LARGEST_SIZE;
#[doc(hidden)]
pub use board::{Board, Direction};
#[doc(hidden)]
pub use line::{Line, REACH};
pub use position::Position;
pub use renju::Foul;
pub use threats::{Threat, ThreatKind};
