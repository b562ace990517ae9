//! Looking through a game's tree, and studying it.
//!
//! While a person only looks back, the game goes on. While they study, it waits, and their moves
//! make variations.

use heibai_records::NodeId;
use heibai_rules::Move;

use super::state::{Activity, Flow};

/// A way to go through the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Start,
    Back,
    Forward,
    End,
    /// To the variation before or after this one, at the nearest fork.
    Above,
    Below,
    To(NodeId),
}

impl Flow {
    /// The nodes that steps go through: the variation on view, or the game as far as it is played.
    pub fn nodes(&self) -> &[NodeId] {
        let (_, undone) = self.record.around(self.record.in_play().node);
        let nodes = self.record.nodes();
        if self.is_studied() { nodes } else { &nodes[..nodes.len() - undone.len()] }
    }

    /// Where a step leads, if anywhere.
    pub fn destination(&self, step: Step) -> Option<NodeId> {
        let (nodes, here) = (self.nodes(), self.node());
        let (before, after) = nodes.split_at(nodes.iter().position(|&node| node == here)?);
        let found = match step {
            Step::Start => nodes.first().copied(),
            Step::End => nodes.last().copied(),
            Step::Back => before.iter().rev().copied().find(|&node| !self.must_pass_at(node)),
            Step::Forward => after[1..].iter().copied().find(|&node| !self.must_pass_at(node)),
            Step::Above => self.sibling(-1),
            Step::Below => self.sibling(1),
            Step::To(node) => Some(node).filter(|&node| self.tree().contains(node)),
        };
        found.filter(|node| *node != here && (self.is_studied() || nodes.contains(node)))
    }

    pub fn go(&mut self, step: Step) {
        if let Some(node) = self.destination(step) {
            self.record.show(node);
            self.enter_board(None);
            self.animation.has_new_stone |= step == Step::Forward && self.last_stone().is_some();
        }
    }

    /// Study begins at the position on the board, and ends back at the one in play.
    pub fn set_studied(&mut self, is_studied: bool) {
        self.activity = match self.activity {
            _ if is_studied => Activity::Studying,
            Activity::Studying => Activity::Playing,
            other => other,
        };
        if !is_studied {
            self.record.show(self.record.in_play().node);
            self.enter_board(None);
        }
        self.dismiss_result();
        self.renew_request();
    }

    /// Ends study, and goes on with the game from the position on the board.
    pub fn play_from_here(&mut self) {
        if self.is_elsewhere() {
            self.record.move_play_to(self.node());
            self.enter_position(None);
        }
        // A resignation or a loss on time would otherwise end the game again at once.
        if self.result().is_some() && self.position().outcome().is_none() {
            self.reopen();
        }
        self.drop_spent_clocks();
        self.set_studied(false);
    }

    pub(super) fn must_pass_at(&self, node: NodeId) -> bool {
        let tree = self.tree();
        // Only Reversi forces a pass, and other games' trees can be too large to search in every frame.
        if !tree.variant().game().has().flips {
            return false;
        }
        let is_pass = |&child: &NodeId| matches!(tree[child].played(), Some((_, Move::Pass)));
        tree[node].children().iter().any(is_pass) && tree.game_at(node).position().must_pass()
    }

    /// The start of a neighbouring variation, at the nearest fork that has one.
    fn sibling(&self, offset: isize) -> Option<NodeId> {
        let tree = self.tree();
        tree.path(self.node()).array_windows().rev().find_map(|&[parent, child]| {
            let siblings = tree[parent].children();
            let index = siblings.iter().position(|&other| other == child)?;
            siblings.get(index.checked_add_signed(offset)?).copied()
        })
    }
}
