//! The command line of `match`, and the settings that it stands for.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches};
use heibai_arena::{Allowance, Entrant, Judge, Openings, Settings, Shard, TimeControl};
use heibai_protocol::client::Engine;
use heibai_rules::{CodePath, Game, Point, Variant};
use heibai_search::Searcher;

use crate::commands::input::InputFlags;
use crate::commands::report::Statistics;
use crate::flags::{Flags, LimitFlags, WrongUsage};

/// As good as no limit, and a whole number of pairs.
const ENDLESS_GAMES: u32 = u32::MAX - 1;

const EXAMPLES: &str = "\
Examples:
  heibai-engine match --games 20 --engine name=deep depth=4 --engine name=shallow depth=2
      Play this engine against itself
  heibai-engine match --sprt 0,50 --out run.jsonl --engine option.Level=5 --engine option.Level=3
      Play until it is clear whether the first is stronger. The same command resumes the match
  heibai-engine match --game go --size 9 --games 2 --level 5 --engine --engine proto=gtp cmd=\"gnugo --mode gtp --level 1\"
      Play another program";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    engines: Engines,
    /// Games between every two engines [default: 100, or with --sprt as many as it takes]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    #[command(flatten)]
    limits: LimitFlags,
    /// A clock for the game, such as 10+0.1
    #[arg(long, value_name = "SECONDS+INC")]
    tc: Option<TimeControl>,
    /// How far an engine may overrun its clock or its movetime before it loses
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    margin: u64,
    /// How long an engine with neither may take over a move [default: 60000]. Above 10000, it is
    /// also the time to start in
    #[arg(long, value_name = "MS")]
    timeout: Option<NonZeroU64>,
    /// An opening a line, as moves, FEN, OBF or Piskvork's offsets [default: balanced ones, drawn
    /// from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    reading: InputFlags,
    /// End a game after this many moves: go is then counted as it stands, and other games are drawn
    /// [default: in go, three for each point of the board]
    #[arg(long, value_name = "N")]
    max_moves: Option<NonZeroUsize>,
    /// Decides the openings and the engines' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games at a time
    #[arg(long, value_name = "N", default_value = "1")]
    concurrency: NonZeroUsize,
    /// Play only the K-th of every N pairs. `report` merges the shards
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Append each game to this file as a line of JSON, and resume from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Append the conversation with the engines to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    pub(super) statistics: Statistics,
}

impl Arguments {
    pub(super) fn has_known_length(&self) -> bool {
        self.games.is_some() || self.statistics.sprt().is_none()
    }

    pub(super) fn settings(&self, flags: &Flags) -> Result<Settings> {
        let session = flags.session()?;
        let variant = session.game.variant();
        let entrants = self.entrants(&flags.own_engine()?)?;
        let openings = self.openings(variant, session.code_path())?;
        let mut settings = Settings::new(variant, entrants, openings, Judge::new(dead_stones));
        let usual_games = if self.has_known_length() { settings.games } else { ENDLESS_GAMES };
        settings.games = self.games.map_or(usual_games, NonZeroU32::get);
        if let Some(timeout) = self.timeout.map(|time| Duration::from_millis(time.get())) {
            settings.timeout = timeout;
            // An engine may load a book when it starts, however short its time for a move.
            settings.start_timeout = settings.start_timeout.max(timeout);
        }
        settings.move_limit = self.max_moves.or(settings.move_limit);
        settings.seed = self.seed;
        settings.margin = Duration::from_millis(self.margin);
        settings.sprt = self.statistics.sprt();
        settings.shard = self.shard.unwrap_or(Shard::WHOLE);
        settings.concurrency = self.concurrency;
        settings.out = self.out.clone();
        settings.log = self.log.clone();
        settings.check().with_context(bad_match)?;
        Ok(settings)
    }

    fn entrants(&self, own: &Engine) -> Result<Vec<Entrant>> {
        let (limits, mut shared) = (self.limits.limits(), Allowance::default());
        shared.depth = limits.depth;
        shared.nodes = limits.nodes;
        shared.move_time = limits.move_time;
        shared.time_control = self.tc;
        let mut entrants = Vec::new();
        for words in &self.engines.0 {
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            entrants.push(Entrant::parse(&words, own, shared, &entrants).with_context(bad_match)?);
        }
        Ok(entrants)
    }

    fn openings(&self, variant: Variant, code_path: CodePath) -> Result<Openings> {
        let Some(file) = &self.openings else {
            let seed = self.seed;
            let draw =
                move |round| heibai_search::balanced_opening(variant, seed, round, code_path);
            return Ok(Openings::generated(draw));
        };
        Ok(Openings::parse(variant, &file.display().to_string(), &self.reading.read_text(file)?)?)
    }
}

/// No player has a say, and no earlier game: the same position always gets the same verdict.
fn dead_stones(game: &Game) -> Vec<Point> {
    Searcher::new().judge(game).map(|judgement| judgement.dead).unwrap_or_default()
}

fn bad_match() -> WrongUsage {
    WrongUsage("bad match".to_owned())
}

/// The words after each `--engine`. Clap's derive would run them all together.
struct Engines(Vec<Vec<String>>);

impl Engines {
    const FLAG: &str = "engine";
    const HELP: &str = "An engine: name=NAME cmd=COMMAND (default: this one) \
        proto=ugi|nboard|gtp|gomocup dir=DIR option.NAME=VALUE. With any of depth=, nodes=, \
        movetime= or tc=, it takes none of the match's limits. Three or more play a round robin";
}

impl clap::Args for Engines {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = Arg::new(Self::FLAG).long(Self::FLAG).value_name("KEY=VALUE").help(Self::HELP);
        command.arg(flag.num_args(0..).action(ArgAction::Append).required(true))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let occurrences = matches.get_occurrences::<String>(Self::FLAG).into_iter().flatten();
        Ok(Self(occurrences.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}
