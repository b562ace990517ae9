//! The replies that the last move calls for, each with its reasons.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::board::Board;
use super::ladder::Ladders;
use super::vertex::Vertex;

/// A reason to play a move now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    /// It is beside the last move.
    Beside,
    /// It is diagonal to the last move.
    Diagonal,
    /// It takes the last move's stone, which stands alone.
    TakeStone,
    /// It takes the last move's chain.
    TakeChain,
    /// It takes a chain that the mover's previous move left in atari.
    TakeIgnored,
    /// It saves one stone from a new atari by a capture.
    SaveStoneByCapture,
    /// It saves several stones from a new atari by a capture.
    SaveChainByCapture,
    /// It saves one stone from a new atari by extending.
    SaveStone,
    /// It saves several stones from a new atari by extending.
    SaveChain,
    /// It extends from a new atari into a ladder that works.
    RunInVain,
    /// It gives atari to the last move's chain, which cannot extend out of it.
    Trap,
    /// It gives atari to the last move's chain, which extends to two liberties.
    Chase,
    /// It gives atari to the last move's chain, which gets away.
    Atari,
    /// It gains liberties for one stone that is newly down to two.
    EaseStone,
    /// It gains liberties for several stones that are newly down to two.
    EaseChain,
    /// It captures beside a chain that is newly down to two liberties.
    EaseByCapture,
    /// It traps a neighbour of a chain that is newly down to two liberties.
    EaseByTrap,
    /// It gives some other atari to such a neighbour.
    EaseByAtari,
    /// It is the vital point of a small eye space beside the last move.
    Vital,
    /// It leaves its own chain in atari.
    Sacrifice,
}

impl Motive {
    /// How many there are.
    pub const COUNT: usize = Self::Sacrifice as usize + 1;

    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy)]
pub struct Reply {
    pub vertex: Vertex,
    /// A bit for each [`Motive`].
    pub motives: u32,
}

impl Reply {
    #[inline(always)]
    pub fn each_motive(self, mut visit: impl FnMut(usize)) {
        let mut bits = self.motives;
        while bits != 0 {
            visit(bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

pub const MOST_REPLIES: usize = 24;

/// A chain with more liberties than this does not hang on one small eye space.
const MOST_LIBERTIES_IN_DANGER: u32 = 7;
/// A race this large is not about the last move, and looking round it would take long.
const LARGEST_RACER: u16 = 16;

/// Empty points, each once. They need not be legal.
#[derive(Default)]
pub struct Replies(pub ArrayVec<Reply, MOST_REPLIES>);

impl Replies {
    #[inline]
    pub fn find(&mut self, board: &Board, ladders: &mut Ladders) {
        self.0.clear();
        let ([last, previous], mover) = (board.turn.recent, board.turn.mover);
        if board.is(last, mover.opponent()) {
            self.surround(board, last);
            self.attack(board, last);
            for head in board.chains_beside(last) {
                let liberties = board.liberties(head).count();
                match board.is(head, mover) & (liberties <= 2) {
                    true if liberties == 1 => self.save(board, head, ladders),
                    true => self.ease(board, head),
                    false => {}
                }
            }
        }
        if previous != Vertex::PASS {
            for at in board.grid.neighbours(previous) {
                let liberties = board.liberties(at);
                if (liberties.count() == 1) & !board.is(at, mover) {
                    self.add(liberties.only(), Motive::TakeIgnored);
                }
            }
        }
    }

    fn add(&mut self, vertex: Vertex, motive: Motive) {
        match self.0.iter_mut().find(|reply| reply.vertex == vertex) {
            Some(reply) => reply.motives |= motive.bit(),
            None => drop(self.0.try_push(Reply { vertex, motives: motive.bit() })),
        }
    }

    #[inline(always)]
    fn surround(&mut self, board: &Board, last: Vertex) {
        let (sides, corners) = (board.grid.neighbours(last), board.grid.diagonals(last));
        // Writing every point and keeping only the empty ones spares eight hard branches.
        let (mut found, mut count) = ([Reply { vertex: last, motives: 0 }; 8], 0);
        for (vertices, motive) in [(sides, Motive::Beside), (corners, Motive::Diagonal)] {
            for vertex in vertices {
                found[count % 8] = Reply { vertex, motives: motive.bit() };
                count += usize::from(board.is_empty(vertex));
            }
        }
        self.0.extend(found);
        self.0.truncate(count);

        let mover = board.turn.mover;
        if board.liberties(last).count() > MOST_LIBERTIES_IN_DANGER {
            return;
        }
        let is_inside =
            |at| board.is_empty(at) & board.ring(at).may_be_in_a_small_eye(mover.opponent());
        let inside = sides
            .iter()
            .fold(Vertex::PASS, |found, &at| select_unpredictable(is_inside(at), at, found));
        if inside != Vertex::PASS
            && let Some(vital) = board.vital_point(inside, mover.opponent())
        {
            self.add(vital, Motive::Vital);
        }
    }

    #[inline(always)]
    fn attack(&mut self, board: &Board, last: Vertex) {
        let liberties = board.liberties(last);
        match liberties.count() {
            1 if board.chain_size(last) == 1 => self.add(liberties.only(), Motive::TakeStone),
            1 => self.add(liberties.only(), Motive::TakeChain),
            2 => self.add_ataris(board, last, [Motive::Trap, Motive::Chase, Motive::Atari]),
            _ => {}
        }
    }

    /// The motives are for ataris that leave the chain one, two and more liberties when it extends.
    fn add_ataris(&mut self, board: &Board, stone: Vertex, motives: [Motive; 3]) {
        let [one, other] = board.liberties(stone).both();
        for (atari, way_out) in [(one, other), (other, one)] {
            let liberties = board.rough_gain(board.head(stone), way_out, atari).clamp(1, 3);
            self.add(atari, motives[liberties as usize - 1]);
        }
    }

    fn save(&mut self, board: &Board, head: Vertex, ladders: &mut Ladders) {
        let (by_capture, by_extending) = match board.chain_size(head) {
            1 => (Motive::SaveStoneByCapture, Motive::SaveStone),
            _ => (Motive::SaveChainByCapture, Motive::SaveChain),
        };
        for victim in board.weak_neighbours(head, 1) {
            self.add(board.liberties(victim).only(), by_capture);
        }
        let motive =
            if ladders.catches_runner(board, head) { Motive::RunInVain } else { by_extending };
        self.add(board.liberties(head).only(), motive);
    }

    fn ease(&mut self, board: &Board, head: Vertex) {
        let (size, [one, other]) = (board.chain_size(head), board.liberties(head).both());
        for (liberty, spare) in [(one, other), (other, one)] {
            if board.rough_gain(head, liberty, spare) >= 2 {
                self.add(liberty, if size == 1 { Motive::EaseStone } else { Motive::EaseChain });
            }
        }
        if size > LARGEST_RACER {
            return;
        }
        for rival in board.weak_neighbours(head, 2) {
            match board.liberties(rival) {
                liberties if liberties.count() == 1 => {
                    self.add(liberties.only(), Motive::EaseByCapture)
                }
                _ => self.add_ataris(
                    board,
                    rival,
                    [Motive::EaseByTrap, Motive::EaseByAtari, Motive::EaseByAtari],
                ),
            }
        }
    }
}
