//! Tests of whole sessions: `crossing`, `clocks`, `history` and `versions` with no sockets, the
//! rest on loopback.

mod clocks;
mod crossing;
mod decoding;
mod games;
mod history;
mod intruders;
mod link_errors;
mod loopback;
mod openings;
mod pair;
mod relay;
mod versions;

use heibai_rules::{Color, GameKind, Move, Variant};

use crate::{Act, Code, Table, Terms};

fn code() -> Code {
    "open sesame".parse().unwrap()
}

/// The game on a small board. The host has Black.
fn terms(game: GameKind) -> Terms {
    let variant = Variant::new(game);
    let variant = if game == GameKind::Reversi { variant } else { variant.with_size(5).unwrap() };
    Terms::new(variant, Color::Black)
}

fn named(table: &Table, name: &str) -> Act {
    Act::Play(table.terms().variant.parse_move(name).unwrap())
}

fn moves(table: &Table) -> String {
    table.terms().variant.move_list(table.round().game().moves())
}

/// Any legal move. Go is brought to its end by passing after 30 moves.
fn any_move(table: &Table, random: &mut fastrand::Rng) -> Move {
    let game = table.round().game();
    let is_long = game.variant().game() == GameKind::Go && game.moves().len() >= 30;
    let stones = game.position().legal_moves().into_iter().filter(|&at| at != Move::Pass);
    random.choice(stones.filter(|_| !is_long).collect::<Vec<_>>()).unwrap_or(Move::Pass)
}
