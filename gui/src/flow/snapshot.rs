//! The stored form of a flow.

use std::sync::Arc;

use heibai_records::{NodeId, Tree};
use heibai_rules::clock::Clock;
use heibai_rules::{Color, Point};
use serde::{Deserialize, Serialize};

use super::phase::{DeadStones, Phase};
use super::record::Record;
use super::request::Player;
use super::state::{Activity, Flow, Run};
use crate::platform::time::Instant;
use crate::settings::by_name;

/// All of a game that outlasts the window, except its players. It is cheap to make.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(rename = "sgf", with = "as_sgf")]
    pub tree: Arc<Tree>,
    /// Whether anything was added to the record since it was begun or opened.
    pub edited: bool,
    at: NodePath,
    /// The end of the line that redo follows.
    line_end: NodePath,
    /// The node on the board, during study.
    studied: Option<NodePath>,
    ended_at: Option<NodePath>,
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
pub struct NodePath {
    depth: usize,
    /// The fork's depth, and the child's index.
    forks: Vec<(usize, usize)>,
}

impl NodePath {
    pub fn of(tree: &Tree, node: NodeId) -> Self {
        let path = tree.path(node);
        let index = |&[parent, child]: &[NodeId; 2]| {
            tree[parent].children().iter().take_while(|&&other| other != child).count()
        };
        let forks = path.array_windows().map(index).enumerate().filter(|&(_, index)| index > 0);
        Self { depth: path.len() - 1, forks: forks.collect() }
    }

    /// The node, or the last one on the way to it that exists.
    pub fn find(&self, tree: &Tree) -> NodeId {
        let (mut node, mut forks) = (NodeId::ROOT, self.forks.iter().peekable());
        for depth in 0..self.depth {
            let index = forks.next_if(|fork| fork.0 == depth).map_or(0, |fork| fork.1);
            let Some(&child) = tree[node].children().get(index) else { break };
            node = child;
        }
        node
    }
}

impl Snapshot {
    pub fn of(flow: &Flow) -> Self {
        let Flow { record, phase, .. } = flow;
        let address = |node| NodePath::of(flow.tree(), node);
        Self {
            tree: record.tree().clone(),
            edited: record.is_edited(),
            at: address(record.in_play().node),
            line_end: address(record.nodes().last().copied().unwrap_or(NodeId::ROOT)),
            studied: flow.is_studied().then(|| address(flow.node())),
            ended_at: record.ended_at.filter(|&node| flow.tree().contains(node)).map(address),
            black_clock: flow.clock(Color::Black),
            white_clock: flow.clock(Color::White),
            dead: phase.dead().map(|dead| dead.iter().map(|at| (at.column, at.row)).collect()),
            resumed: record.awaits_count() && phase.counting().is_none(),
            paused: flow.is_paused(),
            result_taken: !flow.is_rated,
        }
    }

    pub fn restore(&self, players: [Player; 2], now: Instant) -> Flow {
        let find = |path: &NodePath| path.find(&self.tree);
        let (at, end) = (find(&self.at), find(&self.line_end));
        let mut record = Record::new(self.tree.clone(), at, end, self.edited);
        record.ended_at = self.ended_at.as_ref().map(find);
        let points = |dead: &Vec<_>| dead.iter().map(|&(x, row)| Point::new(x, row)).collect();
        let dead: Option<Vec<_>> = self.dead.as_ref().map(points);
        record.mark_dead(dead.as_deref().unwrap_or_default());
        let counting = (record.awaits_count() && !self.resumed)
            .then(|| dead.map_or(DeadStones::Unknown, DeadStones::Marked));
        let phase = Phase::new(record.verdict_at(record.in_play()), counting);
        let mut flow =
            Flow { phase, is_rated: !self.result_taken, ..Flow::of_record(record, players, now) };
        flow.set_clocks(self.black_clock.zip(self.white_clock).map(Into::into));
        if let Some(shown) = &self.studied {
            flow.record.show(end);
            flow.record.show(find(shown));
            flow.activity = Activity::Studying;
        }
        if self.paused && flow.is_watched() {
            flow.run = Run::Paused;
        }
        flow.renew_request();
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
