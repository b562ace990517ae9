//! The figure that a benchmark reports for several rounds.

/// The middle value, or the higher of the middle two.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
