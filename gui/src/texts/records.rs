//! What records hold in English or in code, in the player's words.

use heibai_rules::Color;

use super::Texts;
use crate::level::Level;

impl Texts {
    /// The names that this program writes are translated, and any other stays as it is.
    pub fn player(&self, name: &str) -> String {
        match (name, name.strip_prefix("Heibai level ").map(str::parse::<Level>)) {
            ("Host", _) => self.get("player-host"),
            ("Guest", _) => self.get("player-guest"),
            (_, Some(Ok(level))) => self.with("player-level", &[("level", &level)]),
            _ => name.to_owned(),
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
    use crate::setup::Computer;
    use crate::texts::Language;

    #[test]
    fn our_names_and_results_are_translated_and_others_are_not() {
        let texts = Texts::new(Language::Simplified);
        let names =
            [&Computer::default().signature(), "Heibai level up"].map(|it| texts.player(it));
        assert_eq!(names, ["Heibai 10 级", "Heibai level up"]);
        let results = ["B+3.5", "W+R", "0", "Void"].map(|it| texts.recorded_result(it));
        assert_eq!(results, ["黑方 +3.5", "白方获胜", "和棋", "Void"]);
    }
}
