//! The window: it ties the app, its engines and its views to eframe.

mod clicks;
mod placement;
mod system_theme;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{self, Context, Ui, ViewportBuilder, ViewportCommand, Visuals};

use crate::app::{Action, App};
use crate::engines::{ChildProcess, Engines, networks};
use crate::flags::Flags;
use crate::messages::Notice;
use crate::platform::desktop;
use crate::platform::sound::Speaker;
use crate::platform::task::Waker;
use crate::platform::time::Instant;
use crate::settings::Language;
use crate::store::{Folder, last_placement};
use crate::texts::Texts;
use crate::views::common::{fonts, theme};
use crate::views::panels::panel;
use crate::views::{MIN_SIZE, START_SIZE, Views, fitting_zoom};
use clicks::ClickQueue;
use placement::PlacementTracker;
use system_theme::SystemTheme;

/// If this variable is set, each frame prints the time of the one before in microseconds: first
/// that of the app and its views, then that with egui's tessellation and the OpenGL calls too.
const FRAME_TIMES: &str = "HEIBAI_FRAME_TIMES";

/// Runs until the window is closed.
pub fn run(flags: &Flags) -> eframe::Result {
    let viewport = ViewportBuilder::default()
        .with_app_id(desktop::APP_ID)
        .with_title("Heibai")
        .with_icon(eframe::icon_data::from_png_bytes(desktop::ICON_PNG).unwrap_or_default())
        .with_inner_size(START_SIZE)
        .with_min_inner_size(MIN_SIZE);
    let placement = PlacementTracker::new(last_placement(&Folder::new(flags.state_dir.clone())));
    let options = eframe::NativeOptions {
        viewport: placement.restore(viewport),
        // Dithering would speckle the felt, which must be flat.
        dithering: false,
        // `fonts` looks for them, by the language.
        system_font_fallback: false,
        ..Default::default()
    };
    eframe::run_native(
        desktop::APP_ID,
        options,
        Box::new(|creation| Ok(Box::new(Window::new(&creation.egui_ctx, flags, placement)?))),
    )
}

struct Window {
    app: App,
    engines: Engines,
    views: Views,
    clicks: ClickQueue,
    speaker: Speaker,
    texts: Texts,
    system_language: Language,
    /// The language that was last asked for, which `texts` holds if it can be drawn.
    asked_language: Option<Language>,
    title: String,
    fitted_zoom: f32,
    placement: PlacementTracker,
    system_theme: SystemTheme,
    /// When this frame began and how long the last took, while frames are timed.
    frame_times: Option<(Instant, Duration)>,
}

impl Window {
    fn new(ctx: &Context, flags: &Flags, placement: PlacementTracker) -> io::Result<Self> {
        theme::install(ctx);
        let waker = ctx.clone();
        let wake: Waker = Arc::new(move || waker.request_repaint());
        let (system_theme, own_program) = (SystemTheme::new(&wake), std::env::current_exe()?);
        let mut app = App::new(flags, wake.clone(), Instant::now());
        app.go_networks.launcher = Some(networks::launcher(own_program.clone()));
        Ok(Self {
            app,
            placement,
            system_theme,
            frame_times: std::env::var_os(FRAME_TIMES).map(|_| (Instant::now(), Duration::ZERO)),
            engines: Engines::new(ChildProcess { own_program }, wake),
            speaker: Speaker::default(),
            views: Views::default(),
            clicks: ClickQueue::default(),
            texts: Texts::new(Language::English),
            system_language: Language::of_system(),
            asked_language: None,
            title: String::new(),
            fitted_zoom: 1.0,
        })
    }

    fn follow_language(&mut self, ctx: &Context) {
        let asked = self.app.language.unwrap_or(self.system_language);
        if self.asked_language.replace(asked) == Some(asked) {
            return;
        }
        fonts::prefer(ctx, asked);
        self.app.notices.retain(|notice| *notice != Notice::NoChineseFont);
        self.texts = Texts::new(if fonts::can_draw(ctx, asked.source()) {
            asked
        } else {
            self.app.notify(Notice::NoChineseFont);
            Language::English
        });
    }

    fn follow_game(&mut self, ctx: &Context) {
        let game = self.texts.game(self.app.game());
        let title = self.texts.with("window-title", &[("game", &game)]);
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Sets the zoom only when the window's size calls for another, so that a zoom chosen with
    /// the keyboard stays.
    fn follow_size(&mut self, ctx: &Context) {
        let size = (ctx.content_rect().size() * ctx.zoom_factor()).round();
        let zoom =
            fitting_zoom(size, self.app.settings.display.engine_log, panel::is_wanted(&self.app));
        if zoom != self.fitted_zoom {
            self.fitted_zoom = zoom;
            ctx.set_zoom_factor(zoom);
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.placement.changed().into_iter().for_each(|it| self.app.act(Action::SetPlacement(it)));
    }
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        if let Some(((start, own), whole)) = self.frame_times.as_mut().zip(frame.info().cpu_usage) {
            let _ = writeln!(io::stderr(), "frame {} {:.0}", own.as_micros(), whole * 1e6);
            *start = Instant::now();
        }
        self.system_theme.apply(ctx, self.app.theme, &self.app.wake);
        // Before the events too, so that an engine is charged for its time up to its answer.
        self.app.advance(Instant::now());
        for (role, event) in self.engines.events() {
            self.app.handle_event(role, event);
        }
        self.app.advance(Instant::now());
        self.engines.serve(self.app.wanted_engines(), |role| self.app.query(role));
        if self.app.take_sound() {
            self.speaker.play_stone();
        }
        self.engines.transcript().set_shown(self.app.settings.display.engine_log);
        if let Some(delay) = self.app.next_change() {
            ctx.request_repaint_after(delay);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.follow_language(ui);
        self.follow_game(ui);
        self.follow_size(ui);
        self.placement.follow(ui);
        for action in self.views.show(ui, &self.app, &self.texts, self.engines.transcript()) {
            self.app.act(action);
            ui.ctx().request_repaint();
        }
        self.frame_times.iter_mut().for_each(|(start, own)| *own = start.elapsed());
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        if self.clicks.split(&mut input.events) {
            ctx.request_repaint();
        }
    }

    fn clear_color(&self, visuals: &Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
