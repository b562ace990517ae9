//! Live analysis on the board: each candidate's value, or its prior.

use eframe::egui::{Align2, Color32, FontId, Painter, Stroke, vec2};
use heibai_rules::{Move, Position};

use super::grid::Grid;
use super::painter::mark_width;
use super::shading;
use crate::app::Candidates;
use crate::views::common::{Scene, loss, theme, values};

/// On a smaller stone, a second line of text could not be read.
const TWO_LINES_RADIUS: f32 = 14.0;
/// A smaller prior is not shown.
const LEAST_PRIOR: f32 = 0.005;

/// Candidates that `shown` has a stone on are left out.
pub fn paint(
    canvas: &Painter,
    grid: &Grid,
    scene: &Scene,
    candidates: &Candidates,
    shown: &Position,
    radius: f32,
) {
    // On a large square, the value need not fill it.
    let (radius, played) = (radius.min(radius * 0.5 + 14.0), scene.app.next_move());
    for candidate in &candidates.moves {
        let Move::Place(point) = candidate.played else { continue };
        let is_played = played == Some(candidate.played);
        let (fill, (value, aside)) = match candidate.info.prior {
            _ if shown.stone(point).is_some() => continue,
            Some(prior @ LEAST_PRIOR..) if scene.app.advice.shows_policy => {
                let fill = Color32::WHITE.lerp_to_gamma(theme::PRIMARY, prior.min(1.0).powf(0.4));
                (fill, (format!("{}%", values::percent(prior)), None))
            }
            _ if scene.app.advice.shows_policy || candidate.rank.is_none() && !is_played => {
                continue;
            }
            _ => {
                let fill = loss::color(candidate.loss.unwrap_or_default(), candidates.unit);
                (fill, values::brief(scene, candidate.info))
            }
        };
        let edge = match is_played {
            true => Stroke::new(
                mark_width(radius) * 1.2,
                shading::flat_color(scene.flow.position().to_move()),
            ),
            false => Stroke::new(1.0, Color32::from_rgb(24, 60, 110)),
        };
        let center = grid.center(point);
        canvas.circle(center, radius - edge.width, fill, edge);
        let write = |text: String, down: f32, size: f32| {
            let size = size.min(3.2 / text.chars().count().max(1) as f32);
            let font = FontId::proportional((radius * size).round().max(6.0));
            canvas.text(
                center + vec2(0.0, down * radius),
                Align2::CENTER_CENTER,
                text,
                font,
                loss::ink_on(fill),
            );
        };
        match aside.filter(|_| radius >= TWO_LINES_RADIUS) {
            Some(aside) => {
                write(value, -0.24, 0.76);
                write(aside, 0.42, 0.52);
            }
            None => write(value, 0.0, 0.86),
        }
    }
}
