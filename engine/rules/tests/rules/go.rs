//! Go's rules and counting, on small boards written out by hand.

use heibai_rules::go::{handicap_points, mark_dead, most_fixed_stones, set_turn};
use heibai_rules::{
    CodePath, Color, Game, GameKind, Illegal, Komi, Move, Outcome, Point, Position, Variant,
};

fn variant(size: u8, rules: &str) -> Variant {
    Variant::new(GameKind::Go).with_size(size).unwrap().with_rules(rules).unwrap()
}

/// A game with no komi that starts at a drawn board, with Black to move. Capitals are dead.
fn drawn(rules: &str, drawing: &str) -> Game {
    let rows: Vec<_> = drawing.split_whitespace().collect();
    let variant = variant(rows.len() as u8, rules).with_komi(Komi::ZERO).unwrap();
    let marks: Vec<_> = variant.points().zip(rows.concat().chars()).collect();
    let stones = marks.iter().filter_map(|&(point, mark)| match mark.to_ascii_lowercase() {
        'x' => Some((point, Color::Black)),
        'o' => Some((point, Color::White)),
        _ => None,
    });
    let mut game =
        Game::from_position(Position::from_stones(variant, stones, Color::Black).unwrap());
    let dead = marks.iter().filter(|(_, mark)| mark.is_uppercase());
    mark_dead(&mut game, &dead.map(|&(point, _)| point).collect::<Vec<_>>());
    game
}

fn scores(game: &Game) -> [f32; 2] {
    Color::BOTH.map(|color| game.position().score(color))
}

fn refusal(game: &Game, name: &str) -> Option<Illegal> {
    game.clone().play(game.variant().parse_move(name).unwrap()).err()
}

fn names(variant: Variant, points: &[Point]) -> String {
    variant.move_list(&points.iter().copied().map(Move::Place).collect::<Vec<_>>())
}

#[test]
fn perft_matches_the_published_counts() {
    let cases: [(u8, &str, &[u64]); 4] = [
        (2, "chinese", &[5, 21, 68, 156, 316, 604, 1088, 2184]),
        (3, "chinese", &[10, 91, 738, 5281, 33384, 179_712]),
        (3, "tromp-taylor", &[10, 91, 738, 5281, 33384, 180_768]),
        (19, "chinese", &[362, 130_683, 47_046_242]),
    ];
    for (size, rules, counts) in cases {
        let start = Position::start(variant(size, rules));
        for (depth, &count) in (1..).zip(counts) {
            assert_eq!(start.perft(depth, CodePath::Portable), count, "{size} {rules} {depth}");
        }
    }
}

#[test]
fn columns_skip_i_and_rows_count_from_the_bottom() {
    let variant = variant(25, "chinese");
    let corners = [(0, 24), (7, 0), (8, 0), (24, 0)].map(|(x, y)| Point::new(x, y));
    assert_eq!(names(variant, &corners), "a1 h25 j25 z25");
    assert_eq!(variant.parse_move("Z25"), Ok(Move::Place(corners[3])));
    assert!(variant.parse_move("i3").is_err());
}

#[test]
fn a_ko_is_not_taken_back_at_once_but_a_snapback_is() {
    for rules in ["chinese", "japanese", "tromp-taylor", "aga", "new-zealand"] {
        let mut ko = drawn(rules, "..... .xo.. xo.o. .xo.. .....");
        ko.play_list("c3").unwrap();
        assert_eq!(ko.position().as_go().unwrap().ko(), Some(Point::new(1, 2)));
        assert_eq!(refusal(&ko, "b3"), Some(Illegal::Ko));
        ko.play_list("e5 e1 b3").unwrap();

        let mut snapback = drawn(rules, "..ox. ooox. xxxx. ..... .....");
        snapback.play_list("b5 a5 b5").unwrap();
        let position = snapback.position().as_go().unwrap();
        assert_eq!(Color::BOTH.map(|color| position.prisoners(color)), [5, 1]);
    }
}

#[test]
fn only_superko_forbids_a_ko_after_passes() {
    for (rules, expected) in
        [("chinese", Some(Illegal::Superko)), ("aga", Some(Illegal::Superko)), ("japanese", None)]
    {
        let mut game = drawn(rules, "..... .xo.. xo.o. .xo.. .....");
        game.play_list("c3 pass pass").unwrap();
        assert_eq!(refusal(&game, "b3"), expected);
    }
}

#[test]
fn situational_superko_allows_a_board_with_the_other_side_to_move() {
    // Black sends two stones, White takes them, and Black takes one back.
    for (rules, expected) in [("chinese", Some(Illegal::Superko)), ("aga", None)] {
        let mut game = drawn(rules, ".x.o. xoo.. ..... ..... .....");
        game.play_list("c5 a5").unwrap();
        assert_eq!(game.position().fen(), "o2o1/xoo2/5/5/5 x");
        assert_eq!(refusal(&game, "b5"), expected);
    }
}

#[test]
fn only_some_rules_allow_suicide() {
    let board = "x.o.. ooo.. ..... ....o ...o.";
    assert_eq!(refusal(&drawn("chinese", board), "b5"), Some(Illegal::Suicide));
    assert_eq!(refusal(&drawn("japanese", board), "b5"), Some(Illegal::Suicide));
    assert_eq!(refusal(&drawn("aga", board), "b5"), Some(Illegal::Suicide));
    for rules in ["tromp-taylor", "new-zealand"] {
        let mut game = drawn(rules, board);
        assert_eq!(refusal(&game, "e1"), Some(Illegal::Suicide));
        game.play_list("b5").unwrap();
        assert_eq!(game.position().fen(), "2o2/ooo2/5/4o/3o1 o");
    }
}

#[test]
fn two_passes_end_play_and_any_move_resumes_it() {
    let mut game = Game::new(variant(9, "chinese"));
    game.play_list("pass pass").unwrap();
    assert_eq!(game.position().outcome(), Some(Outcome::Win(Color::White)));
    assert_eq!(game.position().legal_moves(), []);
    for (moves, is_over) in [("pass", false), ("pass pass", true), ("e5", false)] {
        let mut resumed = game.clone();
        resumed.play_list(moves).unwrap();
        assert_eq!(resumed.position().outcome().is_some(), is_over, "{moves}");
    }
}

#[test]
fn a_side_may_move_twice() {
    let mut game = Game::new(variant(9, "chinese"));
    for name in ["e5", "c3"] {
        assert!(set_turn(&mut game, Color::Black));
        game.play_list(name).unwrap();
    }
    assert_eq!(game.variant().move_list(&game.alternating_moves()), "e5 pass c3");
    assert!(!set_turn(&mut Game::new(Variant::default()), Color::White));
}

#[test]
fn dead_stones_count_by_the_rules() {
    let board = ".xo.. .xo.X Oxo.. .xo.X .xo..";
    assert_eq!(scores(&drawn("chinese", board)), [10.0, 15.0]);
    assert_eq!(scores(&drawn("japanese", board)), [6.0, 12.0]);
    assert_eq!(scores(&drawn("tromp-taylor", board)), [7.0, 6.0]);
}

#[test]
fn eyes_in_seki_count_by_area_only() {
    let board = ".x.o.ox xxxooox oooxxxx ..ox... ..ox... ..ox... ..ox...";
    assert_eq!(scores(&drawn("japanese", board)), [12.0, 8.0]);
    assert_eq!(scores(&drawn("chinese", board)), [27.0, 21.0]);
    let game = drawn("japanese", board);
    let seki = game.position().as_go().unwrap().count().seki();
    assert_eq!(names(game.variant(), &seki), "b7 d7 f7 a6 b6 c6 d6 e6 f6");
}

#[test]
fn unfilled_neutral_points_make_no_seki() {
    // The group at the top has one eye, and joins the rest across either of two neutral points.
    let board = ".xo.... xxo.... ..o.... xxo.... .xo.... xxo.... .xo....";
    assert_eq!(scores(&drawn("japanese", board)), [3.0, 28.0]);
}

#[test]
fn a_false_eye_does_not_lift_a_group_out_of_seki() {
    let board = ["x.x.x.o.o", "oxxxxoooo", "oooooxxxx", "....ox..."].join(" ");
    let game = drawn("japanese", &(board + &" ....ox...".repeat(5)));
    let count = game.position().as_go().unwrap().count();
    assert_eq!([1, 3, 7].map(|column| count.territory(Point::new(column, 0))), [None; 3]);
    assert_eq!(scores(&game), [18.0, 24.0]);
}

#[test]
fn handicap_stones_stand_where_gtp_puts_them() {
    let placed = |size, stones| {
        let variant = variant(size, "chinese").with_handicap(stones).unwrap();
        names(variant, &handicap_points(variant))
    };
    assert_eq!(placed(19, 1), "");
    assert_eq!(placed(19, 3), "d4 q16 d16");
    assert_eq!(placed(19, 7), "d4 q16 d16 q4 d10 q10 k10");
    assert_eq!(placed(9, 8), "c3 g7 c7 g3 c5 g5 e3 e7");
    assert_eq!([6, 7, 8, 9].map(most_fixed_stones), [0, 4, 4, 9]);
    for size in [2, 5, 9] {
        let fullest = variant(size, "chinese").with_handicap(size * size - 1).unwrap();
        assert_eq!(Position::start(fullest).stones().count(), usize::from(fullest.handicap()));
        assert!(fullest.with_handicap(size * size).is_err());
    }
}

#[test]
fn chinese_rules_give_white_a_point_for_each_handicap_stone() {
    let white = |rules| {
        let start = Position::start(variant(19, rules).with_handicap(4).unwrap());
        assert_eq!(start.to_move(), Color::White);
        start.score(Color::White)
    };
    assert_eq!(["chinese", "japanese", "tromp-taylor"].map(white), [11.5, 6.5, 7.5]);
    assert_eq!(["aga", "new-zealand"].map(white), [10.5, 7.0]);
}

#[test]
fn bad_boards_and_komis_are_refused_by_name() {
    let error = Position::from_fen(variant(2, "chinese"), "xo/o1 x").unwrap_err();
    assert_eq!(error.to_string(), "bad position: the stone on a2 has no liberty");
    assert_eq!(
        ["6,5", "-0", "0.10"].map(|it| it.parse::<Komi>().unwrap().to_string()),
        ["6.5", "0", "0.1"]
    );
    assert!(["nan", "inf", "1e9", ""].iter().all(|text| text.parse::<Komi>().is_err()));
    assert!(Variant::default().with_komi(Komi::from_halves(1)).is_err());
}

#[test]
fn a_very_long_game_is_dropped_without_recursion() {
    let mut position = Position::start(variant(25, "chinese"));
    let (mut rng, mut stones) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..100_000 {
        let point = Point::new(rng.u8(..25), rng.u8(..25));
        match position.play(Move::Place(point)) {
            Ok(()) => stones += 1,
            Err(_) => position.play(Move::Pass).unwrap(),
        }
    }
    assert!(stones > 3000);
    let small_stack = std::thread::Builder::new().stack_size(32 << 10);
    small_stack.spawn(move || drop(position)).unwrap().join().unwrap();
}
