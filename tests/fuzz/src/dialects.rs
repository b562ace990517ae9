//! The four dialects, in both directions. Whatever is read from a line can be written as one line,
//! which reads as the same sort of message.

use std::fmt::Debug;
use std::mem::discriminant;

use heibai_protocol::{Dialect, LineReader, gomocup, gtp, nboard, ugi};
use heibai_rules::{GameKind, Variant};

use crate::variants;

/// What a frontend says in the native protocol.
pub fn ugi_commands(bytes: &[u8]) {
    for (line, variant) in lines_in_each_variant(bytes, Dialect::Ugi) {
        let read = |line: &str| ugi::Command::parse(line, variant).ok();
        can_be_sent_on(&line, read, |command| command.to_line(variant));
    }
}

/// What an engine says in the native protocol.
pub fn ugi_replies(bytes: &[u8]) {
    for (line, variant) in lines_in_each_variant(bytes, Dialect::Ugi) {
        let read = |line: &str| ugi::Reply::parse(line, variant).ok()?;
        can_be_sent_on(&line, read, |reply| reply.to_line(variant));
    }
}

/// What a frontend says in NBoard.
pub fn nboard_commands(bytes: &[u8]) {
    for line in lines(bytes) {
        can_be_sent_on(&line, |line| nboard::Command::parse(line).ok()?, ToString::to_string);
    }
}

/// What an engine says in NBoard.
pub fn nboard_replies(bytes: &[u8]) {
    for line in lines(bytes) {
        can_be_sent_on(&line, |line| nboard::Reply::parse(line).ok()?, ToString::to_string);
    }
}

/// What a frontend says in GTP.
pub fn gtp_commands(bytes: &[u8]) {
    for (line, variant) in lines_in_each_variant(bytes, Dialect::Gtp) {
        let Some(request) = gtp::Request::parse(&line) else { continue };
        let read = |text: &str| gtp::Command::parse(text, variant).ok();
        can_be_sent_on(&request.text, read, |command| command.to_line(variant));
    }
}

/// What an engine says in GTP. A response that is written ends where it should, and nowhere before.
pub fn gtp_replies(bytes: &[u8]) {
    let mut reader = gtp::ResponseReader::default();
    for line in lines(bytes) {
        #[cfg(fuzzing)]
        heibai_protocol::fuzzing::read_analysis(&line);
        let Ok(Some(response)) = reader.push(&line) else { continue };
        let mut again = gtp::ResponseReader::default();
        for line in lines(response.to_string().as_bytes()) {
            assert_eq!(again.push(&line), Ok(None));
        }
        let read = again.push("").unwrap().unwrap();
        assert_eq!((read.id, read.result.is_ok()), (response.id, response.result.is_ok()));
    }
}

/// What a manager says in Gomocup. Its stones make a game that has them, or an error.
pub fn gomocup_commands(bytes: &[u8]) {
    let mut stones = Vec::new();
    for line in lines(bytes) {
        let read = |line: &str| gomocup::Command::parse(line).ok();
        can_be_sent_on(&line, read, ToString::to_string);
        if let Some(gomocup::Command::Stone(stone)) = read(&line) {
            stones.push(stone);
        }
    }
    for variant in variants().filter(|variant| variant.game() == GameKind::Gomoku) {
        let Ok(game) = gomocup::game_of(&stones, variant) else { continue };
        let mut on_board = stones.iter().filter(|stone| variant.contains(stone.point));
        assert!(on_board.all(|stone| game.position().stone(stone.point).is_some()));
    }
}

/// What an engine says in Gomocup.
pub fn gomocup_replies(bytes: &[u8]) {
    for line in lines(bytes) {
        can_be_sent_on(&line, |line| gomocup::Reply::parse(line).ok()?, ToString::to_string);
    }
}

fn can_be_sent_on<T: Debug>(
    line: &str,
    read: impl Fn(&str) -> Option<T>,
    write: impl Fn(&T) -> String,
) {
    let Some(message) = read(line) else { return };
    let written = write(&message);
    assert!(!written.contains(['\n', '\r']), "{message:?} is written as {written:?}");
    let again = read(&written);
    assert_eq!(
        again.as_ref().map(discriminant),
        Some(discriminant(&message)),
        "{message:?} is written as {written:?}, which reads as {again:?}"
    );
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let lines: Vec<_> = LineReader::new(bytes).map(|line| line.unwrap().text).collect();
    _ = lines.first().map(|first| Dialect::detect(first));
    lines
}

fn lines_in_each_variant(bytes: &[u8], dialect: Dialect) -> Vec<(String, Variant)> {
    let variants = || variants().filter(|variant| dialect.plays(variant.game()));
    let with_each = |line: String| variants().map(move |variant| (line.clone(), variant));
    lines(bytes).into_iter().flat_map(with_each).collect()
}
