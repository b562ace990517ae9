//! The command line, as people type it.

use clap::Parser;
use heibai_protocol::Dialect;
use heibai_rules::GameKind;

use super::parser::{EXAMPLES, Flags};
use crate::settings::{External, HumanSide, Mode, Setup};

impl Flags {
    pub fn of(line: &str) -> Result<Self, clap::Error> {
        Self::try_parse_from(shell_words::split(&format!("heibai {line}")).unwrap())?.checked()
    }
}

fn setup(line: &str) -> Setup {
    let saved = Setup { mode: Mode::TwoPlayer, ..Setup::default() };
    let rhino = External {
        name: "Rhino".into(),
        command: "gtp-rhino".into(),
        protocol: Dialect::Gtp,
        dir: None,
    };
    Flags::of(line).unwrap().applied_to(saved, &[rhino])
}

#[test]
fn no_flags_keep_the_saved_setup() {
    assert_eq!(setup(""), Setup { mode: Mode::TwoPlayer, ..Setup::default() });
}

#[test]
fn a_level_means_a_game_against_the_computer_at_that_level() {
    let setup = setup("--level 7 --human WHITE");
    assert_eq!((setup.mode, setup.human), (Mode::Computer, HumanSide::White));
    assert_eq!(setup.opponent.level.get(), 7);
    assert!(!setup.adapts());
}

#[test]
fn two_engines_are_watched_each_in_its_own_protocol() {
    let [black, white] =
        setup("--mode watch --engine '/opt/edax -n 1' --protocol nboard --engine b --protocol gtp")
            .watched
            .map(|computer| computer.engine.unwrap());
    assert_eq!((black.name.as_str(), black.protocol), ("edax", Dialect::NBoard));
    assert_eq!((white.name.as_str(), white.protocol), ("b", Dialect::Gtp));
}

#[test]
fn a_saved_engine_is_found_by_name() {
    let engine = setup("--engine Rhino").opponent.engine.unwrap();
    assert_eq!((engine.command.as_str(), engine.protocol), ("gtp-rhino", Dialect::Gtp));
}

#[test]
fn flags_that_suit_only_one_game_choose_it() {
    let first = |line, saved| Flags::of(line).unwrap().first_game(saved, &[]).unwrap();
    for line in ["--rules renju", "--size 19", "--engine a --protocol gomocup"] {
        assert_eq!(first(line, GameKind::Reversi), GameKind::Gomoku, "{line}");
    }
    for line in ["--rules japanese", "--size 3", "--komi -2", "--handicap 2"] {
        assert_eq!(first(line, GameKind::Reversi), GameKind::Go, "{line}");
    }
    assert_eq!(first("--engine a --protocol nboard", GameKind::Gomoku), GameKind::Reversi);
    assert_eq!(first("--engine a --rules standard", GameKind::Gomoku), GameKind::Gomoku);
}

#[test]
fn every_example_is_accepted() {
    for line in EXAMPLES.lines().filter_map(|line| line.strip_prefix("  heibai ")) {
        let flags = line.split("  ").next().unwrap();
        assert!(flags.starts_with("engine") || Flags::of(flags).is_ok(), "{line}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    for line in [
        "--level 0",
        "--level 11",
        "--game chess",
        "--size 26",
        "--game gomoku --size 23",
        "--game reversi --komi 6.5",
        "--game go --size 2 --handicap 4",
        "--clock 5m",
        "--game reversi --rules renju",
        "--game gomoku --engine a --protocol nboard",
        "--size 19 --engine a --protocol nboard",
        "--lang fr",
        "--completions bash --level 3",
        "--desktop-entry",
        "--code x",
        "--join den:1",
        "--join den:99999 --code x",
        "--host :1 --join den:1 --code x",
        "--host :1 --code ''",
        "--host :1 game.sgf",
        "--protocol gtp",
        "--engine ''",
        "--engine \"'open\"",
        "--engine a --engine b",
        "--engine a --protocol gtp --protocol ugi",
    ] {
        assert_eq!(Flags::of(line).unwrap_err().exit_code(), 2, "{line}");
    }
}
