//! Piskvork's two formats, which have a line `x,y,ms` for each stone, counted from the top left.
//!
//! A .psq has a header, stones counted from 1, the two names, a status, and at Gomocup the rules.
//! A .rec has the two names, stones counted from 0 on a 20x20 board, and a status.

use std::ops::Range;

use heibai_rules::{Color, Game, GameKind, Move};

use super::{finish, start};
use crate::error::ParseError;
use crate::text::{lines, normalize, sections};
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Reason, Tree, sgf};

/// A move's property for the milliseconds that it took.
pub const TIME: &str = "PSQMS";
const HEADER: &str = "Piskvorky";
const REC_SIZE: u8 = 20;
/// Piskvork takes a name that starts with this for a person's, and any other for a program to run.
const PERSON: &str = "homo-";

type Row<'a> = (usize, &'a str);

pub fn is_header(line: &str) -> bool {
    let start: String = line.trim_start_matches([' ', '\t', '"']).chars().take(16).collect();
    let start = normalize(&start);
    start.get(..HEADER.len()).is_some_and(|word| word.eq_ignore_ascii_case(HEADER))
}

/// A .rec has no header, but nothing else has a line of three numbers after two lines of text.
pub fn is_rec(text: &str) -> bool {
    let is_timed = |line: &str| line.matches([',', ';', '\t']).count() >= 2;
    let first = rows(text).take(50).enumerate().find(|(_, (_, line))| read_stone(line).is_some());
    first.is_some_and(|(names, (_, line))| names >= 2 && is_timed(line))
}

/// A game runs from its header to the next.
pub fn split(text: &str) -> Vec<Range<usize>> {
    sections(text, is_header)
}

fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    lines(text).filter(|(_, line)| !normalize(line).chars().all(|c| " \t,;\"".contains(c)))
}

pub fn read_psq(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let mut rows: Vec<_> = rows(text).collect();
    let (size, is_swapped) = read_header(rows.first().map_or("", |(_, header)| header))?;
    let named_rules = rows[1..].last().and_then(|&(at, line)| Some((at, rules_name(line)?)));
    rows.truncate(rows.len() - usize::from(named_rules.is_some()));
    let rules = named_rules.as_ref().and_then(|(_, name)| sgf::read_rules(name, GameKind::Gomoku));
    let mut game = start(size, rules, hints)?;
    if let Some((at, name)) = named_rules.filter(|_| rules.is_none()) {
        let read_as = game.tree.variant().rules();
        let cause = Reason::UnknownRules { name: format!("{name:.24}"), read_as };
        game.warnings.push(ParseError::unsupported(at, cause));
    }
    // A game between people has only its status after the stones.
    if let [first, second, ..] = *read_stones(&mut game, &rows[1..], 1)?
        && ![first, second].iter().all(|(_, line)| line.trim().parse::<i32>().is_ok())
    {
        set_names(&mut game.tree, if is_swapped { [second, first] } else { [first, second] });
    }
    finish(game)
}

pub fn read_rec(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let rows: Vec<_> = rows(text).collect();
    let (before, stones) =
        rows.split_at(rows.iter().take_while(|row| read_stone(row.1).is_none()).count());
    let size = hints.for_game(GameKind::Gomoku).size.unwrap_or(REC_SIZE).max(REC_SIZE);
    let mut game = start(size, None, hints)?;
    if let [.., first, second] = *before {
        set_names(&mut game.tree, [first, second]);
    }
    read_stones(&mut game, stones, 0)?;
    finish(game)
}

/// Plays the stones that the rows start with, and returns the other rows.
fn read_stones<'a>(
    game: &mut Unchecked,
    rows: &'a [Row<'a>],
    origin: i64,
) -> Result<&'a [Row<'a>], ParseError> {
    let stones = rows.iter().map_while(|&(at, line)| Some((at, read_stone(line)?)));
    let mut count = 0;
    for ((at, (x, y, millis)), color) in stones.zip(Color::BOTH.into_iter().cycle()) {
        let played = game.place(
            x.saturating_sub(origin),
            y.saturating_sub(origin),
            &format!("{x},{y}"),
            at,
        )?;
        let id = game.append(color, played, at)?;
        game.tree.set_property(id, TIME, (millis > 0).then(|| millis.to_string()));
        count += 1;
    }
    let tail = &rows[count..];
    if let Some(&(at, line)) = tail.first()
        && (is_like_stone(line) || tail.iter().any(|(_, later)| read_stone(later).is_some()))
    {
        let cause = format!("expected x,y,ms, found '{line:.24}'");
        return Err(game.stopped_by(ParseError::damaged(at, cause)));
    }
    Ok(tail)
}

fn set_names(tree: &mut Tree, rows: [Row; 2]) {
    for (color, (_, line)) in Color::BOTH.into_iter().zip(rows) {
        let name = match line.trim().trim_end_matches([',', ';']) {
            "?" | "homo-1" | "homo-2" => "",
            name => name.strip_prefix(PERSON).unwrap_or(name),
        };
        tree.set_info(Info::player(color), name);
    }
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

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', ' ', '"']).filter(|field| !field.is_empty())
}

fn read_stone(line: &str) -> Option<(i64, i64, i64)> {
    match fields(&normalize(line)).map(|field| field.parse().ok()).collect::<Option<Vec<i64>>>()?[..]
    {
        [x, y] => Some((x, y, 0)),
        [x, y, millis] => Some((x, y, millis)),
        _ => None,
    }
}

/// The word in a line such as `2,Renju`.
fn rules_name(line: &str) -> Option<String> {
    let line = normalize(line);
    let [number, name] = fields(&line).take(3).collect::<Vec<_>>()[..] else { return None };
    let is_word = name.bytes().take_while(u8::is_ascii_alphabetic).count() >= 3;
    (number.parse::<i32>().is_ok() && is_word).then(|| name.to_owned())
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
    let names = Color::BOTH.map(|color| tree.info(Info::player(color)));
    for (number, name) in (1..).zip(names).filter(|_| names != [None; 2]) {
        text += &match name.map(|name| name.replace(char::is_control, " ")) {
            Some(name) if is_program(&name) => format!("{name}\n"),
            Some(name) => format!("{PERSON}{name}\n"),
            None => format!("{PERSON}{number}\n"),
        };
    }
    Some(text + "0\n")
}

/// Whether a name is that of a file which Piskvork can run, and reads back as a name.
fn is_program(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    (lower.starts_with("pbrain-") || lower.ends_with(".exe") || lower.ends_with(".zip"))
        && !(lower.starts_with(PERSON) || is_header(name) || is_like_stone(name))
}
