//! The options of live analysis and review. Its changes take effect at once.

use std::collections::BTreeSet;

use eframe::egui::{Button, Ui};

use super::frame::{Next, body, footer};
use super::{go_networks, players};
use crate::app::Action;
use crate::games::features;
use crate::platform::task;
use crate::views::common::{Scene, field, list, remark};

const SECONDS: [u16; 5] = [1, 3, 10, 30, 120];
const CANDIDATES: [u8; 6] = [1, 3, 5, 8, 12, 20];
const THREADS: [u8; 8] = [1, 2, 4, 6, 8, 12, 16, 32];

pub fn show(ui: &mut Ui, scene: &mut Scene) -> Next {
    let Scene { app, texts, .. } = *scene;
    body(ui, texts.get("analysis-options"), |ui| {
        let (old_engine, old) =
            (app.settings.of(app.game()).analyst, app.settings.analysis(app.game()));
        let (mut engine, mut options) = (old_engine.clone(), old);
        field(ui, texts.get("engine"), |ui| players::engine_list(ui, scene, &mut engine));
        if features(app.game()).has_network && engine.is_none() {
            go_networks::show_choice(ui, scene);
        }

        let times: BTreeSet<_> = SECONDS.into_iter().chain(old.seconds).collect();
        let times =
            times.into_iter().map(|it| (Some(it), texts.with("seconds", &[("seconds", &it)])));
        let efforts = times.chain([(None, texts.get("effort-unlimited"))]).collect();
        field(ui, texts.get("effort"), |ui| list(ui, "effort", &mut options.seconds, efforts));
        remark(ui, texts.get("effort-help"));

        let (usual, mut count) = (features(app.game()).candidates, old.count(app.game()));
        let counts: BTreeSet<_> =
            CANDIDATES.map(usize::from).into_iter().chain([usual, count]).collect();
        let is_all = |count| count >= app.flow().game().variant().points().count();
        let name = |count: usize| {
            if is_all(count) { texts.get("candidates-all") } else { count.to_string() }
        };
        field(ui, texts.get("candidates"), |ui| {
            list(
                ui,
                "candidates",
                &mut count,
                counts.into_iter().map(|it| (it, name(it))).collect(),
            )
        });
        if count != old.count(app.game()) {
            options.candidates = u8::try_from(count).ok();
        }

        let cores = task::cores();
        let threads: BTreeSet<_> = THREADS
            .into_iter()
            .filter(|&it| usize::from(it) <= cores)
            .chain([old.threads])
            .collect();
        let threads = threads.into_iter().map(|it| (it, it.to_string())).collect();
        field(ui, texts.get("threads"), |ui| list(ui, "threads", &mut options.threads, threads));

        scene.actions.extend((engine != old_engine).then_some(Action::SetAnalyst(engine)));
        scene.actions.extend((options != old).then_some(Action::SetAnalysis(options)));
    });
    let [close] = footer(ui, [(Button::new(texts.get("close")), true)]);
    if close || scene.opened.is_some() { Next::Back } else { Next::Stay }
}
