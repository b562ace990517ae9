//! Plays a line of the tree out on a board, also where the record breaks the rules.

use heibai_rules::{Color, Game, Illegal, Move, Point, Position, Variant, go};

use super::area::Area;
use super::{Node, NodeId, Tree, points};

/// The properties that change the board, in the order in which they apply, and what each puts down.
pub(super) const SETUP: [(&str, Option<Color>); 3] =
    [("AE", None), ("AB", Some(Color::Black)), ("AW", Some(Color::White))];

/// A game keeps every position, so only a line far longer than any real one starts afresh here.
const LONGEST_GAME: usize = 100_000;

impl Tree {
    /// The game up to and including a node.
    ///
    /// A [`Game`] holds only legal moves, so it starts afresh after the last setup, and after a move
    /// that the rules forbid but the record has. Prisoners are carried over.
    pub fn game_at(&self, id: NodeId) -> Game {
        let mut replay = Replay::new(self.variant);
        for id in self.path(id) {
            replay.enter(self, id);
        }
        replay.game
    }

    /// The game at the end of the main line.
    pub fn game(&self) -> Game {
        self.game_at(self.end_of(NodeId::ROOT))
    }

    /// The game just before a move of the main line, counted from 1, with that move's side to play.
    /// Past the last move, it is the whole game.
    pub fn game_before_move(&self, number: usize) -> Game {
        let mut moves = self.main_line().filter_map(|id| Some((id, self[id].played?.0)));
        match moves.nth(number.saturating_sub(1)) {
            Some((id, color)) => self.game_before(id, color),
            None => self.game(),
        }
    }

    /// The game in which a node's move was chosen. For a node without one, [`Tree::game_at`].
    pub fn game_leading_to(&self, id: NodeId) -> Game {
        self[id].played.map_or_else(|| self.game_at(id), |(color, _)| self.game_before(id, color))
    }

    fn game_before(&self, id: NodeId, color: Color) -> Game {
        let game = self.game_at(self[id].parent.unwrap_or(id));
        let mut replay = Replay { game, restarts: 0 };
        replay.set_up(self, id);
        replay.give_turn(color);
        replay.game
    }
}

/// The board before the root: Reversi's four discs, or else empty.
pub(super) fn blank(variant: Variant) -> Position {
    let empty = || Position::from_stones(variant, [], Color::Black).ok();
    (variant.handicap() > 0).then(empty).flatten().unwrap_or_else(|| Position::start(variant))
}

/// How a node violates the rules.
#[derive(Clone, Debug)]
pub(crate) enum Violation {
    Move(Illegal),
    OutOfTurn,
    /// Its Go stones without a liberty were taken off.
    NoLiberty,
    /// No board can hold its setup, which was passed over.
    Setup(heibai_rules::Error),
}

/// A board that follows a line node by node.
pub(crate) struct Replay {
    pub game: Game,
    /// How often the game has had to start afresh.
    pub restarts: usize,
}

impl Replay {
    pub fn new(variant: Variant) -> Self {
        Self::at(blank(variant))
    }

    pub fn at(position: Position) -> Self {
        Self { game: Game::from_position(position), restarts: 0 }
    }

    /// Applies a node as far as possible, even if it violates the rules.
    pub fn enter(&mut self, tree: &Tree, id: NodeId) -> Option<Violation> {
        if self.game.moves().len() >= LONGEST_GAME {
            self.game = Game::from_position(self.game.position().clone());
            self.restarts += 1;
        }
        let in_setup = self.set_up(tree, id);
        let in_move = tree[id].played.and_then(|(color, played)| self.play(color, played));
        in_move.or(in_setup)
    }

    fn set_up(&mut self, tree: &Tree, id: NodeId) -> Option<Violation> {
        let node = &tree[id];
        if !node.has_setup() {
            return None;
        }
        let (position, variant) = (self.game.position(), tree.variant);
        let stated_turn = node.property("PL").and_then(points::read_color);
        let Some(mut stones) = Stones::changed_by(node, position) else {
            if let Some(color) = stated_turn {
                self.give_turn(color);
            }
            return None;
        };
        let next_mover = || node.played.or_else(|| tree[*node.children.first()?].played);
        let is_handicap = variant.handicap() > 1 && position.stones().next().is_none();
        let turn = stated_turn
            .or_else(|| next_mover().map(|(color, _)| color))
            .unwrap_or(if is_handicap { Color::White } else { position.to_move() });
        let removed = Color::BOTH.map(|color| stones.remove_captured(variant, color));
        match self.restart(stones, turn, [0; 2]) {
            Ok(()) => (removed != [0; 2]).then_some(Violation::NoLiberty),
            Err(cause) => Some(Violation::Setup(cause)),
        }
    }

    /// Says whether the rules let that side have the turn.
    fn give_turn(&mut self, color: Color) -> bool {
        let is_allowed = go::set_turn(&mut self.game, color);
        if !is_allowed {
            let stones = Stones::of(self.game.position());
            // The stones are those of a position already.
            let _ = self.restart(stones, color, [0; 2]);
        }
        is_allowed
    }

    fn play(&mut self, color: Color, played: Move) -> Option<Violation> {
        let position = self.game.position();
        // Many programs close a finished game with passes.
        if played == Move::Pass
            && !position.variant().game().has().free_pass
            && position.outcome().is_some()
        {
            return None;
        }
        let out_of_turn = (!self.give_turn(color)).then_some(Violation::OutOfTurn);
        let Err(cause) = self.game.play(played) else { return out_of_turn };
        let variant = self.game.variant();
        let mut stones = Stones::of(self.game.position());
        let mut taken = [0; 2];
        if let Move::Place(point) = played {
            stones.put(Area::from_iter([point]), Some(color));
            for loser in [color.opponent(), color] {
                taken[loser.opponent().index()] = stones.remove_captured(variant, loser);
            }
        }
        // A second five in Gomoku makes no position, and the board then stays as it was.
        let _ = self.restart(stones, color.opponent(), taken);
        out_of_turn.filter(|_| cause == Illegal::NoFlips).or(Some(Violation::Move(cause)))
    }

    fn restart(
        &mut self,
        stones: Stones,
        turn: Color,
        taken: [u32; 2],
    ) -> Result<(), heibai_rules::Error> {
        let mut start = Position::from_stones(self.game.variant(), stones.iter(), turn)?;
        if let (Position::Go(new), Some(old)) = (&mut start, self.game.position().as_go()) {
            let total = |taker: Color| old.prisoners(taker).saturating_add(taken[taker.index()]);
            *new = new.clone().with_prisoners(Color::BOTH.map(total));
        }
        self.game = Game::from_position(start);
        self.restarts += 1;
        Ok(())
    }
}

/// Each side's stones, by [`Color::index`]. Unlike a [`Position`]'s, they need have no liberty.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stones([Area; 2]);

impl Stones {
    fn of(position: &Position) -> Self {
        let own = |color| position.stones().filter(move |&(_, stone)| stone == color);
        Self(Color::BOTH.map(|color| own(color).map(|(point, _)| point).collect()))
    }

    /// The stones after a node's setup, unless that leaves them as they are.
    fn changed_by(node: &Node, position: &Position) -> Option<Self> {
        SETUP.iter().find_map(|(name, _)| node.property(name))?;
        let before = Self::of(position);
        let mut after = before;
        for (name, stone) in SETUP {
            after.put(Area::read(node.properties.values(name)), stone);
        }
        (after != before).then_some(after)
    }

    fn iter(self) -> impl Iterator<Item = (Point, Color)> {
        let own = move |color: Color| self.0[color.index()].points().map(move |at| (at, color));
        Color::BOTH.into_iter().flat_map(own)
    }

    fn put(&mut self, area: Area, stone: Option<Color>) {
        for (own, color) in self.0.iter_mut().zip(Color::BOTH) {
            *own = if stone == Some(color) { own.with(area) } else { own.without(area) };
        }
    }

    /// In Go, takes off a side's stones that have no liberty, and counts them.
    fn remove_captured(&mut self, variant: Variant, color: Color) -> u32 {
        if !variant.game().has().captures {
            return 0;
        }
        let captured = Area::from_iter(go::stones_without_liberty(variant, self.iter(), color));
        self.put(captured, None);
        captured.points().count() as u32
    }
}
