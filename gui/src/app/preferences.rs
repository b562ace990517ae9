//! Settings that also change the running app. A choice here replaces that of a flag.

use super::model::OpenGame;
use super::state::App;
use crate::settings::{AnalysisOptions, BoardSet, Display, External, Language, Theme};

impl App {
    pub(super) fn set_display(&mut self, display: Display) {
        self.current.flow.set_animated(display.animation);
        self.change_settings(|settings| settings.display = display);
    }

    pub(super) fn set_language(&mut self, language: Option<Language>) {
        self.language = language;
        self.change_settings(|settings| settings.language = language);
    }

    pub(super) fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.change_settings(|settings| settings.theme = theme);
    }

    pub(super) fn set_board(&mut self, set: BoardSet) {
        self.board_set = set;
        self.change_settings(|settings| settings.board = set);
    }

    pub(super) fn set_analysis(&mut self, options: AnalysisOptions) {
        let game = self.game();
        self.change_settings(|settings| settings.of_mut(game).analysis = options);
        self.restart_analysis();
    }

    pub(super) fn set_analyst(&mut self, engine: Option<External>) {
        let game = self.game();
        self.restart_analysis();
        self.change_settings(|settings| settings.of_mut(game).analyst.clone_from(&engine));
    }

    pub(super) fn set_go_network(&mut self, network: Option<String>) {
        self.change_settings(|settings| settings.network.clone_from(&network));
        (self.go_networks.chosen, self.advice.estimate) = (network, None);
        self.retry_engines();
        self.restart_analysis();
    }

    /// Changes or removes a saved engine. A change reaches the game in play too, so that a wrong
    /// command can be corrected without losing it.
    pub(super) fn replace_engine(&mut self, name: &str, new: Option<&External>) {
        for OpenGame { setup, opponent, .. } in
            self.other_games.values_mut().chain([&mut self.current])
        {
            setup.replace_engine(name, new);
            opponent.engine.clone_from(&setup.opponent.engine);
        }
        self.retry_engines();
        self.change_settings(|settings| settings.replace_engine(name, new));
    }
}
