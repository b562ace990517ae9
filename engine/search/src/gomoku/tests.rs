//! Checks the incremental state against the rules, and against a fresh computation.

use std::collections::HashMap;

use fastrand::Rng;
use heibai_rules::gomoku::Direction;
use heibai_rules::{CodePath, Color, Game, GameKind, Variant};

use super::board::SearchBoard;
use super::entry::{Bound, Entry};
use super::net::{Evaluator, Model};
use super::patterns::RULE_SETS;
use super::score::{MAX_EVAL, win_in};
use super::shape::{Classifier, Threat};
use crate::table::Table;

/// Plays and takes back random moves close to each other, and shows each position to `check`.
fn random_walk(mut check: impl FnMut(&SearchBoard)) {
    let mut rng = Rng::with_seed(1);
    for (rules, size) in RULE_SETS.into_iter().flat_map(|rules| [(rules, 7), (rules, 22)]) {
        let variant = Variant::new(GameKind::Gomoku).with_rules(rules.name()).unwrap();
        let mut board = SearchBoard::of(&Game::new(variant.with_size(size).unwrap()));
        for _ in 0..400 {
            let last_cells: Vec<_> = board
                .empties()
                .iter()
                .filter(|cell| cell.point().row + 8 >= size && cell.point().column + 8 >= size)
                .collect();
            match rng.choice(last_cells) {
                Some(cell) if board.stones() < 20 || rng.bool() => board.play(cell),
                _ => board.undo(),
            }
            check(&board);
        }
    }
}

#[test]
fn shapes_and_threats_are_those_of_the_lines_on_the_board() {
    let mut classifiers = [false, true].map(Classifier::new);
    random_walk(|board| {
        for color in Color::BOTH {
            let (grid, is_restricted) = (board.grid(), board.rules().restricts(color));
            let mut fives = 0;
            for cell in
                board.empties().iter().filter(|cell| cell.point().row + 13 > grid.variant().size())
            {
                let line = |direction| grid.line(cell.point(), direction, color);
                let shapes = Direction::ALL
                    .map(|way| classifiers[usize::from(is_restricted)].shape(line(way)));
                let threat = board.threat(cell, color);
                assert_eq!(board.shapes(cell, color), shapes);
                assert_eq!(
                    threat == Threat::Five,
                    grid.five_through(cell.point(), color).is_some()
                );
                assert_eq!(board.fours(color).contains(cell), threat.may_make_four());
                if color == board.mover() {
                    assert_eq!(board.allows(cell), grid.foul(cell.point(), color).is_none());
                }
                fives += u16::from(threat == Threat::Five);
            }
            assert_eq!(board.threat_counts(color).count(Threat::Five), fives);
        }
    });
}

#[test]
fn an_evaluator_that_follows_the_game_agrees_with_a_new_one() {
    let outputs = |evaluator: &mut Evaluator, board: &SearchBoard| {
        let mut outputs = vec![evaluator.evaluate(board)];
        evaluator.rate(board, board.near(), |_, logit| outputs.push(logit));
        outputs
    };
    let (mut followers, mut rng) = (HashMap::new(), Rng::with_seed(1));
    random_walk(|board| {
        let (network, variant) = (Model::embedded().network(board.rules()), board.grid().variant());
        let new = |path| Evaluator::new(network, variant, path);
        let follower = followers.entry(variant).or_insert_with(|| new(CodePath::detect()));
        // The follower misses some positions, as it does in a search.
        if rng.u8(..3) == 0 {
            assert_eq!(outputs(follower, board), outputs(&mut new(CodePath::Portable), board));
        }
    });
}

#[test]
fn an_entry_comes_back_from_the_table_with_its_mate_counted_from_the_new_root() {
    let (table, board) =
        (Table::at_most(64), SearchBoard::of(&Game::new(Variant::new(GameKind::Gomoku))));
    let (key, best) = (board.key(), Some(board.centre()));
    let estimated =
        Entry { depth: 9, bound: Bound::Exact, score: -5, eval: Some(1 - MAX_EVAL), best };
    estimated.store(&table, key, 3);
    assert_eq!(Entry::load(&table, key, 1), Some(estimated));
    Entry::won_by(board.centre(), win_in(8)).store(&table, key, 3);
    estimated.store(&table, key, 3);
    assert_eq!(Entry::load(&table, key, 1).map(|entry| entry.score), Some(win_in(6)));
}

#[test]
fn a_damaged_file_of_weights_is_refused() {
    let file = include_bytes!("../../data/gomoku.weights");
    for damaged in [&file[..file.len() / 2], &file[1..], &[]] {
        assert!(Model::from_bytes(damaged).is_err());
    }
}
