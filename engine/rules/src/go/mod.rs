//! Go: captures, ko, handicaps and counting.
//!
//! Two passes end play, and a move after them resumes it. Every stone counts as alive until
//! [`mark_dead`] says otherwise.
//!
//! ```
//! use heibai_rules::{Color, Game, GameKind, Outcome, Point, Variant, go};
//!
//! let mut game = Game::new(Variant::new(GameKind::Go).with_size(5)?);
//! game.play_list("c3 a5 pass pass")?;
//! assert_eq!(game.position().outcome(), Some(Outcome::Win(Color::White)));
//! go::mark_dead(&mut game, &[Point::new(0, 0)]);
//! assert_eq!(Color::BOTH.map(|color| game.position().score(color)), [25.0, 7.5]);
//! # Ok::<(), heibai_rules::Error>(())
//! ```

mod board;
mod count;
mod flood;
mod game;
mod handicap;
mod history;
mod position;
mod rules;
mod seki;

pub use board::LARGEST_SIZE;
#[doc(hidden)]
pub use board::stones_without_liberty;
pub use count::{Count, Sum};
#[doc(hidden)]
pub use flood::regions;
pub use game::{mark_dead, set_komi, set_turn};
pub use handicap::{handicap_points, most_fixed_stones};
pub use position::Position;
#[doc(hidden)]
pub use rules::{HandicapBonus, KoRule, Scoring};
#[doc(hidden)]
pub use seki::is_dead_shape;

use crate::kind::Definition;
use crate::{Capabilities, RuleSet};

pub(crate) const DEFINITION: Definition = Definition {
    name: "go",
    smallest_size: 2,
    default_size: 19,
    largest_size: LARGEST_SIZE,
    rule_sets: &[
        RuleSet::Chinese,
        RuleSet::Japanese,
        RuleSet::TrompTaylor,
        RuleSet::Aga,
        RuleSet::NewZealand,
    ],
    skips_column_i: true,
    numbers_rows_from_top: false,
    capabilities: Capabilities {
        free_pass: true,
        komi: true,
        handicap: true,
        captures: true,
        flips: false,
        score: true,
        territory: true,
    },
};
