//! The whole state of the program, and how actions change it. It holds no window and no process.

mod action;
mod analysis;
mod files;
mod network;
mod practice;
mod review;
mod rights;
mod seats;
mod shelf;
mod study;
#[cfg(test)]
pub mod tests;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use heibai_protocol::Info;
use heibai_protocol::client::Judgement;
use heibai_records::Tree;
use heibai_rules::{GameKind, Move, Outcome, Point, Variant};

use crate::editor::Editor;
use crate::flags::Flags;
use crate::flow::{Flow, Seat, Ticket};
use crate::level::Level;
use crate::notice::{Notice, Remark};
use crate::origin::Origin;
use crate::settings::{self, Settings};
use crate::setup::{Computer, External, Mode, Setup};
use crate::state::{Autosave, Folder};
use crate::task::Waker;
use crate::texts::Language;
pub use action::Action;
use analysis::Inquiry;
use files::Files;
pub use files::{Picture, file_name};
pub use network::Network;
use practice::Problems;
pub use practice::{Practice, Stage};
pub use review::Reviewing;
pub use rights::Right;
use seats::Health;
use shelf::Shelved;

const REMARK_TIME: Duration = Duration::from_secs(2);

pub struct App {
    pub flow: Flow,
    /// As saved.
    pub settings: Settings,
    /// As played, which flags may have changed.
    pub setup: Setup,
    /// The file that Save writes without asking.
    pub file: Option<Origin>,
    /// As chosen by flag or in the settings. `None` follows the system.
    pub language: Option<Language>,
    /// At most one of each kind.
    pub notices: Vec<Notice>,
    /// With the moment at which it ends.
    pub remark: Option<(Remark, Instant)>,
    pub files: Files,
    pub editor: Option<Editor>,
    pub analysis: Option<Inquiry<Vec<Info>>>,
    pub estimate: Option<Inquiry<Option<Judgement>>>,
    pub review: Option<Reviewing>,
    pub practice: Option<Practice>,
    pub network: Option<Network>,
    pub wake: Waker,
    /// Read when study first begins.
    problems: Option<Problems>,
    state: Folder,
    autosave: Autosave,
    /// The game in play as it was last autosaved.
    saved_stamp: Option<Ticket>,
    is_unsaved: bool,
    /// Whether the person has chosen to quit all the same.
    may_lose_games: bool,
    /// The flags that apply to each game when it is first opened.
    lasting_flags: Flags,
    shelf: HashMap<GameKind, Shelved>,
    /// This game's opponent, whose level stays as it was when the game began.
    opponent: Computer,
    /// A seat has an entry from when it is first needed.
    health: HashMap<Seat, Health>,
    now: Instant,
}

impl App {
    pub fn new(flags: &Flags, wake: Waker, now: Instant) -> Self {
        let (state, mut notices) = (Folder::new(flags.state_dir.clone()), Vec::new());
        let settings = state.load(settings::FILE_NAME).map_err(|notice| notices.push(notice));
        let settings: Settings = settings.ok().flatten().unwrap_or_default();
        let (autosave, mut desk) = Autosave::open(&state, &wake, &mut notices);
        let last = desk.shown.unwrap_or(settings.game);
        // A saved engine that cannot play the named game gets a notice when it is asked to.
        let game = flags.first_game(last, &settings.engines).unwrap_or(flags.game.unwrap_or(last));
        let variant = settings.variant(game).and_then(|saved| flags.vary(saved));
        let mut app = Self {
            flow: Flow::idle(Tree::new(variant.unwrap_or(Variant::new(game))), now),
            setup: flags.applied_to(settings.of(game).setup, &settings.engines),
            language: flags.lang.or(settings.language),
            settings,
            file: None,
            notices,
            remark: None,
            files: Files::default(),
            editor: None,
            analysis: None,
            estimate: None,
            review: None,
            practice: None,
            network: None,
            wake,
            problems: None,
            state,
            autosave,
            saved_stamp: None,
            is_unsaved: false,
            may_lose_games: false,
            lasting_flags: flags.for_other_games(),
            shelf: HashMap::new(),
            opponent: Computer::default(),
            health: HashMap::new(),
            now,
        };
        let network_game = app.first_network_game(flags, &mut desk.games);
        app.restore(desk.games, flags);
        network_game.into_iter().for_each(|start| app.connect(start));
        if let Some(path) = flags.file.as_ref().filter(|path| !app.has_work_on(path)) {
            app.open(path.clone(), flags.hints());
        }
        app.follow_up(false);
        app
    }

    /// The level at which the adaptive opponent starts its next game.
    pub fn adaptive_level(&self) -> Level {
        self.settings.of(self.game()).adaptive_level
    }

    pub fn advance(&mut self, now: Instant) {
        self.now = now;
        self.remark.take_if(|(_, end)| *end <= now);
        self.flow.advance(now);
        self.practice.iter_mut().for_each(|practice| practice.flow.advance(now));
        self.hear_of_network();
        self.hear_of_files();
        self.follow_up(false);
    }

    /// How long until [`App::advance`] has something to do. `None` while it only waits for others.
    pub fn next_change(&self) -> Option<Duration> {
        let remark = self.remark.as_ref().map(|(_, end)| end.saturating_duration_since(self.now));
        [self.flow.next_change(), self.on_board().next_change(), remark].into_iter().flatten().min()
    }

    /// Whether a stone should be heard now.
    pub fn take_sound(&mut self) -> bool {
        let tried = self.practice.as_mut().is_some_and(|practice| practice.flow.take_new_stone());
        (self.flow.take_new_stone() || tried) && self.settings.display.sound
    }

    pub fn act(&mut self, action: Action) {
        let action = self.in_network_terms(action);
        if self.permits(&action) {
            self.carry_out(action);
            self.follow_up(true);
        }
    }

    /// Shows a notice, in place of an earlier one of its kind.
    pub fn notify(&mut self, notice: Notice) {
        self.notices.retain(|old| !notice.supersedes(old));
        self.notices.push(notice);
    }

    fn carry_out(&mut self, action: Action) {
        match action {
            // A key in the same frame may have brought a smaller board.
            Action::Click(point) | Action::Mark(point, _)
                if !self.on_board().game().variant().contains(point) => {}
            Action::Click(point) => self.click(point),
            Action::Pass if self.practice.is_some() => self.attempt(Move::Pass),
            Action::Pass | Action::Go(_) if self.is_covered() => {}
            Action::Pass => self.flow.choose(Move::Pass),
            Action::Resign => self.flow.resigner().into_iter().for_each(|it| self.flow.resign(it)),
            Action::AcceptCount => self.flow.accept_count(),
            Action::ResumePlay => self.flow.resume_play(),
            Action::Undo => self.flow.undo(),
            Action::Redo => self.flow.redo(),
            Action::Hint => self.ask_for_hint(),
            Action::ToggleEstimate => self.toggle_estimate(),
            Action::TogglePause | Action::Step if !self.flow.is_watched() => {}
            Action::TogglePause if self.flow.is_paused() => self.flow.resume(),
            Action::TogglePause => self.flow.pause(),
            Action::Step => self.flow.step(),
            Action::PutResultAside => self.flow.put_result_aside(),

            Action::NewGame => self.new_game(),
            Action::Start(variant, setup) => self.start(variant, &setup),
            Action::Switch(game) => self.switch_to(game),
            Action::ToggleMode => self.toggle_mode(),

            Action::Host(address, terms) => self.host(address, terms),
            Action::Join(invitation) => self.join(invitation),
            Action::Tell(act) => self.tell(act),
            Action::RetryLink => self.retry_link(),
            Action::LeaveNetwork => self.leave_network(),

            Action::Go(step) => self.flow.go(step),
            Action::ToggleStudy => self.toggle_study(),
            Action::PlayFromHere => self.play_from_here(),
            Action::Comment(node, comment) => self.flow.set_comment(node, &comment),
            Action::Mark(point, pen) => self.flow.mark(point, pen),
            Action::Promote => self.flow.promote(),
            Action::RemoveNode => self.remove_node(),
            Action::ToggleAnalysis => self.toggle_analysis(),
            Action::SetAnalyst(engine) => self.set_analyst(engine),
            Action::Review(effort) => self.start_review(effort),
            Action::Annotate => self.annotate(),
            Action::CancelReview => self.cancel_review(),
            Action::OpenEditor => self.open_editor(),
            Action::Edit(edit) => self.editor.iter_mut().for_each(|editor| editor.edit(edit)),
            Action::FinishEditing => self.finish_editing(),
            Action::Practise(side) => self.start_practice(side),
            Action::ShowAnswer => self.show_answer(),
            Action::NextProblem => self.next_problem(),
            Action::Uncover => (self.editor, self.practice) = (None, None),

            Action::Open(path) => self.open(path, Default::default()),
            Action::Paste(text) => self.paste(text),
            Action::Save(path) => self.save(path),
            Action::SavePicture(path, picture) => self.save_picture(path, picture),
            Action::ShowHistory => self.show_history(),
            Action::ShowCollection => self.files.listing = self.files.collection.take(),
            Action::Search(query) => self.search(query),
            Action::OpenListed(index) => self.open_listed(index),
            Action::OpenFirstFound => self.files.wants_first = true,
            Action::CloseList => self.files.close_list(),
            Action::GiveUpSaving => self.may_lose_games = true,

            Action::SetDisplay(display) => {
                self.flow.animated = display.animation;
                self.change_settings(|settings| settings.display = display);
            }
            Action::SetLanguage(language) => {
                self.language = language;
                self.change_settings(|settings| settings.language = language);
            }
            Action::SaveEngine { replaces: Some(name), engine } => {
                self.replace_engine(&name, Some(&engine));
            }
            Action::SaveEngine { replaces: None, engine } => {
                self.change_settings(|settings| settings.engines.push(engine.clone()));
            }
            Action::RemoveEngine(name) => self.replace_engine(&name, None),
            Action::RetryEngines => self.retry_engines(),
            Action::Remark(remark) => self.remark(remark),
            Action::DismissNotice => drop(self.notices.pop()),
        }
    }

    /// Brings all that depends on the game up to date with it.
    fn follow_up(&mut self, has_acted: bool) {
        self.follow_network();
        self.flow.hold(self.is_covered() || self.lacks_a_player() || self.lacks_a_link());
        self.count_result();
        self.follow_board();
        if self.flow.is_studied() {
            self.load_problems();
        }
        self.keep_saved(has_acted);
    }

    fn click(&mut self, point: Point) {
        if let Some(editor) = &mut self.editor {
            editor.click(point);
            if editor.stones_due() == Some(0) {
                self.finish_editing();
            }
        } else if self.practice.is_some() {
            self.attempt(Move::Place(point));
        } else {
            self.flow.click(point);
        }
    }

    fn remark(&mut self, remark: Remark) {
        self.remark = Some((remark, self.now + REMARK_TIME));
    }

    fn new_game(&mut self) {
        self.restart_as(self.flow.game().variant());
    }

    fn start(&mut self, variant: Variant, setup: &Setup) {
        self.file_game();
        self.setup = setup.clone();
        self.restart_as(variant);
        self.change_settings(|settings| {
            settings.set_variant(variant);
            settings.of_mut(variant.game()).setup = setup.clone();
        });
    }

    fn toggle_mode(&mut self) {
        let mode = if self.mode() == Mode::Computer { Mode::TwoPlayer } else { Mode::Computer };
        self.file_game();
        self.setup.mode = mode;
        self.new_game();
        let game = self.game();
        self.change_settings(|settings| settings.of_mut(game).setup.mode = mode);
    }

    fn ask_for_hint(&mut self) {
        if self.flow.can_hint() {
            self.forgive(Seat::Adviser);
            self.flow.ask_for_hint();
        }
    }

    fn set_analyst(&mut self, engine: Option<External>) {
        let game = self.game();
        self.change_settings(|settings| settings.of_mut(game).analyst.clone_from(&engine));
        self.restart_analysis();
    }

    /// Changes or removes a saved engine. A change reaches the game in play too, so that a wrong
    /// command can be mended without losing it.
    fn replace_engine(&mut self, name: &str, new: Option<&External>) {
        let shelved = self.shelf.values_mut().map(|game| (&mut game.setup, &mut game.opponent));
        for (setup, opponent) in shelved.chain([(&mut self.setup, &mut self.opponent)]) {
            setup.replace_engine(name, new);
            opponent.engine.clone_from(&setup.opponent.engine);
        }
        self.retry_engines();
        self.change_settings(|settings| settings.replace_engine(name, new));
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

    /// Makes a change here and in the file, which another window may have changed too.
    fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        if let Err(notice) = self.state.update(settings::FILE_NAME, &self.settings, change) {
            self.notify(notice);
        }
    }
}

impl Drop for App {
    /// Clocks have run since the last move.
    fn drop(&mut self) {
        self.autosave.save(self.game(), self.sheets());
    }
}
