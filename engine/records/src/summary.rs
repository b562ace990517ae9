//! A game's line in the list of a collection.

use heibai_rules::Variant;

use crate::{Info, Tree};

/// The details that identify a game. Each text is one line, and empty if the record lacks it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The game, board and rules.
    pub variant: Variant,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// The result, as the record words it.
    pub result: String,
    /// The date.
    pub date: String,
    /// The event, or else the game's title or place.
    pub event: String,
    /// The moves in the main line.
    pub moves: usize,
}

impl Summary {
    /// The summary of a record.
    pub fn of(tree: &Tree) -> Self {
        let line = |text: Option<&str>| text.unwrap_or_default().replace(char::is_control, " ");
        let event = [Info::Event, Info::Name, Info::Place].into_iter().find_map(|i| tree.info(i));
        Self {
            variant: tree.variant(),
            black: line(tree.info(Info::Black)),
            white: line(tree.info(Info::White)),
            result: line(tree.info(Info::Result)),
            date: line(tree.info(Info::Date)),
            event: line(event),
            moves: tree.main_line().filter(|&id| tree[id].played().is_some()).count(),
        }
    }

    /// Whether each word of a query is somewhere in the texts, in any letter case.
    pub fn matches(&self, query: &str) -> bool {
        let Self { black, white, result, date, event, .. } = self;
        let text =
            [black, white, result, date, event].map(String::as_str).join("\n").to_lowercase();
        query.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}
