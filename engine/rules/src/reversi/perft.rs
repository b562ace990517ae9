//! Counts the game tree's leaves. A pass is a ply, and a finished game is a leaf.

use super::{Board, Kernel, KernelTask, Squares};

pub(super) struct Perft {
    pub board: Board,
    pub depth: u8,
}

impl KernelTask for Perft {
    type Output = u64;

    fn run<K: Kernel>(self, kernel: K) -> u64 {
        match self.depth {
            0 => 1,
            1 => last_ply(kernel, self.board),
            _ => count(kernel, self.board, self.depth),
        }
    }
}

/// With no move there is still one leaf: the pass, or the finished game.
#[inline(always)]
fn last_ply<K: Kernel>(kernel: K, board: Board) -> u64 {
    kernel.moves(board).count_ones().max(1).into()
}

/// `depth` is at least 2.
fn count<K: Kernel>(kernel: K, board: Board, depth: u8) -> u64 {
    kernel.enter(
        #[inline(always)]
        move || {
            let moves = kernel.moves(board);
            if moves == 0 {
                let is_over = kernel.moves(board.pass()) == 0;
                let after_pass = Perft { board: board.pass(), depth: depth - 1 };
                return if is_over { 1 } else { after_pass.run(kernel) };
            }
            let mut leaves = 0;
            for square in Squares(moves) {
                let child = kernel.play(board, square);
                leaves += match depth {
                    2 => last_ply(kernel, child),
                    _ => count(kernel, child, depth - 1),
                };
            }
            leaves
        },
    )
}
