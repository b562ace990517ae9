//! Proves that a position is a puzzle, and grades it by how much there is to see.

use heibai_protocol::client::{Calls, Error};
use heibai_protocol::{Info, Limits, Score, Threats};
use heibai_rules::{AnyGame, Game, GameKind, Move, Position};

use super::{Goal, MOST_EMPTIES, PROOF_NODES, Puzzle};
use crate::tactics;

const FEWEST_EMPTIES: u32 = 4;
const FEWEST_CHOICES: usize = 3;

/// The lengths of Gomoku's wins. Most are found with far fewer nodes than a try is judged with.
const WIN_PLIES: std::ops::RangeInclusive<usize> = 3..=21;
const SCREENING_NODES: u64 = PROOF_NODES / 30;

/// A defence must also survive an ordinary search, which finds the wins that need a quiet move.
const DEFENCE_NODES: u64 = 2 * PROOF_NODES;

/// In Go, the best move leads all others by so many hundredths of a point, and leaves its player
/// no further behind or ahead than this.
const GO_MARGIN: i32 = 700;
const GO_LEADS: std::ops::RangeInclusive<i32> = -500..=3000;

/// The visits of each of the two searches that compare a move in Go with all others.
#[derive(Clone, Copy)]
pub struct Depth(pub u64);

/// The puzzle at the end of a game, if there is one.
pub async fn find(
    engine: &mut impl Calls,
    game: &Game,
    depth: Depth,
) -> Result<Option<Puzzle>, Error> {
    // A puzzle has no past, so it is proved without one.
    let now = game.position();
    let variant = now.variant().with_handicap(0).unwrap_or(now.variant());
    let Ok(position) = Position::from_stones(variant, now.stones(), now.to_move()) else {
        return Ok(None);
    };
    let moves = now.legal_moves();
    if moves.len() < FEWEST_CHOICES || moves != position.legal_moves() {
        return Ok(None);
    }
    let game = &Game::from_position(position.clone());
    if variant.game() == GameKind::Gomoku {
        // What earlier searches left in the table would decide close cases.
        engine.new_game(variant).await?;
    }
    let found = match variant.game().exhaustive() {
        AnyGame::Reversi => endgame(engine, game).await?,
        AnyGame::Gomoku if tactics::five_point(&position).is_some() => None,
        AnyGame::Gomoku => match tactics::any_forced_win(engine, game, SCREENING_NODES).await? {
            Some(_) => win(engine, game).await?,
            None => defence(engine, game).await?,
        },
        AnyGame::Go => best_move(engine, game, depth).await?,
    };
    Ok(found.map(|(goal, rating, solution)| Puzzle {
        rating: (rating as u16).clamp(400, 2600) / 10 * 10,
        goal,
        position,
        solution,
    }))
}

/// The goal, the rating and the solution.
type Found = Option<(Goal, f32, Vec<Move>)>;

/// The last report on each of the best lines.
async fn best_lines(
    engine: &mut impl Calls,
    game: &Game,
    count: usize,
    limits: &Limits,
) -> Result<Vec<Info>, Error> {
    let mut lines = Vec::new();
    let mut keep = |info: &Info| {
        lines.truncate(info.rank.unwrap_or(1) - 1);
        lines.push(info.clone());
    };
    engine.analyze(game, count, limits, None, &mut keep).await?;
    Ok(lines)
}

fn centi(info: &Info) -> Option<i32> {
    if let Score::Centi(centi) = info.score? { Some(centi) } else { None }
}

/// One move alone keeps the best result: a win, or else a draw.
async fn endgame(engine: &mut impl Calls, game: &Game) -> Result<Found, Error> {
    let empties = (game.variant().points().count() - game.position().stones().count()) as u32;
    if !(FEWEST_EMPTIES..=MOST_EMPTIES).contains(&empties) {
        return Ok(None);
    }
    let lines = best_lines(engine, game, 2, &Limits::default().with_depth(empties)).await?;
    let [best, second] = &lines[..] else { return Ok(None) };
    let signs = [best, second].map(|line| centi(line).filter(|_| line.exact).map(i32::signum));
    if !matches!(signs, [Some(best), Some(second)] if best > second) {
        return Ok(None);
    }
    // What the solver left in the table would give the answer away.
    engine.new_game(game.variant()).await?;
    let glance = best_lines(engine, game, 1, &Limits::default().with_depth(1)).await?;
    let is_plain = glance.first().is_some_and(|it| it.line.first() == best.line.first());
    let rating = 100.0 + 110.0 * empties as f32 + if is_plain { 0.0 } else { 250.0 };
    Ok(Some((Goal::Endgame, rating, best.line.clone())))
}

async fn win(engine: &mut impl Calls, game: &Game) -> Result<Found, Error> {
    let any = tactics::forced_win(engine, game, Threats::ThreesAndFours, PROOF_NODES).await?;
    let by_fours = tactics::forced_win(engine, game, Threats::Fours, PROOF_NODES).await?;
    let per_ply = if by_fours.is_some() { 75.0 } else { 105.0 };
    let shortest = by_fours.into_iter().chain(any).min_by_key(Vec::len);
    let line = shortest.filter(|line| WIN_PLIES.contains(&line.len()));
    Ok(line.map(|line| (Goal::Win, 250.0 + per_ply * line.len() as f32, line)))
}

async fn defence(engine: &mut impl Calls, game: &Game) -> Result<Found, Error> {
    // With a four in hand, the defence could also come a move later.
    let makes_four = |played| {
        let mut next = game.position().clone();
        next.play(played).is_ok() && tactics::five_point(&next).is_some()
    };
    if game.position().legal_moves().into_iter().any(makes_four) {
        return Ok(None);
    }
    let threat =
        tactics::threat(engine, game, SCREENING_NODES, &mut |found| found.len() < 2).await?;
    let Some((&[point], line)) = threat.as_ref().map(|it| (&it.defences[..], it.line.moves()))
    else {
        return Ok(None);
    };
    let only = Move::Place(point);
    if tactics::refutation(engine, game, only, PROOF_NODES).await?.is_some() {
        return Ok(None);
    }
    // After a proof search, the table's size would depend on the engine's `Hash`.
    engine.new_game(game.variant()).await?;
    let limits = Limits::default().with_nodes(DEFENCE_NODES).among(vec![only]);
    let is_lost = |info: &Info| matches!(info.score, Some(Score::Mate(..0)));
    if best_lines(engine, game, 1, &limits).await?.iter().any(is_lost) {
        return Ok(None);
    }
    Ok(Some((Goal::Defence, 900.0 + 90.0 * line.len() as f32, vec![only])))
}

async fn best_move(
    engine: &mut impl Calls,
    game: &Game,
    Depth(visits): Depth,
) -> Result<Found, Error> {
    let limits = Limits::default().with_nodes(visits);
    let Some(best) = best_lines(engine, game, 1, &limits).await?.pop() else { return Ok(None) };
    let (Some(&first @ Move::Place(_)), Some(lead)) = (best.line.first(), centi(&best)) else {
        return Ok(None);
    };
    if !GO_LEADS.contains(&lead) {
        return Ok(None);
    }
    let mut others = game.position().legal_moves();
    others.retain(|&other| other != first);
    let second = best_lines(engine, game, 1, &limits.among(others)).await?;
    let Some(margin) =
        second.first().and_then(centi).map(|it| lead - it).filter(|&it| it >= GO_MARGIN)
    else {
        return Ok(None);
    };
    // A move is easy if the network sees it at once, if it captures, or if much hangs on it.
    let mut after = game.position().clone();
    let captures =
        after.play(first).is_ok() && after.stones().count() <= game.position().stones().count();
    let surprise = 1.0 - best.prior.unwrap_or(1.0).clamp(0.0, 1.0);
    let size = (margin as f32 / GO_MARGIN as f32).ln();
    let rating =
        1100.0 + 1500.0 * surprise.sqrt() - 350.0 * size - if captures { 400.0 } else { 0.0 };
    Ok(Some((Goal::Best, rating, best.line.into_iter().take(6).collect())))
}
