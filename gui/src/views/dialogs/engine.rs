//! The dialog that adds an engine to the saved list, or edits one. It tries the command first.

use eframe::egui::{Button, Label, RichText, Ui};
use heibai_protocol::Dialect;
use heibai_protocol::client::{CommandLineError, Engine};

use super::frame::{Next, body, footer};
use crate::app::Action;
use crate::engines::{Detected, Probe};
use crate::messages::Cause;
use crate::settings::External;
use crate::views::common::{Scene, field, line, list, remark, theme};

#[derive(Default)]
pub struct EngineForm {
    /// The name under which the engine is saved, if it is.
    replaces: Option<String>,
    name: String,
    command: String,
    /// `None` is found by trying.
    protocol: Option<Dialect>,
    dir: String,
    trial: Trial,
}

/// What is known of the command as it is typed now.
#[derive(Default)]
enum Trial {
    #[default]
    Untried,
    /// It is as it was saved.
    Saved,
    Running(Probe),
    Passed(Detected),
    Failed(Cause),
}

const OPEN_QUOTE: &str = "unclosed-quote";

impl EngineForm {
    pub fn editing(engine: &External) -> Self {
        Self {
            replaces: Some(engine.name.clone()),
            name: engine.name.clone(),
            command: engine.command.clone(),
            protocol: Some(engine.protocol),
            trial: Trial::Saved,
            dir: engine.dir.as_ref().map(|dir| dir.display().to_string()).unwrap_or_default(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) -> Next {
        let texts = scene.texts;
        let title = if self.replaces.is_some() { "edit-engine" } else { "add-engine" };
        let before = (self.command.clone(), self.dir.clone(), self.protocol);
        body(ui, texts.get(title), |ui| {
            text_field(ui, texts.get("engine-command"), &mut self.command, String::new());
            remark(ui, texts.get("command-help"));
            let dialects = Dialect::ALL.iter().map(|&it| (Some(it), it.to_string()));
            let protocols = [(None, texts.get("detect"))].into_iter().chain(dialects).collect();
            field(ui, texts.get("engine-protocol"), |ui| {
                list(ui, "protocol", &mut self.protocol, protocols)
            });
            let usual_name = self.usual_name();
            text_field(ui, texts.get("engine-name"), &mut self.name, usual_name);
            text_field(ui, texts.get("engine-folder"), &mut self.dir, texts.get("optional"));
        });
        if before != (self.command.clone(), self.dir.clone(), self.protocol) {
            self.trial = Trial::Untried;
        }
        if let Trial::Running(probe) = &mut self.trial
            && let Some(result) = probe.take_result()
        {
            self.trial = result.map_or_else(Trial::Failed, Trial::Passed);
        }

        let engine = self.engine();
        let problem = self.problem(&engine, &scene.app.settings.engines);
        self.show_outcome(ui, scene, problem);
        let (verb, is_ready) = match self.trial {
            Trial::Untried => ("try-engine", problem != Some(OPEN_QUOTE)),
            Trial::Running(_) => ("try-engine", false),
            Trial::Passed(_) | Trial::Saved => ("save", problem.is_none()),
            Trial::Failed(_) => ("save-anyway", problem.is_none()),
        };
        let go_on =
            (theme::primary_button(texts.get(verb)), is_ready && !engine.command.is_empty());
        match (footer(ui, [(Button::new(texts.get("cancel")), true), go_on]), &self.trial) {
            ([true, _], _) => return Next::Back,
            ([_, true], Trial::Untried) => {
                self.trial = Trial::Running(Probe::start(engine, self.protocol, &scene.app.wake))
            }
            ([_, true], _) => {
                scene.act(Action::SaveEngine { replaces: self.replaces.clone(), engine });
                return Next::Back;
            }
            _ => {}
        }
        Next::Stay
    }

    fn show_outcome(&self, ui: &mut Ui, scene: &Scene, problem: Option<&str>) {
        let Scene { texts, palette, .. } = scene;
        let outcome = match &self.trial {
            Trial::Untried | Trial::Saved => None,
            Trial::Running(_) => Some((texts.get("trying-engine"), palette.faint)),
            Trial::Passed(found) => {
                let name = self.usual_name();
                Some((
                    texts.with("engine-found", &[("name", &name), ("protocol", &found.dialect)]),
                    palette.accent,
                ))
            }
            Trial::Failed(cause) => {
                Some((texts.because("engine-not-found", cause), palette.warning))
            }
        };
        for (text, ink) in
            outcome.into_iter().chain(problem.map(|id| (texts.get(id), palette.warning)))
        {
            ui.add(Label::new(RichText::new(text).color(ink)).wrap());
        }
    }

    /// The engine's own name, once it has given one.
    fn usual_name(&self) -> String {
        match &self.trial {
            Trial::Passed(Detected { name: Some(name), .. }) => name.clone(),
            _ => External::name_for(self.command.trim()),
        }
    }

    fn engine(&self) -> External {
        let (name, command, dir) = (self.name.trim(), self.command.trim(), self.dir.trim());
        External {
            name: if name.is_empty() { self.usual_name() } else { name.to_owned() },
            command: command.to_owned(),
            protocol: match &self.trial {
                Trial::Passed(found) => found.dialect,
                _ => self.protocol.unwrap_or_default(),
            },
            // File managers copy a path with quotes around it.
            dir: (!dir.is_empty()).then(|| dir.trim_matches('"').into()),
        }
    }

    /// The message that says why the engine cannot be saved.
    fn problem(&self, engine: &External, saved: &[External]) -> Option<&'static str> {
        let keeps_name = self.replaces.as_ref() == Some(&engine.name);
        if Engine::from_command_line(&engine.command, engine.protocol)
            == Err(CommandLineError::OpenQuote)
        {
            Some(OPEN_QUOTE)
        } else if !keeps_name && saved.iter().any(|other| other.name == engine.name) {
            Some("name-taken")
        } else {
            None
        }
    }
}

fn text_field(ui: &mut Ui, label: String, text: &mut String, placeholder: String) {
    field(ui, label, |ui| ui.add(line(text).hint_text(placeholder)));
}
