//! A stone lit from the top left, as a mesh, so that it is sharp at any size.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Mesh, Painter, Pos2, Vec2, lerp, vec2};
use heibai_rules::Color;

/// Where the highlight lies, on a stone of radius 1.
const HIGHLIGHT: Vec2 = vec2(-0.36, -0.42);
/// The radii at which a stone's face is sampled.
const RINGS: [f32; 9] = [0.0, 0.16, 0.32, 0.46, 0.6, 0.72, 0.84, 0.93, 1.0];
const SHADOW: Color32 = Color32::from_black_alpha(120);

/// A stone's colour with no light on it.
pub fn flat_color(color: Color) -> Color32 {
    Color32::from_gray(grey(color, Vec2::ZERO))
}

pub fn stone(painter: &Painter, center: Pos2, radii: Vec2, color: Color) {
    let pixel = Vec2::splat(1.0 / painter.pixels_per_point());
    let spokes = ((radii.y / pixel.y).sqrt() * 7.0).clamp(16.0, 96.0) as u32;

    let shadow_center = center + vec2(0.05, 0.1) * radii.y;
    let blur = Vec2::splat(0.14 * radii.y);
    let core = (radii - blur).max(Vec2::ZERO);
    let shadow = [(Vec2::ZERO, SHADOW), (core, SHADOW), (radii + blur, Color32::TRANSPARENT)];
    painter.add(concentric(shadow.len(), spokes, |ring, direction| {
        (shadow_center + direction * shadow[ring].0, shadow[ring].1)
    }));

    // One more ring, clear and a pixel further out, smooths the edge.
    painter.add(concentric(RINGS.len() + 1, spokes, |ring, direction| match RINGS.get(ring) {
        Some(&distance) => {
            let place = direction * distance;
            (center + place * (radii - pixel / 2.0), Color32::from_gray(grey(color, place)))
        }
        None => (center + direction * (radii + pixel / 2.0), Color32::TRANSPARENT),
    }));
}

/// The brightness at a place on a stone of radius 1.
fn grey(color: Color, place: Vec2) -> u8 {
    let from_highlight = (place - HIGHLIGHT).length_sq();
    let rim = place.length_sq().powi(4);
    let value = match color {
        Color::Black => lerp(17.0..=88.0, (-from_highlight * 3.6).exp()) - 8.0 * rim,
        Color::White => lerp(214.0..=255.0, (-from_highlight * 1.3).exp()) - 26.0 * rim,
    };
    value as u8
}

/// Joins rings of vertices, each of which is given by its ring and its direction from the centre.
fn concentric(rings: usize, spokes: u32, vertex: impl Fn(usize, Vec2) -> (Pos2, Color32)) -> Mesh {
    let mut mesh = Mesh::default();
    let stride = rings as u32;
    for spoke in 0..spokes {
        let direction = Vec2::angled(spoke as f32 * TAU / spokes as f32);
        for ring in 0..rings {
            let (position, color) = vertex(ring, direction);
            mesh.colored_vertex(position, color);
        }
        let (this, next) = (spoke * stride, (spoke + 1) % spokes * stride);
        for ring in 1..stride {
            mesh.add_triangle(this + ring - 1, this + ring, next + ring);
            mesh.add_triangle(this + ring - 1, next + ring, next + ring - 1);
        }
    }
    mesh
}
