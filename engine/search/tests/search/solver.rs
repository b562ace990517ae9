//! The exact solver against plain minimax, on every code path and with threads.

use heibai_rules::reversi::{Board, Squares};
use heibai_rules::{CodePath, Color, Move};
use heibai_search::Searcher;

use crate::common::*;

fn board_after(board: Board, moves: &[Move]) -> (Board, Color) {
    let mut game = game(board);
    moves.iter().for_each(|&played| game.play(played).unwrap());
    let reached: heibai_rules::reversi::Position = game.position().fen().parse().unwrap();
    (reached.board(), game.position().to_move())
}

#[test]
fn the_solver_agrees_with_minimax() {
    let mut searcher = Searcher::new();
    for empties in 0..=11 {
        for board in boards(empties).take(if empties <= 8 { 150 } else { 12 }) {
            let solution = searcher.solve(&position(board));
            assert_eq!(solution.score, perfect_margin(board), "{}", position(board).obf());
            assert_eq!(solution.best.is_none(), board.is_over());
            if let Some(best) = solution.best {
                assert_eq!(-perfect_margin(board_after(board, &[best]).0), solution.score);
            }
        }
    }
}

#[test]
fn a_score_is_the_best_of_the_scores_after_each_move() {
    let mut searcher = Searcher::new();
    let mut solve = |board| {
        searcher.new_game();
        searcher.solve(&position(board)).score
    };
    for empties in 12..=19 {
        for board in playable_boards(empties).take(2) {
            let best = Squares(board.moves()).map(|square| -solve(board.play(square))).max();
            assert_eq!(Some(solve(board)), best, "{}", position(board).obf());
        }
    }
}

#[test]
fn every_code_path_visits_the_same_nodes() {
    for (empties, plies) in [(16, 16), (40, 8)] {
        for board in playable_boards(empties).take(3) {
            let mut runs = CodePath::ALL.iter().map(|&path| {
                let mut searcher = Searcher::new();
                searcher.settings.code_path = path;
                let last = search(&mut searcher, &game(board), &depth(plies)).1.pop().unwrap();
                (last.centi, last.nodes, last.line)
            });
            let portable = runs.next().unwrap();
            runs.for_each(|other| assert_eq!(other, portable));
        }
    }
}

#[test]
fn threads_and_a_tiny_table_change_no_score() {
    for board in boards(18).take(8) {
        let [alone, others @ ..] = [(1, 64), (2, 64), (5, 1)].map(|(threads, megabytes)| {
            let mut searcher = Searcher::new();
            searcher.settings.threads = threads;
            searcher.set_hash(megabytes).unwrap();
            searcher.solve(&position(board)).score
        });
        assert_eq!(others, [alone; 2]);
    }
}

#[test]
fn each_exact_line_ends_the_game_at_its_score() {
    let mut searcher = Searcher::new();
    searcher.settings.multi_pv = 64;
    for board in boards(14).take(10) {
        let (_, mut reports) = search(&mut searcher, &game(board), &depth(14));
        reports.retain(|report| report.exact);
        assert_eq!(reports.len(), game(board).position().legal_moves().len());
        assert!(reports.is_sorted_by_key(|report| -report.centi));
        for report in reports {
            let (end, to_move) = board_after(board, &report.line);
            let margin = if to_move == Color::Black { end } else { end.pass() }.final_margin();
            assert!(end.is_over());
            assert_eq!(100 * margin, report.centi);
        }
    }
}
