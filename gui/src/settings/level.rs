//! The engine's levels, as the window offers, parses and stores them.

use heibai_engine::Level;
use serde::{Deserialize, Deserializer, Serializer, de};

const EXPECTED: &str = "a level is a whole number from 1 to 10";

/// Where a new player starts.
pub fn initial() -> Level {
    harder(Level::MIN)
}

pub fn all() -> impl DoubleEndedIterator<Item = Level> {
    (Level::MIN.get()..=Level::MAX.get()).filter_map(Level::new)
}

pub fn harder(level: Level) -> Level {
    Level::new(level.get() + 1).unwrap_or(level)
}

pub fn easier(level: Level) -> Level {
    Level::new(level.get() - 1).unwrap_or(level)
}

pub fn parse(text: &str) -> Result<Level, &'static str> {
    text.trim().parse().ok().and_then(Level::new).ok_or(EXPECTED)
}

pub fn serialize<S: Serializer>(level: &Level, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_u8(level.get())
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Level, D::Error> {
    Level::new(u8::deserialize(input)?).ok_or_else(|| de::Error::custom(EXPECTED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_stop_at_both_ends() {
        assert_eq!((harder(Level::MAX), easier(Level::MIN)), (Level::MAX, Level::MIN));
        assert_eq!([harder(initial()).get(), easier(initial()).get()], [3, 1]);
    }
}
