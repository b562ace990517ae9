//! How each style and level chooses a move, and how a search obeys its limits.

use std::collections::HashSet;
use std::time::Duration;

use heibai_rules::reversi::{Board, Square, Squares, Symmetry};
use heibai_rules::{CodePath, Game, Move, Variant};
use heibai_search::reversi_training::{Book, DISC, Model, ModelSearcher};
use heibai_search::{Level, Limits, Searcher, Stop, Style, balanced_opening};

use crate::common::*;

fn player(style: Style) -> Searcher {
    let mut searcher = Searcher::new();
    searcher.settings.style = style;
    searcher.set_seed(7);
    searcher
}

fn named(name: &str) -> Move {
    Variant::default().parse_move(name).unwrap()
}

fn model_searcher() -> ModelSearcher<'static> {
    ModelSearcher::new(Model::embedded(), 1 << 20, CodePath::detect())
}

#[test]
fn without_probcut_the_midgame_search_is_minimax() {
    let (mut searching, mut evaluating) = (model_searcher(), model_searcher());
    let finished =
        |board: Board| (board.final_margin().signum() * 64 + board.final_margin()) * DISC;
    for (empties, plies) in [(55, 5), (40, 4), (25, 4), (12, 6), (7, 6)] {
        for board in playable_boards(empties).take(6) {
            searching.forget();
            let expected =
                minimax(board, plies, &finished, &mut |b| evaluating.unpruned_score(b, 0));
            assert_eq!(searching.unpruned_score(board, plies), expected);
        }
    }
}

#[test]
fn the_network_scores_the_images_of_a_board_within_a_disc_on_average() {
    let (mut model_searcher, mut differences) = (model_searcher(), Vec::new());
    for board in (8..60).flat_map(|empties| playable_boards(empties).take(5)) {
        let scores =
            Symmetry::ALL.map(|symmetry| model_searcher.unpruned_score(symmetry.board(board), 0));
        let mean = scores.iter().sum::<i32>() / 8;
        differences.extend(scores.map(|score| (score - mean).abs()));
    }
    let mean = differences.iter().sum::<i32>() / differences.len() as i32;
    assert!(mean < DISC, "{mean}");
}

#[test]
fn the_linear_score_is_the_same_for_every_image_of_a_board() {
    let model = Model::linear();
    let mut model_searcher = ModelSearcher::new(&model, 1 << 20, CodePath::detect());
    for board in (1..60).flat_map(|empties| playable_boards(empties).take(5)) {
        let scores =
            Symmetry::ALL.map(|symmetry| model_searcher.unpruned_score(symmetry.board(board), 0));
        assert_eq!(scores, [scores[0]; 8]);
    }
}

#[test]
fn classic_is_minimax_on_the_textbook_evaluation() {
    const QUADRANT: [i32; 16] = [100, -20, 10, 5, -20, -50, -2, -2, 10, -2, 5, 1, 5, -2, 1, 0];
    let weight = |square: Square| {
        let [row, column] = [square.index() / 8, square.index() % 8].map(|i| i.min(7 - i));
        QUADRANT[4 * row + column]
    };
    let worth =
        |b: Board| Squares(b.mover).map(weight).sum::<i32>() + 5 * b.moves().count_ones() as i32;
    let finished = |board: Board| board.final_margin().signum() * 10_000 + board.final_margin();
    let mut classic = player(Style::Classic);
    for board in [50, 30, 10, 5, 3].into_iter().flat_map(|empties| boards(empties).take(20)) {
        let (_, reports) = search(&mut classic, &game(board), &Limits::default());
        let expected = minimax(board, 4, &finished, &mut |b| worth(b) - worth(b.pass()));
        assert_eq!(
            reports.last().map(|report| report.centi),
            (!board.is_over()).then_some(expected)
        );
    }
}

#[test]
fn greedy_takes_a_corner_then_the_most_flips_and_draws_ties() {
    let mut greedy = player(Style::Greedy);
    let mut choose = |game: &Game| search(&mut greedy, game, &Limits::default()).0.unwrap();
    assert_eq!(choose(&game_from_fen("1ox5/8/8/1xooo3/8/8/1xo5/8 x")), named("a1"));
    assert_eq!(choose(&game_from_fen("8/8/8/1xooo3/8/8/1xo5/8 x")), named("f4"));
    let openings: HashSet<Move> = (0..50).map(|_| choose(&game(Board::START))).collect();
    assert_eq!(openings.len(), 4);
}

#[test]
fn a_wipeout_beats_any_evaluation() {
    let mut game = Game::new(Variant::default());
    game.play_list("e6 f4 e3 f6 g5 d6 e7 f5").unwrap();
    for (style, centi) in [(Style::Best, 6400), (Style::Classic, 10_064)] {
        for plies in [1, 2, 6] {
            let (best, reports) = search(&mut player(style), &game, &depth(plies));
            assert_eq!((best, reports.last().unwrap().centi), (Some(named("c5")), centi));
        }
    }
}

#[test]
fn every_style_passes_when_it_must_and_has_no_move_after_the_end() {
    for &style in Style::ALL {
        let (best, reports) =
            search(&mut player(style), &game_from_fen("ox6/8/8/8/8/8/8/8 x"), &depth(3));
        assert_eq!(best, Some(Move::Pass));
        assert_eq!(reports.last().unwrap().line, [Move::Pass, named("c1")]);
        assert!(reports.last().unwrap().centi < 0);
        assert_eq!(
            search(&mut player(style), &game_from_fen("x7/8/8/8/8/8/8/8 o"), &depth(3)).0,
            None
        );
    }
}

#[test]
fn every_style_keeps_to_the_moves_it_is_given() {
    let search_moves = vec![named("e6"), named("a1"), Move::Pass];
    let limits = among(search_moves, depth(3));
    for &style in Style::ALL {
        assert_eq!(search(&mut player(style), &game(Board::START), &limits).0, Some(named("e6")));
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_legal_move() {
    let stop = Stop::default();
    stop.raise();
    let infinite = infinite();
    for &style in Style::ALL {
        for game in (1..40).flat_map(|empties| playable_boards(empties).take(1)).map(game) {
            let best = player(style).search(&game, &infinite, &stop, &mut |_| {});
            assert!(game.position().legal_moves().contains(&best.unwrap()));
        }
    }
}

#[test]
fn a_node_limit_holds_and_repeats_after_a_new_game() {
    let mut searcher = player(Style::Best);
    let limits = nodes(50_000);
    for game in [45, 20].into_iter().flat_map(|empties| playable_boards(empties).take(2)).map(game)
    {
        let [first, second] = [(); 2].map(|()| {
            searcher.new_game();
            let reports = search(&mut searcher, &game, &limits).1;
            reports.into_iter().map(|report| (report.nodes, report.line)).collect::<Vec<_>>()
        });
        assert_eq!(first, second);
        assert!(first.last().unwrap().0 < 60_000);
    }
}

#[test]
fn only_a_timed_search_goes_on_to_solve() {
    let game = game(playable_boards(16).next().unwrap());
    let last = |limits| search(&mut player(Style::Best), &game, &limits).1.pop().unwrap();
    let shallow = last(depth(6));
    assert_eq!((shallow.depth, shallow.exact), (6, false));
    let mut an_hour = Limits::default();
    an_hour.move_time = Some(Duration::from_secs(3600));
    let timed = last(an_hour);
    assert_eq!((timed.depth, timed.exact), (16, true));
}

#[test]
fn higher_levels_give_away_less() {
    let boards: Vec<Board> = playable_boards(12).take(150).collect();
    let mut judge = model_searcher();
    let losses = [1, 4, 7, 10].map(|level| {
        let mut searcher = player(Style::Best);
        searcher.settings.level = Level::new(level).unwrap();
        let loss = |&board: &Board| {
            let ranked = judge.rank(board, 12, 64);
            let chosen = search(&mut searcher, &game(board), &depth(12)).0.unwrap();
            ranked[0].score - ranked.iter().find(|r| chosen == r.square.into()).unwrap().score
        };
        boards.iter().map(loss).sum::<i32>()
    });
    assert!(losses.is_sorted_by(|weaker, stronger| weaker > stronger), "{losses:?}");
    assert_eq!(losses[3], 0);
}

#[test]
fn the_book_varies_its_lines_in_every_orientation_and_only_when_asked() {
    let mut searcher = player(Style::Best);
    let mut book_line = |own_book| {
        searcher.settings.own_book = own_book;
        let mut game = Game::new(Variant::default());
        while let (Some(best), reports) = search(&mut searcher, &game, &depth(1))
            && reports[0].depth == 0
        {
            game.play(best).unwrap();
        }
        game.moves().to_vec()
    };
    assert_eq!(book_line(false), []);
    let lines: HashSet<Vec<Move>> = (0..60).map(|_| book_line(true)).collect();
    assert!(lines.len() > 30 && lines.iter().all(|line| line.len() >= 4));
    assert_eq!(lines.iter().map(|line| line[0]).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn balanced_openings_differ_and_repeat() {
    let opening =
        |seed, index| balanced_opening(Variant::default(), seed, index, CodePath::detect());
    let all = (0..3).flat_map(|seed| (0..40).map(move |index| opening(seed, index)));
    assert_eq!(all.map(|game| game.position().fen()).collect::<HashSet<_>>().len(), 120);
    assert_eq!(opening(1, 5), opening(1, 5));
}

#[test]
fn the_embedded_files_are_whole_and_small() {
    let weights = Model::embedded().as_bytes();
    assert!(Model::from_bytes(weights.to_vec()).is_ok());
    assert!(Model::from_bytes(weights[..weights.len() - 1].to_vec()).is_err());
    let book = Book::embedded().to_bytes();
    assert_eq!(Book::from_bytes(&book).as_ref(), Some(Book::embedded()));
    assert!(weights.len() + book.len() < 8_000_000);
}

#[test]
fn the_embedded_book_is_large_and_its_values_are_backed_up() {
    let book = Book::embedded();
    let searched: Vec<_> = book.0.iter().filter(|(_, entry)| entry.is_expanded).collect();
    assert!(searched.len() >= 50_000, "{}", searched.len());
    for (&board, entry) in searched.into_iter().step_by(20) {
        assert_eq!(book.moves(board).map(|known| known.score).max(), Some(entry.score));
    }
}
