//! The names of well-known openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use heibai_rules::reversi::Board;
use heibai_rules::{Game, GameKind, Position, Variant};

/// Each Reversi opening's message in the texts, and one way to reach it.
pub const REVERSI: &[(&str, &str)] = &[
    ("opening-perpendicular", "f5d6"),
    ("opening-tiger", "f5d6c3d3c4"),
    ("opening-aubrey", "f5d6c3d3c4b3"),
    ("opening-stephenson", "f5d6c3d3c4f4f6"),
    ("opening-no-kung", "f5d6c3d3c4f4f6f3e6e7"),
    ("opening-comp-oth", "f5d6c3d3c4f4f6g5"),
    ("opening-brightwell", "f5d6c3d3c4f4e3"),
    ("opening-leaders-tiger", "f5d6c3d3c4f4e6"),
    ("opening-rose-bill", "f5d6c3d3c4f4c5b3c2"),
    ("opening-tamenori", "f5d6c3d3c4f4c5b3c2e6"),
    ("opening-ganglion", "f5d6c3g5"),
    ("opening-cat", "f5d6c4d3c5"),
    ("opening-swallow", "f5d6c4g5"),
    ("opening-horse", "f5d6c5f4d3"),
    ("opening-rabbit", "f5d6c5f4e3"),
    ("opening-rose", "f5d6c5f4e3c6d3f6e6d7"),
    ("opening-diagonal", "f5f6"),
    ("opening-cow", "f5f6e6f4e3"),
    ("opening-chimney", "f5f6e6f4e3d6"),
    ("opening-buffalo", "f5f6e6f4c3"),
    ("opening-heath", "f5f6e6f4g5"),
    ("opening-heath-bat", "f5f6e6f4g5e7e3"),
    ("opening-heath-chimney", "f5f6e6f4g5d6"),
    ("opening-snake", "f5f6e6f4g6"),
    ("opening-wing", "f5f6d3f4"),
    ("opening-semi-wing", "f5f6c4f4"),
    ("opening-parallel", "f5f4"),
    ("opening-mouse", "f5f4e3f6d3"),
];

/// Keyed by position, so that mirror images and transpositions count.
static BY_BOARD: LazyLock<HashMap<Board, &str>> = LazyLock::new(|| {
    let entry = |&(message, line)| {
        let mut game = Game::new(Variant::new(GameKind::Reversi));
        game.play_list(line).ok()?;
        Some((canonical(game.position())?, message))
    };
    REVERSI.iter().filter_map(entry).collect()
});

/// The message that names the last well-known position that a game went through.
pub fn name(game: &Game) -> Option<&'static str> {
    let positions = game.history().map(|(position, _)| position).chain([game.position()]);
    positions.rev().find_map(|position| BY_BOARD.get(&canonical(position)?).copied())
}

fn canonical(position: &Position) -> Option<Board> {
    match position {
        Position::Reversi(position) => Some(position.board().canonical()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name_after(line: &str) -> Option<&'static str> {
        let mut game = Game::new(Variant::new(GameKind::Reversi));
        game.play_list(line).unwrap();
        name(&game)
    }

    #[test]
    fn every_line_is_legal_and_reaches_a_position_of_its_own() {
        for &(message, line) in REVERSI {
            assert_eq!(name_after(line), Some(message));
        }
    }

    #[test]
    fn an_opening_is_known_after_each_of_the_four_first_moves() {
        for line in ["f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "e6f4c3c4d3"] {
            assert_eq!(name_after(line), Some("opening-tiger"), "{line}");
        }
    }

    #[test]
    fn a_transposition_counts() {
        assert_eq!(name_after("f5d6c4d3c3"), Some("opening-tiger"));
    }

    #[test]
    fn the_name_stays_once_play_leaves_the_known_lines() {
        assert_eq!(name_after("f5"), None);
        assert_eq!(name_after("f5f6e6f4c3d7"), Some("opening-buffalo"));
    }
}
