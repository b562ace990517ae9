//! Generated trees come back from each writable format as whole as the format allows, and no
//! damage to their text makes a reader panic.

use fastrand::Rng;
use heibai_records::{Format, Hints, Info, Mark, NodeId, Tree};
use heibai_rules::{Color, Game, GameKind, Komi, Move, Point, Position, Variant};

use crate::{open, write};

const CASES: u64 = 60;

fn any_variant(rng: &mut Rng, game: GameKind) -> Variant {
    let rules = rng.choice(game.rule_sets()).unwrap();
    let variant = Variant::new(game).with_size(rng.u8(game.sizes())).unwrap();
    let variant = variant.with_rules(rules.name()).unwrap();
    let komi = Komi::from_points(f32::from(rng.i16(-1600..1600)) / 4.0).unwrap();
    variant.with_komi(komi).unwrap_or(variant)
}

fn any_text(rng: &mut Rng) -> String {
    let pieces = [
        "]", "[", "\\", ":", ";", "(;B[aa])", ")", "\n", " ", "\t", "黑", "é", "😀", "CA[Big5]",
        "1,2", "x",
    ];
    (0..rng.usize(1..6)).map(|_| *rng.choice(&pieces).unwrap()).collect()
}

fn any_point(rng: &mut Rng, variant: Variant) -> Point {
    Point::new(rng.u8(..variant.size()), rng.u8(..variant.size()))
}

fn play_on(rng: &mut Rng, game: &mut Game, plies: usize) {
    for _ in 0..plies {
        let Some(played) = rng.choice(game.position().legal_moves()) else { break };
        game.play(played).unwrap();
    }
}

/// The position after some play, with either side to move.
fn any_position(rng: &mut Rng, variant: Variant) -> Position {
    let mut game = Game::new(variant);
    play_on(rng, &mut game, 8);
    Position::from_stones(variant, game.position().stones(), rng.choice(Color::BOTH).unwrap())
        .unwrap()
}

/// A line of play from the usual start or another, with decorated branches and setups off it.
fn any_tree(rng: &mut Rng, variant: Variant, is_start_usual: bool) -> (Tree, Game) {
    let start = if is_start_usual { Position::start(variant) } else { any_position(rng, variant) };
    let mut main = Game::from_position(start);
    let plies = rng.usize(1..if variant.game() == GameKind::Reversi { 90 } else { 20 });
    play_on(rng, &mut main, plies);
    let mut tree = Tree::from_game(&main);
    let end = tree.end_of(NodeId::ROOT);
    for _ in 0..rng.usize(..12) {
        let id = rng.choice(tree.walk().collect::<Vec<_>>()).unwrap();
        match rng.u8(..5) {
            0 => tree.set_comment(id, &any_text(rng)),
            1 => {
                let marks = [Mark::Circle, Mark::Cross, Mark::Label(any_text(rng))];
                tree.set_mark(id, any_point(rng, variant), rng.choice(marks));
            }
            2 => tree.set_property(id, "XY", [any_text(rng), String::new()]),
            _ if id == end => {}
            3 => drop(tree.set_position(id, &any_position(rng, variant))),
            _ => {
                let mut line = Game::from_position(tree.game_at(id).position().clone());
                play_on(rng, &mut line, 4);
                // A line that merged with the main one must not make it longer.
                if tree[id].children().iter().all(|&child| {
                    tree[child].played().map(|(_, m)| m) != line.moves().first().copied()
                }) {
                    tree.play_line(id, line.moves()).unwrap();
                }
            }
        }
    }
    tree.set_info(Info::Black, &any_text(rng));
    tree.set_info(Info::White, "李 Lee");
    (tree, main)
}

/// Calls `check` with each generated tree, its main line, and what came back.
fn for_each_trip(format: Format, check: impl Fn(&Tree, &Game, &Tree)) {
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let games: Vec<_> = GameKind::ALL.iter().filter(|&&game| format.holds(game)).collect();
        let game = *rng.choice(games).unwrap();
        let mut variant = any_variant(rng, game);
        if format == Format::Sgf {
            variant = variant.with_handicap(rng.u8(..4)).unwrap_or(variant);
        }
        let needs_usual_start = matches!(format, Format::MoveList | Format::Psq);
        let (trees, mains): (Vec<_>, Vec<_>) =
            (0..3).map(|index| any_tree(rng, variant, needs_usual_start || index > 0)).unzip();
        let (text, _) = write(&trees, format).unwrap();
        let hints = if needs_usual_start { variant.into() } else { Hints::default() };
        let back = open(&text, &hints).unwrap();
        assert_eq!(back.len(), trees.len(), "seed {seed}: {text}");
        for ((tree, main), back) in trees.iter().zip(&mains).zip(back) {
            check(tree, main, &back.unwrap_or_else(|error| panic!("seed {seed}: {error}: {text}")));
        }
        for _ in 0..4 {
            let mut damaged = text.clone().into_bytes();
            let at = rng.usize(..damaged.len());
            let cut = at..damaged.len().min(at + rng.usize(..40));
            damaged.splice(cut, any_text(rng).bytes().chain([rng.u8(..)]));
            for tree in open(damaged, &hints).into_iter().flatten().flatten() {
                assert_eq!(Tree::from_sgf(&tree.to_sgf()).map(|back| back.game()), Ok(tree.game()));
            }
        }
    }
}

#[test]
fn sgf_keeps_everything() {
    for_each_trip(Format::Sgf, |tree, main, back| {
        assert_eq!(back, tree, "{}", tree.to_sgf());
        assert_eq!(back.game(), *main);
    });
}

#[test]
fn ggf_and_psq_keep_the_main_line_and_the_names() {
    for format in [Format::Ggf, Format::Psq] {
        for_each_trip(format, |tree, main, back| {
            assert_eq!(back.game(), *main);
            assert_eq!(back.info(Info::White), tree.info(Info::White));
        });
    }
}

#[test]
fn a_move_list_keeps_the_main_line() {
    for_each_trip(Format::MoveList, |_, main, back| {
        let mut game = back.game();
        if game.moves().len() < main.moves().len() && game.position().must_pass() {
            game.play(Move::Pass).unwrap();
        }
        assert_eq!(game, *main);
    });
}

#[test]
fn obf_keeps_the_last_position() {
    for_each_trip(Format::Obf, |_, main, back| assert_eq!(back.game().position(), main.position()));
}
