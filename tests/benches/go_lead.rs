//! How far the score lead of a review is from a stronger network's, on people's games of Go.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use heibai_protocol::client::{Client, Engine, Setup};
use heibai_protocol::{Dialect, Info, Limits, Score};
use heibai_records::Tree;
use heibai_rules::Game;
use heibai_tests::{engine, repository};

/// What a normal review gives the built-in network on 19x19, and the stronger one here.
const VISITS: u64 = 100;
/// What it gives playouts.
const PLAYOUTS: u64 = 2_000;
const MOVES_BETWEEN_POSITIONS: usize = 30;

#[derive(Parser)]
struct Arguments {
    /// The stronger network
    #[arg(long)]
    network: Option<PathBuf>,
    /// The command of a UGI engine that uses playouts
    #[arg(long)]
    peer: Option<String>,
    /// SGF files of one game each
    records: Vec<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { network: Some(network), peer, records, .. } = Arguments::parse() else {
        eprintln!("passed over: give --network and records (see docs/benchmarks.md)");
        return Ok(());
    };
    let mut positions = Vec::new();
    for path in &records {
        let tree = Tree::from_sgf(&fs::read_to_string(repository().join(path))?)?;
        let nodes = tree.main_line().step_by(MOVES_BETWEEN_POSITIONS).skip(1);
        let games = nodes.map(|node| tree.game_at(node));
        positions.extend(games.filter(|game| game.position().outcome().is_none()));
    }
    println!("{} positions of {} games", positions.len(), records.len());

    let ours = Engine::new(engine().get_program(), Dialect::Ugi);
    let mut stronger = ours.clone();
    stronger.args = vec!["--network".into(), repository().join(network).display().to_string()];
    let reference = leads(&stronger, VISITS, &positions)?;
    let peer = peer.map(|line| Engine::from_command_line(&line, Dialect::Ugi)).transpose()?;
    let peer = peer.map(|peer| ("peer", peer, PLAYOUTS));
    for (name, engine, nodes) in [("heibai", ours, VISITS)].into_iter().chain(peer) {
        let leads = leads(&engine, nodes, &positions)?;
        let sum: f64 = leads.iter().zip(&reference).map(|(a, b)| (a - b).abs()).sum();
        println!("{name}: {:.2} points from the network's lead", sum / leads.len() as f64);
    }
    Ok(())
}

fn leads(engine: &Engine, nodes: u64, positions: &[Game]) -> Result<Vec<f64>> {
    let mut client = Client::start(engine, Setup::default())?;
    let limits = Limits::default().with_nodes(nodes);
    let lead = |game: &Game| {
        let mut score = None;
        client.new_game(game.variant())?;
        client.analyze(game, 1, &limits, None, &mut |info: &Info| score = info.score)?;
        let Score::Centi(centi) = score.context("no score")? else { anyhow::bail!("no lead") };
        Ok(f64::from(centi) / 100.0)
    };
    positions.iter().map(lead).collect()
}
