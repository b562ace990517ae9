//! Which chains can be captured in a ladder, as the networks were taught it.
//!
//! A chain is in a ladder if it is captured by a series of ataris, whatever it does in reply. A
//! ladder that depends on a ko does not count.

use arrayvec::ArrayVec;
use heibai_rules::Color;

use super::board::{Board, Cell, Vertex, VertexSet, neighbours};

/// A ladder that takes more moves than this to read is taken to fail.
const MOST_NODES: u32 = 25_000;

#[derive(Clone, Copy, Default)]
pub struct Ladders {
    /// The stones that are in atari and cannot escape, or that have two liberties and can be
    /// captured by starting a ladder.
    pub stones: VertexSet,
    /// For each colour, the ataris that start a ladder against one of its chains.
    pub ataris: [VertexSet; 2],
}

impl Ladders {
    pub fn of(board: &Board) -> Self {
        let (mut ladders, mut boards) = (Self::default(), Vec::new());
        let longest = board.vertices().count() * 3 / 2;
        for target in board.vertices().filter(|&at| board.head(at) == at) {
            let Cell::Stone(defender) = board.cell(target) else { continue };
            let mut is_captured_after = |atari: Option<Vertex>| {
                boards.clear();
                boards.push(board.clone());
                atari.into_iter().for_each(|at| boards[0].play(at, defender.opponent()));
                boards[0].ko = None;
                let mut reader =
                    Reader { boards: &mut boards, target, defender, longest, nodes: 0 };
                reader.defender_loses(0) && reader.nodes < MOST_NODES
            };
            let is_captured = match board.liberty_count(target) {
                1 => is_captured_after(None),
                2 => {
                    let legal = |&at: &Vertex| is_legal(board, at, defender.opponent());
                    let ataris = board.liberties(target).filter(legal);
                    let working = ataris.filter(|&at| is_captured_after(Some(at)));
                    working.map(|at| ladders.ataris[defender.index()].insert(at)).count() > 0
                }
                _ => false,
            };
            if is_captured {
                board.chain(target).for_each(|stone| _ = ladders.stones.insert(stone));
            }
        }
        ladders
    }
}

struct Reader<'a> {
    /// The board at each ply of the line that is being read.
    boards: &'a mut Vec<Board>,
    target: Vertex,
    defender: Color,
    /// A line of this many plies is a cycle from which the defender does not get out.
    longest: usize,
    nodes: u32,
}

impl Reader<'_> {
    fn defender_loses(&mut self, ply: usize) -> bool {
        let board = &self.boards[ply];
        if board.liberty_count(self.target) > 1 || board.ko.is_some() {
            return false;
        }
        let mut escapes: Vec<_> = board.liberties(self.target).take(1).collect();
        for enemy in self.attackers_in_atari(board) {
            escapes.extend(board.liberties(enemy).next().filter(|at| !escapes.contains(at)));
        }
        escapes
            .into_iter()
            .all(|at| !self.play(ply, at, self.defender) || self.attacker_wins(ply + 1))
    }

    fn attacker_wins(&mut self, ply: usize) -> bool {
        let board = &self.boards[ply];
        match board.liberty_count(self.target) {
            _ if ply >= self.longest => return true,
            2 if self.nodes < MOST_NODES => {}
            liberties => return liberties < 2,
        }
        let mut ataris: ArrayVec<_, 2> = board.liberties(self.target).take(2).collect();
        if self.is_dead_in_double_ko(board, &ataris) {
            return true;
        }
        // The side on which the defender would gain more is the one to block.
        let room = |at| neighbours(at).into_iter().filter(|&next| board.is_empty(next)).count();
        ataris.sort_by_key(|&at| std::cmp::Reverse(room(at)));
        let attacker = self.defender.opponent();
        ataris.into_iter().any(|at| self.play(ply, at, attacker) && self.defender_loses(ply + 1))
    }

    /// Both liberties are kos that the attacker can take, and connecting either gains nothing.
    fn is_dead_in_double_ko(&self, board: &Board, liberties: &[Vertex]) -> bool {
        let is_lost_ko = |&at: &Vertex| {
            let walled = neighbours(at).map(|next| board.cell(next));
            if !walled.iter().all(|&it| it == Cell::Border || it == Cell::Stone(self.defender)) {
                return false;
            }
            let (mut taken, mut connected) = (board.clone(), board.clone());
            taken.play(at, self.defender.opponent());
            connected.play(at, self.defender);
            taken.ko.is_some() && (connected.is_empty(at) || connected.liberty_count(at) <= 2)
        };
        liberties.iter().all(is_lost_ko) && self.attackers_in_atari(board).next().is_none()
    }

    /// Stones beside the target whose capture would give it a liberty.
    fn attackers_in_atari(&self, board: &Board) -> impl Iterator<Item = Vertex> {
        let around = board.chain(self.target).flat_map(neighbours);
        around.filter(|&at| board.has(at, self.defender.opponent()) && board.liberty_count(at) == 1)
    }

    /// Makes the board of the next ply, if the move is legal.
    fn play(&mut self, ply: usize, at: Vertex, color: Color) -> bool {
        if !is_legal(&self.boards[ply], at, color) {
            return false;
        }
        self.boards.truncate(ply + 1);
        self.boards.extend_from_within(ply..);
        self.boards[ply + 1].play(at, color);
        self.nodes += 1;
        true
    }
}

/// A suicide never helps either side of a ladder.
fn is_legal(board: &Board, at: Vertex, color: Color) -> bool {
    board.ko != Some(at) && !board.is_suicide(at, color)
}
