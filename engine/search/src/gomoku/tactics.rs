//! Wins, losses and forced moves that follow from the threats without a search. All are exact.

use heibai_rules::Color;
use heibai_rules::gomoku::Direction;

use super::board::SearchBoard;
use super::cell::{Cell, CellSet};
use super::shape::{Shape, Threat};

/// The tactical status of a position for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A move with this threat wins within this many plies.
    Won(Threat, i32),
    /// The opponent makes five on the next move.
    Lost,
    /// Only this move blocks a five.
    Forced(Cell),
    Open,
}

impl SearchBoard {
    #[inline(always)]
    pub(super) fn status(&self) -> Status {
        let (mover, opponent) = (self.mover(), self.mover().opponent());
        let own = self.threat_counts(mover);
        if own.has(Threat::Five) {
            return Status::Won(Threat::Five, 1);
        }
        if self.threat_counts(opponent).has(Threat::Five) {
            let is_single = self.threat_counts(opponent).count(Threat::Five) == 1;
            let block = self.cells_of(opponent, Threat::Five).next();
            return block
                .filter(|&cell| is_single && self.allows(cell))
                .map_or(Status::Lost, Status::Forced);
        }
        if own.has(Threat::DoubleFour) {
            return Status::Won(Threat::DoubleFour, 3);
        }
        // A three of Black's in Renju may be false, and a four of the opponent's gains a move.
        match [Threat::FourThree, Threat::DoubleThree].into_iter().find(|&threat| own.has(threat)) {
            Some(threat) if !self.rules().restricts(mover) && self.fours(opponent).is_empty() => {
                Status::Won(threat, 5)
            }
            _ => Status::Open,
        }
    }

    /// Whether the mover may play on an empty cell.
    #[inline(always)]
    pub(super) fn allows(&self, cell: Cell) -> bool {
        match self.threat(cell, self.mover()) {
            Threat::Forbidden => false,
            Threat::MaybeForbidden | Threat::MaybeForbiddenFour => {
                self.grid().foul(cell.point(), self.mover()).is_none()
            }
            _ => true,
        }
    }

    /// The empty cells among `cells` on which the mover may play.
    #[inline(always)]
    pub(super) fn allowed(&self, cells: CellSet) -> CellSet {
        if self.rules().restricts(self.mover()) {
            cells.iter().filter(|&cell| self.allows(cell)).collect()
        } else {
            cells
        }
    }

    #[inline(always)]
    pub(super) fn cells_of(&self, color: Color, threat: Threat) -> impl Iterator<Item = Cell> {
        let cells = if threat.may_make_four() { self.fours(color) } else { self.empties() };
        cells.iter().filter(move |&cell| self.threat(cell, color) == threat)
    }

    /// Whether the opponent's next move can leave two ways to make five.
    #[inline(always)]
    pub(super) fn is_threatened(&self) -> bool {
        self.threat_counts(self.mover().opponent()).has(Threat::DoubleFour)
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
        self.cells_of(attacker, Threat::DoubleFour).fold(self.empties(), |common, cell| {
            let mut stops = CellSet::EMPTY;
            stops.set(cell, true);
            for (direction, shape) in Direction::ALL.into_iter().zip(self.shapes(cell, attacker)) {
                if shape >= Shape::Four {
                    let line = self.grid().line(cell.point(), direction, attacker);
                    line.five_points().for_each(|step| stops.set(cell.walk(direction, step), true));
                }
            }
            common & stops
        })
    }
}
