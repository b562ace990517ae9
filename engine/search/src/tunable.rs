//! Search constants that the cargo feature `tune` turns into engine options.

use std::ops::RangeInclusive;
#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use crate::{go, gomoku, reversi};

/// A whole number that is a constant in the ordinary build.
#[allow(missing_docs, reason = "the fields are those of a spin option")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: RangeInclusive<i32>,
    #[cfg(feature = "tune")]
    pub(crate) value: AtomicI32,
}

impl Tunable {
    /// Those that can be set, which is none without the feature.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let games = [reversi::TUNABLES, gomoku::TUNABLES, go::TUNABLES, go::PUCT_TUNABLES];
        games.into_iter().flatten().copied().filter(|_| cfg!(feature = "tune"))
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> i32 {
        cfg_select! {
            feature = "tune" => self.value.load(Relaxed),
            _ => self.default,
        }
    }

    /// Changes the value for every search of this process.
    #[cfg_attr(not(feature = "tune"), allow(unused_variables))]
    pub fn set(&self, value: i32) {
        #[cfg(feature = "tune")]
        self.value.store(value, Relaxed);
    }
}

/// Defines a game's [`Tunable`]s and the list `TUNABLES`. An option's name starts with the prefix.
macro_rules! tunables {
    ($prefix:literal; $($(#[$doc:meta])* $name:ident = $default:expr, $range:expr;)*) => {
        $(
            $(#[$doc])*
            #[cfg(not(feature = "tune"))]
            pub const $name: $crate::Tunable = $crate::Tunable {
                name: concat!($prefix, stringify!($name)),
                default: $default,
                range: $range,
            };
            #[cfg(feature = "tune")]
            pub static $name: $crate::Tunable = $crate::Tunable {
                name: concat!($prefix, stringify!($name)),
                default: $default,
                range: $range,
                value: std::sync::atomic::AtomicI32::new($default),
            };
        )*
        pub static TUNABLES: &[&$crate::Tunable] = &[$(&$name),*];
    };
}
pub(crate) use tunables;
