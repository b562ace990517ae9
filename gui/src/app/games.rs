//! How games come to the board and leave it: begun, switched, autosaved and restored.

use std::mem;
use std::time::Duration;

use heibai_records::{Info, Tree};
use heibai_rules::clock::Clock;
use heibai_rules::gomoku::Opening;
use heibai_rules::{Color, Game, GameKind, Variant};

use super::model::{Editor, Network, OpenGame, Overlay};
use super::state::App;
use crate::flags::Flags;
use crate::flow::{Flow, Player};
use crate::messages::StoredData;
use crate::platform::time::wall_clock;
use crate::settings::{Mode, UNNAMED_PERSON};
use crate::store::{SaveStatus, SavedGame, Sides, SourceFile};

/// The longest that a move waits to be saved before it is drawn. That usually takes a millisecond,
/// and a stalled disk must not stall the window.
const SAVE_TIMEOUT: Duration = Duration::from_millis(250);

impl App {
    /// The mode of the game on the board. An opened record has its own, whatever the setup says.
    pub fn mode(&self) -> Mode {
        match self.current.sides() {
            Sides::PersonAsBlack | Sides::PersonAsWhite => Mode::Computer,
            Sides::TwoPeople => Mode::TwoPlayer,
            Sides::TwoEngines => Mode::Watch,
        }
    }

    /// Brings back the last run's games. One that the flags contradict goes to the history.
    pub(super) fn restore(&mut self, saved_games: Vec<SavedGame>, flags: &Flags) {
        let (first, variant) = (self.game(), self.flow().game().variant());
        let mut is_restored = false;
        for saved in saved_games {
            let (played, engines) = (saved.game.tree.variant(), &self.settings.engines);
            let flags = if played.game() == first { flags } else { &self.lasting_flags };
            if flags.vary(played) != Ok(played)
                || flags.applied_to(saved.setup.clone(), engines) != saved.setup
            {
                self.autosave.archive(saved);
            } else if played.game() == first {
                self.make_current(OpenGame::restore(saved, self.now));
                is_restored = true;
            } else {
                self.other_games.insert(played.game(), OpenGame::restore(saved, self.now));
            }
        }
        if !is_restored {
            self.begin_at_start(variant);
        }
    }

    pub(super) fn switch_to(&mut self, game: GameKind) {
        let left = self.game();
        if game == left {
            return;
        }
        self.leave_network();
        (self.learning.past, self.learning.examining) = Default::default();
        let variant = self.settings.variant(game).unwrap_or(Variant::new(game));
        let resumed = self.other_games.remove(&game);
        let is_new = resumed.is_none();
        let setup = self.lasting_flags.applied_to(self.settings.of(game).setup, &[]);
        let old =
            self.make_current(resumed.unwrap_or_else(|| OpenGame::blank(variant, setup, self.now)));
        self.other_games.insert(left, old);
        if is_new {
            self.begin_at_start(variant);
        }
        self.change_settings(|settings| settings.game = game);
    }

    pub(super) fn new_game(&mut self) {
        self.restart_as(self.flow().game().variant());
    }

    pub(super) fn restart_as(&mut self, variant: Variant) {
        self.begin_at_start(variant);
        self.current.flow.announce_restart();
    }

    pub(super) fn own_name(&self) -> Option<&str> {
        Some(self.settings.name.trim()).filter(|name| !name.is_empty())
    }

    /// Starts a game with the players of the setup.
    pub(super) fn begin(&mut self, game: &Game) {
        self.archive_game();
        let players = self.choose_players(self.current.setup.human.draw());
        let mut tree = Tree::from_game(game);
        tree.set_info(Info::Date, &heibai_records::date_of(wall_clock()));
        for (player, info) in players.into_iter().zip([Info::Black, Info::White]) {
            tree.set_info(
                info,
                &match player {
                    Player::Engine(role) => self.computer(role).signature(),
                    // Of two people at one board, nobody knows which is the window's owner.
                    _ if players == [Player::Person; 2] => UNNAMED_PERSON.to_owned(),
                    _ => self.own_name().unwrap_or(UNNAMED_PERSON).to_owned(),
                },
            );
        }
        let opening = Opening::with_steps(self.current.setup.opening_rule, game.variant());
        tree.set_opening(opening.filter(|it| it.game() == game).as_ref());
        self.current.setup.clock.into_iter().for_each(|control| tree.set_time_control(control));
        self.replace_flow(Flow::new(tree, players, self.now));
        self.current
            .flow
            .set_clocks(self.current.setup.clock.map(|control| [Clock::new(control); 2]));
    }

    /// Shows a record for study. Its result does not move the adaptive level.
    pub(super) fn begin_study(&mut self, tree: Tree, file: Option<SourceFile>) {
        self.switch_to(tree.variant().game());
        self.replace_flow(Flow::idle(tree, self.now));
        self.current.flow.leave_unrated();
        self.current.flow.set_studied(true);
        self.current.file = file;
    }

    /// Resumes a game from the history.
    pub(super) fn reopen(&mut self, saved: SavedGame) {
        self.switch_to(saved.game.tree.variant().game());
        self.archive_game();
        self.make_current(OpenGame::restore(saved, self.now));
    }

    /// The players that the setup calls for.
    pub(super) fn choose_players(&mut self, person: Color) -> [Player; 2] {
        self.current.opponent = self.current.setup.opponent.clone();
        if self.current.setup.adapts() {
            self.current.opponent.level = self.adaptive_level();
        }
        let sides = match self.current.setup.mode {
            Mode::Computer => Sides::against_computer(person),
            Mode::TwoPlayer => Sides::TwoPeople,
            Mode::Watch => Sides::TwoEngines,
        };
        sides.players()
    }

    /// Every game that has anything in it, with the one on the board first.
    pub(super) fn saved_games(&self) -> Vec<SavedGame> {
        let others = self.other_games.values().filter_map(|game| game.saved(None));
        self.saved().into_iter().chain(others).collect()
    }

    pub fn quitting_loses_games(&self) -> bool {
        let mut games = self.other_games.values().chain([&self.current]);
        self.autosave.status == SaveStatus::Failing
            && (self.autosave.has_unarchived() || games.any(OpenGame::needs_autosave))
    }

    /// Saves what has changed, and tells the person when saving begins to fail.
    pub(super) fn save_changes(&mut self, has_acted: bool) {
        let has_moved = self.autosave.note_revision(self.flow().play_revision());
        if has_moved || has_acted {
            self.autosave.save(self.game(), self.saved_games());
        }
        self.autosave.save_fast(if has_moved { SAVE_TIMEOUT } else { Duration::ZERO });
        self.poll_autosave(Duration::ZERO);
    }

    pub(super) fn poll_autosave(&mut self, timeout: Duration) {
        let Some(result) = self.autosave.save_durably(timeout) else { return };
        let was_failing = self.autosave.status != SaveStatus::Working;
        if self.autosave.status != SaveStatus::Abandoned {
            self.autosave.status =
                if result.is_ok() { SaveStatus::Working } else { SaveStatus::Failing };
        }
        for game in self.other_games.values_mut().filter(|_| result.is_ok()) {
            game.stored_revision = Some(game.flow.record_revision());
        }
        if result.is_ok() || !was_failing {
            self.report_save(StoredData::Games, result);
        }
    }

    /// Starts a game from the beginning, which with a free handicap is Black's to lay out.
    fn begin_at_start(&mut self, variant: Variant) {
        if self.current.setup.random_opening && variant == Variant::default() {
            let (game, notice) = self.random_opening();
            self.begin(&game);
            return self.notices.extend(notice);
        }
        self.begin(&Game::new(variant));
        let is_persons = self.flow().player(Color::Black) == Player::Person;
        if self.current.setup.free_handicap && variant.handicap() >= 2 && is_persons {
            self.overlay = Some(Overlay::Edit(Editor::for_handicap(variant)));
        }
    }

    /// Puts a game on the board, and the one that was there in the history.
    pub(super) fn replace_flow(&mut self, flow: Flow) {
        self.archive_game();
        self.current.flow = flow;
        self.reset_for_game();
    }

    /// Clears the board, and puts its game in the history. A record that was only looked at is
    /// still where it came from.
    pub(super) fn archive_game(&mut self) {
        if let Some(saved) = self.saved().filter(|saved| saved.game.edited) {
            self.autosave.archive(saved);
        }
        (self.current.flow, self.current.file) =
            (Flow::idle(Tree::new(self.flow().game().variant()), self.now), None);
        self.current.review = None;
    }

    /// Returns the game that was on the board.
    fn make_current(&mut self, game: OpenGame) -> OpenGame {
        self.cancel_review();
        let old = mem::replace(&mut self.current, game);
        self.current.flow.resume_at(self.now);
        self.reset_for_game();
        old
    }

    fn reset_for_game(&mut self) {
        self.current.flow.set_animated(self.settings.display.animation);
        self.overlay = None;
        self.advice.values.clear();
        self.notices.retain(|notice| !notice.is_about_game());
        self.autosave.forget_revision();
        self.files.forget_game();
        self.retry_engines();
    }

    pub(super) fn saved(&self) -> Option<SavedGame> {
        self.current.saved(self.network.as_ref().and_then(Network::session_name))
    }
}
