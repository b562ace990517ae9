//! The moves that people make and take back.

use heibai_net::Act;
use heibai_records::NodeId;
use heibai_rules::{Illegal, Move, Point, Position};

use super::{Flow, Player, Run, Step, Ticket};

impl Flow {
    pub fn click(&mut self, point: Point) {
        if self.is_studied {
            self.choose(Move::Place(point));
        } else if self.is_elsewhere() {
            self.go(Step::End);
        } else if self.is_counting() {
            self.toggle_dead(point);
        } else {
            self.choose(Move::Place(point));
        }
    }

    /// A person's move: in the game on their turn, or in a variation during study.
    pub fn choose(&mut self, chosen: Move) {
        if !self.takes_moves() {
            return;
        }
        match (self.position().clone().play(chosen), chosen) {
            (Ok(()), Move::Place(point)) if self.flip().is_some() => self.held_click = Some(point),
            (Ok(()), _) if self.is_studied => self.explore(chosen),
            (Ok(()), _) if self.is_bound() => self.want(Act::Play(chosen)),
            (Ok(()), _) => drop(self.play(chosen)),
            (Err(Illegal::Occupied | Illegal::NoFlips | Illegal::GameOver), _) => {}
            (Err(cause), Move::Place(point)) => self.refusal = Some((point, cause)),
            (Err(_), Move::Pass) => {}
        }
    }

    /// Plays a move in the game, for whoever's turn it is.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        let mover = self.game_in_play().position().to_move();
        self.line.play(played)?;
        self.forget_result();
        self.press_clock(mover);
        self.has_new_stone |= played != Move::Pass;
        self.enter_position(Some(self.now));
        if let Some(verdict) = self.result() {
            self.end(verdict);
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        if self.is_studied {
            return self.destination(Step::Back).is_some();
        }
        self.can_reopen() || self.game_in_play().history().any(|(before, _)| self.stops_at(before))
    }

    pub fn can_redo(&self) -> bool {
        if self.is_studied {
            return self.destination(Step::Forward).is_some();
        }
        !self.line.around(self.line.in_play().node).1.is_empty()
    }

    /// Goes back to a person's last choice, or by one move in watch mode and in study.
    pub fn undo(&mut self) {
        if self.is_studied {
            self.go(Step::Back);
        } else if self.can_reopen() {
            self.forget_result();
            self.forget_territory();
            self.drop_spent_clocks();
            self.line.show(self.line.in_play().node);
            self.enter_board(None);
            self.play_stamp = Ticket::new();
            self.ask_afresh();
        } else if self.can_undo() {
            let (earlier, _) = self.line.around(self.line.in_play().node);
            self.travel(earlier.iter().rev().copied().collect());
        }
    }

    pub fn redo(&mut self) {
        if self.is_studied {
            self.go(Step::Forward);
        } else {
            self.travel(self.line.around(self.line.in_play().node).1.to_vec());
        }
    }

    fn explore(&mut self, played: Move) {
        if self.line.explore(played).is_ok() {
            self.has_new_stone |= played != Move::Pass;
            self.enter_board(Some(self.now));
        }
    }

    /// Whether undo and redo come to rest at a position.
    fn stops_at(&self, position: &Position) -> bool {
        let is_persons = self.player(position.to_move()) == Player::Person;
        !position.must_pass() && (self.is_watched() || is_persons)
    }

    /// Moves play to the first of these nodes at which it comes to rest, or else to the last.
    fn travel(&mut self, way: Vec<NodeId>) {
        let (tree, from) = (self.tree(), self.line.in_play().node);
        // Only a step over a move can end somewhere new, however many comments lie between.
        let is_stop = |&(&left, &node): &(&NodeId, &NodeId)| {
            let lower = if tree[node].parent() == Some(left) { node } else { left };
            tree[lower].played().is_some() && self.stops_at(tree.game_at(node).position())
        };
        let stop = std::iter::once(&from).chain(&way).zip(&way).find(is_stop);
        let Some(&node) = stop.map(|(_, node)| node).or(way.last()) else { return };
        self.line.move_play_to(node);
        if self.is_watched() {
            self.run = Run::Paused;
        }
        self.drop_spent_clocks();
        self.enter_position(None);
    }
}
