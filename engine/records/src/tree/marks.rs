//! Shapes, labels and territory drawn on the board.

use heibai_rules::{Color, Point};

use super::area::Area;
use super::{NodeId, Tree, points};

/// What is drawn on a point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is what it is called")]
pub enum Mark {
    Circle,
    Square,
    Triangle,
    Cross,
    Label(String),
}

const SHAPES: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("SQ", Mark::Square), ("TR", Mark::Triangle), ("MA", Mark::Cross)];

const TERRITORY: [(&str, Color); 2] = [("TB", Color::Black), ("TW", Color::White)];

impl Tree {
    /// A node's marks on the board: shapes, then labels.
    pub fn marks(&self, id: NodeId) -> Vec<(Point, Mark)> {
        let mut marks = Vec::new();
        for (name, shape) in SHAPES {
            marks.extend(self.area(id, name).map(|point| (point, shape.clone())));
        }
        marks.extend(self[id].properties.values("LB").filter_map(read_label));
        marks.retain(|&(point, _)| self.variant.contains(point));
        marks
    }

    /// Replaces whatever is drawn on a point.
    pub fn set_mark(&mut self, id: NodeId, point: Point, mark: Option<Mark>) {
        for (name, shape) in SHAPES {
            let others = self.area(id, name).filter(|&other| other != point);
            let added = (mark == Some(shape)).then_some(point);
            let values: Vec<_> = others.chain(added).map(points::name).collect();
            self.set_property(id, name, values);
        }
        let mut labels = Vec::from_iter(self[id].properties.values("LB").map(str::to_owned));
        labels.retain(|value| read_label(value).is_none_or(|(other, _)| other != point));
        if let Some(Mark::Label(text)) = mark {
            labels.push(format!("{}:{text}", points::name(point)));
        }
        self.set_property(id, "LB", labels);
    }

    /// The points that a node gives to each side: Black's, then White's.
    pub fn territory(&self, id: NodeId) -> Vec<(Point, Color)> {
        let owned = |(name, owner)| self.area(id, name).map(move |point| (point, owner));
        let points = TERRITORY.into_iter().flat_map(owned);
        points.filter(|&(point, _)| self.variant.contains(point)).collect()
    }

    /// Replaces a node's territory.
    pub fn set_territory(&mut self, id: NodeId, owned: impl IntoIterator<Item = (Point, Color)>) {
        let owned: Vec<_> = owned.into_iter().collect();
        for (name, owner) in TERRITORY {
            let own = owned.iter().filter(|&&(_, color)| color == owner);
            self.put(id, name, own.map(|&(point, _)| points::name(point)));
        }
    }

    /// A node's arrows, each from its tail to its head.
    #[doc(hidden)]
    pub fn arrows(&self, id: NodeId) -> Vec<[Point; 2]> {
        self.pairs(id, "AR")
    }

    /// A node's plain lines.
    #[doc(hidden)]
    pub fn lines(&self, id: NodeId) -> Vec<[Point; 2]> {
        self.pairs(id, "LN")
    }

    /// The points that are greyed out. They stay so in later nodes, until the next `DD`.
    #[doc(hidden)]
    pub fn dimmed(&self, id: NodeId) -> Vec<Point> {
        let stated = self.ancestors(id).find(|&id| self[id].property("DD").is_some());
        let points = stated.into_iter().flat_map(|id| self.area(id, "DD"));
        points.filter(|&point| self.variant.contains(point)).collect()
    }

    fn pairs(&self, id: NodeId, name: &str) -> Vec<[Point; 2]> {
        let point = |text| points::read(text).filter(|&point| self.variant.contains(point));
        let pair = |(from, to)| Some([point(from)?, point(to)?]);
        self[id].properties.values(name).filter_map(|value| pair(value.split_once(':')?)).collect()
    }

    fn area(&self, id: NodeId, name: &str) -> impl Iterator<Item = Point> + use<> {
        Area::read(self[id].properties.values(name)).points()
    }
}

fn read_label(value: &str) -> Option<(Point, Mark)> {
    let (point, text) = value.split_once(':')?;
    Some((points::read(point)?, Mark::Label(text.to_owned())))
}
