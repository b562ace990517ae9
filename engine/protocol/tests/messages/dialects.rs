//! NBoard's and GTP's messages, and telling the dialects apart.

use std::time::Duration;

use heibai_protocol::{Dialect, Error, Line, gtp, nboard};
use heibai_rules::{GameKind, Variant};

#[test]
fn the_first_line_tells_the_dialect() {
    for (line, dialect) in [
        ("nboard 2", Some(Dialect::NBoard)),
        ("protocol_version", Some(Dialect::Gtp)),
        ("7 NAME # who?", Some(Dialect::Gtp)),
        ("kgs-rules chinese", Some(Dialect::Gtp)),
        ("1 quit", Some(Dialect::Gtp)),
        ("ABOUT", Some(Dialect::Gomocup)),
        ("info rule 4", Some(Dialect::Gomocup)),
        ("Start 15", Some(Dialect::Gomocup)),
        ("quit", Some(Dialect::Ugi)),
        ("position startpos", Some(Dialect::Ugi)),
        ("12345", Some(Dialect::Ugi)),
        ("nonsense", Some(Dialect::Ugi)),
        (" \t", None),
        ("# a comment", None),
    ] {
        assert_eq!(Dialect::detect(line), dialect, "{line}");
    }
    for &dialect in Dialect::ALL {
        assert_eq!(dialect.to_string().parse(), Ok(dialect));
    }
}

#[test]
fn nboard_messages_are_written_as_they_were_read() {
    for line in ["nboard 2", "set depth 6", "move F5", "move PA//1.500", "hint 3", "go", "ping 4"] {
        assert_eq!(nboard::Command::parse(line).unwrap().unwrap().to_string(), line);
    }
    for line in [
        "=== F5",
        "=== PA//0.010",
        "=== F5/-1.25/2.000",
        "search F5D6PA -0.50 0 12",
        "search A1 4.00 0 100%",
        "analysis 3 -2.00",
        "nodestats 99 0.250",
        "pong 4",
        "learned",
        "status",
        "set myname Some Engine",
    ] {
        assert_eq!(nboard::Reply::parse(line).unwrap().unwrap().to_string(), line);
    }
}

#[test]
fn nboard_engines_differ_in_their_spelling() {
    let read = |line| nboard::Reply::parse(line).unwrap().unwrap().to_string();
    assert_eq!(read("=== d6 -1.00 0.0"), "=== D6/-1.00/0.000");
    assert_eq!(read("book F5-d6 +1.5,2 80 22 some text"), "search F5D6 1.50 0 22");
    assert_eq!(read("search f5 2 0 93%"), "search F5 2.00 0 100%W");
    assert_eq!(nboard::Reply::parse("search in progress"), Ok(None));
    assert!(nboard::Reply::parse("=== Z9").is_err());
    assert_eq!(nboard::Command::parse("set contempt 0"), Ok(None));
    assert_eq!(nboard::Command::parse("f5"), nboard::Command::parse("move F5/1.0"));
}

#[test]
fn gtp_commands_are_written_as_they_were_read() {
    let variant = Variant::default();
    for line in [
        "name",
        "known_command undo",
        "boardsize 8",
        "komi 6.5",
        "play black f5",
        "play white pass",
        "genmove white",
        "reg_genmove black",
        "time_settings 300 30 5",
        "time_left black 12 0",
        "set_game Othello",
        "gogui-rules_legal_moves",
    ] {
        assert_eq!(gtp::Command::parse(line, variant).unwrap().to_line(variant), line);
    }
    let late = gtp::Command::parse("time_left W -3 0", variant).unwrap();
    assert!(matches!(late, gtp::Command::TimeLeft { time: Duration::ZERO, .. }));
    assert!(gtp::Command::parse("time_left w NaN 0", variant).is_err());
    assert!(gtp::Command::parse("komi NaN", variant).is_err());
}

#[test]
fn gos_gtp_commands_are_written_as_they_were_read() {
    let variant = Variant::new(GameKind::Go);
    for line in [
        "fixed_handicap 9",
        "place_free_handicap 2",
        "set_free_handicap d4 q16",
        "final_status_list seki",
        "loadsgf 1.sgf",
        "loadsgf my games/1.sgf 30",
        "kgs-rules japanese",
        "kgs-time_settings byoyomi 600 30 5",
        "lz-analyze",
        "lz-genmove_analyze white 50 minmoves 2 maxmoves 3 avoid white a1,pass 1",
    ] {
        assert_eq!(gtp::Command::parse(line, variant).unwrap().to_line(variant), line);
    }
}

#[test]
fn gtp_time_settings_have_many_spellings() {
    let read = |line| gtp::Command::parse(line, Variant::default()).unwrap();
    for (line, meaning) in [
        ("time_settings 60 1 0", "kgs-time_settings none"),
        ("time_settings 0 0 0", "kgs-time_settings none"),
        ("time_settings 60 0 5", "kgs-time_settings absolute 60"),
        ("kgs-time_settings byoyomi 60 30 0", "kgs-time_settings absolute 60"),
        ("kgs-time_settings canadian 60 30 5", "time_settings 60 30 5"),
    ] {
        assert_eq!(read(line), read(meaning));
    }
}

#[test]
fn gtp_requests_lose_comments_and_control_characters() {
    let request = gtp::Request::parse("12\tplay b\u{7} f5 # a comment\r");
    assert_eq!(request, Some(gtp::Request { id: Some(12), text: "play b f5".into() }));
    assert_eq!(gtp::Request::parse("  # only a comment"), None);
}

#[test]
fn gtp_responses_end_at_an_empty_line() {
    let sent = gtp::Response { id: Some(3), result: Ok("\n a\n\n b".into()) };
    assert_eq!(sent.to_string(), "=3 \n a\n b\n");

    let mut reader = gtp::ResponseReader::default();
    let lines = "a banner\n\n=3\n a\n b\n\n? illegal move\n\n".lines();
    let responses: Vec<_> = lines.filter_map(|line| reader.push(line).unwrap()).collect();
    let results: Vec<_> = responses.into_iter().map(|read| (read.id, read.result)).collect();
    assert_eq!(results, [(Some(3), Ok("\n a\n b".into())), (None, Err("illegal move".into()))]);
}

#[test]
fn an_endless_gtp_response_is_refused() {
    let mut reader = gtp::ResponseReader::default();
    assert_eq!(reader.push("= start"), Ok(None));
    assert_eq!(reader.push(&"x".repeat(Line::LIMIT)), Err(Error::ResponseTooLong));
}
