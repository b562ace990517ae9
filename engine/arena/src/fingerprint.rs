//! What tells one match from another. Results files store it, so the same settings must give the
//! same fingerprint in every release.

use std::collections::BTreeMap;
use std::hash::Hasher;

use heibai_rules::GameKind;
use serde::{Deserialize, Serialize};

use crate::{Allowance, Settings};

/// A hash of each part of the settings that shapes the games, so that a refusal can name the part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(BTreeMap<String, String>);

impl Fingerprint {
    pub fn of(settings: &Settings) -> Self {
        let variant = settings.variant;
        let rules = format!("{} {} {}", variant.game(), variant.size(), variant.rules());
        let limits = settings.entrants.iter().map(|entrant| spell_out(entrant.allowance));
        let move_limit = settings.move_limit.map(|limit| format!("{limit} moves"));
        let of_go =
            [("komi", variant.komi().to_string()), ("handicap", variant.handicap().to_string())];
        let of_go = of_go.into_iter().filter(|_| variant.game() == GameKind::Go);
        let patience = format!("{} {}", settings.margin.as_millis(), settings.timeout.as_millis());
        let parts = [
            ("rules", digest([rules])),
            ("engines", digest(settings.entrants.iter().map(|entrant| entrant.identity.clone()))),
            ("limits", digest(limits.chain([patience]).chain(move_limit))),
            ("openings", digest(settings.openings.identity())),
            ("seed", settings.seed.to_string()),
        ];
        Self(parts.into_iter().chain(of_go).map(|(part, hash)| (part.to_owned(), hash)).collect())
    }

    /// The parts in which the two differ, as a list to print.
    pub fn differences(&self, other: &Self) -> Option<String> {
        let longer = if self.0.len() >= other.0.len() { self } else { other };
        let differing = longer.0.keys().filter(|&part| self.0.get(part) != other.0.get(part));
        let parts: Vec<_> = differing.map(|part| part.escape_debug().to_string()).collect();
        (!parts.is_empty()).then(|| format!("{:.200}", parts.join(", ")))
    }
}

fn spell_out(Allowance { depth, nodes, move_time, time_control }: Allowance) -> String {
    let clock = time_control.map(|control| [control.base, control.increment]);
    serde_json::json!([depth, nodes, move_time, clock]).to_string()
}

/// FNV-1a, because results outlive the standard library's choice of hash.
fn digest(lines: impl IntoIterator<Item = String>) -> String {
    let mut hasher = fnv::FnvHasher::default();
    for line in lines {
        hasher.write(line.as_bytes());
        hasher.write(b"\n");
    }
    format!("{:08x}", (hasher.finish() >> 32 ^ hasher.finish()) as u32)
}
