//! Making and changing a tree.

use heibai_rules::{Color, Game, Illegal, Komi, Move, Position, Variant};

use super::replay::{SETUP, blank};
use super::{Node, NodeId, Property, Tree, is_setup, points};
use crate::encoding::unify_line_ends;

impl Tree {
    /// A game that has not begun.
    pub fn new(variant: Variant) -> Self {
        Self::from_game(&Game::new(variant))
    }

    /// The record of a game, from whatever position it started at.
    pub fn from_game(game: &Game) -> Self {
        let mut tree = Self::bare(game.variant());
        let blank = blank(game.variant());
        if blank.to_move() != game.start().to_move() || !blank.stones().eq(game.start().stones()) {
            tree.write_setup(NodeId::ROOT, &blank, game.start());
        }
        let end = tree.merge(NodeId::ROOT, game.history());
        let to_move = game.position().to_move();
        if tree[end].played.is_some_and(|(mover, _)| mover == to_move) {
            let turn = tree.push(end, None);
            tree.put(turn, "PL", [points::letter(to_move).to_owned()]);
        }
        tree
    }

    /// Changes the komi of a game of Go. Other games have none.
    pub fn set_komi(&mut self, komi: Komi) {
        if let Ok(variant) = self.variant.with_komi(komi) {
            self.variant = variant;
            self.put(NodeId::ROOT, "KM", []);
        }
    }

    /// Changes the rules, and keeps the komi. The moves are not checked against the new rules.
    #[doc(hidden)]
    pub fn set_rules(&mut self, name: &str) -> Result<(), heibai_rules::Error> {
        let old = self.variant;
        self.variant = old.with_rules(name)?.with_komi(old.komi())?;
        self.are_rules_assumed = false;
        self.put(NodeId::ROOT, "RU", []);
        Ok(())
    }

    /// How many nodes have been made, with those that were removed.
    #[doc(hidden)]
    pub fn nodes_made(&self) -> usize {
        self.nodes.len()
    }

    /// Takes in the nodes that a clone of this tree has made since, as removed ones. After an undo,
    /// their ids then stay valid and are not given out again.
    #[doc(hidden)]
    pub fn adopt_ids_of(&mut self, later: &Self) {
        self.nodes.extend_from_slice(later.nodes.get(self.nodes.len()..).unwrap_or_default());
    }

    /// Plays a move for the side whose turn it is after `id`, and finds or adds its node.
    pub fn play(&mut self, id: NodeId, played: Move) -> Result<NodeId, Illegal> {
        self.play_line(id, &[played])
    }

    /// Plays moves one after another, and returns the last one's node. If one is refused, the tree
    /// is unchanged.
    pub fn play_line(&mut self, id: NodeId, moves: &[Move]) -> Result<NodeId, Illegal> {
        let mut line = Game::from_position(self.game_at(id).position().clone());
        moves.iter().try_for_each(|&played| line.play(played))?;
        Ok(self.merge(id, line.history()))
    }

    /// Sets up a position of this game and board after `id`, and returns the node that holds it.
    ///
    /// That is `id` itself if it has no move and no child, or else a new child: no move that is
    /// already recorded changes its meaning.
    pub fn set_position(&mut self, id: NodeId, position: &Position) -> NodeId {
        let is_free = self[id].played.is_none() && self[id].children.is_empty();
        let id = if is_free { id } else { self.push(id, None) };
        let before = match self[id].parent {
            Some(parent) => self.game_at(parent).position().clone(),
            None => blank(self.variant),
        };
        self.write_setup(id, &before, position);
        id
    }

    /// Removes a node with all that follows it, and returns its parent. The root stays, and loses
    /// its children.
    pub fn remove(&mut self, id: NodeId) -> NodeId {
        let parent = self[id].parent.unwrap_or(id);
        self.node_mut(parent).children.retain(|&mut child| child != id && parent != id);
        parent
    }

    pub(crate) fn remove_children(&mut self, id: NodeId) {
        self.node_mut(id).children.clear();
    }

    /// Makes the line to this node the main line.
    pub fn promote(&mut self, id: NodeId) {
        for pair in self.path(id).windows(2) {
            let siblings = &mut self.node_mut(pair[0]).children;
            if let Some(place) = siblings.iter().position(|&child| child == pair[1]) {
                siblings[..=place].rotate_right(1);
            }
        }
    }

    /// Replaces a node's comment. An empty one removes it.
    pub fn set_comment(&mut self, id: NodeId, comment: &str) {
        self.set_property(id, "C", Some(comment).filter(|text| !text.is_empty()));
    }

    /// Replaces the values of an SGF property. With none, the property is removed.
    ///
    /// # Panics
    ///
    /// If the name is not all capital letters, or is that of a move, of setup or of the variant.
    /// Those change through the other methods, which keep the record playable.
    pub fn set_property(
        &mut self,
        id: NodeId,
        name: &str,
        values: impl IntoIterator<Item: AsRef<str>>,
    ) {
        let is_name = !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_uppercase());
        let is_reserved = is_setup(name)
            || matches!(name, "B" | "W" | "FF" | "CA" | "GM" | "SZ" | "RU" | "KM" | "HA");
        assert!(is_name && !is_reserved, "{name:?} cannot be set as a property");
        // No text file holds a NUL, or tells one kind of line end from another.
        let clean = |value: &str| unify_line_ends(value.replace('\0', ""));
        self.put(id, name, values.into_iter().map(|value| clean(value.as_ref())));
    }

    /// Replaces the values of any property, and checks nothing.
    pub(crate) fn put(&mut self, id: NodeId, name: &str, values: impl IntoIterator<Item = String>) {
        self.node_mut(id).properties.set(name, values);
    }

    /// Adds a last child, and checks nothing.
    pub(crate) fn push(&mut self, parent: NodeId, played: Option<(Color, Move)>) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node::default());
        let node = self.node_mut(id);
        (node.parent, node.played) = (Some(parent), played);
        self.node_mut(parent).children.push(id);
        id
    }

    /// Gives a node more properties, and checks nothing.
    pub(crate) fn add_properties(&mut self, id: NodeId, properties: Vec<Property>) {
        self.node_mut(id).properties.extend(properties);
    }

    /// Puts a pass by `color` between a node and those children in which the other side moves.
    pub(crate) fn insert_pass(&mut self, id: NodeId, color: Color) {
        let follows_pass = |&child: &NodeId| {
            !self[child].has_setup() && self[child].played.is_some_and(|(mover, _)| mover != color)
        };
        let Some(place) = self[id].children.iter().position(follows_pass) else { return };
        let (moved, mut kept): (Vec<_>, Vec<_>) =
            self[id].children.iter().copied().partition(follows_pass);
        let pass = self.push(id, Some((color, Move::Pass)));
        kept.insert(place, pass);
        moved.iter().for_each(|&child| self.node_mut(child).parent = Some(pass));
        self.node_mut(pass).children = moved.into();
        self.node_mut(id).children = kept.into();
    }

    /// Changes the rules under which the same moves are read.
    pub(crate) fn set_variant(&mut self, variant: Variant) {
        self.variant = variant;
    }

    pub(super) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }

    fn merge<'a>(
        &mut self,
        from: NodeId,
        moves: impl Iterator<Item = (&'a Position, Move)>,
    ) -> NodeId {
        moves.fold(from, |id, (position, played)| {
            let color = position.to_move();
            self.child(id, color, played).unwrap_or_else(|| self.push(id, Some((color, played))))
        })
    }

    fn write_setup(&mut self, id: NodeId, before: &Position, after: &Position) {
        let variant = self.variant;
        for (name, stone) in SETUP {
            let changes = |&point: &_| after.stone(point) == stone && before.stone(point) != stone;
            self.put(id, name, variant.points().filter(changes).map(points::name));
        }
        self.put(id, "PL", [points::letter(after.to_move()).to_owned()]);
    }
}
