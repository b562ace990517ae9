//! The end of a game of Go: dead stones are proposed, corrected, and accepted or played out.

use heibai_net::Act;
use heibai_records::Verdict;
use heibai_rules::go::Count;
use heibai_rules::{Color, Point, RuleSet};

use super::{Flow, Player, Question, Seat, Ticket};

impl Flow {
    /// The point at which the side to move may not take back a ko.
    pub fn ko(&self) -> Option<Point> {
        self.position().as_go()?.ko()
    }

    /// Whether two passes have ended play, and the players have yet to agree on the result.
    pub fn is_counting(&self) -> bool {
        let position = self.game_in_play().position();
        let has_stopped = position.as_go().is_some() && position.outcome().is_some();
        has_stopped && !self.is_resumed && self.result().is_none()
    }

    /// The count of the position on the board, once its dead stones have been proposed.
    pub fn count(&self) -> Option<Count> {
        self.dead.as_ref().filter(|_| !self.is_elsewhere())?;
        Some(self.position().as_go()?.count())
    }

    /// Who owns what on the board: by the count, or else as the record says.
    pub fn territory(&self) -> Vec<(Point, Color)> {
        let Some(count) = self.count() else { return self.tree().territory(self.node()) };
        let points = self.game().variant().points();
        points.filter_map(|point| Some((point, count.territory(point)?))).collect()
    }

    /// The stones on the board that are counted or recorded as dead.
    pub fn dead_stones(&self) -> Vec<Point> {
        let Some(go) = self.position().as_go() else { return Vec::new() };
        if self.count().is_some() {
            return go.dead().to_vec();
        }
        let is_dead =
            |&(point, owner): &(_, Color)| self.position().stone(point) == Some(owner.opponent());
        self.territory().into_iter().filter(is_dead).map(|(point, _)| point).collect()
    }

    /// Takes the engine's proposal, unless its question is no longer open.
    pub fn propose_dead(&mut self, ticket: Ticket, dead: &[Point]) {
        if self.question.as_ref().is_some_and(|open| open.ticket == ticket) {
            self.take_proposal(dead);
        }
    }

    pub(super) fn take_proposal(&mut self, dead: &[Point]) {
        if self.is_bound() {
            self.question = None;
            self.want(Act::MarkDead(dead.to_vec()));
        } else {
            self.set_dead(dead);
        }
    }

    /// Counts the chains of these stones as dead, and no others.
    pub fn set_dead(&mut self, dead: &[Point]) {
        if !self.is_counting() {
            return;
        }
        self.line.mark_dead(dead);
        self.dead = self.game_in_play().position().as_go().map(|go| go.dead().to_vec());
        (self.question, self.play_stamp) = (None, Ticket::new());
        if self.is_watched() {
            self.accept_count();
        }
    }

    pub fn accept_count(&mut self) {
        let (position, node) = (self.game_in_play().position(), self.line.in_play().node);
        let (Some(go), Some(_), true) = (position.as_go(), &self.dead, self.is_counting()) else {
            return;
        };
        let (count, variant) = (go.count(), position.variant());
        let owned = variant.points().filter_map(|point| Some((point, count.territory(point)?)));
        self.line.tree_mut().set_territory(node, owned);
        if let Some(verdict) = Verdict::of(self.game_in_play()) {
            self.end(verdict);
        }
    }

    /// Goes on playing. An engine would only pass again, so on its turn the last pass is taken back.
    pub fn resume_play(&mut self) {
        if !self.is_counting() {
            return;
        }
        match self.player(self.game_in_play().position().to_move()) {
            Player::Engine(_) => self.undo(),
            Player::Person | Player::Remote => {
                self.line.mark_dead(&[]);
                (self.dead, self.question, self.is_resumed) = (None, None, true);
                self.play_stamp = Ticket::new();
            }
        }
    }

    /// Changes the status of the chain on a point.
    pub(super) fn toggle_dead(&mut self, point: Point) {
        let Some(go) = self.position().as_go().filter(|go| !go.chain(point).is_empty()) else {
            return;
        };
        let (chain, mut dead) = (go.chain(point), go.dead().to_vec());
        if self.is_bound() {
            let mark = if dead.contains(&point) { Act::MarkAlive } else { Act::MarkDead };
            return self.want(mark(vec![point]));
        }
        if dead.contains(&point) {
            dead.retain(|stone| !chain.contains(stone));
        } else {
            dead.push(point);
        }
        self.set_dead(&dead);
    }

    pub(super) fn ask_for_dead(&mut self) {
        if self.game().variant().rules() == RuleSet::TrompTaylor {
            self.set_dead(&[]);
        } else if self.bond.as_ref().is_none_or(|bond| bond.proposes) {
            self.question = Some(Question::new(Seat::Adviser));
        }
    }

    pub(super) fn forget_territory(&mut self) {
        let node = self.line.in_play().node;
        self.line.tree_mut().set_territory(node, []);
    }
}
