//! The record formats. A game that is read can be replayed, and what is written of it opens again.

use heibai_records::{Collection, Format, Hints, NodeId, Tree, Writer};
use heibai_rules::{GameKind, Position, Variant};

use crate::notation::is_sound;

/// Later games of a file go through the same code.
const GAMES_CHECKED: usize = 2;

/// A check for each format that says which game it holds.
macro_rules! checks {
    ($($target:ident: $format:ident,)*) => {
        $(
            #[doc = concat!("Files that are taken for [`Format::", stringify!($format), "`].")]
            pub fn $target(bytes: &[u8]) {
                check(bytes, Format::$format, &Hints::default());
            }
        )*

        #[cfg(test)]
        const TARGETS: &[(&str, Format)] =
            &[("move_list", Format::MoveList), $((stringify!($target), Format::$format)),*];
    };
}

checks! {
    sgf: Sgf, ggf: Ggf, obf: Obf, psq: Psq, wthor: Wthor, match_results: Match, gib: Gib, ngf: Ngf,
    ugf: Ugf, pgn: Pgn, quest: OthelloQuest, rif: Rif, renlib: RenLib, pos: Pos, sav: Sav, rec: Rec,
}

/// Files that are taken for move lists, of each game.
pub fn move_list(bytes: &[u8]) {
    check(bytes, Format::MoveList, &Hints::default());
    for game in [GameKind::Gomoku, GameKind::Go] {
        check(bytes, Format::MoveList, &Variant::new(game).with_size(9).unwrap().into());
    }
}

/// Other formats are left to their own targets, so that each has its fuzzer's whole time.
fn check(bytes: &[u8], format: Format, hints: &Hints) {
    let opened = Collection::from_bytes(bytes.to_vec(), hints).ok();
    let Some(games) = opened.filter(|games| games.format() == format) else { return };
    _ = games.has_more_than_games();
    for index in 0..games.len().min(GAMES_CHECKED) {
        let Ok((tree, _, stop)) = games.game_up_to_error(index) else { continue };
        assert_eq!(games.game(index).is_ok(), stop.is_none());
        assert!(stop.is_some() || games.summary(index).is_ok());
        let last = tree.game().position().clone();
        is_sound(&last);
        _ = (tree.verdict(), tree.marks(tree.end_of(NodeId::ROOT)));
        survives_saving(&tree, &last);
        for &other in Format::WRITABLE.iter().filter(|&&other| other != Format::Sgf) {
            survives_export(&tree, &last, other);
        }
    }
}

fn survives_saving(tree: &Tree, last: &Position) {
    let saved = tree.to_sgf();
    let opened = open(saved.clone().into(), &Hints::default());
    assert_eq!(opened.to_sgf(), saved);
    assert_eq!(opened.game().position().fen(), last.fen(), "{saved}");
}

/// An export reaches the same stones, unless it says that it left something out.
fn survives_export(tree: &Tree, last: &Position, format: Format) {
    let mut writer = Writer::new(format, Vec::new()).unwrap();
    if writer.write(tree).is_err() {
        return;
    }
    let is_whole = writer.notes().is_empty();
    let opened = open(writer.into_inner(), &tree.variant().into());
    let is_same = || opened.game().position().stones().eq(last.stones());
    assert!(!is_whole || is_same(), "{format} of {}", tree.to_sgf());
}

fn open(written: Vec<u8>, hints: &Hints) -> Tree {
    let opened = Collection::from_bytes(written.clone(), hints).and_then(|games| games.game(0));
    opened.unwrap_or_else(|error| panic!("{error}, in {}", written.escape_ascii()))
}

#[test]
fn each_format_has_seeds_that_open_as_that_format() {
    assert!(Format::ALL.iter().all(|format| TARGETS.iter().any(|target| target.1 == *format)));
    for &(target, format) in TARGETS {
        for seed in crate::Mangler::new(target, 0).seeds() {
            let go = Variant::new(GameKind::Go).with_size(9).unwrap();
            let mut opened = [Hints::default(), go.into()].into_iter().filter_map(|hints| {
                Collection::from_bytes(seed.clone(), &hints).ok().filter(|it| it.game(0).is_ok())
            });
            let found = opened.next().map(|games| games.format());
            assert_eq!(found, Some(format), "{}", seed.escape_ascii());
        }
    }
}
