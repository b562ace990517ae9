//! Piskvork's .psq: a header, a line `x,y,ms` for each stone from 1 at the top left, then the names.

use std::ops::Range;

use heibai_rules::{Color, Game, GameKind, Move, Point};

use crate::error::ParseError;
use crate::text::{lines, normalize};
use crate::unchecked::Unchecked;
use crate::{Hints, Info, NodeId, Reason, Tree, Verdict, limits};

/// A move's property for the milliseconds that it took.
pub const TIME: &str = "PSQMS";
const HEADER: &str = "Piskvorky";
const NO_NAME: &str = "?";

pub fn is_header(line: &str) -> bool {
    let start: String = line.trim_start_matches([' ', '\t', '"']).chars().take(16).collect();
    let start = normalize(&start);
    start.get(..HEADER.len()).is_some_and(|word| word.eq_ignore_ascii_case(HEADER))
}

/// A game runs from its header to the next.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let headers = lines(text).filter(|(_, line)| is_header(line)).map(|(start, _)| start);
    let bounds: Vec<_> = headers.take(limits::GAMES.most + 1).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let is_blank = |line: &str| normalize(line).chars().all(|c| " \t,;\"".contains(c));
    let mut rows = lines(text).filter(|(_, line)| !is_blank(line)).peekable();
    let (size, is_swapped) = read_header(rows.next().map_or("", |(_, header)| header))?;
    let variant = hints
        .variant(GameKind::Gomoku, Some(size))
        .map_err(|cause| ParseError::of_rules(0, cause))?;
    let mut unchecked =
        Unchecked::new(Tree::new(variant), hints.for_game(GameKind::Gomoku).rules.is_none());
    let (mut last, mut color) = (NodeId::ROOT, Color::Black);
    while let Some((at, line)) = rows.next_if(|(_, line)| read_stone(line).is_some()) {
        let (x, y, millis) = read_stone(line).unwrap_or_default();
        let index = |number: i64| u8::try_from(number).ok()?.checked_sub(1).filter(|&i| i < size);
        let (column, row) = index(x).zip(index(y)).ok_or_else(|| {
            ParseError::damaged(at, Reason::OffBoard { text: format!("{x},{y}"), size })
        })?;
        last = unchecked.push(last, Some((color, Move::Place(Point::new(column, row)))), at)?;
        unchecked.tree.set_property(last, TIME, (millis > 0).then(|| millis.to_string()));
        color = color.opponent();
    }
    let tail: Vec<_> = rows.collect();
    if let Some(&(at, line)) = tail.first()
        && (is_like_stone(line) || tail.iter().any(|(_, later)| read_stone(later).is_some()))
    {
        return Err(ParseError::damaged(at, format!("expected x,y,ms, found '{line:.24}'")));
    }
    // The last line is Piskvork's status, which is all that a game between people ends with.
    if let [(_, first), (_, second), ..] = tail[..] {
        let sides =
            if is_swapped { [Info::White, Info::Black] } else { [Info::Black, Info::White] };
        for (side, name) in sides.into_iter().zip([first.trim(), second.trim()]) {
            unchecked.tree.set_info(side, if name == NO_NAME { "" } else { name });
        }
    }
    let mut unchecked = unchecked.check()?;
    unchecked.tree.set_verdict(Verdict::of(&unchecked.tree.game()));
    Ok(unchecked)
}

/// Reads `Piskvorky 20x20, 7:7, 0`: the size, and whether the second player that is named began.
fn read_header(line: &str) -> Result<(u8, bool), ParseError> {
    let line = normalize(line);
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
    match numbers.collect::<Vec<u32>>()[..] {
        [width, height, ref rest @ ..] => match u8::try_from(width) {
            Ok(size) if width == height => Ok((size, rest.get(2) == Some(&1))),
            _ => Err(ParseError::unsupported(
                0,
                Reason::UnsupportedBoard(format!("{width}x{height}")),
            )),
        },
        _ => Err(ParseError::damaged(0, "expected a size such as 20x20 in the header")),
    }
}

fn read_stone(line: &str) -> Option<(i64, i64, i64)> {
    let line = normalize(line);
    let fields = line.split([',', ';', '\t', ' ', '"']).filter(|field| !field.is_empty());
    match fields.map(|field| field.parse().ok()).collect::<Option<Vec<i64>>>()?[..] {
        [x, y] => Some((x, y, 0)),
        [x, y, millis] => Some((x, y, millis)),
        _ => None,
    }
}

/// Whether a line opens with a number and has a second field, so that it is no name or status.
fn is_like_stone(line: &str) -> bool {
    line.split_once(',').is_some_and(|(x, rest)| {
        x.trim().parse::<u32>().is_ok() && rest.contains(char::is_alphanumeric)
    })
}

/// `game` is the start of the tree's main line. `None` if it has a pass.
pub fn write(tree: &Tree, game: &Game) -> Option<String> {
    let size = game.variant().size();
    let mut text = format!("{HEADER} {size}x{size}, 0:0, 0\n");
    let nodes = tree.main_line().map(|id| &tree[id]).filter(|node| node.played().is_some());
    for (node, &played) in nodes.zip(game.moves()) {
        let Move::Place(point) = played else { return None };
        let millis: u32 = node.property(TIME).and_then(|time| time.parse().ok()).unwrap_or(0);
        text += &format!("{},{},{millis}\n", point.column + 1, point.row + 1);
    }
    for side in [Info::Black, Info::White] {
        let name = tree.info(side).unwrap_or(NO_NAME).replace(char::is_control, " ");
        let is_plain = name == NO_NAME
            || name.contains(char::is_alphabetic) && !is_header(&name) && !is_like_stone(&name);
        text += &if is_plain { format!("{name}\n") } else { format!("({name})\n") };
    }
    Some(text + "0\n")
}
