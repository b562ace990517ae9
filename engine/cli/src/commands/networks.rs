//! `networks`: lists the Go networks that can be named, and fetches one.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;

use crate::networks::{BUILTIN, CREDIT, LICENCE_PAGE, NONE, PUBLISHED, Published, download};
use crate::{eprint_line, print_line};

const EXAMPLES: &str = "\
Examples:
  heibai-engine networks
  heibai-engine networks get small
      Then `--network small` uses it

Networks are kept in the user's data folder, or else in the one that HEIBAI_NETWORKS names.";

const JSON_INTERVAL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print JSON Lines: one for each network, and while fetching {"received":N,"bytes":N}
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Fetch one of KataGo's networks from its makers' address
    Get {
        #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(PUBLISHED.map(|it| it.name)))]
        name: String,
        /// Fetch the same file from this address
        #[arg(long, value_name = "URL")]
        from: Option<String>,
    },
}

pub fn run(Arguments { action, json }: &Arguments) -> Result<()> {
    let Some(Action::Get { name, from }) = action else { return list(*json) };
    let network = Published::named(name).context("unknown network")?;
    let (path, url) = (network.path()?, from.as_deref().unwrap_or(network.url));
    if !download::is_intact(network, &path) {
        if !json {
            eprint_line(format_args!("{}, by {CREDIT}", network.file_name()));
            eprint_line(format_args!("Licence: {}, at {LICENCE_PAGE}", network.licence));
        }
        let style = ProgressStyle::with_template("{bar:30} {bytes} of {total_bytes}, {eta} left")?;
        let bar = if *json { ProgressBar::hidden() } else { ProgressBar::new(network.bytes) };
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        let mut next_line = Instant::now();
        let mut progress = |received| {
            bar.set_position(received);
            if *json && Instant::now() >= next_line {
                next_line = Instant::now() + JSON_INTERVAL;
                print_line(json!({ "received": received, "bytes": network.bytes }))?;
            }
            Ok(())
        };
        download::fetch(network, url, &path, &mut progress)
            .with_context(|| format!("cannot fetch {url}"))?;
    }
    if *json { describe(network) } else { Ok(print_line(path.display())?) }
}

fn list(json: bool) -> Result<()> {
    if json {
        return PUBLISHED.iter().try_for_each(describe);
    }
    print_line(format_args!("{BUILTIN:8} Heibai's own small network, which is the default"))?;
    print_line(format_args!("{NONE:8} playouts"))?;
    for network @ Published { name, bytes, licence, .. } in &PUBLISHED {
        let state = if network.path()?.exists() { "fetched" } else { "not fetched" };
        let (file, megabytes) = (network.file_name(), bytes / 1_000_000);
        print_line(format_args!("{name:8} {file}, {megabytes} MB, {licence}, {state}"))?;
    }
    Ok(print_line(format_args!("\nKataGo's networks are by {CREDIT}. See {LICENCE_PAGE}"))?)
}

fn describe(network: &Published) -> Result<()> {
    let path = network.path()?;
    Ok(print_line(json!({
        "name": network.name,
        "file": network.file_name(),
        "url": network.url,
        "bytes": network.bytes,
        "sha256": network.sha256,
        "licence": network.licence,
        "licence_url": LICENCE_PAGE,
        "credit": CREDIT,
        "fetched": path.exists(),
        "path": path.to_string_lossy(),
    }))?)
}
