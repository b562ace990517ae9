//! Writes a tree as FF[4] in UTF-8.

use heibai_rules::Move;

use super::root;
use crate::tree::{Piece, points};
use crate::{Node, NodeId, Tree};

/// A line is ended before the first node that would start past this many bytes.
const LINE_WIDTH: usize = 72;

enum Step {
    Node(NodeId),
    Open,
    Close,
}

impl Tree {
    /// The whole record as SGF text, with a line end after it.
    pub fn to_sgf(&self) -> String {
        let mut text = String::from("(");
        let mut line_start = 0;
        let mut steps = vec![Step::Close, Step::Node(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            let is_full = text.len() - line_start > LINE_WIDTH || line_start == 0 && text.len() > 1;
            if matches!(step, Step::Open) || is_full && matches!(step, Step::Node(_)) {
                text.push('\n');
                line_start = text.len();
            }
            match step {
                Step::Open => text.push('('),
                Step::Close => text.push(')'),
                Step::Node(id) => {
                    text.push(';');
                    if id == NodeId::ROOT {
                        self.write_variant(&mut text);
                    }
                    write_node(&self[id], &mut text);
                    match self[id].children() {
                        &[only] => steps.push(Step::Node(only)),
                        children => steps.extend(
                            (children.iter().rev())
                                .flat_map(|&child| [Step::Close, Step::Node(child), Step::Open]),
                        ),
                    }
                }
            }
        }
        text + "\n"
    }

    /// The root's own wording of any of these is written with its other properties.
    fn write_variant(&self, text: &mut String) {
        let format = [("FF", "4"), ("CA", "UTF-8"), ("AP", root::APPLICATION)];
        let format = format.into_iter().map(|(name, value)| (name, value.to_owned()));
        for (name, value) in format.chain(root::write(self)) {
            if self[NodeId::ROOT].property(name).is_none() {
                text.push_str(name);
                write_value(&value, text);
            }
        }
    }
}

fn write_node(node: &Node, text: &mut String) {
    if let Some((color, played)) = node.played() {
        let value = match played {
            Move::Place(point) => points::name(point),
            Move::Pass => String::new(),
        };
        text.push_str(points::letter(color));
        write_value(&value, text);
    }
    for piece in node.properties().pieces() {
        match piece {
            Piece::Name(name) => text.push_str(name),
            Piece::Value { spelling: Some(spelling), .. } => text.extend(["[", spelling, "]"]),
            Piece::Value { text: value, .. } => write_value(value, text),
        }
    }
}

fn write_value(value: &str, text: &mut String) {
    text.push('[');
    for character in value.chars() {
        if matches!(character, ']' | '\\') {
            text.push('\\');
        }
        text.push(character);
    }
    text.push(']');
}
