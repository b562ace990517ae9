//! The input features that KataGo's networks take, from format version 8 on.
//!
//! Planes and global inputs that are not named here stay zero. They describe rules and phases of
//! play that Heibai does not have.

mod area;
mod board;
mod ladder;
mod state;
#[cfg(test)]
mod tests;

use heibai_rules::Move;
use heibai_rules::go::{KoRule, Scoring};

pub use self::board::LARGEST_SIZE;
use self::board::{Cell, VERTICES, vertex};
use self::ladder::Ladders;
pub use self::state::State;

pub const PLANES: usize = 22;
pub const GLOBALS: usize = 19;

mod plane {
    pub const ON_BOARD: usize = 0;
    /// The mover's, then the opponent's.
    pub const STONE: usize = 1;
    /// Chains with one, two and three liberties.
    pub const LIBERTIES: usize = 3;
    pub const KO_BAN: usize = 6;
    /// The last five moves, the latest first.
    pub const RECENT_MOVE: usize = 9;
    /// Stones in a ladder now, one move ago and two moves ago.
    pub const LADDER: usize = 14;
    pub const LADDER_ATARI: usize = 17;
    /// The mover's, then the opponent's.
    pub const AREA: usize = 18;
}

mod global {
    /// Which of the last five moves were passes.
    pub const RECENT_PASS: usize = 0;
    pub const KOMI: usize = 5;
    pub const SUPERKO: usize = 6;
    pub const SUPERKO_KIND: usize = 7;
    pub const SUICIDE: usize = 8;
    pub const TERRITORY_SCORING: usize = 9;
    pub const NO_POINTS_IN_SEKI: usize = 10;
    pub const PASS_ENDS_PLAY: usize = 14;
    pub const KOMI_PARITY: usize = 18;
}

/// Komi is shown in units of this many points, and at most this far beyond the board's area.
const KOMI_UNIT: f32 = 20.0;

/// What a network is shown of a state. Points are in reading order.
pub struct Features {
    /// The points along a side of the board.
    pub size: usize,
    /// A word for each point, with a bit for each input plane.
    pub planes: Vec<u32>,
    /// The inputs that belong to no point.
    pub globals: [f32; GLOBALS],
    /// Whether the side to move may play at each point.
    pub legal: Vec<bool>,
}

impl Features {
    /// Reads the ladders and the pass-alive areas, which takes some tens of microseconds.
    pub fn of(state: &State) -> Self {
        let (board, mover, rules) = (&state.boards[0], state.to_move, state.variant.rules());
        let by_area = rules.scoring() == Scoring::Area;
        // Where the players agree on dead stones, a second pass does not count the board as it
        // stands. The networks were trained as if it did, so they are not told of the first.
        let hides_pass = by_area && rules.has_dead_stones() && state.passes == 1;
        let recent = match state.passes {
            _ if hides_pass => &[],
            2.. => &state.recent[..state.recent.len().min(1)],
            _ => &state.recent[..],
        };

        let mut ladders = [Ladders::of(board); 3];
        for age in 1..=recent.len().min(2) {
            ladders[age..].fill(Ladders::of(&state.boards[age]));
        }
        let area =
            if by_area { area::area(board, rules.allows_suicide()) } else { [None; VERTICES] };
        let (mut words, mut legal) = ([0; VERTICES], Vec::new());
        for at in board.vertices() {
            let mut set = |plane: usize, is_set: bool| words[at] |= u32::from(is_set) << plane;
            set(plane::ON_BOARD, true);
            if let Cell::Stone(color) = board.cell(at) {
                let liberties = usize::from(board.liberty_count(at));
                set(plane::STONE + usize::from(color != mover), true);
                set(plane::LIBERTIES + liberties.min(3) - 1, liberties <= 3);
            }
            let is_banned = board.is_empty(at) && state.is_ko_banned(at);
            set(plane::KO_BAN, is_banned);
            legal.push(board.is_empty(at) && !is_banned && !state.is_illegal_suicide(at));
            for (age, ladders) in ladders.iter().enumerate() {
                set(plane::LADDER + age, ladders.stones.contains(at));
            }
            set(plane::LADDER_ATARI, ladders[0].ataris[mover.opponent().index()].contains(at));
            set(plane::AREA + usize::from(area[at] != Some(mover)), area[at].is_some());
        }

        let mut globals = rule_inputs(state);
        globals[global::PASS_ENDS_PLAY] = f32::from(state.pass_ends_play() && !hides_pass);
        for (age, &played) in recent.iter().enumerate() {
            match played {
                Move::Place(point) => words[vertex(point)] |= 1 << (plane::RECENT_MOVE + age),
                Move::Pass => globals[global::RECENT_PASS + age] = 1.0,
            }
        }
        let planes = board.vertices().map(|at| words[at]).collect();
        Self { size: state.variant.size().into(), planes, globals, legal }
    }
}

fn rule_inputs(state: &State) -> [f32; GLOBALS] {
    let (rules, points) = (state.variant.rules(), f32::from(state.variant.size()).powi(2));
    let komi = state.mover_komi().clamp(-points - KOMI_UNIT, points + KOMI_UNIT);
    let mut globals = [0.0; GLOBALS];
    globals[global::KOMI] = komi / KOMI_UNIT;
    (globals[global::SUPERKO], globals[global::SUPERKO_KIND]) = match rules.ko_rule() {
        KoRule::Simple => (0.0, 0.0),
        KoRule::Positional => (1.0, 0.5),
        KoRule::Situational => (1.0, -0.5),
    };
    globals[global::SUICIDE] = f32::from(rules.allows_suicide());
    if rules.scoring() == Scoring::Territory {
        globals[global::TERRITORY_SCORING] = 1.0;
        globals[global::NO_POINTS_IN_SEKI] = 1.0;
    } else {
        // Area margins go in steps of two, so komi matters most where a draw is possible. This
        // triangle wave rises through those values, from -0.5 to 0.5.
        globals[global::KOMI_PARITY] = 0.5 - ((komi - points + 0.5).rem_euclid(2.0) - 1.0).abs();
    }
    globals
}
