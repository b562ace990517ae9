//! Tunes an engine's numeric options by pairs of games against itself.

mod spsa;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use heibai_protocol::Dialect;
use heibai_records::match_results::VERSION;
use heibai_rules::{Color, lock};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::spsa::Parameter;
use self::spsa::{Spsa, Trial};
use crate::fingerprint::{self, Fingerprint};
use crate::log::Log;
use crate::player::Player;
use crate::referee::Referee;
use crate::results::{Entry, Writer};
use crate::{Ending, Entrant, Error, Interrupt, SettingError, Settings, workers};

/// A pair of games, as one line of the results file. Its lists are in the order of the parameters.
#[derive(Serialize, Deserialize)]
struct Step {
    version: u32,
    pair: u64,
    plus: Vec<Value>,
    minus: Vec<Value>,
    /// What `plus` took from the two games.
    points: f64,
    /// The values after this step.
    values: Vec<f64>,
    settings: Fingerprint,
}

impl Entry for Step {
    const WHAT: &str = "a step of a tuning";

    fn version(&self) -> u32 {
        self.version
    }
}

/// What happens while a [`Tuning`] runs.
pub enum TuningEvent {
    /// A pair has been played.
    Pair,
    /// A forfeit, or an option that the engine may not have.
    Warning(String),
}

/// A tuning that is ready to run, or to go on with.
pub struct Tuning {
    settings: Settings,
    fingerprint: Fingerprint,
    log: Option<Arc<Log>>,
    state: Mutex<State>,
}

/// The workers take each step and write it under one lock, so the file has the steps in order.
struct State {
    spsa: Spsa,
    writer: Option<Writer>,
    /// The pairs that were in the file, and the lowest that no worker has taken.
    played: HashSet<u64>,
    next: u64,
}

impl Tuning {
    /// Takes the settings of a match with one engine, and the steps already in its results file.
    pub fn open(mut settings: Settings, parameters: Vec<Parameter>) -> Result<Self, Error> {
        let [entrant] = &settings.entrants[..] else {
            return Err(SettingError("tune takes exactly one --engine".into()).into());
        };
        let mut names = HashSet::new();
        if let Some(twice) = parameters.iter().find(|it| !names.insert(it.name.to_lowercase())) {
            return Err(SettingError(format!("two parameters are named '{}'", twice.name)).into());
        }
        let side = |sign| Entrant { name: format!("{}{sign}", entrant.name), ..entrant.clone() };
        settings.entrants = vec![side('+'), side('-')];
        settings.check()?;
        let mut fingerprint = fingerprint::of_match(&settings);
        let identity = fingerprint::digest(parameters.iter().map(Parameter::identity));
        fingerprint.insert("parameters".into(), identity);

        let (mut spsa, mut played) = (Spsa::new(parameters), HashSet::new());
        let take_up = |step: Step| {
            fingerprint::compare(&fingerprint, &step.settings)?;
            if step.values.len() != spsa.parameters.len() {
                return Err(fingerprint::mismatch("parameters"));
            }
            if played.insert(step.pair) {
                spsa.push(step.values);
            }
            Ok(())
        };
        let writer =
            settings.out.as_deref().map(|path| Writer::resume(path, take_up)).transpose()?;
        let log = settings.log.as_deref().map(Log::open).transpose()?;
        let state = Mutex::new(State { spsa, writer, played, next: 0 });
        Ok(Self { settings, fingerprint, log, state })
    }

    /// The games so far, those of earlier runs included.
    pub fn games(&self) -> u64 {
        2 * lock(&self.state).spsa.steps() as u64
    }

    /// The games to play in all.
    pub fn length(&self) -> u64 {
        2 * u64::from(self.settings.games).div_ceil(2)
    }

    /// The best estimate of each parameter so far.
    pub fn values(&self) -> Vec<(String, Value)> {
        lock(&self.state).spsa.estimate()
    }

    /// Plays the pairs that are left. No engine is running when it returns.
    pub fn run(
        &self,
        interrupt: &Interrupt,
        mut on_event: impl FnMut(TuningEvent),
    ) -> Result<Ending, Error> {
        let left =
            (self.length().saturating_sub(self.games()) / 2).try_into().unwrap_or(usize::MAX);
        let receive = |event| {
            on_event(event);
            self.log.as_ref().map_or(Ok(()), |log| log.check())
        };
        let count = self.settings.concurrency.get().min(left);
        workers::run(count, interrupt, |worker, send| self.work(worker, interrupt, send), receive)?;
        Ok(if interrupt.is_raised() { Ending::Interrupted } else { Ending::Finished })
    }

    fn work(
        &self,
        worker: usize,
        interrupt: &Interrupt,
        send: &dyn Fn(TuningEvent) -> bool,
    ) -> Result<(), Error> {
        let Self { settings, log, .. } = self;
        let start = |side: usize| {
            Player::start(&settings.entrants[side], settings, interrupt, log.as_ref(), worker)
        };
        let (mut plus, mut minus) = (start(0)?, start(1)?);
        let parameters = lock(&self.state).spsa.parameters.clone();
        for parameter in &parameters {
            if !check_option(&mut plus, parameter)? && worker == 1 {
                send(TuningEvent::Warning(format!(
                    "the engine lists no option {}",
                    parameter.name
                )));
            }
        }
        let options = |values: &[Value]| {
            parameters
                .iter()
                .zip(values)
                .map(|(it, value)| (it.name.clone(), value.to_string()))
                .collect()
        };
        while let Some((pair, trial)) = self.next_trial() {
            (plus.options, minus.options) = (options(&trial.plus), options(&trial.minus));
            let (opening, mut half_points) = (settings.openings.get(pair), 0);
            for (index, color) in (2 * pair..).zip(Color::BOTH) {
                let players = if color == Color::Black {
                    [&mut plus, &mut minus]
                } else {
                    [&mut minus, &mut plus]
                };
                let record = Referee::new(settings, players, opening.clone()).play(index)?;
                if workers::was_interrupted(&record, interrupt) {
                    return Ok(());
                }
                half_points += record.result.half_points(color);
                if let Some(forfeit) = record.forfeit() {
                    send(TuningEvent::Warning(forfeit));
                }
            }
            self.take_step(pair, trial, f64::from(half_points) / 2.0)?;
            send(TuningEvent::Pair);
        }
        Ok(())
    }

    fn next_trial(&self) -> Option<(u64, Trial)> {
        let mut state = lock(&self.state);
        let pair = (state.next..self.length() / 2).find(|pair| !state.played.contains(pair))?;
        state.next = pair + 1;
        let mut random = Rng::with_seed(Rng::with_seed(self.settings.seed).u64(..) ^ !pair).fork();
        Some((pair, state.spsa.trial(&mut random)))
    }

    fn take_step(&self, pair: u64, trial: Trial, points: f64) -> Result<(), Error> {
        let mut state = lock(&self.state);
        let values = state.spsa.after(&trial, points - 1.0);
        let (Trial { plus, minus, .. }, settings) = (trial, self.fingerprint.clone());
        let step = Step { version: VERSION, pair, plus, minus, points, values, settings };
        state.writer.as_mut().map_or(Ok(()), |writer| writer.append(&step))?;
        state.spsa.push(step.values);
        Ok(())
    }
}

/// Fails if the engine refuses either end of the range, which would otherwise pass for a forfeit.
/// Returns `false` if the option is not among those that the engine listed.
fn check_option(player: &mut Player, parameter: &Parameter) -> Result<bool, Error> {
    let has_list = player.entrant.engine.dialect == Dialect::Ugi;
    let checked = player.client().and_then(|client| {
        for end in parameter.range {
            client.set_option(&parameter.name, &parameter.rounded(end).to_string())?;
        }
        Ok(!has_list || client.has_option(&parameter.name))
    });
    checked.map_err(|cause| player.error(cause))
}
