//! What a game of five in a row points out. In any other game, each of these is empty.

use heibai_rules::gomoku::{self, Foul, Threat};
use heibai_rules::{Color, Point, Position};

use super::Flow;

impl Flow {
    /// Black's forbidden points. White sees them too, since driving Black onto one wins.
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        self.in_play().map(gomoku::Position::forbidden_points).unwrap_or_default()
    }

    /// The side that has just moved, and its threats, the worst first. A person who plays the
    /// computer is not warned of their own.
    pub fn threats(&self) -> (Color, Vec<Threat>) {
        let attacker = self.position().to_move().opponent();
        let position = self.in_play().filter(|_| self.lone_person() != Some(attacker));
        (attacker, position.map(|position| position.threats(attacker)).unwrap_or_default())
    }

    /// The winner's row, from end to end.
    pub fn winning_line(&self) -> Vec<Point> {
        self.gomoku().and_then(gomoku::Position::winning_line).unwrap_or_default()
    }

    fn in_play(&self) -> Option<&gomoku::Position> {
        self.gomoku().filter(|_| self.outcome().is_none())
    }

    fn gomoku(&self) -> Option<&gomoku::Position> {
        match self.position() {
            Position::Gomoku(position) => Some(position),
            _ => None,
        }
    }
}
