//! Gives egui the theme that was chosen, or else the system's.

use eframe::egui::{self, Context, Event, ThemePreference};

use crate::platform::appearance;
use crate::platform::task::{Task, Waker, take_finished};
use crate::settings::Theme;

/// Where winit does not know the system's theme, the desktop is asked whenever the window gets the
/// focus, since the person may have been to the desktop's settings.
pub struct SystemTheme {
    asking: Option<Task<Option<bool>>>,
}

impl SystemTheme {
    pub fn new(wake: &Waker) -> Self {
        Self { asking: Some(appearance::is_dark(wake)) }
    }

    pub fn apply(&mut self, ctx: &Context, theme: Theme, wake: &Waker) {
        if let Some(is_dark) = take_finished(&mut self.asking).flatten() {
            ctx.options_mut(|it| it.fallback_theme = egui::Theme::from_dark_mode(is_dark));
            ctx.request_repaint();
        }
        if self.asking.is_none() && ctx.input(|it| it.events.contains(&Event::WindowFocused(true)))
        {
            *self = Self::new(wake);
        }
        let wanted = match theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        };
        if ctx.options(|it| it.theme_preference) != wanted {
            ctx.set_theme(wanted);
            ctx.request_repaint();
        }
    }
}
