//! Files from other programs, in `../shared/data`.

use std::path::{Path, PathBuf};

use heibai_records::{Collection, Hints, Info, NodeId, Tree};
use heibai_rules::{GameKind, RuleSet};

pub fn folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    assert!(folder.is_dir(), "this test needs {}", folder.display());
    folder
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_every_record_opens_or_is_refused_by_name() {
    let folder = folder();
    let files =
        ["go", "gomoku", "reversi"].iter().flat_map(|game| folder.join(game).read_dir().unwrap());
    let (mut games, mut refusals) = (0, Vec::new());
    for path in files.map(|entry| entry.unwrap().path()) {
        let hints = match path.extension().and_then(|extension| extension.to_str()) {
            Some("sgf" | "ggf" | "obf" | "wtb" | "psq") => Hints::default(),
            _ if path.to_string_lossy().contains("openings-") => Hints::from(GameKind::Gomoku),
            _ => continue,
        };
        let collection = Collection::open(&path, &hints).unwrap();
        for index in 0..collection.len() {
            match collection.game(index) {
                Ok(tree) => {
                    games += 1;
                    assert_eq!(Tree::from_sgf(&tree.to_sgf()), Ok(tree), "{}", path.display());
                }
                Err(error) => refusals.push(error.to_string()),
            }
        }
    }
    let [refusal] = &refusals[..] else { panic!("{refusals:?}") };
    assert!(
        refusal.contains("nboard-test2.ggf: game 1,") && refusal.contains("size 4"),
        "{refusal}"
    );
    // Go, then Gomoku's games and openings, then Reversi's games and problems.
    assert_eq!(games, 23 + 5 + 300 + 26 + 59);
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_their_details_are_read() {
    let folder = folder();
    let first = |file: &str| {
        Collection::open(&folder.join(file), &Hints::default()).unwrap().game(0).unwrap()
    };
    for (file, info, text) in [
        ("go/enc_gb2312.sgf", Info::White, "柯洁"),
        ("go/enc_shift_jis.sgf", Info::Black, "井山 裕太"),
        ("go/enc_utf16le.sgf", Info::White, "Go Seigen"),
        ("go/ff3_lowercase_names.sgf", Info::Black, "Robin Upton"),
        ("gomoku/piskvork-20x20.psq", Info::Result, "W+"),
        ("reversi/WTH_1977.wtb", Info::Result, "B+4"),
        ("reversi/WTH_1977.wtb", Info::Black, "Inoue Hiroshi"),
        ("reversi/TestGames.ggf", Info::Date, "2003-12-15"),
    ] {
        assert_eq!(first(file).info(info), Some(text), "{file}");
    }
    assert!(first("go/enc_no_ca_multigo.sgf")[NodeId::ROOT].comment().starts_with("【第三型】"));
    assert_eq!(first("go/foxlike_km325.sgf").variant().komi().points(), 6.5);
    assert_eq!(first("gomoku/c-gomoku-cli-renju.sgf").variant().rules(), RuleSet::Renju);
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_the_servers_files_and_the_reported_cases_open() {
    for (file, game, moves, has) in [
        ("go/servers/amateur.ugf", GameKind::Go, 254, "KM[-5.5]"),
        ("go/servers/even.ngf", GameKind::Go, 333, "KM[7.5]"),
        ("go/servers/gb2312.gib", GameKind::Go, 268, "PB[石下之臣]"),
        ("go/servers/gb2312.ngf", GameKind::Go, 211, "PW[李载雄]"),
        ("go/servers/utf8.gib", GameKind::Go, 118, "AB[dd][pd][dp]"),
        ("cases/wrapped.txt", GameKind::Gomoku, 10, "GM[4]"),
        ("cases/gomoku-result.txt", GameKind::Gomoku, 6, "RE[B+]"),
        ("cases/playok.txt", GameKind::Gomoku, 6, "GM[4]"),
        ("cases/database.rif", GameKind::Gomoku, 6, "RU[Renju]"),
        ("cases/renju.psq", GameKind::Gomoku, 4, "RU[Renju]"),
        ("cases/fox-even.sgf", GameKind::Go, 4, "KM[6.5]"),
        ("cases/fox-handicap.sgf", GameKind::Go, 3, "KM[0.5]"),
        ("cases/bracket.sgf", GameKind::Go, 3, r"PB[Black [2k\]]"),
        ("cases/dashes.sgf", GameKind::Go, 4, "GM[1]"),
        ("cases/tags.pgn", GameKind::Reversi, 6, "EV["),
        ("cases/ggs-board.txt", GameKind::Reversi, 0, "PL[W]"),
        ("cases/board-and-moves.txt", GameKind::Reversi, 3, "GM[2]"),
        ("cases/unscored-entry.obf", GameKind::Reversi, 0, "SCORES["),
    ] {
        let games = Collection::open(&folder().join(file), &Hints::from(game)).unwrap();
        let tree = games.game(0).unwrap();
        assert_eq!((games.len(), tree.game().moves().len()), (1, moves), "{file}");
        assert!(tree.to_sgf().contains(has), "{file}: {}", tree.to_sgf());
    }
}
