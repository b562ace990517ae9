//! Nothing is lost: the autosave, the history, and windows that share a folder.

use std::fs;

use heibai_rules::Outcome;

use super::*;
use crate::flow::Step;
use crate::flow::tests::go::WALLS;
use crate::settings::{Display, Language};

const AUTOSAVE: &str = "state/autosave/1/games.json";

impl App {
    fn plays(&mut self, moves: &str) {
        for name in moves.split(' ') {
            self.clicks(name);
            self.settle();
        }
    }

    /// The number of moves in each game of the history, which is left open.
    fn history(&mut self) -> Vec<usize> {
        self.does(Action::ShowHistory);
        let rows = &self.files.listing.as_ref().unwrap().list.rows;
        rows.iter().map(|row| row.as_ref().unwrap().moves).collect()
    }
}

/// A start on what is on disk now, as after a kill.
fn after_a_kill(dir: &TempDir) -> (App, TempDir) {
    let copy = tempfile::tempdir().unwrap();
    fs::create_dir_all(copy.path().join(AUTOSAVE).parent().unwrap()).unwrap();
    fs::copy(dir.path().join(AUTOSAVE), copy.path().join(AUTOSAVE)).unwrap();
    (App::in_dir(&copy, ""), copy)
}

#[test]
fn every_move_is_on_disk_with_the_mode_and_the_clocks() {
    let (mut app, dir) = fresh("--game go --size 9 --human white --level 7 --clock 60+3x30");
    app.engine_plays("e5");
    app.settle();
    app.act(Action::Click(app.flow().point("c3")));
    app.finish_work();
    let (back, _dir) = after_a_kill(&dir);
    assert_eq!(back.flow().game(), app.flow().game());
    assert_eq!((back.flow().local_side(), back.opponent_level()), (Some(Color::White), 7));
    assert_eq!(back.flow().clock(Color::White).unwrap().left().as_secs(), 140);
    assert_eq!((back.flow().running_clock(), back.flow().request().is_some()), (None, true));
}

#[test]
fn every_kind_of_game_comes_back_with_its_study_and_its_moves_to_redo() {
    let (mut app, dir) = fresh("--mode two-player");
    app.plays("f5 d6 c3");
    app.act(Action::Undo);
    app.act(Action::Switch(GameKind::Gomoku));
    app.plays("h8 i9");
    app.act(Action::ToggleStudy);
    app.act(Action::Go(Step::Back));
    app.plays("g7");
    app.act(Action::Comment(app.flow().node(), "a [note] \\ 妙手".into()));
    drop(app);

    let mut app = App::in_dir(&dir, "");
    assert_eq!((app.flow().moves().as_str(), app.flow().is_studied()), ("h8 g7", true));
    assert_eq!(app.flow().tree()[app.flow().node()].comment(), "a [note] \\ 妙手");
    app.act(Action::Switch(GameKind::Reversi));
    app.act(Action::Redo);
    assert_eq!((app.flow().moves().as_str(), app.mode()), ("f5 d6 c3", Mode::TwoPlayer));
}

#[test]
fn a_count_comes_back_and_a_result_moves_the_level_only_once() {
    let (mut app, dir) = fresh("--game go --size 5 --komi 0");
    app.begin_after(&format!("{WALLS} pass pass"));
    app.clicks("a3");
    drop(app);
    let mut app = App::in_dir(&dir, "");
    assert_eq!(app.flow().count().unwrap().black_lead(), 5.0);
    app.act(Action::AcceptCount);
    drop(app);
    let app = App::in_dir(&dir, "");
    assert_eq!(app.flow().outcome(), Some(Outcome::Win(Color::Black)));
    assert_eq!(app.adaptive_level(), level::harder(level::initial()));
}

#[test]
fn a_stray_new_game_costs_nothing() {
    let (mut app, dir) = fresh("--human white --level 4");
    app.engine_plays("f5");
    app.plays("d6");
    app.act(Action::ToggleMode);
    app.act(Action::NewGame);
    drop(app);
    let mut app = App::in_dir(&dir, "");
    assert_eq!((app.flow().moves().as_str(), app.history()), ("", vec![2]));
    app.does(Action::OpenListed(0));
    assert_eq!((app.flow().local_side(), app.opponent_level()), (Some(Color::White), 4));
    app.engine_plays("c3");
    assert_eq!(app.flow().moves(), "f5 d6 c3");
}

#[test]
fn what_was_pasted_goes_to_the_history_and_a_file_that_was_only_looked_at_does_not() {
    let (mut app, dir) = fresh("");
    fs::write(dir.path().join("a.txt"), "f5 f6 e6").unwrap();
    app.does(Action::Paste("f5 d6".into()));
    app.does(Action::Open(dir.path().join("a.txt")));
    app.does(Action::NewGame);
    assert_eq!(app.history(), [2]);
}

#[test]
fn a_finished_game_is_in_the_history_at_once_and_only_once() {
    let (mut app, _dir) = fresh("");
    app.begin_after(BEFORE_WIPEOUT);
    app.plays("f4");
    assert_eq!(app.history(), [9]);
    for action in [Action::OpenListed(0), Action::NewGame] {
        app.does(action);
        assert_eq!(app.history(), [9]);
    }
}

#[test]
fn the_same_flags_resume_a_game_and_others_put_it_in_the_history() {
    let flags = "--game gomoku --size 9 --mode two-player";
    let (mut app, dir) = fresh(flags);
    app.plays("e5");
    drop(app);
    assert_eq!(App::in_dir(&dir, flags).flow().moves(), "e5");
    let mut app = App::in_dir(&dir, "--game gomoku --size 11");
    assert_eq!((app.flow().moves().as_str(), app.history()), ("", vec![1]));
}

#[test]
fn the_same_file_comes_back_with_what_was_added_unless_it_has_changed() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("a.sgf");
    let start = || {
        let mut app = App::in_dir(&dir, &format!("'{}'", path.display()));
        app.settle();
        app
    };
    fs::write(&path, "(;GM[4];B[hh])").unwrap();
    start().plays("a1");
    assert_eq!(start().flow().moves(), "h8 a1");
    fs::write(&path, "(;GM[4];B[hh];W[ii];B[jj])").unwrap();
    let mut app = start();
    assert_eq!((app.flow().moves().as_str(), app.history()), ("h8 i7 j6", vec![2]));
}

#[test]
fn two_windows_keep_each_others_games_and_settings() {
    let (mut first, dir) = fresh("--mode two-player");
    first.plays("f5");
    let mut second = App::in_dir(&dir, "--mode two-player");
    second.plays("c4 e3");
    assert_eq!((first.history(), second.history()), (vec![2], vec![1]));
    first.act(Action::SetLanguage(Some(Language::Simplified)));
    second.act(Action::SetDisplay(Display { sound: false, ..Default::default() }));
    drop((first, second));

    let again = [App::in_dir(&dir, ""), App::in_dir(&dir, "")];
    let mut games = again.each_ref().map(|app| app.flow().moves());
    games.sort();
    assert_eq!(games, ["c4 e3", "f5"]);
    assert_eq!(
        (again[0].language, again[0].settings.display.sound),
        (Some(Language::Simplified), false)
    );
}

#[test]
fn an_unreadable_autosave_is_set_aside_and_a_later_versions_is_left_alone() {
    for (text, kept) in [
        (r#"{"version": 1, "games": [{"#, "state/autosave/1/games.unreadable-1.json"),
        (r#"{"version": 2, "boards": []}"#, AUTOSAVE),
    ] {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir_all(dir.path().join(AUTOSAVE).parent().unwrap()).unwrap();
        fs::write(dir.path().join(AUTOSAVE), text).unwrap();
        let mut app = App::in_dir(&dir, "");
        assert!(matches!(app.notices[..], [Notice::SetAside { .. } | Notice::LeftAlone { .. }]));
        app.plays("f5");
        drop(app);
        assert_eq!(fs::read_to_string(dir.path().join(kept)).unwrap(), text);
        assert_eq!(App::in_dir(&dir, "").flow().moves(), "f5");
    }
}

#[test]
fn the_later_of_the_two_saves_is_taken_unless_a_power_cut_has_spoilt_it() {
    for (is_spoilt, moves) in [(false, "f5 d6"), (true, "f5")] {
        let (mut app, dir) = fresh("--mode two-player");
        let durable = dir.path().join(AUTOSAVE);
        app.plays("f5");
        let lagging = fs::read(&durable).unwrap();
        app.plays("d6");
        drop(app);
        fs::write(&durable, lagging).unwrap();
        if is_spoilt {
            fs::write(durable.with_file_name("latest.json"), "").unwrap();
        }
        assert_eq!(App::in_dir(&dir, "").flow().moves(), moves);
    }
}

#[test]
fn a_failing_autosave_is_reported_until_it_works_again() {
    let (mut app, dir) = fresh("--mode two-player");
    fs::create_dir(dir.path().join(AUTOSAVE)).unwrap();
    app.plays("f5");
    assert!(matches!(app.notices[..], [Notice::NotSaved { what: StoredData::Games, .. }]));
    fs::remove_dir(dir.path().join(AUTOSAVE)).unwrap();
    app.plays("d6");
    assert_eq!(app.notices, []);
    assert_eq!(after_a_kill(&dir).0.flow().moves(), "f5 d6");
}

#[test]
fn a_game_that_the_history_cannot_take_waits_in_the_autosave() {
    let (mut app, dir) = fresh("--mode two-player");
    fs::write(dir.path().join("state/history"), "a file where the folder should be").unwrap();
    app.plays("f5 d6");
    app.does(Action::NewGame);
    assert!(matches!(app.notices[..], [Notice::NotSaved { what: StoredData::Games, .. }]));
    assert_eq!(after_a_kill(&dir).0.history(), [2]);
}
