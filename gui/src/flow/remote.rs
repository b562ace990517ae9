//! A game against someone elsewhere. The flow decides nothing then: it mirrors the shared game, and
//! collects what the person wants done in it.

use heibai_net::{Act, Ending, Phase, Round};
use heibai_records::{Margin, Verdict};
use heibai_rules::clock::Clock;
use heibai_rules::{Move, Point};

use super::{Flow, Player};

/// Ties a flow to a network game, for as long as that can change.
pub struct Bond {
    /// Whether this side's engine proposes the dead stones.
    pub(super) proposes: bool,
    wanted: Vec<Act>,
}

impl Flow {
    pub fn bind(&mut self, proposes: bool) {
        self.bond = Some(Bond { proposes, wanted: Vec::new() });
        self.disregard_result();
        self.set_studied(false);
    }

    pub fn unbind(&mut self) {
        self.bond = None;
    }

    pub fn is_bound(&self) -> bool {
        self.bond.is_some()
    }

    /// Also true once the game has ended, until the person leaves it.
    pub fn is_against_friend(&self) -> bool {
        self.players.contains(&Player::Remote)
    }

    /// What the person, or the engine that judges dead stones, has asked for since the last call.
    pub fn take_wanted(&mut self) -> Vec<Act> {
        self.bond.as_mut().map(|bond| std::mem::take(&mut bond.wanted)).unwrap_or_default()
    }

    pub fn mirror(&mut self, round: &Round) {
        self.mirror_moves(round.game().moves());
        let dead = round.game().position().as_go().map(|go| go.dead());
        match round.phase() {
            Phase::Playing => self.resume_play(),
            Phase::Counting { is_marked, .. } => {
                if let Some(dead) = dead.filter(|&it| is_marked && Some(it) != self.dead.as_deref())
                {
                    self.set_dead(dead);
                }
            }
            Phase::Over(ending) => self.mirror_ending(round, ending, dead),
        }
    }

    pub fn mirror_clocks(&mut self, clocks: Option<[Clock; 2]>) {
        (self.clocks, self.clocks_started) = (clocks, true);
    }

    pub(super) fn want(&mut self, act: Act) {
        if let Some(bond) = &mut self.bond {
            bond.wanted.push(act);
        }
    }

    /// A network game stands still while the link is down.
    pub(super) fn is_cut_off(&self) -> bool {
        self.is_bound() && self.is_held
    }

    /// Moves that were taken back leave the record, whose main line must end where the game does.
    fn mirror_moves(&mut self, moves: &[Move]) {
        let ours = self.game_in_play().moves().iter();
        let shared = ours.zip(moves).take_while(|(ours, theirs)| ours == theirs).count();
        if let Some(&undone) = self.tree().path(self.line.in_play().node).get(shared + 1) {
            self.forget_result();
            let last = self.line.tree_mut().remove(undone);
            self.line.move_play_to(last);
            self.enter_position(None);
        }
        while let Some(&played) = moves.get(self.game_in_play().moves().len())
            && self.play(played).is_ok()
        {}
    }

    fn mirror_ending(&mut self, round: &Round, ending: Ending, dead: Option<&[Point]>) {
        let verdict = match ending {
            Ending::Resigned(loser) => Some(Verdict::Win(loser.opponent(), Margin::Resignation)),
            Ending::OutOfTime(loser) => Some(Verdict::Win(loser.opponent(), Margin::Time)),
            Ending::DrawAgreed => Some(Verdict::Draw),
            _ => Verdict::of(round.game()),
        };
        let Some(verdict) = verdict.filter(|&verdict| self.result() != Some(verdict)) else {
            return;
        };
        self.forget_result();
        if let (Ending::OnTheBoard, Some(dead)) = (ending, dead) {
            self.is_resumed = false;
            self.set_dead(dead);
            self.accept_count();
        } else {
            self.line.mark_dead(&[]);
            self.dead = None;
            self.end(verdict);
        }
    }
}
