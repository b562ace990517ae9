//! The time controls that a GTP controller can set.

use std::time::Duration;

use crate::Error;
use crate::words::Words;

/// The time that each side has for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
#[non_exhaustive]
pub enum TimeSystem {
    /// No limit.
    #[default]
    Unlimited,
    /// So much for the whole game.
    Absolute(Duration),
    /// After `main` has run out, each `period` is for `stones` moves.
    Canadian { main: Duration, period: Duration, stones: u32 },
    /// After `main` has run out, a move that takes longer than `period` uses up one of `periods`.
    Japanese { main: Duration, period: Duration, periods: u32 },
    /// Each move adds `increment` to what is left of `main`.
    Fischer { main: Duration, increment: Duration },
}

impl TimeSystem {
    /// Reads the arguments of `time_settings`.
    pub(super) fn read(words: &mut Words) -> Result<Self, Error> {
        Ok(match read_overtime(words, "number of stones")? {
            (main, Duration::ZERO, _) => Self::absolute(main),
            (_, _, 0) => Self::Unlimited,
            (main, period, stones) => Self::Canadian { main, period, stones },
        })
    }

    /// Reads the arguments of `kgs-time_settings`.
    pub(super) fn read_kgs(words: &mut Words) -> Result<Self, Error> {
        const KINDS: [&str; 4] = ["none", "absolute", "canadian", "byoyomi"];
        Ok(match words.one_of("time system", &KINDS, |kind| kind)? {
            "none" => Self::Unlimited,
            "absolute" => Self::absolute(words.seconds("main time")?),
            "canadian" => Self::read(words)?,
            _ => match read_overtime(words, "number of periods")? {
                (main, Duration::ZERO, _) | (main, _, 0) => Self::absolute(main),
                (main, period, periods) => Self::Japanese { main, period, periods },
            },
        })
    }

    /// Reads the arguments of `kata-time_settings`. Of a capped Fischer clock's limits, `time_left`
    /// tells all that matters.
    pub(super) fn read_kata(words: &mut Words) -> Result<Self, Error> {
        let is_capped = |word: &str| match &*word.to_ascii_lowercase() {
            "fischer" => Some(false),
            "fischer-capped" => Some(true),
            _ => None,
        };
        let Some(is_capped) = words.next_if(is_capped) else { return Self::read_kgs(words) };
        let (main, increment) = (words.seconds("main time")?, words.seconds("increment")?);
        if is_capped {
            words.number::<f64>("time limit")?;
            words.number::<f64>("time for a move")?;
        }
        Ok(Self::Fischer { main, increment })
    }

    /// No game is played with no time at all, so controllers use that to mean no limit.
    fn absolute(main: Duration) -> Self {
        if main.is_zero() { Self::Unlimited } else { Self::Absolute(main) }
    }

    pub(super) fn to_line(self) -> String {
        match self {
            Self::Unlimited => "time_settings 0 1 0".to_owned(),
            Self::Absolute(main) => format!("time_settings {} 0 0", main.as_secs()),
            Self::Canadian { main, period, stones } => {
                format!("time_settings {} {} {stones}", main.as_secs(), period.as_secs())
            }
            Self::Fischer { main, increment } => {
                let [main, increment] = [main, increment].map(|time| time.as_secs_f64());
                format!("kata-time_settings fischer {main} {increment}")
            }
            Self::Japanese { main, period, periods } => {
                let [main, period] = [main, period].map(|time| time.as_secs());
                format!("kgs-time_settings byoyomi {main} {period} {periods}")
            }
        }
    }
}

fn read_overtime(
    words: &mut Words,
    count: &'static str,
) -> Result<(Duration, Duration, u32), Error> {
    Ok((words.seconds("main time")?, words.seconds("byo-yomi time")?, words.number(count)?))
}
