//! A position with as much of its past as the input features and superko need.

use arrayvec::ArrayVec;
use heibai_rules::go::{KoRule, Scoring};
use heibai_rules::{Color, Game, Komi, Move, Variant};

use super::board::{Board, LARGEST_SIZE, Vertex, VertexSet, mix, vertex};

/// The networks see this many of the latest moves.
const MOVES_SEEN: usize = 5;

/// A Go position as a network is shown it. Playing a move takes well under a microsecond.
#[derive(Clone)]
pub struct State {
    pub(super) variant: Variant,
    /// The board now, one move ago, and two moves ago.
    pub(super) boards: [Board; 3],
    pub(super) to_move: Color,
    /// The latest moves that alternate and follow the last end of play, the latest first.
    pub(super) recent: ArrayVec<Move, MOVES_SEEN>,
    /// In a row, without limit.
    pub(super) passes: u32,
    /// Black's stones less White's, on the board or captured.
    stones_played: f32,
    /// Under superko, the key of each position so far. Under simple ko, of each that a side
    /// passed in: KataGo ends play when a side passes in the same position again.
    keys: Vec<u64>,
    ever_occupied: VertexSet,
}

impl State {
    /// The end of a game, if that is Go on a board that a network can take.
    pub fn of(game: &Game) -> Option<Self> {
        let (start, variant) = (game.start().as_go()?, game.variant());
        let board = (variant.size() <= LARGEST_SIZE).then(|| Board::empty(variant.size()))?;
        let [by_black, by_white] = Color::BOTH.map(|taker| start.prisoners(taker) as f32);
        let mut state = Self {
            variant,
            boards: [board.clone(), board.clone(), board],
            to_move: game.start().to_move(),
            recent: ArrayVec::new(),
            passes: 0,
            stones_played: by_white - by_black,
            keys: Vec::new(),
            ever_occupied: VertexSet::default(),
        };
        game.start().stones().for_each(|(point, color)| state.place(vertex(point), color));
        // A game may start in the middle of another.
        (state.boards[0].ko, state.passes) = (start.ko().map(vertex), start.passes().into());
        for (position, played) in game.history() {
            state.set_turn(position.to_move());
            state.play(played);
        }
        state.set_turn(game.position().to_move());
        Some(state)
    }

    /// The board's size, the rules and the komi.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Changes the komi, and keeps the moves.
    pub fn set_komi(&mut self, komi: Komi) {
        self.variant = self.variant.with_komi(komi).unwrap_or(self.variant);
    }

    /// The side whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Whether the last two moves were passes that ended play.
    pub fn is_over(&self) -> bool {
        self.passes > 0 && self.passes.is_multiple_of(2)
    }

    /// Plays a legal move.
    pub fn play(&mut self, played: Move) {
        if self.has_superko() || played == Move::Pass {
            self.keys.push(self.ko_key(self.boards[0].key, self.to_move));
        }
        let [now, before, earlier] = &mut self.boards;
        earlier.clone_from(before);
        before.clone_from(now);
        self.recent.truncate(if self.passes >= 2 { 1 } else { MOVES_SEEN - 1 });
        self.recent.insert(0, played);
        match played {
            Move::Place(point) => {
                self.place(vertex(point), self.to_move);
                self.passes = 0;
            }
            Move::Pass => (self.passes, self.boards[0].ko) = (self.passes + 1, None),
        }
        self.to_move = self.to_move.opponent();
    }

    /// The same board as if it had been set up, with this side to move. Superko still holds.
    pub fn forget_moves(&mut self, to_move: Color) {
        self.set_turn(to_move);
        self.recent.clear();
        self.passes = 0;
        if !self.has_superko() {
            self.keys.clear();
        }
    }

    /// Equal for states that have the same legal moves and that differ only in the order of play.
    pub fn key(&self) -> u64 {
        let board = &self.boards[0];
        let banned = board.vertices().filter(|&at| board.is_empty(at) && self.is_ko_banned(at));
        let parts = [
            self.variant.size().into(),
            self.variant.rules() as u64,
            self.to_move as u64,
            self.mover_komi().to_bits().into(),
            self.passes.min(2).into(),
            self.pass_ends_play().into(),
        ];
        parts.into_iter().chain(banned.map(|at| at as u64)).fold(board.key, |key, it| mix(key ^ it))
    }

    pub(crate) fn has_superko(&self) -> bool {
        self.variant.rules().ko_rule() != KoRule::Simple
    }

    /// What the rules add to the mover's area. Territory scoring is area scoring in which each
    /// stone played costs a point.
    pub(super) fn mover_komi(&self) -> f32 {
        let by_territory = self.variant.rules().scoring() == Scoring::Territory;
        let white =
            self.variant.white_bonus() + if by_territory { self.stones_played } else { 0.0 };
        if self.to_move == Color::White { white } else { -white }
    }

    pub(super) fn pass_ends_play(&self) -> bool {
        let key = self.ko_key(self.boards[0].key, self.to_move);
        self.passes > 0 || !self.has_superko() && self.keys.contains(&key)
    }

    /// Whether the rules on suicide forbid a stone on this empty vertex.
    pub(super) fn is_illegal_suicide(&self, at: Vertex) -> bool {
        let board = &self.boards[0];
        board.is_suicide(at, self.to_move)
            && (!self.variant.rules().allows_suicide()
                || board.chains_beside(at, self.to_move).is_empty())
    }

    /// Whether ko or superko forbids a stone on this empty vertex.
    pub(super) fn is_ko_banned(&self, at: Vertex) -> bool {
        let (board, mover) = (&self.boards[0], self.to_move);
        board.ko == Some(at)
            || self.has_superko()
                && (self.ever_occupied.contains(at) || board.is_suicide(at, mover))
                && !self.is_illegal_suicide(at)
                && self.keys.contains(&self.ko_key(board.key_after(at, mover), mover.opponent()))
    }

    fn ko_key(&self, board_key: u64, to_move: Color) -> u64 {
        let counts_turn = self.variant.rules().ko_rule() != KoRule::Positional;
        if counts_turn && to_move == Color::White { !board_key } else { board_key }
    }

    fn set_turn(&mut self, color: Color) {
        if std::mem::replace(&mut self.to_move, color) != color {
            self.boards[0].ko = None;
            self.recent.clear();
        }
    }

    fn place(&mut self, at: Vertex, color: Color) {
        self.boards[0].play(at, color);
        self.ever_occupied.insert(at);
        self.stones_played += if color == Color::Black { 1.0 } else { -1.0 };
    }
}
