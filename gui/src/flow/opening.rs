//! The steps of an opening rule, which come before the ordinary moves of the game in play.

use heibai_net::Act;
use heibai_records::{Info, NodeId};
use heibai_rules::Color;
use heibai_rules::gomoku::{Opening, Options, Step, StepError};

use super::state::Run;
use super::{Flow, Player};

impl Flow {
    /// The opening and its next turn, while the game in play is in it.
    pub fn open_turn(&self) -> Option<(&Opening, Options)> {
        let opening =
            self.opening.as_ref().filter(|it| it.game().moves() == self.game_in_play().moves())?;
        Some((opening, opening.options()?)).filter(|_| self.goes_on())
    }

    /// The same, if the board shows it and takes steps.
    pub fn shown_turn(&self) -> Option<(&Opening, Options)> {
        self.open_turn().filter(|_| !self.is_studied() && !self.is_elsewhere())
    }

    /// The colour of whoever acts next in the game in play. In an opening that need not be the colour
    /// of the next stone.
    pub fn turn(&self) -> Color {
        let stepper = self.open_turn().map(|(opening, options)| opening.color(options.seat));
        stepper.unwrap_or(self.game_in_play().position().to_move())
    }

    /// Whether the player who began as Black now has White.
    pub fn is_swapped(&self) -> bool {
        self.opening.as_ref().is_some_and(Opening::is_swapped)
    }

    /// Whether the last step was a swap, and no move has followed it.
    pub fn has_just_swapped(&self) -> bool {
        let is_last = |it: &Opening| it.game().moves() == self.game_in_play().moves();
        self.opening
            .as_ref()
            .is_some_and(|it| it.steps().last() == Some(&Step::Swap) && is_last(it))
    }

    /// A person's step, on their turn.
    pub fn choose_step(&mut self, step: Step) {
        if !self.is_persons_turn() || self.check_step(step).is_err() {
            return;
        }
        if self.is_networked() { self.send(Act::Step(step)) } else { self.take_step(step) }
    }

    pub(super) fn check_step(&self, step: Step) -> Result<(), StepError> {
        self.open_turn().ok_or(StepError::NotNow)?.0.check(step)
    }

    pub(super) fn take_step(&mut self, step: Step) {
        let (stepper, mut opening) = (self.turn(), self.opening.clone());
        opening.take_if(|opening| opening.take(step).is_err());
        if let Some(opening) = opening {
            self.clocks.iter_mut().for_each(|clocks| clocks.end_turn(stepper));
            self.animation.has_new_stone |= matches!(step, Step::Point(_));
            self.put_opening(opening);
        }
    }

    /// The moves of the game in play that are the opening's stones.
    pub(super) fn opening_plies(&self) -> usize {
        self.followed_opening().map_or(0, |opening| opening.game().moves().len())
    }

    /// The opening before a person's last step, or in watch mode before anyone's.
    pub(super) fn opening_before_undo(&self) -> Option<Opening> {
        let opening = self.followed_opening()?;
        let is_persons =
            |seat| self.is_watched() || self.player(opening.color(seat)) == Player::Person;
        let mut earlier = (0..opening.steps().len()).rev().map(|count| opening.truncated(count));
        earlier.find(|earlier| earlier.options().is_some_and(|options| is_persons(options.seat)))
    }

    pub(super) fn undo_step(&mut self) {
        if let Some(opening) = self.opening_before_undo() {
            self.run = if self.is_watched() { Run::Paused } else { self.run };
            self.put_opening(opening);
        }
    }

    /// Makes the game in play stand at the end of these steps. A swap takes each player's name and
    /// clock to their new colour.
    pub(super) fn put_opening(&mut self, opening: Opening) {
        let was_swapped = self.is_swapped();
        self.record.clear_result();
        let tree = self.record.tree_mut();
        let node = tree.play_line(NodeId::ROOT, opening.game().moves()).unwrap_or(NodeId::ROOT);
        tree.promote(node);
        tree.set_opening(Some(&opening));
        self.opening = Some(opening);
        if self.is_swapped() != was_swapped {
            let tree = self.record.tree_mut();
            for [black, white] in [[Info::Black, Info::White], [Info::BlackRank, Info::WhiteRank]] {
                let texts =
                    [black, white].map(|info| tree.info(info).unwrap_or_default().to_owned());
                tree.set_info(white, &texts[0]);
                tree.set_info(black, &texts[1]);
            }
            self.clocks.iter_mut().for_each(|clocks| clocks.sides.reverse());
            // A watched engine's role is its colour, and the app looks up which engine has it.
            if !self.is_watched() {
                self.players.reverse();
            }
        }
        self.record.move_play_to(node);
        self.enter_position(Some(self.animation.now));
    }

    /// The opening, unless play has been taken to a variation that leaves it.
    fn followed_opening(&self) -> Option<&Opening> {
        self.opening
            .as_ref()
            .filter(|it| self.game_in_play().moves().starts_with(it.game().moves()))
    }
}
