//! A Go position: the stones, and all of the past that the rules need.

use std::cmp::Ordering;

use super::board::{Board, PointSet};
use super::count::Count;
use super::history::{History, stone_key};
use super::{KoRule, handicap_points};
use crate::fen::Diagram;
use crate::{CodePath, Color, FenError, Illegal, Move, Outcome, Point, Rules, Variant};

/// The stones, the turn, the prisoners and what ko forbids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    variant: Variant,
    board: Box<Board>,
    to_move: Color,
    passes: u8,
    prisoners: [u32; 2],
    /// A point, and the side that may not take back there at once.
    ko: Option<(Point, Color)>,
    key: u64,
    /// The superko key of each position in which a move was made. It is empty under simple ko.
    history: History,
    /// Where each side's stones have ever been taken from. Only a move there can repeat a board.
    vacated: Box<[PointSet; 2]>,
    dead: Vec<Point>,
}

/// What a legal stone does.
struct Placement {
    board: Board,
    key: u64,
    /// The opponent's stones, or the mover's own after a suicide.
    removed: Vec<Point>,
    loser: Color,
}

impl Position {
    pub(crate) fn start(variant: Variant) -> Self {
        let stones: Vec<_> =
            handicap_points(variant).iter().map(|&at| (at, Color::Black)).collect();
        let to_move = if stones.is_empty() { Color::Black } else { Color::White };
        Self::with_stones(variant, &Diagram { stones, to_move })
    }

    pub(crate) fn from_diagram(variant: Variant, diagram: &Diagram) -> Result<Self, FenError> {
        let position = Self::with_stones(variant, diagram);
        match Color::BOTH.map(|it| position.board.stones_without_liberty(it)).concat().iter().min()
        {
            Some(&stone) => Err(FenError::NoLiberty(variant.move_name(Move::Place(stone)))),
            None => Ok(position),
        }
    }

    fn with_stones(variant: Variant, diagram: &Diagram) -> Self {
        let mut position = Self {
            variant,
            board: Box::new(Board::empty(variant.size())),
            to_move: diagram.to_move,
            passes: 0,
            prisoners: [0; 2],
            ko: None,
            key: 0,
            history: History::default(),
            vacated: Box::default(),
            dead: Vec::new(),
        };
        for &(point, color) in &diagram.stones {
            position.board.place(point, color);
            position.key ^= stone_key(point, color);
        }
        position
    }

    /// The same position, with so many stones already taken by Black and by White.
    pub fn with_prisoners(self, prisoners: [u32; 2]) -> Self {
        Self { prisoners, ..self }
    }

    /// How many stones a side has taken in play.
    pub fn prisoners(&self, taker: Color) -> u32 {
        self.prisoners[taker.index()]
    }

    /// The point at which the side to move may not take back a ko at once.
    pub fn ko(&self) -> Option<Point> {
        self.ko.filter(|&(_, barred)| barred == self.to_move).map(|(point, _)| point)
    }

    /// The passes in a row that led here: 2 when play has ended.
    pub fn passes(&self) -> u8 {
        self.passes
    }

    /// The stones joined to the one on this point, itself included. None if the point is empty.
    pub fn chain(&self, point: Point) -> Vec<Point> {
        self.stone(point).map_or(Vec::new(), |_| self.board.chain(point))
    }

    /// The stones that are marked as dead, in reading order.
    pub fn dead(&self) -> &[Point] {
        &self.dead
    }

    /// The territory and each side's points, with the marked stones as dead.
    pub fn count(&self) -> Count {
        Count::new(self.variant, &self.board, &self.dead, self.prisoners)
    }

    pub(crate) fn mark_dead(&mut self, stones: &[Point]) {
        let mut dead = PointSet::default();
        if self.variant.rules().has_dead_stones() {
            dead.extend(stones.iter().flat_map(|&stone| self.chain(stone)));
        }
        self.dead = dead.iter().collect();
    }

    pub(crate) fn set_turn(&mut self, color: Color) {
        self.to_move = color;
    }

    /// Only the komi may differ.
    pub(crate) fn set_variant(&mut self, variant: Variant) {
        self.variant = variant;
    }

    fn is_over(&self) -> bool {
        self.passes == 2
    }

    fn remember(&mut self) {
        if self.variant.rules().ko_rule() != KoRule::Simple {
            self.history.push(self.superko_key(self.key, self.to_move));
        }
    }

    fn superko_key(&self, board_key: u64, to_move: Color) -> u64 {
        let counts_turn = self.variant.rules().ko_rule() == KoRule::Situational;
        if counts_turn && to_move == Color::White { !board_key } else { board_key }
    }

    fn placement(&self, point: Point) -> Result<Placement, Illegal> {
        if !self.variant.contains(point) {
            return Err(Illegal::OffBoard);
        }
        if self.board.stone(point).is_some() {
            return Err(Illegal::Occupied);
        }
        if self.ko() == Some(point) {
            return Err(Illegal::Ko);
        }
        let (mover, mut loser) = (self.to_move, self.to_move.opponent());
        let (mut board, mut removed) = ((*self.board).clone(), Vec::new());
        board.place(point, mover);
        let mut capture = |board: &mut Board, stone| {
            let chain = board.chain_without_liberty(stone).unwrap_or_default();
            chain.iter().for_each(|&stone| board.remove(stone));
            removed.extend(chain);
        };
        for neighbour in board.neighbours(point) {
            if board.stone(neighbour) == Some(loser) {
                capture(&mut board, neighbour);
            }
        }
        capture(&mut board, point);
        let is_suicide = board.stone(point).is_none();
        if is_suicide {
            if !self.variant.rules().allows_suicide() || removed.len() == 1 {
                return Err(Illegal::Suicide);
            }
            loser = mover;
        }
        let key = self.key ^ stone_key(point, mover);
        let key = removed.iter().fold(key, |key, &stone| key ^ stone_key(stone, loser));
        let may_repeat = is_suicide || self.vacated[mover.index()].contains(point);
        if may_repeat && self.history.contains(self.superko_key(key, mover.opponent())) {
            return Err(Illegal::Superko);
        }
        Ok(Placement { board, key, removed, loser })
    }

    fn place(&mut self, point: Point) -> Result<(), Illegal> {
        let Placement { board, key, removed, loser } = self.placement(point)?;
        self.remember();
        let is_ko = |&taken: &Point| {
            let mut around = board.neighbours(point);
            removed.len() == 1 && around.all(|at| at == taken || board.stone(at) == Some(loser))
        };
        self.ko = removed.first().copied().filter(is_ko).map(|taken| (taken, loser));
        let prisoners = &mut self.prisoners[loser.opponent().index()];
        *prisoners = prisoners.saturating_add(removed.len() as u32);
        self.vacated[loser.index()].extend(removed);
        (*self.board, self.key, self.passes) = (board, key, 0);
        Ok(())
    }

    fn leaves(&self, depth: u8) -> u64 {
        let below = |played| {
            let mut next = self.clone();
            next.play(played).map_or(0, |()| next.leaves(depth - 1))
        };
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.legal_moves().into_iter().map(below).sum(),
        }
    }
}

impl Rules for Position {
    fn variant(&self) -> Variant {
        self.variant
    }

    fn to_move(&self) -> Color {
        self.to_move
    }

    fn stone(&self, point: Point) -> Option<Color> {
        self.variant.contains(point).then(|| self.board.stone(point))?
    }

    fn legal_moves(&self) -> Vec<Move> {
        if self.is_over() {
            return Vec::new();
        }
        let points = self.variant.points().filter(|&point| self.placement(point).is_ok());
        points.map(Move::Place).chain([Move::Pass]).collect()
    }

    /// A move after two passes resumes the game.
    fn play(&mut self, played: Move) -> Result<(), Illegal> {
        match played {
            Move::Place(point) => self.place(point)?,
            Move::Pass => {
                if self.variant.rules().ko_rule() == KoRule::Situational {
                    self.remember();
                }
                (self.passes, self.ko) = (self.passes % 2 + 1, None);
            }
        }
        self.to_move = self.to_move.opponent();
        self.dead.clear();
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| match self.count().black_lead().partial_cmp(&0.0) {
            Some(Ordering::Greater) => Outcome::Win(Color::Black),
            Some(Ordering::Less) => Outcome::Win(Color::White),
            _ => Outcome::Draw,
        })
    }

    fn black_lead(&self) -> f32 {
        self.count().black_lead()
    }

    fn dead_stones(&self) -> &[Point] {
        &self.dead
    }

    fn score(&self, color: Color) -> f32 {
        self.count().sum(color).total()
    }

    /// A game that ends before the last ply counts nothing.
    fn perft(&self, depth: u8, _: CodePath) -> u64 {
        self.leaves(depth)
    }

    /// A pass is a choice, even when it is the only one: no program may make it for a player.
    fn must_pass(&self) -> bool {
        false
    }
}
