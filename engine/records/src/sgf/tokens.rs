//! SGF's syntax: brackets, and nodes with their properties.

use crate::brackets::is_filler;
use crate::error::ParseError;
use crate::tree::{Property, Value};
use crate::{Reason, limits};

pub enum Token {
    Open,
    Close,
    /// Each property comes with its offset.
    Node(Vec<(usize, Property)>),
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next token and its offset. The text may not end here.
    pub fn next(&mut self) -> Result<(usize, Token), ParseError> {
        let next = self.peek();
        let at = self.at;
        let token = match next {
            Some(bracket @ ('(' | ')')) => {
                self.at += 1;
                if bracket == '(' { Token::Open } else { Token::Close }
            }
            Some(first) if first == ';' || first.is_ascii_alphabetic() => {
                self.at += usize::from(first == ';');
                Token::Node(self.properties()?)
            }
            Some(other) => {
                let cause = format!("expected a property, ';', '(' or ')', found {other:?}");
                return Err(ParseError::damaged(at, cause));
            }
            None => {
                return Err(ParseError::damaged(self.text.trim_end().len(), Reason::CutShort));
            }
        };
        Ok((at, token))
    }

    fn peek(&mut self) -> Option<char> {
        let mut rest = self.rest().trim_start_matches(is_filler);
        // A record that was cut out of a server's JSON still has its line ends spelled out.
        while let Some(after) = rest.strip_prefix("\\r").or_else(|| rest.strip_prefix("\\n")) {
            rest = after.trim_start_matches(is_filler);
        }
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn properties(&mut self) -> Result<Vec<(usize, Property)>, ParseError> {
        let (mut properties, mut count) = (Vec::new(), 0);
        while self.peek().is_some_and(|first| first.is_ascii_alphabetic()) {
            let at = self.at;
            let length = self.rest().bytes().take_while(u8::is_ascii_alphanumeric).count();
            let spelling = &self.rest()[..length];
            self.at += length;
            let mut values = Vec::with_capacity(1);
            while self.peek() == Some('[') {
                count += 1;
                limits::VALUES.check(count, self.at)?;
                values.push(self.value()?);
            }
            if values.is_empty() {
                return Err(ParseError::damaged(
                    at,
                    format!("expected '[' after '{spelling:.24}'"),
                ));
            }
            properties.push((at, Property { name: name_of(spelling), values }));
        }
        Ok(properties)
    }

    fn value(&mut self) -> Result<Value, ParseError> {
        let unclosed = || ParseError::damaged(self.at, Reason::UnclosedBracket);
        let inside = &self.rest()[1..];
        let (mut text, mut rest, mut escapes_colon) = (String::new(), inside, false);
        loop {
            let stop = rest.bytes().position(|byte| matches!(byte, b']' | b'\\'));
            let (plain, special) = rest.split_at(stop.ok_or_else(unclosed)?);
            text.push_str(plain);
            let mut after = special.chars();
            if after.next() == Some(']') {
                self.at = self.text.len() - after.as_str().len();
                let spelling = &inside[..inside.len() - special.len()];
                return Ok(Value { text, spelling: escapes_colon.then(|| spelling.to_owned()) });
            }
            escapes_colon |= after.as_str().starts_with(':');
            // An escaped line end is a soft one, and stands for nothing.
            text.extend(after.next().filter(|&escaped| escaped != '\n'));
            rest = after.as_str();
        }
    }
}

/// Before FF[4], small letters could fill a name out: `AddBlack` is `AB`.
fn name_of(spelling: &str) -> String {
    let name: String = spelling.chars().filter(|letter| !letter.is_ascii_lowercase()).collect();
    let is_name = name.starts_with(|first: char| first.is_ascii_uppercase());
    if is_name { name } else { spelling.to_ascii_uppercase() }
}
