//! When to pass, and when to give up.
//!
//! A playout goes on after a pass, so the tree cannot tell what ending the game would bring. That
//! is found by counting the board as it stands, and comparing it with what the search expects.

use heibai_rules::{Color, Game, Move, RuleSet};

use super::analysis::RootMove;
use super::board::Board;
use super::death::dead_stones;
use super::playout::stage;
use super::survey::{Survey, sign};
use super::tactics::Safety;
use super::tree::Prospect;
use super::vertex::Vertex;

/// A game is near its end when less than this share of the board is in doubt.
const LATE_DOUBT: f32 = 0.35;
/// A neutral point that the mover holds less than this is the opponent's to take.
const LOST_HOLD: f32 = -0.5;
/// Under territory rules a neutral point is worthless unless one side holds it more than this.
const DAME_HOLD: f32 = 0.6;

/// Playouts blur a finished game, so the search may expect this much more than the count gives:
/// a fraction of a point, and a share of the points in doubt.
const BLUR: (f32, f32) = (0.6, 0.3);
/// The chance of winning that a pass may seem to cost.
const WIN_RATE_BLUR: f32 = 0.1;
/// A lost count is accepted unless playing on wins this often. Playouts give even a doomed
/// invasion one chance in three.
const FIGHTING_CHANCE: f32 = 0.5;

/// A game is given up below this win rate, when the deficit is more than this share of the points
/// in doubt plus a few.
const HOPELESS_WIN_RATE: f32 = 0.04;
const HOPELESS_DEFICIT: (f32, f32) = (3.0, 0.4);

pub struct Ending {
    /// The mover's lead if the game were counted now.
    standing: f32,
    points_in_doubt: f32,
    opponent_passed: bool,
    /// Whether every border is closed, and no neutral point is worth taking.
    pub is_closed: bool,
}

impl Ending {
    pub fn is_near(board: &Board, survey: &Survey) -> bool {
        survey.open_points(board) < LATE_DOUBT * board.grid.area() as f32
    }

    pub fn new(game: &Game, board: &Board, survey: &Survey) -> Self {
        let (grid, mover, opponent_passed) = (board.grid, board.turn.mover, board.turn.passes > 0);
        let by_territory = game.variant().rules() == RuleSet::Japanese;
        let mut dead = dead_stones(board, survey);
        // Play that was resumed settles a dispute, and under area rules capturing costs nothing.
        if !by_territory && game.moves().array_windows().any(|pair| *pair == [Move::Pass; 2]) {
            dead.retain(|&stone| board.is(grid.vertex(stone), mover));
        }
        let mut counted = Game::from_position(game.position().clone());
        heibai_rules::go::mark_dead(&mut counted, &dead);
        let count = counted.position().as_go().map(|go| go.count());
        let seki = count.iter().flat_map(|it| it.seki()).map(|stone| grid.vertex(stone));
        let seki: Vec<_> = seki.collect();

        let is_worth_taking = |vertex: Vertex| {
            let hold = survey.hold(vertex, mover);
            let is_dame = hold.abs() < DAME_HOLD
                && Color::BOTH.iter().all(|&it| board.ring(vertex).touches(it));
            count.as_ref().is_some_and(|count| count.territory(grid.point(vertex)).is_none())
                && hold > LOST_HOLD
                && !(by_territory && opponent_passed && is_dame)
                && board.safety(vertex) == Safety::Safe
                && !grid.neighbours(vertex).iter().any(|at| seki.contains(at))
                && game.position().clone().play(grid.move_to(vertex)).is_ok()
        };
        // A few stones can hold all of a small board, but nobody would pass first there.
        let has_begun = opponent_passed || stage(board) > 0;
        Self {
            is_closed: has_begun
                && Self::is_near(board, survey)
                && !board.empties().any(is_worth_taking),
            standing: sign(mover) * count.map_or(0.0, |count| count.black_lead()),
            points_in_doubt: survey.open_points(board),
            opponent_passed,
        }
    }

    /// Moves the pass to the front of the ranking if it should be played, and else off the front.
    pub fn place_pass(&self, ranked: &mut [RootMove]) {
        let place_of =
            |is_pass| ranked.iter().position(|it| (it.vertex == Vertex::PASS) == is_pass);
        let (Some(pass), Some(stone)) = (place_of(true), place_of(false)) else { return };
        let (passing, playing) = (ranked[pass].prospect, ranked[stone].prospect);
        let is_safe = self.opponent_passed || self.is_as_good(passing, playing);
        let passes = (pass == 0 || self.is_closed && is_safe) && self.is_fair(playing);
        if passes && self.opponent_passed {
            ranked[pass].prospect = Prospect::of(self.standing);
        }
        ranked[..=if passes { pass } else { stone }].rotate_right(1);
    }

    fn is_as_good(&self, passing: Prospect, playing: Prospect) -> bool {
        passing.lead >= playing.lead - self.blur()
            && passing.win_rate >= playing.win_rate - WIN_RATE_BLUR
    }

    /// Whether the count gives the mover all that playing on would.
    fn is_fair(&self, playing: Prospect) -> bool {
        let is_no_worse = self.standing > 0.0 || playing.win_rate < FIGHTING_CHANCE;
        is_no_worse && self.standing >= playing.lead - self.blur()
    }

    fn blur(&self) -> f32 {
        BLUR.0 + BLUR.1 * self.points_in_doubt
    }

    /// A game that is ready to be counted is counted, and not resigned.
    pub fn is_hopeless(&self, best: Prospect) -> bool {
        !(self.is_closed && self.opponent_passed)
            && best.win_rate < HOPELESS_WIN_RATE
            && -best.lead > HOPELESS_DEFICIT.0 + HOPELESS_DEFICIT.1 * self.points_in_doubt
    }
}
