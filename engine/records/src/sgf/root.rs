//! The root's properties that say what is played: the game, board, rules, komi and handicap.

use heibai_rules::{AnyGame, GameKind, Komi, RuleSet, Variant};

use crate::error::ParseError;
use crate::tree::Property;
use crate::unchecked::Unchecked;
use crate::{Hints, Reason, Tree};

pub const APPLICATION: &str = concat!("Heibai:", env!("CARGO_PKG_VERSION"));

/// What Fox writes in `KM` by default. With a handicap it then plays for half a point, and in an even
/// game 0 means the usual komi of the rules.
const FOX_DEFAULTS: [&str; 4] = ["0", "375", "650", "750"];

/// A game's number in `GM`.
const fn game_number(game: GameKind) -> &'static str {
    match game.exhaustive() {
        AnyGame::Go => "1",
        AnyGame::Reversi => "2",
        AnyGame::Gomoku => "4",
    }
}

/// Words in `RU`, and the nearest rules here. The first that is found decides. Ing's rules allow
/// suicide but are read as Chinese, because under Tromp-Taylor no stone would be taken off as dead.
const GO_RULES: &[(&[&str], RuleSet)] = &[
    (&["tromp", "tt", "cgos"], RuleSet::TrompTaylor),
    (
        &["japan", "jp", "jpn", "korea", "kr", "territory", "日", "韩", "韓", "한국"],
        RuleSet::Japanese,
    ),
    (&["aga", "bga", "french"], RuleSet::Aga),
    (&["nz", "zealand"], RuleSet::NewZealand),
    (&["chin", "cn", "chn", "ing", "goe", "area", "中", "应", "應"], RuleSet::Chinese),
];

/// The numbers are Gomocup's.
const GOMOKU_RULES: &[(&[&str], RuleSet)] = &[
    (&["free", "0"], RuleSet::Freestyle),
    (&["renju", "rif", "2", "4", "连珠", "連珠"], RuleSet::Renju),
    (&["standard", "exact", "1"], RuleSet::Standard),
];

/// The properties that state a variant, in the order in which they are written.
pub fn write(tree: &Tree) -> Vec<(&'static str, String)> {
    let variant = tree.variant();
    let game = variant.game();
    let mut stated = vec![("GM", game_number(game).to_owned()), ("SZ", variant.size().to_string())];
    let is_implied = tree.are_rules_assumed && variant.rules() == default_rules(game);
    if game.rule_sets().len() > 1 && !is_implied {
        stated.push(("RU", rules_name(variant.rules()).to_owned()));
    }
    if game.has().komi {
        // With a decimal point, no komi can be taken for one in hundredths.
        stated.push(("KM", format!("{:?}", variant.komi().points())));
    }
    if variant.handicap() > 0 {
        stated.push(("HA", variant.handicap().to_string()));
    }
    stated
}

/// The rules of a record without `RU`.
fn default_rules(game: GameKind) -> RuleSet {
    if game == GameKind::Go { RuleSet::Japanese } else { game.rule_sets()[0] }
}

/// Which of the game, the size and Go's komi a root leaves out. None, in a root that we wrote.
pub fn lacks(root: &[(usize, Property)]) -> impl Iterator<Item = &'static str> {
    let game = stated(root, "GM").and_then(|value| read_game(value).ok());
    let komi = game.is_none_or(|game| game.has().komi).then_some("KM");
    ["GM", "SZ"].into_iter().chain(komi).filter(|&name| root.iter().all(|(_, it)| it.name != name))
}

/// A property's offset and first value, unless that is blank.
fn stated<'a>(properties: &'a [(usize, Property)], name: &str) -> Option<(usize, &'a str)> {
    let (at, property) = properties.iter().find(|(_, property)| property.name == name)?;
    Some((*at, property.values.first()?.text.trim())).filter(|(_, value)| !value.is_empty())
}

const fn rules_name(rules: RuleSet) -> &'static str {
    match rules {
        RuleSet::Standard => "Standard",
        RuleSet::Freestyle => "Freestyle",
        RuleSet::Renju => "Renju",
        RuleSet::Chinese => "Chinese",
        RuleSet::Japanese => "Japanese",
        RuleSet::TrompTaylor => "Tromp-Taylor",
        RuleSet::Aga => "AGA",
        RuleSet::NewZealand => "NZ",
        other => other.name(),
    }
}

/// Starts a tree of the root's variant, and takes out the properties that the variant replaces.
/// Those that say more, such as `RU[Ing]`, stay.
pub fn read(
    properties: &mut Vec<(usize, Property)>,
    hints: &Hints,
) -> Result<Unchecked, ParseError> {
    let stated = |name: &str| stated(properties, name);
    let game = stated("GM").map(read_game).transpose()?.or(hints.game).unwrap_or(GameKind::Go);
    let hints = hints.for_game(game);
    let size = stated("SZ").map(read_size).transpose()?;
    let at_size = |cause| ParseError::of_rules(stated("SZ").map_or(0, |(at, _)| at), cause);
    let mut variant = hints.variant(game, size).map_err(at_size)?;
    let mut replaced = vec!["FF", "CA", "GM", "SZ"];
    let mut warnings = Vec::new();

    let named_rules = stated("RU").and_then(|(_, name)| read_rules(name, game));
    let has_no_rules = named_rules.is_none() && hints.rules.is_none();
    let usual = has_no_rules.then(|| default_rules(game));
    if let Some(rules) = named_rules.or(usual) {
        variant = variant.with_rules(rules.name()).map_err(at_size)?;
    }
    match stated("RU") {
        Some((at, name)) if named_rules.is_none() && game.rule_sets().len() > 1 => {
            let cause =
                Reason::UnknownRules { name: format!("{name:.24}"), read_as: variant.rules() };
            warnings.push(ParseError::unsupported(at, cause));
        }
        Some((_, name)) if !name.eq_ignore_ascii_case(rules_name(variant.rules())) => {}
        _ => replaced.push("RU"),
    }

    if game.has().komi {
        let is_fox = properties.iter().any(|(_, property)| {
            property.name == "AP" && property.values.iter().any(|it| it.text.starts_with("foxwq"))
        });
        let named_komi = stated("KM").and_then(|(_, value)| read_komi(value, is_fox));
        let is_handicap = stated("HA").is_some_and(|(_, stones)| stones != "0");
        // Fox writes whole numbers. One with a decimal point has been saved by another program.
        let is_fox_komi =
            is_fox && stated("KM").is_none_or(|(_, value)| value.parse::<i32>().is_ok());
        let is_default = stated("KM").is_none_or(|(_, value)| FOX_DEFAULTS.contains(&value));
        let komi = match named_komi {
            _ if is_fox_komi && is_handicap && is_default => Komi::from_halves(1),
            None | Some(Komi::ZERO) if is_fox_komi => hints.komi.unwrap_or(
                Variant::new(game).with_rules(variant.rules().name()).map_err(at_size)?.komi(),
            ),
            named => named.or(hints.komi).unwrap_or(Komi::ZERO),
        };
        variant = variant.with_komi(komi).map_err(at_size)?;
        match stated("KM").filter(|_| named_komi.is_none()) {
            Some((at, value)) => {
                warnings
                    .push(ParseError::damaged(at, format!("KM[{value:.24}] is read as {komi}")));
            }
            None => replaced.push("KM"),
        }
        let (at, stones) = stated("HA").unwrap_or((0, "0"));
        match stones.parse().ok().and_then(|stones| variant.with_handicap(stones).ok()) {
            Some(with_handicap) => {
                variant = with_handicap;
                replaced.push("HA");
            }
            None => {
                warnings.push(ParseError::damaged(at, format!("HA[{stones:.24}] is read as 0")))
            }
        }
    }

    let is_ours = |property: &Property| {
        property.name == "AP" && property.values.iter().all(|it| it.text.starts_with("Heibai:"))
    };
    properties.retain(|(_, kept)| !replaced.contains(&kept.name.as_str()) && !is_ours(kept));
    let mut unchecked = Unchecked::new(Tree::bare(variant), has_no_rules);
    unchecked.warnings = warnings;
    Ok(unchecked)
}

fn read_game((at, value): (usize, &str)) -> Result<GameKind, ParseError> {
    let by_number = GameKind::ALL.iter().copied().find(|&game| game_number(game) == value);
    by_number.or(value.parse().ok()).ok_or_else(|| {
        let name = match value {
            "3" => " (chess)",
            "6" => " (backgammon)",
            "7" => " (Chinese chess)",
            "8" => " (shogi)",
            "9" => " (Lines of Action)",
            "11" => " (Hex)",
            "18" => " (Amazons)",
            _ => "",
        };
        let cause = Reason::UnsupportedGame(format!("GM[{value:.24}]{name}"));
        ParseError::unsupported(at, cause)
    })
}

fn read_size((at, value): (usize, &str)) -> Result<u8, ParseError> {
    let (columns, rows) = value.split_once([':', 'x']).unwrap_or((value, value));
    match [columns, rows].map(|side| side.trim().parse::<u64>()) {
        [Ok(columns), Ok(rows)] => {
            (u8::try_from(columns).ok()).filter(|_| columns == rows).ok_or_else(|| {
                ParseError::unsupported(at, Reason::UnsupportedBoard(format!("{columns}x{rows}")))
            })
        }
        _ => Err(ParseError::damaged(at, format!("SZ[{value:.24}] is not a board size"))),
    }
}

pub fn read_rules(name: &str, game: GameKind) -> Option<RuleSet> {
    let name = name.to_lowercase();
    let is_named = |key: &&str| match key.len() {
        _ if !key.is_ascii() => name.contains(key),
        // A short key is a word of its own: `ing` is not in `scoring`.
        ..=3 => name.split(|c: char| !c.is_alphanumeric()).any(|word| word == *key),
        _ => name.contains(key),
    };
    let known = match game.exhaustive() {
        AnyGame::Gomoku => GOMOKU_RULES,
        AnyGame::Go => GO_RULES,
        AnyGame::Reversi => return None,
    };
    known.iter().find(|(keys, _)| keys.iter().any(is_named)).map(|&(_, rules)| rules)
}

/// Fox writes hundredths, and under Chinese rules counts stones, which are worth two points.
fn read_komi(value: &str, is_fox: bool) -> Option<Komi> {
    const IN_STONES: [i32; 5] = [275, 300, 325, 350, 375];
    match value.parse::<i32>() {
        Ok(hundredths)
            if is_fox && hundredths.unsigned_abs() >= 50
                || hundredths >= 275 && hundredths % 25 == 0 =>
        {
            let points = if IN_STONES.contains(&hundredths.saturating_abs()) {
                2 * hundredths
            } else {
                hundredths
            };
            Komi::from_points(points as f32 / 100.0)
        }
        _ => {
            let number = value.trim_end_matches(|c: char| !c.is_ascii_digit());
            let komi: Komi = number.parse().ok()?;
            let half = if value.ends_with('半') { 0.5 } else { 0.0 };
            let stone = if [2.75, 3.25, 3.75].contains(&komi.points()) { 2.0 } else { 1.0 };
            Komi::from_points(komi.points() * stone + half)
        }
    }
}
