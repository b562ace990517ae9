//! A node: its place in the tree, its move, and its properties under their SGF names.

use heibai_rules::{Color, Move};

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

/// A name of capital letters, and one or more values without SGF's escapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Property {
    pub name: String,
    pub values: Vec<String>,
}

/// A step in a record. Its setup comes first, then its move.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(super) parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
    pub(super) played: Option<(Color, Move)>,
    /// Sorted by name, and each name once.
    properties: Vec<Property>,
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
        self.properties.iter().any(|property| is_setup(&property.name))
    }

    /// The first value of an SGF property.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.values(name).first().map(String::as_str)
    }

    /// Every value of an SGF property. Moves and the variant are not among the properties.
    pub fn values(&self, name: &str) -> &[String] {
        self.find(name).map_or(&[], |index| &self.properties[index].values)
    }

    pub(crate) fn properties(&self) -> &[Property] {
        &self.properties
    }

    /// Replaces a property's values. With none, the property goes.
    pub(super) fn set(&mut self, name: &str, values: Vec<String>) {
        match (self.find(name), values.is_empty()) {
            (Ok(index), true) => drop(self.properties.remove(index)),
            (Ok(index), false) => self.properties[index].values = values,
            (Err(_), true) => {}
            (Err(index), false) => {
                self.properties.insert(index, Property { name: name.to_owned(), values });
            }
        }
    }

    /// Replaces all properties. The values of a name that comes twice are put together.
    pub(super) fn fill(&mut self, mut properties: Vec<Property>) {
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        properties.dedup_by(|later, first| {
            let is_repeat = later.name == first.name;
            if is_repeat {
                first.values.append(&mut later.values);
            }
            is_repeat
        });
        for comment in properties.iter_mut().filter(|property| property.name == "C") {
            comment.values = vec![comment.values.join("\n")];
        }
        properties.shrink_to_fit();
        self.properties = properties;
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.properties.binary_search_by(|property| property.name.as_str().cmp(name))
    }
}
