//! What must hold for any input to Heibai's parsers. Each check takes bytes, and panics on a fault.
//!
//! `cargo fuzz` drives the checks through `fuzz_targets/`, and `cargo test` through a [`Mangler`].
//! Both start from the files in `seeds/`.

#![forbid(unsafe_code)]

mod dialects;
#[cfg(test)]
mod faults;
mod mangler;
mod notation;
mod records;

pub use dialects::*;
use heibai_rules::{GameKind, Variant};
pub use mangler::Mangler;
pub use notation::fen;
pub use records::*;

/// Makes a fuzz target of a check. Outside `cargo fuzz` the target only says how to run it.
#[macro_export]
macro_rules! target {
    ($check:path) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $check(bytes));

        #[cfg(not(fuzzing))]
        fn main() -> Result<(), &'static str> {
            Err("run this through cargo fuzz: see docs/architecture.md")
        }
    };
}

/// Each game and rule set, with the largest boards, and small ones on which games soon end.
fn variants() -> impl Iterator<Item = Variant> {
    let choices = [
        (GameKind::Reversi, 8, "standard"),
        (GameKind::Gomoku, 6, "standard"),
        (GameKind::Gomoku, 22, "renju"),
        (GameKind::Go, 3, "tromp-taylor"),
        (GameKind::Go, 5, "japanese"),
        (GameKind::Go, 25, "chinese"),
    ];
    choices.into_iter().map(|(game, size, rules)| {
        Variant::new(game).with_size(size).and_then(|sized| sized.with_rules(rules)).unwrap()
    })
}

#[cfg(test)]
mod tests {
    macro_rules! hold_for_mangled_seeds {
        ($($check:ident)*) => {$(
            #[test]
            fn $check() {
                for input in crate::Mangler::new(stringify!($check), 1).take(500) {
                    let held = std::panic::catch_unwind(|| crate::$check(&input));
                    assert!(held.is_ok(), "on {}", input.escape_ascii());
                }
            }
        )*};
    }

    hold_for_mangled_seeds! {
        ugi_commands ugi_replies nboard_commands nboard_replies
        gtp_commands gtp_replies gomocup_commands gomocup_replies
        fen sgf ggf move_list obf psq wthor match_results
        gib ngf ugf pgn quest rif renlib pos sav rec
    }
}
