//! Opening, saving and pasting, the editor, and what the person is allowed.

use std::fs;
use std::path::PathBuf;

use heibai_records::Tree;
use heibai_rules::{Outcome, Point};

use super::*;
use crate::app::model::{Column, Edit};
use crate::app::permissions::Permission;
use crate::flow::Player;
use crate::store::SourceFile;

const GO: &str = "(;GM[1]SZ[9]PB[Shusaku]PW[Gennan]RE[B+R];B[ee](;W[cc])(;W[gg]))";

fn written(dir: &TempDir, name: &str, text: &str) -> PathBuf {
    let path = dir.path().join(name);
    fs::write(&path, text).unwrap();
    path
}

#[test]
fn a_file_opens_for_study_and_leaves_other_games_and_the_level_alone() {
    let (mut app, dir) = fresh("");
    app.clicks("f5");
    let path = written(&dir, "a.sgf", GO);
    app.does(Action::Open(path.clone()));
    assert_eq!((app.flow().moves().as_str(), app.flow().is_studied()), ("e5 c7", true));
    assert_eq!(
        (app.flow().outcome(), app.current.file.clone().map(|file| file.path)),
        (Some(Outcome::Win(Color::Black)), Some(path))
    );
    assert_eq!(app.adaptive_level(), level::initial());
    app.act(Action::Switch(GameKind::Reversi));
    assert_eq!(app.flow().moves(), "f5");
}

#[test]
fn a_file_opens_by_argument_and_can_be_played_on_against_the_computer() {
    let dir = tempfile::tempdir().unwrap();
    let path = written(&dir, "moves.txt", "h8 i9 h9");
    let mut app = App::in_dir(&dir, &format!("'{}' --game gomoku", path.display()));
    app.settle();
    app.act(Action::PlayFromHere);
    assert_eq!(
        (app.flow().moves().as_str(), app.flow().local_side()),
        ("h8 i9 h9", Some(Color::White))
    );
    assert_eq!(app.current.file, None);
}

#[test]
fn what_cannot_be_opened_gets_its_cause_and_the_game_is_untouched() {
    let (mut app, dir) = fresh("");
    app.clicks("f5");
    for (action, expected) in [
        (Action::Open(written(&dir, "torn.sgf", "(;GM[1]SZ[9]\n;B[ee];W[c")), "line 2"),
        (Action::Open(dir.path().join("absent.sgf")), "absent.sgf"),
        (Action::Paste("(;GM[3])".into()), "chess"),
    ] {
        app.does(action);
        let [Notice::NotOpened { cause }] = &app.notices[..] else { panic!("{:?}", app.notices) };
        assert!(cause.to_string().contains(expected), "{cause}");
        assert_eq!(app.flow().moves(), "f5");
    }
}

#[test]
fn a_game_from_a_collection_is_never_saved_over_it() {
    let (mut app, dir) = fresh("");
    let games = format!("{GO}(;GM[3])(;GM[4]PB[Ando];B[hh])");
    app.does(Action::Open(written(&dir, "all.sgf", &games)));
    let rows = &app.files.listing.as_ref().unwrap().list.rows;
    assert_eq!(rows.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert!(rows[1].as_ref().unwrap_err().to_string().starts_with("game 2"), "{:?}", rows[1]);
    app.act(Action::Search("ANDO".into()));
    app.does(Action::OpenFirstFound);
    assert_eq!((app.flow().moves().as_str(), &app.current.file), ("h8", &None));
    app.act(Action::ShowCollection);
    assert_eq!(app.files.listing.as_ref().unwrap().found, [2]);
}

#[test]
fn sgf_under_the_name_of_a_lesser_format_is_never_saved_over() {
    let (mut app, dir) = fresh("");
    for (name, is_saved_over) in [("a.txt", false), ("a.GGF", false), ("a.sgf.bak", true)] {
        app.does(Action::Open(written(&dir, name, GO)));
        assert_eq!(
            (app.flow().moves().as_str(), app.current.file.is_some()),
            ("e5 c7", is_saved_over)
        );
    }
}

#[test]
fn a_file_with_text_around_its_game_is_never_saved_over() {
    let (mut app, dir) = fresh("");
    app.does(Action::Open(written(&dir, "a.sgf", &format!("Dear Gennan,\n{GO}"))));
    assert_eq!((app.flow().moves().as_str(), &app.current.file), ("e5 c7", &None));
}

#[test]
fn a_file_stays_with_the_game_that_was_saved_whatever_comes_before_the_save_ends() {
    let (mut app, dir) = fresh("--mode two-player");
    for (next, is_same_game) in [(Action::Click(point("f5")), true), (Action::NewGame, false)] {
        app.act(Action::Save(dir.path().join("a.sgf")));
        app.does(next);
        assert_eq!(app.current.file.as_ref().is_some_and(SourceFile::is_unchanged), is_same_game);
    }
}

#[test]
fn a_save_tells_what_a_format_leaves_out_and_why_it_failed() {
    let (mut app, dir) = fresh("--mode two-player");
    app.clicks("f5");
    app.act(Action::Comment(app.flow().node(), "the usual".into()));
    let [sgf, list, lost] = ["a.sgf", "a.txt", "no/a.sgf"].map(|name| dir.path().join(name));
    app.does(Action::Save(sgf.clone()));
    assert_eq!(Tree::from_sgf(&fs::read_to_string(&sgf).unwrap()).unwrap(), *app.flow().tree());
    app.does(Action::Save(list));
    assert!(
        matches!(&app.notices[..], [Notice::LeftOut(causes)] if causes[0].to_string().contains("comment"))
    );
    app.does(Action::Save(lost));
    assert!(matches!(app.notices.last(), Some(Notice::NotWritten { .. })));
    assert_eq!(app.current.file.as_ref().unwrap().path, sgf);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gives_a_message() {
    let (mut app, _dir) = fresh("");
    app.does(Action::Save("/dev/full".into()));
    assert!(
        matches!(&app.notices[..], [Notice::NotWritten { cause }] if cause.to_string().contains("space"))
    );
}

#[test]
fn moves_and_positions_are_pasted() {
    let (mut app, _dir) = fresh("");
    app.does(Action::Paste("1. F5 2. d6\r\n".into()));
    assert_eq!(app.flow().moves(), "f5 d6");
    let fen = "8/8/2x5/3xx3/3oxx2/3o4/8/8 o";
    app.does(Action::Paste(fen.into()));
    assert_eq!(app.flow().position().fen(), fen);
}

#[test]
fn the_editor_starts_a_game_from_any_legal_position_and_the_old_one_waits_till_then() {
    let (mut app, _dir) = fresh("--game go --size 3 --human white");
    app.act(Action::OpenEditor);
    assert!(app.flow().request().is_none());
    app.act(Action::Click(Point::new(18, 18)));
    ["a2", "b1"].into_iter().for_each(|name| app.clicks(name));
    app.act(Action::Edit(Edit::Brush(Some(Color::White))));
    app.clicks("a1");
    app.act(Action::FinishEditing);
    assert!(app.editor().is_some(), "a1 has no liberty");
    ["a1", "c3"].into_iter().for_each(|name| app.clicks(name));
    app.act(Action::Edit(Edit::Turn(Color::White)));
    app.act(Action::FinishEditing);
    assert_eq!(
        (app.flow().position().fen().as_str(), app.flow().is_persons_turn()),
        ("2o/x2/1x1 o", true)
    );
}

#[test]
fn a_handicap_is_fixed_or_placed_by_black() {
    let (app, _dir) = fresh("--size 9 --handicap 2");
    assert_eq!(app.flow().position().fen(), "9/9/6x2/9/9/9/2x6/9/9 o");
    assert_eq!(app.flow().game().variant().komi().points(), 0.5);

    let (mut app, _dir) = fresh("--size 9 --handicap 2 --free-handicap");
    ["e5", "e5", "a9"].into_iter().for_each(|name| app.clicks(name));
    assert!(app.flow().request().is_none());
    app.clicks("j1");
    assert_eq!(app.flow().position().fen(), "x8/9/9/9/9/9/9/9/8x o");
    assert_eq!((app.flow().game().variant().handicap(), app.flow().request().is_some()), (2, true));
}

#[test]
fn a_game_with_a_remote_player_allows_no_help_and_no_way_out_until_it_ends() {
    let (mut app, _dir) = fresh("");
    app.begin_after("f5 d6");
    app.act(Action::ToggleAnalysis);
    app.current.flow.set_players([Player::Person, Player::Remote]);
    app.current.flow.attach_network(false);
    for action in
        [Action::Hint, Action::Undo, Action::ToggleStudy, Action::NewGame, Action::ToggleMode]
    {
        app.does(action);
    }
    app.settle();
    assert_eq!((app.flow().moves().as_str(), app.flow().is_studied()), ("f5 d6", false));
    assert!(app.wanted_engines().is_empty());
    app.current.flow.detach_network();
    assert!(app.allows(Permission::Advice) && app.allows(Permission::Leave));
}

#[test]
fn a_guessed_encoding_is_reported_and_its_file_is_not_saved_over_until_a_flag_names_it() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("a.sgf");
    fs::write(&path, encoding_rs::GBK.encode("(;GM[1]PB[聂卫平];B[ee])").0).unwrap();
    let open = |flags| {
        let mut app = App::in_dir(&dir, &format!("'{}' {flags}", path.display()));
        app.settle();
        app
    };
    let guessed = open("");
    assert!(
        matches!(guessed.notices[..], [Notice::GuessedEncoding(_)])
            && guessed.current.file.is_none()
    );
    drop(guessed);
    let named = open("--encoding GBK");
    assert_eq!(named.flow().tree().info(heibai_records::Info::Black), Some("聂卫平"));
    assert!(named.notices.is_empty() && named.current.file.is_some());
}

#[test]
fn a_pasted_game_opens_up_to_a_bad_move_and_the_message_goes_with_that_game() {
    let (mut app, _dir) = fresh("");
    app.does(Action::Paste("f5 d6 c3 a1 c4".into()));
    assert_eq!(app.flow().moves(), "f5 d6 c3");
    assert!(
        matches!(&app.notices[..], [Notice::StoppedShort(cause)] if cause.to_string().contains("a1"))
    );
    app.does(Action::NewGame);
    assert_eq!(app.notices, []);
}

#[test]
fn a_game_played_here_is_saved_with_its_players_and_clocks() {
    let (mut app, _dir) = fresh("--game go --size 5 --clock 600+5x30");
    assert!(app.flow().tree().to_sgf().contains("PB[Human]"));
    app.act(Action::SetName("Go Seigen".into()));
    app.act(Action::NewGame);
    app.clicks("c3");
    app.engine_plays("b2");
    let sgf = app.flow().tree().to_sgf();
    for part in [
        "PB[Go Seigen]",
        "PW[Heibai level 2]",
        "TM[600]",
        "OT[5x30 byo-yomi]",
        "BL[600]",
        "WL[600]",
    ] {
        assert!(sgf.contains(part), "{part} in {sgf}");
    }
}

#[test]
fn set_up_stones_are_undone_in_the_editor_and_then_in_study() {
    let (mut app, _dir) = fresh("--game gomoku --size 5 --mode two-player");
    app.clicks("c3");
    app.act(Action::ToggleStudy);
    app.act(Action::OpenEditor);
    ["a1", "a2"].into_iter().for_each(|name| app.clicks(name));
    for action in [Action::Undo, Action::Undo, Action::Redo, Action::FinishEditing] {
        app.act(action);
    }
    assert_eq!(app.flow().position().fen(), "5/5/2x2/5/x4 o");
    app.act(Action::Undo);
    assert_eq!(app.flow().position().fen(), "5/5/2x2/5/5 o");
}

#[test]
fn a_list_is_sorted_both_ways_and_searched_by_its_game() {
    let (mut app, _dir) = fresh("");
    app.does(Action::Paste("(;GM[4]PB[b];B[hh])(;GM[1]PB[C];B[aa])(;GM[1]PB[a];B[aa])".into()));
    for (action, expected) in [
        (Action::Sort(Column::Black), &[2, 0, 1][..]),
        (Action::Sort(Column::Black), &[1, 0, 2]),
        (Action::Search("Go".into()), &[1, 2]),
    ] {
        app.does(action);
        assert_eq!(app.files.listing.as_ref().unwrap().found, expected);
    }
}

#[test]
fn a_handicap_for_the_computer_is_not_offered_to_a_friend() {
    let (mut app, dir) = fresh("--game go --size 9 --handicap 3");
    app.does(Action::Start(app.flow().game().variant(), Box::default()));
    drop(app);
    let mut host = App::in_dir(&dir, "--host 127.0.0.1:0 --game go");
    host.flags_to_join();
    assert_eq!(host.flow().game().variant(), Variant::new(GameKind::Go).with_size(9).unwrap());
}
