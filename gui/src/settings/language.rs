//! The languages of the window.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Language {
    #[serde(rename = "en")]
    #[value(name = "en")]
    English,
    #[serde(rename = "zh-CN")]
    #[value(name = "zh-CN")]
    Simplified,
    #[serde(rename = "zh-TW")]
    #[value(name = "zh-TW")]
    Traditional,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::Simplified, Self::Traditional];

    /// The first of the system's preferred languages that we have.
    pub fn of_system() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::of_locale(&tag)).unwrap_or(Self::English)
    }

    fn of_locale(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let parts: Vec<_> = tag.split(['-', '_', '.']).collect();
        match parts[..] {
            ["en" | "c" | "posix", ..] => Some(Self::English),
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => Some(Self::Traditional),
            ["zh", ..] => Some(Self::Simplified),
            _ => None,
        }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Simplified => "zh-CN",
            Self::Traditional => "zh-TW",
        }
    }

    /// Its name in itself, and in English for when that cannot be drawn.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::English => ("English", "English"),
            Self::Simplified => ("简体中文", "Simplified Chinese"),
            Self::Traditional => ("繁體中文", "Traditional Chinese"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_picks_its_script() {
        for (tag, language) in [
            ("en-GB", Some(Language::English)),
            ("zh", Some(Language::Simplified)),
            ("zh_CN.UTF-8", Some(Language::Simplified)),
            ("zh-Hans-HK", Some(Language::Simplified)),
            ("zh-Hant", Some(Language::Traditional)),
            ("zh_HK", Some(Language::Traditional)),
            ("fr-FR", None),
        ] {
            assert_eq!(Language::of_locale(tag), language, "{tag}");
        }
    }
}
