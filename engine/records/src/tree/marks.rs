//! Shapes and labels drawn on the board.

use heibai_rules::Point;

use super::{NodeId, Tree, points};

/// What is drawn on a point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

impl Tree {
    /// A node's marks on the board: shapes, then labels.
    pub fn marks(&self, id: NodeId) -> Vec<(Point, Mark)> {
        let mut marks = Vec::new();
        for (name, shape) in SHAPES {
            marks.extend(self.area(id, name).map(|point| (point, shape.clone())));
        }
        marks.extend(self[id].values("LB").iter().filter_map(|value| read_label(value)));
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
        let mut labels = self[id].values("LB").to_vec();
        labels.retain(|value| read_label(value).is_none_or(|(other, _)| other != point));
        if let Some(Mark::Label(text)) = mark {
            labels.push(format!("{}:{text}", points::name(point)));
        }
        self.set_property(id, "LB", labels);
    }

    fn area(&self, id: NodeId, name: &str) -> impl Iterator<Item = Point> {
        self[id].values(name).iter().filter_map(|value| points::read_area(value)).flatten()
    }
}

fn read_label(value: &str) -> Option<(Point, Mark)> {
    let (point, text) = value.split_once(':')?;
    Some((points::read(point)?, Mark::Label(text.to_owned())))
}
