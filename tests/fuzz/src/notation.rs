//! Positions, moves, komi and clocks as people type them.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use heibai_rules::clock::{Clock, TimeControl};
use heibai_rules::{Color, Game, Komi, Position};

use crate::variants;

/// A FEN that is read can be written again, played on and counted. A second line holds moves.
pub fn fen(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (fen, moves) = text.split_once('\n').unwrap_or((&text, ""));
    for variant in variants() {
        let Ok(position) = Position::from_fen(variant, fen) else { continue };
        assert_eq!(Position::from_fen(variant, &position.fen()).as_ref(), Ok(&position));
        let mut game = Game::from_position(position);
        if game.play_list(moves).is_err() {
            assert_eq!(game.moves(), []);
        }
        assert_eq!(variant.parse_moves(&variant.move_list(game.moves())).unwrap(), game.moves());
        is_sound(game.position());
    }
    reads_back::<Komi>(fen);
    reads_back::<TimeControl>(fen);
    reads_back::<Clock>(fen);
}

/// A game is over exactly when it has no legal move, and a legal move is taken.
pub(crate) fn is_sound(position: &Position) {
    let moves = position.legal_moves();
    assert_eq!(moves.is_empty(), position.outcome().is_some());
    assert!(position.score(Color::Black).is_finite());
    for &played in moves.iter().take(3) {
        assert_eq!(position.clone().play(played), Ok(()));
    }
}

fn reads_back<T: FromStr<Err: Debug> + Display>(text: &str) {
    if let Ok(written) = text.parse().map(|value: T| value.to_string()) {
        assert_eq!(written.parse::<T>().unwrap().to_string(), written);
    }
}
