//! Puts the window where it was last, and follows where it is now.

use eframe::egui::{Context, Vec2, ViewportBuilder, ViewportCommand, pos2};

use crate::settings::Placement;
use crate::views::MIN_SIZE;

pub struct PlacementTracker {
    saved: Option<Placement>,
    now: Option<Placement>,
}

impl PlacementTracker {
    pub fn new(saved: Option<Placement>) -> Self {
        Self { saved, now: None }
    }

    pub fn restore(&self, viewport: ViewportBuilder) -> ViewportBuilder {
        let Some(saved) = self.saved else { return viewport };
        let size = Vec2::from(saved.size.map(f32::from)).max(MIN_SIZE);
        let viewport = viewport.with_inner_size(size).with_maximized(saved.maximized);
        match saved.position {
            Some(position) => viewport.with_position(position.map(f32::from)),
            None => viewport,
        }
    }

    pub fn follow(&mut self, ctx: &Context) {
        // egui's points grow and shrink with its zoom, and the system's do not.
        let (zoom, size) = (ctx.zoom_factor(), ctx.content_rect().size());
        let rounded = |size: Vec2| [size.x, size.y].map(|it| (it * zoom).round() as u16);
        let (outer, monitor, maximized) = ctx.input(|input| {
            let window = input.viewport();
            (window.outer_rect, window.monitor_size.map(rounded), window.maximized == Some(true))
        });
        // The monitor that the window was on may have been taken away.
        let was_elsewhere = |saved: Placement| saved.position.is_some() && saved.monitor != monitor;
        if self.now.is_none() && self.saved.is_some_and(was_elsewhere) {
            ctx.send_viewport_cmd(ViewportCommand::OuterPosition(pos2(40.0, 40.0)));
        }
        let position = outer.map(|it| [it.left(), it.top()].map(|it| (it * zoom).round() as i16));
        let seen = Placement { size: rounded(size), position, monitor, maximized };
        self.now = Some(match self.now.or(self.saved) {
            Some(before) if maximized => Placement { maximized, ..before },
            _ => seen,
        });
    }

    pub fn changed(&self) -> Option<Placement> {
        self.now.filter(|_| self.now != self.saved)
    }
}
