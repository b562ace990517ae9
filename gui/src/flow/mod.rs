//! One game of any kind, from its first move to its result.
//!
//! This is a state machine with no window, process or clock of its own. It is told the time, and
//! it says what it wants to know through [`Flow::question`].

mod fives;
mod line;
mod pace;
mod question;
#[cfg(test)]
pub mod tests;

use std::time::Instant;

use heibai_rules::gomoku::Foul;
use heibai_rules::{Color, Game, Illegal, Move, Outcome, Point, Position};

use line::Line;
pub use question::{Answer, Progress, Question, Seat, Ticket};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Engine(Seat),
}

/// Whether engines may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Run {
    Freely,
    OneMove,
    Paused,
}

pub struct Flow {
    line: Line,
    players: [Player; 2],
    pub animated: bool,
    now: Instant,
    /// When the last move was played. `None` after a jump, which is not animated.
    moved_at: Option<Instant>,
    /// A click that waits for the flip.
    held_click: Option<Point>,
    /// When this game took the place of another.
    restarted_at: Option<Instant>,
    /// The forbidden point that was last clicked in this position.
    refusal: Option<(Point, Foul)>,
    question: Option<Question>,
    hint: Option<Move>,
    run: Run,
    resigned: Option<Color>,
    result_put_aside: bool,
    result_taken: bool,
}

impl Flow {
    pub fn new(game: Game, players: [Player; 2], now: Instant) -> Self {
        let mut flow = Self {
            line: Line::new(game),
            players,
            animated: true,
            now,
            moved_at: None,
            held_click: None,
            restarted_at: None,
            refusal: None,
            question: None,
            hint: None,
            run: Run::Freely,
            resigned: None,
            result_put_aside: false,
            result_taken: false,
        };
        flow.ask_mover();
        flow
    }

    /// A game in which no engine is seated.
    pub fn idle(game: Game, now: Instant) -> Self {
        Self::new(game, [Player::Person; 2], now)
    }

    /// Goes on after the game was left for another. An engine that was thinking is asked afresh.
    pub fn take_up(&mut self, now: Instant) {
        (self.now, self.moved_at, self.restarted_at) = (now, None, None);
        (self.held_click, self.question) = (None, None);
        self.ask_mover();
    }

    pub fn game(&self) -> &Game {
        self.line.game()
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    pub fn player(&self, color: Color) -> Player {
        self.players[color.index()]
    }

    /// The person's colour, when one person plays the computer.
    pub fn lone_person(&self) -> Option<Color> {
        let is_person = |color| self.player(color) == Player::Person;
        Color::BOTH.into_iter().find(|&color| is_person(color) && !is_person(color.opponent()))
    }

    pub fn is_watched(&self) -> bool {
        !self.players.contains(&Player::Person)
    }

    pub fn is_persons_turn(&self) -> bool {
        self.mover() == Some(Player::Person)
    }

    pub fn is_paused(&self) -> bool {
        self.run != Run::Freely
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resigned.map(|loser| Outcome::Win(loser.opponent())).or(self.position().outcome())
    }

    pub fn resigned(&self) -> Option<Color> {
        self.resigned
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn hint(&self) -> Option<Move> {
        self.hint
    }

    /// The last move that was chosen, with the position before it.
    pub fn last_move(&self) -> Option<(&Position, Move)> {
        self.line.choices().next()
    }

    /// The side that has just passed. A person's pass is news until they move again.
    pub fn passed(&self) -> Option<Color> {
        let mut recent = self.game().history().rev().map(|(at, played)| (at.to_move(), played));
        match (recent.next()?, recent.next()) {
            ((color, Move::Pass), _) => Some(color),
            (_, Some((color, Move::Pass))) if self.lone_person() == Some(color) => Some(color),
            _ => None,
        }
    }

    pub fn can_undo(&self) -> bool {
        self.line.choices().any(|(before, _)| self.stops_at(before))
    }

    pub fn can_redo(&self) -> bool {
        self.line.can_redo()
    }

    pub fn click(&mut self, point: Point) {
        if !self.is_persons_turn() {
            return;
        }
        match self.position().clone().play(Move::Place(point)) {
            Ok(()) if self.flip().is_some() => self.held_click = Some(point),
            Ok(()) => self.play(Move::Place(point)),
            Err(Illegal::Forbidden(foul)) => self.refusal = Some((point, foul)),
            Err(_) => {}
        }
    }

    /// Goes back to a person's last choice, or by one move in watch mode.
    pub fn undo(&mut self) {
        if self.can_undo() {
            self.travel(Line::undo);
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo() {
            self.travel(Line::redo);
        }
    }

    pub fn ask_for_hint(&mut self) {
        if self.is_persons_turn() && self.question.is_none() && self.hint.is_none() {
            self.refusal = None;
            self.question = Some(Question::new(Seat::Adviser));
        }
    }

    /// Drops the open question, and asks engines for no more moves.
    pub fn pause(&mut self) {
        self.run = Run::Paused;
        self.question = None;
    }

    pub fn resume(&mut self) {
        self.start(Run::Freely);
    }

    /// Lets an engine play one move, and then pauses.
    pub fn step(&mut self) {
        self.start(Run::OneMove);
    }

    pub fn give_up_hint(&mut self) {
        self.question.take_if(|question| question.seat == Seat::Adviser);
    }

    pub fn note_progress(&mut self, ticket: Ticket, progress: Progress) {
        if let Some(question) = self.question.as_mut().filter(|open| open.ticket == ticket) {
            question.progress = Some(progress);
        }
    }

    /// Takes an engine's answer, unless its question is no longer open. An illegal move is
    /// handed back.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<(), Move> {
        let legal = self.position().legal_moves();
        let Some(question) = self.question.as_mut().filter(|open| open.ticket == ticket) else {
            return Ok(());
        };
        match (question.seat, answer) {
            (_, Answer::Play(played)) if !legal.contains(&played) => return Err(played),
            (Seat::Adviser, Answer::Play(played)) => {
                (self.hint, self.question) = (Some(played), None)
            }
            (Seat::Adviser, Answer::Resign) => self.question = None,
            _ => question.answer = Some(answer),
        }
        Ok(())
    }

    pub fn put_result_aside(&mut self) {
        self.result_put_aside = true;
    }

    /// The result, once a game: undoing and finishing again does not give a second one.
    pub fn take_result(&mut self) -> Option<Outcome> {
        let outcome = self.outcome().filter(|_| !self.result_taken)?;
        self.result_taken = true;
        Some(outcome)
    }

    fn mover(&self) -> Option<Player> {
        self.outcome().is_none().then(|| self.player(self.position().to_move()))
    }

    /// Whether undo and redo come to rest at a position.
    fn stops_at(&self, position: &Position) -> bool {
        self.is_watched() || self.player(position.to_move()) == Player::Person
    }

    fn play(&mut self, played: Move) {
        if self.line.play(played).is_ok() {
            self.enter_position(Some(self.now));
        }
    }

    fn travel(&mut self, step: fn(&mut Line) -> bool) {
        while step(&mut self.line) && !self.stops_at(self.position()) {}
        if self.is_watched() {
            self.run = Run::Paused;
        }
        self.enter_position(None);
    }

    /// Forgets all that belonged to the position before.
    fn enter_position(&mut self, moved_at: Option<Instant>) {
        self.moved_at = moved_at;
        self.held_click = None;
        self.question = None;
        self.refusal = None;
        self.hint = None;
        self.resigned = None;
        self.result_put_aside = false;
        self.ask_mover();
    }

    fn start(&mut self, run: Run) {
        self.run = run;
        if self.question.is_none() {
            self.ask_mover();
        }
    }

    fn ask_mover(&mut self) {
        if let Some(Player::Engine(seat)) = self.mover()
            && self.run != Run::Paused
        {
            self.question = Some(Question::new(seat));
        }
    }
}
