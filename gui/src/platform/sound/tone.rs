//! The sound of a stone, as samples.

use std::f32::consts::TAU;

const SECONDS: f32 = 0.12;
/// A wooden board's resonances: hertz, share of full volume, and the seconds in which each fades.
const TONES: [(f32, f32, f32); 4] =
    [(410.0, 0.11, 0.016), (980.0, 0.12, 0.010), (1870.0, 0.08, 0.006), (3350.0, 0.04, 0.003)];
/// A rise of this many seconds takes the edge off the click.
const RISE: f32 = 0.0006;

/// One channel of `rate` samples a second, each from -1 to 1.
pub fn samples(rate: u32) -> impl Iterator<Item = f32> + Send {
    (0..(rate as f32 * SECONDS) as u32).map(move |index| {
        let time = index as f32 / rate as f32;
        let tone = |(hertz, volume, fade): (f32, f32, f32)| {
            volume * (TAU * hertz * time).sin() * (-time / fade).exp()
        };
        TONES.map(tone).iter().sum::<f32>() * (time / RISE).min(1.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sound_is_soft_and_fades_to_silence() {
        let samples: Vec<_> = samples(44_100).map(f32::abs).collect();
        let loudest = samples.iter().copied().fold(0.0, f32::max);
        assert!((0.1..1.0 / 3.0).contains(&loudest), "{loudest}");
        assert_eq!((samples.len(), samples[0]), (5292, 0.0));
        assert!(samples[5291] < 5.0 / f32::from(i16::MAX));
    }
}
