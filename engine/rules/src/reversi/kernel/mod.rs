//! Move generation, flips and dot products, once for each instruction set.

mod portable;
mod rays;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use portable::Portable;

use super::{Board, Square};
use crate::CodePath;

/// The operations in which a Reversi search spends its time.
///
/// A value of a kernel type proves that this CPU can run it. [`CodePath::run`] hands them out.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// The squares where the mover may play.
    fn moves(self, board: Board) -> u64;

    /// The discs that a move on an empty square flips: none if the move is illegal.
    fn flips(self, board: Board, square: Square) -> u64;

    /// Calls `body` in a function that is compiled for this kernel's instruction set.
    ///
    /// Vector code only inlines into such a function, so each hot function that is not itself
    /// inlined wraps its body in this, as an `#[inline(always)]` closure.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// The dot product of a vector with each of eight rows, wrapping on overflow. With `RELU`, the
    /// rows' negative numbers count as 0. `N` must be a multiple of 16.
    #[doc(hidden)]
    #[inline(always)]
    fn dot_products<const RELU: bool, const N: usize>(
        self,
        rows: [&[i16; N]; 8],
        vector: &[i16; N],
    ) -> [i32; 8] {
        let mut sums = [0_i32; 8];
        for (sum, row) in sums.iter_mut().zip(rows) {
            for i in 0..N {
                let number = if RELU { row[i].max(0) } else { row[i] };
                *sum = sum.wrapping_add(i32::from(number) * i32::from(vector[i]));
            }
        }
        sums
    }

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.with_move(square, self.flips(board, square))
    }
}

/// Work that is compiled once for each kernel. It stands in for a generic closure.
pub trait KernelTask {
    /// What the work yields.
    type Output;

    /// Does the work.
    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}

impl CodePath {
    /// Runs a task with this path's Reversi kernel.
    #[doc(hidden)]
    pub fn run<T: KernelTask>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        match self {
            Self::Avx2 if let Some(kernel) = x86::Avx2::new() => return task.run(kernel),
            Self::Avx512 if let Some(kernel) = x86::Avx512::new() => return task.run(kernel),
            _ => {}
        }
        #[cfg(target_feature = "simd128")]
        return task.run(simd128::Simd128);
        #[cfg(not(target_feature = "simd128"))]
        task.run(Portable)
    }
}
