//! A tree as a file has it, and its check against the rules.

use heibai_rules::{Color, GameKind, Illegal, Move, Position};

use crate::error::Fault;
use crate::tree::{Breach, Replay};
use crate::{NodeId, Tree};

/// The most nodes in one game, which bounds the memory that a file can claim.
const MOST_NODES: usize = 4_000_000;
const MOST_WARNINGS: usize = 20;

/// A tree that may still hold illegal moves.
pub(crate) struct Draft {
    pub tree: Tree,
    pub warnings: Vec<Fault>,
    /// Where each node is in the text, by [`NodeId::index`]. Empty if there is nothing to check.
    offsets: Vec<u32>,
    /// Whether the rules are only a guess, which another may replace.
    are_rules_open: bool,
}

/// A tree whose reader has played every move.
impl From<Tree> for Draft {
    fn from(tree: Tree) -> Self {
        Self { tree, warnings: Vec::new(), offsets: Vec::new(), are_rules_open: false }
    }
}

impl Draft {
    pub fn new(root: Tree, are_rules_open: bool) -> Self {
        Self { offsets: vec![0], are_rules_open, ..root.into() }
    }

    pub fn push(
        &mut self,
        parent: NodeId,
        played: Option<(Color, Move)>,
        at: usize,
    ) -> Result<NodeId, Fault> {
        if self.offsets.len() >= MOST_NODES {
            let cause = "the game has more nodes than the limit of 4,000,000";
            return Err(Fault::damaged(at, cause));
        }
        self.offsets.push(at as u32);
        Ok(self.tree.push(parent, played))
    }

    /// Plays every line. What real games do against the rules, and anything in a variation, is a
    /// warning. Any other breach in the main line is an error.
    pub fn check(mut self) -> Result<Self, Fault> {
        if self.offsets.is_empty() {
            return Ok(self);
        }
        let guess = self.tree.variant();
        let mut outcome = self.play_every_line();
        if self.are_rules_open && guess.game() == GameKind::Gomoku {
            // Play that goes on after six in a row shows that the rules were not freestyle.
            for rules in &guess.game().rule_sets()[1..] {
                if let (Err(_), Ok(variant)) = (&outcome, guess.with_rules(rules.name())) {
                    self.tree.set_variant(variant);
                    outcome = self.play_every_line().or(outcome);
                }
            }
        }
        self.warnings.extend(outcome?);
        self.offsets.clear();
        Ok(self)
    }

    fn play_every_line(&mut self) -> Result<Vec<Fault>, Fault> {
        let mut warnings = Vec::new();
        let mut replay = Replay::new(self.tree.variant());
        // Nodes with children still to visit: the node, the next child's place, the position.
        let mut forks: Vec<(NodeId, usize, Position)> = Vec::new();
        let (mut id, mut is_main_line) = (NodeId::ROOT, true);
        loop {
            if let Some(breach) = replay.enter(&self.tree, id) {
                if is_main_line && !self.is_tolerated(&breach) {
                    return Err(self.describe(id, &breach));
                }
                if warnings.len() < MOST_WARNINGS {
                    warnings.push(self.describe(id, &breach));
                }
            }
            let position = replay.game.position();
            if position.must_pass() {
                self.tree.insert_pass(id, position.to_move());
            }
            let children = self.tree[id].children();
            if children.len() > 1 {
                forks.push((id, 1, position.clone()));
            }
            if let Some(&first) = children.first() {
                id = first;
                continue;
            }
            let Some((fork, place, position)) = forks.pop() else { return Ok(warnings) };
            let siblings = self.tree[fork].children();
            if place + 1 < siblings.len() {
                forks.push((fork, place + 1, position.clone()));
            }
            (id, is_main_line, replay) = (siblings[place], false, Replay::at(position));
        }
    }

    fn is_tolerated(&self, breach: &Breach) -> bool {
        let is_gomoku = self.tree.variant().game() == GameKind::Gomoku;
        match breach {
            Breach::Move(Illegal::Ko | Illegal::Superko | Illegal::Suicide)
            | Breach::Move(Illegal::Forbidden(_))
            | Breach::Smothered => true,
            // Renju's tournament rules allow a pass, and its openings put down stones in a row.
            Breach::Move(Illegal::NeedlessPass) | Breach::OutOfTurn => is_gomoku,
            Breach::Move(_) | Breach::Setup(_) => false,
        }
    }

    fn describe(&self, id: NodeId, breach: &Breach) -> Fault {
        let at = self.offsets.get(id.index()).map_or(0, |&at| at as usize);
        let illegal = |cause: &dyn std::fmt::Display| {
            let (color, played) = self.tree[id].played().unwrap_or((Color::Black, Move::Pass));
            let (name, number) = (self.tree.variant().move_name(played), self.tree.move_number(id));
            Fault::damaged(at, format!("illegal move {name} for {color} (move {number}): {cause}"))
        };
        match breach {
            Breach::Move(cause) => illegal(cause),
            Breach::OutOfTurn => illegal(&"it is the other side's turn"),
            Breach::Smothered => Fault::damaged(at, "setup stones with no liberty are taken off"),
            Breach::Setup(cause) => Fault::damaged(at, cause),
        }
    }
}
