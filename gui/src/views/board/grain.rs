//! Wood, as a mesh of upright stripes that fade into each other. It is the same in every frame.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Mesh, Rect};

pub struct Grain {
    pub color: [u8; 3],
    stripes: u32,
    /// A stripe is at most so much lighter or darker than its neighbours.
    depth: i8,
    /// How much the stripes bend and the colour drifts, from 0 to 1.
    figure: f32,
}

pub const CLASSIC: Grain = Grain { color: [0xDD, 0x95, 0x4F], stripes: 150, depth: 4, figure: 0.0 };
pub const KAYA: Grain = Grain { color: [226, 186, 118], stripes: 320, depth: 5, figure: 1.0 };
pub const WALNUT: Grain = Grain { color: [96, 64, 42], stripes: 320, depth: 5, figure: 1.0 };

const ROWS: u32 = 10;

impl Grain {
    pub fn mean_color(&self) -> Color32 {
        Color32::from_rgb(self.color[0], self.color[1], self.color[2])
    }

    pub fn mesh(&self, area: Rect) -> Mesh {
        let (mut mesh, mut rng) = (Mesh::default(), fastrand::Rng::with_seed(1));
        let wave = |turns: f32| (turns * TAU).sin() * self.figure;
        for stripe in 0..=self.stripes {
            let (across, own) =
                (stripe as f32 / self.stripes as f32, rng.i8(-self.depth..=self.depth));
            let (strength, phase) = (0.5 * rng.f32(), rng.f32());
            for row in 0..=ROWS {
                let down = row as f32 / ROWS as f32;
                // The edges stay straight.
                let bend = 0.02 * across * (1.0 - across) * wave(0.7 * down + 1.3 * across);
                let drift = 2.5 * wave(2.3 * across + 0.2 * down) + 1.5 * wave(9.1 * across);
                let shade = f32::from(own) * (1.0 + strength * wave(down + phase)) + drift;
                // Darker grain is also redder.
                let [red, green, blue] =
                    [(0, 0.8), (1, 1.0), (2, 1.0 + 0.3 * self.figure)].map(|(part, weight)| {
                        (f32::from(self.color[part]) + shade * weight).round() as u8
                    });
                mesh.colored_vertex(
                    area.lerp_inside([across + bend, down]),
                    Color32::from_rgb(red, green, blue),
                );
                let corner = stripe * (ROWS + 1) + row;
                if stripe > 0 && row > 0 {
                    mesh.add_triangle(corner, corner - 1, corner - ROWS - 1);
                    mesh.add_triangle(corner - 1, corner - ROWS - 1, corner - ROWS - 2);
                }
            }
        }
        mesh
    }
}
