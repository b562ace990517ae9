//! What the first release wrote, which every later one must read and keep to.

use heibai_records::{NodeId, Tree};
use heibai_study::Deck;
use serde_json::Value;

use super::Folder;
use super::review::ENDGAME;

/// Both are reviews of [`ENDGAME`].
const ANNOTATED: &str = include_str!("stored/review-1.sgf");
const REPORT: &str = include_str!("stored/review-1.json");
const DECK: &str = include_str!("stored/deck-1.json");

#[test]
fn an_annotated_game_opens_whole_and_its_remarks_are_replaced() {
    let tree = Tree::from_sgf(ANNOTATED).unwrap();
    let body = |sgf: &str| sgf.split_once("GM[").unwrap().1.split_whitespace().collect::<String>();
    assert_eq!(body(&tree.to_sgf()), body(ANNOTATED));
    assert!(tree.main_line().all(|id| tree[id].property("V").is_some()));

    let again = Tree::from_sgf(&Folder::with(&[]).output("review - --out -", ANNOTATED)).unwrap();
    assert_eq!(again.game(), tree.game());
    assert_eq!(again[NodeId::ROOT].comment().matches("Review: ").count(), 2);
}

#[test]
fn a_report_keeps_every_field_with_its_type() {
    let report = Folder::with(&[]).output("review - --json", ENDGAME);
    let [old, new] = [REPORT, &report].map(|text| serde_json::from_str::<Value>(text).unwrap());
    check_fields(&old, &new, "report");
    for proved in ["version", "start", "mistakes"] {
        assert_eq!(old[proved], new[proved], "{proved}");
    }
}

#[test]
fn a_deck_opens_whole() {
    let deck: Deck = serde_json::from_str(DECK).unwrap();
    let stored = DECK.replace("0.1.0", env!("CARGO_PKG_VERSION"));
    assert_eq!(
        serde_json::to_value(&deck).unwrap(),
        serde_json::from_str::<Value>(&stored).unwrap()
    );
}

/// Fields may be added. Which of two equal moves is named may change.
fn check_fields(old: &Value, new: &Value, path: &str) {
    assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}");
    for (name, value) in old.as_object().into_iter().flatten() {
        check_fields(value, &new[name], &format!("{path}.{name}"));
    }
    for (old, new) in old.as_array().into_iter().flatten().zip(new.as_array().into_iter().flatten())
    {
        check_fields(old, new, path);
    }
}
