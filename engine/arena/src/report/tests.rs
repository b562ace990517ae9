//! Reports on hand-made results.

use serde_json::{Value, json};

use super::*;

/// Games between `a` and `b` with only the fields that every writer must give.
fn standing(games: &[(u64, &str)], sprt: Option<Sprt>) -> Standing {
    let line = |&(index, result): &(u64, &str)| {
        let [black, white] = if index % 2 == 0 { ["a", "b"] } else { ["b", "a"] };
        let game = json!({"version": 1, "game": "reversi", "index": index, "black": black,
                "white": white, "moves": [], "result": result, "reason": "end"});
        format!("{game}\r\n")
    };
    let mut standing = Standing::new(sprt);
    standing.read("run.jsonl", games.iter().map(line).collect::<String>().as_bytes()).unwrap();
    standing
}

fn as_json(standing: &Standing) -> Value {
    serde_json::to_value(standing.report()).unwrap()
}

#[test]
fn the_order_of_the_lines_does_not_matter() {
    let mut games = [(0, "black"), (1, "white"), (2, "draw"), (3, "black")];
    let forward = as_json(&standing(&games, None));
    assert_eq!([&forward["wins"], &forward["draws"], &forward["losses"]], [2, 1, 1]);
    assert_eq!(forward["pairs"], json!([0, 1, 0, 0, 1]));
    games.reverse();
    assert_eq!(as_json(&standing(&games, None)), forward);
}

#[test]
fn missing_and_doubled_games_are_named() {
    let standing = standing(&[(1, "draw"), (5, "draw"), (1, "black")], None);
    let report = as_json(&standing);
    assert_eq!((&report["games"], &report["draws"]), (&json!(2), &json!(2)));
    assert_eq!((&report["missing"], &report["doubled"]), (&json!([0, 2, 3, 4]), &json!([1])));
    let text = standing.report().to_string();
    assert!(text.contains("Missing  0, 2-4") && text.contains("Doubled  1 "), "{text}");
}

/// Pairs of `a` and `b`, each with this first move, which `a` wins.
fn sweeps(first_moves: impl Iterator<Item = [u32; 2]>) -> Standing {
    let line = |(index, first_move): (usize, u32)| {
        let [black, white, result] =
            if index % 2 == 0 { ["a", "b", "black"] } else { ["b", "a", "white"] };
        let game = json!({"version": 1, "game": "go", "index": index, "black": black, "white": white,
                "moves": [first_move.to_string()], "result": result, "reason": "resign"});
        format!("{game}\n")
    };
    let lines: Vec<_> = first_moves.flatten().enumerate().map(line).collect();
    let mut standing = Standing::new("0,50".parse().ok());
    standing.read("run.jsonl", String::from_iter(lines.into_iter().rev()).as_bytes()).unwrap();
    standing
}

#[test]
fn repeated_games_neither_narrow_the_error_nor_end_the_test() {
    let two = as_json(&sweeps((0..2).map(|n| [n, n])));
    let repeating = sweeps((0..100).map(|n| [n % 2, n % 2]));
    let half_repeating = sweeps((0..100).map(|n| [n, n % 2]));
    for (standing, repeated) in [(&repeating, 196), (&half_repeating, 98)] {
        let report = as_json(standing);
        assert_eq!(
            [&report["wins"], &report["repeated"], &report["counted_pairs"]],
            [200, repeated, 2]
        );
        for field in ["elo", "elo_error", "los", "sprt"] {
            assert_eq!(report[field], two[field], "{field}");
        }
    }
    assert!(repeating.report().to_string().contains("Repeated 196 games"));
    assert_eq!(as_json(&sweeps((0..100).map(|n| [n, n])))["sprt"]["verdict"], "H1");
}

#[test]
fn a_stray_index_costs_nothing() {
    let report = as_json(&standing(&[(u64::MAX, "draw")], None));
    assert_eq!(report["missing_count"], u64::MAX);
}

#[test]
fn a_clean_sweep_reads_as_one() {
    let sweep: Vec<_> = (0..10).zip(["black", "white"].into_iter().cycle()).collect();
    let text = standing(&sweep, None).report().to_string();
    assert!(text.contains("a clean sweep") && !text.contains("inf") && !text.contains("NaN"));
}

#[test]
fn a_verdict_stands_whatever_follows_it() {
    let wins = (0..200).zip(["black", "white"].into_iter().cycle());
    let losses = (200..800).zip(["white", "black"].into_iter().cycle());
    let games: Vec<_> = losses.chain(wins).collect();
    assert_eq!(as_json(&standing(&games, "0,50".parse().ok()))["sprt"]["verdict"], "H1");
}
