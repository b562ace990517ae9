//! The engine by itself: its code paths side by side, its start-up, a classic move and its memory.

use std::time::{Duration, Instant};

use heibai_rules::{CodePath, Game, Variant};
use heibai_tests::{Conversation, engine, peak_kib, run};

const HASH_MEGABYTES: u64 = 64;
const MEMORY_BEYOND_HASH: u64 = 50;

fn main() {
    compare_code_paths(&["perft", "11"]);
    compare_code_paths(&["bench"]);
    time_start_up();
    time_classic_moves();
    measure_memory();
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

fn compare_code_paths(arguments: &[&str]) {
    let time = |path: CodePath| {
        let mut command = engine();
        command.args(arguments).env("HEIBAI_CPU", path.name());
        timed(|| assert_eq!(run(&mut command, "").status, Some(0)))
    };
    let portable = time(CodePath::Portable);
    for &path in CodePath::ALL.iter().skip(1).filter(|path| path.is_supported()) {
        let ratio = portable.div_duration_f64(time(path));
        println!("{}: {path} has {ratio:.2} times the portable speed", arguments.join(" "));
    }
}

fn time_start_up() {
    let answer_time = |question: &str, answer: &str| {
        let mut command = engine();
        let time =
            |_| timed(|| drop(Conversation::start(&mut command).send(question).until(answer)));
        let mut times: Vec<_> = (0..21).map(time).collect();
        times.sort();
        times[times.len() / 2]
    };
    println!("start to readyok: {:.1?}", answer_time("isready", "readyok"));
    println!("start to a first move at depth 4: {:.1?}", answer_time("go depth 4", "bestmove *"));
}

/// Plays the engine against itself, and returns the time of each move.
fn play_a_game(engine: &mut Conversation, go: &str) -> Vec<Duration> {
    let mut game = Game::new(Variant::default());
    let mut times = Vec::new();
    while game.position().outcome().is_none() {
        let moves = game.variant().move_list(game.moves());
        times.push(timed(|| {
            let lines =
                engine.send(&format!("position startpos moves {moves}\n{go}")).until("bestmove *");
            let answer = lines.last().and_then(|line| line.strip_prefix("bestmove "));
            game.play_list(answer.expect("the last line is the answer")).expect("a legal move");
        }));
    }
    times
}

fn time_classic_moves() {
    let mut engine = Conversation::start(engine().args(["--set", "Style=classic"]));
    engine.send("isready").until("readyok");
    let times = play_a_game(&mut engine, "go depth 4");
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!("a classic move at depth 4, through the pipes: {mean:.1?}");
}

/// A whole game loads every phase's weights, and a long search reaches all of the table.
fn measure_memory() {
    let hash = HASH_MEGABYTES.to_string();
    let mut engine = Conversation::start(engine().args(["--hash", &hash, "--threads", "2"]));
    engine.send("go movetime 3000").until("bestmove *");
    engine.send("setoption name OwnBook value true");
    play_a_game(&mut engine, "go movetime 100");
    let Some(kilobytes) = peak_kib(engine.id()) else {
        return println!("memory: only measured on Linux");
    };
    println!("peak memory with Hash {hash}: {} MB", kilobytes / 1024);
    assert!(kilobytes / 1024 <= HASH_MEGABYTES + MEMORY_BEYOND_HASH);
}
