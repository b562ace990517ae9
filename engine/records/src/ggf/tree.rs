//! A GGF game as a tree. What SGF has no name for is kept in properties that start with `GGF`.

use std::time::{Duration, UNIX_EPOCH};

use heibai_rules::{Color, Game};

use super::{Error, Record, move_name, write_board};
use crate::error::ParseError;
use crate::tree::{Property, points};
use crate::unchecked::Unchecked;
use crate::{Info, Margin, NodeId, Tree, Verdict, date_of};

/// Alone it names a move's `evaluation/time`. Before a GGF name it names that property of the game.
const PREFIX: &str = "GGF";

const DETAILS: [(&str, Info); 7] = [
    ("PC", Info::Place),
    ("DT", Info::Date),
    ("PB", Info::Black),
    ("PW", Info::White),
    ("RB", Info::BlackRank),
    ("RW", Info::WhiteRank),
    ("RE", Info::Result),
];

pub fn holds(tree: &Tree, property: &str) -> bool {
    let is_written = |&(_, info): &(_, Info)| {
        info.property() == property && !in_ggf_terms(tree, info).is_empty()
    };
    property.starts_with(PREFIX) || DETAILS.iter().any(is_written)
}

pub fn read(text: &str) -> Result<Unchecked, ParseError> {
    let (mut details, mut move_notes) = (std::collections::BTreeMap::new(), Vec::new());
    let mut record = Record::new();
    let read = record.read(text, |name, value, game| match (name, value.split_once('/')) {
        ("B" | "W", Some((_, note))) => move_notes.push((game.moves().len(), note.to_owned())),
        ("B" | "W" | "GM" | "BO", _) => {}
        _ => drop(details.insert(name.to_owned(), value.to_owned())),
    });
    let read = read.map_err(|(at, error)| match error {
        Error::OtherGame(_) | Error::Anti => ParseError::unsupported(at, error.to_string()),
        Error::Rules(cause) => ParseError::of_rules(at, cause),
        _ => ParseError::damaged(at, error.to_string()),
    });
    let mut tree = Tree::from_game(&record.game);
    if let Err(error) = read {
        return Err(error.after(tree));
    }
    let line: Vec<_> = tree.main_line().collect();
    // Backwards, so that a pass after the end does not replace the last move's note.
    for (ply, note) in move_notes.into_iter().rev() {
        tree.set_property(line[ply], PREFIX, [note]);
    }
    let mut kept = Vec::new();
    for (name, value) in details {
        let info = DETAILS.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
        let is_implied = match info {
            Some(info) => {
                tree.set_info(info, &in_sgf_terms(info, &value));
                in_ggf_terms(&tree, info) == value
            }
            None => name == "TY" && value == "8",
        };
        if !is_implied && !name.is_empty() && name.bytes().all(|c| c.is_ascii_uppercase()) {
            kept.push(Property { name: format!("{PREFIX}{name}"), values: vec![value.into()] });
        }
    }
    tree.add_properties(NodeId::ROOT, kept);
    Ok(tree.into())
}

/// `game` is the start of the tree's main line.
pub fn write(tree: &Tree, game: &Game) -> String {
    let root = &tree[NodeId::ROOT];
    let mut text = String::from("(;GM[Othello]");
    // GGF has no escapes, and a game is one line.
    let mut put = |name: &str, value: &str| {
        let value = value.replace('[', "(").replace(']', ")").replace(char::is_control, " ");
        text += &format!("{name}[{value}]");
    };
    for (name, info) in DETAILS {
        let is_current = |kept: &&str| {
            in_sgf_terms(info, kept) == tree.info(info).unwrap_or("") && is_valid(info, kept)
        };
        let original = root.property(&format!("{PREFIX}{name}")).filter(is_current);
        let value = original.map_or_else(|| in_ggf_terms(tree, info), str::to_owned);
        if !value.is_empty() {
            put(name, &value);
        }
    }
    for Property { name, values } in root.properties().unpack() {
        let name = name.strip_prefix(PREFIX).unwrap_or_default();
        let is_written_elsewhere = matches!(name, "" | "B" | "W" | "GM" | "BO" | "TY")
            || DETAILS.iter().any(|entry| entry.0 == name);
        if !is_written_elsewhere {
            put(name, &String::from_iter(values.into_iter().map(|value| value.text)));
        }
    }
    put("TY", root.property("GGFTY").unwrap_or("8"));
    put("BO", &write_board(game.start()));
    let moves = tree.main_line().filter_map(|id| Some((tree[id].played()?, &tree[id])));
    for ((color, played), node) in moves.take(game.moves().len()) {
        let note = node.property(PREFIX).map(|note| format!("/{note}")).unwrap_or_default();
        put(points::letter(color), &(move_name(played) + &note));
    }
    text + ";)\n"
}

fn in_sgf_terms(info: Info, value: &str) -> String {
    match info {
        Info::Date => read_date(value).unwrap_or_else(|| value.to_owned()),
        Info::Result => read_result(value).map(|verdict| verdict.to_string()).unwrap_or_default(),
        _ => value.to_owned(),
    }
}

/// NBoard refuses a whole game for a rating that is no number, or for a result that ends in `:s`.
fn is_valid(info: Info, value: &str) -> bool {
    match info {
        Info::BlackRank | Info::WhiteRank => {
            value.parse::<f32>().is_ok() && !value.contains(char::is_alphabetic)
        }
        Info::Result => !value.ends_with(":s"),
        _ => true,
    }
}

fn in_ggf_terms(tree: &Tree, info: Info) -> String {
    if info != Info::Result {
        return tree
            .info(info)
            .filter(|value| is_valid(info, value))
            .unwrap_or_default()
            .to_owned();
    }
    // GGF has no win without a margin, so the board gives one if it can.
    let verdict = match tree.verdict() {
        stated @ Some(Verdict::Win(winner, Margin::Unstated)) => Verdict::of(&tree.game())
            .filter(|it| matches!(it, Verdict::Win(side, _) if *side == winner))
            .or(stated),
        stated => stated,
    };
    match verdict {
        None => "?".to_owned(),
        Some(Verdict::Draw) => "+0.000".to_owned(),
        Some(Verdict::Win(winner, margin)) => {
            let sign = if winner == Color::Black { '+' } else { '-' };
            match margin {
                Margin::Points(discs) => format!("{sign}{discs:.3}"),
                Margin::Time => format!("{sign}64.000:t"),
                _ => format!("{sign}64.000:r"),
            }
        }
    }
}

/// Reads seconds since 1970, or the day of `2003.12.15_12:33:18.MST`.
fn read_date(value: &str) -> Option<String> {
    if value.len() > "20031215".len()
        && let Ok(seconds) = value.parse::<u32>()
    {
        return Some(date_of(UNIX_EPOCH + Duration::from_secs(seconds.into())));
    }
    let (day, _) = value.split_once('_')?;
    Some(day.replace('.', "-"))
}

/// Reads Black's lead, and after a colon how the game ended: resigned, on time or by agreement.
fn read_result(value: &str) -> Option<Verdict> {
    let (lead, ending) = value.split_once(':').unwrap_or((value, ""));
    let lead = lead.trim().parse().ok().filter(|lead: &f32| lead.is_finite())?;
    Some(match (Verdict::by_lead(lead), ending) {
        (Verdict::Win(winner, _), "r") => Verdict::Win(winner, Margin::Resignation),
        (Verdict::Win(winner, _), "t") => Verdict::Win(winner, Margin::Time),
        (Verdict::Win(winner, _), "s") if lead.abs() == 64.0 => {
            Verdict::Win(winner, Margin::Unstated)
        }
        (verdict, _) => verdict,
    })
}
