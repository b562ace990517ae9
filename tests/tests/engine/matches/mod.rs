//! `match` and `report`, run as a user runs them.

mod config;
mod examples;
mod faults;
mod go;
mod gomoku;
mod openings;
mod paths;
mod peers;
mod play;
mod resume;
mod shards;
mod stored;
mod thinking;
mod tournaments;
mod tune;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use heibai_rules::go::mark_dead;
use heibai_rules::{Color, Game, Komi, Move, Outcome, Position, Variant};
use heibai_tests::{ProcessLog, engine};
use serde_json::Value;
use tempfile::TempDir;

/// A folder in which to run the program.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = engine();
        command.args(shell_words::split(line).unwrap()).current_dir(&self.0);
        command
    }

    /// What the command prints. It must succeed.
    #[track_caller]
    fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The command's standard error. It must end with this status.
    #[track_caller]
    fn fail(&self, line: &str, status: i32) -> String {
        let output = self.command(line).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {stderr}");
        stderr
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_default()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    /// Every line of a results file, by index and without the times, which never repeat.
    fn games(&self, file: &str) -> Vec<Value> {
        let parse = |line| serde_json::from_str::<Value>(line).unwrap();
        let mut games: Vec<_> = self.read(file).lines().map(parse).collect();
        games.sort_by_key(|game| game["index"].as_u64());
        for game in &mut games {
            game["ms"] = Value::Null;
            let moves = game["thinking"].as_array_mut().into_iter().flatten();
            moves.filter(|it| it.is_object()).for_each(|it| it["ms"] = 0.into());
        }
        games
    }
}

/// The `--engine` flag for a mock engine with these arguments, which notes its start in the log.
fn mock(arguments: &str, processes: &ProcessLog) -> String {
    let (program, processes) = (env!("CARGO_BIN_EXE_mock-engine"), processes.path());
    let command = shell_words::join([program, "--process-log", processes.to_str().unwrap()]);
    format!("--engine name=mock {}", shell_words::quote(&format!("cmd={command} {arguments}")))
}

fn moves(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

fn opening(game: &Value) -> Vec<&str> {
    moves(game)[..game["opening"].as_u64().unwrap() as usize].to_vec()
}

/// Checks that the games are numbered from 0, and that each replays to the result that it states.
#[track_caller]
fn assert_played_out(games: &[Value], count: usize) {
    assert_eq!(games.len(), count);
    for (index, line) in games.iter().enumerate() {
        let variant = Variant::new(line["game"].as_str().unwrap().parse().unwrap());
        let variant = variant.with_size(line["size"].as_u64().unwrap() as u8).unwrap();
        let variant = variant.with_rules(line["rules"].as_str().unwrap()).unwrap();
        let komi = Komi::from_points(line["komi"].as_f64().unwrap_or(0.0) as f32).unwrap();
        let handicap = line["handicap"].as_u64().unwrap_or(0) as u8;
        let variant = variant.with_komi(komi).unwrap().with_handicap(handicap).unwrap();
        assert!(line["index"] == index && line["reason"] == "end", "{line}");
        let start = line["fen"].as_str().map(|fen| Position::from_fen(variant, fen).unwrap());
        let mut game = Game::from_position(start.unwrap_or(Position::start(variant)));
        for name in moves(line) {
            game.play(variant.parse_move(name).unwrap()).unwrap();
        }
        let dead = line["dead"].as_array().into_iter().flatten();
        let point = |name: &Value| match variant.parse_move(name.as_str().unwrap()) {
            Ok(Move::Place(point)) => point,
            other => panic!("{other:?} is not a stone"),
        };
        mark_dead(&mut game, &dead.map(point).collect::<Vec<_>>());
        let result = match game.position().outcome().unwrap() {
            Outcome::Win(Color::Black) => "black",
            Outcome::Win(Color::White) => "white",
            Outcome::Draw => "draw",
        };
        assert_eq!(line["result"], result);
    }
}
