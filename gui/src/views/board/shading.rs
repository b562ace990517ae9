//! Stones as meshes, so that they are sharp at any size.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Mesh, Painter, Pos2, Vec2, lerp, vec2};
use heibai_rules::Color;

use crate::settings::BoardSet;

/// Where the highlight lies, on a stone of radius 1.
const HIGHLIGHT: Vec2 = vec2(-0.36, -0.42);
/// The radii at which a stone's face is sampled.
const RINGS: [f32; 9] = [0.0, 0.16, 0.32, 0.46, 0.6, 0.72, 0.84, 0.93, 1.0];
/// The same for a stone with a radius of fewer than [`SMALL`] pixels, of which there are many.
const FEW_RINGS: [f32; 5] = [0.0, 0.32, 0.6, 0.86, 1.0];
const SMALL: f32 = 24.0;

/// Many stones of one size, gathered into one mesh. Each colour is shaded only once.
pub struct Stones {
    shapes: [Mesh; 2],
    all: Mesh,
}

impl Stones {
    pub fn new(painter: &Painter, set: BoardSet, radius: f32) -> Self {
        let shapes = Color::BOTH.map(|color| shape(painter, set, Vec2::splat(radius), color));
        Self { shapes, all: Mesh::default() }
    }

    pub fn add(&mut self, center: Pos2, color: Color) {
        let start = self.all.vertices.len();
        self.all.append_ref(&self.shapes[color.index()]);
        self.all.vertices[start..].iter_mut().for_each(|vertex| vertex.pos += center.to_vec2());
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.all);
    }
}

/// A stone's colour with no light on it.
pub fn flat_color(color: Color) -> Color32 {
    Color32::from_gray(grey(BoardSet::Flat, color, Vec2::ZERO))
}

/// The colour of text and marks on a stone.
pub fn ink(color: Color) -> Color32 {
    if color == Color::Black { Color32::WHITE } else { Color32::BLACK }
}

pub fn stone(painter: &Painter, set: BoardSet, center: Pos2, radii: Vec2, color: Color) {
    let mut mesh = shape(painter, set, radii, color);
    mesh.translate(center.to_vec2());
    painter.add(mesh);
}

/// A stone around the origin, with its shadow.
fn shape(painter: &Painter, set: BoardSet, radii: Vec2, color: Color) -> Mesh {
    let pixel = Vec2::splat(1.0 / painter.pixels_per_point());
    let pixels = radii.y / pixel.y;
    let spokes = (pixels.sqrt() * 7.0).clamp(16.0, 96.0) as u32;
    let flat_rings = [0.0, 1.0 - 1.2 / pixels.max(2.0), 1.0];
    let (rings, darkness) = match set {
        BoardSet::Flat => (&flat_rings[..], 0),
        _ => (
            if pixels < SMALL { &FEW_RINGS[..] } else { &RINGS },
            if set == BoardSet::Classic { 120 } else { 90 },
        ),
    };

    let (offset, blur) = (vec2(0.05, 0.1) * radii.y, Vec2::splat(0.14 * radii.y));
    let (core, shade) = ((radii - blur).max(Vec2::ZERO), Color32::from_black_alpha(darkness));
    let shadow = [(Vec2::ZERO, shade), (core, shade), (radii + blur, Color32::TRANSPARENT)];
    let mut mesh = concentric(shadow.len(), spokes, |ring, direction| {
        (offset + direction * shadow[ring].0, shadow[ring].1)
    });

    // One more ring, clear and a pixel further out, smooths the edge.
    mesh.append(concentric(rings.len() + 1, spokes, |ring, direction| match rings.get(ring) {
        Some(&distance) => {
            let place = direction * distance;
            (place * (radii - pixel / 2.0), Color32::from_gray(grey(set, color, place)))
        }
        None => (direction * (radii + pixel / 2.0), Color32::TRANSPARENT),
    }));
    mesh
}

/// The brightness at a place on a stone of radius 1.
fn grey(set: BoardSet, color: Color, place: Vec2) -> u8 {
    let glow = |spread: f32| (-(place - HIGHLIGHT).length_sq() * spread).exp();
    let rim = place.length_sq().powi(4);
    let value = match (set, color) {
        (BoardSet::Classic, Color::Black) => lerp(17.0..=88.0, glow(3.6)) - 8.0 * rim,
        (BoardSet::Classic, Color::White) => lerp(214.0..=255.0, glow(1.3)) - 26.0 * rim,
        (BoardSet::Wood, Color::Black) => lerp(20.0..=68.0, glow(1.8)) - 8.0 * rim,
        (BoardSet::Wood, Color::White) => lerp(224.0..=255.0, glow(0.9)) - 20.0 * rim,
        (BoardSet::Flat, Color::Black) => 30.0,
        (BoardSet::Flat, Color::White) if rim > 0.999 => 110.0,
        (BoardSet::Flat, Color::White) => 248.0,
    };
    value as u8
}

/// Joins rings of vertices, each of which is given by its ring and its direction from the centre.
fn concentric(rings: usize, spokes: u32, vertex: impl Fn(usize, Vec2) -> (Vec2, Color32)) -> Mesh {
    let mut mesh = Mesh::default();
    let stride = rings as u32;
    for spoke in 0..spokes {
        let direction = Vec2::angled(spoke as f32 * TAU / spokes as f32);
        for ring in 0..rings {
            let (position, color) = vertex(ring, direction);
            mesh.colored_vertex(position.to_pos2(), color);
        }
        let (this, next) = (spoke * stride, (spoke + 1) % spokes * stride);
        for ring in 1..stride {
            mesh.add_triangle(this + ring - 1, this + ring, next + ring);
            mesh.add_triangle(this + ring - 1, next + ring, next + ring - 1);
        }
    }
    mesh
}
