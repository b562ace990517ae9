//! Boards, legal moves, results and notation. No I/O and no search.
//!
//! Code that serves every game uses [`Variant`], [`Position`] and [`Game`]. A game's own search
//! reaches below them, into that game's module. What is hidden from these pages serves only our
//! other crates, and may change in any release.
//!
//! ```
//! use heibai_rules::{Color, Game, Variant};
//!
//! let mut game = Game::new(Variant::default());
//! game.play_list("f5 d6 C3")?;
//! assert_eq!(game.position().to_move(), Color::White);
//! assert_eq!(game.position().fen(), "8/8/2x5/3xx3/3oxx2/3o4/8/8 o");
//! # Ok::<(), heibai_rules::Error>(())
//! ```

pub mod clock;
mod color;
mod cpu;
mod deprecated;
mod error;
mod fen;
mod game;
pub mod go;
pub mod gomoku;
mod kind;
mod komi;
mod lock;
mod notation;
mod point;
mod position;
pub mod reversi;
mod rule_set;
mod variant;

pub use color::{Color, Outcome};
pub use cpu::CodePath;
pub use error::{Error, FenError, Illegal};
pub use game::Game;
pub use kind::GameKind;
#[doc(hidden)]
pub use kind::{AnyGame, Capabilities};
pub use komi::Komi;
#[doc(hidden)]
pub use lock::lock;
pub use point::{Move, Point};
#[doc(hidden)]
pub use position::AnyPosition;
pub use position::{Position, Rules};
pub use rule_set::RuleSet;
pub use variant::Variant;
