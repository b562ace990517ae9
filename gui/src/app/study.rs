//! Going in and out of study, and the board editor.

use heibai_rules::{Game, Move, Point};

use super::{App, Stage};
use crate::editor::Editor;
use crate::flow::Flow;

impl App {
    /// The game that the board shows: a problem's during practice.
    pub fn on_board(&self) -> &Flow {
        self.practice.as_ref().map_or(&self.flow, |practice| &practice.flow)
    }

    /// Whether the editor or practice has the board.
    pub fn is_covered(&self) -> bool {
        self.editor.is_some() || self.practice.is_some()
    }

    /// Where a click would make a move.
    pub fn playable_points(&self) -> Vec<Point> {
        let is_closed =
            self.editor.is_some() || self.practice.as_ref().is_some_and(|it| !it.is_open());
        if is_closed { Vec::new() } else { self.on_board().playable_points() }
    }

    /// A good move and a bad one for the board to point out.
    pub fn pointers(&self) -> (Option<Move>, Option<Move>) {
        if let Some(practice) = &self.practice {
            let (best, played) = (practice.problem.better().first(), practice.problem.played());
            return match practice.stage {
                Stage::Asking => (None, Some(played)),
                Stage::Missed(tried, _) => (None, Some(tried)),
                Stage::Answered => (best.copied(), Some(played)),
                Stage::Judging(..) | Stage::Solved(_) => (None, None),
            };
        }
        match self.next_mistake() {
            Some(mistake) => (mistake.better.first().copied(), Some(mistake.played)),
            None => (self.flow.hint(), None),
        }
    }

    pub(super) fn toggle_study(&mut self) {
        self.flow.set_studied(!self.flow.is_studied());
        self.analysis.take_if(|_| !self.flow.is_studied());
    }

    /// In an opened record, the person takes the side to move.
    pub(super) fn play_from_here(&mut self) {
        self.leave_network();
        if self.mode() != self.setup.mode {
            let players = self.seat_players(self.flow.position().to_move());
            self.flow.seat(players);
        }
        self.analysis = None;
        self.flow.play_from_here();
    }

    /// The history gets the record as it was, unless only one move goes.
    pub(super) fn remove_node(&mut self) {
        let has_more = !self.flow.tree()[self.flow.node()].children().is_empty();
        if let Some(sheet) = self.sheet().filter(|_| has_more && self.flow.can_remove()) {
            self.autosave.file(sheet);
        }
        self.flow.remove();
    }

    pub(super) fn open_editor(&mut self) {
        self.editor = Some(Editor::of(self.flow.position()));
    }

    /// Starts a game from the editor's position, if that is a legal one.
    pub(super) fn finish_editing(&mut self) {
        let Some(editor) = &self.editor else { return };
        let Ok(start) = editor.position() else { return };
        let (is_handicap, is_studied) = (editor.stones_due().is_some(), self.flow.is_studied());
        self.begin(&Game::from_position(start));
        self.flow.mark_as_work();
        if !is_handicap {
            self.flow.disregard_result();
            self.flow.set_studied(is_studied);
        }
    }
}
