//! An engine's line of play, on a board.

use heibai_rules::{Game, Move, Position};

/// As much of a line as is legal, with any forced pass that it leaves out.
pub fn play_out(from: &Position, line: &[Move]) -> Game {
    let mut game = Game::from_position(from.clone());
    for &played in line {
        if game.play_all(&[played]).is_err() {
            break;
        }
    }
    game
}
