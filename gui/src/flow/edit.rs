//! Changes to the record during study. Each can be undone and redone.

use heibai_records::{Info, NodeId, Tree};
use heibai_rules::{Komi, Move, Point, Position, RuleSet};

use super::ids::Revision;
use super::line::play_out;
use super::mark_tool::MarkTool;
use super::phase::Phase;
use super::state::Flow;
use super::undo_stack::{Checkpoint, UndoStack};
use crate::messages::Cause;

/// What the person can change of a game's details.
#[derive(Clone, Debug, PartialEq)]
pub struct GameInfo {
    pub texts: Vec<(Info, String)>,
    pub rules: RuleSet,
    pub komi: Komi,
}

impl Flow {
    /// Plays moves on the board, and shows the position after the first `shown` of them.
    pub fn add_line(&mut self, line: &[Move], shown: usize) {
        let (whole, start) = (play_out(self.position(), line), self.node());
        let shown = play_out(self.position(), &line[..shown.min(line.len())]).moves().len();
        let follow = |tree: &Tree, count: usize| {
            let mut moves = whole.history().take(count);
            moves.try_fold(start, |node, (before, played)| {
                tree.child(node, before.to_move(), played)
            })
        };
        if follow(self.tree(), usize::MAX).is_none() {
            self.edit(|flow| {
                // A line that is refused adds no node, and so is not shown.
                let _ = flow.record.tree_mut().play_line(start, whole.moves());
            });
        }
        if let Some((end, node)) = follow(self.tree(), usize::MAX).zip(follow(self.tree(), shown)) {
            self.record.show(end);
            self.record.visit(node);
            self.enter_board(None);
        }
    }

    /// The node may have gone since the comment was typed.
    pub fn set_comment(&mut self, node: NodeId, comment: &str) {
        if !self.tree().contains(node) {
            return;
        }
        let write = |flow: &mut Self| flow.record.tree_mut().set_comment(node, comment);
        if self.can_undo_edit() && self.edits.commented == Some(node) {
            write(self);
        } else {
            self.edit(write);
            self.edits.commented = Some(node);
        }
    }

    /// Puts a mark on the position on the board, or takes one away.
    pub fn mark(&mut self, point: Point, tool: MarkTool) {
        let (node, mark) = (self.node(), tool.click(point, &self.tree().marks(self.node())));
        self.edit(|flow| flow.record.tree_mut().set_mark(node, point, mark));
    }

    /// Adds to the record, in a way that leaves its moves and their order as they are.
    pub fn change_record(&mut self, change: impl FnOnce(&mut Tree)) {
        self.edit(|flow| change(flow.record.tree_mut()));
        self.board_revision = Revision::new();
    }

    /// Has the history keep a record that exists nowhere else, even if nothing is added to it.
    pub fn mark_as_edited(&mut self) {
        self.record.mark_as_edited();
    }

    pub fn can_promote(&self) -> bool {
        let tree = self.tree();
        let is_first =
            |&[parent, child]: &[NodeId; 2]| tree[parent].children().first() == Some(&child);
        !tree.path(self.node()).array_windows().all(is_first)
    }

    /// Makes the variation on the board the main line.
    pub fn promote(&mut self) {
        let node = self.node();
        if self.can_promote() {
            self.edit(|flow| flow.record.tree_mut().promote(node));
        }
    }

    /// Whether the node on the board can go. The root and a forced pass cannot.
    pub fn can_remove(&self) -> bool {
        let parent = self.tree()[self.node()].parent();
        self.is_studied() && parent.is_some_and(|parent| !self.must_pass_at(parent))
    }

    /// Removes the node on the board, with all that follows it. If the game in play went through
    /// that node, it then stands before it.
    pub fn remove(&mut self) {
        if !self.can_remove() {
            return;
        }
        self.edit(|flow| {
            let node = flow.node();
            let parent = flow.record.tree_mut().remove(node);
            if flow.record.ended_at.is_some_and(|end| !flow.tree().contains(end)) {
                flow.record.clear_result();
            }
            if flow.tree().contains(flow.record.in_play().node) {
                flow.record.show(parent);
                flow.enter_board(None);
            } else {
                flow.restart_play_at(parent);
            }
        });
    }

    /// Adds set-up stones after the position on the board, so that this position follows.
    pub fn set_up(&mut self, position: &Position) {
        if position.fen() == self.position().fen() {
            return;
        }
        self.leave_unrated();
        self.edit(|flow| {
            let from = flow.node();
            let node = flow.record.tree_mut().set_position(from, position);
            if node == flow.record.in_play().node {
                flow.record.clear_result();
                flow.restart_play_at(node);
            } else {
                flow.record.visit(node);
                flow.enter_board(None);
            }
        });
    }

    /// Refuses rules under which the record could not be read again.
    pub fn set_info(&mut self, info: &GameInfo) -> Result<(), Cause> {
        let mut tree = self.tree().clone();
        info.texts.iter().for_each(|(field, text)| tree.set_info(*field, text.trim()));
        if info.komi != tree.variant().komi() {
            tree.set_komi(info.komi);
        }
        if info.rules != tree.variant().rules() {
            tree.set_rules(info.rules.name())?;
            Tree::from_sgf(&tree.to_sgf()).map_err(Cause::record)?;
        }
        if tree != *self.tree() {
            self.edit(|flow| flow.take_info_from(tree));
        }
        Ok(())
    }

    fn take_info_from(&mut self, tree: Tree) {
        let (verdict, shown) = (tree.verdict(), self.node());
        let changes_result = verdict != self.tree().verdict();
        let changes_rules = tree.variant() != self.tree().variant();
        *self.record.tree_mut() = tree;
        if changes_result {
            let end = self.record.ended_at.unwrap_or(self.tree().end_of(NodeId::ROOT));
            self.record.ended_at = verdict.map(|_| end);
        }
        if !changes_result && !changes_rules {
            return;
        }
        self.leave_unrated();
        self.record.move_play_to(self.record.in_play().node);
        self.record.mark_dead(self.phase.dead().unwrap_or_default());
        self.record.show(shown);
        let verdict = self.record.verdict_at(self.record.in_play());
        self.take_phase(Phase::new(verdict, self.phase.counting().cloned()));
    }

    pub(super) fn can_undo_edit(&self) -> bool {
        self.edits.play_revision == self.play_revision && !self.edits.done.is_empty()
    }

    pub(super) fn can_redo_edit(&self) -> bool {
        self.edits.play_revision == self.play_revision && !self.edits.undone.is_empty()
    }

    pub(super) fn undo_edit(&mut self) {
        if self.can_undo_edit()
            && let Some(earlier) = self.edits.done.pop()
        {
            self.edits.undone.push(self.checkpoint());
            self.return_to(earlier);
        }
    }

    pub(super) fn redo_edit(&mut self) {
        if self.can_redo_edit()
            && let Some(later) = self.edits.undone.pop()
        {
            self.edits.done.push(self.checkpoint());
            self.return_to(later);
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Self)) {
        if self.edits.play_revision != self.play_revision {
            self.edits = UndoStack::new(self.play_revision);
        }
        self.edits.push(self.checkpoint());
        change(self);
        self.edits.play_revision = self.play_revision;
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { record: self.record.clone(), phase: self.phase.clone() }
    }

    fn return_to(&mut self, Checkpoint { mut record, phase }: Checkpoint) {
        record.tree_mut().adopt_ids_of(self.tree());
        self.record = record;
        self.take_phase(phase);
        (self.edits.play_revision, self.edits.commented) = (self.play_revision, None);
    }

    fn take_phase(&mut self, phase: Phase) {
        (self.phase, self.play_revision) = (phase, Revision::new());
        self.dismiss_result();
        self.enter_board(None);
        self.renew_request();
    }

    fn restart_play_at(&mut self, node: NodeId) {
        self.leave_unrated();
        self.record.move_play_to(node);
        self.drop_spent_clocks();
        self.enter_position(None);
    }
}
