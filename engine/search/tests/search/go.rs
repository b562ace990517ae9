//! Go with playouts, through the searcher's public interface: dead stones, passing, limits and memory.

use heibai_rules::{Color, Game, GameKind, Komi, Move, Point, Position, Variant};
use heibai_search::{GoEvaluator, Level, Report, Searcher, Stop, Style, balanced_opening};

use crate::common;

pub fn variant(size: u8, rules: &str) -> Variant {
    Variant::new(GameKind::Go).with_size(size).unwrap().with_rules(rules).unwrap()
}

/// A game with a komi of 0.5 and Black to move, and the stones that are drawn in capitals.
pub fn drawn(rules: &str, drawing: &str) -> (Game, Vec<Point>) {
    let rows: Vec<_> = drawing.split_whitespace().collect();
    let variant = variant(rows.len() as u8, rules).with_komi(Komi::from_halves(1)).unwrap();
    let marks: Vec<_> = variant.points().zip(rows.concat().chars()).collect();
    let color =
        |mark: char| if mark.eq_ignore_ascii_case(&'x') { Color::Black } else { Color::White };
    let stones = marks.iter().filter(|it| it.1 != '.').map(|&(point, mark)| (point, color(mark)));
    let game = Game::from_position(Position::from_stones(variant, stones, Color::Black).unwrap());
    (game, marks.iter().filter(|it| it.1.is_uppercase()).map(|it| it.0).collect())
}

pub fn seeded() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.set_seed(1);
    searcher.settings.go_evaluator = GoEvaluator::Playouts;
    searcher
}

pub fn search(searcher: &mut Searcher, game: &Game, nodes: u64) -> (Move, Report) {
    let (limits, mut last) = (common::nodes(nodes), None);
    let best = searcher.search(game, &limits, &Stop::default(), &mut |it| last = Some(it.clone()));
    (best.unwrap(), last.unwrap())
}

fn best(game: &Game, nodes: u64) -> String {
    game.variant().move_name(search(&mut seeded(), game, nodes).0)
}

pub fn after_white_passes(mut game: Game) -> Game {
    heibai_rules::go::set_turn(&mut game, Color::White);
    game.play(Move::Pass).unwrap();
    game
}

pub const FINISHED: &str = "..xo... .xxo.o. ..xooo. .xxxxo. .O..xoo ..x.xo. ...xxo.";

#[test]
fn dead_stones_are_found_and_seki_lives() {
    let cases = [
        ("a lone stone in territory", FINISHED),
        ("seki without eyes", ".xxx.ox oooooox xxxxxxx ..x.... ....x.. .x..... ......."),
        ("seki of small chains", "x.o xxo x.o"),
        ("seki with an eye each", ".x.o.ox xxxooox oooxxxx .ooxx.. o.ox.x. .ooxx.. o.ox.x."),
        ("one eye and a false one", ".O.O.x. OOxxxx. xxx.... ....x.. .x..... ....x.. ......."),
        ("three in a row, filled", ".x.Ox.. OOOOx.. xxxxx.. ....... .x...x. ...x... ......."),
        ("a snapback", ".xOx... OOOx... xxxx... ....... .x...x. ...x... ......."),
    ];
    for (name, drawing) in cases {
        let (game, dead) = drawn("japanese", drawing);
        assert_eq!(seeded().judge(&game).unwrap().dead, dead, "{name}");
    }
    let wall = ["...xo...."; 4].join(" ");
    let (wide, strays) = drawn("japanese", &format!("{wall} .O.xo..X. {wall}"));
    assert_eq!(seeded().judge(&wide).unwrap().dead, strays);
    assert_eq!(seeded().judge(&drawn("tromp-taylor", FINISHED).0).unwrap().dead, []);
    assert_eq!(seeded().judge(&Game::new(Variant::default())), None);
}

#[test]
fn it_finds_a_vital_point() {
    let three = "...ox.. oooox.x xxxxxx. oooooxx ...o.ox .o.ooox ...o.ox";
    assert_eq!(best(&drawn("chinese", three).0, 1500), "b7");
}

#[test]
fn every_level_passes_when_the_game_is_settled() {
    for (rules, level) in [("chinese", 1), ("japanese", 5), ("chinese", 10), ("japanese", 10)] {
        let (game, mut searcher) = (drawn(rules, FINISHED).0, seeded());
        searcher.settings.level = Level::new(level).unwrap();
        for game in [after_white_passes(game.clone()), game] {
            assert_eq!(search(&mut searcher, &game, 1000).0, Move::Pass, "{rules} {level}");
        }
    }
}

#[test]
fn it_plays_on_while_a_pass_would_cost_points() {
    let open_border = FINISHED.replacen("..xo...", "...o...", 1);
    assert_eq!(best(&after_white_passes(drawn("chinese", &open_border).0), 1500), "c7");
    assert_ne!(best(&after_white_passes(drawn("tromp-taylor", FINISHED).0), 500), "pass");
    assert_ne!(best(&after_white_passes(Game::new(variant(9, "chinese"))), 100), "pass");
    assert_ne!(best(&drawn("chinese", "..... ..... ..x.. ..... .....").0, 300), "pass");
}

#[test]
fn only_a_lost_game_is_hopeless() {
    let (mut game, _) = drawn("chinese", "....xo. .x..xoo ...xxo. .x..xoo ...xx.. .x..xoo ....xo.");
    let mut hopeless = |color| {
        heibai_rules::go::set_turn(&mut game, color);
        search(&mut seeded(), &game, 600).1.hopeless
    };
    assert_eq!(Color::BOTH.map(&mut hopeless), [false, true]);
    let giving_nine = Game::new(variant(13, "chinese").with_handicap(9).unwrap());
    assert!(!search(&mut seeded(), &giving_nine, 100).1.hopeless);
}

#[test]
fn every_style_ends_its_games_on_any_board_by_any_rules() {
    let boards = [(2, "chinese"), (3, "tromp-taylor"), (5, "japanese"), (7, "chinese")];
    for (style, (size, rules)) in
        Style::ALL.iter().copied().flat_map(|it| boards.map(|board| (it, board)))
    {
        let (mut game, mut searcher) = (Game::new(variant(size, rules)), seeded());
        searcher.settings.style = style;
        while game.position().outcome().is_none() {
            game.play(search(&mut searcher, &game, 50).0).unwrap();
            assert!(game.moves().len() < 300, "{style:?} on {size}");
        }
    }
}

#[test]
fn a_seeded_search_repeats_and_counts_its_playouts() {
    let (game, mut searcher) = (Game::new(variant(9, "chinese")), seeded());
    let mut run = || {
        searcher.new_game();
        let (best, report) = search(&mut searcher, &game, 1000);
        (best, report.centi, report.visits, report.line, report.nodes, report.depth)
    };
    let first = run();
    assert_eq!((first.4, first.5), (1000, 2));
    assert_eq!(run(), first);
}

#[test]
fn the_tree_is_reused_until_another_game_takes_its_memory() {
    let (mut game, mut searcher) = (Game::new(variant(7, "chinese")), seeded());
    let line = search(&mut searcher, &game, 3000).1.line;
    game.play_all(&line[..2]).unwrap();
    assert!(search(&mut searcher, &game, 1).1.visits > Some(8));
    search(&mut searcher, &Game::new(Variant::default()), 1000);
    assert_eq!(search(&mut searcher, &game, 1).1.visits, Some(1));
}

#[test]
fn threads_search_on_when_a_small_table_fills() {
    let (game, mut searcher) = (Game::new(variant(13, "chinese")), seeded());
    searcher.set_hash(1).unwrap();
    searcher.settings.threads = 2;
    let (best, report) = search(&mut searcher, &game, 6000);
    assert!(report.nodes >= 6000 && report.line[0] == best && best != Move::Pass);
}

#[test]
fn search_moves_may_name_any_legal_move() {
    let (game, _) = drawn("chinese", ".x... xx... ..... ..... .....");
    let own_eye = Move::Place(Point::new(0, 0));
    let limits = common::among(vec![own_eye], common::nodes(20));
    assert_eq!(seeded().search(&game, &limits, &Stop::default(), &mut |_| {}), Some(own_eye));
}

#[test]
fn openings_repeat_and_differ() {
    let opening =
        |index| balanced_opening(variant(9, "chinese"), 1, index, seeded().settings.code_path);
    assert_eq!(opening(0), opening(0));
    assert!(opening(0) != opening(1) && opening(1).moves().len() == 4);
}
