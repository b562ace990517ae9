//! What the forces on the board settle without a search. Everything here is exact.

use heibai_rules::Color;
use heibai_rules::gomoku::Direction;

use super::cell::{Cell, CellSet};
use super::field::Field;
use super::shape::{Force, Shape};

/// How a position stands for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A move of this force wins within so many plies.
    Won(Force, i32),
    /// The opponent makes five on the next move.
    Lost,
    /// Only this block holds off a five.
    Forced(Cell),
    Open,
}

impl Field {
    #[inline(always)]
    pub(super) fn verdict(&self) -> Verdict {
        let (mover, opponent) = (self.mover(), self.mover().opponent());
        let own = self.tally(mover);
        if own.has(Force::Five) {
            return Verdict::Won(Force::Five, 1);
        }
        if self.tally(opponent).has(Force::Five) {
            let is_single = self.tally(opponent).count(Force::Five) == 1;
            let block = self.cells_of(opponent, Force::Five).next();
            return block
                .filter(|&cell| is_single && self.allows(cell))
                .map_or(Verdict::Lost, Verdict::Forced);
        }
        if own.has(Force::Unstoppable) {
            return Verdict::Won(Force::Unstoppable, 3);
        }
        // A three of Black's in Renju may be false, and a four of the opponent's gains a move.
        match [Force::FourThree, Force::DoubleThree].into_iter().find(|&force| own.has(force)) {
            Some(force) if !self.rules().restricts(mover) && self.fours(opponent).is_empty() => {
                Verdict::Won(force, 5)
            }
            _ => Verdict::Open,
        }
    }

    /// Whether the mover may play on an empty cell.
    #[inline(always)]
    pub(super) fn allows(&self, cell: Cell) -> bool {
        match self.force(cell, self.mover()) {
            Force::Forbidden => false,
            Force::Doubtful | Force::DoubtfulFour => {
                self.board().foul(cell.point(), self.mover()).is_none()
            }
            _ => true,
        }
    }

    /// Those of some empty cells on which the mover may play.
    #[inline(always)]
    pub(super) fn allowed(&self, cells: CellSet) -> CellSet {
        if self.rules().restricts(self.mover()) {
            cells.iter().filter(|&cell| self.allows(cell)).collect()
        } else {
            cells
        }
    }

    #[inline(always)]
    pub(super) fn cells_of(&self, color: Color, force: Force) -> impl Iterator<Item = Cell> {
        let cells = if force.may_make_four() { self.fours(color) } else { self.empties() };
        cells.iter().filter(move |&cell| self.force(cell, color) == force)
    }

    /// Whether the opponent's next move can leave two ways to make five.
    #[inline(always)]
    pub(super) fn is_threatened(&self) -> bool {
        self.tally(self.mover().opponent()).has(Force::Unstoppable)
    }

    /// The moves worth a search in an open position. Under a threat, all others lose in four plies.
    #[inline(always)]
    pub(super) fn candidates(&self) -> CellSet {
        if self.is_threatened() {
            return self.allowed(self.defences() | self.fours(self.mover()));
        }
        let near = self.allowed(self.near());
        if near.is_empty() { self.allowed(self.empties()) } else { near }
    }

    /// To stop a double threat of five, a stone must be on its point or on one of its five points.
    fn defences(&self) -> CellSet {
        let attacker = self.mover().opponent();
        self.cells_of(attacker, Force::Unstoppable).fold(self.empties(), |common, threat| {
            let mut stops = CellSet::EMPTY;
            stops.set(threat, true);
            for (direction, shape) in Direction::ALL.into_iter().zip(self.shapes(threat, attacker))
            {
                if shape >= Shape::Four {
                    let line = self.board().line(threat.point(), direction, attacker);
                    line.five_points()
                        .for_each(|step| stops.set(threat.walk(direction, step), true));
                }
            }
            common & stops
        })
    }
}
