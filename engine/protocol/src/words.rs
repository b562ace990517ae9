//! A cursor over the words of a line, which every dialect's parser uses.

use std::str::FromStr;
use std::time::Duration;

use heibai_rules::{Move, Variant};

use crate::Error;

/// What is left of a line. Keywords match in any letter case.
#[derive(Clone, Debug)]
pub(crate) struct Words<'a> {
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line.trim_matches(is_gap) }
    }

    /// The next word in lower case, or an empty string at the end.
    pub fn keyword(&mut self) -> String {
        self.next().unwrap_or_default().to_ascii_lowercase()
    }

    /// Takes the next word if it is `keyword`.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    /// Takes the next word if `read` makes something of it.
    pub fn next_if<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    pub fn required(&mut self, what: &'static str) -> Result<&'a str, Error> {
        self.next().ok_or(Error::Missing(what))
    }

    pub fn number<T: FromStr>(&mut self, what: &'static str) -> Result<T, Error> {
        let word = self.required(what)?;
        word.parse().map_err(|_| Error::invalid(what, word))
    }

    /// A number from 0 to `whole`, as a part of 1.
    pub fn share(&mut self, whole: f32) -> Option<f32> {
        let share = self.number::<f32>("share").ok()? / whole;
        (0.0..=1.0).contains(&share).then_some(share)
    }

    /// Takes words for as long as they are moves.
    pub fn moves(&mut self, variant: Variant) -> Vec<Move> {
        std::iter::from_fn(|| self.next_if(|word| variant.parse_move(word).ok())).collect()
    }

    /// Takes words for as long as they are numbers from -1 to 1.
    pub fn ownership(&mut self) -> Vec<f32> {
        let read = |word: &str| word.parse().ok().filter(|value: &f32| value.abs() <= 1.0);
        std::iter::from_fn(|| self.next_if(read)).collect()
    }

    /// A time in milliseconds. A clock that has run out may be negative, which reads as zero.
    pub fn millis(&mut self, what: &'static str) -> Result<Duration, Error> {
        let millis = self.number::<i128>(what)?.max(0);
        Ok(Duration::from_millis(millis.try_into().unwrap_or(u64::MAX)))
    }

    /// A time in seconds, which may have a fraction. A negative one reads as zero.
    pub fn seconds(&mut self, what: &'static str) -> Result<Duration, Error> {
        let word = self.required(what)?;
        let seconds = word.parse().ok().map(|seconds: f64| seconds.clamp(0.0, f64::MAX));
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.ok_or_else(|| Error::invalid(what, word))
    }

    /// The item of `known` that the next word names.
    pub fn one_of<T: Copy>(
        &mut self,
        what: &'static str,
        known: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Result<T, Error> {
        let word = self.required(what)?;
        let names = || known.iter().map(|&item| name_of(item));
        let index = names().position(|name| name.eq_ignore_ascii_case(word));
        index.map(|index| known[index]).ok_or_else(|| {
            let expected = names().collect::<Vec<_>>().join(", ");
            Error::UnknownName { what, name: word.to_owned(), expected }
        })
    }

    /// Takes the text before `keyword`, and the keyword. Without one, takes everything.
    pub fn until(&mut self, keyword: &str) -> &'a str {
        let all = self.rest;
        loop {
            let before = all[..all.len() - self.rest.len()].trim_end_matches(is_gap);
            if self.next().is_none_or(|word| word.eq_ignore_ascii_case(keyword)) {
                return before;
            }
        }
    }

    /// Takes everything that is left.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Checks that nothing is left.
    pub fn finish(mut self) -> Result<(), Error> {
        self.next().map_or(Ok(()), |word| Err(Error::Unexpected(word.to_owned())))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (word, rest) = self.rest.split_once(is_gap).unwrap_or((self.rest, ""));
        self.rest = rest.trim_start_matches(is_gap);
        (!word.is_empty()).then_some(word)
    }
}

/// What parts two words. It includes all that [`one_line`] blanks, so that a message is written
/// with the words that it was read with.
pub(crate) fn is_gap(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// Free text made safe to stand in a line: it can neither end the line nor steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
