//! Stores a value as the name that flags use for it.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serializer, de};

pub fn serialize<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    input: D,
) -> Result<T, D::Error> {
    String::deserialize(input)?.trim().parse().map_err(de::Error::custom)
}

/// The same for a value that may be `null`.
pub mod optional {
    use serde::Serialize;

    use super::*;

    pub fn serialize<S: Serializer>(
        value: &Option<impl Display>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_ref().map(ToString::to_string).serialize(out)
    }

    /// Takes a number too, since a komi or a time looks like one.
    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Option<T>, D::Error> {
        let read = |value: serde_json::Value| {
            value.as_str().map_or_else(|| value.to_string().parse(), |text| text.trim().parse())
        };
        Option::deserialize(input)?.map(read).transpose().map_err(de::Error::custom)
    }
}
