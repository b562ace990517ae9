//! The count at the end of a game, by area or by territory.

use super::board::{Board, PointSet};
use super::{Scoring, seki};
use crate::{Color, Komi, Point, Variant};

/// Who has which points, and what that adds up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    variant: Variant,
    territory: [PointSet; 2],
    seki: PointSet,
    sums: [Sum; 2],
}

/// One side's points in parts. A part that the rules do not count is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sum {
    /// Surrounded points, those under dead stones included.
    pub territory: u32,
    /// Living stones, under area scoring.
    pub stones: u32,
    /// Stones taken in play or as dead, under territory scoring.
    pub prisoners: u32,
    /// White's points for Black's handicap stones, under rules that give them.
    pub handicap: u32,
    /// White's komi.
    pub komi: Komi,
}

impl Sum {
    /// All the parts together.
    pub fn total(self) -> f32 {
        let whole = [self.territory, self.stones, self.prisoners, self.handicap];
        to_hundredths(whole.map(|part| part as f32).iter().sum::<f32>() + self.komi.points())
    }
}

impl Count {
    pub(super) fn new(variant: Variant, board: &Board, dead: &[Point], taken: [u32; 2]) -> Self {
        let mut living = board.clone();
        dead.iter().for_each(|&stone| living.remove(stone));
        let regions = living.regions(|point| living.stone(point).is_none());
        let mut count = Self {
            variant,
            territory: Default::default(),
            seki: PointSet::default(),
            sums: Default::default(),
        };
        for color in Color::BOTH {
            let is_own = |region: &&Vec<Point>| {
                living.touches(region, color) && !living.touches(region, color.opponent())
            };
            let enclosed: Vec<&[Point]> = regions.iter().filter(is_own).map(|it| &it[..]).collect();
            let seki = seki::find(&living, color, &enclosed);
            count.seki.extend(seki.iter().filter(|&point| living.stone(point).is_some()));

            let by_territory = variant.rules().scoring() == Scoring::Territory;
            let scores = |&point: &Point| !(by_territory && seki.contains(point));
            let territory = &mut count.territory[color.index()];
            territory.extend(enclosed.concat().into_iter().filter(scores));
            let sum = &mut count.sums[color.index()];
            sum.territory = territory.len();
            if by_territory {
                let is_prisoner = |&&stone: &&Point| board.stone(stone) == Some(color.opponent());
                let removed = dead.iter().filter(is_prisoner).count() as u32;
                sum.prisoners = taken[color.index()].saturating_add(removed);
            } else {
                sum.stones = living.stones(color).len();
            }
        }
        let white = &mut count.sums[Color::White.index()];
        white.komi = variant.komi();
        white.handicap = variant.handicap_bonus().into();
        count
    }

    /// The side whose territory an empty point or a dead stone's point is.
    pub fn territory(&self, point: Point) -> Option<Color> {
        let owns = |color: &Color| self.territory[color.index()].contains(point);
        self.variant.contains(point).then(|| Color::BOTH.into_iter().find(owns))?
    }

    /// The stones that live without two eyes beside a neutral point, in reading order.
    pub fn seki(&self) -> Vec<Point> {
        self.seki.iter().collect()
    }

    /// One side's points.
    pub fn sum(&self, color: Color) -> Sum {
        self.sums[color.index()]
    }

    /// Black's points less White's.
    pub fn black_lead(&self) -> f32 {
        to_hundredths(self.sum(Color::Black).total() - self.sum(Color::White).total())
    }
}

/// Keeps a komi such as 0.1 from printing with a tail of digits.
fn to_hundredths(points: f32) -> f32 {
    (points * 100.0).round() / 100.0 + 0.0
}
