//! What the host chooses before play.

use std::error::Error;

use heibai_rules::clock::TimeControl;
use heibai_rules::{Color, Variant};
use serde::{Deserialize, Serialize};

/// The game, the clock and the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
#[non_exhaustive]
pub struct Terms {
    /// The game, with its board, rules, komi and handicap.
    pub variant: Variant,
    /// Each side's time, if it is limited.
    pub clock: Option<TimeControl>,
    /// The host's colour in the first game.
    pub host_color: Color,
}

impl Terms {
    /// A game without a clock.
    pub const fn new(variant: Variant, host_color: Color) -> Self {
        Self { variant, clock: None, host_color }
    }

    /// The same terms with this clock, or with none.
    #[must_use]
    pub const fn with_clock(self, clock: Option<TimeControl>) -> Self {
        Self { clock, ..self }
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    game: String,
    size: u8,
    rules: String,
    komi: String,
    handicap: u8,
    clock: Option<String>,
    host: String,
}

impl From<Terms> for Written {
    fn from(Terms { variant, clock, host_color }: Terms) -> Self {
        Self {
            game: variant.game().to_string(),
            size: variant.size(),
            rules: variant.rules().to_string(),
            komi: variant.komi().to_string(),
            handicap: variant.handicap(),
            clock: clock.map(|clock| clock.to_string()),
            host: host_color.to_string(),
        }
    }
}

impl TryFrom<Written> for Terms {
    type Error = Box<dyn Error>;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let variant = Variant::new(written.game.parse()?)
            .with_size(written.size)?
            .with_rules(&written.rules)?
            .with_komi(written.komi.parse()?)?
            .with_handicap(written.handicap)?;
        let host_color = Color::BOTH.into_iter().find(|color| color.to_string() == written.host);
        Ok(Self {
            variant,
            clock: written.clock.map(|clock| clock.parse()).transpose()?,
            host_color: host_color.ok_or("the host is neither black nor white")?,
        })
    }
}
