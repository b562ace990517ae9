//! The initial weights, which encode basic Go advice. Every pattern starts at zero.

use heibai_search::go_training::features::{
    self, DISTANCES, FEATURES, FeatureGroup, LINES, OWNERSHIP_BUCKETS, STAGES, STONE_DISTANCES,
};
use heibai_search::go_training::{ReplyFeature, Tactic};

#[rustfmt::skip]
const REPLIES: [(ReplyFeature, f32); 15] = [
    (ReplyFeature::CaptureStone, 2.0), (ReplyFeature::CaptureChain, 3.0), (ReplyFeature::CaptureEarlierAtari, 1.5),
    (ReplyFeature::SaveStoneByCapture, 2.5), (ReplyFeature::SaveChainByCapture, 4.0),
    (ReplyFeature::SaveStone, 2.5), (ReplyFeature::SaveChain, 4.0), (ReplyFeature::FailedEscape, -2.0),
    (ReplyFeature::AtariNoEscape, 2.0), (ReplyFeature::AtariToTwoLiberties, 1.0), (ReplyFeature::ExtendChain, 1.5),
    (ReplyFeature::SemeaiCapture, 2.0), (ReplyFeature::SemeaiAtariNoEscape, 2.0),
    (ReplyFeature::Nakade, 3.0), (ReplyFeature::Sacrifice, -2.5),
];

#[rustfmt::skip]
const TACTICS: [(Tactic, f32); 6] = [
    (Tactic::Capture, 1.0), (Tactic::CaptureAndSave, 2.0), (Tactic::Escape, 1.0),
    (Tactic::FailedEscape, -2.0), (Tactic::LadderCapture, 1.0), (Tactic::KoThreat, 1.0),
];

/// From the edge inward, for a move with no stone near.
const LINE_WEIGHTS: [f32; LINES] = [-3.0, -1.5, 0.5, 0.5, 0.0, 0.0];
/// By ownership, from surely the opponent's to surely the mover's.
const OWNERSHIP_WEIGHTS: [f32; OWNERSHIP_BUCKETS] =
    [-2.0, -0.7, 0.0, 0.3, 0.4, 0.3, 0.0, -0.7, -2.0];
/// By `Safety`, in its order.
const SAFETIES: [f32; 4] = [0.0, -2.0, -5.0, -5.0];

pub fn weights() -> Vec<f32> {
    let mut weights = vec![0.0; FEATURES];
    let mut fill = |group: FeatureGroup, weight: &dyn Fn(usize) -> f32| {
        weights[group.range()].iter_mut().enumerate().for_each(|(it, to)| *to = weight(it));
    };
    let feature = |number| REPLIES.iter().find(|it| it.0 as usize == number).map_or(0.0, |it| it.1);
    fill(features::REPLY_TACTIC, &feature);
    fill(features::TENUKI, &|stage| 1.0 - stage as f32 / STAGES as f32);
    fill(features::REPLY, &|number| feature(number) / 2.0);
    fill(features::TACTIC, &|number| {
        TACTICS.iter().find(|it| it.0 as usize == number / 3).map_or(0.0, |it| it.1)
    });
    fill(features::SAFETY, &|safety| SAFETIES[safety]);
    fill(features::DISTANCE, &|number| {
        let nearness = (1.0 - (number % DISTANCES) as f32 / 12.0).max(0.0);
        nearness * if number < DISTANCES { 2.5 } else { 0.7 }
    });
    fill(features::LINE_AND_DISTANCES, &|number| {
        let (line, gap) = (
            number / (STONE_DISTANCES * STONE_DISTANCES),
            (number / STONE_DISTANCES % STONE_DISTANCES).min(number % STONE_DISTANCES),
        );
        LINE_WEIGHTS[line] * (gap.min(2) + 1) as f32 / 3.0
    });
    // Corners, then sides, then the centre.
    fill(features::EMPTY_AREA, &|number| match (number / LINES, number % LINES) {
        (2 | 3, 3) => 3.0,
        (2, 2 | 4) | (3, 4) => 1.5,
        (2 | 3, _) => 1.0,
        _ => -0.5,
    });
    fill(features::OWNERSHIP, &|number| OWNERSHIP_WEIGHTS[number % OWNERSHIP_BUCKETS]);
    fill(features::PASS, &|_| -5.0);
    weights
}
