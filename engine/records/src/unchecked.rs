//! A tree as a file has it, and its check against the rules.

use heibai_rules::Error::IllegalMove;
use heibai_rules::go::KoRule;
use heibai_rules::{Color, GameKind, Illegal, Move, Position};

use crate::error::Fault;
use crate::tree::{Breach, Replay};
use crate::{NodeId, Reason, Tree, limits};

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

/// A node with children that are still to be played.
#[derive(Clone)]
struct Fork {
    id: NodeId,
    next_child: usize,
    position: Position,
    /// How many were played under superko on the way here.
    stones: usize,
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
        limits::NODES.check(self.offsets.len() + 1, at)?;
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
        let mut forks: Vec<Fork> = Vec::new();
        let (mut id, mut is_main_line) = (NodeId::ROOT, true);
        let (mut setups, mut stones) = (0, 0);
        let ko_rule = self.tree.variant().rules().ko_rule();
        loop {
            let (breach, node) = (replay.enter(&self.tree, id), &self.tree[id]);
            setups += usize::from(breach.is_some() || node.has_setup());
            stones += usize::from(match ko_rule {
                KoRule::Simple => false,
                KoRule::Positional => matches!(node.played(), Some((_, Move::Place(_)))),
                KoRule::Situational => node.played().is_some(),
            });
            limits::SETUPS.check(setups, self.offset(id))?;
            limits::SUPERKO_STONES.check(stones, self.offset(id))?;
            if let Some(breach) = breach {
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
                forks.push(Fork { id, next_child: 1, position: position.clone(), stones });
            }
            if let Some(&first) = children.first() {
                id = first;
                continue;
            }
            let Some(fork) = forks.pop() else { return Ok(warnings) };
            let siblings = self.tree[fork.id].children();
            if fork.next_child + 1 < siblings.len() {
                forks.push(Fork { next_child: fork.next_child + 1, ..fork.clone() });
            }
            (id, stones) = (siblings[fork.next_child], fork.stones);
            (is_main_line, replay) = (false, Replay::at(fork.position));
        }
    }

    /// A pass that was put in has none of its own.
    fn offset(&self, id: NodeId) -> usize {
        self.offsets.get(id.index()).map_or(0, |&at| at as usize)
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
        let at = self.offset(id);
        let (color, played) = self.tree[id].played().unwrap_or((Color::Black, Move::Pass));
        let (name, number) = (self.tree.variant().move_name(played), self.tree.move_number(id));
        match breach {
            &Breach::Move(cause) => Fault::damaged(at, IllegalMove { name, color, number, cause }),
            Breach::OutOfTurn => Fault::damaged(at, Reason::OutOfTurn { name, color, number }),
            Breach::Smothered => Fault::damaged(at, "setup stones with no liberty are taken off"),
            Breach::Setup(cause) => Fault::damaged(at, cause.clone()),
        }
    }
}
