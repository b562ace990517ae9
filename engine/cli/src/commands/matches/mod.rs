//! `match`: engines against each other.

mod arguments;
mod progress;

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use heibai_arena::{Ending, Error, Interrupt, Match};

pub use self::arguments::Arguments;
use self::progress::Progress;
use crate::eprint_line;
use crate::flags::Flags;
use crate::print_line;

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<()> {
    let settings = arguments.settings(flags)?;
    for warning in settings.warnings() {
        eprint_line(format_args!("warning: {warning}"));
    }
    let games_go_to_stdout = settings.out.as_deref() == Some(Path::new("-"));
    let can_resume = settings.out.is_some() && !games_go_to_stdout;
    let has_known_length = arguments.has_known_length();

    let mut runner = Match::open(settings)?;
    let interrupt = Interrupt::default();
    raise_on_signal(interrupt.clone()).context("cannot catch Ctrl-C")?;
    let played_before = runner.standing().games();
    let mut progress =
        Progress::start(runner.standing(), has_known_length.then(|| runner.length()))?;
    let ending = runner.play(&interrupt, |event| progress.show(&event));
    drop(progress);
    if matches!(&ending, Err(Error::File { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe) {
        return Ok(());
    }

    // Games that were played before a failure are still worth their result.
    if ending.is_ok() || runner.standing().games() > played_before {
        let result = arguments.statistics.render(&runner.standing().report())?;
        if games_go_to_stdout { eprint_line(result) } else { print_line(result)? }
    }
    match ending? {
        Ending::Finished => Ok(()),
        _ if can_resume => {
            bail!("interrupted: the same command resumes the match")
        }
        _ => bail!("interrupted"),
    }
}

/// `SIGHUP` is left alone, because catching it would undo `nohup`.
#[cfg(unix)]
fn raise_on_signal(interrupt: Interrupt) -> Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| interrupt.raise()))?;
    Ok(())
}

#[cfg(windows)]
fn raise_on_signal(interrupt: Interrupt) -> Result<()> {
    Ok(ctrlc::set_handler(move || interrupt.raise())?)
}
