//! `solve`: exact scores for a file of Reversi positions.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use heibai_protocol::{Choice, Error, Line};
use heibai_rules::reversi::Problem;
use heibai_rules::{GameKind, Rules};
use heibai_search::Searcher;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::commands::input::InputFlags;
use crate::eprint_line;
use crate::flags::{Flags, WrongUsage};
use crate::print_line;
use crate::session::per_second;

const HEADING: &str = "    #  empties  score  move          nodes        ms";

const EXAMPLES: &str = "\
Examples:
  echo 1ooooooo/xxxxxxxo/xxxxxxxo/xxxxxxxo/xxxxxxxo/xxxxxxxo/xxxxxxxo/1xxxxxxo o | heibai-engine solve -
  heibai-engine solve endgames.obf --json --threads 4 --hash 256
      Solve a file of yours, with more power";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A position a line, as OBF or a FEN, or - for standard input
    file: PathBuf,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: InputFlags,
}

/// One position's result. The serialized fields are those of `--json`.
#[derive(serde::Serialize)]
struct Row {
    index: usize,
    score: i32,
    #[serde(rename = "move")]
    best: String,
    nodes: u64,
    ms: u128,
    #[serde(skip)]
    elapsed: Duration,
    #[serde(skip)]
    empties: u32,
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<()> {
    let session = flags.session()?;
    let game = session.variant().game();
    ensure!(game == GameKind::Reversi, WrongUsage(format!("solve is for reversi, and not {game}")));
    let mut searcher = session.searcher;
    let text = arguments.reading.read_text(&arguments.file)?;
    let count = count_problems(&text).with_context(|| arguments.file.display().to_string())?;
    if !arguments.json {
        print_line(HEADING)?;
    }
    let progress = progress_bar(count)?;
    let (mut nodes, mut elapsed, mut mismatches) = (0, Duration::ZERO, 0);
    for (index, problem) in (1..).zip(problems(&text)) {
        let problem = problem?;
        progress.set_message(format!("{} empties", problem.position.board().empty_count()));
        let row = solve(&mut searcher, index, &problem);
        let line = if arguments.json { serde_json::to_string(&row)? } else { row.as_text() };
        progress.suspend(|| print_line(line))?;
        if let Some(stated) = problem.stated_score().filter(|&stated| stated != row.score) {
            mismatches += 1;
            let mismatch = format!(
                "position {index}: the file states {stated:+}, but the score is {:+}",
                row.score
            );
            progress.suspend(|| eprint_line(mismatch));
        }
        nodes += row.nodes;
        elapsed += row.elapsed;
        progress.inc(1);
    }
    progress.finish_and_clear();
    if !arguments.json {
        let (millis, speed) = (elapsed.as_millis(), per_second(nodes, elapsed));
        print_line(format_args!("total{nodes:>37}{millis:>10}  ({speed} nodes a second)"))?;
    }
    ensure!(mismatches == 0, "{mismatches} of {count} scores differ from the file's");
    Ok(())
}

/// Every line is checked before any is solved, so that a slip does not end a long run halfway.
fn count_problems(text: &str) -> Result<usize> {
    let count = problems(text).try_fold(0, |count, problem| problem.map(|_| count + 1))?;
    ensure!(count > 0, "it holds no positions");
    Ok(count)
}

fn problems(text: &str) -> impl Iterator<Item = Result<Problem>> {
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !is_blank_or_comment(line))
        .map(|(number, line)| read_problem(line).with_context(|| format!("line {number}")))
}

fn is_blank_or_comment(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || ";,\"".contains(c));
    text.is_empty() || text.starts_with(['%', '#'])
}

/// A spreadsheet saves OBF's fields in quotes, or apart by tabs or commas.
fn read_problem(line: &str) -> Result<Problem> {
    ensure!(line.len() <= Line::LIMIT, Error::LineTooLong);
    let as_obf = || line.replace('"', "").replace(['\t', ','], ";");
    Ok(line.parse::<Problem>().or_else(|cause| as_obf().parse().map_err(|_| cause))?)
}

/// Each position starts from an empty table, so that its figures do not depend on its neighbours.
fn solve(searcher: &mut Searcher, index: usize, problem: &Problem) -> Row {
    let position = &problem.position;
    searcher.new_game();
    let started = Instant::now();
    let solution = searcher.solve(position);
    let elapsed = started.elapsed();
    Row {
        index,
        score: solution.score,
        best: solution.best.map_or(Choice::None, Choice::Move).name(position.variant()),
        nodes: solution.nodes,
        ms: elapsed.as_millis(),
        elapsed,
        empties: position.board().empty_count(),
    }
}

impl Row {
    fn as_text(&self) -> String {
        let Self { index, score, best, nodes, ms, empties, .. } = self;
        format!("{index:>5}{empties:>9}{score:>+7}  {best:<4}{nodes:>15}{ms:>10}")
    }
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(positions: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(
        "{spinner} {bar:30} {pos}/{len} solved, {elapsed}, now {msg}",
    )?;
    let bar =
        ProgressBar::new(positions as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    Ok(bar)
}
