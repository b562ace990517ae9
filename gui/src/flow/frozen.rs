//! A flow as it is stored, and back.

use std::sync::Arc;
use std::time::Instant;

use heibai_records::{NodeId, Tree};
use heibai_rules::Point;
use heibai_rules::clock::Clock;
use serde::{Deserialize, Serialize};

use super::{Flow, Line, Player, Run};
use crate::settings::by_name;

/// All of a game that outlasts the window, but for who plays it. It is cheap to make.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frozen {
    #[serde(rename = "sgf", with = "as_sgf")]
    pub tree: Arc<Tree>,
    /// Whether anything was added to the record since it was begun or opened.
    pub edited: bool,
    at: Address,
    /// The end of the line that redo follows.
    line_end: Address,
    /// The node on the board, during study.
    studied: Option<Address>,
    ended_at: Option<Address>,
    #[serde(with = "by_name::optional")]
    black_clock: Option<Clock>,
    #[serde(with = "by_name::optional")]
    white_clock: Option<Clock>,
    /// Columns and rows.
    dead: Option<Vec<(u8, u8)>>,
    resumed: bool,
    paused: bool,
    result_taken: bool,
}

/// A node, as its depth and each fork on the way at which the first child is not taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Address {
    depth: usize,
    /// The fork's depth, and the child's index.
    forks: Vec<(usize, usize)>,
}

impl Address {
    fn of(tree: &Tree, node: NodeId) -> Self {
        let path = tree.path(node);
        let index = |&[parent, child]: &[NodeId; 2]| {
            tree[parent].children().iter().take_while(|&&other| other != child).count()
        };
        let forks = path.array_windows().map(index).enumerate().filter(|&(_, index)| index > 0);
        Self { depth: path.len() - 1, forks: forks.collect() }
    }

    /// The node, or the last one on the way to it that exists.
    fn find(&self, tree: &Tree) -> NodeId {
        let (mut node, mut forks) = (NodeId::ROOT, self.forks.iter().peekable());
        for depth in 0..self.depth {
            let index = forks.next_if(|fork| fork.0 == depth).map_or(0, |fork| fork.1);
            let Some(&child) = tree[node].children().get(index) else { break };
            node = child;
        }
        node
    }
}

impl Flow {
    pub fn freeze(&self) -> Frozen {
        let address = |node| Address::of(self.tree(), node);
        let places = |dead: &Vec<Point>| dead.iter().map(|at| (at.column, at.row)).collect();
        Frozen {
            tree: self.line.tree().clone(),
            edited: self.line.is_edited(),
            at: address(self.line.in_play().node),
            line_end: address(self.line.nodes().last().copied().unwrap_or(NodeId::ROOT)),
            studied: self.is_studied.then(|| address(self.node())),
            ended_at: self.ended_at.filter(|&node| self.tree().contains(node)).map(address),
            black_clock: self.clocks.map(|[black, _]| black),
            white_clock: self.clocks.map(|[_, white]| white),
            dead: self.dead.as_ref().map(places),
            resumed: self.is_resumed,
            paused: self.is_paused(),
            result_taken: self.result_taken,
        }
    }

    pub fn thaw(frozen: &Frozen, players: [Player; 2], now: Instant) -> Self {
        let find = |address: &Address| address.find(&frozen.tree);
        let (at, end) = (find(&frozen.at), find(&frozen.line_end));
        let mut line = Line::new(frozen.tree.clone(), at, end, frozen.edited);
        let points = |dead: &Vec<_>| dead.iter().map(|&(x, row)| Point::new(x, row)).collect();
        let dead: Option<Vec<_>> = frozen.dead.as_ref().map(points);
        line.mark_dead(dead.as_deref().unwrap_or_default());
        if let Some(shown) = &frozen.studied {
            line.show(end);
            line.show(find(shown));
        }
        let mut flow = Self {
            is_studied: frozen.studied.is_some(),
            ended_at: frozen.ended_at.as_ref().map(find),
            clocks: frozen.black_clock.zip(frozen.white_clock).map(Into::into),
            dead,
            is_resumed: frozen.resumed,
            result_taken: frozen.result_taken,
            ..Self::unasked(line, players, now)
        };
        if frozen.paused && flow.is_watched() {
            flow.run = Run::Paused;
        }
        flow.ask_afresh();
        flow
    }
}

mod as_sgf {
    use std::sync::Arc;

    use heibai_records::Tree;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(tree: &Tree, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&tree.to_sgf())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Arc<Tree>, D::Error> {
        Tree::from_sgf(&String::deserialize(input)?).map(Arc::new).map_err(de::Error::custom)
    }
}
