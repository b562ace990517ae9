//! The first layer of the network, which follows a board lazily.
//!
//! A stone writes new sums for the points that it changes, and leaves the old ones where they are.
//! Taking it back only restores which sums each point has.

use heibai_rules::Variant;

use super::knights::{self, CLASSES, Classes, KnightCode};
use super::model::{Network, Views};
use super::weights::WIDTH;
use crate::gomoku::board::SearchBoard;
use crate::gomoku::cell::{CELLS, Cell};
use crate::memory::prefetch;

/// A point that is covered or off the board has sums so low that it never has a feature. It can
/// then be updated like any other, without a branch.
const NO_POINT: Slot = Slot { sums: 0, knights: 0 };
const NO_POINT_SUM: i16 = i16::MIN / 2;

const BLANK_POINT: Slot = Slot { sums: 1, knights: 0 };

/// The points that one stone can change: ten on each line, and eight by a knight's move.
const MOST_CHANGES: usize = 48;

#[derive(Clone, Copy)]
struct Slot {
    /// An index into [`Accumulator::sums`].
    sums: u16,
    knights: KnightCode,
}

/// The state after one stone.
#[derive(Clone, Copy)]
struct Frame {
    /// The features, summed over the board.
    total: Views,
    hash: u64,
    /// How many of the sums are in use, and how many slots had been replaced.
    sums: usize,
    replaced: usize,
}

pub struct Accumulator<'a> {
    network: &'a Network,
    classes: &'static Classes,
    slots: Box<[Slot; CELLS]>,
    /// Sums of a point's rows, before the ReLU.
    sums: Vec<Views>,
    replaced: Vec<(Cell, Slot)>,
    /// By number of stones.
    frames: Vec<Frame>,
}

impl<'a> Accumulator<'a> {
    pub fn new(network: &'a Network, variant: Variant) -> Self {
        let mut slots = Box::new([NO_POINT; CELLS]);
        variant.points().for_each(|point| slots[Cell::at(point).index()] = BLANK_POINT);
        let sums = vec![Views([NO_POINT_SUM; _]), network.point_bias];
        let empty = Frame { total: Views([0; _]), hash: 0, sums: sums.len(), replaced: 0 };
        let (classes, frames) = (&*CLASSES, vec![empty]);
        Self { network, classes, slots, sums, replaced: Vec::new(), frames }
    }

    /// A point's sums, as of the last update.
    #[inline(always)]
    pub fn point(&self, cell: Cell) -> &Views {
        &self.sums[usize::from(self.slots[cell.index()].sums)]
    }

    /// Catches up with the board, and returns the summed features.
    #[inline(always)]
    pub fn update(&mut self, board: &SearchBoard) -> &Views {
        let mut valid = (self.frames.len() - 1).min(board.stones());
        while valid > 0 && self.frames[valid].hash != board.hash_of_first(valid) {
            valid -= 1;
        }
        self.frames.truncate(valid + 1);
        for (cell, slot) in self.replaced.drain(self.frames[valid].replaced..).rev() {
            self.slots[cell.index()] = slot;
        }
        for number in valid + 1..=board.stones() {
            self.add_stone(board, number);
        }
        &self.frames[board.stones()].total
    }

    #[inline(always)]
    fn add_stone(&mut self, board: &SearchBoard, number: usize) {
        let Self { network, classes, slots, sums, replaced, frames } = self;
        let Frame { mut total, sums: mut used, .. } = frames[number - 1];
        if sums.len() < used + MOST_CHANGES {
            sums.resize(used + MOST_CHANGES, network.point_bias);
        }
        let (stone, color) = board.stone(number);
        let covered = std::mem::replace(&mut slots[stone.index()], NO_POINT);
        replaced.push((stone, covered));
        for (total, sum) in total.0.iter_mut().zip(&sums[usize::from(covered.sums)].0) {
            *total = total.wrapping_sub((*sum).max(0));
        }

        let (mut steps, mut count) = ([[0_u16; 3]; MOST_CHANGES], 0);
        let mut change = |cell: Cell, added: KnightCode, rows: Option<[u16; 2]>| {
            let old = slots[cell.index()];
            let knights = old.knights.wrapping_add(added);
            let knight_row = |code| (network.line_patterns + classes.of(code)) as u16;
            let [from, to] = rows.unwrap_or_else(|| [old.knights, knights].map(knight_row));
            replaced.push((cell, old));
            slots[cell.index()] = Slot { sums: (used + count) as u16, knights };
            steps[count] = [old.sums, from, to];
            for line in network.rows[usize::from(to)].0.as_chunks::<32>().0 {
                prefetch(line);
            }
            count += 1;
        };
        for line in board.changes_by(number) {
            change(line.cell, 0, Some([line.before.pattern(line.direction), line.pattern]));
        }
        for (cell, added) in knights::changes_by(stone, color) {
            change(cell, added, None);
        }
        for &[old, from, to] in &steps[..count] {
            let (earlier, later) = sums.split_at_mut(used);
            let [from, to] = [&network.rows[usize::from(from)], &network.rows[usize::from(to)]];
            replace_row(&mut total, &mut later[0], &earlier[usize::from(old)], [from, to]);
            used += 1;
        }
        let hash = board.hash_of_first(number);
        frames.push(Frame { total, hash, sums: used, replaced: replaced.len() });
    }
}

/// Each vector is read before it is written, so the compiler need not prove that they are distinct.
#[inline(always)]
fn replace_row(total: &mut Views, new: &mut Views, old: &Views, [from, to]: [&Views; 2]) {
    const LANES: usize = 16;
    for part in 0..2 * WIDTH / LANES {
        let load = |views: &Views| views.0.as_chunks::<LANES>().0[part];
        let (old, from, to, mut sums) = (load(old), load(from), load(to), load(total));
        let mut changed = [0; LANES];
        for i in 0..LANES {
            changed[i] = old[i].wrapping_sub(from[i]).wrapping_add(to[i]);
            sums[i] = sums[i].wrapping_add(changed[i].max(0) - old[i].max(0));
        }
        new.0.as_chunks_mut().0[part] = changed;
        total.0.as_chunks_mut().0[part] = sums;
    }
}
