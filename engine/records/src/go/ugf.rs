//! Pandanet's UGF and UGI: an INI file with a `[Header]`, and moves such as `QP,B1,1,0` in `[Data]`.
//!
//! A move has its column and its row from `A` at the bottom left, its side, and its number, which
//! is 0 for a handicap stone.

use std::ops::Range;

use heibai_rules::{Color, GameKind, Move, Position};

use super::{Header, number, set_player};
use crate::error::ParseError;
use crate::text::{iso_date, lines, sections};
use crate::tree::points;
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Margin, NodeId, Verdict, sgf};

pub fn is_header(line: &str) -> bool {
    line.trim_matches(crate::brackets::is_filler).eq_ignore_ascii_case("[Header]")
}

pub fn split(text: &str) -> Vec<Range<usize>> {
    sections(text, is_header)
}

/// The lines of a section that are not blank.
fn section<'a>(text: &'a str, name: &str) -> impl Iterator<Item = (usize, &'a str)> {
    let lines = lines(text).map(|(at, line)| (at, line.trim_matches(crate::brackets::is_filler)));
    let body = lines.skip_while(move |(_, line)| !line.eq_ignore_ascii_case(name)).skip(1);
    body.take_while(|(_, line)| !line.starts_with('[')).filter(|(_, line)| !line.is_empty())
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    // A header's value is a list, and this gives one of its items unless that is blank.
    let item = |name: &str, index: usize| {
        section(text, "[Header]").find_map(|(at, line)| {
            let (_, value) =
                line.split_once('=').filter(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
            Some((at, value.split(',').nth(index)?.trim())).filter(|(_, item)| !item.is_empty())
        })
    };
    let word = |name, index| item(name, index).map_or("", |(_, text)| text);
    if let Some((at, _)) = item("Crypt", 0).filter(|&(_, method)| method != "0") {
        return Err(ParseError::unsupported(at, "encrypted UGF is not supported"));
    }
    if item("Size", 0).is_none() && section(text, "[Data]").next().is_none() {
        return Err(ParseError::damaged(0, "expected UGF's Size and [Data]"));
    }
    let header = Header {
        size: item("Size", 0).map(|size| number(size, "a board size")).transpose()?,
        rules: sgf::read_rules(word("Rule", 0), GameKind::Go),
        komi: item("Hdcp", 1).map(|komi| number(komi, "a komi")).transpose()?,
        handicap: item("Hdcp", 0).map_or(Ok(0), |stones| number(stones, "a handicap"))?,
    };
    let mut game = header.start(hints)?;
    let (variant, tree) = (game.tree.variant(), &mut game.tree);
    set_player(tree, Color::Black, word("PlayerB", 0), word("PlayerB", 1));
    set_player(tree, Color::White, word("PlayerW", 0), word("PlayerW", 1));
    let title: Vec<_> =
        (0..3).map(|index| word("Title", index)).filter(|it| !it.is_empty()).collect();
    tree.set_info(Info::Event, &title.join(", "));
    tree.set_info(Info::Place, word("Place", 0));
    tree.set_info(Info::Date, &iso_date(word("Date", 0)));
    tree.set_property(NodeId::ROOT, "CP", item("Copyright", 0).map(|(_, text)| text));
    tree.set_verdict(read_result(word("Winner", 0), word("Winner", 1)));

    let (mut stones, mut has_moved) = (Vec::new(), false);
    for (at, line) in section(text, "[Data]") {
        let Some((color, [x, y], is_set_up)) = read_move(line) else {
            let cause = format!("expected a move such as QP,B1,1,0, found '{line:.24}'");
            return Err(game.stopped_by(ParseError::damaged(at, cause)));
        };
        let is_pass = x >= i64::from(variant.size()) && line.starts_with(['Y', 'Z']);
        let row = i64::from(variant.size()) - 1 - y;
        match if is_pass { Move::Pass } else { game.place(x, row, line, at)? } {
            Move::Place(point) if is_set_up && !has_moved => stones.push((point, color)),
            played => has_moved = game.append(color, played, at).map(|_| true)?,
        }
    }
    if !stones.is_empty() {
        // These replace the fixed points.
        let start = Position::from_stones(variant, stones, Color::White);
        let start = start.map_err(|cause| ParseError::of_rules(0, cause))?;
        for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
            let own = start.stones().filter(|&(_, stone)| stone == color);
            game.tree.put(NodeId::ROOT, name, own.map(|(point, _)| points::name(point)));
        }
    }
    Ok(game)
}

/// The side, the column and the row, and whether it is a set-up stone.
fn read_move(line: &str) -> Option<(Color, [i64; 2], bool)> {
    let mut fields = line.split(',').map(str::trim);
    let letters: [u8; 2] = fields.next()?.as_bytes().try_into().ok()?;
    let color = points::read_color(fields.next()?)?;
    let index = |letter: u8| i64::from(letter.to_ascii_uppercase()) - i64::from(b'A');
    Some((color, letters.map(index), fields.next() == Some("0")))
}

fn read_result(winner: &str, margin: &str) -> Option<Verdict> {
    let margin = match margin {
        "C" | "R" => Margin::Resignation,
        "T" => Margin::Time,
        "F" => Margin::Forfeit,
        points => (points.parse().ok())
            .filter(|&points: &f32| points.is_finite() && points > 0.0)
            .map_or(Margin::Unstated, Margin::Points),
    };
    match winner {
        "B" => Some(Verdict::Win(Color::Black, margin)),
        "W" => Some(Verdict::Win(Color::White, margin)),
        other => (other == "D").then_some(Verdict::Draw),
    }
}
