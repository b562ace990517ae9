//! A game's tree, and two places in it: where play stands, and what the board shows.

use std::sync::Arc;

use heibai_records::{NodeId, Tree};
use heibai_rules::{Game, Illegal, Move, Point};

use super::Ticket;

/// A node, and the game that leads to it.
#[derive(Clone)]
pub struct Place {
    pub node: NodeId,
    pub game: Game,
}

/// Play never rests on a forced pass: those play themselves.
pub struct Line {
    /// Shared with the threads that save it.
    tree: Arc<Tree>,
    is_edited: bool,
    /// Changes whenever the tree may have.
    pub stamp: Ticket,
    play: Place,
    /// Where the board is, if not where play stands.
    visit: Option<Place>,
    /// The variation on view, from the root to its end. Redo and steps forward follow it.
    nodes: Vec<NodeId>,
}

impl Line {
    /// Play stands at `node`, on the way to `end`.
    pub fn new(tree: Arc<Tree>, node: NodeId, end: NodeId, is_edited: bool) -> Self {
        let play = Place { node, game: tree.game_at(node) };
        let mut line = Self {
            nodes: tree.path(end),
            tree,
            is_edited,
            stamp: Ticket::new(),
            play,
            visit: None,
        };
        line.move_play_to(node);
        line
    }

    pub fn tree(&self) -> &Arc<Tree> {
        &self.tree
    }

    pub fn tree_mut(&mut self) -> &mut Tree {
        (self.is_edited, self.stamp) = (true, Ticket::new());
        Arc::make_mut(&mut self.tree)
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn in_play(&self) -> &Place {
        &self.play
    }

    pub fn shown(&self) -> &Place {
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
    /// as a variation.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        let from = self.play.node;
        let node = self.tree_mut().play(from, played)?;
        self.tree_mut().promote(node);
        let visit = self.visit.take();
        self.move_play_to(node);
        self.visit = visit;
        Ok(())
    }

    /// Plays a move on the board, and leaves the game where it stands.
    pub fn explore(&mut self, played: Move) -> Result<(), Illegal> {
        let from = self.shown().node;
        let node = self.tree_mut().play(from, played)?;
        let place = self.past_forced_pass(node);
        self.show(place.node);
        Ok(())
    }

    pub fn move_play_to(&mut self, node: NodeId) {
        self.play = self.past_forced_pass(node);
        self.show(self.play.node);
    }

    pub fn show(&mut self, node: NodeId) {
        let is_elsewhere = node != self.play.node;
        self.visit = is_elsewhere.then(|| Place { node, game: self.tree.game_at(node) });
        let end = self.nodes.last().copied().filter(|_| self.nodes.contains(&node));
        let end = end.filter(|&end| self.tree.contains(end)).unwrap_or(node);
        self.nodes = self.tree.path(self.tree.end_of(end));
    }

    pub fn mark_dead(&mut self, stones: &[Point]) {
        self.play.game.mark_dead(stones);
    }

    fn past_forced_pass(&mut self, node: NodeId) -> Place {
        let mut place = Place { node, game: self.tree.game_at(node) };
        if place.game.position().must_pass()
            && let Ok(node) = Arc::make_mut(&mut self.tree).play(node, Move::Pass)
        {
            self.stamp = Ticket::new();
            place = Place { node, game: self.tree.game_at(node) };
        }
        place
    }
}
