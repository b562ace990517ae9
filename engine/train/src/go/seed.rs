//! The weights that training starts from: what any beginner is told. No shape has a weight yet.

use heibai_search::go_training::features::{
    self, DISTANCES, FEATURES, Family, GAPS, HOLDS, LINES, STAGES,
};
use heibai_search::go_training::{Fight, Motive};

#[rustfmt::skip]
const MOTIVES: [(Motive, f32); 15] = [
    (Motive::TakeStone, 2.0), (Motive::TakeChain, 3.0), (Motive::TakeIgnored, 1.5),
    (Motive::SaveStoneByCapture, 2.5), (Motive::SaveChainByCapture, 4.0),
    (Motive::SaveStone, 2.5), (Motive::SaveChain, 4.0), (Motive::RunInVain, -2.0),
    (Motive::Trap, 2.0), (Motive::Chase, 1.0), (Motive::EaseChain, 1.5),
    (Motive::EaseByCapture, 2.0), (Motive::EaseByTrap, 2.0),
    (Motive::Vital, 3.0), (Motive::Sacrifice, -2.5),
];

#[rustfmt::skip]
const FIGHTS: [(Fight, f32); 6] = [
    (Fight::Take, 1.0), (Fight::TakeAndSave, 2.0), (Fight::Escape, 1.0),
    (Fight::RunInVain, -2.0), (Fight::Catch, 1.0), (Fight::KoThreat, 1.0),
];

/// From the edge inward, for a move with no stone near.
const LONE_LINES: [f32; LINES] = [-3.0, -1.5, 0.5, 0.5, 0.0, 0.0];
/// For a point that the opponent surely holds, up to one that the mover does.
const HELD: [f32; HOLDS] = [-2.0, -0.7, 0.0, 0.3, 0.4, 0.3, 0.0, -0.7, -2.0];
/// For a safe move, a sacrifice, a waste and an eye filled.
const SAFETIES: [f32; 4] = [0.0, -2.0, -5.0, -5.0];

pub fn weights() -> Vec<f32> {
    let mut weights = vec![0.0; FEATURES];
    let mut fill = |family: Family, weight: &dyn Fn(usize) -> f32| {
        weights[family.range()].iter_mut().enumerate().for_each(|(it, to)| *to = weight(it));
    };
    let motive = |number| MOTIVES.iter().find(|it| it.0 as usize == number).map_or(0.0, |it| it.1);
    fill(features::REPLY_MOTIVE, &motive);
    fill(features::ELSEWHERE, &|stage| 1.0 - stage as f32 / STAGES as f32);
    fill(features::MOTIVE, &|number| motive(number) / 2.0);
    fill(features::FIGHT, &|number| {
        FIGHTS.iter().find(|it| it.0 as usize == number / 3).map_or(0.0, |it| it.1)
    });
    fill(features::SAFETY, &|safety| SAFETIES[safety]);
    fill(features::DISTANCE, &|number| {
        let nearness = (1.0 - (number % DISTANCES) as f32 / 12.0).max(0.0);
        nearness * if number < DISTANCES { 2.5 } else { 0.7 }
    });
    fill(features::SPACING, &|number| {
        let (line, gap) = (number / (GAPS * GAPS), (number / GAPS % GAPS).min(number % GAPS));
        LONE_LINES[line] * (gap.min(2) + 1) as f32 / 3.0
    });
    // Corners, then sides, then the centre.
    fill(features::OPEN_GROUND, &|number| match (number / LINES, number % LINES) {
        (2 | 3, 3) => 3.0,
        (2, 2 | 4) | (3, 4) => 1.5,
        (2 | 3, _) => 1.0,
        _ => -0.5,
    });
    fill(features::HOLD, &|number| HELD[number % HOLDS]);
    fill(features::PASS, &|_| -5.0);
    weights
}
