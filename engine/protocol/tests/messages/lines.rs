//! Lines, and the words in them.

use heibai_protocol::{Line, LineReader, gomocup, gtp, nboard, ugi};
use heibai_rules::{GameKind, Variant};

fn read(bytes: &[u8]) -> Vec<Line> {
    LineReader::new(bytes).map(Result::unwrap).collect()
}

#[test]
fn endings_marks_and_bad_bytes_are_cleaned_up() {
    let lines = read(b"\xef\xbb\xbfugi\r\n\nbad \xff\nlast");
    let texts: Vec<_> = lines.iter().map(|line| line.whole().unwrap()).collect();
    assert_eq!(texts, ["ugi", "", "bad \u{fffd}", "last"]);
}

#[test]
fn only_a_line_past_the_limit_is_cut_and_the_next_is_whole() {
    for ending in ["\n", "\r\n"] {
        for excess in [0, 1, 2, 3, Line::LIMIT] {
            let lines =
                read(format!("{}{ending}next", "x".repeat(Line::LIMIT + excess)).as_bytes());
            assert_eq!(lines.len(), 2);
            assert_eq!(lines[0].is_too_long, excess > 0);
            assert_eq!(lines[0].text.len() < 100, excess > 0);
            assert_eq!(lines[1].whole(), Ok("next"));
        }
    }
}

#[test]
fn a_control_character_parts_words_as_a_space_does() {
    let variant = Variant::new(GameKind::Go);
    for gap in ["\0", "\u{1b}", "\u{9f}", "\u{2028}"] {
        let [odd, plain] = [gap, " "].map(|gap| {
            let spaced = |line: &str| line.replace('_', gap);
            (
                gomocup::Command::parse(&spaced("_INFO_rule_4_")).unwrap(),
                ugi::Command::parse(&spaced("setoption name a__value_b_"), variant).unwrap(),
                gtp::Command::parse(&spaced("loadsgf a.sgf__3"), variant).unwrap(),
                nboard::Reply::parse(&spaced("pong_1")).unwrap().unwrap(),
            )
        });
        assert_eq!(odd, plain, "{gap:?}");
    }
}
