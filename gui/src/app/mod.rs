//! The whole state of the program, and how actions change it. It holds no window and no process.

mod action;
mod seats;
mod shelf;
#[cfg(test)]
pub mod tests;

use std::collections::HashMap;
use std::time::Instant;

use heibai_rules::{Color, Game, GameKind, Outcome, Variant};

use crate::flags::Flags;
use crate::flow::{Flow, Player, Seat};
use crate::level::Level;
use crate::notice::Notice;
use crate::settings::{Settings, Store};
use crate::setup::{Computer, External, Mode, Setup};
use crate::texts::Language;
pub use action::Action;
use seats::Health;
use shelf::Shelved;

pub struct App {
    pub flow: Flow,
    /// As saved.
    pub settings: Settings,
    /// As played, which flags may have changed.
    pub setup: Setup,
    /// As chosen by flag or in the settings. `None` follows the system.
    pub language: Option<Language>,
    /// At most one of each kind.
    pub notices: Vec<Notice>,
    store: Store,
    /// The flags that apply to each game when it is first opened.
    lasting_flags: Flags,
    shelf: HashMap<GameKind, Shelved>,
    /// This game's opponent, whose level stays as it was when the game began.
    opponent: Computer,
    has_adviser: bool,
    health: HashMap<Seat, Health>,
    now: Instant,
}

impl App {
    pub fn new(flags: &Flags, now: Instant) -> Self {
        let mut store = Store::new(flags.state_dir.clone());
        let (settings, notice) = store.load();
        // A saved engine that cannot play the named game gets a notice when it is asked to.
        let game = flags.first_game(settings.game, &settings.engines);
        let game = game.unwrap_or(flags.game.unwrap_or(settings.game));
        let variant = settings.variant(game).and_then(|saved| flags.vary(saved));
        let start = Game::new(variant.unwrap_or(Variant::new(game)));
        let mut app = Self {
            flow: Flow::idle(start.clone(), now),
            setup: flags.applied_to(settings.of(game).setup, &settings.engines),
            language: flags.lang.or(settings.language),
            notices: notice.into_iter().collect(),
            settings,
            store,
            lasting_flags: flags.for_other_games(),
            shelf: HashMap::new(),
            opponent: Computer::default(),
            has_adviser: false,
            health: HashMap::new(),
            now,
        };
        app.begin(start);
        app
    }

    /// The level at which the adaptive opponent starts its next game.
    pub fn adaptive_level(&self) -> Level {
        self.settings.of(self.game()).adaptive_level
    }

    pub fn advance(&mut self, now: Instant) {
        self.now = now;
        self.flow.advance(now);
        self.count_result();
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Click(point) => self.flow.click(point),
            Action::NewGame => self.new_game(),
            Action::Start(variant, setup) => {
                self.setup = *setup.clone();
                self.restart_as(variant);
                self.change_settings(|settings| {
                    settings.set_variant(variant);
                    settings.of_mut(variant.game()).setup = *setup;
                });
            }
            Action::Switch(game) => self.switch_to(game),
            Action::ToggleMode => self.toggle_mode(),
            Action::Undo => self.flow.undo(),
            Action::Redo => self.flow.redo(),
            Action::Hint => self.ask_for_hint(),
            Action::TogglePause | Action::Step if !self.flow.is_watched() => {}
            Action::TogglePause if self.flow.is_paused() => self.flow.resume(),
            Action::TogglePause => self.flow.pause(),
            Action::Step => self.flow.step(),
            Action::PutResultAside => self.flow.put_result_aside(),
            Action::SetDisplay(display) => {
                self.flow.animated = display.animation;
                self.change_settings(|settings| settings.display = display);
            }
            Action::SetLanguage(language) => {
                self.language = language;
                self.change_settings(|settings| settings.language = language);
            }
            Action::SaveEngine { replaces: Some(name), engine } => {
                self.replace_engine(&name, Some(engine));
            }
            Action::SaveEngine { replaces: None, engine } => {
                self.change_settings(|settings| settings.engines.push(engine));
            }
            Action::RemoveEngine(name) => self.replace_engine(&name, None),
            Action::RetryEngines => self.retry_engines(),
            Action::DismissNotice => drop(self.notices.pop()),
        }
        self.count_result();
    }

    /// Shows a notice, in place of an earlier one of its kind.
    pub fn notify(&mut self, notice: Notice) {
        self.notices.retain(|old| std::mem::discriminant(old) != std::mem::discriminant(&notice));
        self.notices.push(notice);
    }

    fn new_game(&mut self) {
        self.restart_as(self.flow.game().variant());
    }

    fn restart_as(&mut self, variant: Variant) {
        self.begin(Game::new(variant));
        self.flow.note_restart();
    }

    fn begin(&mut self, game: Game) {
        let person = self.setup.human.draw();
        let players = Color::BOTH.map(|color| match self.setup.mode {
            Mode::Computer if color != person => Player::Engine(Seat::Opponent),
            Mode::Computer | Mode::TwoPlayer => Player::Person,
            Mode::Watch => Player::Engine(Seat::Watched(color)),
        });
        self.opponent = self.setup.opponent.clone();
        if self.setup.adapts() {
            self.opponent.level = self.adaptive_level();
        }
        self.flow = Flow::new(game, players, self.now);
        self.flow.animated = self.settings.display.animation;
        self.retry_engines();
    }

    fn toggle_mode(&mut self) {
        let mode = if self.setup.mode == Mode::Computer { Mode::TwoPlayer } else { Mode::Computer };
        self.setup.mode = mode;
        self.new_game();
        let game = self.game();
        self.change_settings(|settings| settings.of_mut(game).setup.mode = mode);
    }

    fn ask_for_hint(&mut self) {
        if self.flow.is_persons_turn() {
            self.has_adviser = true;
            self.health.entry(Seat::Adviser).or_default().forgive();
            self.flow.ask_for_hint();
        }
    }

    /// Changes or removes a saved engine. A change reaches the game in play too, so that a wrong
    /// command can be mended without losing it.
    fn replace_engine(&mut self, name: &str, new: Option<External>) {
        let shelved = self.shelf.values_mut().map(|game| (&mut game.setup, &mut game.opponent));
        for (setup, opponent) in shelved.chain([(&mut self.setup, &mut self.opponent)]) {
            setup.replace_engine(name, new.as_ref());
            opponent.engine.clone_from(&setup.opponent.engine);
        }
        self.retry_engines();
        self.change_settings(|settings| {
            settings.setups_mut().for_each(|setup| setup.replace_engine(name, new.as_ref()));
            if let Some(index) = settings.engines.iter().position(|old| old.name == name) {
                settings.engines.splice(index..=index, new);
            }
        });
    }

    /// Moves the adaptive level when a game ends for the first time.
    fn count_result(&mut self) {
        if let Some(Outcome::Win(winner)) = self.flow.take_result()
            && self.setup.adapts()
        {
            let (game, played_at) = (self.game(), self.adaptive_level());
            let person_won = self.flow.lone_person() == Some(winner);
            let level = if person_won { played_at.harder() } else { played_at.easier() };
            self.change_settings(|settings| settings.of_mut(game).adaptive_level = level);
        }
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        if let Err(notice) = self.store.save(&self.settings) {
            self.notify(notice);
        }
    }
}
