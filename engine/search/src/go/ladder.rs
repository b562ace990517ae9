//! Reads ladders by playing them out on scratch boards.

use arrayvec::ArrayVec;

use super::board::Board;
use super::vertex::Vertex;

/// A ladder that branches more often than this along one line counts as failing.
const MAX_BRANCHES: usize = 4;
/// Enough to cross the largest board, with some to spare for branches.
const MAX_STEPS: u32 = 100;

pub struct Ladders {
    scratch: Vec<Board>,
}

impl Ladders {
    pub fn new() -> Self {
        Self { scratch: vec![*Board::empty(2); MAX_BRANCHES + 1] }
    }

    /// Whether the mover's chain, which is in atari, is still lost after it extends.
    pub fn escape_fails(&mut self, board: &Board, stone: Vertex) -> bool {
        let liberty = board.liberties(stone).only();
        match board.liberties_after(liberty, board.turn.mover) {
            2 => self.after(board, liberty, |board, scratch, steps| {
                attack(board, stone, scratch, steps)
            }),
            count => count < 2,
        }
    }

    /// Whether this atari on a chain with two liberties starts a ladder that captures it.
    pub fn ladder_captures(&mut self, board: &Board, stone: Vertex, atari: Vertex) -> bool {
        is_ladder_atari(board, stone, atari)
            && self
                .after(board, atari, |board, scratch, steps| defend(board, stone, scratch, steps))
    }

    fn after(
        &mut self,
        board: &Board,
        first: Vertex,
        read: impl FnOnce(&mut Board, &mut [Board], &mut u32) -> bool,
    ) -> bool {
        let (copy, scratch) = self.scratch.split_at_mut(1);
        copy[0].copy_from(board);
        copy[0].play(first);
        read(&mut copy[0], scratch, &mut 0)
    }
}

/// Whether an atari is safe, and leaves the chain no more than two liberties when it extends.
fn is_ladder_atari(board: &Board, stone: Vertex, atari: Vertex) -> bool {
    let (attacker, way_out) = (board.turn.mover, board.liberties(stone).without(atari).only());
    board.liberties_after_blocked(way_out, attacker.opponent(), atari) < 3
        && board.liberties_after(atari, attacker) > 1
}

/// Whether the chain is captured, with the attacker to move.
fn attack(board: &mut Board, stone: Vertex, scratch: &mut [Board], steps: &mut u32) -> bool {
    let liberties = board.liberties(stone);
    *steps += 1;
    if liberties.count() != 2 || *steps > MAX_STEPS {
        return liberties.count() < 2;
    }
    let ataris = liberties.both().into_iter().filter(|&atari| is_ladder_atari(board, stone, atari));
    let ataris: ArrayVec<Vertex, 2> = ataris.collect();
    if let ([first, _], [copy, deeper @ ..]) = (&ataris[..], &mut *scratch) {
        copy.copy_from(board);
        copy.play(*first);
        if defend(copy, stone, deeper, steps) {
            return true;
        }
    }
    ataris.last().is_some_and(|&atari| {
        board.play(atari);
        defend(board, stone, scratch, steps)
    })
}

/// Whether the chain is captured, with the defender to move. A defender that can capture escapes.
fn defend(board: &mut Board, stone: Vertex, scratch: &mut [Board], steps: &mut u32) -> bool {
    let liberties = board.liberties(stone);
    if liberties.count() != 1 || !board.weak_neighbours(stone, 1).is_empty() {
        return false;
    }
    match board.liberties_after(liberties.only(), board.turn.mover) {
        2 => {
            board.play(liberties.only());
            attack(board, stone, scratch, steps)
        }
        count => count < 2,
    }
}
