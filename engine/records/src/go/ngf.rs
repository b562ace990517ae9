//! WBaduk's NGF: a header with one value a line, then a line such as `PMABBREER` for each move.
//!
//! A move has its number in two letters, its side, and its column and row from `B`. An older header
//! starts each line with `GI`, and has another order.

use std::collections::BTreeMap;

use heibai_rules::{Color, Move};

use super::{Header, number, set_player};
use crate::error::ParseError;
use crate::text::{iso_date, lines};
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Margin, NodeId, Verdict};

/// Where each value is in a header, in lines after the size.
struct Layout {
    title: isize,
    black: isize,
    white: isize,
    date: isize,
    handicap: isize,
    komi: isize,
    result: Option<isize>,
}

const NEW: Layout =
    Layout { title: -1, white: 1, black: 2, handicap: 4, komi: 6, date: 7, result: Some(9) };
const OLD: Layout =
    Layout { title: -6, black: -5, white: -4, date: -1, handicap: 1, komi: 3, result: None };

pub fn is_move(line: &str) -> bool {
    let line = line.trim().as_bytes();
    matches!(line, [b'P', b'M', _, _, b'B' | b'W', _, _, ..] if line.iter().all(u8::is_ascii_uppercase))
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let mut header: Vec<_> = lines(text).take_while(|(_, line)| !is_move(line)).collect();
    let is_old = header.iter().filter(|(_, line)| line.trim_start().starts_with("GI")).count() > 5;
    if is_old {
        header.retain_mut(|(_, line)| {
            line.trim().strip_prefix("GI").map(|rest| *line = rest).is_some()
        });
    }
    let layout = if is_old { OLD } else { NEW };
    let size_line = header.iter().position(|(_, line)| line.trim().parse::<u8>().is_ok());
    let size_line = size_line.ok_or_else(|| ParseError::damaged(0, "expected a board size"))?;
    let field = |offset: isize| {
        let line = size_line.checked_add_signed(offset).and_then(|index| header.get(index));
        line.map_or((0, ""), |&(at, line)| (at, line.trim()))
    };

    let handicap = number(field(layout.handicap), "a handicap")?;
    let komi: f32 = number(field(layout.komi), "a komi")?;
    // An even game's komi is written without its half point.
    let komi = if handicap == 0 && komi.fract() == 0.0 { komi + 0.5 } else { komi };
    let size = Some(number(field(0), "a board size")?);
    let mut game = Header { size, komi: Some(komi), handicap, rules: None }.start(hints)?;
    for (color, line) in [(Color::Black, layout.black), (Color::White, layout.white)] {
        let (name, rank) = read_player(field(line).1);
        set_player(&mut game.tree, color, name, &rank);
    }
    game.tree.set_info(Info::Name, field(layout.title).1);
    game.tree.set_info(Info::Date, &iso_date(field(layout.date).1));

    let mut nodes = vec![NodeId::ROOT];
    for (at, line) in lines(text).skip_while(|(_, line)| !is_move(line)) {
        match *line.trim().as_bytes() {
            [_, _, _, _, side, column, row, ..] if is_move(line) => {
                let [x, y] = [column, row].map(|letter| i64::from(letter) - i64::from(b'B'));
                let played = if (x, y) == (-1, -1) {
                    Move::Pass
                } else {
                    game.place(x, y, line.trim(), at)?
                };
                nodes.push(game.append(
                    if side == b'B' { Color::Black } else { Color::White },
                    played,
                    at,
                )?);
            }
            [b'P', b'M', ..] => {
                let cause = format!("expected a move such as PMABBREER, found '{line:.24}'");
                return Err(game.stopped_by(ParseError::damaged(at, cause)));
            }
            _ => {}
        }
    }
    let comments = comments(text);
    for (&id, comment) in comments.iter().filter_map(|(&ply, text)| Some((nodes.get(ply)?, text))) {
        game.tree.set_comment(id, comment);
    }
    // The older header has no result, which the last move's comment then gives.
    let stated = layout.result.map(|line| field(line).1);
    let result = stated.or_else(|| comments.get(&(nodes.len() - 1)).copied());
    game.tree.set_verdict(result.and_then(read_result));
    Ok(game)
}

/// Reads `name 9DP`, with the rank as SGF writes it.
fn read_player(text: &str) -> (&str, String) {
    let is_rank = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.ends_with(['段', '级', '級', '단', '급'])
    };
    let ranked = text.rsplit_once(char::is_whitespace).filter(|(_, last)| is_rank(last));
    let (name, rank) = ranked.unwrap_or((text, ""));
    (name, rank.replace("DP", "p").to_lowercase())
}

/// Each `IDB[number] text[EndTxt]`, by the number of its move.
fn comments(text: &str) -> BTreeMap<usize, &str> {
    let comments = text.split("\nIDB[").skip(1).filter_map(|comment| {
        let (ply, rest) = comment.split_once(']')?;
        Some((ply.parse().ok()?, rest.split("[EndTxt]").next()?.trim()))
    });
    comments.collect()
}

/// Reads a sentence such as `White wins by 2.5!`, in English, Chinese or Korean.
fn read_result(text: &str) -> Option<Verdict> {
    let text = text.to_lowercase();
    let find = |words: &[&str]| words.iter().filter_map(|word| text.find(word)).min();
    let sides = [(Color::Black, ["black", "黑", "흑"]), (Color::White, ["white", "白", "백"])];
    let named = sides.into_iter().filter_map(|(color, words)| Some((color, find(&words)?)));
    let (subject, _) = named.min_by_key(|&(_, at)| at)?;
    let winner = match find(&["win", "won", "胜", "勝", "승"]) {
        Some(_) => subject,
        None => find(&["lose", "lost", "resign", "负", "負", "패"]).map(|_| subject.opponent())?,
    };
    let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let points = numbers.filter_map(|word| word.trim_matches('.').parse::<f32>().ok()).next_back();
    let half = find(&["半", "반"]).map(|_| 0.5);
    let margin = match (points.filter(|points| points.is_finite()), half) {
        _ if find(&["resign", "中盘", "中盤", "불계"]).is_some() => Margin::Resignation,
        _ if find(&["time", "超时", "超時", "시간"]).is_some() => Margin::Time,
        (None, None) => Margin::Unstated,
        (points, half) => Margin::Points(points.unwrap_or(0.0) + half.unwrap_or(0.0)),
    };
    Some(Verdict::Win(winner, margin))
}
