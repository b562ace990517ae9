//! When to pass, and when to resign.
//!
//! A playout goes on after a pass, and a network expects the borders to be closed before a count.
//! So this module counts the board as it stands, and compares that with what the search expects.

use heibai_rules::go::{self, Count, Scoring};
use heibai_rules::{Color, Game, Move, Point, Position};

use super::board::Board;
use super::ownership::{Ownership, sign};
use super::playout::stage;
use super::root::RootMove;
use super::tactics::Safety;
use super::tree::Value;
use super::vertex::Vertex;

/// A game is near its end when less than this share of the board is unsettled.
pub const LATE_UNSETTLED_SHARE: f32 = 0.35;
/// A neutral point is not worth playing if the mover's ownership of it is below this.
const LOST_OWNERSHIP: f32 = -0.5;
/// Under territory rules, a neutral point whose ownership is within this of zero is dame.
const DAME_OWNERSHIP: f32 = 0.6;

/// Playouts score a finished game noisily, so the search may expect this much more than the count
/// gives: a constant, and a share of the unsettled points.
const SCORE_TOLERANCE: (f32, f32) = (0.6, 0.3);
/// The win rate that a pass may appear to lose.
const WIN_RATE_TOLERANCE: f32 = 0.1;
/// A losing count is accepted unless playing on has this win rate. Playouts give even a hopeless
/// invasion one chance in three.
const PLAY_ON_WIN_RATE: f32 = 0.5;

/// The engine resigns below this win rate, if it also trails by more than `RESIGN_DEFICIT`: a
/// constant, and a share of the unsettled points.
const RESIGN_WIN_RATE: f32 = 0.04;
const RESIGN_DEFICIT: (f32, f32) = (3.0, 0.4);

/// The count of a position that a search of the game has reached, with these stones as dead.
pub fn count_now(game: &Game, position: &Position, mut dead: Vec<Point>) -> Option<Count> {
    // Resumed play settles a dispute, and under area rules capturing dead stones costs nothing.
    let was_resumed = game.moves().array_windows().any(|pair| *pair == [Move::Pass; 2]);
    if was_resumed && game.variant().rules().scoring() == Scoring::Area {
        dead.retain(|&stone| position.stone(stone) == Some(game.position().to_move()));
    }
    let mut counted = Game::from_position(position.clone());
    go::mark_dead(&mut counted, &dead);
    counted.position().as_go().map(|go| go.count())
}

/// What the decisions to pass and to resign need to know of the root position.
pub struct Endgame {
    /// The mover's lead if the game were counted now.
    lead_now: f32,
    unsettled_points: f32,
    opponent_passed: bool,
    own_territory: Vec<Vertex>,
    /// Whether every border is closed, and no neutral point is worth taking.
    pub is_closed: bool,
}

impl Endgame {
    pub fn is_near(board: &Board, ownership: &Ownership) -> bool {
        ownership.unsettled_points(board) < LATE_UNSETTLED_SHARE * board.grid.area() as f32
    }

    pub fn new(game: &Game, board: &Board, ownership: &Ownership, count: Option<&Count>) -> Self {
        let (grid, mover, opponent_passed) = (board.grid, board.turn.mover, board.turn.passes > 0);
        let by_territory = game.variant().rules().scoring() == Scoring::Territory;
        let seki = count.iter().flat_map(|it| it.seki()).map(|stone| grid.vertex(stone));
        let seki: Vec<_> = seki.collect();

        let is_worth_taking = |vertex: Vertex| {
            let owned = ownership.of(vertex, mover);
            let is_dame = owned.abs() < DAME_OWNERSHIP
                && Color::BOTH.iter().all(|&it| board.pattern(vertex).touches(it));
            count.is_some_and(|count| count.territory(grid.point(vertex)).is_none())
                && owned > LOST_OWNERSHIP
                && !(by_territory && opponent_passed && is_dame)
                && board.safety(vertex) == Safety::Safe
                && !grid.neighbours(vertex).iter().any(|at| seki.contains(at))
                && game.position().clone().play(grid.move_to(vertex)).is_ok()
        };
        let is_own_territory =
            |&at: &Vertex| count.is_some_and(|it| it.territory(grid.point(at)) == Some(mover));
        // A few stones can own all of a small board, but nobody would pass first there.
        let has_begun = opponent_passed || stage(board) > 0;
        Self {
            is_closed: has_begun
                && Self::is_near(board, ownership)
                && !board.empties().any(is_worth_taking),
            lead_now: sign(mover) * count.map_or(0.0, |count| count.black_lead()),
            unsettled_points: ownership.unsettled_points(board),
            opponent_passed,
            own_territory: board.empties().filter(is_own_territory).collect(),
        }
    }

    /// Ranks the pass first if it should be played, and otherwise the best other move.
    pub fn place_pass(&self, ranked: &mut [RootMove]) {
        let place_of =
            |is_pass| ranked.iter().position(|it| (it.vertex == Vertex::PASS) == is_pass);
        let (Some(pass), Some(stone)) = (place_of(true), place_of(false)) else { return };
        let (passing, playing) = (ranked[pass].value, ranked[stone].value);
        let is_safe = self.opponent_passed || self.is_as_good(passing, playing);
        let passes = (pass == 0 || self.is_closed && is_safe) && self.accepts_count(playing);
        if passes && self.opponent_passed {
            ranked[pass].value = Value::of(self.lead_now);
        }
        ranked[..=if passes { pass } else { stone }].rotate_right(1);
    }

    /// After the opponent's pass, a stone in the mover's own territory cannot improve on the count.
    /// Only the error of an estimate can make it seem to.
    pub fn prefer_pass_to_own_territory(&self, ranked: &mut [RootMove]) {
        let is_futile = self.is_closed
            && self.opponent_passed
            && self.own_territory.contains(&ranked[0].vertex);
        if let Some(pass) = ranked.iter().position(|it| is_futile && it.vertex == Vertex::PASS) {
            ranked[pass].value = Value::of(self.lead_now);
            ranked[..=pass].rotate_right(1);
        }
    }

    fn is_as_good(&self, passing: Value, playing: Value) -> bool {
        passing.lead >= playing.lead - self.score_tolerance()
            && passing.win_rate >= playing.win_rate - WIN_RATE_TOLERANCE
    }

    /// Whether counting now gives the mover as much as playing on would.
    fn accepts_count(&self, playing: Value) -> bool {
        let is_no_worse = self.lead_now > 0.0 || playing.win_rate < PLAY_ON_WIN_RATE;
        is_no_worse && self.lead_now >= playing.lead - self.score_tolerance()
    }

    fn score_tolerance(&self) -> f32 {
        SCORE_TOLERANCE.0 + SCORE_TOLERANCE.1 * self.unsettled_points
    }

    /// A game that is ready to be counted is counted, and not resigned.
    pub fn is_hopeless(&self, best: Value) -> bool {
        !(self.is_closed && self.opponent_passed)
            && best.win_rate < RESIGN_WIN_RATE
            && -best.lead > RESIGN_DEFICIT.0 + RESIGN_DEFICIT.1 * self.unsettled_points
    }
}
