//! What KataGo's GTP extensions and its analysis protocol both need: its names for the rules, and
//! a network's own output.

use anyhow::{Context, Result, bail, ensure};
use heibai_neural::{Evaluation, Inference, State, Symmetry};
use heibai_rules::RuleSet;
use heibai_rules::go::{HandicapBonus, KoRule, Scoring};
use serde_json::{Value, json};

use super::Session;

impl Session {
    /// What the network says of the position with no search.
    pub fn raw_evaluation(&self, symmetry: Symmetry) -> Result<Evaluation> {
        let network = self.searcher.settings.go_evaluator.network(self.variant());
        let evaluation = network.zip(State::of(&self.game)).and_then(|(network, state)| {
            Inference::new(network, self.code_path()).evaluate(&state, symmetry, &|| false)
        });
        evaluation.context("no network is in use on this board")
    }
}

/// The rule set that is nearest to rules as KataGo gives them: by name, or as an object.
pub fn rule_set(rules: &Value) -> Result<RuleSet> {
    if let Some(name) = rules.as_str() {
        let letters = name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        return Ok(match &*letters {
            "chinese" | "chineseogs" | "chinesekgs" => RuleSet::Chinese,
            "japanese" | "korean" => RuleSet::Japanese,
            "tromptaylor" => RuleSet::TrompTaylor,
            "aga" | "bga" | "french" => RuleSet::Aga,
            "newzealand" | "nz" => RuleSet::NewZealand,
            _ => bail!("the rules '{name:.40}' are not supported"),
        });
    }
    ensure!(rules.is_object(), "the rules are neither a name nor an object");
    let is = |key: &str, word| rules[key].as_str().is_some_and(|it| it.eq_ignore_ascii_case(word));
    ensure!(
        rules["hasButton"] != true && !is("tax", "ALL"),
        "a button or a group tax is not supported"
    );
    // As in KataGo, what is left out is as in the Tromp-Taylor rules.
    Ok(match (is("scoring", "TERRITORY"), rules["suicide"] != false, is("ko", "SITUATIONAL")) {
        (true, ..) => RuleSet::Japanese,
        (false, true, true) => RuleSet::NewZealand,
        (false, true, false) => RuleSet::TrompTaylor,
        (false, false, true) => RuleSet::Aga,
        (false, false, false) => RuleSet::Chinese,
    })
}

pub fn rules_object(rules: RuleSet) -> Value {
    let by_area = rules.scoring() == Scoring::Area;
    json!({
        "friendlyPassOk": by_area && rules.has_dead_stones(),
        "hasButton": false,
        "ko": match rules.ko_rule() {
            KoRule::Simple => "SIMPLE",
            KoRule::Positional => "POSITIONAL",
            KoRule::Situational => "SITUATIONAL",
        },
        "scoring": if by_area { "AREA" } else { "TERRITORY" },
        "suicide": rules.allows_suicide(),
        "tax": if by_area { "NONE" } else { "SEKI" },
        "whiteHandicapBonus": match rules.handicap_bonus() {
            HandicapBonus::Zero => "0",
            HandicapBonus::NMinusOne => "N-1",
            HandicapBonus::N => "N",
        },
    })
}

#[cfg(test)]
mod tests {
    use heibai_rules::GameKind;

    use super::*;

    #[test]
    fn every_rule_set_is_found_by_its_name_and_by_its_object() {
        for &rules in GameKind::Go.rule_sets() {
            assert_eq!(rule_set(&rules.name().into()).unwrap(), rules);
            assert_eq!(rule_set(&rules_object(rules)).unwrap(), rules);
        }
        for other in [json!("stone-scoring"), json!({"hasButton": true}), json!(3)] {
            assert!(rule_set(&other).is_err(), "{other}");
        }
    }
}
