//! Self-play games, and their file format.

use fastrand::Rng;
use heibai_rules::{Game, GameKind, Move, Point, Variant};
use heibai_search::go_training::{Model, Parameters, TrainingSearcher, random_opening};

pub const TREE_BYTES: usize = 16 << 20;
/// A move with less than this share of the best move's visits is not a target.
const MIN_SHARE: f32 = 0.05;
const PASS_BYTE: u8 = u8::MAX;

/// The reward is mostly for the score, so that a decided game still gives useful targets.
fn parameters() -> Parameters {
    Parameters { score_share: 0.6, ..Parameters::best() }
}

/// A finished game.
pub struct Record {
    pub size: u8,
    pub turns: Vec<Turn>,
}

pub struct Turn {
    pub played: Move,
    /// The policy target: moves with their shares of the visits. Empty for a random move or a pass.
    pub targets: Vec<(Move, f32)>,
}

pub fn start(size: u8) -> Game {
    Game::new(Variant::new(GameKind::Go).with_size(size).expect("training uses real sizes"))
}

/// A game of twice as many moves as points is stuck in a ko, and counts as finished.
pub fn is_finished(game: &Game) -> bool {
    game.position().outcome().is_some() || game.moves().len() >= 2 * game.variant().points().count()
}

pub fn play_game(model: &Model, size: u8, playouts: u64, rng: &mut Rng) -> Record {
    let mut game = random_opening(start(size), rng);
    game.truncate(rng.usize(1..=game.moves().len()));
    let mut turns: Vec<_> =
        game.moves().iter().map(|&played| Turn { played, targets: Vec::new() }).collect();
    let mut searcher = TrainingSearcher::new(model, parameters(), TREE_BYTES, rng.fork());
    while !is_finished(&game) {
        let visits = searcher.search(&game, playouts).visits;
        let (played, most) = visits[0];
        let share = |&(target, count): &(Move, u32)| (target, count as f32 / most.max(1) as f32);
        let targets = visits.iter().map(share).filter(|&(target, share)| {
            played != Move::Pass && target != Move::Pass && share >= MIN_SHARE
        });
        turns.push(Turn { played, targets: targets.take(u8::MAX.into()).collect() });
        game.play(played).expect("the search plays legal moves");
    }
    Record { size, turns }
}

impl Record {
    /// Visits the position before each searched move, with that move's turn.
    pub fn replay(&self, mut visit: impl FnMut(&Game, &Turn)) {
        let mut game = start(self.size);
        for turn in &self.turns {
            if !turn.targets.is_empty() {
                visit(&game, turn);
            }
            if game.play(turn.played).is_err() {
                return;
            }
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let place = |played| {
            if let Move::Place(at) = played { [at.column, at.row] } else { [PASS_BYTE; 2] }
        };
        let mut bytes = vec![self.size];
        bytes.extend((self.turns.len() as u16).to_le_bytes());
        for Turn { played, targets } in &self.turns {
            bytes.extend(place(*played).into_iter().chain([targets.len() as u8]));
            for &(target, share) in targets {
                bytes.extend(place(target).into_iter().chain([(share * 255.0) as u8]));
            }
        }
        bytes
    }

    /// `None` if the bytes are cut short.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let [size, low, high] = take(&mut bytes)?;
        let turns = (0..u16::from_le_bytes([low, high])).map(|_| read_turn(&mut bytes));
        let turns: Vec<_> = turns.collect::<Option<_>>()?;
        let is_real = GameKind::Go.sizes().contains(&size);
        is_real.then_some(Self { size, turns })
    }
}

fn read_turn(bytes: &mut &[u8]) -> Option<Turn> {
    let mut read_move = || {
        let [column, row, number] = take(bytes)?;
        Some((
            if column == PASS_BYTE { Move::Pass } else { Move::Place(Point::new(column, row)) },
            number,
        ))
    };
    let (played, count) = read_move()?;
    let targets: Vec<_> = (0..count).map(|_| read_move()).collect::<Option<_>>()?;
    let total: f32 = targets.iter().map(|&(_, share)| f32::from(share)).sum();
    Some(Turn {
        played,
        targets: targets.iter().map(|&(it, share)| (it, f32::from(share) / total)).collect(),
    })
}

fn take(bytes: &mut &[u8]) -> Option<[u8; 3]> {
    bytes.split_off(..3)?.try_into().ok()
}
