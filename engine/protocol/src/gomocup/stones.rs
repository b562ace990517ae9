//! A position as the dialect has it: the engine's stones and its opponent's, with no colours.

use std::fmt;
use std::str::FromStr;

use heibai_rules::{Color, Game, Move, Point, Position, RuleSet, Variant};

use super::{point_name, read_numbers};
use crate::Error;

/// Whose a stone is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The engine's.
    Own = 1,
    /// Its opponent's.
    Opponent = 2,
}

/// A stone on the board. It reads and displays as `x,y,owner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stone {
    /// Where it is.
    pub point: Point,
    /// Whose it is.
    pub owner: Owner,
}

impl FromStr for Stone {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let [x, y, field] = read_numbers(text, "stone")?;
        let owner = [Owner::Own, Owner::Opponent].into_iter().find(|&owner| owner as u8 == field);
        let owner = owner.ok_or_else(|| Error::invalid("stone of player 1 or 2", text))?;
        Ok(Self { point: Point::new(x, y), owner })
    }
}

impl fmt::Display for Stone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", point_name(self.point), self.owner as u8)
    }
}

impl Stone {
    /// A game's stones for the side to move, in the order of play: many engines go by that alone.
    /// `None` if the game has a start that taking turns cannot reach.
    pub(crate) fn all_of(game: &Game) -> Option<Vec<Self>> {
        let (start, own) = (game.start(), game.position().to_move());
        let stone = |point, color| Self {
            point,
            owner: if color == own { Owner::Own } else { Owner::Opponent },
        };
        let [black, white] = Color::BOTH.map(|color| {
            let points = game.variant().points().filter(|&at| start.stone(at) == Some(color));
            points.map(|point| stone(point, color)).collect::<Vec<_>>()
        });
        if black.len() != white.len() + start.to_move().index() {
            return None;
        }
        let played = game.history().filter_map(|(before, played)| match played {
            Move::Place(point) => Some(stone(point, before.to_move())),
            Move::Pass => None,
        });
        Some(by_turns(&black, &white).into_iter().chain(played).collect())
    }
}

/// A game that ends in these stones, with the engine to move. It has them as its moves where they
/// can be played by turns, since an opening book knows only such games, and otherwise as its start.
pub fn game_of(stones: &[Stone], variant: Variant) -> Result<Game, Error> {
    let position = position_of(stones, variant)?;
    let [black, white] = Color::BOTH.map(|color| {
        let points = stones.iter().map(|stone| stone.point);
        points.filter(|&at| position.stone(at) == Some(color)).map(Move::Place).collect::<Vec<_>>()
    });
    let mut game = Game::new(variant);
    let is_played = game.play_all(&by_turns(&black, &white)).is_ok();
    Ok(if is_played && *game.position() == position { game } else { Game::from_position(position) })
}

fn by_turns<T: Copy>(black: &[T], white: &[T]) -> Vec<T> {
    (0..black.len())
        .flat_map(|turn| [black.get(turn), white.get(turn)])
        .flatten()
        .copied()
        .collect()
}

fn position_of(stones: &[Stone], variant: Variant) -> Result<Position, Error> {
    let [own, opponent] = if is_black(stones, variant.rules()) { ["x", "o"] } else { ["o", "x"] };
    let letter = |point| {
        let stone = stones.iter().find(|stone| stone.point == point)?;
        Some(if stone.owner == Owner::Own { own } else { opponent })
    };
    let cells: Vec<_> = variant.points().map(letter).collect();
    let run = |run: &[Option<&str>]| run[0].map_or_else(|| run.len().to_string(), str::to_owned);
    let row = |row: &[Option<&str>]| row.chunk_by(|a, b| a.or(*b).is_none()).map(run).collect();
    let rows: Vec<String> = cells.chunks(variant.size().into()).map(row).collect();
    Ok(Position::from_fen(variant, &format!("{} {own}", rows.join("/")))?)
}

/// Whether the engine is Black. The counts tell that in any order. In Renju the order is promised
/// to be that of play, and so also tells after a pass.
fn is_black(stones: &[Stone], rules: RuleSet) -> bool {
    let own = stones.iter().filter(|stone| stone.owner == Owner::Own).count();
    let opponent = stones.len() - own;
    let counts_fit = opponent == own || opponent == own + 1;
    let take_turns = stones.array_windows().all(|[one, next]| one.owner != next.owner);
    match stones.first() {
        Some(first) if rules == RuleSet::Renju && (take_turns || !counts_fit) => {
            first.owner == Owner::Own
        }
        _ => own >= opponent,
    }
}
