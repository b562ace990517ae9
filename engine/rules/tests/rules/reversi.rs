//! Reversi's rules, and each kernel against a slow, obvious walk over the board.

use heibai_rules::reversi::{Board, Kernel, KernelTask, Square, Squares, Symmetry};
use heibai_rules::{CodePath, Color, Game, Illegal, Move, Outcome, Point, Position, Variant};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn position(fen: &str) -> Position {
    Position::from_fen(Variant::default(), fen).unwrap()
}

fn walked_flips(board: Board, from: Square) -> u64 {
    let mut flips = 0;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let step = |square: Square| {
            let Point { column, row } = square.point();
            Square::at(Point::new(column.checked_add_signed(right)?, row.checked_add_signed(down)?))
        };
        let mut run = 0;
        let mut next = step(from);
        while let Some(square) = next.filter(|square| board.opponent & square.bit() != 0) {
            run |= square.bit();
            next = step(square);
        }
        if next.is_some_and(|square| board.mover & square.bit() != 0) {
            flips |= run;
        }
    }
    flips
}

struct MovesAndFlips(Board);

impl KernelTask for MovesAndFlips {
    type Output = (u64, Vec<u64>);

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let Self(board) = self;
        let flips = Squares(board.empties()).map(|square| kernel.flips(board, square));
        kernel.enter(|| (kernel.moves(board), flips.collect()))
    }
}

/// Boards of several densities, some with the long runs that even odds rarely give.
fn boards() -> impl Strategy<Value = Board> {
    (any::<[u64; 6]>(), 1..=3usize, 1..=3usize).prop_map(|(noise, fullness, bias)| {
        let discs = noise[..fullness].iter().fold(0, |all, bits| all | bits);
        let theirs = noise[3..3 + bias].iter().fold(0, |all, bits| all | bits);
        Board { mover: discs & !theirs, opponent: discs & theirs }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_kernel_agrees_with_a_walk(board in boards()) {
        let empties = Squares(board.empties());
        let flips: Vec<u64> = empties.clone().map(|square| walked_flips(board, square)).collect();
        let moves = empties.filter(|&at| walked_flips(board, at) != 0).map(Square::bit).sum();
        for &path in CodePath::ALL {
            prop_assert_eq!(path.run(MovesAndFlips(board)), (moves, flips.clone()), "{}", path);
        }
    }

    #[test]
    fn symmetries_carry_moves_along(board in boards()) {
        for symmetry in Symmetry::ALL {
            let image = symmetry.board(board);
            let moves = Squares(board.moves()).map(|square| symmetry.square(square).bit());
            prop_assert_eq!(image.moves(), moves.sum::<u64>());
            prop_assert_eq!(image.canonical(), board.canonical());
        }
    }

    #[test]
    fn fen_and_obf_round_trip(board in boards(), white in any::<bool>()) {
        let original = heibai_rules::reversi::Position::new(board, Color::BOTH[usize::from(white)]);
        let wrapped = Position::Reversi(original);
        prop_assert_eq!(&position(&wrapped.fen()), &wrapped);
        prop_assert_eq!(&position(&original.obf()), &wrapped);
    }
}

#[test]
fn perft_matches_the_known_counts_on_every_path() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284];
    let start = Position::start(Variant::default());
    for &path in CodePath::ALL {
        for (depth, count) in (0..).zip(counts) {
            assert_eq!(start.perft(depth, path), count, "depth {depth} on {path}");
        }
    }
}

#[test]
fn a_side_with_no_move_must_pass() {
    let mut stuck = position("ox6/8/8/8/8/8/8/8 x");
    assert_eq!(stuck.legal_moves(), [Move::Pass]);
    assert_eq!(stuck.outcome(), None);
    stuck.play(Move::Pass).unwrap();
    assert_eq!(stuck.play(Move::Pass), Err(Illegal::NeedlessPass));
}

#[test]
fn the_game_can_end_on_a_board_that_is_not_full() {
    let mut game = Game::new(Variant::default());
    game.play_list("e6 f4 e3 f6 g5 d6 e7 f5 c5").unwrap();
    assert_eq!(game.position().outcome(), Some(Outcome::Win(Color::Black)));
    assert_eq!(Color::BOTH.map(|color| game.position().score(color)), [13.0, 0.0]);
    assert_eq!(game.position().legal_moves(), []);
    assert_eq!(game.play(Move::Pass), Err(Illegal::GameOver));
    assert_eq!(position("x6o/8/8/8/8/8/8/8 x").outcome(), Some(Outcome::Draw));
}

#[test]
fn empty_squares_go_to_the_winner() {
    let board = Board { mover: 0b11, opponent: 1 << 63 };
    assert_eq!((board.final_margin(), board.pass().final_margin()), (62, -62));
}
