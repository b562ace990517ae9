//! One game at a table: its board, its clocks and its ending.

use std::time::Duration;

use heibai_rules::clock::Clock;
use heibai_rules::gomoku::{Opening, Step};
use heibai_rules::{Color, Game, Illegal, Move, Outcome, Point, Position, RuleSet, Rules};

use super::{Refusal, Terms};

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Moves are made, and the mover's clock runs.
    Playing,
    /// Both have passed in Go, and are marking the dead stones.
    Counting {
        /// Whether Black and White have agreed to the marks as they stand.
        agreed: [bool; 2],
        /// Whether anyone has marked anything yet.
        is_marked: bool,
    },
    /// The result stands.
    Over(Ending),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By the rules, which give the result.
    OnTheBoard,
    /// This side resigned.
    Resigned(Color),
    /// This side's clock ran out.
    OutOfTime(Color),
    /// The players agreed to a draw.
    DrawAgreed,
}

/// One game. A rematch is the next round.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    game: Game,
    phase: Phase,
    clocks: Option<[Clock; 2]>,
    /// For each move that was chosen: how many moves came before it, and the clocks then.
    choices: Vec<(usize, Option<[Clock; 2]>)>,
    opening: Option<Opening>,
}

impl Round {
    pub(super) fn new(terms: Terms) -> Self {
        Self {
            game: Game::new(terms.variant),
            phase: Phase::Playing,
            clocks: terms.clock.map(|control| [Clock::new(control); 2]),
            choices: Vec::new(),
            opening: Opening::with_steps(terms.opening_rule, terms.variant),
        }
    }

    /// The moves, and in Go the dead stones.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The steps so far, under an opening rule.
    pub const fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    /// Whether the player who began as Black now has White.
    pub(super) fn is_swapped(&self) -> bool {
        self.opening.as_ref().is_some_and(Opening::is_swapped)
    }

    /// How far the game has come.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// The side whose move it is, while moves are made.
    pub fn mover(&self) -> Option<Color> {
        let stepper = self.opening.as_ref().and_then(|it| Some(it.color(it.options()?.seat)));
        (self.phase == Phase::Playing).then(|| stepper.unwrap_or(self.game.position().to_move()))
    }

    /// Whether the result stands.
    pub const fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    /// The result, once it stands.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Playing | Phase::Counting { .. } => None,
            Phase::Over(Ending::OnTheBoard) => self.game.position().outcome(),
            Phase::Over(Ending::DrawAgreed) => Some(Outcome::Draw),
            Phase::Over(Ending::Resigned(loser) | Ending::OutOfTime(loser)) => {
                Some(Outcome::Win(loser.opponent()))
            }
        }
    }

    /// Black's clock and White's, when the mover has thought for so long.
    pub(crate) fn clocks(&self, thinking_time: Duration) -> Option<[Clock; 2]> {
        let mut clocks = self.clocks?;
        if let Some(mover) = self.mover() {
            clocks[mover.index()] = clocks[mover.index()].after(thinking_time);
        }
        Some(clocks)
    }

    /// A move that comes too late loses on time.
    pub(super) fn play(&mut self, by: Color, played: Move, took: Duration) -> Result<(), Refusal> {
        match self.phase {
            Phase::Over(_) => return Err(Illegal::GameOver.into()),
            Phase::Counting { .. } => return Err(Refusal::NotNow),
            Phase::Playing if self.mover() != Some(by) => return Err(Refusal::OutOfTurn),
            Phase::Playing if self.opening.as_ref().is_some_and(|it| it.options().is_some()) => {
                return Err(Refusal::NotNow);
            }
            Phase::Playing => {}
        }
        let mut clocks = self.clocks(took);
        if let Some(clocks) = &mut clocks {
            if clocks[by.index()].has_run_out() {
                return self.run_out(by);
            }
            clocks[by.index()].end_turn();
        }
        let before = (self.game.moves().len(), self.clocks);
        self.game.play(played)?;
        self.choices.push(before);
        self.clocks = clocks;
        while self.game.position().must_pass() && self.game.play(Move::Pass).is_ok() {}
        if self.game.position().outcome().is_some() {
            let has_territory = self.game.variant().game().has().territory;
            self.phase = if has_territory && self.game.variant().rules() != RuleSet::TrompTaylor {
                Phase::Counting { agreed: [false; 2], is_marked: false }
            } else {
                Phase::Over(Ending::OnTheBoard)
            };
        }
        Ok(())
    }

    /// A step cannot be taken back, and one that comes too late loses on time.
    pub(super) fn step(&mut self, by: Color, step: Step, took: Duration) -> Result<(), Refusal> {
        let mut opening = self.opening.clone().ok_or(Refusal::NotNow)?;
        if self.mover() != Some(by) {
            return Err(Refusal::OutOfTurn);
        }
        let mut clocks = self.clocks(took);
        if clocks.is_some_and(|clocks| clocks[by.index()].has_run_out()) {
            return self.run_out(by);
        }
        let seat = opening.seat(by);
        opening.take(step)?;
        if let Some(clocks) = &mut clocks {
            clocks[by.index()].end_turn();
            clocks.rotate_left(usize::from(opening.seat(by) != seat));
        }
        (self.game, self.clocks, self.opening) = (opening.game().clone(), clocks, Some(opening));
        Ok(())
    }

    pub(super) fn run_out(&mut self, loser: Color) -> Result<(), Refusal> {
        let clocks = self.clocks.as_mut().filter(|_| self.phase == Phase::Playing);
        let clock = &mut clocks.ok_or(Refusal::NotNow)?[loser.index()];
        *clock = clock.after(Duration::MAX);
        self.end(Ending::OutOfTime(loser))
    }

    pub(super) fn end(&mut self, ending: Ending) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::NotNow);
        }
        heibai_rules::go::mark_dead(&mut self.game, &[]);
        self.phase = Phase::Over(ending);
        Ok(())
    }

    /// The index in `choices` of this side's last move, if it can be taken back now.
    pub(super) fn last_choice(&self, side: Color) -> Option<usize> {
        let chooser = |plies| self.game.history().nth(plies).map(|(before, _)| before.to_move());
        self.mover()?;
        self.choices.iter().rposition(|&(plies, _)| chooser(plies) == Some(side))
    }

    /// Goes back to before a side's last chosen move, and restores the clocks.
    pub(super) fn undo(&mut self, asker: Color) -> Result<(), Refusal> {
        let choice = self.last_choice(asker).ok_or(Refusal::NotNow)?;
        let (plies, clocks) = self.choices[choice];
        self.choices.truncate(choice);
        self.game.truncate(plies);
        self.clocks = clocks;
        Ok(())
    }

    /// Any mark withdraws both sides' agreement.
    pub(super) fn mark(&mut self, stones: &[Point], as_dead: bool) -> Result<(), Refusal> {
        let (Phase::Counting { .. }, Position::Go(position)) = (self.phase, self.game.position())
        else {
            return Err(Refusal::NotNow);
        };
        if !stones.iter().all(|&point| position.stone(point).is_some()) {
            return Err(Refusal::NotNow);
        }
        let mut dead = position.dead().to_vec();
        for &stone in stones {
            if dead.contains(&stone) != as_dead {
                let chain = position.chain(stone);
                dead.retain(|point| !chain.contains(point));
                dead.extend(chain.iter().filter(|_| as_dead));
            }
        }
        heibai_rules::go::mark_dead(&mut self.game, &dead);
        self.phase = Phase::Counting { agreed: [false; 2], is_marked: true };
        Ok(())
    }

    pub(super) fn agree(&mut self, side: Color) -> Result<(), Refusal> {
        let Phase::Counting { agreed, .. } = &mut self.phase else { return Err(Refusal::NotNow) };
        agreed[side.index()] = true;
        if *agreed == [true; 2] {
            self.phase = Phase::Over(Ending::OnTheBoard);
        }
        Ok(())
    }

    pub(super) fn resume(&mut self) -> Result<(), Refusal> {
        let Phase::Counting { .. } = self.phase else { return Err(Refusal::NotNow) };
        heibai_rules::go::mark_dead(&mut self.game, &[]);
        self.phase = Phase::Playing;
        Ok(())
    }
}
