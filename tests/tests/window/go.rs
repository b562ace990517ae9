//! Go in the real window.

use super::*;

/// The flags that play GNU Go. Without it the window would only show a notice.
fn gnu_go() -> [&'static str; 4] {
    assert!(std::path::Path::new("/usr/games/gnugo").exists(), "this test needs /usr/games/gnugo");
    ["--engine", "/usr/games/gnugo --mode gtp --level 1", "--protocol", "gtp"]
}

fn wait_for_result(desktop: &Desktop, board: BoardArea) {
    eventually("the result", || desktop.screen().is_covered(board).then_some(()));
    assert!(!desktop.screen().has_notice());
}

#[test]
#[ignore = "needs Xvfb, xdotool and GNU Go"]
fn gnu_go_is_played_with_a_handicap_and_an_undo() {
    let (desktop, _) = Desktop::open(
        &[&["--size", "9", "--handicap", "2", "--human", "white"], &gnu_go()[..]].concat(),
    );
    let start = Position::start(go(9, "").variant().with_handicap(2).unwrap());
    let board = desktop.wait_for_board(&start);
    for point in [Point::new(2, 2), Point::new(6, 6)] {
        let moved = after(&start, Move::Place(point));
        let stones = moved.legal_moves().into_iter().filter(|&reply| reply != Move::Pass);
        let expected: Vec<_> = stones.map(|reply| after(&moved, reply)).collect();
        desktop.click(board, point);
        next_on_screen(&desktop, board, &expected).unwrap();
        desktop.press("ctrl+z");
        desktop.wait_for(board, &start);
    }
    assert!(!desktop.screen().has_notice());
}

#[test]
#[ignore = "needs Xvfb, xdotool and GNU Go"]
fn a_game_between_gnu_go_and_our_engine_is_watched_to_its_result() {
    let flags =
        [&["--game", "go", "--size", "5", "--mode", "watch", "--level", "3"], &gnu_go()[..]];
    let (desktop, board) = Desktop::open(&flags.concat());
    wait_for_result(&desktop, board);
}
