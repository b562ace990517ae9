//! Generates the local replies to the last move, each with its features.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::board::Board;
use super::ladder::Ladders;
use super::vertex::Vertex;

/// A feature of a local reply. The order is that of the weights file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyFeature {
    /// It is beside the last move.
    Adjacent,
    /// It is diagonal to the last move.
    Diagonal,
    /// It captures the last move's stone, which stands alone.
    CaptureStone,
    /// It captures the last move's chain.
    CaptureChain,
    /// It captures a chain that the mover's previous move left in atari.
    CaptureEarlierAtari,
    /// It saves one stone from a new atari by a capture.
    SaveStoneByCapture,
    /// It saves several stones from a new atari by a capture.
    SaveChainByCapture,
    /// It saves one stone from a new atari by extending.
    SaveStone,
    /// It saves several stones from a new atari by extending.
    SaveChain,
    /// It extends from a new atari into a ladder that works.
    FailedEscape,
    /// It gives atari to the last move's chain, which cannot extend out of it.
    AtariNoEscape,
    /// It gives atari to the last move's chain, which extends to two liberties.
    AtariToTwoLiberties,
    /// It gives atari to the last move's chain, which escapes.
    Atari,
    /// It gains liberties for one stone that is newly down to two.
    ExtendStone,
    /// It gains liberties for several stones that are newly down to two.
    ExtendChain,
    /// It captures beside a chain that is newly down to two liberties.
    SemeaiCapture,
    /// It gives an inescapable atari to a neighbour of a chain that is newly down to two liberties.
    SemeaiAtariNoEscape,
    /// It gives some other atari to such a neighbour.
    SemeaiAtari,
    /// It is the vital point of a small eye space beside the last move.
    Nakade,
    /// It leaves its own chain in atari.
    Sacrifice,
}

impl ReplyFeature {
    /// How many there are.
    pub const COUNT: usize = Self::Sacrifice as usize + 1;

    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy)]
pub struct Reply {
    pub vertex: Vertex,
    /// One bit for each [`ReplyFeature`].
    pub features: u32,
}

impl Reply {
    #[inline(always)]
    pub fn each_feature(self, mut visit: impl FnMut(usize)) {
        let mut bits = self.features;
        while bits != 0 {
            visit(bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

pub const MAX_REPLIES: usize = 24;

/// Vital points are looked for only beside a chain with at most this many liberties.
const MAX_NAKADE_LIBERTIES: u32 = 7;
/// The neighbours of a larger chain are not scanned for a capturing race, as that is slow.
const MAX_SEMEAI_CHAIN: u16 = 16;

/// Distinct empty points. They need not be legal.
#[derive(Default)]
pub struct Replies(pub ArrayVec<Reply, MAX_REPLIES>);

impl Replies {
    #[inline]
    pub fn find(&mut self, board: &Board, ladders: &mut Ladders) {
        self.0.clear();
        let ([last, previous], mover) = (board.turn.recent, board.turn.mover);
        if board.is(last, mover.opponent()) {
            self.add_neighbours(board, last);
            self.add_attacks(board, last);
            for head in board.chains_beside(last) {
                let liberties = board.liberties(head).count();
                match board.is(head, mover) & (liberties <= 2) {
                    true if liberties == 1 => self.add_rescues(board, head, ladders),
                    true => self.add_semeai_moves(board, head),
                    false => {}
                }
            }
        }
        if previous != Vertex::PASS {
            for at in board.grid.neighbours(previous) {
                let liberties = board.liberties(at);
                if (liberties.count() == 1) & !board.is(at, mover) {
                    self.add(liberties.only(), ReplyFeature::CaptureEarlierAtari);
                }
            }
        }
    }

    fn add(&mut self, vertex: Vertex, feature: ReplyFeature) {
        match self.0.iter_mut().find(|reply| reply.vertex == vertex) {
            Some(reply) => reply.features |= feature.bit(),
            None => drop(self.0.try_push(Reply { vertex, features: feature.bit() })),
        }
    }

    #[inline(always)]
    fn add_neighbours(&mut self, board: &Board, last: Vertex) {
        let (sides, corners) = (board.grid.neighbours(last), board.grid.diagonals(last));
        // Writing every point and keeping only the empty ones avoids eight unpredictable branches.
        let (mut found, mut count) = ([Reply { vertex: last, features: 0 }; 8], 0);
        for (vertices, feature) in
            [(sides, ReplyFeature::Adjacent), (corners, ReplyFeature::Diagonal)]
        {
            for vertex in vertices {
                found[count % 8] = Reply { vertex, features: feature.bit() };
                count += usize::from(board.is_empty(vertex));
            }
        }
        self.0.extend(found);
        self.0.truncate(count);

        let mover = board.turn.mover;
        if board.liberties(last).count() > MAX_NAKADE_LIBERTIES {
            return;
        }
        let is_inside =
            |at| board.is_empty(at) & board.pattern(at).may_be_in_a_small_eye(mover.opponent());
        let inside = sides
            .iter()
            .fold(Vertex::PASS, |found, &at| select_unpredictable(is_inside(at), at, found));
        if inside != Vertex::PASS
            && let Some(vital) = board.vital_point(inside, mover.opponent())
        {
            self.add(vital, ReplyFeature::Nakade);
        }
    }

    #[inline(always)]
    fn add_attacks(&mut self, board: &Board, last: Vertex) {
        let liberties = board.liberties(last);
        match liberties.count() {
            1 if board.chain_size(last) == 1 => {
                self.add(liberties.only(), ReplyFeature::CaptureStone)
            }
            1 => self.add(liberties.only(), ReplyFeature::CaptureChain),
            2 => self.add_ataris(
                board,
                last,
                [
                    ReplyFeature::AtariNoEscape,
                    ReplyFeature::AtariToTwoLiberties,
                    ReplyFeature::Atari,
                ],
            ),
            _ => {}
        }
    }

    /// `features` are for ataris after which the chain extends to one, two, and more liberties.
    fn add_ataris(&mut self, board: &Board, stone: Vertex, features: [ReplyFeature; 3]) {
        let [one, other] = board.liberties(stone).both();
        for (atari, way_out) in [(one, other), (other, one)] {
            let liberties = board.liberty_gain(board.head(stone), way_out, atari).clamp(1, 3);
            self.add(atari, features[liberties as usize - 1]);
        }
    }

    fn add_rescues(&mut self, board: &Board, head: Vertex, ladders: &mut Ladders) {
        let (by_capture, by_extending) = match board.chain_size(head) {
            1 => (ReplyFeature::SaveStoneByCapture, ReplyFeature::SaveStone),
            _ => (ReplyFeature::SaveChainByCapture, ReplyFeature::SaveChain),
        };
        for victim in board.weak_neighbours(head, 1) {
            self.add(board.liberties(victim).only(), by_capture);
        }
        let feature = if ladders.escape_fails(board, head) {
            ReplyFeature::FailedEscape
        } else {
            by_extending
        };
        self.add(board.liberties(head).only(), feature);
    }

    fn add_semeai_moves(&mut self, board: &Board, head: Vertex) {
        let (size, [one, other]) = (board.chain_size(head), board.liberties(head).both());
        for (liberty, spare) in [(one, other), (other, one)] {
            if board.liberty_gain(head, liberty, spare) >= 2 {
                self.add(
                    liberty,
                    if size == 1 { ReplyFeature::ExtendStone } else { ReplyFeature::ExtendChain },
                );
            }
        }
        if size > MAX_SEMEAI_CHAIN {
            return;
        }
        for enemy in board.weak_neighbours(head, 2) {
            match board.liberties(enemy) {
                liberties if liberties.count() == 1 => {
                    self.add(liberties.only(), ReplyFeature::SemeaiCapture)
                }
                _ => self.add_ataris(
                    board,
                    enemy,
                    [
                        ReplyFeature::SemeaiAtariNoEscape,
                        ReplyFeature::SemeaiAtari,
                        ReplyFeature::SemeaiAtari,
                    ],
                ),
            }
        }
    }
}
