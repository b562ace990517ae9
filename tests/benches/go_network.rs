//! A Go network in Heibai and in KataGo: their outputs, their visits a second, and their memory.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Parser;
use fastrand::Rng;
use heibai_rules::GameKind;
use heibai_tests::{
    Conversation, RAW_NN_TOLERANCES, engine, largest_difference, median, peak_kib, repository,
};

#[derive(Parser)]
struct Arguments {
    /// KataGo's GTP command. {network} and {threads} in it stand for those
    #[arg(long)]
    peer: Option<String>,
    /// A network's file. May be repeated. The first also plays the games that give the positions
    #[arg(long)]
    network: Vec<PathBuf>,
    /// The visits to time in each position. With 0, nothing is timed
    #[arg(long, default_value_t = 400)]
    visits: u64,
    /// The numbers of threads to time
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    threads: Vec<u32>,
    /// The games on each board in which to compare the outputs
    #[arg(long, default_value_t = 5)]
    games: usize,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { peer: Some(peer), network: networks, visits, threads, games, .. } =
        Arguments::parse()
    else {
        return eprintln!("passed over: give --peer and --network (see docs/benchmarks.md)");
    };
    for network in networks.iter().map(|path| repository().join(path)) {
        let first = repository().join(&networks[0]);
        println!("{}", network.display());
        if games > 0 {
            compare_outputs(&mut start_both(&peer, &network, 1), &first, games);
        }
        for &threads in threads.iter().filter(|_| visits > 0) {
            print!("  {threads} threads: ");
            compare_speed(&mut start_both(&peer, &network, threads), &first, visits);
        }
    }
}

/// Ours, and then the peer.
fn start_both(peer: &str, network: &Path, threads: u32) -> [Conversation; 2] {
    let (network, threads) = (network.to_string_lossy(), threads.to_string());
    let line = peer.replace("{network}", &shell_words::quote(&network));
    let mut theirs = heibai_tests::peer(&line.replace("{threads}", &threads), "", Path::new("."));
    let mut ours = engine();
    ours.args(["--protocol", "gtp", "--network", &network, "--threads", &threads]);
    [&mut ours, &mut theirs]
        .map(|it| Conversation::start(it).with_timeout(Duration::from_secs(600)))
}

fn tell_both(both: &mut [Conversation; 2], command: &str) {
    both.iter_mut().for_each(|engine| drop(engine.ask(command)));
}

/// A weak level's games are full of ataris, ladders and kos.
fn player(level: u8, network: &Path) -> Conversation {
    let flags = ["--level", &level.to_string(), "--set", "Seed=1", "--set", "Resign=false"];
    Conversation::start(
        engine().args(["--protocol", "gtp"]).args(flags).arg("--network").arg(network),
    )
}

fn compare_outputs(both: &mut [Conversation; 2], network: &Path, games: usize) {
    let (mut player, mut rng, mut positions) = (player(3, network), Rng::with_seed(1), 0);
    let mut largest = [0.0; RAW_NN_TOLERANCES.len()];
    let boards = [9, 13, 19].into_iter().flat_map(|size| (0..games).map(move |game| (size, game)));
    for ((size, game), rules) in boards.zip(GameKind::Go.rule_sets().iter().cycle()) {
        // KataGo's `chinese` has simple ko.
        let rules = rules.name().replace("chinese", "chinese-ogs");
        let mut set_up = vec![format!("boardsize {size}"), "clear_board".to_owned()];
        set_up.extend([
            format!("kata-set-rules {rules}"),
            format!("komi {}", rng.i8(-4..20) as f32 / 2.0),
        ]);
        let has_handicap = game % 2 == 1;
        set_up.extend(has_handicap.then(|| format!("fixed_handicap {}", rng.u8(2..=5))));
        for command in &set_up {
            player.ask(command);
            tell_both(both, command);
        }
        let (mut passes, mut has_ko) = (0, false);
        for color in ["b", "w"].iter().cycle().skip(has_handicap.into()).take(size * size) {
            // KataGo takes Black's first moves for a handicap if White only passes between them.
            let mut played = player.ask(&format!("reg_genmove {color}"));
            if passes == 0 && player.ask("showboard").contains(" o") && rng.u8(..40) == 0 {
                played = "pass".to_owned();
            }
            player.ask(&format!("play {color} {played}"));
            tell_both(both, &format!("play {color} {played}"));
            passes = if played == "pass" { passes + 1 } else { 0 };
            let had_ko = std::mem::replace(&mut has_ko, is_capture_forbidden(&mut player));
            if passes > 0 || has_ko && !had_ko || rng.usize(..size * 2) == 0 {
                let symmetry = rng.u8(..8);
                let [ours, theirs] = both.each_mut().map(|engine| engine.raw_nn(symmetry));
                for ((field, _), largest) in RAW_NN_TOLERANCES.iter().zip(&mut largest) {
                    *largest = largest_difference(&ours[*field], &theirs[*field]).max(*largest);
                }
                positions += 1;
            }
            if passes == 2 {
                break;
            }
        }
    }
    println!("  the largest differences in {positions} positions:");
    for ((field, tolerance), largest) in RAW_NN_TOLERANCES.iter().zip(largest) {
        let verdict = if largest <= *tolerance { "within" } else { "OVER" };
        println!("    {field} {largest:.6}, {verdict} {tolerance}");
    }
}

/// Whether ko or the rule on suicide forbids an empty point.
fn is_capture_forbidden(player: &mut Conversation) -> bool {
    let empty = player.ask("showboard").split(' ').filter(|word| *word == ".").count();
    player.raw_nn(0)["policy"].iter().filter(|prior| !prior.is_nan()).count() < empty
}

/// The two take turns in five positions of one game on 19x19.
fn compare_speed(both: &mut [Conversation; 2], network: &Path, visits: u64) {
    let (mut player, mut moves, mut speeds) = (player(7, network), Vec::new(), Vec::new());
    for color in ["b", "w"].iter().cycle().take(180) {
        moves.push(format!("play {color} {}", player.ask(&format!("genmove {color}"))));
    }
    for plies in [20, 60, 100, 140, 180] {
        for command in ["boardsize 19", "clear_board", "kata-set-rules chinese-ogs", "komi 7.5"] {
            tell_both(both, command);
        }
        moves[..plies].iter().for_each(|command| tell_both(both, command));
        speeds.push(both.each_mut().map(|engine| visits_per_second(engine, visits)));
    }
    let [ours, theirs] = [0, 1].map(|side| median(speeds.iter().map(|it| it[side]).collect()));
    let ratio = median(speeds.iter().map(|[ours, theirs]| ours / theirs).collect());
    let [our_peak, their_peak] = both.each_ref().map(|it| peak_kib(it.id()).unwrap_or(0) / 1024);
    println!(
        "{ours:.1} visits a second against {theirs:.1}, {ratio:.2} times (medians); \
        peak memory {our_peak} MiB against {their_peak}"
    );
}

fn visits_per_second(engine: &mut Conversation, visits: u64) -> f64 {
    let started = Instant::now();
    engine.send("kata-analyze 5 maxmoves 400 rootInfo true");
    let root_visits = |line: String| {
        let mut words = line.split_whitespace().skip_while(|&word| word != "rootInfo");
        words.find(|&word| word == "visits").and(words.next())?.parse::<u64>().ok()
    };
    let mut counts = std::iter::repeat_with(|| engine.line()).filter_map(root_visits);
    let reached = counts.find(|&count| count >= visits).unwrap_or_default();
    let speed = reached as f64 / started.elapsed().as_secs_f64();
    engine.send("name").until("= ...");
    engine.until("");
    speed
}
