//! Builds the opening book: the best few replies to each of the first moves, by each rule set.

use anyhow::{Context, Result};
use heibai_rules::{CodePath, Game, GameKind, Point, RuleSet};
use heibai_search::gomoku_training::{
    BOOK_HEADER, Cell, Model, ModelSearcher, RootMove, Score, SearchBoard, book_line, replies_in,
};

use super::variant_of;
use crate::progress;
use crate::workspace::{Paths, Workspace};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    paths: Paths,
    /// Nodes to search in each position
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
}

/// How many of the best moves are expanded after one stone, two and so on. Some are symmetric.
const WIDTHS: [usize; 4] = [10, 6, 2, 2];

/// Moves that lose no more than this are all played, for variety.
const NEAR_EQUAL: Score = 25;

pub fn build(options: &Options) -> Result<()> {
    let workspace =
        Workspace::open(&options.paths.dir, &format!("gomoku book, {} nodes", options.nodes))?;
    let mut book = format!("{BOOK_HEADER}\n").into_bytes();
    for &rules in GameKind::Gomoku.rule_sets() {
        book.extend(
            workspace.load_or_make(&format!("{rules}.book"), || lines_of(rules, options.nodes))?,
        );
    }
    Ok(heibai_records::save(&options.paths.out, &book)?)
}

fn lines_of(rules: RuleSet, nodes: u64) -> Result<Vec<u8>> {
    let mut searcher = ModelSearcher::new(Model::embedded(), 16 << 20, CodePath::detect());
    let mut first = Game::new(variant_of(rules));
    let middle = first.variant().size() / 2;
    first.play(Cell::at(Point::new(middle, middle)).into())?;
    let (mut lines, mut games) = (Vec::<String>::new(), vec![first]);
    for (stones, width) in (1..).zip(WIDTHS) {
        let bar = progress::bar(format!("{rules}: positions of {stones} stones"), games.len());
        for game in bar.wrap_iter(std::mem::take(&mut games).into_iter()) {
            if lines
                .iter()
                .any(|line| replies_in(line, &game).is_some_and(|known| !known.is_empty()))
            {
                continue;
            }
            let ranked = searcher.rank(&SearchBoard::of(&game), nodes, width);
            let is_good = |reply: &RootMove| reply.score >= ranked[0].score - NEAR_EQUAL;
            lines.push(book_line(&game, &ranked[..ranked.partition_point(is_good)]));
            for reply in ranked {
                let mut next = game.clone();
                next.play(reply.cell.into()).context("the search chose an illegal move")?;
                games.push(next);
            }
        }
    }
    Ok((lines.join("\n") + "\n").into())
}
