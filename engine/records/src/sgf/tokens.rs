//! SGF's syntax: brackets, and nodes with their properties.

use super::value;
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
    /// The first text between the tokens that was skipped, with its offset.
    pub first_stray: Option<(usize, &'a str)>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, first_stray: None }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next token and its offset. The text may not end here.
    pub fn next(&mut self) -> Result<(usize, Token), ParseError> {
        let next = self.peek_past_stray_text();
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

    /// Skips lines without brackets, such as a row of dashes or a mail's page number.
    fn peek_past_stray_text(&mut self) -> Option<char> {
        while let Some(next) = self.peek().filter(|next| !matches!(next, ';' | '(' | ')')) {
            let rest = self.rest();
            let (stray, after) =
                rest.split_at(rest.find([';', '(', ')', '[', ']', '\n']).unwrap_or(rest.len()));
            if after.starts_with(']') || after.trim_start().starts_with('[') {
                return Some(next);
            }
            self.first_stray.get_or_insert((self.at, stray.trim_end()));
            self.at += stray.len();
        }
        self.peek()
    }

    fn properties(&mut self) -> Result<Vec<(usize, Property)>, ParseError> {
        let (mut properties, mut count) = (Vec::new(), 0);
        // A word straight after the `;` is a damaged move, and must not pass for stray text.
        let next = |tokens: &mut Self, is_first| {
            if is_first { tokens.peek() } else { tokens.peek_past_stray_text() }
        };
        while next(self, properties.is_empty()).is_some_and(|first| first.is_ascii_alphabetic()) {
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
        let end = value::end(self.text, self.at)
            .ok_or_else(|| ParseError::damaged(self.at, Reason::UnclosedBracket))?;
        let spelling = &self.text[self.at + 1..end];
        self.at = end + 1;
        let (mut text, mut rest, mut escapes_colon) = (String::new(), spelling, false);
        let mut has_bare_bracket = false;
        while let Some((plain, escaped)) = rest.split_once('\\') {
            let mut after = escaped.chars();
            escapes_colon |= escaped.starts_with(':');
            has_bare_bracket |= plain.contains(']');
            text.push_str(plain);
            // An escaped line end is a soft one, and stands for nothing.
            text.extend(after.next().filter(|&escaped| escaped != '\n'));
            rest = after.as_str();
        }
        let keeps_spelling = escapes_colon && !has_bare_bracket && !rest.contains(']');
        Ok(Value { text: text + rest, spelling: keeps_spelling.then(|| spelling.to_owned()) })
    }
}

/// Whether reading a game skips text between its tokens.
pub fn has_stray_text(game: &str) -> bool {
    let (mut tokens, mut depth) = (Tokens::new(game), 0_usize);
    while let Ok((_, token)) = tokens.next() {
        match token {
            Token::Open => depth += 1,
            Token::Close if depth <= 1 => break,
            Token::Close => depth -= 1,
            Token::Node(_) => {}
        }
    }
    tokens.first_stray.is_some()
}

/// Before FF[4], small letters could fill a name out: `AddBlack` is `AB`.
fn name_of(spelling: &str) -> String {
    let name: String = spelling.chars().filter(|letter| !letter.is_ascii_lowercase()).collect();
    let is_name = name.starts_with(|first: char| first.is_ascii_uppercase());
    if is_name { name } else { spelling.to_ascii_uppercase() }
}
