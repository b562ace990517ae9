//! `bench`: fixed work, whose node count marks a version of the search and whose speed a machine.

use std::time::Instant;

use anyhow::Result;
use heibai_search::GoEvaluator;

use crate::flags::Flags;
use crate::print_line;
use crate::session::per_second;

pub const EXAMPLES: &str = "\
Examples:
  heibai-engine bench
  heibai-engine bench --game gomoku --rules renju";

pub fn run(flags: &Flags) -> Result<()> {
    let mut session = flags.session()?;
    // A network's count of visits is set beforehand, and so marks no version of the search.
    if !flags.options().any(|(name, _)| name.eq_ignore_ascii_case("Network")) {
        session.searcher.settings.go_evaluator = GoEvaluator::Playouts;
    }
    print_line(format_args!("path {}", session.code_path()))?;
    let started = Instant::now();
    let nodes = session.searcher.bench(session.game.variant());
    let elapsed = started.elapsed();
    let (millis, speed) = (elapsed.as_millis(), per_second(nodes, elapsed));
    Ok(print_line(format_args!("nodes {nodes}\nms {millis}\nnps {speed}"))?)
}
