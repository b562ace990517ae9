use fastrand::Rng;
use heibai_rules::{Color, Game, GameKind, Move, Position, Variant};

use super::{Features, State, global, plane};

fn variant(size: u8, rules: &str) -> Variant {
    Variant::new(GameKind::Go).with_size(size).unwrap().with_rules(rules).unwrap()
}

fn game(size: u8, rules: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::from_position(Position::from_fen(variant(size, rules), fen).unwrap());
    game.play_list(moves).unwrap();
    game
}

fn features(game: &Game) -> Features {
    Features::of(&State::of(game).unwrap())
}

/// The names of the points at which a plane is set.
fn marked(game: &Game, plane: usize) -> String {
    let points = game.variant().points().zip(features(game).planes);
    let set = points.filter(|(_, word)| word >> plane & 1 != 0);
    set.map(|(at, _)| game.variant().move_name(Move::Place(at))).collect::<Vec<_>>().join(" ")
}

#[test]
fn stones_liberties_and_legal_moves_equal_those_of_the_rules() {
    let mut rng = Rng::with_seed(1);
    for (size, rules) in (2..=5).flat_map(|n| GameKind::Go.rule_sets().iter().map(move |r| (n, r)))
    {
        for _ in 0..8 {
            let mut game = Game::new(variant(size, rules.name()));
            let mut state = State::of(&game).unwrap();
            while let (Some(go), ..120) = (game.position().as_go(), game.moves().len()) {
                let (position, features) = (game.position(), Features::of(&state));
                let legal = position.legal_moves();
                let Some(&played) = rng.choice(&legal) else { break };
                for (index, at) in game.variant().points().enumerate() {
                    assert_eq!(
                        features.legal[index],
                        legal.contains(&Move::Place(at)),
                        "{position}"
                    );
                    let chain = go.chain(at);
                    let liberties = game.variant().points().filter(|&other| {
                        let steps = chain.iter().map(|stone| {
                            stone.row.abs_diff(other.row) + stone.column.abs_diff(other.column)
                        });
                        position.stone(other).is_none() && steps.min() == Some(1)
                    });
                    let side =
                        position.stone(at).map_or(0, |it| 1 + u32::from(it != state.to_move));
                    let expected = 1 | side << 1 | ((1 << liberties.count() >> 1) & 7) << 3;
                    assert_eq!(features.planes[index] & 0b11_1111, expected, "{position}");
                }
                game.play(played).unwrap();
                state.play(played);
                assert_eq!(state.key(), State::of(&game).unwrap().key());
            }
        }
    }
}

#[test]
fn a_ladder_works_unless_a_stone_stands_in_its_way() {
    let working = game(9, "chinese", "9/9/9/9/9/2x6/1xo6/2xx5/9 o", "");
    assert_eq!(marked(&working, plane::LADDER), "c3");
    let open = "9/9/9/9/9/9/1xo6/2xx5/9";
    assert_eq!(marked(&game(9, "chinese", &format!("{open} x"), ""), plane::LADDER_ATARI), "c4");
    let broken = game(9, "chinese", "9/9/6o2/9/9/9/1xo6/2xx5/9 x", "");
    assert_eq!(marked(&broken, plane::LADDER), "");
}

#[test]
fn stones_in_pass_alive_territory_count_for_the_side_around_them() {
    let alive = game(5, "chinese", "o1x1x/xxxxx/ooooo/5/5 x", "");
    assert_eq!(marked(&alive, plane::AREA), "a5 b5 c5 d5 e5 a4 b4 c4 d4 e4");
    let one_eye = game(5, "chinese", "o1xxx/xxxxx/ooooo/5/5 x", "");
    assert_eq!(marked(&one_eye, plane::AREA), "c5 d5 e5 a4 b4 c4 d4 e4");
    assert_eq!(marked(&game(5, "japanese", "o1x1x/xxxxx/ooooo/5/5 x", ""), plane::AREA), "");
}

#[test]
fn a_pass_is_hidden_where_a_second_would_not_count_the_board_as_it_stands() {
    for (rules, shown) in [("chinese", 0.0), ("aga", 0.0), ("japanese", 1.0), ("tromp-taylor", 1.0)]
    {
        let globals = features(&game(5, rules, "5/5/5/5/5 x", "c3 pass")).globals;
        assert_eq!([globals[global::RECENT_PASS], globals[global::PASS_ENDS_PLAY]], [shown; 2]);
    }
}

#[test]
fn komi_includes_handicap_points_and_under_territory_scoring_the_stones_played() {
    let komi = |rules| {
        let game = Game::new(variant(9, rules).with_handicap(4).unwrap());
        assert_eq!(game.position().to_move(), Color::White);
        features(&game).globals[global::KOMI] * 20.0
    };
    assert_eq!(["chinese", "aga", "new-zealand", "japanese"].map(komi), [11.5, 10.5, 7.0, 10.5]);
}
