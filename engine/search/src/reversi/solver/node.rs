//! A position of the shallow solver, with the moves and the parity that its parent computed.

use heibai_rules::reversi::{Board, Kernel, Square};

const TOP_LEFT_QUADRANT: u64 = 0x0f0f_0f0f;

#[derive(Clone, Copy, Default)]
pub struct EndgameNode {
    pub board: Board,
    pub moves: u64,
    /// Parity: the quadrants with an odd number of empty squares. Who moves first there tends to
    /// move last.
    pub odd: u64,
}

impl EndgameNode {
    #[inline(always)]
    pub fn new<K: Kernel>(kernel: K, board: Board) -> Self {
        let mut odd = 0;
        for quadrant in [0, 4, 32, 36].map(|corner| TOP_LEFT_QUADRANT << corner) {
            odd |= quadrant * u64::from((board.empties() & quadrant).count_ones() % 2);
        }
        Self { board, moves: kernel.moves(board), odd }
    }

    #[inline(always)]
    pub fn play<K: Kernel>(self, kernel: K, square: Square) -> Self {
        let board = kernel.play(self.board, square);
        Self { board, moves: kernel.moves(board), odd: self.odd ^ quadrant_of(square) }
    }

    /// The opponent's turn after a pass, unless the game is over.
    #[inline(always)]
    pub fn pass<K: Kernel>(self, kernel: K) -> Option<Self> {
        let board = self.board.pass();
        Some(Self { board, moves: kernel.moves(board), ..self }).filter(|node| node.moves != 0)
    }

    /// The empty squares with no empty neighbour. A move there opens nothing to the opponent.
    #[inline(always)]
    pub fn isolated_squares(self) -> u64 {
        self.board.empties() & !neighbours(self.board.empties())
    }
}

#[inline(always)]
pub const fn quadrant_of(square: Square) -> u64 {
    TOP_LEFT_QUADRANT << (square.index() & 0b100_100)
}

/// Every square that is next to one of `squares`.
#[inline(always)]
pub const fn neighbours(squares: u64) -> u64 {
    let sideways = (squares << 1 & 0xfefe_fefe_fefe_fefe) | (squares >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
    let row = squares | sideways;
    sideways | row << 8 | row >> 8
}
