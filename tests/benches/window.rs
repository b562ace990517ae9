//! The window's first frame, and its frames in Study with live analysis on a 300-move game of Go.
//!
//! `cargo bench -p heibai-tests --bench window [-- OTHER]` needs Xvfb, xdotool and xev. `OTHER` is
//! another build of `heibai`, whose first frame is timed in the same run.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use heibai_records::Tree;
use heibai_rules::{Game, GameKind, Move, Variant};
use heibai_tests::{Owned, program};

const STARTS: usize = 9;
const MOVES: usize = 300;
const STEPS: usize = 20;

fn main() {
    let mut server = spawn(
        Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24".split(' ')),
    );
    let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let (display, ours) = (format!(":{number}"), program("heibai", "heibai").to_owned());
    let other = env::args().skip(1).find(|it| !it.starts_with("--")).map(PathBuf::from);
    let programs: Vec<_> = [ours.clone()].into_iter().chain(other).collect();
    let mut times = vec![Vec::new(); programs.len()];
    for _ in 0..STARTS {
        for (program, times) in programs.iter().zip(&mut times) {
            times.push(start(program, &display, &[], tempfile::tempdir().unwrap().path()).1);
        }
    }
    for (program, times) in programs.iter().zip(times) {
        report(&format!("first frame of {}", program.display()), times);
    }
    study(&ours, &display);
}

fn spawn(command: &mut Command) -> Owned {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    Owned(child.unwrap_or_else(|cause| panic!("{command:?}: {cause}")))
}

/// Returns the window once it is mapped, which it is when it has been drawn, and the time until then.
fn start(program: &Path, display: &str, arguments: &[&Path], state: &Path) -> (Owned, Duration) {
    let mut watcher =
        spawn(Command::new("xev").args(["-display", display, "-root", "-event", "substructure"]));
    thread::sleep(Duration::from_millis(300));
    let mut command = Command::new(program);
    command.arg("--state-dir").arg(state).args(arguments).args(["--lang", "en"]);
    command.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").env("HEIBAI_FRAME_TIMES", "1");
    let (began, window) = (Instant::now(), spawn(&mut command));
    let mut events =
        BufReader::new(watcher.0.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
    assert!(events.any(|line| line.starts_with("MapNotify")));
    (window, began.elapsed())
}

/// Steps back through a reviewed game with live analysis on.
fn study(program: &Path, display: &str) {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("game.sgf");
    fs::write(&path, long_game().to_sgf()).unwrap();
    let (mut window, _) = start(program, display, &[&path], dir.path());
    let lines = BufReader::new(window.0.stderr.take().unwrap()).lines().map_while(Result::ok);
    let reader =
        thread::spawn(move || lines.map(|line| (Instant::now(), line)).collect::<Vec<_>>());
    let act = |words: &str, wait| {
        assert!(
            Command::new("xdotool")
                .args(words.split(' '))
                .env("DISPLAY", display)
                .status()
                .unwrap()
                .success()
        );
        thread::sleep(Duration::from_millis(wait));
    };
    act("mousemove 0 0 search --class ^heibai$ windowfocus --sync windowsize 1280 800", 2000);
    act("key l", 2000);
    let began = Instant::now();
    (0..STEPS).for_each(|_| act("key Left", 1000));
    drop(window);
    let frames: Vec<_> = reader.join().unwrap().into_iter().filter(|(at, _)| *at > began).collect();
    for (field, name) in
        [(1, "frame: the app and its views"), (2, "frame: with tessellation and OpenGL calls")]
    {
        let time = |(_, line): &(_, String)| {
            line.strip_prefix("frame")?.split(' ').nth(field)?.parse().ok()
        };
        report(name, frames.iter().filter_map(time).map(Duration::from_micros).collect());
    }
}

/// Random moves, each with a value for the graph.
fn long_game() -> Tree {
    let (mut game, mut rng) = (Game::new(Variant::new(GameKind::Go)), fastrand::Rng::with_seed(1));
    for _ in 0..MOVES {
        let mut legal = game.position().legal_moves();
        legal.retain(|&played| played != Move::Pass);
        game.play(rng.choice(legal).unwrap()).unwrap();
    }
    let mut tree = Tree::from_game(&game);
    for node in tree.main_line().collect::<Vec<_>>() {
        tree.set_property(node, "V", [rng.i8(-20..20).to_string()]);
    }
    tree
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high] = [50, 95].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("{name}: median {median:.1?}, 95th percentile {high:.1?}, of {}", times.len());
}
