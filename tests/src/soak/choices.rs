//! The soak's random choices: boards, options and limits, all of them valid and cheap.

use fastrand::Rng;
use heibai_rules::{GameKind, Komi, Variant};

/// One game in so many is on a board of any size. The others are on small ones.
const LARGE_BOARD_EVERY: u8 = 100;

pub fn variant(game: GameKind, random: &mut Rng) -> Variant {
    let (smallest, largest) = game.sizes().into_inner();
    let small = smallest + if game == GameKind::Go { 4 } else { 10 };
    let largest = if random.u8(..LARGE_BOARD_EVERY) == 0 { largest } else { largest.min(small) };
    let rules = random.choice(game.rule_sets()).expect("every game has rules").name();
    let variant = Variant::new(game).with_size(random.u8(smallest..=largest));
    let variant = variant.and_then(|sized| sized.with_rules(rules)).expect("a listed variant");
    let komi = Komi::from_points(f32::from(random.i8(-4..16)) / 2.0).expect("a small komi");
    let handicap = random.u8(..2) * random.u8(..4);
    variant.with_komi(komi).and_then(|go| go.with_handicap(handicap)).unwrap_or(variant)
}

pub fn options_for(variant: Variant) -> String {
    [
        set("Game", variant.game()),
        set("BoardSize", variant.size()),
        set("Rules", variant.rules()),
        set("Komi", variant.komi()),
        set("Handicap", variant.handicap()),
    ]
    .join("\n")
}

/// Values that leave the threads at work are the most likely.
pub fn option_change(random: &mut Rng) -> String {
    match random.u8(..9) {
        0 => set("Threads", random.u8(1..=4)),
        1 => set("Hash", random.u8(1..=4)),
        2 => set("Level", random.u8(1..=30).min(10)),
        3 => set("Style", ["greedy", "classic", "best"][random.usize(..8).min(2)]),
        4 => set("MultiPV", random.u8(..8).saturating_sub(3).max(1)),
        5 => set("OwnBook", random.bool()),
        6 => set("Resign", random.u8(..4) == 0),
        7 => set("MoveOverhead", random.u8(..20)),
        _ => set("Seed", random.u8(..)),
    }
}

/// What follows `go`. A search that will be stopped may have no end of its own.
pub fn limits(game: GameKind, is_stopped: bool, random: &mut Rng) -> String {
    let nodes = random.u32(1..=if game == GameKind::Go { 30 } else { 600 });
    match random.u8(..8) {
        0..3 if is_stopped => "infinite".to_owned(),
        3..6 if is_stopped => "depth 60".to_owned(),
        0 => format!("movetime {}", random.u8(..2)),
        1 => format!("p1time {0} p2time {0} p1inc 0 p2inc 0", random.u8(..12)),
        2 => format!("depth {} nodes {nodes}", random.u8(1..4)),
        _ => format!("nodes {nodes}"),
    }
}

fn set(name: &str, value: impl std::fmt::Display) -> String {
    format!("setoption name {name} value {value}")
}
