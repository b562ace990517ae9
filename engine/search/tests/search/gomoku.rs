//! Gomoku through the searcher: tactics, proofs, styles, levels and limits.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use fastrand::Rng;
use heibai_rules::{CodePath, Color, Game, GameKind, Move, Outcome, Position, Variant};
use heibai_search::{Level, Limits, Report, Searcher, Stop, Style, balanced_opening};

use crate::common::{among, depth, infinite, nodes};

const RULES: [&str; 3] = ["freestyle", "standard", "renju"];

fn variant(rules: &str, size: u8) -> Variant {
    Variant::new(GameKind::Gomoku).with_rules(rules).unwrap().with_size(size).unwrap()
}

fn played(rules: &str, moves: &str) -> Game {
    let mut game = Game::new(variant(rules, 15));
    game.play_list(moves).unwrap();
    game
}

/// Any stones on the default board, as a FEN would give them.
fn set_up(rules: &str, stones: [&str; 2], to_move: Color) -> Game {
    let variant = variant(rules, 15);
    let stones = stones.map(|names| variant.parse_moves(names).unwrap());
    let mut rows = vec![String::new(); 15];
    for point in variant.points() {
        let owner = stones.iter().position(|moves| moves.contains(&Move::Place(point)));
        rows[usize::from(point.row)].push(owner.map_or('.', |owner| ['x', 'o'][owner]));
    }
    let counted = |fen: String, run| fen.replace(&".".repeat(run), &run.to_string());
    let fen = format!("{} {}", rows.join("/"), ["x", "o"][to_move.index()]);
    Game::from_position(Position::from_fen(variant, &(1..=15).rev().fold(fen, counted)).unwrap())
}

fn searcher() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.set_hash(4).unwrap();
    searcher.set_seed(1);
    searcher
}

/// The move's name and every report. Each reported line is checked to be legal.
fn think(searcher: &mut Searcher, game: &Game, limits: &Limits) -> (String, Vec<Report>) {
    let mut reports = Vec::new();
    let best = searcher.search(game, limits, &Stop::default(), &mut |it| reports.push(it.clone()));
    for report in &reports {
        game.clone().play_all(&report.line).unwrap();
    }
    assert!(game.position().legal_moves().contains(&best.unwrap()));
    (game.variant().move_name(best.unwrap()), reports)
}

fn last_mate(reports: &[Report]) -> Option<i32> {
    reports.iter().rfind(|report| report.rank == 1).unwrap().mate
}

#[test]
fn short_wins_and_losses_are_counted_in_plies() {
    for (black, white, best, mate) in [
        ("d8 e8 f8 g8", "c8 a1 a2 a3 a4", "h8", 1),
        ("e8 f8 h8", "a1", "g8", 3),
        ("e8 f8 g8 h9 h10", "d8", "h8", 5),
        ("a1", "e8 f8 g8 h8", "d8 i8", -2),
    ] {
        let game = set_up("freestyle", [black, white], Color::Black);
        let (chosen, reports) = think(&mut searcher(), &game, &nodes(20_000));
        assert!(best.contains(&chosen), "{chosen} is not {best}");
        assert_eq!(last_mate(&reports), Some(mate));
    }
}

#[test]
fn white_wins_in_renju_by_a_four_that_black_may_not_block() {
    let stones = ["g8 i8 h9 h10 c3", "d4 e5 f6"];
    let (chosen, reports) =
        think(&mut searcher(), &set_up("renju", stones, Color::White), &nodes(5000));
    assert_eq!((chosen.as_str(), last_mate(&reports)), ("g7", Some(3)));
}

/// Whether `winner` can force a five within so many plies, by trying everything.
fn wins_within(
    position: &Position,
    winner: Color,
    plies: i32,
    known: &mut HashMap<Position, bool>,
) -> bool {
    if position.outcome().is_some() || plies == 0 {
        return position.outcome() == Some(Outcome::Win(winner));
    }
    if let Some(&wins) = known.get(position) {
        return wins;
    }
    let mut results = position.legal_moves().into_iter().map(|played| {
        let mut next = position.clone();
        next.play(played).unwrap();
        wins_within(&next, winner, plies - 1, known)
    });
    let wins =
        if position.to_move() == winner { results.any(|it| it) } else { results.all(|it| it) };
    known.insert(position.clone(), wins);
    wins
}

/// A small board with few empty points. Each side has a half to itself, where its rows grow long.
fn crowded(rules: &str, rng: &mut Rng) -> Option<Game> {
    let mut row = |number: usize| {
        let mut cell = |_| match rng.u8(..100) {
            0..22 => '1',
            roll => ['x', 'o'][usize::from((roll < 42) == (number < 4))],
        };
        (0..7).map(&mut cell).collect::<String>()
    };
    let rows = (0..7).map(&mut row).collect::<Vec<_>>().join("/");
    let empties = rows.matches('1').count();
    let rows =
        (2..=7).rev().fold(rows, |rows, run| rows.replace(&"1".repeat(run), &run.to_string()));
    let position =
        Position::from_fen(variant(rules, 7), &format!("{rows} {}", rng.choice(["x", "o"])?))
            .ok()?;
    (position.outcome().is_none() && empties <= 10).then(|| Game::from_position(position))
}

#[test]
fn every_mate_is_confirmed_by_trying_everything() {
    let (mut rng, mut searcher, mut long_mates) = (Rng::with_seed(1), searcher(), 0);
    searcher.settings.multi_pv = 3;
    for rules in RULES {
        for game in std::iter::repeat_with(|| crowded(rules, &mut rng)).flatten().take(600) {
            let (_, reports) = think(&mut searcher, &game, &nodes(3000));
            let claims: HashSet<_> =
                reports.iter().filter_map(|it| Some((it.line[0], it.mate?))).collect();
            for (first, mate) in claims {
                let (mut next, mover) = (game.position().clone(), game.position().to_move());
                next.play(first).unwrap();
                let winner = if mate > 0 { mover } else { mover.opponent() };
                let is_true = wins_within(&next, winner, mate.abs() - 1, &mut HashMap::new());
                assert!(is_true, "{rules} {}: {first:?} {mate}", game.position().fen());
                long_mates += usize::from(mate.abs() > 3);
            }
        }
    }
    assert!(long_mates > 50, "only {long_mates} mates were long");
}

#[test]
fn every_style_plays_legal_games_to_their_end_on_any_board() {
    let mut searcher = searcher();
    for (rules, size) in RULES.into_iter().flat_map(|rules| [5, 8, 22].map(|size| (rules, size))) {
        let mut game = Game::new(variant(rules, size));
        while game.position().outcome().is_none() {
            searcher.settings.style = Style::ALL[game.moves().len() % 3];
            let (chosen, reports) = think(&mut searcher, &game, &nodes(300));
            assert!(!reports.is_empty());
            game.play_list(&chosen).unwrap();
        }
        assert_eq!(searcher.search(&game, &nodes(1), &Stop::default(), &mut |_| {}), None);
    }
    let stuck =
        Position::from_fen(variant("renju", 6), "xxx1xx/ooxxoo/xxooxx/ooxxoo/xxooxx/ooxxoo x");
    assert_eq!(think(&mut searcher, &Game::from_position(stuck.unwrap()), &nodes(1)).0, "pass");
}

#[test]
fn a_search_repeats_exactly_on_every_code_path() {
    let (game, mut searcher) = (played("renju", "h8 i9 j8 g8 j10 j9"), searcher());
    let runs = CodePath::ALL.iter().map(|&path| {
        searcher.settings.code_path = path;
        searcher.new_game();
        let (_, reports) = think(&mut searcher, &game, &nodes(20_000));
        reports.into_iter().map(|it| (it.depth, it.centi, it.nodes, it.line)).collect::<Vec<_>>()
    });
    let runs: Vec<_> = runs.collect();
    assert!(runs[0].len() > 3 && runs.iter().all(|run| *run == runs[0]));
}

#[test]
fn ranks_are_distinct_and_keep_to_the_moves_asked_for() {
    let (game, mut searcher) = (played("freestyle", "h8 i9 j8"), searcher());
    let search_moves = game.variant().parse_moves("a1 i8 g8 h8").unwrap();
    let limits = among(search_moves.clone(), depth(3));
    searcher.settings.multi_pv = 5;
    for &style in Style::ALL {
        searcher.settings.style = style;
        let (_, reports) = think(&mut searcher, &game, &limits);
        let last = &reports[reports.len() - 3..];
        assert_eq!(last.iter().map(|report| report.rank).collect::<Vec<_>>(), [1, 2, 3]);
        assert!(last.is_sorted_by_key(|report| -report.centi));
        let firsts: HashSet<_> = last.iter().map(|report| report.line[0]).collect();
        assert_eq!(firsts, search_moves[..3].iter().copied().collect());
    }
}

#[test]
fn threads_end_at_the_depth_or_on_a_stop() {
    let (game, mut searcher) = (played("freestyle", "h8 i9 k8 g9"), searcher());
    searcher.settings.threads = 3;
    let (_, reports) = think(&mut searcher, &game, &depth(6));
    assert_eq!(reports.last().unwrap().depth, 6);
    let (endless, stop) = (infinite(), Stop::default());
    assert!(searcher.search(&game, &endless, &stop, &mut |_| stop.raise()).is_some());
    assert!(searcher.search(&game, &endless, &stop, &mut |_| {}).is_some());
}

#[test]
fn the_simple_styles_give_the_stated_values() {
    let mut searcher = searcher();
    searcher.settings.style = Style::Greedy;
    // An open four and a block of an open three: 0.6 × 5000 + 0.4 × 800.
    let game = set_up("freestyle", ["e8 f8 g8", "h9 h10"], Color::Black);
    let (chosen, reports) = think(&mut searcher, &game, &Limits::default());
    assert_eq!((chosen.as_str(), reports[0].centi), ("h8", 3320));

    searcher.settings.style = Style::Classic;
    let (_, reports) = think(&mut searcher, &game, &Limits::default());
    assert_eq!(reports.iter().map(|report| report.depth).collect::<Vec<_>>(), [1, 2, 3, 4]);
    // Its open four, less White's blocked two. Then five, one ply short of the horizon.
    assert_eq!((reports[0].centi, reports[3].centi), (5000 - 20, 10_001));
}

#[test]
fn greedy_and_levels_from_three_make_and_block_every_five() {
    let mut searcher = searcher();
    let makes = set_up("freestyle", ["a1 a2 a3 a4", "e8 f8 g8 h8"], Color::Black);
    let blocks = set_up("freestyle", ["e8 f8 g8 e9 f9 g9", "a1 a2 a3 a4"], Color::Black);
    let levels = (3..=10).map(|level| (Style::Best, level));
    for (style, level) in levels.chain([(Style::Greedy, 10)]) {
        (searcher.settings.style, searcher.settings.level) = (style, Level::new(level).unwrap());
        for game in [&makes, &blocks].repeat(10) {
            assert_eq!(think(&mut searcher, game, &nodes(500)).0, "a5");
        }
    }
}

#[test]
fn the_book_answers_every_mirror_image_and_larger_boards() {
    let mut searcher = searcher();
    searcher.settings.own_book = true;
    for (size, moves) in [(15, "h8"), (15, "h8 h9"), (15, "h8 g8"), (15, "h8 g7"), (19, "j10 k11")]
    {
        for rules in RULES {
            let mut game = Game::new(variant(rules, size));
            game.play_list(moves).unwrap();
            assert_eq!(think(&mut searcher, &game, &nodes(100)).1[0].depth, 0, "{rules} {moves}");
        }
    }
    assert_eq!(think(&mut searcher, &played("renju", "a1"), &nodes(100)).1[0].depth, 1);
}

#[test]
fn balanced_openings_differ_repeat_and_fit_any_board() {
    let opening =
        |size, index| balanced_opening(variant("renju", size), 1, index, CodePath::detect());
    let positions: HashSet<_> = (0..5).map(|index| opening(15, index).position().clone()).collect();
    assert_eq!(positions.len(), 5);
    assert!(positions.contains(opening(15, 3).position()));
    assert_eq!(opening(5, 0).position().outcome(), None);
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_the_collection_of_wins_by_fours_is_proved() {
    let file =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/gomoku/renju-vcf.txt");
    let text = std::fs::read_to_string(&file)
        .unwrap_or_else(|cause| panic!("this test needs {}: {cause}", file.display()));
    let mut searcher = searcher();
    let mut is_proved = |line: &str| {
        let fields: Vec<_> = line.split(';').collect();
        let names: Vec<_> = fields[1].split(' ').collect();
        let [black, white] =
            [0, 1].map(|first| names.iter().skip(first).step_by(2).copied().collect::<String>());
        let attacker = if fields[0] == "black" { Color::Black } else { Color::White };
        searcher.new_game();
        // About half of what 300 ms allow, as nodes, so that a busy machine changes nothing.
        let game = set_up("renju", [&black, &white], attacker);
        last_mate(&think(&mut searcher, &game, &nodes(150_000)).1) > Some(0)
    };
    let (all, proved) = (text.lines().count(), text.lines().filter(|line| is_proved(line)).count());
    assert!(all == 287 && 100 * proved >= 97 * all, "{proved} of {all}");
}
