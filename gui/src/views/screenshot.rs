//! Takes a picture of the board as the window draws it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::{ColorImage, Pos2, Rect, Ui, vec2};

use super::common::Scene;
use crate::app::{Action, Picture};

#[derive(Default)]
pub enum Screenshot {
    #[default]
    Idle,
    Asked(PathBuf),
    Waiting(PathBuf, Receiver<Arc<ColorImage>>),
}

impl Screenshot {
    /// Returns whether the board is being captured, so that nothing may lie over it.
    pub fn work(&mut self, ui: &Ui, scene: &mut Scene, board: Rect) -> bool {
        match std::mem::take(self) {
            Self::Idle => return false,
            Self::Asked(path) => {
                let (taken, shot) = mpsc::channel();
                ui.ctx().request_screenshot(move |image| drop(taken.send(image)));
                *self = Self::Waiting(path, shot);
            }
            Self::Waiting(path, shot) => match shot.try_recv() {
                Ok(window) => {
                    scene.act(Action::SavePicture(
                        path,
                        crop(&window, board * ui.pixels_per_point()),
                    ));
                }
                Err(TryRecvError::Empty) => *self = Self::Waiting(path, shot),
                Err(TryRecvError::Disconnected) => {}
            },
        }
        ui.ctx().request_repaint();
        true
    }
}

fn crop(window: &ColorImage, area: Rect) -> Picture {
    let whole =
        Rect::from_min_size(Pos2::ZERO, vec2(window.width() as f32, window.height() as f32));
    let image =
        window.region(&Rect::from_min_max(whole.clamp(area.min), whole.clamp(area.max)), None);
    let pixels = image.pixels().iter().flat_map(|it| [it.r(), it.g(), it.b()]).collect();
    Picture { width: image.width() as u32, height: image.height() as u32, pixels }
}
