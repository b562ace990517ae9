//! Go's rules against GNU Go's, and its scores against those of finished server games.

use std::fs;
use std::process::Command;

use fastrand::Rng;
use heibai_rules::{Game, GameKind, Move, Position, Variant};
use heibai_tests::{Conversation, engine, shared_data};

/// The answer to a GTP command that succeeds, in lower case.
fn ask(program: &mut Conversation, command: &str) -> String {
    let lines = program.send(command).until("");
    let answer = lines.join(" ").to_lowercase();
    answer.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {answer}")).trim().to_owned()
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
    let folder = tempfile::tempdir().unwrap();
    let heibai = &mut Conversation::start(engine().current_dir(&folder));
    for (name, margin) in margins {
        let path = shared_data(&format!("go/{name}.sgf"));
        // Under other names, the result and the territory can be of no help.
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        let unmarked = text.replace("RE[", "XR[").replace("TB[", "XB[").replace("TW[", "XW[");
        fs::write(folder.path().join("game.sgf"), unmarked).unwrap();
        ask(heibai, "loadsgf game.sgf");
        assert_eq!(ask(heibai, "final_score"), margin, "{name}");
    }
}
