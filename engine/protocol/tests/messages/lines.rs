//! The line reader, and every parser on lines that make no sense.

use heibai_protocol::{Dialect, Line, LineReader, gomocup, gtp, nboard, ugi};
use heibai_rules::Variant;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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

const VOCABULARY: &str = "position startpos fen moves go depth searchmoves p1time setoption name \
    value option type spin combo var default info score cp pv string bestmove set game move === \
    search nodestats play time_left b = ? # (; ;) B[ TI[ BO[8 ] / : % f5 pa 0 -1 1e308 NaN \
    99999999999999999999 8/8/8/3ox3/3xo3/8/8/8 x é 黑 \
    turn 7,7 , rule timeout_turn \"";

fn nonsense() -> impl Strategy<Value = String> {
    let word = prop::sample::select(VOCABULARY.split(' ').collect::<Vec<_>>());
    let gap = prop::sample::select(vec![" ", " ", "", "\t", "\u{3000}"]);
    prop::collection::vec((word, gap), 0..9)
        .prop_map(|words| words.into_iter().flat_map(|(word, gap)| [word, gap]).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_line_panics_and_a_command_that_is_read_can_be_sent_on(line in nonsense()) {
        let variant = Variant::default();
        let _ = (Dialect::detect(&line), gtp::Command::parse(&line, variant));
        let _ = (ugi::Reply::parse(&line, variant), gtp::ResponseReader::default().push(&line));
        let _ = (nboard::Command::parse(&line), nboard::Reply::parse(&line));
        let _ = (gomocup::Command::parse(&line), gomocup::Reply::parse(&line));
        if let Ok(command) = ugi::Command::parse(&line, variant) {
            prop_assert!(ugi::Command::parse(&command.to_line(variant), variant).is_ok());
        }
    }
}
