//! A node: its place in the tree, its move, and its properties under their SGF names.

use heibai_rules::{Color, Move};
use smallvec::SmallVec;

use super::Properties;

/// Names a node of one tree and of its clones. It stays valid through every edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The root of every tree.
    pub const ROOT: Self = Self(0);

    /// Nodes are numbered in the order in which they were made.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A step in a record. Its setup comes first, then its move.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(super) parent: Option<NodeId>,
    pub(super) children: SmallVec<[NodeId; 2]>,
    pub(super) played: Option<(Color, Move)>,
    pub(super) properties: Properties,
}

/// Whether the property changes the board or the turn.
pub(crate) fn is_setup(name: &str) -> bool {
    matches!(name, "AB" | "AW" | "AE" | "PL")
}

impl Node {
    /// The node before this one. Only the root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The continuations, the main one first.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The move, and who made it.
    pub fn played(&self) -> Option<(Color, Move)> {
        self.played
    }

    /// The comment, which is empty if there is none.
    pub fn comment(&self) -> &str {
        self.property("C").unwrap_or_default()
    }

    /// Whether it adds or removes stones, or says whose turn it is.
    pub fn has_setup(&self) -> bool {
        self.properties.names().any(is_setup)
    }

    /// The first value of an SGF property.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.values(name).next()
    }

    /// Every value of an SGF property. Moves and the variant are not among the properties.
    pub fn values(&self, name: &str) -> Vec<&str> {
        self.properties.values(name).collect()
    }

    pub(crate) fn properties(&self) -> &Properties {
        &self.properties
    }
}
