//! Going in and out of study, and the board editor.

use heibai_rules::{Game, Move, Point};

use super::model::{Editor, Overlay, PracticeStage, Screen};
use super::state::App;
use crate::flow::Flow;

impl App {
    /// The game that the board shows: a problem's during practice.
    pub fn on_board(&self) -> &Flow {
        self.practice().map_or(&self.current.flow, |practice| &practice.flow)
    }

    /// Where a click would make a move.
    pub fn playable_points(&self) -> Vec<Point> {
        match self.screen() {
            Screen::Edit(_) => Vec::new(),
            Screen::Practice(practice) if !practice.is_open() => Vec::new(),
            _ => self.on_board().playable_points(),
        }
    }

    /// A good move and a bad one for the board to point out.
    pub fn highlights(&self) -> (Option<Move>, Option<Move>) {
        if let Some(practice) = self.practice() {
            let (best, played) = (practice.problem.better().first(), practice.problem.played());
            return match practice.stage {
                PracticeStage::Asking => (None, Some(played)),
                PracticeStage::Missed(tried, _) => (None, Some(tried)),
                PracticeStage::Answered => (best.copied(), Some(played)),
                PracticeStage::Judging(..) | PracticeStage::Solved(_) => (None, None),
            };
        }
        match self.next_mistake() {
            Some(mistake) => (mistake.better.first().copied(), Some(mistake.played)),
            None => (self.flow().hint(), None),
        }
    }

    pub(super) fn toggle_study(&mut self) {
        let is_studied = !self.flow().is_studied();
        self.current.flow.set_studied(is_studied);
        self.advice.analysis.take_if(|_| !is_studied);
    }

    /// In an opened record, the person takes the side to move.
    pub(super) fn play_from_here(&mut self) {
        self.leave_network();
        if self.mode() != self.current.setup.mode {
            let players = self.choose_players(self.flow().position().to_move());
            self.current.flow.set_players(players);
        }
        self.advice.analysis = None;
        self.current.flow.play_from_here();
    }

    /// The history gets the record as it was, unless only one move goes.
    pub(super) fn remove_node(&mut self) {
        let has_more = !self.flow().tree()[self.flow().node()].children().is_empty();
        if let Some(saved) = self.saved().filter(|_| has_more && self.flow().can_remove()) {
            self.autosave.archive(saved);
        }
        self.current.flow.remove();
    }

    pub(super) fn open_editor(&mut self) {
        self.overlay = Some(Overlay::Edit(Editor::of(self.flow().position())));
    }

    /// Starts a game from the editor's position, if that is a legal one.
    pub(super) fn finish_editing(&mut self) {
        let Some(editor) = self.editor() else { return };
        let Ok(start) = editor.position() else { return };
        let (is_handicap, is_studied) = (editor.stones_due().is_some(), self.flow().is_studied());
        self.begin(&Game::from_position(start));
        self.current.flow.mark_as_edited();
        if !is_handicap {
            self.current.flow.leave_unrated();
            self.current.flow.set_studied(is_studied);
        }
    }
}
