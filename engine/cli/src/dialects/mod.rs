//! Speaks to a frontend on standard input and output. Each dialect turns lines into calls on the
//! session, and results back into lines.

mod gomocup;
mod gomocup_clock;
mod gtp;
mod gtp_clock;
mod nboard;
mod ugi;

use std::io::{self, BufReader};
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::Arc;
use std::{iter, thread};

use anyhow::{Context, Result};
use heibai_protocol::{Dialect, Line, LineReader};
use heibai_rules::GameKind;

use crate::flags::{Flags, WrongUsage};
use crate::inbox::{Inbox, Urgency};
use crate::session::Session;

/// The value of `--protocol`: a dialect, or none for `auto`.
#[derive(Clone, Copy)]
pub struct Protocol(Option<Dialect>);

impl FromStr for Protocol {
    type Err = heibai_protocol::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if name.eq_ignore_ascii_case("auto") {
            Ok(Self(None))
        } else {
            Ok(Self(Some(name.parse()?)))
        }
    }
}

/// The engine's side of one dialect.
trait Responder {
    fn new(session: Session) -> Self;

    /// Called on the reading thread, as each line arrives.
    fn urgency(line: &str) -> Urgency;

    /// Acts on a line, and breaks to quit. An error is a failure to write.
    fn respond(&mut self, line: &Line, inbox: &Inbox) -> io::Result<ControlFlow<()>>;
}

/// Answers the frontend until it quits or its input ends.
pub fn serve(Protocol(chosen): Protocol, mut flags: Flags) -> Result<()> {
    if chosen == Some(Dialect::Gomocup) {
        flags.default_to(GameKind::Gomoku);
    }
    let session = flags.session()?;
    let named_game = flags.names_game().then(|| session.variant().game());
    let check = |dialect: Dialect| {
        let fits = named_game.map_or(Ok(()), |game| dialect.check(game));
        fits.with_context(|| WrongUsage("--game".to_owned()))
    };
    chosen.map_or(Ok(()), check)?;
    // Input that cannot be read has ended, as when a terminal hangs up.
    let mut lines = LineReader::new(BufReader::new(io::stdin()))
        .map_while(Result::ok)
        .filter(|line| line.is_too_long || !line.text.trim().is_empty());
    let dialect_of = |line: &Line| {
        let detected = Dialect::detect(&line.text);
        chosen.or(detected).or(line.is_too_long.then(Dialect::default))
    };
    let Some((dialect, first)) = lines.find_map(|line| Some((dialect_of(&line)?, line))) else {
        return Ok(());
    };
    check(dialect)?;
    let lines = iter::once(first).chain(lines);
    match dialect {
        Dialect::Ugi => converse::<ugi::Ugi>(session, lines),
        Dialect::NBoard => converse::<nboard::NBoard>(session, lines),
        Dialect::Gtp => converse::<gtp::Gtp>(session, lines),
        Dialect::Gomocup => converse::<gomocup::Gomocup>(session, lines),
    }
}

fn converse<R: Responder>(
    session: Session,
    lines: impl Iterator<Item = Line> + Send + 'static,
) -> Result<()> {
    let inbox = Arc::new(Inbox::default());
    let (filled, urgency_of) = (Arc::clone(&inbox), R::urgency as fn(&str) -> Urgency);
    thread::Builder::new()
        .name("input".to_owned())
        .spawn(move || filled.fill(lines, urgency_of))
        .context("cannot start the thread that reads input")?;
    let mut responder = R::new(session);
    while let Some(line) = inbox.next()? {
        if responder.respond(&line, &inbox)?.is_break() {
            break;
        }
    }
    Ok(())
}
