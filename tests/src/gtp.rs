//! Talks GTP to an engine, ours or another.

use std::collections::BTreeMap;

use crate::Conversation;

impl Conversation {
    /// The answer to a GTP command that succeeds, on one line.
    pub fn ask(&mut self, command: &str) -> String {
        let answer = self.send(command).until("").join(" ");
        answer.strip_prefix('=').unwrap_or_else(|| panic!("{command}: {answer}")).trim().to_owned()
    }

    /// The numbers after each keyword of `kata-raw-nn`'s answer. An illegal move's prior is NaN.
    pub fn raw_nn(&mut self, symmetry: u8) -> BTreeMap<String, Vec<f64>> {
        let (mut fields, mut key) = (BTreeMap::<_, Vec<_>>::new(), "");
        let answer = self.ask(&format!("kata-raw-nn {symmetry}"));
        for word in answer.split_whitespace() {
            match word.parse() {
                Ok(number) => fields.entry(key.to_owned()).or_default().push(number),
                Err(_) => key = word,
            }
        }
        fields
    }
}

/// Each field of `kata-raw-nn` that must equal KataGo's, with its tolerance.
pub const RAW_NN_TOLERANCES: [(&str, f64); 5] = [
    ("policy", 0.002),
    ("policyPass", 0.002),
    ("whiteWin", 0.002),
    ("whiteLead", 0.05),
    ("whiteOwnership", 0.01),
];

/// The largest difference between two lists. It is infinite unless their NaNs match.
pub fn largest_difference(ours: &[f64], theirs: &[f64]) -> f64 {
    assert_eq!(ours.len(), theirs.len());
    let difference = |(a, b): (&f64, &f64)| match (a.is_nan(), b.is_nan()) {
        (false, false) => (a - b).abs(),
        (true, true) => 0.0,
        _ => f64::INFINITY,
    };
    ours.iter().zip(theirs).map(difference).fold(0.0, f64::max)
}
