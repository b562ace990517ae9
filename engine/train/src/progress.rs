//! Progress on standard error: a bar on a terminal, and a line for each step elsewhere.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(step: String, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(length as u64).with_style(style.expect("the template is valid"));
    if bar.is_hidden() {
        eprintln!("{step}");
    }
    bar.with_message(step).with_finish(ProgressFinish::AndClear)
}
