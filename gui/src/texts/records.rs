//! What records hold in English or in code, in the player's words.

use heibai_rules::Color;

use super::bundle::Texts;
use crate::settings::{Computer, UNNAMED_PERSON, level};

impl Texts {
    /// Translates the players' names that this program writes, alone or in a game's title.
    pub fn names(&self, text: &str) -> String {
        match text {
            "Host" => self.get("player-host"),
            UNNAMED_PERSON => self.get("player-human"),
            "Guest" => self.get("player-guest"),
            // From the top, since level 1 is the start of level 10.
            _ => level::all().rev().fold(text.to_owned(), |text, level| {
                let english = Computer { level, ..Computer::default() }.signature();
                if text.contains(&english) {
                    text.replace(&english, &self.with("player-level", &[("level", &level.get())]))
                } else {
                    text
                }
            }),
        }
    }

    /// A result as SGF writes it, such as `B+3.5` or `W+R`.
    pub fn recorded_result(&self, result: &str) -> String {
        let (winner, margin) = match result.split_once('+') {
            Some(("B", margin)) => (Color::Black, margin),
            Some(("W", margin)) => (Color::White, margin),
            _ if result == "0" => return self.get("draw"),
            _ => return result.to_owned(),
        };
        if margin.starts_with(|it: char| it.is_ascii_digit()) {
            format!("{} +{margin}", self.color(winner))
        } else {
            self.about("color-wins", winner)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Language;

    #[test]
    fn our_names_and_results_are_translated_and_others_are_not() {
        let texts = Texts::new(Language::Simplified);
        let names =
            ["Heibai level 10 – Heibai level 1", "Heibai level up"].map(|it| texts.names(it));
        assert_eq!(names, ["Heibai 10 级 – Heibai 1 级", "Heibai level up"]);
        let results = ["B+3.5", "W+R", "0", "Void"].map(|it| texts.recorded_result(it));
        assert_eq!(results, ["黑方 +3.5", "白方获胜", "和棋", "Void"]);
    }
}
