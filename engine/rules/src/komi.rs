//! The points that White is given for moving second.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::excerpt;

/// White's compensation in Go, to a hundredth of a point. It may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Komi {
    hundredths: i32,
}

impl Komi {
    /// No komi.
    pub const ZERO: Self = Self { hundredths: 0 };

    /// More than any board holds.
    pub(crate) const LIMIT: f32 = 1000.0;

    /// A komi of so many half points: 13 makes 6.5.
    pub const fn from_halves(halves: i8) -> Self {
        Self { hundredths: halves as i32 * 50 }
    }

    /// A komi of so many points, unless they are beyond ±1000.
    pub fn from_points(points: f32) -> Option<Self> {
        (points.abs() <= Self::LIMIT).then(|| Self { hundredths: (points * 100.0).round() as i32 })
    }

    /// Its value.
    pub fn points(self) -> f32 {
        self.hundredths as f32 / 100.0
    }
}

impl fmt::Display for Komi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}

impl FromStr for Komi {
    type Err = Error;

    /// Takes a decimal comma too.
    fn from_str(text: &str) -> Result<Self, Error> {
        let points = text.trim().replacen(',', ".", 1).parse().ok();
        points.and_then(Self::from_points).ok_or_else(|| Error::NotAKomi(excerpt(text)))
    }
}
