//! Go through the client: what a GTP engine is told, and what is made of its analysis.

use heibai_protocol::{ByoYomi, Clock, Info, Score};
use heibai_rules::{Color, Point};

use super::*;

/// A client of the mock Go engine, and the lines that were sent to it.
struct Watched {
    client: Client,
    handle: Handle,
    sent: Arc<Mutex<Vec<String>>>,
}

impl Watched {
    fn start(commands: &str) -> Self {
        let args = commands.split_whitespace();
        let engine = Engine::new(env!("CARGO_BIN_EXE_mock-gtp"), Dialect::Gtp).with_args(args);
        let sent = Arc::<Mutex<Vec<String>>>::default();
        let lines = Arc::clone(&sent);
        let observer = move |way, line: &str| {
            lines.lock().unwrap().extend((way == Direction::Sent).then(|| line.to_owned()));
        };
        let mut setup = long_timeout();
        setup.observer = Some(Arc::new(observer));
        Self { handle: setup.handle.clone(), client: Client::start(&engine, setup).unwrap(), sent }
    }

    /// The lines that it takes to get a move.
    fn lines_for(&mut self, game: &Game, limits: &Limits) -> String {
        self.sent.lock().unwrap().clear();
        self.client.think(game, limits, None, &mut |_| {}).unwrap();
        self.sent.lock().unwrap().join(", ")
    }
}

fn board(size: u8) -> Variant {
    Variant::new(GameKind::Go).with_size(size).unwrap()
}

fn played(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    game.play_list(moves).unwrap();
    game
}

#[test]
fn a_gtp_engine_hears_the_rules_the_komi_and_the_handicap() {
    let variant = board(9).with_rules("japanese").unwrap().with_komi("0.5".parse().unwrap());
    let game = Game::new(variant.unwrap().with_handicap(2).unwrap());
    let free = Position::from_fen(game.variant(), "xx7/9/9/9/9/9/9/9/9 o").unwrap();
    let free = Game::from_position(free);
    for (commands, game, told) in [
        ("kata-set-rules kgs-rules", &game, "kata-set-rules japanese, komi 0.5,"),
        ("kgs-rules", &game, "kgs-rules japanese, komi 0.5,"),
        ("set_free_handicap", &game, "set_free_handicap g7 c3, genmove white"),
        ("fixed_handicap", &game, "fixed_handicap 2, genmove white"),
        ("fixed_handicap", &free, "clear_board, play black a9, play black b9, genmove white"),
    ] {
        let lines = Watched::start(commands).lines_for(game, &Limits::default());
        assert!(lines.contains(told), "{lines}");
    }
}

#[test]
fn a_set_up_position_is_placed_whole_or_stone_by_stone() {
    let game = Game::from_position(Position::from_fen(board(3), "xo1/3/3 o").unwrap());
    let lines = |commands| Watched::start(commands).lines_for(&game, &Limits::default());
    assert!(lines("set_position").ends_with("set_position black a3 white b3, genmove white"));
    assert!(lines("").ends_with("play black a3, play white b3, genmove white"));
}

#[test]
fn a_gtp_board_is_undone_where_it_can_be_and_else_replayed() {
    let mut twice = played(board(9), "a1 a2 a3 a4");
    heibai_rules::go::set_turn(&mut twice, Color::White);
    twice.play_list("b1").unwrap();
    for (commands, start) in [
        ("undo", "undo, undo"),
        ("", "clear_board, play black a1, play white a2, play black a3, play white a4"),
    ] {
        let mut engine = Watched::start(commands);
        engine.lines_for(&played(board(9), "a1 a2 a3 a4 a5"), &Limits::default());
        let lines = engine.lines_for(&twice, &Limits::default());
        assert_eq!(lines, format!("{start}, play white b1, genmove black"));
    }
}

#[test]
fn byo_yomi_is_told_once_and_then_counted_down() {
    let limits = |main, periods| {
        let clock = Clock { remaining: Duration::from_secs(main), increment: Duration::ZERO };
        let mut limits = Limits::default().with_clocks([Some(clock); 2]);
        limits.byo_yomi = Some(ByoYomi { period: Duration::from_secs(30), periods });
        limits
    };
    for (commands, settings, left) in [
        ("kgs-time_settings", "kgs-time_settings byoyomi 60 30 3", "30 2"),
        ("", "time_settings 60 30 1", "30 1"),
    ] {
        let mut engine = Watched::start(commands);
        let lines = engine.lines_for(&played(board(9), ""), &limits(60, 3));
        assert!(lines.ends_with(&format!("{settings}, time_left black 60 0, genmove black")));
        let lines = engine.lines_for(&played(board(9), "pass a1"), &limits(0, 2));
        assert_eq!(lines, format!("play white a1, time_left black {left}, genmove black"));
        let lines = engine.lines_for(&played(board(9), "pass a1 pass a2"), &Limits::default());
        assert_eq!(lines, "play white a2, time_settings 0 1 0, genmove black");
    }
}

#[test]
fn an_increment_is_told_as_well_as_the_engine_allows() {
    for (commands, left, millis, told) in [
        ("kata-time_settings", 60, 2500, "kata-time_settings fischer 60 2.5, time_left black 60 0"),
        ("", 60, 2500, "time_settings 58 2 1, time_left black 58 0"),
        ("", 1, 5000, "time_settings 0 5 1, time_left black 1 1"),
        ("", 60, 500, "time_settings 60 0 0, time_left black 60 0"),
    ] {
        let (remaining, increment) = (Duration::from_secs(left), Duration::from_millis(millis));
        let limits = Limits::default().with_clocks([Some(Clock { remaining, increment }); 2]);
        let lines = Watched::start(commands).lines_for(&played(board(9), ""), &limits);
        assert!(lines.ends_with(&format!("{told}, genmove black")), "{lines}");
    }
}

#[test]
fn kata_analyze_gives_ranked_lines_until_it_is_stopped() {
    let Watched { mut client, handle, .. } = Watched::start("kata-analyze kata-genmove_analyze");
    let game = Game::new(board(2));
    let mut seen = Vec::new();
    let mut note = |info: &Info| {
        let line = game.variant().move_list(&info.line);
        seen.push((info.rank.unwrap(), line, info.score, info.win_rate, info.visits, info.nodes));
        handle.stop();
    };
    let endless = Limits::default().until_stopped();
    let answer = client.analyze(&game, 3, &endless, None, &mut note).unwrap();
    assert_eq!(answer.choice.name(game.variant()), "a2");
    // A refused analysis leaves no response behind, for the next command to take as its own.
    let narrow = endless.among(vec![Move::Pass]);
    let refusal = client.analyze(&game, 1, &narrow, None, &mut note).unwrap_err();
    assert!(refusal.to_string().ends_with("allow black pass 1`: no such option"), "{refusal}");
    assert_eq!(
        client.think(&game, &Limits::default(), None, &mut note).unwrap().choice,
        answer.choice
    );

    let line = |rank, moves: &str, centi, rate, visits| {
        (rank, moves.to_owned(), Some(Score::Centi(centi)), Some(rate), Some(visits), Some(100))
    };
    let best = line(1, "a2 pass", 225, 0.75, 70);
    assert_eq!(
        seen,
        [best.clone(), line(2, "b2", 225, 0.75, 70), line(3, "b1", -150, 0.25, 30), best]
    );
}

#[test]
fn an_analysis_ends_at_its_limits_even_if_the_engine_falls_silent() {
    let mut client = Watched::start("kata-analyze").client;
    let timed = Limits::default().with_move_time(Duration::from_millis(20));
    for limits in [timed, Limits::default().with_nodes(100)] {
        let answer = client.analyze(&Game::new(board(2)), 1, &limits, None, &mut |_| {});
        assert_eq!(answer.unwrap().choice.name(board(2)), "a2");
    }
}

#[test]
fn a_judgement_is_blacks_whoever_is_to_move() {
    let game = played(board(2), "a1 pass pass");
    let judgement = Watched::start("final_status_list kata-analyze").client.judge(&game, None);
    let judgement = judgement.unwrap();
    assert_eq!(judgement.dead, [Point::new(0, 1)]);
    assert_eq!(judgement.ownership.unwrap(), [-1.0, -0.5, 0.0, 0.25]);
    assert!(matches!(Watched::start("").client.judge(&game, None), Err(Error::Refused { .. })));
}

#[test]
fn our_engine_follows_any_game_of_go_in_both_dialects() {
    let mut skipped = played(board(5), "c3 pass");
    heibai_rules::go::set_turn(&mut skipped, Color::White);
    let suicide = played(board(5).with_rules("tromp-taylor").unwrap(), "a1 a2 e5 b2 e4 c1 b1");
    let games = [
        played(board(5), "c3 c2 pass pass b2"),
        skipped,
        suicide,
        played(board(9).with_handicap(3).unwrap(), "e5"),
        Game::from_position(Position::from_fen(board(3), "xo1/3/3 o").unwrap()),
    ];
    for dialect in [Dialect::Ugi, Dialect::Gtp] {
        let mut client = ours(dialect, long_timeout());
        for game in &games {
            let choice = think(&mut client, game, None);
            assert!(
                matches!(choice, Ok(Choice::Move(_) | Choice::Resign)),
                "{dialect}: {choice:?}"
            );
        }
    }
}

#[test]
fn every_dialect_analyses_as_far_as_it_can() {
    let full_strength = |dialect| Engine::new(engine().get_program(), dialect);
    let limits = Limits::default().with_depth(2).with_move_time(Duration::from_millis(500));
    for (dialect, kind, lines) in [
        (Dialect::Ugi, GameKind::Reversi, 3),
        (Dialect::NBoard, GameKind::Reversi, 3),
        (Dialect::Gtp, GameKind::Reversi, 1),
        (Dialect::Gomocup, GameKind::Gomoku, 1),
        (Dialect::Ugi, GameKind::Go, 3),
        (Dialect::Gtp, GameKind::Go, 3),
    ] {
        let (mut client, mut round) =
            (Client::start(&full_strength(dialect), long_timeout()).unwrap(), Vec::new());
        let game = Game::new(if kind == GameKind::Go { board(7) } else { Variant::new(kind) });
        let mut note = |info: &Info| {
            round.truncate(info.rank.unwrap() - 1);
            round.push((info.line[0], info.score.is_some() || info.win_rate.is_some()));
        };
        client.analyze(&game, 3, &limits, None, &mut note).unwrap();
        assert_eq!((round.len(), client.can_analyze()), (lines, lines > 1), "{dialect} {kind}");
        assert!(round.iter().all(|&(_, has_value)| has_value == (lines > 1)));
        let mut only_the_best = |info: &Info| assert!(info.rank.is_none_or(|rank| rank == 1));
        client.think(&game, &limits, None, &mut only_the_best).unwrap();
    }
}
