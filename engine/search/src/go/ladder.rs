//! Reads ladders by playing them out on spare boards.

use arrayvec::ArrayVec;

use super::board::Board;
use super::vertex::Vertex;

/// A ladder with more forks than this in a row is taken to fail.
const MOST_FORKS: usize = 4;
/// Enough to cross the largest board, with some to spare for forks.
const MOST_STEPS: u32 = 100;

pub struct Ladders {
    spares: Vec<Board>,
}

impl Ladders {
    pub fn new() -> Self {
        Self { spares: vec![*Board::empty(2); MOST_FORKS + 1] }
    }

    /// Whether the mover's chain, which is in atari, is still lost after it extends.
    pub fn catches_runner(&mut self, board: &Board, stone: Vertex) -> bool {
        let liberty = board.liberties(stone).only();
        match board.liberties_after(liberty, board.turn.mover) {
            2 => {
                self.after(board, liberty, |board, spares, steps| hunt(board, stone, spares, steps))
            }
            count => count < 2,
        }
    }

    /// Whether the mover takes a chain of two liberties by filling this one.
    pub fn catches_by(&mut self, board: &Board, stone: Vertex, atari: Vertex) -> bool {
        is_promising(board, stone, atari)
            && self.after(board, atari, |board, spares, steps| flee(board, stone, spares, steps))
    }

    fn after(
        &mut self,
        board: &Board,
        first: Vertex,
        read: impl FnOnce(&mut Board, &mut [Board], &mut u32) -> bool,
    ) -> bool {
        let (copy, spares) = self.spares.split_at_mut(1);
        copy[0].copy_from(board);
        copy[0].play(first);
        read(&mut copy[0], spares, &mut 0)
    }
}

/// Whether an atari is safe, and leaves the chain no more than two liberties when it extends.
fn is_promising(board: &Board, stone: Vertex, atari: Vertex) -> bool {
    let (hunter, way_out) = (board.turn.mover, board.liberties(stone).without(atari).only());
    board.liberties_after_blocked(way_out, hunter.opponent(), atari) < 3
        && board.liberties_after(atari, hunter) > 1
}

/// Whether the chain is caught, with the hunter to move.
fn hunt(board: &mut Board, stone: Vertex, spares: &mut [Board], steps: &mut u32) -> bool {
    let liberties = board.liberties(stone);
    *steps += 1;
    if liberties.count() != 2 || *steps > MOST_STEPS {
        return liberties.count() < 2;
    }
    let ataris = liberties.both().into_iter().filter(|&atari| is_promising(board, stone, atari));
    let ataris: ArrayVec<Vertex, 2> = ataris.collect();
    if let ([first, _], [copy, deeper @ ..]) = (&ataris[..], &mut *spares) {
        copy.copy_from(board);
        copy.play(*first);
        if flee(copy, stone, deeper, steps) {
            return true;
        }
    }
    ataris.last().is_some_and(|&atari| {
        board.play(atari);
        flee(board, stone, spares, steps)
    })
}

/// Whether the chain is caught, with the runner to move. One that can capture is taken to be free.
fn flee(board: &mut Board, stone: Vertex, spares: &mut [Board], steps: &mut u32) -> bool {
    let liberties = board.liberties(stone);
    if liberties.count() != 1 || !board.weak_neighbours(stone, 1).is_empty() {
        return false;
    }
    match board.liberties_after(liberties.only(), board.turn.mover) {
        2 => {
            board.play(liberties.only());
            hunt(board, stone, spares, steps)
        }
        count => count < 2,
    }
}
