//! Gomoku's nodes a second beside another program, and the time to prove wins by fours.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::{Parser, Subcommand};
use heibai_protocol::gomocup::point_name;
use heibai_rules::{Color, GameKind, Move, Point, Position, Variant};
use heibai_tests::{Conversation, engine, matches, median, peer, repository};

/// The first that a match draws by default.
const OPENINGS: [&str; 8] = [
    "i2 f4 g8 d2 g6",
    "e9 d9 c10 c8 b9",
    "g9 j6 h5 l8 m7 h8",
    "n7 i6 m7 k9 m10",
    "i8 i9 h8 g10 g12",
    "j3 g7 e7 h4",
    "i1 f7 d4 g3 c4 c2 i7 h5",
    "f6 k6 k1 i3 h3 f1 g3",
];
const NODES: u32 = 500_000;
const ROUNDS: usize = 3;
const PROOF_MILLISECONDS: u32 = 300;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    work: Option<Work>,
    /// Cargo passes this to every benchmark
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Work {
    /// Search some openings, taking turns with a peer
    Speed {
        /// The command of a Gomocup engine on one thread, which knows `max_node`
        #[arg(long)]
        peer: String,
        /// The folder in which the peer runs
        #[arg(long, default_value = ".")]
        peer_dir: PathBuf,
        /// What comes before the node count in the peer's last message
        #[arg(long, default_value = "Node")]
        label: String,
    },
    /// Prove the wins in a file of Renju problems
    Fours {
        /// Relative to the repository's root. A line starts `ATTACKER;STONES`, Black's and White's
        /// stones in turn
        file: PathBuf,
    },
}

struct Search {
    nodes: f64,
    seconds: f64,
}

fn main() {
    match Arguments::parse().work {
        Some(Work::Speed { peer: command, peer_dir, label }) => {
            speed(&|opening| peer_search(&mut peer(&command, "", &peer_dir), &label, opening));
        }
        Some(Work::Fours { file }) => fours(&repository().join(file)),
        None => eprintln!("passed over: give speed or fours (see docs/benchmarks.md)"),
    }
}

fn speed(peer_search: &dyn Fn(&str) -> Search) {
    let rate = |searches: Vec<Search>| {
        let sum = |part: fn(&Search) -> f64| searches.iter().map(part).sum::<f64>();
        sum(|search| search.nodes) / sum(|search| search.seconds)
    };
    let mut ratios = Vec::new();
    for round in 1..=ROUNDS {
        let (ours, theirs) = OPENINGS.iter().map(|it| (our_search(it), peer_search(it))).unzip();
        let (ours, theirs) = (rate(ours), rate(theirs));
        println!("round {round}: heibai {ours:.0}, peer {theirs:.0}");
        ratios.push(ours / theirs);
    }
    println!("{:.2} times the peer's nodes a second (median)", median(ratios));
}

fn our_search(opening: &str) -> Search {
    let mut talk = Conversation::start(engine().args(["--game", "gomoku"]));
    talk.send(&format!("position startpos moves {opening}\nisready")).until("readyok");
    time(&mut talk, &format!("go nodes {NODES}"), "bestmove ...", "nodes")
}

fn peer_search(command: &mut Command, label: &str, opening: &str) -> Search {
    let points = points(opening);
    let stones = points.iter().enumerate().map(|(index, &point)| {
        let owner = if (points.len() - index).is_multiple_of(2) { 1 } else { 2 };
        format!("{},{owner}\n", point_name(point))
    });
    let mut talk = Conversation::start(command);
    talk.send("START 15").until("OK");
    talk.send(&format!("INFO timeout_turn 600000\nINFO timeout_match 0\nINFO max_node {NODES}"));
    // The move is the only answer of one word.
    time(&mut talk, &format!("BOARD\n{}DONE", String::from_iter(stones)), "*", label)
}

/// Takes the nodes from after the last `label`, where `K` means thousands.
fn time(talk: &mut Conversation, request: &str, answer: &str, label: &str) -> Search {
    let started = Instant::now();
    let text = talk.send(request).until(answer).join(" ");
    let seconds = started.elapsed().as_secs_f64();
    let count = text.rsplit_once(&format!(" {label} ")).and_then(|it| it.1.split(' ').next());
    let nodes = count.and_then(|count| count.replace('K', "000").parse().ok());
    Search { nodes: nodes.unwrap_or_else(|| panic!("no node count in: {text}")), seconds }
}

fn fours(file: &Path) {
    let text = fs::read_to_string(file).unwrap_or_else(|e| panic!("{}: {e}", file.display()));
    let mut talk = Conversation::start(engine().args(["--game", "gomoku", "--rules", "renju"]));
    let proofs: Vec<_> = text.lines().filter_map(|line| prove(&mut talk, &problem(line))).collect();
    let (all, slowest) = (text.lines().count(), proofs.iter().max().unwrap_or(&0));
    println!("{} of {all} proved, the slowest in {slowest} ms", proofs.len());
}

/// The milliseconds until the first report of a win.
fn prove(talk: &mut Conversation, position: &Position) -> Option<u32> {
    talk.send(&format!("uginewgame\nposition fen {}\nisready", position.fen())).until("readyok");
    let lines = talk.send(&format!("go movetime {PROOF_MILLISECONDS}")).until("bestmove ...");
    let is_win = |line: &&String| matches("info ... mate ...", line) && !line.contains("mate -");
    lines.iter().find(is_win)?.split_once(" time ")?.1.split(' ').next()?.parse().ok()
}

fn problem(line: &str) -> Position {
    let [attacker, stones, ..] = line.split(';').collect::<Vec<_>>()[..] else {
        panic!("expected ATTACKER;STONES, found: {line}")
    };
    let renju = Variant::new(GameKind::Gomoku).with_rules("renju").expect("a known rule set");
    let attacker = if attacker == "black" { Color::Black } else { Color::White };
    let stones = points(stones).into_iter().zip(Color::BOTH.into_iter().cycle());
    Position::from_stones(renju, stones, attacker).unwrap_or_else(|e| panic!("{line}: {e}"))
}

fn points(names: &str) -> Vec<Point> {
    let moves = Variant::new(GameKind::Gomoku).parse_moves(names);
    let moves = moves.unwrap_or_else(|e| panic!("{names}: {e}")).into_iter();
    moves.filter_map(|it| if let Move::Place(point) = it { Some(point) } else { None }).collect()
}
