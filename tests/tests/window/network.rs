//! Two real windows, each on its own screen, that play each other on loopback.

use std::fs;

use heibai_rules::{Color, Game, Move, Variant};

use crate::desktop::{Desktop, eventually};

/// The port that the system gave the host, as the host has kept it.
fn address(host: &Desktop) -> String {
    eventually("the host to listen", || {
        let text = fs::read_to_string(host.state().join("network/host-127-0-0-1-0/session.json"));
        let digits = text.ok()?.split_once("127.0.0.1:")?.1.split_once('\\')?.0.to_owned();
        (digits != "0").then(|| format!("127.0.0.1:{digits}"))
    })
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_windows_play_a_game_to_its_end_though_each_is_killed() {
    let hosting = ["--host", "127.0.0.1:0", "--code", "two windows", "--human", "white"];
    let (mut host, _) = Desktop::open(&hosting);
    let address = address(&host);
    let joining = ["--join", &address, "--code", "two windows"];
    let (mut guest, _) = Desktop::open(&joining);

    let (mut game, variant) = (Game::new(Variant::default()), Variant::default());
    for (number, played) in
        variant.parse_moves("e6 f4 e3 f6 g5 d6 e7 f5 c5").unwrap().into_iter().enumerate()
    {
        match number {
            2 => [&host, &guest]
                .iter()
                .for_each(|side| ["r", "a"].iter().for_each(|key| side.press(key))),
            3 => {
                guest.kill();
                guest.launch(&joining);
            }
            5 => {
                host.kill();
                host.launch(&[]);
            }
            _ => {}
        }
        let mover = if game.position().to_move() == Color::Black { &guest } else { &host };
        let board = mover.wait_for_board(game.position());
        let Move::Place(point) = played else { unreachable!() };
        game.play(played).unwrap();
        // A click does nothing until the link is back.
        eventually("the move", || {
            let screen = mover.screen();
            let is_played = screen.shows(board, game.position()) || screen.is_covered(board);
            if !is_played {
                mover.click(board, point);
            }
            is_played.then_some(())
        });
    }

    for side in [&host, &guest] {
        eventually("the record", || {
            let kept = fs::read_to_string(side.state().join("autosave/1/games.json")).ok()?;
            (kept.contains("RE[B+") && kept.contains("B[ce])")).then_some(())
        });
        assert!(!side.screen().has_notice());
    }
}
