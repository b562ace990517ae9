//! Last good replies: what each side answered to two moves, the last time that it went on to do well.

use heibai_rules::Color;

use super::vertex::Vertex;

const SLOT_BITS: u32 = 16;

pub struct Habits(Vec<Vertex>);

impl Habits {
    pub fn new() -> Self {
        Self(vec![Vertex::PASS; 1 << SLOT_BITS])
    }

    #[inline(always)]
    pub fn reply(&self, mover: Color, recent: [Vertex; 2]) -> Vertex {
        self.0[slot(mover, recent)]
    }

    /// Keeps the winner's replies, and forgets the loser's. `first` made the first move.
    pub fn learn(&mut self, moves: &[Vertex], first: Color, winner: Color) {
        let mut mover = first;
        for &[previous, last, reply] in moves.array_windows() {
            let habit = &mut self.0[slot(mover, [last, previous])];
            let kept = if *habit == reply { Vertex::PASS } else { *habit };
            *habit = if mover == winner { reply } else { kept };
            mover = mover.opponent();
        }
    }
}

#[inline(always)]
fn slot(mover: Color, [last, previous]: [Vertex; 2]) -> usize {
    let key = (u32::from(last.0) << 11 | u32::from(previous.0) << 1 | mover as u32).wrapping_mul(0x9e37_79b1);
    (key >> (32 - SLOT_BITS)) as usize
}
