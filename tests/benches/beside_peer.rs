//! Times `solve` or `perft` beside another program, the two taking turns.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::{Parser, Subcommand};
use heibai_tests::{engine, median, repository};

/// A position with one move left. The time to solve it is the time to start up.
const TRIVIAL: &str = "-OXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX X;\n";

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    work: Option<Work>,
    /// The peer's command. {} in it stands for the file or the depth
    #[arg(long, global = true)]
    peer: Option<String>,
    /// A line for the peer's standard input, in which {} stands for the same
    #[arg(long, global = true)]
    peer_input: Vec<String>,
    /// The folder in which the peer runs
    #[arg(long, global = true, default_value = ".")]
    peer_dir: PathBuf,
    /// Our threads. Give the peer as many in its command
    #[arg(long, global = true, default_value = "1")]
    threads: String,
    /// Our table in MB. Give the peer as much in its command
    #[arg(long, global = true, default_value = "64")]
    hash: String,
    /// How often each program runs
    #[arg(long, global = true, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Cargo passes this to every benchmark
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Work {
    /// Solve the positions of an OBF file
    Solve {
        /// Relative to the repository's root
        file: PathBuf,
        /// Only these lines, such as 1-10
        #[arg(long, value_parser = parse_range)]
        lines: Option<RangeInclusive<usize>>,
    },
    /// Count leaves from the start
    Perft { depth: u8 },
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let ends = text.split_once('-').and_then(|(a, b)| Some(a.parse().ok()?..=b.parse().ok()?));
    ends.ok_or_else(|| "expected FIRST-LAST".to_owned())
}

/// The seconds that a run took, and the nodes that it reported, if any.
struct Run {
    seconds: f64,
    nodes: Option<u64>,
}

fn main() {
    let arguments = Arguments::parse();
    let (Some(work), Some(peer)) = (&arguments.work, &arguments.peer) else {
        return eprintln!("passed over: give solve or perft, and --peer (see docs/benchmarks.md)");
    };
    let folder = tempfile::tempdir().expect("a temporary folder");
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).expect("the temporary folder can be written");
        path.to_string_lossy().into_owned()
    };
    let (subcommand, trivial, real) = match work {
        Work::Perft { depth } => ("perft", "1".to_owned(), depth.to_string()),
        Work::Solve { file, lines } => {
            let chosen = chosen_lines(&repository().join(file), lines.as_ref());
            ("solve", write("trivial.obf", TRIVIAL), write("positions.obf", &chosen))
        }
    };
    let ours = |task: &str| {
        let mut command = engine();
        command.args([
            subcommand,
            task,
            "--threads",
            &arguments.threads,
            "--hash",
            &arguments.hash,
        ]);
        time(&mut command, our_nodes)
    };
    let theirs = |task: &str| {
        let input = write("input", &(arguments.peer_input.join("\n").replace("{}", task) + "\n"));
        let mut command = heibai_tests::peer(peer, task, &arguments.peer_dir);
        time(command.stdin(fs::File::open(input).expect("it was just written")), peer_nodes)
    };

    let mut ratios = Vec::new();
    for round in 1..=arguments.rounds {
        let measure = |name: &str, run: &dyn Fn(&str) -> Run| {
            let start_up = run(&trivial).seconds;
            let Run { seconds, nodes } = run(&real);
            let nodes = nodes.map(|nodes| format!(", {nodes} nodes")).unwrap_or_default();
            println!("round {round}, {name}: {:.3} s after start-up{nodes}", seconds - start_up);
            seconds - start_up
        };
        let our_time = measure("heibai", &ours);
        ratios.push(measure("peer", &theirs) / our_time);
    }
    println!("heibai has {:.2} times the peer's speed (median)", median(ratios));
}

fn chosen_lines(file: &Path, wanted: Option<&RangeInclusive<usize>>) -> String {
    let text = fs::read_to_string(file).unwrap_or_else(|e| panic!("{}: {e}", file.display()));
    let lines =
        (1..).zip(text.lines()).filter(|(n, _)| wanted.is_none_or(|range| range.contains(n)));
    lines.flat_map(|(_, line)| [line, "\n"]).collect()
}

fn time(command: &mut Command, nodes_in: fn(&[&str]) -> Option<u64>) -> Run {
    let started = Instant::now();
    let output = command.stderr(Stdio::piped()).output();
    let seconds = started.elapsed().as_secs_f64();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    Run { seconds, nodes: nodes_in(&text.split_whitespace().collect::<Vec<_>>()) }
}

fn our_nodes(words: &[&str]) -> Option<u64> {
    words.windows(2).rfind(|pair| pair[0] == "total")?[1].parse().ok()
}

/// The last number that is followed by the word "nodes".
fn peer_nodes(words: &[&str]) -> Option<u64> {
    words.windows(2).rfind(|pair| pair[1] == "nodes")?[0].parse().ok()
}
