//! Grows the opening book: first along the lines that people play, and then by drop-out expansion,
//! in which the less a line loses, the sooner it is searched.
//!
//! After Thomas Lincke, "Strategies for the Automatic Construction of Opening Books" (2000).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::path::PathBuf;

use anyhow::{Context, Result};
use heibai_records::{Collection, Hints, NodeId};
use heibai_rules::reversi::{Board, Square};
use heibai_rules::{CodePath, Game, Move, Variant};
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
    /// Records of people's games, whose frequent positions are searched first
    #[arg(long, num_args = 1..)]
    records: Vec<PathBuf>,
    /// How many of those games must reach a position
    #[arg(long, default_value_t = 10)]
    frequency: u32,
}

/// People's lines are followed for so many plies.
const POPULAR_PLIES: usize = 30;

/// The book keeps this many of a position's moves.
const MOVES_KEPT: usize = 3;

/// A line's cost is the score that its moves lose, plus this much for each move.
const COST_PER_PLY: Score = DISC / 2;

/// A step searches at least so many positions in parallel, and in a larger book one for every so
/// many. The book thus does not depend on the threads, and values are not backed up too often.
const STEP: usize = 16;

const TABLE_BYTES: usize = 8 << 20;

pub fn build(options: &Options) -> Result<()> {
    let mut popular = popular_positions(options)?.into_iter();
    let settings = format!("reversi book, depth {}, {} from games", options.depth, popular.len());
    let workspace = Workspace::open(&options.paths.dir, &settings)?;
    let start = BookEntry { score: 0, is_expanded: false };
    let mut book = Book([(Board::START.canonical(), start)].into());
    let bar = progress::bar("searching openings".to_owned(), options.positions);
    for step in 1.. {
        let searched = book.0.values().filter(|entry| entry.is_expanded).count();
        bar.set_position(searched as u64);
        let count = STEP.max(searched / STEP);
        let boards = match popular.len() {
            0 => likeliest_leaves(&book, count),
            _ => popular.by_ref().take(count).collect(),
        };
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

/// The positions that enough games reach, the most frequent first.
fn popular_positions(options: &Options) -> Result<Vec<Board>> {
    let mut counts = BTreeMap::<Board, u32>::new();
    for path in &options.records {
        let mut read = || {
            let games = Collection::open(path, &Hints::default())?;
            for index in 0..games.len() {
                let tree = games.game(index)?;
                let game = tree.game_at(tree.end_of(NodeId::ROOT));
                opening_of(&game).for_each(|board| *counts.entry(board).or_default() += 1);
            }
            anyhow::Ok(())
        };
        read().with_context(|| format!("cannot read {}", path.display()))?;
    }
    let mut counts: Vec<_> = counts.into_iter().filter(|&(_, n)| n >= options.frequency).collect();
    counts.sort_by_key(|&(board, count)| Reverse((count, board.empty_count())));
    Ok(counts.into_iter().map(|(board, _)| board).collect())
}

/// The first positions in which a move was played, if the game is Reversi from the usual start.
fn opening_of(game: &Game) -> impl Iterator<Item = Board> {
    let is_usual = game.variant() == Variant::default() && game.custom_start().is_none();
    let moves = game.moves().iter().take(if is_usual { POPULAR_PLIES } else { 0 });
    moves.scan(Board::START, |board, &played| {
        let Move::Place(point) = played else { return None };
        Some(std::mem::replace(board, board.play(Square::at(point)?)).canonical())
    })
}

/// The positions after the best moves of each board.
fn search(boards: &[Board], depth: u32) -> Book {
    let searcher = || ModelSearcher::new(Model::embedded(), TABLE_BYTES, CodePath::detect());
    let search_one = |searcher: &mut ModelSearcher, &board: &Board| {
        searcher.forget();
        searcher.rank(board, depth, MOVES_KEPT).into_iter().map(move |ranked| {
            let entry = BookEntry { score: -on_disc_scale(ranked.score), is_expanded: false };
            (board.play(ranked.square).canonical(), entry)
        })
    };
    let found: Vec<_> = boards.par_iter().map_init(searcher, search_one).collect();
    Book(found.into_iter().flatten().collect())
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
fn likeliest_leaves(book: &Book, count: usize) -> Vec<Board> {
    let mut frontier = BinaryHeap::from([Reverse((0, Board::START.canonical()))]);
    let mut seen = BTreeSet::new();
    let mut leaves = Vec::new();
    while leaves.len() < count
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
