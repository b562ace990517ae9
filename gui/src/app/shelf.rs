//! How games come to the board and leave it: begun, switched, autosaved and restored.

use std::mem;
use std::time::{Duration, SystemTime};

use heibai_records::{Info, NodeId, Tree};
use heibai_rules::clock::Clock;
use heibai_rules::{Color, Game, GameKind, Position, Variant};

use super::{App, Network};
use crate::editor::Editor;
use crate::flags::Flags;
use crate::flow::{Flow, Player};
use crate::notice::{Kept, Notice};
use crate::origin::Origin;
use crate::setup::{Computer, Mode, Setup};
use crate::state::{Seating, Sheet};

/// The longest that a move waits to be saved before it is drawn. That usually takes a millisecond,
/// and a stalled disk must not stall the window.
const SAVE_PATIENCE: Duration = Duration::from_millis(250);

/// The part of the app that each kind of game has for itself.
pub struct Shelved {
    flow: Flow,
    pub setup: Setup,
    pub opponent: Computer,
    file: Option<Origin>,
}

impl App {
    pub fn game(&self) -> GameKind {
        self.flow.game().variant().game()
    }

    /// The mode of the game on the board. An opened record has its own, whatever the setup says.
    pub fn mode(&self) -> Mode {
        match seating(&self.flow) {
            Seating::PersonAsBlack | Seating::PersonAsWhite => Mode::Computer,
            Seating::TwoPeople => Mode::TwoPlayer,
            Seating::TwoEngines => Mode::Watch,
        }
    }

    /// Brings back the last run's games. One that the flags contradict goes to the history.
    pub(super) fn restore(&mut self, sheets: Vec<Sheet>, flags: &Flags) {
        let (first, variant) = (self.game(), self.flow.game().variant());
        let mut is_restored = false;
        for sheet in sheets {
            let (saved, engines) = (sheet.game.tree.variant(), &self.settings.engines);
            let flags = if saved.game() == first { flags } else { &self.lasting_flags };
            if flags.vary(saved) != Ok(saved)
                || flags.applied_to(sheet.setup.clone(), engines) != sheet.setup
            {
                self.autosave.file(sheet);
            } else if saved.game() == first {
                self.swap_with(&mut self.thaw(sheet));
                is_restored = true;
            } else {
                self.shelf.insert(saved.game(), self.thaw(sheet));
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
        let variant = self.settings.variant(game).unwrap_or(Variant::new(game));
        let resumed = self.shelf.remove(&game);
        let is_new = resumed.is_none();
        let mut other = resumed.unwrap_or_else(|| Shelved {
            flow: Flow::idle(Tree::new(variant), self.now),
            setup: self.lasting_flags.applied_to(self.settings.of(game).setup, &[]),
            opponent: Computer::default(),
            file: None,
        });
        self.swap_with(&mut other);
        self.shelf.insert(left, other);
        if is_new {
            self.begin_at_start(variant);
        }
        self.change_settings(|settings| settings.game = game);
    }

    pub(super) fn restart_as(&mut self, variant: Variant) {
        self.begin_at_start(variant);
        self.flow.note_restart();
    }

    /// Starts a game with the players of the setup.
    pub(super) fn begin(&mut self, game: &Game) {
        self.file_game();
        let players = self.seat_players(self.setup.human.draw());
        let mut tree = Tree::from_game(game);
        tree.set_info(Info::Date, &heibai_records::date_of(SystemTime::now()));
        for (player, info) in players.into_iter().zip([Info::Black, Info::White]) {
            if let Player::Engine(seat) = player {
                tree.set_info(info, &self.computer(seat).signature());
            }
        }
        self.replace_flow(Flow::new(tree, players, self.now));
        self.flow.set_clocks(self.setup.clock.map(|control| [Clock::new(control); 2]));
    }

    /// Shows a record for study. Its result is nobody's here.
    pub(super) fn begin_study(&mut self, tree: Tree, file: Option<Origin>) {
        self.switch_to(tree.variant().game());
        self.replace_flow(Flow::idle(tree, self.now));
        self.flow.disregard_result();
        self.flow.set_studied(true);
        self.file = file;
    }

    /// Takes up a game from the history.
    pub(super) fn reopen(&mut self, sheet: Sheet) {
        self.switch_to(sheet.game.tree.variant().game());
        self.file_game();
        self.swap_with(&mut self.thaw(sheet));
    }

    /// The players that the setup calls for.
    pub(super) fn seat_players(&mut self, person: Color) -> [Player; 2] {
        self.opponent = self.setup.opponent.clone();
        if self.setup.adapts() {
            self.opponent.level = self.adaptive_level();
        }
        let seating = match self.setup.mode {
            Mode::Computer => Seating::against_computer(person),
            Mode::TwoPlayer => Seating::TwoPeople,
            Mode::Watch => Seating::TwoEngines,
        };
        seating.players()
    }

    /// Every game that has anything in it, with the one on the board first.
    pub(super) fn sheets(&self) -> Vec<Sheet> {
        let shelved = self.shelf.values();
        let others =
            shelved.filter_map(|it| sheet(&it.flow, &it.setup, &it.opponent, &it.file, None));
        self.sheet().into_iter().chain(others).collect()
    }

    pub fn quitting_loses_games(&self) -> bool {
        self.is_unsaved && !self.may_lose_games
    }

    /// Saves what has changed, and tells the person when saving begins to fail.
    pub(super) fn keep_saved(&mut self, has_acted: bool) {
        let stamp = Some(self.flow.play_stamp());
        let has_moved = mem::replace(&mut self.saved_stamp, stamp) != stamp;
        if has_moved || has_acted {
            self.autosave.save(self.game(), self.sheets());
        }
        self.autosave.save_quickly(if has_moved { SAVE_PATIENCE } else { Duration::ZERO });
        self.hear_of_saving(Duration::ZERO);
    }

    pub(super) fn hear_of_saving(&mut self, patience: Duration) {
        let Some(result) = self.autosave.save_surely(patience) else { return };
        let was_failing = mem::replace(&mut self.is_unsaved, result.is_err());
        match result {
            Err(notice) if !was_failing => self.notify(notice),
            Err(_) => {}
            Ok(()) => {
                self.notices.retain(|it| !matches!(it, Notice::NotSaved { what: Kept::Games, .. }))
            }
        }
    }

    /// Starts a game from the beginning, which with a free handicap is Black's to lay out.
    fn begin_at_start(&mut self, variant: Variant) {
        self.begin(&Game::new(variant));
        let is_persons = self.flow.player(Color::Black) == Player::Person;
        if self.setup.free_handicap && variant.handicap() >= 2 && is_persons {
            self.editor = Some(Editor::for_handicap(variant));
        }
    }

    /// Puts a game on the board, and the one that was there in the history.
    pub(super) fn replace_flow(&mut self, flow: Flow) {
        self.file_game();
        self.flow = flow;
        self.sit_down();
    }

    /// Clears the board, and puts its game in the history. A record that was only looked at is
    /// still where it came from.
    pub(super) fn file_game(&mut self) {
        if let Some(sheet) = self.sheet().filter(|sheet| sheet.game.edited) {
            self.autosave.file(sheet);
        }
        (self.flow, self.file) =
            (Flow::idle(Tree::new(self.flow.game().variant()), self.now), None);
    }

    fn swap_with(&mut self, other: &mut Shelved) {
        mem::swap(&mut self.flow, &mut other.flow);
        mem::swap(&mut self.setup, &mut other.setup);
        mem::swap(&mut self.opponent, &mut other.opponent);
        mem::swap(&mut self.file, &mut other.file);
        self.flow.take_up(self.now);
        self.sit_down();
    }

    fn sit_down(&mut self) {
        self.flow.animated = self.settings.display.animation;
        (self.editor, self.practice, self.review, self.saved_stamp) = (None, None, None, None);
        self.files.forget_game();
        self.retry_engines();
    }

    pub(super) fn sheet(&self) -> Option<Sheet> {
        let network = self.network.as_ref().and_then(Network::kept_as);
        sheet(&self.flow, &self.setup, &self.opponent, &self.file, network)
    }

    fn thaw(&self, sheet: Sheet) -> Shelved {
        let Sheet { seating, setup, opponent, file, game, .. } = sheet;
        Shelved { flow: Flow::thaw(&game, seating.players(), self.now), setup, opponent, file }
    }
}

fn seating(flow: &Flow) -> Seating {
    match flow.lone_person() {
        _ if flow.is_against_friend() => Seating::TwoPeople,
        Some(person) => Seating::against_computer(person),
        None if flow.is_watched() => Seating::TwoEngines,
        None => Seating::TwoPeople,
    }
}

/// `None` for a game that is as it would be begun.
fn sheet(
    flow: &Flow,
    setup: &Setup,
    opponent: &Computer,
    file: &Option<Origin>,
    network: Option<String>,
) -> Option<Sheet> {
    let (game, start) = (flow.freeze(), flow.game().start());
    let is_blank = !game.edited
        && file.is_none()
        && network.is_none()
        && game.tree[NodeId::ROOT].children().is_empty()
        && *start == Position::start(start.variant());
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    (!is_blank).then(|| Sheet {
        saved_ms: since_1970.as_millis() as u64,
        seating: seating(flow),
        setup: setup.clone(),
        opponent: opponent.clone(),
        // JSON cannot hold a path that is not Unicode.
        file: file.clone().filter(|file| file.path.to_str().is_some()),
        network,
        game,
    })
}
