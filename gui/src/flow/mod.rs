//! One game of any kind, from its first move to its result.
//!
//! This is a state machine with no window, process or clock of its own. It is told the time, and
//! it says what it wants to know through [`Flow::question`].
//!
//! Engines, clocks and undo deal with the game *in play*. The *board* shows that too, unless the
//! person looks elsewhere in the game's tree.

mod browse;
mod clocks;
mod counting;
mod ending;
mod fives;
mod frozen;
mod line;
mod pace;
mod question;
mod remote;
#[cfg(test)]
pub mod tests;
mod turns;

use std::sync::Arc;
use std::time::Instant;

use heibai_records::{NodeId, Tree};
use heibai_rules::clock::Clock;
use heibai_rules::{Color, Game, Illegal, Move, Point, Position};

pub use browse::Step;
pub use frozen::Frozen;
use line::Line;
pub use question::{Answer, Progress, Question, Seat, Ticket};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Engine(Seat),
    /// Someone elsewhere, whose moves come in through [`Flow::mirror`].
    Remote,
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
    bond: Option<remote::Bond>,
    pub animated: bool,
    now: Instant,
    /// When the last move was played. `None` after a jump, which is not animated.
    moved_at: Option<Instant>,
    /// A click that waits for the flip.
    held_click: Option<Point>,
    /// When this game took the place of another.
    restarted_at: Option<Instant>,
    /// The point that was last refused in this position, where the reason is not plain to see.
    refusal: Option<(Point, Illegal)>,
    question: Option<Question>,
    hint: Option<Move>,
    run: Run,
    is_studied: bool,
    /// Whether something else has the person's attention, so that engines and clocks wait.
    is_held: bool,
    clocks: Option<[Clock; 2]>,
    clocks_started: bool,
    /// The dead stones in the game in play, once they are proposed.
    dead: Option<Vec<Point>>,
    /// Whether play goes on after two passes.
    is_resumed: bool,
    /// The node to which the record's result belongs.
    ended_at: Option<NodeId>,
    result_put_aside: bool,
    result_taken: bool,
    has_new_stone: bool,
    play_stamp: Ticket,
    board_stamp: Ticket,
}

impl Flow {
    /// A game that goes on from the end of a record's main line.
    pub fn new(tree: Tree, players: [Player; 2], now: Instant) -> Self {
        let (end, is_decided) = (tree.end_of(NodeId::ROOT), tree.verdict().is_some());
        let mut flow = Self::unasked(Line::new(Arc::new(tree), end, end, false), players, now);
        flow.ended_at = is_decided.then_some(flow.line.in_play().node);
        flow.ask_afresh();
        flow
    }

    /// A game in which no engine is seated.
    pub fn idle(tree: Tree, now: Instant) -> Self {
        Self::new(tree, [Player::Person; 2], now)
    }

    fn unasked(line: Line, players: [Player; 2], now: Instant) -> Self {
        Self {
            line,
            players,
            bond: None,
            animated: true,
            now,
            moved_at: None,
            held_click: None,
            restarted_at: None,
            refusal: None,
            question: None,
            hint: None,
            run: Run::Freely,
            is_studied: false,
            is_held: false,
            clocks: None,
            clocks_started: false,
            dead: None,
            is_resumed: false,
            ended_at: None,
            result_put_aside: false,
            result_taken: false,
            has_new_stone: false,
            play_stamp: Ticket::new(),
            board_stamp: Ticket::new(),
        }
    }

    /// Goes on after the game was left for another. An engine that was thinking is asked afresh.
    pub fn take_up(&mut self, now: Instant) {
        (self.now, self.moved_at, self.restarted_at, self.held_click) = (now, None, None, None);
        self.ask_afresh();
    }

    /// The game as far as the board shows it.
    pub fn game(&self) -> &Game {
        &self.line.shown().game
    }

    pub fn position(&self) -> &Position {
        self.game().position()
    }

    pub fn game_in_play(&self) -> &Game {
        &self.line.in_play().game
    }

    /// Changes whenever the game in play does.
    pub fn play_stamp(&self) -> Ticket {
        self.play_stamp
    }

    pub fn player(&self, color: Color) -> Player {
        self.players[color.index()]
    }

    pub fn seat(&mut self, players: [Player; 2]) {
        self.players = players;
        self.ask_afresh();
    }

    /// The person's colour, when only one side is played at this board.
    pub fn lone_person(&self) -> Option<Color> {
        let is_person = |color| self.player(color) == Player::Person;
        Color::BOTH.into_iter().find(|&color| is_person(color) && !is_person(color.opponent()))
    }

    pub fn is_watched(&self) -> bool {
        !self.players.contains(&Player::Person)
    }

    /// Whether the game in play calls for a move.
    pub fn goes_on(&self) -> bool {
        self.result().is_none() && !self.is_counting()
    }

    /// Whether the game waits for a person here, who is looking at it.
    pub fn is_persons_turn(&self) -> bool {
        let is_away = self.is_studied || self.is_elsewhere() || self.is_cut_off();
        self.mover() == Some(Player::Person) && !is_away
    }

    /// Whether a click on the board may make a move.
    pub fn takes_moves(&self) -> bool {
        self.is_studied || self.is_persons_turn()
    }

    /// Where a click would make a move.
    pub fn playable_points(&self) -> Vec<Point> {
        let points = self.game().variant().points().filter(|_| self.takes_moves());
        points.filter(|&point| self.position().clone().play(Move::Place(point)).is_ok()).collect()
    }

    pub fn refusal(&self) -> Option<(Point, Illegal)> {
        self.refusal
    }

    /// The last move that was chosen, with the position before it.
    pub fn last_move(&self) -> Option<(&Position, Move)> {
        self.choices().next()
    }

    /// Where the last move that was chosen put a stone.
    pub fn last_stone(&self) -> Option<Point> {
        // A record's move that broke the rules is not in the game's history.
        let recorded = self.tree()[self.node()].played().map(|(_, played)| played);
        let chosen = self.last_move().map(|(_, played)| played).or(recorded);
        if let Move::Place(point) = chosen? { Some(point) } else { None }
    }

    /// Whether a stone has been put down since this was last asked.
    pub fn take_new_stone(&mut self) -> bool {
        std::mem::take(&mut self.has_new_stone)
    }

    /// The side that has just passed. A person's forced pass is news until they move again.
    pub fn passed(&self) -> Option<Color> {
        let mut recent = self.game().history().rev();
        match (recent.next()?, recent.next()) {
            ((before, Move::Pass), _) => Some(before.to_move()),
            (_, Some((before, Move::Pass))) if before.must_pass() => {
                self.lone_person().filter(|&person| person == before.to_move())
            }
            _ => None,
        }
    }

    /// The moves on the board that were chosen, each with the position before it, latest first.
    fn choices(&self) -> impl Iterator<Item = (&Position, Move)> {
        self.game().history().rev().filter(|(before, _)| !before.must_pass())
    }

    /// Who is to move in the game in play.
    fn mover(&self) -> Option<Player> {
        self.goes_on().then(|| self.player(self.game_in_play().position().to_move()))
    }

    /// Forgets all that belonged to the last position in play.
    fn enter_position(&mut self, moved_at: Option<Instant>) {
        (self.dead, self.hint, self.is_resumed, self.result_put_aside) = (None, None, false, false);
        self.play_stamp = Ticket::new();
        if !self.is_elsewhere() {
            self.enter_board(moved_at);
        }
        self.ask_afresh();
    }

    /// Forgets all that belonged to the last position on the board.
    fn enter_board(&mut self, moved_at: Option<Instant>) {
        (self.moved_at, self.held_click, self.refusal) = (moved_at, None, None);
        self.board_stamp = Ticket::new();
    }
}
