//! Files of other kinds, and games that open only in part.

use heibai_records::{Collection, Hints};
use heibai_rules::{GameKind, Variant};

use crate::moves;

#[test]
fn a_known_kind_of_file_is_refused_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let files: [(&str, &[u8], &str); 8] = [
        ("games.sgf", b"PK\x03\x04(;B[aa])", "ZIP: unpack it first"),
        ("games.rif", b"\x1f\x8b\x08\0", "GZIP: unpack it first"),
        ("board", b"\x89PNG\r\n", "does not read PNG files"),
        ("page.txt", b"<!DOCTYPE html>\n<h1>a1 b2</h1>", "HTML files"),
        ("game.xml", b"<?xml version=\"1.0\"?><Go at=\"a1 b2\"/>", "no XML but RenjuNet's RIF"),
        ("WTH.JOU", b"\x14\x1a\x01\x02\0\0\0\0\x01\0\0\0\0\0\0\0Ann", "the .wtb file beside it"),
        ("game.go", b"EVENT x\nB 1 Q16 D4", "Ishi files"),
        ("game.gib", b"STO a1 b2", "its name says GIB, but its content is not in that format"),
    ];
    for (name, bytes, cause) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        for hints in [Hints::default(), GameKind::Gomoku.into()] {
            let error =
                Collection::open(&folder.path().join(name), &hints).unwrap_err().to_string();
            assert!(error.ends_with(cause), "{error}");
        }
    }
}

#[test]
fn a_pasted_game_opens_up_to_its_bad_move() {
    let go = Variant::new(GameKind::Go).with_size(9).unwrap();
    for (text, played, cause) in [
        ("f5d6c3d3c4a1f4", "f5 d6 c3 d3 c4", "column 11: illegal move a1 for white (move 6)"),
        ("1. f5 d6 2. c3 d3\n3. c4 oops 4. f6", "f5 d6 c3 d3 c4", "'oops' is not a move"),
        ("j9 a1 j9", "j9 a1", "illegal move j9 for black (move 3)"),
        ("(;SZ[9];B[aa];W[bb](;B[bb];W[cc])(;B[aa]))", "a9 b8", "illegal move b8"),
        ("(;SZ[9];B[aa];W[aa];B[zz])", "a9", "illegal move a9"),
        ("(;SZ[9];B[aa];W[zz];B[cc])", "a9", "W[zz] is not on the 9x9 board"),
        ("(;GM[Othello]B[F5]W[A1];)", "f5", "illegal move a1"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n8,8,0", "h8", "illegal move h8"),
        ("[Event \"x\"]\n1. f5 d6 2. c3 d3 3. a1", "f5 d6 c3 d3", "illegal move a1"),
    ] {
        let games = Collection::from_pasted(text, go).unwrap();
        let (tree, _, stop) = games.game_up_to_error(0).unwrap();
        let stop = stop.expect(text).to_string();
        assert!(moves(&tree) == played && stop.contains(cause), "{text}: {}, {stop}", moves(&tree));
        assert!(games.game(0).is_err());
    }
    assert!(Collection::from_pasted("(;SZ[9];B[zz])", go).unwrap().game_up_to_error(0).is_err());
}
