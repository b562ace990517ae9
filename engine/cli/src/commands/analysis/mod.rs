//! `analysis`: KataGo's JSON analysis protocol, on standard input and output.

mod query;
mod queue;
mod response;

use std::io::{self, BufReader};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use heibai_neural::Symmetry;
use heibai_protocol::{Line, LineReader};
use heibai_search::{Limits, Report};
use serde::Deserialize;
use serde_json::{Value, json};

use self::query::{Job, Query};
use self::queue::{Queue, Turn};
use self::response::Responses;
use crate::flags::Flags;
use crate::session::Session;
use crate::{VERSION, print_line, with_causes};

pub const EXAMPLES: &str = "\
Examples:
  heibai-engine analysis
  heibai-engine analysis --threads 4 --hash 512
      In KaTrain, give either as the custom engine command";

/// The candidates that a response holds at most, unless `MultiPV` is set.
const LINES: usize = 20;

pub fn run(flags: &Flags) -> Result<()> {
    let mut session = flags.session_with(&[("Game", "go"), ("MultiPV", &LINES.to_string())])?;
    let queue = Arc::new(Queue::default());
    let filled = Arc::clone(&queue);
    let read = move || {
        // A failure to answer means that nobody is listening.
        let _ = read_queries(&filled);
        let _ = answer_dropped(&filled.close());
    };
    thread::Builder::new().spawn(read).context("cannot start the thread that reads input")?;
    while let Some(turn) = queue.next() {
        let response = search(&mut session, &turn)?;
        if queue.finish() {
            print_line(response)?;
        }
    }
    Ok(())
}

fn read_queries(queue: &Queue) -> io::Result<()> {
    let lines = LineReader::new(BufReader::new(io::stdin())).map_while(Result::ok);
    for line in lines.filter(|line| line.is_too_long || !line.text.trim().is_empty()) {
        let parse = |line: &Line| anyhow::Ok(serde_json::from_str::<Value>(line.whole()?)?);
        match parse(&line) {
            Err(error) => print_line(json!({ "error": with_causes(&error) }))?,
            Ok(request) => {
                if let Err(error) = accept(&request, queue) {
                    print_line(json!({ "id": request["id"], "error": with_causes(&error) }))?;
                }
            }
        }
    }
    Ok(())
}

/// Queues a query, or carries out an action and repeats it as its answer.
fn accept(request: &Value, queue: &Queue) -> Result<()> {
    let Some(action) = request["action"].as_str() else {
        queue.add(Query::deserialize(request)?.into_jobs()?);
        return Ok(());
    };
    let (mut answer, mut dropped) = (request.clone(), Vec::new());
    let is_named = |job: &Job| {
        let turns = request["turnNumbers"].as_array();
        turns.is_none_or(|turns| turns.contains(&job.turn.into()))
    };
    match action {
        "query_version" => (answer["version"], answer["git_hash"]) = (VERSION.into(), "".into()),
        "clear_cache" => queue.clear_cache(),
        "terminate_all" => dropped = queue.terminate(is_named),
        "terminate" => {
            let id = request["terminateId"].as_str().context("terminateId is missing")?;
            dropped = queue.terminate(|job| job.query.id == id && is_named(job));
        }
        _ => bail!("the action '{action:.40}' is not supported"),
    }
    print_line(answer)?;
    Ok(answer_dropped(&dropped)?)
}

fn answer_dropped(jobs: &[Arc<Job>]) -> io::Result<()> {
    jobs.iter().try_for_each(|job| print_line(response::without_results(job)))
}

/// Prints the responses during the search, and returns the last one.
fn search(session: &mut Session, Turn { job, stop, clears_cache }: &Turn) -> io::Result<Value> {
    if *clears_cache {
        session.searcher.new_game();
    }
    let query = &job.query;
    session.game = job.game();
    let raw = query.include_policy.then(|| session.raw_evaluation(Symmetry::default()).ok());
    let policy = raw.flatten().map(|raw| raw.policy.iter().map(|it| it.unwrap_or(-1.0)).collect());
    let responses = Responses { job, position: session.game.position(), policy };

    let (interval, mut limits) = (query.report_interval(), Limits::default());
    limits.nodes = Some(query.visits());
    // An infinite search with a node limit ends at the limit, and reports by the clock until then.
    limits.infinite = interval.is_some();
    limits.move_time = query.time();
    limits.search_moves = query.allowed_moves(responses.position);
    let settings = &mut session.searcher.settings;
    settings.report_ownership = query.include_ownership;
    settings.report_interval = interval.unwrap_or(Duration::MAX);

    let (mut lines, mut printed) = (Vec::<Report>::new(), Ok(Instant::now()));
    session.searcher.search(&session.game, &limits, stop, &mut |report| {
        if report.rank == 1 {
            let is_due = |at: &Instant| interval.is_some_and(|it| at.elapsed() >= it / 2);
            if !lines.is_empty() && printed.as_ref().is_ok_and(is_due) {
                printed = print_line(responses.of(&lines, true)).map(|()| Instant::now());
                if printed.is_err() {
                    stop.raise();
                }
            }
            lines.clear();
        }
        lines.push(report.clone());
    });
    printed.map(|_| responses.of(&lines, false))
}
