//! Holds what is kept move by move equal to what the rules, or a fresh start, would give.

use fastrand::Rng;
use heibai_rules::gomoku::Direction;
use heibai_rules::{CodePath, Color, Game, GameKind, Variant};

use super::entry::{Bound, Entry};
use super::field::Field;
use super::net::{Evaluator, Model};
use super::patterns::{RULE_SETS, index_of};
use super::score::{SURE, win_in};
use super::shape::{Classifier, Force};
use crate::table::Table;

/// Plays and takes back random moves close to each other, and shows each position to `check`.
fn wander(mut check: impl FnMut(&Field)) {
    let mut rng = Rng::with_seed(1);
    for (rules, size) in RULE_SETS.into_iter().flat_map(|rules| [(rules, 7), (rules, 22)]) {
        let variant = Variant::new(GameKind::Gomoku).with_rules(rules.name()).unwrap();
        let mut field = Field::of(&Game::new(variant.with_size(size).unwrap()));
        for _ in 0..400 {
            let last_cells: Vec<_> = field
                .empties()
                .iter()
                .filter(|cell| cell.point().row + 8 >= size && cell.point().column + 8 >= size)
                .collect();
            match rng.choice(last_cells) {
                Some(cell) if field.stones() < 20 || rng.bool() => field.play(cell),
                _ => field.undo(),
            }
            check(&field);
        }
    }
}

#[test]
fn shapes_and_forces_are_those_of_the_lines_on_the_board() {
    let mut classifiers = [false, true].map(Classifier::new);
    wander(|field| {
        for color in Color::BOTH {
            let (board, is_restricted) = (field.board(), field.rules().restricts(color));
            let mut fives = 0;
            for cell in
                field.empties().iter().filter(|cell| cell.point().row + 13 > board.variant().size())
            {
                let line = |direction| board.line(cell.point(), direction, color);
                let shapes = Direction::ALL
                    .map(|way| classifiers[usize::from(is_restricted)].shape(line(way)));
                let force = field.force(cell, color);
                assert_eq!(field.shapes(cell, color), shapes);
                assert_eq!(force == Force::Five, board.five_through(cell.point(), color).is_some());
                assert_eq!(field.fours(color).contains(cell), force.may_make_four());
                if color == field.mover() {
                    assert_eq!(field.allows(cell), board.foul(cell.point(), color).is_none());
                }
                fives += u16::from(force == Force::Five);
            }
            assert_eq!(field.tally(color).count(Force::Five), fives);
        }
    });
}

#[test]
fn an_evaluator_that_follows_the_game_agrees_with_a_new_one() {
    let evaluator = |rules| Evaluator::new(Model::embedded().network(rules), CodePath::detect());
    let mut followers = RULE_SETS.map(evaluator);
    wander(|field| {
        let follower = &mut followers[index_of(field.rules())];
        assert_eq!(follower.estimate(field), evaluator(field.rules()).estimate(field));
    });
}

#[test]
fn an_entry_comes_back_from_the_table_with_its_mate_counted_from_the_new_root() {
    let (table, field) =
        (Table::at_most(64), Field::of(&Game::new(Variant::new(GameKind::Gomoku))));
    let (key, best) = (field.key(), Some(field.centre()));
    let estimated =
        Entry { depth: 9, bound: Bound::Exact, score: -5, estimate: Some(1 - SURE), best };
    estimated.store(&table, key, 3);
    assert_eq!(Entry::load(&table, key, 1), Some(estimated));
    Entry::won_by(field.centre(), win_in(8)).store(&table, key, 3);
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
