//! What the match runner itself costs: its CPU time for each move, and its memory over a long match.
//!
//! The engines are other processes, so their time is not in the figure. It reads Linux's `/proc`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use heibai_tests::{engine, peak_kib};
use serde::Deserialize;

const GAMES: usize = 10_000;
/// The games after which memory is read. The last is early enough to find the runner alive.
const CHECKPOINTS: [usize; 2] = [1_000, 9_500];
const LONGEST_MOVE: Duration = Duration::from_micros(200);
const MOST_GROWTH: f64 = 1.25;

#[derive(Deserialize)]
struct GameLine {
    moves: Vec<String>,
    opening: usize,
    reason: String,
}

fn main() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this benchmark needs Linux");
    let (mut command, started) = (engine(), Instant::now());
    let mut runner = command
        .args(["match", "--depth", "1", "--out", "-", "--engine", "--engine", "--games"])
        .arg(GAMES.to_string())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut games, mut moves, mut memory) = (0, 0, Vec::new());
    for line in BufReader::new(runner.stdout.take().context("no pipe")?).lines() {
        let game: GameLine = serde_json::from_str(&line?)?;
        ensure!(game.reason == "end", "a game ended by {}", game.reason);
        games += 1;
        // No engine is asked for the opening or for a forced pass.
        moves += game.moves[game.opening..].iter().filter(|name| *name != "pass").count() as u32;
        if CHECKPOINTS.contains(&games) {
            memory.push(peak_kib(runner.id()).context("no reading of its memory")? as f64);
        }
    }
    let cpu = cpu_time(runner.id())?;
    ensure!(runner.wait()?.success() && games == GAMES, "the match ended after {games} games");

    let (per_move, growth) = (cpu / moves, memory[1] / memory[0]);
    println!("{games} games, {moves} moves, {:.1?} in all", started.elapsed());
    println!("runner's CPU time: {cpu:.1?}, {:.3} ms a move", per_move.as_secs_f64() * 1e3);
    println!("runner's peak memory after {CHECKPOINTS:?} games: {memory:?} KiB, ratio {growth:.2}");
    ensure!(per_move < LONGEST_MOVE, "a move costs more than {LONGEST_MOVE:?}");
    ensure!(growth < MOST_GROWTH, "memory grows with the games");
    Ok(())
}

/// User and system time of all threads. It can be read until the process is waited for.
fn cpu_time(process: u32) -> Result<Duration> {
    const TICK: Duration = Duration::from_millis(10);
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, after_name) = stat.rsplit_once(')').context("no process name")?;
    let ticks = after_name.split_whitespace().skip(11).take(2).map(str::parse::<u32>);
    Ok(TICK * ticks.sum::<Result<u32, _>>()?)
}
