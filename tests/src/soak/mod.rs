//! Plays fast games against one engine process, and sends it stops and option changes all the while.
//!
//! Any crash, hang, error, illegal move or stray answer is a panic, which names the game.

mod choices;

use std::thread;
use std::time::Duration;

use fastrand::Rng;
use heibai_protocol::{Choice, ugi::Reply};
use heibai_rules::{Game, GameKind};

use crate::{Conversation, engine};

/// Go can cycle under some rules, and games on large boards are not fast.
const MOST_PLIES: usize = 150;

/// One engine that plays both sides of game after game.
pub struct Soak {
    engine: Conversation,
    random: Rng,
    /// What has been done so far.
    pub tally: Tally,
}

/// Counts of what a [`Soak`] has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Games begun.
    pub games: usize,
    /// Those that were left unfinished for their length.
    pub abandoned: usize,
    /// Searches asked for.
    pub searches: usize,
    /// Those that were sent a `stop`.
    pub stops: usize,
    /// Options that were changed, before a search or during one.
    pub option_changes: usize,
}

impl Soak {
    /// The seed fixes the series of choices, but the engine's threads and clock do not repeat.
    pub fn start(seed: u64) -> Self {
        let engine = Conversation::start(engine().args(["--threads", "2", "--hash", "4"]));
        Self { engine, random: Rng::with_seed(seed), tally: Tally::default() }
    }

    /// The engine's process id.
    pub fn process(&self) -> u32 {
        self.engine.id()
    }

    /// Plays one game, of each kind in turn.
    pub fn play_a_game(&mut self) {
        let kind = GameKind::ALL[self.tally.games % GameKind::ALL.len()];
        let variant = choices::variant(kind, &mut self.random);
        self.engine.send(&choices::options_for(variant));
        if self.random.bool() {
            self.engine.send("uginewgame");
        }
        self.tally.games += 1;
        let mut game = Game::new(variant);
        while game.position().outcome().is_none() {
            if game.moves().len() == MOST_PLIES {
                self.tally.abandoned += 1;
                break;
            }
            self.ask_for_a_move(&game);
            match self.answer(&game) {
                Choice::Move(played) if game.play(played).is_ok() => {}
                Choice::Resign => break,
                wrong => panic!("{wrong:?} in {}", describe(&game)),
            }
        }
        // A second answer to some search would come before this one.
        self.engine.send("isready").expect("readyok");
    }

    fn ask_for_a_move(&mut self, game: &Game) {
        self.maybe_change_an_option();
        let (moves, is_stopped) =
            (game.variant().move_list(game.moves()), self.random.u8(..4) == 0);
        let limits = choices::limits(game.variant().game(), is_stopped, &mut self.random);
        self.engine.send(&format!("position startpos moves {moves}\ngo {limits}"));
        self.tally.searches += 1;
        self.maybe_change_an_option();
        if is_stopped {
            thread::sleep(Duration::from_micros(self.random.u64(..3) * self.random.u64(..300)));
            self.engine.send("stop");
            self.tally.stops += 1;
        }
    }

    fn maybe_change_an_option(&mut self) {
        if self.random.u8(..16) == 0 {
            self.engine.send(&choices::option_change(&mut self.random));
            self.tally.option_changes += 1;
        }
    }

    fn answer(&mut self, game: &Game) -> Choice {
        loop {
            let line = self.engine.line();
            match Reply::parse(&line, game.variant()) {
                Ok(Some(Reply::BestMove(choice))) => return choice,
                Ok(Some(Reply::Info(info))) => {
                    let mut position = game.position().clone();
                    let is_legal = info.line.iter().all(|&played| position.play(played).is_ok());
                    assert!(is_legal, "'{line}' in {}", describe(game));
                }
                _ => panic!("'{line}' in {}", describe(game)),
            }
        }
    }
}

fn describe(game: &Game) -> String {
    let variant = game.variant();
    format!("{variant:?} after {}", variant.move_list(game.moves()))
}
