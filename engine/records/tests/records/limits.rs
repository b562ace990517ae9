//! What is refused so that no file claims absurd memory or time, and what is let through.

use heibai_records::{Hints, NodeId, Tree};
use heibai_rules::GameKind;

use crate::{open, read, refusal};

#[track_caller]
fn check(text: String, cause: &str) {
    let refusal = refusal(text);
    assert!(refusal.ends_with(cause), "{refusal}");
}

#[test]
fn a_node_has_only_so_many_values() {
    let node = |count| format!("(;TR{}XY[])", "[aa:yy]".repeat(count));
    assert_eq!(read(node(99_999)).marks(NodeId::ROOT).len(), 19 * 19);
    check(node(100_000), "the node has more values than the limit of 100,000");
}

#[test]
fn a_game_has_only_so_many_setups_and_illegal_moves() {
    let cause = "the game has more setups and illegal moves than the limit of 100,000";
    check(format!("(;SZ[2];B[aa]{}(;)(;W[aa]))", ";PL[W]".repeat(100_000)), cause);
}

#[test]
fn only_superko_limits_the_stones_in_a_line() {
    // The board fills up, and is cleared by a capture.
    let play = ";B[aa];W[bb];B[ab];W[ba];B[aa];W[ab]".repeat(1_667);
    assert_eq!(read(format!("(;SZ[2]RU[Japanese]{play})")).game().moves().len(), 10_002);
    let cause = "the line plays more stones under superko than the limit of 10,000";
    check(format!("(;SZ[2]RU[Chinese]{play})"), cause);
    assert_eq!(read(format!("(;RU[Chinese]{})", "(;B[aa])".repeat(10_001))).walk().count(), 10_002);
}

#[test]
fn a_list_has_only_so_many_moves() {
    let list = |count| open("pass ".repeat(count), &Hints::from(GameKind::Go)).unwrap().remove(0);
    assert_eq!(list(10_000).unwrap().game().moves().len(), 10_000);
    assert!(list(10_001).unwrap_err().ends_with("more moves than the limit of 10,000"));
}

#[test]
fn only_sgf_has_large_games() {
    let filler = "x".repeat(1 << 20);
    for text in [
        format!("(;GM[Othello]PB[{filler}];)"),
        format!("Piskvorky 15x15, 0:0, 0\n{filler}"),
        format!(r#"{{"version":1,"game":"go","black":"{filler}"}}"#),
        format!("{}OX{} X; % {filler}", "-".repeat(31), "-".repeat(31)),
        format!("f5d6 # {filler}"),
    ] {
        check(text, "the game is larger than the limit of 1 MiB");
    }
    assert_eq!(read(format!("(;C[{filler}])"))[NodeId::ROOT].comment(), filler);
}

#[test]
fn text_from_a_program_is_held_to_what_a_file_is() {
    let refusal = |text: &str| Tree::from_sgf(text).unwrap_err().to_string();
    assert_eq!(refusal("(;C[\0])"), "it is not text");
    assert_eq!(refusal(&" ".repeat((64 << 20) + 1)), "it is larger than the limit of 64 MiB");
}
