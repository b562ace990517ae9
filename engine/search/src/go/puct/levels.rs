//! Levels 1 to 9 with a network.
//!
//! A weak level does not choose bad moves on purpose. It overlooks moves, as people do, and plays
//! the best of those that it has noticed. It notices obvious moves and local replies more often.

use fastrand::Rng;

use crate::Level;
use crate::go::board::Board;
use crate::go::ownership::Ownership;
use crate::go::root::RootMove;
use crate::go::tactics::Safety;
use crate::go::vertex::Vertex;
use crate::request::LevelLimits;

#[derive(Clone, Copy)]
pub struct Skill {
    visits: u64,
    /// On 9x9, a move is overlooked with the chance `exp(-attention)`.
    attention: f32,
}

#[rustfmt::skip]
const SKILLS: [Skill; 9] = [
    Skill { visits: 1,   attention: 0.05 },
    Skill { visits: 1,   attention: 0.09 },
    Skill { visits: 1,   attention: 0.15 },
    Skill { visits: 1,   attention: 0.24 },
    Skill { visits: 1,   attention: 0.6 },
    Skill { visits: 8,   attention: 1.5 },
    Skill { visits: 28,  attention: 2.5 },
    Skill { visits: 100, attention: 3.5 },
    Skill { visits: 400, attention: 5.0 },
];

/// A move gets this many times the attention within `LOCAL_DISTANCE` of the last move.
const LOCAL_ATTENTION: f32 = 2.0;
const LOCAL_DISTANCE: u8 = 2;
/// A move's prior adds this much attention, as a multiple of the usual.
const OBVIOUS_ATTENTION: f32 = 3.0;
/// A move with less than this share of the best prior must look sensible to be played at all.
const UNLIKELY_SHARE: f32 = 0.03;
/// Such a move is pointless where either side's ownership is above this.
const SETTLED_OWNERSHIP: f32 = 0.85;
/// The fewest visits once the borders are closed, so that every level sees the game is over.
const CLOSING_VISITS: u64 = 60;

impl Skill {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        SKILLS.get(usize::from(level.get() - 1)).copied()
    }

    pub fn level_limits(self, is_closing: bool) -> LevelLimits {
        let nodes = if is_closing { self.visits.max(CLOSING_VISITS) } else { self.visits };
        LevelLimits { nodes, choices: 1 }
    }

    /// The first of the moves, which come best first, that the player notices.
    pub fn choose(
        self,
        board: &Board,
        ownership: &Ownership,
        ranked: &[RootMove],
        rng: &mut Rng,
    ) -> Vertex {
        let (grid, best) = (board.grid, ranked[0]);
        let last = Some(board.turn.recent[0]).filter(|&it| it != Vertex::PASS);
        let is_local = |vertex: Vertex| {
            let (at, last) = (grid.point(vertex), last.map(|it| grid.point(it)));
            let distance =
                last.map(|it| it.row.abs_diff(at.row).max(it.column.abs_diff(at.column)));
            distance.is_some_and(|it| it <= LOCAL_DISTANCE)
        };
        let is_natural = |it: &&RootMove| {
            let at = grid.point(it.vertex);
            let is_on_edge = [at.row, at.column].iter().any(|&n| n == 0 || n == grid.size() - 1);
            let mut around =
                grid.neighbours(it.vertex).into_iter().chain(grid.diagonals(it.vertex));
            let mover = board.turn.mover;
            it.prior >= UNLIKELY_SHARE * best.prior
                || board.safety(it.vertex) == Safety::Safe
                    && ownership.of(it.vertex, mover).abs() < SETTLED_OWNERSHIP
                    && (!is_on_edge || around.any(|next| board.is(next, mover)))
        };
        let stones = ranked.iter().filter(|it| it.vertex != Vertex::PASS);
        let options: Vec<_> = stones.filter(is_natural).collect();
        if best.vertex == Vertex::PASS || options.is_empty() {
            return best.vertex;
        }
        // A larger board has more moves that are nearly as good, and more to overlook.
        let usual = self.attention * (9.0 / f32::from(grid.size())).sqrt();
        let is_noticed = |it: &&&RootMove| {
            let locality = if is_local(it.vertex) { LOCAL_ATTENTION } else { 1.0 };
            rng.f32() >= (-usual * locality * (1.0 + OBVIOUS_ATTENTION * it.prior)).exp()
        };
        // A player who has noticed nothing looks again.
        options.iter().cycle().find(is_noticed).map_or(best.vertex, |it| it.vertex)
    }
}
