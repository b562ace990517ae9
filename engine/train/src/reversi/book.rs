//! Grows the opening book by drop-out expansion: the likelier a position, the sooner it is searched.
//!
//! After Thomas Lincke, "Strategies for the Automatic Construction of Opening Books" (2000).

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use anyhow::{Context, Result};
use heibai_rules::CodePath;
use heibai_rules::reversi::Board;
use heibai_search::reversi_training::{
    Book, BookEntry, DISC, Model, ModelSearcher, Score, on_disc_scale,
};
use rayon::prelude::*;

use crate::progress;
use crate::workspace::{Paths, Workspace};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    paths: Paths,
    /// Positions to search
    #[arg(long, default_value_t = 2000)]
    positions: usize,
    /// Plies to search each of them
    #[arg(long, default_value_t = 18)]
    depth: u32,
}

/// The book keeps this many of a position's moves.
const MOVES_KEPT: usize = 3;

/// A line's cost is the score that its moves lose, plus this much for each move.
const COST_PER_PLY: Score = DISC / 2;

/// Positions searched in parallel. The number is fixed, so that the book does not depend on the
/// threads.
const STEP: usize = 16;

const TABLE_BYTES: usize = 32 << 20;

pub fn build(options: &Options) -> Result<()> {
    let workspace =
        Workspace::open(&options.paths.dir, &format!("reversi book, depth {}", options.depth))?;
    let start = BookEntry { score: 0, is_expanded: false };
    let mut book = Book([(Board::START.canonical(), start)].into());
    let bar = progress::bar("searching openings".to_owned(), options.positions);
    for step in 1.. {
        let searched = book.0.values().filter(|entry| entry.is_expanded).count();
        bar.set_position(searched as u64);
        let boards = likeliest_leaves(&book);
        if searched >= options.positions || boards.is_empty() {
            break;
        }
        let name = format!("step-{step}.book");
        let file =
            workspace.load_or_make(&name, || Ok(search(&boards, options.depth).to_bytes()))?;
        let found = Book::from_bytes(&file).with_context(|| format!("cannot use {name}"))?;
        add(&mut book, &boards, found);
    }
    Ok(heibai_records::save(&options.paths.out, &book.to_bytes())?)
}

/// The positions after the best moves of each board.
fn search(boards: &[Board], depth: u32) -> Book {
    let search_one = |&board: &Board| {
        let mut searcher = ModelSearcher::new(Model::embedded(), TABLE_BYTES, CodePath::detect());
        searcher.rank(board, depth, MOVES_KEPT).into_iter().map(move |ranked| {
            let entry = BookEntry { score: -on_disc_scale(ranked.score), is_expanded: false };
            (board.play(ranked.square).canonical(), entry)
        })
    };
    Book(boards.par_iter().flat_map_iter(search_one).collect::<Vec<_>>().into_iter().collect())
}

/// Adds the positions found below `searched`, and backs their values up to the start.
fn add(book: &mut Book, searched: &[Board], found: Book) {
    for (board, entry) in found.0 {
        book.0.entry(board).or_insert(entry);
    }
    let mut expanded: Vec<Board> = searched.to_vec();
    expanded.extend(book.0.iter().filter(|(_, entry)| entry.is_expanded).map(|(board, _)| board));
    expanded.sort_by_key(|board| board.empty_count());
    for board in expanded {
        if let Some(score) = book.moves(board).map(|known| known.score).max() {
            book.0.insert(board, BookEntry { score, is_expanded: true });
        }
    }
}

/// The unsearched positions with the lowest cost.
fn likeliest_leaves(book: &Book) -> Vec<Board> {
    let mut frontier = BinaryHeap::from([Reverse((0, Board::START.canonical()))]);
    let mut seen = BTreeSet::new();
    let mut leaves = Vec::new();
    while leaves.len() < STEP
        && let Some(Reverse((cost, board))) = frontier.pop()
    {
        if !seen.insert(board) || board.moves() == 0 {
            continue;
        }
        let entry = book.0[&board];
        if !entry.is_expanded {
            leaves.push(board);
            continue;
        }
        frontier.extend(book.moves(board).map(|known| {
            let cost = cost + COST_PER_PLY + entry.score - known.score;
            Reverse((cost, board.play(known.square).canonical()))
        }));
    }
    leaves
}
