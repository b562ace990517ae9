//! A game's tree, and two locations in it: where play stands, and what the board shows.

use std::sync::Arc;

use heibai_records::{NodeId, Tree, Verdict};
use heibai_rules::{Game, Illegal, Move, Point};

use super::ids::Revision;
use super::phase::{DeadStones, Phase};

/// A node, and the game that leads to it.
#[derive(Clone)]
pub struct Location {
    pub node: NodeId,
    pub game: Game,
}

/// Play never rests on a forced pass: those play themselves.
#[derive(Clone)]
pub struct Record {
    /// Shared with the threads that save it.
    tree: Arc<Tree>,
    is_edited: bool,
    /// Changes whenever the tree may have.
    pub revision: Revision,
    play: Location,
    /// Where the board is, if not where play stands.
    visit: Option<Location>,
    /// The variation on view, from the root to its end. Redo and steps forward follow it.
    nodes: Vec<NodeId>,
    /// The node to which the result in the tree belongs.
    pub ended_at: Option<NodeId>,
}

impl Record {
    /// Play stands at `node`, on the way to `end`.
    pub fn new(tree: Arc<Tree>, node: NodeId, end: NodeId, is_edited: bool) -> Self {
        let play = Location { node, game: tree.game_at(node) };
        let mut record = Self {
            nodes: tree.path(end),
            tree,
            is_edited,
            revision: Revision::new(),
            play,
            visit: None,
            ended_at: None,
        };
        record.move_play_to(node);
        record
    }

    pub fn tree(&self) -> &Arc<Tree> {
        &self.tree
    }

    pub fn tree_mut(&mut self) -> &mut Tree {
        (self.is_edited, self.revision) = (true, Revision::new());
        Arc::make_mut(&mut self.tree)
    }

    pub fn mark_as_edited(&mut self) {
        self.is_edited = true;
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn in_play(&self) -> &Location {
        &self.play
    }

    pub fn shown(&self) -> &Location {
        self.visit.as_ref().unwrap_or(&self.play)
    }

    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// The nodes of the variation on view that come before and after one of them.
    pub fn around(&self, node: NodeId) -> (&[NodeId], &[NodeId]) {
        let index = self.nodes.iter().position(|&other| other == node).unwrap_or_default();
        (&self.nodes[..index], &self.nodes[index + 1..])
    }

    /// Plays a move in the game, whose line becomes the main one. A move that was taken back stays
    /// as a variation. Returns the move's node.
    pub fn play(&mut self, played: Move) -> Result<NodeId, Illegal> {
        let from = self.play.node;
        let node = self.tree_mut().play(from, played)?;
        self.tree_mut().promote(node);
        let visit = self.visit.take();
        self.move_play_to(node);
        self.visit = visit;
        Ok(node)
    }

    /// Shows a node, or the pass that it forces, and leaves the game where it stands.
    pub fn visit(&mut self, node: NodeId) {
        let location = self.past_forced_pass(node);
        self.show(location.node);
    }

    pub fn move_play_to(&mut self, node: NodeId) {
        self.play = self.past_forced_pass(node);
        self.show(self.play.node);
    }

    pub fn show(&mut self, node: NodeId) {
        let is_elsewhere = node != self.play.node;
        self.visit = is_elsewhere.then(|| Location { node, game: self.tree.game_at(node) });
        let end = self.nodes.last().copied().filter(|_| self.nodes.contains(&node));
        let end = end.filter(|&end| self.tree.contains(end)).unwrap_or(node);
        self.nodes = self.tree.path(self.tree.end_of(end));
    }

    pub fn mark_dead(&mut self, stones: &[Point]) {
        heibai_rules::go::mark_dead(&mut self.play.game, stones);
    }

    /// A game that needs a count has no result until it has been counted.
    pub fn verdict_at(&self, location: &Location) -> Option<Verdict> {
        let stated = self.tree.verdict().filter(|_| self.ended_at == Some(location.node));
        let needs_count = self.tree.variant().game().has().territory;
        stated.or_else(|| Verdict::of(&location.game).filter(|_| !needs_count))
    }

    /// The phase in which the position in play begins.
    pub fn first_phase(&self) -> Phase {
        Phase::new(self.verdict_at(&self.play), self.awaits_count().then_some(DeadStones::Unknown))
    }

    /// Whether play has stopped in a game whose dead stones must be agreed.
    pub fn awaits_count(&self) -> bool {
        let position = self.play.game.position();
        self.tree.variant().game().has().territory && position.outcome().is_some()
    }

    /// Writes a result at the node in play.
    pub fn set_result(&mut self, verdict: Verdict) {
        self.tree_mut().set_verdict(Some(verdict));
        self.ended_at = Some(self.play.node);
    }

    pub fn clear_result(&mut self) {
        if self.ended_at.take().is_some() {
            self.tree_mut().set_verdict(None);
        }
    }

    fn past_forced_pass(&mut self, node: NodeId) -> Location {
        let mut location = Location { node, game: self.tree.game_at(node) };
        if location.game.position().must_pass()
            && let Ok(node) = Arc::make_mut(&mut self.tree).play(node, Move::Pass)
        {
            self.revision = Revision::new();
            location = Location { node, game: self.tree.game_at(node) };
        }
        location
    }
}
