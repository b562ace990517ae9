//! The client against real child processes: the mock engine, and ours in each dialect.

mod go;

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use heibai_protocol::client::{Client, Direction, Engine, Error, Handle, Setup};
use heibai_protocol::{Choice, Dialect, Limits};
use heibai_rules::{Game, GameKind, Move, Position, Variant};
use heibai_tests::{ProcessLog, engine, wait_until};

const SOON: Duration = Duration::from_millis(300);

/// After these moves Black must pass.
const BEFORE_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";

fn mock(arguments: &[&str]) -> Engine {
    Engine::new(env!("CARGO_BIN_EXE_mock-engine"), Dialect::Ugi)
        .with_args(arguments.iter().copied())
}

fn long_timeout() -> Setup {
    Setup::default().with_timeout(Duration::from_secs(60))
}

fn game(moves: &str) -> Game {
    let mut game = Game::new(Variant::default());
    game.play_list(moves).unwrap();
    game
}

fn think(client: &mut Client, game: &Game, deadline: Option<Duration>) -> Result<Choice, Error> {
    let limits = Limits::default().with_depth(2);
    client.think(game, &limits, deadline, &mut |_| {}).map(|answer| answer.choice)
}

fn first_move(fault: &str, deadline: Option<Duration>) -> Result<Choice, Error> {
    think(&mut Client::start(&mock(&[fault]), long_timeout())?, &game(""), deadline)
}

fn ours(dialect: Dialect, setup: Setup) -> Client {
    let args = ["--level", "2"];
    Client::start(&Engine::new(engine().get_program(), dialect).with_args(args), setup).unwrap()
}

#[test]
fn a_failed_start_names_the_command() {
    let missing = Engine::from_command_line("no-such-engine --fast", Dialect::Gtp).unwrap();
    let message = |engine, setup| Client::start(&engine, setup).err().unwrap().to_string();
    assert!(message(missing, long_timeout()).starts_with("cannot start `no-such-engine --fast`: "));
    let mute = message(mock(&["mute"]), Setup::default().with_timeout(SOON));
    assert!(mute.contains("mock-engine") && mute.ends_with("`ugi` within 300 ms"), "{mute}");
    let mut nowhere = mock(&[]);
    nowhere.dir = Some("no-such-dir".into());
    assert!(message(nowhere, long_timeout()).ends_with("no-such-dir is not a directory"));
}

#[test]
fn a_crash_carries_the_status_and_the_last_words() {
    let Err(Error::Crashed { status, stderr }) = first_move("crash", None) else { panic!() };
    assert_eq!((status.unwrap().code(), stderr.as_str()), (Some(3), "out of cheese"));
}

#[test]
fn a_bad_move_is_an_error() {
    assert!(
        matches!(first_move("illegal", None), Err(Error::Illegal { name, .. }) if name == "d4")
    );
    assert!(
        matches!(first_move("garbage", None), Err(Error::Unreadable(why)) if why.contains("banana"))
    );
}

#[test]
fn a_flood_that_ends_is_read_through() {
    assert_eq!(first_move("flood-then-move", None).unwrap().name(Variant::default()), "d3");
}

#[test]
fn an_engine_that_does_not_read_cannot_block_a_write() {
    let setup = Setup::default().with_timeout(Duration::from_secs(3));
    let mut client = Client::start(&mock(&["deaf"]), setup).unwrap();
    let more_than_a_pipe_holds = "x".repeat(1 << 20);
    assert!(matches!(client.set_option("Book", &more_than_a_pipe_holds), Err(Error::Hung { .. })));
}

#[test]
fn another_thread_stops_or_kills_a_search() {
    let interrupt = |fault, act: fn(&Handle)| {
        let setup = long_timeout();
        let handle = setup.handle.clone();
        let mut client = Client::start(&mock(&[fault]), setup).unwrap();
        // An idle stop must not reach the search that follows.
        handle.stop();
        let mut on_info = |_: &_| {
            let handle = handle.clone();
            thread::spawn(move || act(&handle));
        };
        client.think(&game(""), &Limits::default(), None, &mut on_info).map(|answer| answer.choice)
    };
    assert!(matches!(interrupt("await-stop", Handle::stop), Ok(Choice::Move(_))));
    assert_eq!(interrupt("hang", Handle::kill), Err(Error::Killed));
}

#[test]
fn a_kill_ends_a_start_and_the_engine_under_a_wrapper() {
    let (processes, setup) = (ProcessLog::default(), long_timeout());
    let engine = mock(&["mute", "--wrapped", "--process-log", processes.path().to_str().unwrap()]);
    let handle = setup.handle.clone();
    let start = thread::spawn(move || Client::start(&engine, setup).err());
    wait_until("the engine runs", || processes.starts() == 1);
    handle.kill();
    assert_eq!(start.join().unwrap(), Some(Error::Killed));
    processes.assert_all_gone();
}

#[test]
fn an_engine_outlives_the_thread_that_started_it_but_not_its_client() {
    let processes = ProcessLog::default();
    let start = |fault| {
        let engine = mock(&[fault, "--process-log", processes.path().to_str().unwrap()]);
        thread::spawn(move || Client::start(&engine, long_timeout()).unwrap()).join().unwrap()
    };
    let (mut willing, deaf) = (start("none"), start("deaf"));
    assert!(think(&mut willing, &game(""), None).is_ok());
    drop((willing, deaf));
    processes.assert_all_gone();
}

#[test]
fn the_observer_sees_both_directions_in_order() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let lines = Arc::clone(&seen);
    let observer = move |way, line: &str| lines.lock().unwrap().push((way, line.to_owned()));
    let mut setup = long_timeout();
    setup.observer = Some(Arc::new(observer));
    let client = Client::start(&mock(&[]), setup).unwrap();
    assert_eq!(client.name(), Some("Mock"));
    let seen = seen.lock().unwrap().clone();
    assert_eq!(seen[0], (Direction::Sent, "ugi".to_owned()));
    assert_eq!(seen[3], (Direction::Received, "ugiok".to_owned()));
}

#[test]
fn every_dialect_follows_passes_undos_and_other_games() {
    let pass = format!("{BEFORE_A_PASS} pass");
    for &dialect in Dialect::ALL.iter().filter(|dialect| dialect.plays(GameKind::Reversi)) {
        let mut client = ours(dialect, long_timeout());
        assert_eq!(think(&mut client, &game(BEFORE_A_PASS), None), Ok(Choice::Move(Move::Pass)));
        // The client refuses a move that is not legal in the position that it asked about.
        for moves in [&pass, "d3 c3", "f5", "", "f5 f6 e6 f4", &pass] {
            let choice = think(&mut client, &game(moves), None);
            assert!(matches!(choice, Ok(Choice::Move(Move::Place(_)))), "{dialect}: {choice:?}");
        }
    }
}

#[test]
fn a_set_up_position_goes_as_far_as_the_dialect_allows() {
    let variant = Variant::default();
    let game = Game::from_position(Position::from_fen(variant, "ox6/8/8/8/8/8/8/8 o").unwrap());
    let choice = |dialect| think(&mut ours(dialect, long_timeout()), &game, None);
    for dialect in [Dialect::Ugi, Dialect::NBoard] {
        assert_eq!(choice(dialect).unwrap().name(variant), "c1");
    }
    let refusal = choice(Dialect::Gtp).unwrap_err().to_string();
    assert_eq!(refusal, "gtp has no way to start from a set-up position");
}

#[test]
fn a_stopped_nboard_engine_is_ready_for_the_next_search() {
    let setup = long_timeout();
    let handle = setup.handle.clone();
    let mut client =
        Client::start(&Engine::new(engine().get_program(), Dialect::NBoard), setup).unwrap();
    let endless = Limits::default().with_depth(60);
    thread::scope(|scope| {
        let search = scope.spawn(|| client.think(&game("f5"), &endless, None, &mut |_| {}));
        wait_until("the search ends", || {
            handle.stop();
            search.is_finished()
        });
        search.join().unwrap().unwrap();
    });
    assert!(matches!(think(&mut client, &game("d3 c3"), None), Ok(Choice::Move(_))));
}
