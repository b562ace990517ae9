//! Finds the games in SGF or GGF text, which both put each in `(;` and `)`.

use std::ops::Range;

use crate::{limits, sgf};

/// Where the first game in `text` starts.
pub fn first_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(&text[at + 1..]))
}

/// Each game, with any text that follows it. Only SGF has escapes.
pub fn split(text: &str, has_escapes: bool) -> Vec<Range<usize>> {
    let mut games = Vec::new();
    let mut next = first_game(text);
    if has_escapes {
        games.extend(next.and_then(|first| headless_game(&text[..first])));
    }
    while let Some(start) = next.filter(|_| games.len() <= limits::GAMES.most) {
        let Some(length) = closed_length(&text[start..], has_escapes) else {
            games.extend(split_damaged(text, start));
            break;
        };
        let end = start + length;
        next = first_game(&text[end..]).map(|gap| end + gap);
        games.push(start..next.unwrap_or(text.len()));
        if has_escapes && text[end..].trim_start().starts_with(')') {
            rejoin_variations(text, &mut games);
        }
    }
    games
}

/// Whether anything follows the `)` that closes a game.
pub fn has_text_after(game: &str, has_escapes: bool) -> bool {
    closed_length(game, has_escapes).is_some_and(|end| !game[end..].chars().all(is_filler))
}

/// Where the first of SGF's moves is.
pub fn first_move(text: &str) -> Option<usize> {
    text.match_indices(';')
        .map(|(at, _)| at)
        .find(|&at| matches!(first_name(&text[at..]), "B" | "W"))
}

/// Moves before the first game belong to a game whose start is damaged.
fn headless_game(heading: &str) -> Option<Range<usize>> {
    let moves = first_move(heading)?;
    Some(heading[..moves].find("(;").unwrap_or(moves)..heading.len())
}

/// A `)` too many shows that the last few games, which open with a move, are variations of the
/// game before them.
fn rejoin_variations(text: &str, games: &mut Vec<Range<usize>>) {
    while let [.., before, last] = games.as_mut_slice()
        && matches!(first_name(&text[last.start + 1..]), "B" | "W")
    {
        before.end = last.end;
        games.pop();
    }
}

/// The name of the first property, if the text starts with a node that has one.
fn first_name(text: &str) -> &str {
    let node = text.trim_start().strip_prefix(';').unwrap_or_default().trim_start();
    let (name, rest) = node.split_at(node.bytes().take_while(u8::is_ascii_alphabetic).count());
    if rest.starts_with('[') { name } else { "" }
}

/// Whether what follows a `(` is a game, and not prose. Some servers leave out the `;`.
fn opens_game(after: &str) -> bool {
    let after = after.trim_start_matches(is_filler);
    let (node, is_name_letter): (_, fn(char) -> bool) = match after.strip_prefix(';') {
        Some(node) => (node.trim_start_matches(is_filler), |c| c.is_ascii_alphabetic()),
        None => (after, |c| c.is_ascii_uppercase()),
    };
    let after_name = node.trim_start_matches(is_name_letter);
    let is_property = after_name.len() < node.len() && after_name.trim_start().starts_with('[');
    is_property
        || after.starts_with(';') && (after_name.is_empty() || node.starts_with([';', '(', ')']))
}

/// White space, and the invisible marks that editors leave between the tokens.
pub fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A game whose start is damaged may lack its `(`.
fn closed_length(game: &str, has_escapes: bool) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(&byte) = game.as_bytes().get(at) {
        match byte {
            b'[' if has_escapes => at = sgf::value::end(game, at)?,
            b'[' => at += game[at..].find(']')?,
            b'(' => depth += 1,
            b')' if depth <= 1 => return Some(at + 1),
            b')' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    None
}

/// A game that is never closed would include all the games after it. So from there on, a game
/// starts at each node that opens with a root property, or with the same property as this game.
fn split_damaged(text: &str, from: usize) -> Vec<Range<usize>> {
    const DETAILS: [&str; 10] = ["PB", "PW", "EV", "GN", "DT", "PC", "RE", "RU", "KM", "HA"];
    let own = Some(first_name(&text[from + 1..])).filter(|name| DETAILS.contains(name));
    let opens_root = |&at: &usize| {
        let name = first_name(&text[at + 1..]);
        ["GM", "FF", "CA", "SZ", "AP"].contains(&name) || own == Some(name)
    };
    let later = text[from + 1..].match_indices('(').map(|(at, _)| from + 1 + at).filter(opens_root);
    let later = later.take(limits::GAMES.most);
    let bounds: Vec<_> = [from].into_iter().chain(later).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
