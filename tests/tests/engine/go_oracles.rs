//! Go's rules against GNU Go's, and its scores against those of finished server games.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use heibai_rules::{Game, GameKind, Move, Position, Variant};
use heibai_tests::{B6C96, Conversation, engine, shared_data};

/// The answer to a GTP command that succeeds, in lower case.
fn ask(program: &mut Conversation, command: &str) -> String {
    program.ask(command).to_lowercase()
}

/// GNU Go lets a suicide bring back an earlier board, which Tromp-Taylor rules do not.
fn is_repeating_suicide(game: &Game, played: Move) -> bool {
    let now = game.position();
    let mut without_past =
        Position::from_stones(game.variant(), now.stones(), now.to_move()).unwrap();
    let is_suicide = without_past.play(played).is_ok()
        && matches!(played, Move::Place(point) if without_past.stone(point).is_none());
    is_suicide && game.history().any(|(earlier, _)| earlier.stones().eq(without_past.stones()))
}

fn compare_through_a_game(gnugo: &mut Conversation, variant: Variant, plies: usize, rng: &mut Rng) {
    ask(gnugo, &format!("boardsize {}", variant.size()));
    ask(gnugo, "clear_board");
    let mut game = Game::new(variant);
    while game.moves().len() < plies && game.position().outcome().is_none() {
        let (color, mut ours) = (game.position().to_move(), game.position().legal_moves());
        ours.retain(|&played| played != Move::Pass);
        let mut theirs = variant.parse_moves(&ask(gnugo, &format!("all_legal {color}"))).unwrap();
        theirs.retain(|&played| ours.contains(&played) || !is_repeating_suicide(&game, played));
        assert_eq!(ours, theirs, "{variant:?}: {}", variant.move_list(game.moves()));

        let played = rng.choice(ours).filter(|_| rng.u8(..20) > 0).unwrap_or(Move::Pass);
        ask(gnugo, &format!("play {color} {}", variant.move_name(played)));
        game.play(played).unwrap();
    }
}

#[test]
#[ignore = "needs the system package gnugo"]
fn legal_moves_equal_gnu_gos_through_random_games() {
    let rule_sets = [
        ("chinese", "--chinese-rules --positional-superko"),
        ("japanese", "--japanese-rules --simple-ko"),
        ("tromp-taylor", "--chinese-rules --positional-superko --allow-suicide"),
        ("aga", "--chinese-rules --situational-superko"),
        ("new-zealand", "--chinese-rules --situational-superko --allow-suicide"),
    ];
    // Small boards meet superko often. GNU Go remembers no more than 500 moves.
    let boards = [(2, 10, 40), (3, 20, 80), (5, 6, 200), (9, 2, 300), (19, 1, 480)];
    let rng = &mut Rng::with_seed(1);
    for (rules, flags) in rule_sets {
        let mut command = Command::new("/usr/games/gnugo");
        let gnugo =
            &mut Conversation::start(command.args(["--mode", "gtp"]).args(flags.split(' ')));
        for (size, games, plies) in boards {
            let variant = Variant::new(GameKind::Go).with_size(size).unwrap().with_rules(rules);
            let variant = variant.unwrap();
            (0..games).for_each(|_| compare_through_a_game(gnugo, variant, plies, rng));
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_final_score_gives_the_recorded_margins() {
    let margins = [
        ("ogs_9x9_chinese_60937", "b+1"),
        ("ogs_9x9_japanese_600129", "b+1.5"),
        ("ogs_19x19_japanese_600136", "b+26.5"),
        ("pandanet_scored", "w+34.5"),
        ("kgs_chinese_scored_1", "b+1.5"),
        ("kgs_chinese_ha4_scored", "w+6.5"),
    ];
    for network in ["builtin".into(), "none".into(), shared_data(B6C96)] {
        let heibai = &mut Conversation::start(engine().arg("--network").arg(&network));
        for (name, margin) in margins {
            let score = final_score(heibai, &shared_data(&format!("go/{name}.sgf")));
            assert_eq!(score, margin, "{name} with {network:?}");
        }
    }
}

/// `TEST_NETWORK` may name another network than b6c96.
#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_the_network_gives_nearly_every_agreed_margin() {
    let network = env::var_os("TEST_NETWORK").map_or_else(|| shared_data(B6C96), Into::into);
    let heibai = &mut Conversation::start(engine().arg("--network").arg(network));
    let (mut games, mut misses) = (0, Vec::new());
    for path in fs::read_dir(shared_data("go/scored")).unwrap().map(|it| it.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap().to_lowercase();
        let agreed = text.split("re[").nth(1).and_then(|rest| rest.split(']').next()).unwrap();
        let (agreed, ours) = (agreed.trim_end_matches(".0"), final_score(heibai, &path));
        misses
            .extend((ours != agreed).then(|| format!("{}: {ours}, not {agreed}", path.display())));
        games += 1;
    }
    println!("{} exact margins in {games} games", games - misses.len());
    assert!(games == 150 && misses.len() <= 5, "{misses:#?}");
}

fn final_score(heibai: &mut Conversation, record: &Path) -> String {
    // Under other names, the result and the territory can be of no help.
    let text = String::from_utf8_lossy(&fs::read(record).unwrap()).into_owned();
    let unmarked = text.replace("RE[", "XR[").replace("TB[", "XB[").replace("TW[", "XW[");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, unmarked).unwrap();
    ask(heibai, &format!("loadsgf {}", file.path().display()));
    ask(heibai, "final_score")
}
