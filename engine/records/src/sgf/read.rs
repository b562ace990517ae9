//! Builds a tree from one game's tokens.

use heibai_rules::{Color, GameKind, Move, Position, Variant};

use super::root;
use super::tokens::{Token, Tokens};
use crate::brackets::first_move;
use crate::error::ParseError;
use crate::tree::{Property, Value, points};
use crate::unchecked::Unchecked;
use crate::{Hints, NodeId, Reason, Tree, limits};

/// Reads the game whose `(` starts the text.
pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let mut tokens = Tokens::new(text);
    let ((_, Token::Open), (_, Token::Node(mut properties))) = (tokens.next()?, tokens.next()?)
    else {
        return Err(ParseError::damaged(0, "expected '(;'"));
    };
    absorb_second_node(&mut properties, &mut tokens);
    let mut unchecked = root::read(&mut properties, hints)?;
    let read = read_nodes(&mut unchecked, properties, &mut tokens);
    place_implied_handicap(&mut unchecked.tree);
    if let Some((at, stray)) = tokens.first_stray {
        let cause = format!("text outside any property is left out: '{stray:.24}'");
        unchecked.warnings.push(ParseError::damaged(at, cause));
    }
    read.map_err(|error| unchecked.stopped_by(error))?;
    Ok(unchecked)
}

fn read_nodes(
    unchecked: &mut Unchecked,
    root: Vec<(usize, Property)>,
    tokens: &mut Tokens,
) -> Result<(), ParseError> {
    let mut last = add_node(unchecked, None, root, 0)?;
    // The node from which each open variation branches.
    let mut forks = Vec::new();
    loop {
        match tokens.next()? {
            (at, Token::Node(properties)) => {
                last = add_node(unchecked, Some(last), properties, at)?
            }
            (at, Token::Open) => {
                forks.push(last);
                limits::NESTING.check(forks.len(), at)?;
            }
            (at, Token::Close) => match forks.pop() {
                Some(fork) => last = fork,
                None if first_move(tokens.rest()).is_some() => {
                    return Err(ParseError::damaged(
                        at,
                        "this ')' ends the game, but more moves follow",
                    ));
                }
                None => return Ok(()),
            },
        }
    }
}

/// Some programs put the game, the size or the komi in the second node, which is then the root too.
fn absorb_second_node(root: &mut Vec<(usize, Property)>, tokens: &mut Tokens) {
    let has = |node: &[(usize, Property)], name| node.iter().any(|(_, it)| it.name == name);
    let mut ahead = tokens.clone();
    if let Ok((_, Token::Node(second))) = ahead.next()
        && root::lacks(root).any(|name| has(&second, name))
        && !has(root, "B")
        && !has(root, "W")
    {
        root.extend(second);
        *tokens = ahead;
    }
}

/// Adds a child of `parent`, or with none fills the root. A move that the node cannot hold, being
/// the root's or a second one, gets a node of its own. Returns the last node.
fn add_node(
    unchecked: &mut Unchecked,
    parent: Option<NodeId>,
    properties: Vec<(usize, Property)>,
    at: usize,
) -> Result<NodeId, ParseError> {
    let variant = unchecked.tree.variant();
    let (mut moves, mut others) = (Vec::new(), Vec::new());
    for (at, property) in properties {
        let off_board = |value: &str| {
            let (name, size) = (&property.name, variant.size());
            ParseError::damaged(at, Reason::OffBoard { text: format!("{name}[{value:.24}]"), size })
        };
        match (property.name.as_str(), property.values.as_slice()) {
            ("B" | "W", [Value { text: value, .. }]) => {
                let color = if property.name == "B" { Color::Black } else { Color::White };
                moves.push((
                    at,
                    (color, read_move(value, variant).ok_or_else(|| off_board(value))?),
                ));
            }
            ("B" | "W", _) => {
                return Err(ParseError::damaged(at, "a move has more than one value"));
            }
            ("AB" | "AW" | "AE", values) => {
                if let Some(value) = values.iter().find(|value| !is_area(&value.text, variant)) {
                    return Err(off_board(&value.text));
                }
                others.push(property);
            }
            _ => others.push(modernize(property)),
        }
    }
    let mut moves = moves.into_iter();
    let mut id = match parent {
        Some(parent) => unchecked.push(parent, moves.next().map(|(_, played)| played), at)?,
        None => NodeId::ROOT,
    };
    unchecked.tree.add_properties(id, others);
    for (at, played) in moves {
        id = unchecked.push(id, Some(played), at)?;
    }
    Ok(id)
}

fn is_area(value: &str, variant: Variant) -> bool {
    let is_point = |corner| points::read(corner).is_some_and(|point| variant.contains(point));
    value.trim().is_empty() || value.splitn(2, ':').all(is_point)
}

fn read_move(value: &str, variant: Variant) -> Option<Move> {
    let value = value.trim();
    match points::read(value) {
        Some(point) if variant.contains(point) => Some(Move::Place(point)),
        _ if value.is_empty() || value.eq_ignore_ascii_case("tt") => Some(Move::Pass),
        _ if value.eq_ignore_ascii_case("pass") => Some(Move::Pass),
        // Some Othello programs write `f5` and `pa`.
        _ if variant.game() == GameKind::Reversi => variant.parse_move(value).ok(),
        _ => None,
    }
}

/// The marks that FF[4] dropped, in its own terms.
fn modernize(property: Property) -> Property {
    match property.name.as_str() {
        "M" => Property { name: "MA".to_owned(), ..property },
        "L" => {
            let lettered = property.values.iter().zip(('a'..='z').cycle());
            let label = |(point, letter): (&Value, _)| format!("{}:{letter}", point.text).into();
            let values = lettered.map(label).collect();
            Property { name: "LB".to_owned(), values }
        }
        _ => property,
    }
}

/// Some servers state a handicap, put down no stones, and begin with White's move.
fn place_implied_handicap(tree: &mut Tree) {
    let opens = |&id: &NodeId| tree[id].played().is_some() || tree[id].has_setup();
    let first = tree.main_line().find(opens).map(|id| &tree[id]);
    let is_white_first = first.is_some_and(|node| {
        !node.has_setup() && node.played().is_some_and(|(color, _)| color == Color::White)
    });
    if is_white_first && tree.variant().handicap() > 1 {
        let start = Position::start(tree.variant());
        tree.put(NodeId::ROOT, "AB", start.stones().map(|(point, _)| points::name(point)));
    }
}
