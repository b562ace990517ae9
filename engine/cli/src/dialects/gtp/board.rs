//! The GTP commands that set up the board, and put moves on it.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use heibai_protocol::gtp::{capitals, game_name};
use heibai_records::{Collection, Hints};
use heibai_rules::{Color, Game, GameKind, Komi, Move, Position, Variant, go};

use super::{Gtp, GtpClock};
use crate::dialects::point_list;

const ILLEGAL_MOVE: &str = "illegal move";
const BAD_VERTEX_LIST: &str = "bad vertex list";
const BAD_STONE_COUNT: &str = "invalid number of stones";

impl Gtp {
    pub(super) fn set_size(&mut self, size: u32) -> Result<()> {
        let resized =
            size.try_into().ok().and_then(|size| self.session.variant().with_size(size).ok());
        self.clear_as(resized.context("unacceptable size")?);
        Ok(())
    }

    /// Naming the game that is being played keeps its board, rules and komi.
    pub(super) fn set_game(&mut self, name: &str) -> Result<()> {
        let game = name.parse().ok().filter(|&game| game_name(game).is_some());
        let (game, current) = (game.context("unsupported game")?, self.session.variant());
        self.clear_as(if game == current.game() { current } else { Variant::new(game) });
        Ok(())
    }

    /// Keeps the komi and the moves. KGS writes `new_zealand`.
    pub(super) fn set_rules(&mut self, name: &str) -> Result<()> {
        let old = self.session.variant();
        self.replay_as(old.with_rules(&name.replace('_', "-"))?.with_komi(old.komi())?)
    }

    fn replay_as(&mut self, variant: Variant) -> Result<()> {
        let old = &self.session.game;
        let mut start =
            Position::from_stones(variant, old.start().stones(), old.start().to_move())?;
        if let (Position::Go(new), Position::Go(old)) = (&start, old.start()) {
            let prisoners = Color::BOTH.map(|color| old.prisoners(color));
            start = Position::Go(new.clone().with_prisoners(prisoners));
        }
        let mut game = Game::from_position(start);
        for (position, played) in old.history() {
            go::set_turn(&mut game, position.to_move());
            game.play(played).map_err(|_| anyhow!("a move so far is illegal under those rules"))?;
        }
        go::set_turn(&mut game, old.position().to_move());
        self.session.game = game;
        Ok(())
    }

    /// Any komi must be accepted, and one beyond the limit decides a game just as the limit does.
    pub(super) fn set_komi(&mut self, points: f32) -> Result<()> {
        const BEYOND_ANY_BOARD: f32 = 1000.0;
        let komi = Komi::from_points(points.clamp(-BEYOND_ANY_BOARD, BEYOND_ANY_BOARD));
        let komi = komi.context("syntax error: the komi is not a number")?;
        if self.session.variant().game().has().komi {
            go::set_komi(&mut self.session.game, komi)?;
        }
        Ok(())
    }

    pub(super) fn clear_board(&mut self) {
        self.clear_as(self.session.variant());
    }

    fn clear_as(&mut self, variant: Variant) {
        self.begin(Game::new(variant.with_handicap(0).unwrap_or(variant)));
        self.clocks = self.clocks.map(GtpClock::restarted);
    }

    fn begin(&mut self, game: Game) {
        self.session.warm_up(game.variant());
        self.undo_points = (0..game.moves().len()).collect();
        (self.session.game, self.free_handicap) = (game, None);
    }

    pub(super) fn fixed_handicap(&mut self, stones: u32) -> Result<String> {
        self.require_empty_board()?;
        let most = go::most_fixed_stones(self.session.variant().size());
        ensure!(stones <= most.into(), BAD_STONE_COUNT);
        self.place_free_handicap(stones)
    }

    /// The engine may place fewer stones than were asked for, and does past the largest handicap.
    pub(super) fn place_free_handicap(&mut self, stones: u32) -> Result<String> {
        self.require_empty_board()?;
        let variant = self.session.variant();
        ensure!((2..u32::from(variant.size()).pow(2)).contains(&stones), BAD_STONE_COUNT);
        let variant = variant.with_handicap(stones.try_into().unwrap_or(u8::MAX))?;
        self.begin(Game::new(variant));
        Ok(capitals(&point_list(variant, go::handicap_points(variant))))
    }

    pub(super) fn set_free_handicap(&mut self, stones: &[Move]) -> Result<()> {
        self.require_empty_board()?;
        let variant = self.session.variant();
        let point =
            |played: &Move| if let Move::Place(point) = *played { Some(point) } else { None };
        let points: BTreeSet<_> = stones.iter().filter_map(point).collect();
        let is_in_range = (2..variant.points().count()).contains(&points.len());
        ensure!(is_in_range && points.len() == stones.len(), BAD_VERTEX_LIST);
        let variant = variant.with_handicap(points.len().try_into().unwrap_or(u8::MAX))?;
        let stones = points.into_iter().map(|point| (point, Color::Black));
        self.begin(Game::from_position(Position::from_stones(variant, stones, Color::White)?));
        self.free_handicap = Some(variant.handicap());
        Ok(())
    }

    /// Sabaki sends any position's black stones as a handicap, and then plays the white ones. No
    /// handicap game starts with two white stones in a row, so White is then owed no points.
    fn update_handicap(&mut self) -> Result<()> {
        let Some(stones) = self.free_handicap else { return Ok(()) };
        let is_white_stone = |(position, played): &(&Position, Move)| {
            position.to_move() == Color::White && *played != Move::Pass
        };
        let is_set_up = self.session.game.history().take(2).filter(is_white_stone).count() == 2;
        let variant = self.session.variant().with_handicap(if is_set_up { 0 } else { stones })?;
        if variant == self.session.variant() { Ok(()) } else { self.replay_as(variant) }
    }

    fn require_empty_board(&self) -> Result<()> {
        ensure!(self.session.position().stones().next().is_none(), "board not empty");
        Ok(())
    }

    /// The response has no room for the cause of a failure, so that goes to standard error.
    pub(super) fn load(&mut self, file: &str, before_move: Option<usize>) -> Result<()> {
        let game = read_game(file, before_move).map_err(|cause| {
            let _ = writeln!(io::stderr(), "loadsgf: {cause}");
            anyhow!("cannot load file")
        })?;
        self.begin(game);
        Ok(())
    }

    /// Gives `color` the turn. In Reversi that takes a forced pass, which may have been left out.
    pub(super) fn give_turn(&mut self, color: Color) -> Result<()> {
        let game = &mut self.session.game;
        if !go::set_turn(game, color) && game.position().outcome().is_none() {
            ensure!(game.position().must_pass(), "it is not {color}'s turn");
            game.play(Move::Pass)?;
        }
        Ok(())
    }

    /// Takes back what was played after the first `plies`, and gives the turn back.
    pub(super) fn go_back(&mut self, plies: usize, turn: Color) {
        self.session.game.truncate(plies);
        go::set_turn(&mut self.session.game, turn);
    }

    pub(super) fn play(&mut self, color: Color, played: Move) -> Result<()> {
        let (plies, turn) = (self.session.game.moves().len(), self.session.position().to_move());
        self.give_turn(color).context(ILLEGAL_MOVE)?;
        // Controllers made for Go see a game as over only after two passes.
        let is_idle = !self.session.variant().game().has().free_pass
            && played == Move::Pass
            && self.session.position().outcome().is_some();
        if !is_idle && self.session.game.play(played).is_err() {
            self.go_back(plies, turn);
            return Err(anyhow!(ILLEGAL_MOVE));
        }
        self.undo_points.push(plies);
        self.update_handicap()
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        self.session.game.truncate(self.undo_points.pop().context("cannot undo")?);
        self.update_handicap()
    }
}

fn read_game(file: &str, before_move: Option<usize>) -> Result<Game> {
    // To the reader `-` is standard input, where our commands come from.
    let path = if file == "-" { Path::new("./-") } else { Path::new(file) };
    let hints = Hints::from(GameKind::Go);
    let tree = Collection::open(path, &hints)?.game(0)?;
    let game = tree.variant().game();
    ensure!(game == GameKind::Go, "{file} holds a game of {game}");
    Ok(before_move.map_or_else(|| tree.game(), |number| tree.game_before_move(number.max(1))))
}
