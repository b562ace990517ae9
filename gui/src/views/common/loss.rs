//! The one scale of colour for loss, on the board, in tables and in the graph.
//!
//! The best move is blue. The others go from pale through yellow and orange to dark purple. They
//! get darker all the way, so that the order can be read with no sense of red or green.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, vec2};
use heibai_study::Unit;

use super::theme;

pub const BEST: Color32 = Color32::from_rgb(84, 172, 255);
/// For nearly no loss, an inaccuracy, a mistake, a blunder, and three times a blunder.
const STOPS: [Color32; 5] = [
    Color32::from_rgb(196, 232, 252),
    Color32::from_rgb(250, 222, 110),
    Color32::from_rgb(243, 152, 56),
    Color32::from_rgb(190, 56, 70),
    Color32::from_rgb(72, 24, 96),
];
pub const CHIP_WIDTH: f32 = 44.0;

pub fn color(loss: f32, unit: Unit) -> Color32 {
    let [inaccuracy, mistake, blunder] = unit.thresholds();
    let losses = [0.0, inaccuracy, mistake, blunder, 3.0 * blunder];
    match losses.iter().position(|&stop| loss <= stop) {
        Some(0) => BEST,
        Some(above) => {
            let share = (loss - losses[above - 1]) / (losses[above] - losses[above - 1]);
            STOPS[above - 1].lerp_to_gamma(STOPS[above], share)
        }
        None => STOPS[4],
    }
}

/// Black or white, whichever reads better on a fill.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.52 { Color32::BLACK } else { Color32::WHITE }
}

pub fn text(loss: f32, unit: Unit) -> String {
    match unit {
        _ if loss <= 0.0 => "0".to_owned(),
        Unit::Percent => format!("-{:.0}%", loss.ceil()),
        _ if loss >= 100.0 => format!("-{loss:.0}"),
        _ => format!("-{:.1}", loss.max(0.1)),
    }
}

/// A loss on its colour, at the right end of a cell.
pub fn chip(painter: &Painter, cell: Rect, loss: f32, unit: Unit) {
    let (chip, fill) = (
        Align2::RIGHT_CENTER.align_size_within_rect(vec2(CHIP_WIDTH, 17.0), cell),
        color(loss, unit),
    );
    painter.rect_filled(chip, 4, fill);
    let font = FontId::proportional(theme::SMALL_SIZE);
    painter.text(chip.center(), Align2::CENTER_CENTER, text(loss, unit), font, ink_on(fill));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greater_loss_is_darker_and_only_no_loss_is_blue() {
        let colors = [0.1, 1.0, 2.0, 4.0, 8.0, 12.0, 24.0, 36.0].map(|it| color(it, Unit::Discs));
        assert!(colors.map(|it| it.intensity()).is_sorted_by(|a, b| a > b), "{colors:?}");
        assert!(!colors.contains(&BEST) && color(0.0, Unit::Discs) == BEST);
    }
}
