//! The fuzzer's way in to the readers that are not public.

use heibai_rules::{GameKind, Variant};

use crate::gtp::Analyzer;

/// Reads a line as a report of each family of GTP's analysis commands, and panics if a value that
/// it keeps is out of range.
pub fn read_analysis(line: &str) {
    for analyzer in Analyzer::ALL {
        let snapshot = analyzer.read(line, Variant::new(GameKind::Go));
        assert!(snapshot.ownership.iter().all(|share| share.abs() <= 1.0));
        for info in snapshot.lines {
            assert!(!info.line.is_empty());
            assert!(info.win_rate.iter().chain(&info.prior).all(|x| (0.0..=1.0).contains(x)));
        }
    }
}

#[test]
fn any_three_words_of_a_report_can_be_read() {
    let words = "info move D4 visits winrate prior scoreLead order pv ownership -3 NaN 1e39";
    for first in words.split(' ') {
        for second in words.split(' ') {
            for third in words.split(' ') {
                read_analysis(&format!("info move D4 {first} {second} {third}"));
            }
        }
    }
}
