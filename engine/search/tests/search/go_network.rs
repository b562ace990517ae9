//! Go with a network: passing, counting, superko, limits and memory.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use heibai_neural::Network;
use heibai_rules::{Color, Game, GameKind, Move, Outcome, go};
use heibai_search::{GoEvaluator, Level, Limits, Searcher, Stop};

use crate::common;
use crate::go::{FINISHED, after_white_passes, drawn, search, seeded, variant};

fn with_network() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.set_seed(1);
    searcher
}

fn with_katagos_network() -> Searcher {
    static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
        let file = "../../../shared/data/go/g170-b6c96-s175395328-d26788732.bin.gz";
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        let network = Network::open(&path);
        Arc::new(network.unwrap_or_else(|_| panic!("this test needs {}", path.display())))
    });
    let mut searcher = seeded();
    searcher.settings.go_evaluator = GoEvaluator::Network(Arc::clone(&NETWORK));
    searcher
}

fn best(game: &Game) -> String {
    game.variant().move_name(search(&mut with_network(), game, 100).0)
}

#[test]
fn dead_stones_are_found_and_seki_lives() {
    let seki = ".x.o.ox xxxooox oooxxxx .ooxx.. o.ox.x. .ooxx.. o.ox.x.";
    for drawing in [FINISHED, seki, ".O.O.x. OOxxxx. xxx.... ....x.. .x..... ....x.. ......."] {
        let (mut game, dead) = drawn("japanese", drawing);
        assert_eq!(with_network().judge(&game).unwrap().dead, dead, "{drawing}");
        game.play_list("pass pass").unwrap();
        assert_eq!(with_network().judge(&game).unwrap().dead, dead, "{drawing}");
    }
    assert_eq!(with_network().judge(&drawn("tromp-taylor", FINISHED).0).unwrap().dead, []);
}

#[test]
fn it_passes_when_the_game_is_settled_and_only_then() {
    for (rules, level) in [("chinese", 1), ("japanese", 5), ("aga", 10), ("japanese", 10)] {
        let (game, mut searcher) = (drawn(rules, FINISHED).0, with_network());
        searcher.settings.level = Level::new(level).unwrap();
        for game in [after_white_passes(game.clone()), game] {
            assert_eq!(search(&mut searcher, &game, 100).0, Move::Pass, "{rules} {level}");
        }
    }
    let open_border = FINISHED.replacen("..xo...", "...o...", 1);
    assert_eq!(best(&after_white_passes(drawn("chinese", &open_border).0)), "c7");
    assert_ne!(best(&after_white_passes(drawn("tromp-taylor", FINISHED).0)), "pass");
    let mut disputed = drawn("chinese", FINISHED).0;
    disputed.play_list("pass pass").unwrap();
    assert_ne!(best(&after_white_passes(disputed)), "pass");
    let mut empty = Game::new(variant(9, "chinese"));
    empty.play(Move::Pass).unwrap();
    assert_ne!(best(&empty), "pass");
}

#[test]
fn games_end_with_the_count_that_the_search_expected() {
    for (size, rules) in [2, 3, 7]
        .into_iter()
        .flat_map(|size| GameKind::Go.rule_sets().iter().map(move |rules| (size, rules.name())))
    {
        let (mut game, mut searcher, mut lead) =
            (Game::new(variant(size, rules)), with_network(), 0);
        while game.position().outcome().is_none() {
            let (played, report) = search(&mut searcher, &game, 30);
            // Every line is legal, superko included.
            game.clone().play_all(&report.line).unwrap();
            lead = report.centi * if game.position().to_move() == Color::Black { 1 } else { -1 };
            game.play(played).unwrap();
            assert!(game.moves().len() < 150, "{rules} on {size}");
        }
        let dead = searcher.judge(&game).unwrap().dead;
        go::mark_dead(&mut game, &dead);
        let counted = game.position().black_lead();
        assert!(size < 7 || (counted - lead as f32 / 100.0).abs() <= 1.0, "{rules}: {counted}");
    }
}

#[test]
fn nine_handicap_stones_win_and_are_no_reason_to_resign() {
    let mut game = Game::new(variant(13, "japanese").with_handicap(9).unwrap());
    let mut searcher = with_network();
    while game.position().outcome().is_none() {
        let (played, report) = search(&mut searcher, &game, 10);
        let is_opening = game.moves().len() < 30;
        assert!(!is_opening || !report.hopeless && played != Move::Pass, "{}", game.position());
        game.play(played).unwrap();
    }
    let dead = searcher.judge(&game).unwrap().dead;
    go::mark_dead(&mut game, &dead);
    assert_eq!(game.position().outcome(), Some(Outcome::Win(Color::Black)));
    assert!(game.position().black_lead() > 40.0);
}

#[test]
fn a_seeded_search_repeats_and_its_tree_is_reused() {
    let (mut game, mut searcher) = (Game::new(variant(7, "chinese")), with_network());
    let mut run = || {
        searcher.new_game();
        let report = search(&mut searcher, &game, 300).1;
        (report.nodes, report.centi, report.visits, report.line)
    };
    let first = run();
    assert_eq!((run(), first.0), (first.clone(), 300));
    game.play_all(&first.3[..2]).unwrap();
    assert!(search(&mut searcher, &game, 1).1.visits > Some(8));
    searcher.new_game();
    assert_eq!(search(&mut searcher, &game, 1).1.visits, Some(0));
}

#[test]
fn threads_search_on_when_the_tree_is_full() {
    let (game, mut searcher) = (Game::new(variant(7, "chinese")), with_network());
    searcher.set_hash(1).unwrap();
    searcher.settings.threads = 2;
    let (best, report) = search(&mut searcher, &game, 2500);
    assert!(report.nodes >= 2500 && report.line[0] == best && best != Move::Pass);
}

#[test]
fn a_stopped_search_still_gives_one_of_its_moves() {
    let (game, stop) = (Game::new(variant(19, "chinese")), Stop::default());
    stop.raise();
    let moves = game.variant().parse_moves("a1 b1").unwrap();
    let limits = common::among(moves.clone(), Limits::default());
    assert!(moves.contains(&with_network().search(&game, &limits, &stop, &mut |_| {}).unwrap()));
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_another_network_plays_only_at_the_highest_level() {
    let game = Game::new(variant(9, "chinese"));
    let lead = |mut searcher: Searcher, level| {
        searcher.settings.level = Level::new(level).unwrap();
        search(&mut searcher, &game, 20).1.centi
    };
    assert_eq!(lead(with_katagos_network(), 9), lead(with_network(), 9));
    assert_ne!(lead(with_katagos_network(), 10), lead(with_network(), 10));
}
