//! RenLib's libraries: a tree of moves on 15x15, in preorder, with comments, marks and labels.
//!
//! After the header, a node is a byte `16 * row + column + 1`, or 0 for a pass, and a byte of flags.
//! The flags announce two more bytes of flags, a comment and a label. Each text is padded to an
//! even length.

use heibai_rules::{Color, GameKind, Move, RuleSet};

use super::start;
use crate::error::ParseError;
use crate::tree::points;
use crate::unchecked::Unchecked;
use crate::{Encoding, Hints, NodeId, limits};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
const SIZE: u8 = 15;
/// The oldest libraries have no header, and start with the move in the centre.
const CENTRE: u8 = 0x78;

const HAS_EXTENSION: u32 = 0x01;
/// The node only carries a label for its parent's position.
const IS_NO_MOVE: u32 = 0x02;
const HAS_COMMENT: u32 = 0x08;
const IS_MARKED: u32 = 0x10;
/// A comment in 7-bit Swedish ASCII, whose last character has the high bit set.
const HAS_OLD_COMMENT: u32 = 0x20;
const IS_LEAF: u32 = 0x40;
const HAS_SIBLING: u32 = 0x80;
const HAS_LABEL: u32 = 0x100;

#[derive(Debug)]
pub struct Library {
    bytes: Vec<u8>,
    encoding: Encoding,
}

struct Node<'a> {
    at: usize,
    point: u8,
    flags: u32,
    comment: &'a [u8],
    label: &'a [u8],
}

pub fn is_library(bytes: &[u8], is_named_so: bool) -> bool {
    bytes.starts_with(SIGNATURE) || is_named_so && bytes.first() == Some(&CENTRE)
}

impl Library {
    /// The library, and its encoding if that was guessed. The file does not declare one.
    pub fn new(bytes: Vec<u8>, named: Option<Encoding>) -> (Self, Option<Encoding>) {
        let nodes =
            nodes(&bytes).map_while(Result::ok).filter(|node| node.flags & HAS_OLD_COMMENT == 0);
        let texts =
            nodes.flat_map(|node| [node.comment, node.label]).filter(|text| !text.is_ascii());
        let texts: Vec<u8> = texts.flat_map(|text| text.iter().chain(b"\n")).copied().collect();
        let guess =
            (named.is_none() && str::from_utf8(&texts).is_err()).then(|| Encoding::guess(&texts));
        (Self { bytes, encoding: named.or(guess).unwrap_or(Encoding::UTF_8) }, guess)
    }

    pub fn read(&self, hints: &Hints) -> Result<Unchecked, ParseError> {
        let is_named = hints.for_game(GameKind::Gomoku).rules.is_some();
        let mut game = start(SIZE, (!is_named).then_some(RuleSet::Renju), hints)?;
        // The node that the next one follows, with the side to move there.
        let mut parent = (NodeId::ROOT, Color::Black);
        let (mut branch_points, mut labels) = (Vec::new(), Vec::new());
        for (count, node) in nodes(&self.bytes).enumerate() {
            let node = node.map_err(|error| game.stopped_by(error))?;
            let Node { at, point, flags, .. } = node;
            limits::NODES.check(count + 1, at)?;
            let has = |flag| flags & flag != 0;
            if has(HAS_SIBLING) {
                branch_points.push(parent);
                limits::NESTING.check(branch_points.len(), at)?;
            }
            let (column, row) = (i64::from(point % 16) - 1, i64::from(point / 16));
            let played = if point == 0 {
                Move::Pass
            } else {
                game.place(column, row, &point.to_string(), at)?
            };
            let name =
                if let Move::Place(point) = played { Some(points::name(point)) } else { None };
            if let Some(name) = name.as_ref().filter(|_| !node.label.is_empty()) {
                labels.push((parent.0, format!("{name}:{}", self.encoding.text(node.label))));
            }
            let is_root = count == 0 && point == 0;
            if !(has(IS_NO_MOVE) && has(IS_LEAF) && node.comment.is_empty()) || is_root {
                if !is_root {
                    parent =
                        (game.push(parent.0, Some((parent.1, played)), at)?, parent.1.opponent());
                }
                game.tree.set_comment(parent.0, &self.comment(&node));
                game.tree.set_property(parent.0, "TR", name.filter(|_| has(IS_MARKED)));
            }
            if has(IS_LEAF) {
                parent = branch_points.pop().unwrap_or(parent);
            }
        }
        if !branch_points.is_empty() {
            let cause = "the file ends before its last variation";
            game.warnings.push(ParseError::damaged(self.bytes.len(), cause));
        }
        labels.sort_by_key(|&(id, _)| id);
        for of_node in labels.chunk_by(|a, b| a.0 == b.0) {
            game.tree.set_property(of_node[0].0, "LB", of_node.iter().map(|(_, label)| label));
        }
        Ok(game)
    }

    /// A backspace separates a comment's title from its body.
    fn comment(&self, node: &Node) -> String {
        let swedish = |&byte: &u8| {
            let ascii = char::from(byte & 0x7f);
            r"[\]{|}"
                .chars()
                .zip("ÄÖÅäöå".chars())
                .find(|pair| pair.0 == ascii)
                .map_or(ascii, |pair| pair.1)
        };
        let text = match node.flags & HAS_OLD_COMMENT {
            0 => self.encoding.text(node.comment),
            _ => node.comment.iter().map(swedish).collect(),
        };
        text.replace('\u{8}', "\n").trim().to_owned()
    }
}

fn nodes(bytes: &[u8]) -> impl Iterator<Item = Result<Node<'_>, ParseError>> {
    let mut rest =
        if bytes.starts_with(SIGNATURE) { bytes.get(HEADER..).unwrap_or_default() } else { bytes };
    std::iter::from_fn(move || {
        let at = Some(bytes.len() - rest.len()).filter(|_| !rest.is_empty())?;
        Some(read_node(&mut rest, at).ok_or_else(|| {
            rest = &[];
            ParseError::damaged(at, "the file ends inside a node")
        }))
    })
}

fn read_node<'a>(rest: &mut &'a [u8], at: usize) -> Option<Node<'a>> {
    let mut pair = || <[u8; 2]>::try_from(rest.split_off(..2)?).ok();
    let [point, flags] = pair()?;
    let mut flags = u32::from(flags);
    if flags & HAS_EXTENSION != 0 {
        flags |= u32::from(u16::from_be_bytes(pair()?)) << 8;
    }
    let mut text = |is_last: fn(&u8) -> bool| {
        let last = rest.iter().position(is_last)?;
        let padded = rest.split_off(..(last + 2) & !1)?;
        Some(&padded[..last + usize::from(padded[last] != 0)])
    };
    let comment = match flags {
        _ if flags & HAS_OLD_COMMENT != 0 => text(|byte| !byte.is_ascii())?,
        _ if flags & HAS_COMMENT != 0 => text(|&byte| byte == 0)?,
        _ => &[],
    };
    let label = if flags & HAS_LABEL != 0 { text(|&byte| byte == 0)? } else { &[] };
    Some(Node { at, point, flags, comment, label })
}
