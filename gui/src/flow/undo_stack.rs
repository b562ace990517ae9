//! The record as it was before each edit, and after each one that was undone.

use heibai_records::NodeId;

use super::ids::Revision;
use super::phase::Phase;
use super::record::Record;

const MOST_EDITS: usize = 500;
/// Each checkpoint holds a whole tree, so a huge record keeps fewer.
const MOST_NODES: usize = 4_000_000;

pub struct Checkpoint {
    pub record: Record,
    pub phase: Phase,
}

pub struct UndoStack {
    pub done: Vec<Checkpoint>,
    pub undone: Vec<Checkpoint>,
    /// The game in play that the checkpoints belong to. Once it moves on, they would lose moves.
    pub play_revision: Revision,
    /// The node whose comment the last edit changed. More typing there is the same edit.
    pub commented: Option<NodeId>,
}

impl UndoStack {
    pub fn new(play_revision: Revision) -> Self {
        Self { done: Vec::new(), undone: Vec::new(), play_revision, commented: None }
    }

    pub fn push(&mut self, before: Checkpoint) {
        let most = (MOST_NODES / before.record.tree().nodes_made()).clamp(1, MOST_EDITS);
        self.done.push(before);
        self.done.drain(..self.done.len().saturating_sub(most));
        self.undone.clear();
        self.commented = None;
    }
}
