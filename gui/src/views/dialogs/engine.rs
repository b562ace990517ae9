//! The dialog that adds an engine to the saved list, or edits one.

use eframe::egui::{Button, RichText, Ui};
use heibai_protocol::Dialect;
use heibai_protocol::client::{CommandLineError, Engine};

use super::frame::{Next, body, footer};
use crate::app::Action;
use crate::settings::External;
use crate::views::common::{Scene, field, line, list, remark, theme};

#[derive(Default)]
pub struct EngineForm {
    /// The name under which the engine is saved, if it is.
    replaces: Option<String>,
    name: String,
    command: String,
    protocol: Dialect,
    dir: String,
}

impl EngineForm {
    pub fn editing(engine: &External) -> Self {
        Self {
            replaces: Some(engine.name.clone()),
            name: engine.name.clone(),
            command: engine.command.clone(),
            protocol: engine.protocol,
            dir: engine.dir.as_ref().map(|dir| dir.display().to_string()).unwrap_or_default(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) -> Next {
        let texts = scene.texts;
        let title = if self.replaces.is_some() { "edit-engine" } else { "add-engine" };
        body(ui, texts.get(title), |ui| {
            text_field(ui, texts.get("engine-command"), &mut self.command, String::new());
            remark(ui, texts.get("command-help"));
            let protocols = Dialect::ALL.iter().map(|&it| (it, it.to_string())).collect();
            field(ui, texts.get("engine-protocol"), |ui| {
                list(ui, "protocol", &mut self.protocol, protocols)
            });
            text_field(
                ui,
                texts.get("engine-name"),
                &mut self.name,
                External::name_for(&self.command),
            );
            text_field(ui, texts.get("engine-folder"), &mut self.dir, texts.get("optional"));
        });

        let engine = self.engine();
        let problem = self.problem(&engine, &scene.app.settings.engines);
        if let Some(message) = problem {
            ui.label(RichText::new(texts.get(message)).color(theme::WARNING));
        }
        let save = theme::primary_button(texts.get("save"));
        let can_save = problem.is_none() && !engine.command.is_empty();
        let [cancel, save] =
            footer(ui, [(Button::new(texts.get("cancel")), true), (save, can_save)]);
        if save {
            scene.act(Action::SaveEngine { replaces: self.replaces.clone(), engine });
        }
        if cancel || save { Next::Back } else { Next::Stay }
    }

    fn engine(&self) -> External {
        let (name, command, dir) = (self.name.trim(), self.command.trim(), self.dir.trim());
        External {
            name: if name.is_empty() { External::name_for(command) } else { name.to_owned() },
            command: command.to_owned(),
            protocol: self.protocol,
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
            Some("unclosed-quote")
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
