//! Gomoku's three rule sets, against small cases and a slow, obvious twin.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use heibai_rules::gomoku::{self, Foul, ThreatKind};
use heibai_rules::{
    CodePath, Color, Game, GameKind, Illegal, Move, Outcome, Point, Position, Rules, Variant,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn variant(rules: &str, size: u8) -> Variant {
    Variant::new(GameKind::Gomoku).with_rules(rules).unwrap().with_size(size).unwrap()
}

fn points(variant: Variant, names: &str) -> Vec<Point> {
    let point = |played| if let Move::Place(point) = played { point } else { panic!("a pass") };
    variant.parse_moves(names).unwrap().into_iter().map(point).collect()
}

fn read(variant: Variant, fen: &str) -> Option<gomoku::Position> {
    match Position::from_fen(variant, fen) {
        Ok(Position::Gomoku(position)) => Some(position),
        _ => None,
    }
}

fn set_up(variant: Variant, black: &[Point], white: &[Point]) -> Option<gomoku::Position> {
    let mut rows = vec![String::new(); variant.size().into()];
    for point in variant.points() {
        let row = &mut rows[usize::from(point.row)];
        if black.contains(&point) || white.contains(&point) {
            row.push(if black.contains(&point) { 'x' } else { 'o' });
        } else {
            let empties = row.split_off(row.trim_end_matches(char::is_numeric).len());
            *row += &(empties.parse().unwrap_or(0) + 1).to_string();
        }
    }
    read(variant, &format!("{} x", rows.join("/")))
}

fn position(rules: &str, black: &str, white: &str) -> gomoku::Position {
    let variant = variant(rules, 15);
    set_up(variant, &points(variant, black), &points(variant, white)).unwrap()
}

type At = (i32, i32);
const STEPS: [At; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The rules as their text has them. Points off the board are not in the map.
#[derive(Clone)]
struct Obvious(HashMap<At, Option<Color>>);

impl Obvious {
    fn of(position: &gomoku::Position) -> Self {
        let entry = |at: Point| ((at.column.into(), at.row.into()), position.stone(at));
        Self(position.variant().points().map(entry).collect())
    }

    fn with<R>(&mut self, at: At, look: impl FnOnce(&mut Self) -> R) -> R {
        self.0.insert(at, Some(Color::Black));
        let seen = look(self);
        self.0.insert(at, None);
        seen
    }

    fn row(&self, (x, y): At, (dx, dy): At) -> BTreeSet<At> {
        let ray = |sign: i32| {
            let ray = (0..).map(move |i| (x + sign * i * dx, y + sign * i * dy));
            ray.take_while(|at| self.0.get(at) == Some(&Some(Color::Black)))
        };
        ray(1).chain(ray(-1)).collect()
    }

    fn empties(&self, (x, y): At, (dx, dy): At) -> Vec<At> {
        let line = (-5..=5).map(|i| (x + i * dx, y + i * dy));
        line.filter(|at| self.0.get(at) == Some(&None)).collect()
    }

    /// The stones of each four through a point, once for each way to complete it.
    fn fours(&mut self, at: At, step: At) -> Vec<BTreeSet<At>> {
        let empties = self.empties(at, step).into_iter();
        let four = |last| {
            let mut row = self.with(last, |board| board.row(at, step));
            (row.len() == 5 && row.remove(&last)).then_some(row)
        };
        empties.filter_map(four).collect()
    }

    fn has_three(&mut self, at: At, step: At) -> bool {
        self.empties(at, step).into_iter().any(|next| {
            let fours = self.with(next, |board| board.fours(at, step));
            matches!(&fours[..], [one, other] if one == other && one.contains(&next))
                && self.with(next, |board| STEPS.iter().all(|&way| board.row(next, way).len() != 5))
                && self.foul(next).is_none()
        })
    }

    fn foul(&mut self, at: At) -> Option<Foul> {
        self.with(at, |board| {
            let lengths = STEPS.map(|step| board.row(at, step).len());
            let fours: BTreeSet<_> = STEPS.iter().flat_map(|&step| board.fours(at, step)).collect();
            if lengths.contains(&5) {
                None
            } else if lengths.iter().any(|&length| length > 5) {
                Some(Foul::Overline)
            } else if fours.len() > 1 {
                Some(Foul::DoubleFour)
            } else {
                let threes = STEPS.iter().filter(|&&step| board.has_three(at, step)).count();
                (threes > 1).then_some(Foul::DoubleThree)
            }
        })
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The stones crowd into a corner, so that fouls nest and the edges matter.
    #[test]
    fn forbidden_points_are_those_of_the_obvious_rules(
        size in prop_oneof![9..=10_u8, Just(22)],
        black in prop::collection::vec((0..9_u8, 0..9_u8), 12..32),
        white in prop::collection::vec((0..9_u8, 0..9_u8), 0..6),
    ) {
        let corner = |&(x, y): &(u8, u8)| Point::new(size - 1 - x, size - 1 - y);
        let [black, white] = [black, white].map(|at| at.iter().map(corner).collect::<Vec<_>>());
        let position = set_up(variant("renju", size), &black, &white).unwrap();
        prop_assume!(position.outcome().is_none());
        let mut obvious = Obvious::of(&position);
        let near = |at: &Point| at.column.min(at.row) + 12 >= size && position.stone(*at).is_none();
        let with_foul = |at: Point| Some((at, obvious.foul((at.column.into(), at.row.into()))?));
        let points = position.variant().points();
        let expected: Vec<_> = points.filter(near).filter_map(with_foul).collect();
        prop_assert_eq!(position.forbidden_points(), expected);
    }
}

#[test]
fn each_foul_is_refused_by_name() {
    let h8 = Move::Place(Point::new(7, 7));
    for (black, white, foul) in [
        ("e8 f8 g8 i8 j8", "", Some(Foul::Overline)),
        ("e8 f8 g8 h9 h10 h11", "d8 h12", Some(Foul::DoubleFour)),
        ("e8 g8 i8 k8", "", Some(Foul::DoubleFour)),
        ("f8 g8 h10 h11", "", Some(Foul::DoubleThree)),
        // A four and a three; a blocked three; a three that leads only to overlines; a five.
        ("e8 f8 g8 h9 h10", "", None),
        ("f8 g8 h9 h10", "e8", None),
        ("d8 g8 i8 l8 h9 h10", "", None),
        ("d8 e8 f8 g8 h5 h6 h7 h9 h10", "", None),
        // Both points that would make g8 h8 i8 a straight four are double fours.
        ("g8 i8 h9 h10 f5 f6 f7 j5 j6 j7", "", None),
    ] {
        let expected = foul.map_or(Ok(()), |foul| Err(Illegal::Forbidden(foul)));
        assert_eq!(position("renju", black, white).play(h8), expected, "{black}");
        assert_eq!(position("standard", black, white).play(h8), Ok(()));
    }
    assert_eq!(Illegal::Forbidden(Foul::Overline).to_string(), "Black may not make an overline");
}

#[test]
fn the_rules_differ_on_six_in_a_row() {
    let (five, six) = ("a1 b2 c3 d4 e5", "j15 k15 l15 m15 n15 o15");
    for (rules, six_wins) in
        [("freestyle", [true, true]), ("standard", [false, false]), ("renju", [false, true])]
    {
        for (row, wins) in [(five, [true, true]), (six, six_wins)] {
            let positions = [position(rules, row, ""), position(rules, "", row)];
            for ((position, wins), color) in positions.iter().zip(wins).zip(Color::BOTH) {
                assert_eq!(position.outcome(), wins.then_some(Outcome::Win(color)));
                assert_eq!(position.winning_line(), wins.then(|| points(position.variant(), row)));
            }
        }
    }
}

#[test]
fn a_five_ends_the_game_on_the_largest_board() {
    let mut game = Game::new(variant("freestyle", 22));
    game.play_list("V22a1u21a2t20a3s19a4r18").unwrap();
    assert_eq!(game.position().outcome(), Some(Outcome::Win(Color::Black)));
    assert!(game.position().fen().starts_with("21x/20x1/"));
    assert_eq!(game.position().legal_moves(), []);
    assert_eq!(game.play(Move::Place(Point::new(9, 9))), Err(Illegal::GameOver));
    game.undo();
    assert_eq!(game.play(Move::Place(Point::new(22, 0))), Err(Illegal::OffBoard));
    assert_eq!(game.play(Move::Place(Point::new(21, 0))), Err(Illegal::Occupied));
    assert_eq!(game.play(Move::Pass), Err(Illegal::NeedlessPass));
    assert!(Position::from_fen(variant("freestyle", 5), "xxxxx/ooooo/5/5/5 x").is_err());
}

#[test]
fn black_passes_when_only_forbidden_points_are_left_and_a_full_board_is_drawn() {
    let fen = "xxx1xx/ooxxoo/xxooxx/ooxxoo/xxooxx/ooxxoo x";
    let mut game = Game::from_position(Position::from_fen(variant("renju", 6), fen).unwrap());
    assert_eq!(game.position().legal_moves(), [Move::Pass]);
    game.play_list("pass d6").unwrap();
    assert_eq!(game.position().outcome(), Some(Outcome::Draw));
}

#[test]
fn warnings_name_each_four_and_open_three_once() {
    let position = position("freestyle", "b2 c2 d2 e2 g8 h8 j8 m13 m12 m11", "m14");
    let named = |names| points(position.variant(), names);
    let threats = position.threats(Color::Black).into_iter();
    assert_eq!(
        threats.map(|threat| (threat.kind, threat.stones, threat.points)).collect::<Vec<_>>(),
        [
            (ThreatKind::Four, named("b2 c2 d2 e2"), named("a2 f2")),
            (ThreatKind::OpenThree, named("g8 h8 j8"), named("i8")),
        ]
    );
    assert_eq!(position.threats(Color::White), []);
}

#[test]
fn perft_leaves_out_forbidden_points_and_stops_at_a_five() {
    let perft = |position: &dyn Rules, depth| position.perft(depth, CodePath::Portable);
    assert_eq!(perft(&*Position::start(variant("freestyle", 15)), 2), 225 * 224);
    assert_eq!(perft(&*Position::start(variant("renju", 5)), 3), 25 * 24 * 23);
    assert_eq!(perft(&position("renju", "f8 g8 h10 h11", ""), 1), 220);
    assert_eq!(perft(&position("standard", "a1 a2 a3 a4", ""), 2), 220 * 220 + 1);
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_forbidden_points_match_the_collection() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/data/gomoku/renju-forbidden.txt");
    let text = std::fs::read_to_string(&file)
        .unwrap_or_else(|cause| panic!("this test needs {}: {cause}", file.display()));
    assert_eq!(text.lines().count(), 150);
    for (moves, expected) in text.lines().map(|line| line.split_once(';').unwrap()) {
        let mut game = Game::new(variant("renju", 15));
        game.play_list(moves).unwrap();
        let Position::Gomoku(position) = game.position() else { unreachable!() };
        let found: BTreeSet<_> = position.forbidden_points().iter().map(|&(at, _)| at).collect();
        assert_eq!(found, points(game.variant(), expected).into_iter().collect(), "{moves}");
    }
}
