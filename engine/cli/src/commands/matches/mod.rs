//! `match` and `tune`: engines against each other, and an engine against itself.

mod play_flags;
mod progress;
pub mod tournament;
pub mod tune;

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use heibai_arena::{Ending, Error, Interrupt, Settings};

use crate::{eprint_line, print_line};

/// What both commands do before and after they play.
struct Run {
    interrupt: Interrupt,
    results_go_to_stdout: bool,
    can_resume: bool,
}

impl Run {
    fn start(settings: &Settings) -> Result<Self> {
        settings
            .warnings()
            .iter()
            .for_each(|warning| eprint_line(format_args!("warning: {warning}")));
        let results_go_to_stdout = settings.out.as_deref() == Some(Path::new("-"));
        let can_resume = settings.out.is_some() && !results_go_to_stdout;
        Ok(Self { interrupt: Interrupt::default(), results_go_to_stdout, can_resume })
    }

    /// From here on, Ctrl-C ends the games and leaves the summary to be printed.
    fn catch_signals(&self) -> Result<()> {
        let interrupt = self.interrupt.clone();
        crate::termination::on_signal(move |_| interrupt.raise()).context("cannot catch Ctrl-C")
    }

    /// Games that were played before a failure are still worth their summary.
    fn finish(
        self,
        ending: Result<Ending, Error>,
        has_played: bool,
        summary: impl FnOnce() -> Result<String>,
    ) -> Result<()> {
        if matches!(&ending, Err(Error::File { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe)
        {
            return Ok(());
        }
        if ending.is_ok() || has_played {
            if self.results_go_to_stdout {
                eprint_line(summary()?)
            } else {
                print_line(summary()?)?
            }
        }
        match ending? {
            Ending::Finished => {}
            Ending::Repeating => eprint_line(
                "warning: the test is given up, as the engines only repeat their games: it needs more openings",
            ),
            _ if self.can_resume => bail!("interrupted: the same command resumes the match"),
            _ => bail!("interrupted"),
        }
        Ok(())
    }
}
