//! Checks each of the search's fast paths against a slow, obvious one.

use heibai_rules::reversi::{Board, Kernel, Portable, Square, Squares};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::eval::{Features, Node};
use super::solver::last_flip::last_flip_count;
use super::solver::stability::stable_discs;

/// Boards with about one square in four, eight or sixteen empty.
fn boards() -> impl Strategy<Value = Board> {
    (any::<[u64; 6]>(), 2..=4usize).prop_map(|(noise, fullness)| {
        let discs = noise[..fullness].iter().fold(0, |all, bits| all | bits);
        let theirs = noise[4] | noise[5];
        Board { mover: discs & !theirs, opponent: discs & theirs }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn updated_features_equal_fresh_ones(board in boards()) {
        let node = Node::new(board);
        prop_assert_eq!(node.pass().features, Features::of(board.pass()));
        for square in Squares(board.moves()) {
            let child = node.with_move(square, Portable.flips(board, square));
            prop_assert_eq!(child.features, Features::of(board.play(square)));
        }
    }

    #[test]
    fn the_last_flip_count_is_the_number_of_flips(discs in any::<[u64; 2]>(), index in 0..64u8) {
        let last = Square::new(index).unwrap();
        let own = discs[0] & discs[1] & !last.bit();
        let flips = Portable.flips(Board { mover: own, opponent: !own ^ last.bit() }, last);
        prop_assert_eq!(last_flip_count(own, last), flips.count_ones() as i32);
    }

    #[test]
    fn no_way_of_filling_the_board_flips_a_stable_disc(mut board in boards(), seed in any::<u64>()) {
        let stable = stable_discs(board.opponent, board.empties());
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut squares: Vec<Square> = Squares(board.empties()).collect();
        rng.shuffle(&mut squares);
        for square in squares {
            board = if rng.bool() { board.pass() } else { board };
            let flips = Portable.flips(board, square);
            prop_assert_eq!(flips & stable, 0);
            board = board.with_move(square, flips);
        }
    }
}

#[test]
fn a_corner_anchors_its_edge_and_a_full_board_is_all_stable() {
    let (anchored, loose) = (0x0107, 0x0030 | 1 << 27);
    assert_eq!(stable_discs(anchored | loose, !(anchored | loose)), anchored);
    assert_eq!(stable_discs(0x1234_5678_9abc_def0, 0), 0x1234_5678_9abc_def0);
}
