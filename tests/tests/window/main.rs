//! The real window on a virtual screen, with real engines behind it.

#![cfg(target_os = "linux")]

mod desktop;
mod go;
mod network;
mod persistence;
mod screen;

use heibai_tests::signal;
use std::thread;
use std::time::Duration;

use heibai_rules::{Color, Game, GameKind, Move, Point, Position, Variant};

use desktop::{Desktop, eventually, is_running, status};
use screen::BoardArea;

fn start() -> Position {
    Position::start(Variant::default())
}

fn go(size: u8, moves: &str) -> Position {
    let mut game = Game::new(Variant::new(GameKind::Go).with_size(size).unwrap());
    game.play_list(moves).unwrap();
    game.position().clone()
}

fn after(position: &Position, played: Move) -> Position {
    let mut next = position.clone();
    next.play(played).unwrap();
    next
}

/// Every position in which the computer, as White, may hand the board back.
fn replies(position: Position) -> Vec<Position> {
    let is_blacks_choice = position.to_move() == Color::Black && !position.must_pass();
    if is_blacks_choice || position.outcome().is_some() {
        return vec![position];
    }
    position.legal_moves().into_iter().flat_map(|it| replies(after(&position, it))).collect()
}

/// Clicks Black's first legal move, and returns what may come of it.
fn click_a_move(desktop: &Desktop, board: BoardArea, position: &Position) -> Vec<Position> {
    let chosen @ Move::Place(point) = position.legal_moves()[0] else { panic!("Black must pass") };
    desktop.click(board, point);
    replies(after(position, chosen))
}

/// The one of `expected` that comes up, or `None` if the board is covered first.
fn next_on_screen(desktop: &Desktop, board: BoardArea, expected: &[Position]) -> Option<Position> {
    eventually("the computer's reply", || {
        let screen = desktop.screen();
        let shown = expected.iter().find(|position| screen.shows(board, position)).cloned();
        (shown.is_some() || screen.is_covered(board)).then_some(shown)
    })
}

fn play_a_turn(desktop: &Desktop, board: BoardArea, position: &Position) -> Position {
    next_on_screen(desktop, board, &click_a_move(desktop, board, position)).unwrap()
}

/// Plays Black to the end of the game, and puts the result aside.
fn click_through(desktop: &Desktop, board: BoardArea, start: &Position) {
    desktop.wait_for(board, start);
    let mut expected = click_a_move(desktop, board, start);
    while let Some(position) = next_on_screen(desktop, board, &expected)
        && position.outcome().is_none()
    {
        expected = click_a_move(desktop, board, &position);
    }

    eventually("the result", || desktop.screen().is_covered(board).then_some(()));
    desktop.press("Escape");
    let end = eventually("the final board", || next_on_screen(desktop, board, &expected));
    assert!(end.outcome().is_some(), "{end}");
    assert!(!desktop.screen().has_notice());
}

fn wait_for_title(desktop: &Desktop, title: &str) {
    eventually(title, || (desktop.title() == title).then_some(()));
}

fn wait_for_notice(desktop: &Desktop) {
    eventually("a notice", || desktop.screen().has_notice().then_some(()));
}

fn wait_for_engines(desktop: &Desktop, count: usize) -> Vec<u32> {
    eventually("the engines", || Some(desktop.engines()).filter(|ids| ids.len() == count))
}

fn wait_until_gone(engines: &[u32]) {
    eventually("the engines to end", || engines.iter().all(|&id| !is_running(id)).then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_whole_game_is_clicked_through() {
    let (mut desktop, board) = Desktop::open(&[]);
    click_through(&desktop, board, &start());
    desktop.press("r");
    desktop.wait_for(board, &start());
    let engines = wait_for_engines(&desktop, 1);
    desktop.press("Escape");
    assert!(desktop.wait_for_exit().success());
    wait_until_gone(&engines);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_of_gomoku_is_clicked_through_while_reversi_waits() {
    let (desktop, felt) = Desktop::open(&["--level", "3"]);
    let waiting = play_a_turn(&desktop, felt, &start());
    desktop.press("g");
    wait_for_title(&desktop, "Heibai · Gomoku");
    let empty = Position::start(Variant::new(GameKind::Gomoku));
    click_through(&desktop, desktop.wait_for_board(&empty), &empty);
    desktop.press("g");
    wait_for_title(&desktop, "Heibai · Go");
    desktop.press("g");
    desktop.wait_for(felt, &waiting);
    play_a_turn(&desktop, felt, &waiting);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_gomocup_engine_plays_on_after_an_undo() {
    let command =
        format!("'{}' engine --level 1", heibai_tests::program("heibai", "heibai").display());
    let (desktop, _) = Desktop::open(&["--engine", &command, "--protocol", "gomocup"]);
    let (board, empty) = (desktop.find_board(15), Position::start(Variant::new(GameKind::Gomoku)));
    play_a_turn(&desktop, board, &empty);
    desktop.press("ctrl+z");
    desktop.wait_for(board, &empty);
    play_a_turn(&desktop, board, &play_a_turn(&desktop, board, &empty));
    assert!(!desktop.screen().has_notice());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_engine_that_dies_while_idle_is_replaced_with_no_move_made() {
    let (desktop, board) = Desktop::open(&[]);
    play_a_turn(&desktop, board, &start());
    let first = wait_for_engines(&desktop, 1);
    signal(first[0], "KILL");
    wait_for_notice(&desktop);
    wait_until_gone(&first);
    assert_ne!(wait_for_engines(&desktop, 1), first);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_engine_that_dies_or_hangs_is_replaced_and_the_game_goes_on() {
    for fate in ["KILL", "STOP"] {
        let (desktop, board) = Desktop::open(&[]);
        let position = play_a_turn(&desktop, board, &start());
        let first = wait_for_engines(&desktop, 1);
        signal(first[0], fate);
        play_a_turn(&desktop, board, &position);
        wait_for_notice(&desktop);
        wait_until_gone(&first);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_engine_that_misbehaves_once_is_restarted_and_then_plays() {
    let (mock, marks) = (env!("CARGO_BIN_EXE_mock-engine"), tempfile::tempdir().unwrap());
    for fault in ["illegal", "garbage", "flood"] {
        let command = format!("'{mock}' {fault} --once '{}'", marks.path().join(fault).display());
        let (desktop, board) = Desktop::open(&["--engine", &command]);
        play_a_turn(&desktop, board, &start());
        wait_for_notice(&desktop);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_engine_outlives_the_window_even_if_it_is_deaf_and_the_window_is_killed() {
    for is_killed in [false, true] {
        let (mut desktop, _) = Desktop::open(&["--mode", "watch", "--engine", "sleep 600"]);
        let engines = wait_for_engines(&desktop, 2);
        if is_killed {
            signal(desktop.process_id(), "KILL");
        } else {
            desktop.press("Escape");
        }
        assert_eq!(desktop.wait_for_exit().success(), !is_killed);
        wait_until_gone(&engines);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn another_engine_is_played_in_each_protocol() {
    let engine = heibai_tests::program("heibai", "heibai");
    let command = format!("'{}' engine --game reversi --level 1", engine.display());
    for protocol in ["ugi", "nboard", "gtp"] {
        let (desktop, board) = Desktop::open(&["--engine", &command, "--protocol", protocol]);
        let position = play_a_turn(&desktop, board, &start());
        desktop.press("ctrl+z");
        desktop.wait_for(board, &start());
        desktop.press("ctrl+y");
        desktop.wait_for(board, &position);
        play_a_turn(&desktop, board, &position);
        assert!(!desktop.screen().has_notice(), "{protocol}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_idle_window_sleeps() {
    let (desktop, board) = Desktop::open(&[]);
    play_a_turn(&desktop, board, &start());
    let wakings = || status(desktop.process_id(), "voluntary_ctxt_switches").unwrap();
    eventually("two quiet seconds", || {
        let before = wakings();
        thread::sleep(Duration::from_secs(2));
        (wakings() == before).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_no_chinese_font_the_window_stays_in_english_and_says_why() {
    let (desktop, _) = Desktop::open(&["--lang", "zh-CN"]);
    wait_for_notice(&desktop);
    wait_for_title(&desktop, "Heibai · Reversi");
}
