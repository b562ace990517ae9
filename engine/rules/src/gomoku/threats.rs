//! The fours and open threes on a board, for warning a player.

use super::{Board, Direction, Line};
use crate::{Color, Point};

/// How near a row is to winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreatKind {
    /// One allowed move makes it a straight four.
    OpenThree,
    /// One move makes it five.
    Four,
}

/// A row that must be answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// What it threatens.
    pub kind: ThreatKind,
    /// Its stones, in order along the line.
    pub stones: Vec<Point>,
    /// The points that would make it five, or a straight four.
    pub points: Vec<Point>,
}

pub(super) fn find(board: &Board, color: Color) -> Vec<Threat> {
    let mut threats: Vec<Threat> = Vec::new();
    let empties = board.variant().points().filter(|&point| board.stone(point).is_none());
    for (point, direction) in empties.flat_map(|point| Direction::ALL.map(|way| (point, way))) {
        let line = board.line(point, direction, color);
        let Some(kind) = completed_by(line).filter(|_| board.foul(point, color).is_none()) else {
            continue;
        };
        let (first, last) = line.ends();
        let steps = (first..=last).filter(|&step| step != 0);
        let stones: Vec<_> = steps.map(|step| direction.walk(point, step)).collect();
        match threats.iter_mut().find(|known| known.stones == stones) {
            Some(known) => known.points.push(point),
            None => threats.push(Threat { kind, stones, points: vec![point] }),
        }
    }
    // Three stones of a four are not a threat of their own.
    let fours: Vec<_> = threats.extract_if(.., |threat| threat.kind == ThreatKind::Four).collect();
    threats.retain(|three| {
        !fours.iter().any(|four| three.stones.iter().all(|stone| four.stones.contains(stone)))
    });
    [fours, threats].concat()
}

fn completed_by(line: Line) -> Option<ThreatKind> {
    if line.is_five() {
        Some(ThreatKind::Four)
    } else {
        line.is_straight_four().then_some(ThreatKind::OpenThree)
    }
}
