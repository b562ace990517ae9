//! Games of the search against itself, and the bytes that they are kept in.

use fastrand::Rng;
use heibai_rules::{Game, GameKind, Move, Point, Variant};
use heibai_search::go_training::{Model, Recipe, Sparring, random_opening};

pub const TREE_BYTES: usize = 16 << 20;
/// A move with less than this share of the best one's visits is not kept.
const LEAST_SHARE: f32 = 0.05;
const PASS_BYTE: u8 = u8::MAX;

/// Play is mostly for points, so that a decided game still teaches.
const RECIPE: Recipe = Recipe { share_for_points: 0.6, ..Recipe::BEST };

/// A finished game.
pub struct Record {
    pub size: u8,
    pub turns: Vec<Turn>,
}

pub struct Turn {
    pub played: Move,
    /// The moves that the search liked, each with its share. None for a random move or a pass.
    pub liked: Vec<(Move, f32)>,
}

pub fn start(size: u8) -> Game {
    Game::new(Variant::new(GameKind::Go).with_size(size).expect("training uses real sizes"))
}

/// Games that go on this long are in a ko that playouts cannot end.
pub fn is_finished(game: &Game) -> bool {
    game.position().outcome().is_some() || game.moves().len() >= 2 * game.variant().points().count()
}

pub fn play_game(model: &Model, size: u8, playouts: u64, rng: &mut Rng) -> Record {
    let mut game = random_opening(start(size), rng);
    game.truncate(rng.usize(1..=game.moves().len()));
    let mut turns: Vec<_> =
        game.moves().iter().map(|&played| Turn { played, liked: Vec::new() }).collect();
    let mut sparring = Sparring::new(model, RECIPE, TREE_BYTES, rng.fork());
    while !is_finished(&game) {
        let visits = sparring.think(&game, playouts).visits;
        let (played, most) = visits[0];
        let share = |&(liked, count): &(Move, u32)| (liked, count as f32 / most.max(1) as f32);
        let liked = visits.iter().map(share).filter(|&(liked, share)| {
            played != Move::Pass && liked != Move::Pass && share >= LEAST_SHARE
        });
        turns.push(Turn { played, liked: liked.take(u8::MAX.into()).collect() });
        game.play(played).expect("the search plays legal moves");
    }
    Record { size, turns }
}

impl Record {
    /// The game before each move that was searched, with that move's turn.
    pub fn replay(&self, mut visit: impl FnMut(&Game, &Turn)) {
        let mut game = start(self.size);
        for turn in &self.turns {
            if !turn.liked.is_empty() {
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
        for Turn { played, liked } in &self.turns {
            bytes.extend(place(*played).into_iter().chain([liked.len() as u8]));
            for &(liked, share) in liked {
                bytes.extend(place(liked).into_iter().chain([(share * 255.0) as u8]));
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
    let liked: Vec<_> = (0..count).map(|_| read_move()).collect::<Option<_>>()?;
    let total: f32 = liked.iter().map(|&(_, share)| f32::from(share)).sum();
    Some(Turn {
        played,
        liked: liked.iter().map(|&(it, share)| (it, f32::from(share) / total)).collect(),
    })
}

fn take(bytes: &mut &[u8]) -> Option<[u8; 3]> {
    bytes.split_off(..3)?.try_into().ok()
}
