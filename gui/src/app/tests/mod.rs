//! The app, driven with no window and no engine.

mod files;
mod jobs;
mod network;
mod persistence;
mod random_actions;
pub mod stored;

use std::sync::Arc;
use std::time::{Duration, Instant};

use heibai_protocol::Dialect;
use heibai_rules::{Color, Game, GameKind, Move, Variant};
use tempfile::TempDir;

use crate::app::action::Action;
use crate::app::state::App;
use crate::engines::Event;
use crate::flags::Flags;
use crate::flow::tests::{BEFORE_FIVE, BEFORE_WIPEOUT, point};
use crate::flow::{Answer, EngineRole};
use crate::messages::{Fault, Notice, StoredData};
use crate::settings::{External, Level, Mode, Setup, level};

impl App {
    /// An app started with these flags, with its settings in `dir`.
    pub fn in_dir(dir: &TempDir, flags: &str) -> Self {
        let mut flags = Flags::of(flags).unwrap();
        flags.state_dir = Some(dir.path().join("state"));
        Self::new(&flags, Arc::new(|| {}), Instant::now())
    }

    pub fn begin_after(&mut self, moves: &str) {
        let mut game = Game::new(self.flow().game().variant());
        game.play_list(moves).unwrap();
        self.begin(&game);
        self.synchronize(true);
    }

    fn clicks(&mut self, name: &str) {
        self.act(Action::Click(self.current.flow.point(name)));
    }

    fn does(&mut self, action: Action) {
        self.act(action);
        self.finish_work();
    }

    /// Lets every pause run out.
    pub fn settle(&mut self) {
        self.advance(self.now + Duration::from_secs(10));
        self.finish_work();
    }

    /// Lets time pass, and waits for files but not for the autosave.
    pub fn let_pass(&mut self, time: Duration) {
        self.advance(self.now + time);
        while self.files.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            self.advance(self.now);
        }
    }

    /// Waits for the other threads, with no time passing for the game.
    pub fn finish_work(&mut self) {
        self.let_pass(Duration::ZERO);
        self.autosave.save_fast(Duration::MAX);
        self.poll_autosave(Duration::MAX);
    }

    pub fn engine_plays(&mut self, name: &str) {
        let request = self.current.flow.request().unwrap();
        let answer = Answer::Play(Move::Place(self.current.flow.point(name)));
        self.handle_event(request.role, Event::Answer(request.id, answer));
        self.settle();
    }

    fn opponent_level(&self) -> u8 {
        self.computer(EngineRole::Opponent).level.get()
    }
}

fn fresh(flags: &str) -> (App, TempDir) {
    let dir = tempfile::tempdir().unwrap();
    (App::in_dir(&dir, flags), dir)
}

#[test]
fn a_new_player_has_black_against_a_gentle_level() {
    let (app, _dir) = fresh("");
    assert_eq!((app.flow().local_side(), app.opponent_level()), (Some(Color::Black), 2));
    assert_eq!(app.notices, []);
}

#[test]
fn a_win_raises_the_level_once_and_is_remembered() {
    let (mut app, dir) = fresh("");
    app.begin_after(BEFORE_WIPEOUT);
    let win = Action::Click(point("f4"));
    for action in [win.clone(), Action::Undo, Action::Redo, Action::Undo, win] {
        app.act(action);
        app.settle();
    }
    assert_eq!(app.opponent_level(), 2);
    app.act(Action::NewGame);
    assert_eq!(app.opponent_level(), 3);
    assert_eq!(App::in_dir(&dir, "").opponent_level(), 3);
}

#[test]
fn a_loss_lowers_the_level() {
    let (mut app, dir) = fresh("--human white");
    app.begin_after(BEFORE_WIPEOUT);
    app.engine_plays("f4");
    assert_eq!(App::in_dir(&dir, "").opponent_level(), 1);
}

#[test]
fn other_games_leave_the_adaptive_level_alone() {
    for flags in ["--level 5", "--mode two-player", "--engine other"] {
        let (mut app, _dir) = fresh(flags);
        app.begin_after(BEFORE_WIPEOUT);
        app.act(Action::Click(point("f4")));
        assert!(app.flow().outcome().is_some());
        assert_eq!(app.adaptive_level(), level::initial(), "{flags}");
    }
}

#[test]
fn flags_are_not_saved_with_other_changes() {
    let (mut app, dir) = fresh("--level 9 --lang zh-TW --human white");
    app.act(Action::ToggleMode);
    let next = App::in_dir(&dir, "");
    assert_eq!(next.current.setup, Setup { mode: Mode::TwoPlayer, ..Setup::default() });
    assert_eq!(next.language, None);
}

#[test]
fn hints_come_from_our_engine_at_full_strength() {
    let (mut app, _dir) = fresh("--engine other --level 1");
    app.act(Action::Hint);
    let adviser = app.wanted_engines().pop().unwrap();
    assert_eq!(adviser.role, EngineRole::Adviser);
    assert_eq!((adviser.computer.engine, adviser.computer.level), (None, Level::MAX));
}

#[test]
fn a_failing_engine_is_restarted_twice_and_then_left_until_asked() {
    let (mut app, _dir) = fresh("");
    app.act(Action::Click(point("f5")));
    app.engine_plays("a1");
    let fault = Fault::IllegalMove("a1".into());
    assert_eq!(app.notices, [Notice::Engine { name: "Heibai".into(), fault, restarted: true }]);
    app.handle_event(EngineRole::Opponent, Event::Fault(Fault::Died));
    assert_eq!(app.wanted_engines()[0].restarts, 2);
    app.handle_event(EngineRole::Opponent, Event::Fault(Fault::Hung));
    assert!(app.wanted_engines().is_empty());

    app.act(Action::RetryEngines);
    assert_eq!((app.wanted_engines().len(), app.notices.len()), (1, 0));
    app.engine_plays("d6");
    assert_eq!(app.flow().moves(), "f5 d6");
}

#[test]
fn correcting_an_engine_keeps_the_game() {
    let (mut app, dir) = fresh("");
    let engine = |command: &str| External {
        name: "Rhino".into(),
        command: command.into(),
        protocol: Dialect::Gtp,
        dir: None,
    };
    app.act(Action::SaveEngine { replaces: None, engine: engine("wrong") });
    let mut setup = app.current.setup.clone();
    setup.opponent.engine = Some(engine("wrong"));
    app.act(Action::Start(Variant::default(), Box::new(setup)));
    app.act(Action::Click(point("f5")));
    app.handle_event(EngineRole::Opponent, Event::Fault(Fault::CannotStart("not found".into())));
    assert!(app.wanted_engines().is_empty());

    app.act(Action::SaveEngine { replaces: Some("Rhino".into()), engine: engine("right") });
    assert_eq!(app.wanted_engines()[0].computer.engine, Some(engine("right")));
    assert_eq!(app.flow().moves(), "f5");
    assert_eq!(App::in_dir(&dir, "").settings.engines, [engine("right")]);

    app.act(Action::RemoveEngine("Rhino".into()));
    assert_eq!(App::in_dir(&dir, "").current.setup.opponent.engine, None);
}

#[test]
fn a_failed_save_gives_a_notice_and_the_change_still_holds() {
    let (mut app, dir) = fresh("");
    app.settle();
    std::fs::remove_dir_all(dir.path().join("state")).unwrap();
    std::fs::write(dir.path().join("state"), "a file where the folder should be").unwrap();
    app.act(Action::ToggleMode);
    assert_eq!(app.current.setup.mode, Mode::TwoPlayer);
    assert!(matches!(app.notices[..], [Notice::NotSaved { what: StoredData::Settings, .. }]));
}

#[test]
fn each_game_is_found_as_it_was_left() {
    let (mut app, dir) = fresh("");
    assert_eq!(app.game(), GameKind::Reversi);
    app.clicks("f5");
    let interrupted = app.flow().request().unwrap().id;
    app.act(Action::Switch(GameKind::Gomoku));
    app.act(Action::ToggleMode);
    app.clicks("h8");
    app.clicks("i9");
    app.act(Action::Undo);
    assert_eq!(App::in_dir(&dir, "").game(), GameKind::Gomoku);

    app.act(Action::Switch(GameKind::Reversi));
    assert_eq!(app.current.setup.mode, Mode::Computer);
    assert_ne!(app.flow().request().unwrap().id, interrupted);
    app.engine_plays("d6");
    assert_eq!(app.flow().moves(), "f5 d6");
    app.act(Action::Switch(GameKind::Gomoku));
    app.act(Action::Redo);
    assert_eq!((app.flow().moves().as_str(), app.current.setup.mode), ("h8 i9", Mode::TwoPlayer));
}

#[test]
fn each_game_has_its_own_adaptive_level() {
    let (mut app, dir) = fresh("--game gomoku");
    app.begin_after(BEFORE_FIVE);
    app.clicks("l8");
    app.act(Action::Switch(GameKind::Reversi));
    assert_eq!(app.opponent_level(), 2);
    app.act(Action::Switch(GameKind::Gomoku));
    assert_eq!(App::in_dir(&dir, "--game gomoku").opponent_level(), 3);
}

#[test]
fn a_chosen_board_is_remembered_and_one_from_a_flag_is_not() {
    let (mut app, dir) = fresh("--size 9");
    app.act(Action::ToggleMode);
    let usual = Variant::new(GameKind::Gomoku);
    assert_eq!(App::in_dir(&dir, "--game gomoku").flow().game().variant(), usual);
    let chosen = usual.with_size(19).unwrap().with_rules("renju").unwrap();
    app.act(Action::Start(chosen, Box::default()));
    assert_eq!(App::in_dir(&dir, "--game gomoku").flow().game().variant(), chosen);
}

#[test]
fn an_engine_from_a_flag_stays_with_its_game() {
    let (mut app, _dir) = fresh("--engine wine --protocol gomocup --human white");
    app.act(Action::Switch(GameKind::Reversi));
    assert_eq!(app.computer(EngineRole::Opponent).engine, None);
    assert_eq!(app.flow().local_side(), Some(Color::White));
    app.act(Action::Switch(GameKind::Gomoku));
    assert_eq!(app.computer(EngineRole::Opponent).name(), "wine");
}

#[test]
fn the_message_about_a_restart_goes_once_the_engine_has_played_twice() {
    let (mut app, _dir) = fresh("");
    app.handle_event(EngineRole::Opponent, Event::Fault(Fault::Died));
    for (own, reply, notices) in [("f5", "d6", 1), ("c3", "d3", 0)] {
        app.settle();
        app.clicks(own);
        app.engine_plays(reply);
        assert_eq!(app.notices.len(), notices);
    }
}
