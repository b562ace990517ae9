//! Games are kept through kills, and come from files and go to them.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::process::Command;
use std::time::Instant;

use super::screen::Screen;
use super::*;

const KILLS: usize = 8;

/// Kills the window again and again, each time at some moment after a click.
fn survive_kills(flags: &[&str], mut position: Position, answers: fn(Position) -> Vec<Position>) {
    let (mut desktop, _) = Desktop::open(flags);
    let board = desktop.find_board(position.variant().size());
    desktop.wait_for(board, &position);
    let mut draws = (0..).map(|seed| BuildHasherDefault::<DefaultHasher>::new().hash_one(seed));
    let mut below = |limit: u64| draws.next().unwrap() % limit;
    for kill in 0..KILLS {
        let mut legal = position.legal_moves();
        legal.retain(|&chosen| chosen != Move::Pass);
        let chosen @ Move::Place(point) = legal[below(legal.len() as u64) as usize] else {
            unreachable!()
        };
        let mut expected = answers(after(&position, chosen));
        let shows_move =
            |screen: &Screen| Color::BOTH.iter().any(|&it| screen.shows_at(board, point, Some(it)));
        desktop.click(board, point);
        if kill == 0 {
            // Until a move is made there is no game to keep.
            eventually("a move", || shows_move(&desktop.screen()).then_some(()));
        }
        thread::sleep(Duration::from_millis(1 << below(10)));
        let last_seen = desktop.kill();
        // Whatever was drawn must come back. Only a click that had yet to show may be lost.
        if let Some(seen) = expected.iter().find(|it| last_seen.shows(board, it)) {
            expected = vec![seen.clone()];
        } else if !shows_move(&last_seen) {
            expected.push(position);
        }
        if kill % 4 == 3 {
            desktop.launch(&[]);
            thread::sleep(Duration::from_millis(below(600)));
            desktop.kill();
        }
        desktop.launch(&[]);
        position = eventually(&format!("the game after kill {kill}"), || {
            let screen = desktop.screen();
            expected.iter().find(|it| screen.shows(board, it)).cloned()
        });
        assert!(!desktop.screen().has_notice());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_against_the_computer_survives_kills_at_any_moment() {
    survive_kills(&["--level", "3"], start(), replies);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_of_go_between_two_people_survives_kills_at_any_moment() {
    survive_kills(&["--game", "go", "--size", "9", "--mode", "two-player"], go(9, ""), |it| {
        vec![it]
    });
}

/// The file comes through a pipe, so that it is still being opened however fast the machine is.
#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_plays_on_while_50_000_games_open() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("games.sgf");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    let (desktop, board) = Desktop::open(&[path.to_str().unwrap(), "--mode", "two-player"]);
    let moves: String = (0..20_u8)
        .map(|n| {
            format!(
                ";{}[{}{}]",
                ["B", "W"][usize::from(n % 2)],
                char::from(b'a' + n / 19),
                char::from(b'a' + n % 19)
            )
        })
        .collect();
    let mut pipe = File::create(&path).unwrap();
    for number in 1..50_000 {
        writeln!(pipe, "(;GM[1]SZ[19]PB[Kuro {number}]PW[Shiro]RE[B+R]{moves})").unwrap();
    }
    let Move::Place(point) = start().legal_moves()[0] else { unreachable!() };
    let moved = after(&start(), Move::Place(point));
    desktop.click(board, point);
    desktop.wait_for(board, &moved);

    // How long each undo and redo takes to show, until the list covers the board.
    let answer_times = |most| {
        let turns = [("ctrl+z", start()), ("ctrl+y", moved.clone())].into_iter().cycle().take(most);
        let times = turns.map_while(|(key, expected)| {
            let pressed = Instant::now();
            desktop.press(key);
            next_on_screen(&desktop, board, &[expected]).map(|_| pressed.elapsed())
        });
        times.collect::<Vec<_>>()
    };
    let idle = answer_times(6);
    writeln!(pipe, "(;GM[1]SZ[9]PB[Needle];B[ee])").unwrap();
    drop(pipe);
    let busy = answer_times(usize::MAX);
    let slowest = |times: &[Duration]| times.iter().max().copied().unwrap_or_default();
    let (count, busy, idle) = (busy.len(), slowest(&busy), slowest(&idle));
    println!(
        "{count} keys while it was parsed, the slowest in {busy:.0?}, against {idle:.0?} before"
    );

    desktop.write_in_dialog(board, "needle");
    desktop.wait_for_board(&go(9, "e5"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_file_is_opened_studied_saved_and_pictured() {
    let dir = tempfile::tempdir().unwrap();
    let (record, picture) = (dir.path().join("game.sgf"), dir.path().join("board.png"));
    fs::write(&record, "(;GM[1]SZ[9];B[ee];W[cc])").unwrap();
    let (desktop, _) = Desktop::open(&[record.to_str().unwrap()]);
    let board = desktop.wait_for_board(&go(9, "e5 c7"));
    desktop.press("Left");
    desktop.wait_for(board, &go(9, "e5"));
    desktop.click(board, Point::new(6, 6));
    desktop.wait_for(board, &go(9, "e5 g3"));
    desktop.press("ctrl+s");
    eventually("the variation", || {
        fs::read_to_string(&record).ok().filter(|it| it.contains("W[gg]"))
    });

    desktop.press("ctrl+e");
    desktop.write_in_dialog(board, picture.to_str().unwrap());
    let png = eventually("the picture", || fs::read(&picture).ok());
    let [width, height] = [4, 5].map(|word| u32::from_be_bytes(png.as_chunks().0[word]));
    assert!(png.starts_with(b"\x89PNG") && width == height && width > 500, "{width} by {height}");
}
