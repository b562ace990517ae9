//! The lines that run out from each square.

/// How far a bit moves for a step right, down, down and right, and down and left.
pub(super) const STEPS: [u32; 4] = [1, 8, 9, 7];

/// For each of [`STEPS`], where a disc can be flanked. Leaving out the side columns also keeps
/// a run from wrapping around the board.
pub(super) const FLANKABLE: [u64; 4] = [INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS];

const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// A square's eight rays, in the order of [`STEPS`]. They fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rays {
    /// Toward higher bits.
    pub forward: [u64; 4],
    /// Toward lower bits.
    pub backward: [u64; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    let mut all = [Rays { forward: [0; 4], backward: [0; 4] }; 64];
    let mut square = 0;
    while square < 64 {
        let from = square as i32;
        all[square] = Rays {
            forward: [ray(from, 1, 0), ray(from, 0, 1), ray(from, 1, 1), ray(from, -1, 1)],
            backward: [ray(from, -1, 0), ray(from, 0, -1), ray(from, -1, -1), ray(from, 1, -1)],
        };
        square += 1;
    }
    all
};

const fn ray(from: i32, right: i32, down: i32) -> u64 {
    let (mut column, mut row) = (from % 8 + right, from / 8 + down);
    let mut bits = 0;
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        bits |= 1 << (row * 8 + column);
        column += right;
        row += down;
    }
    bits
}
