//! A report in words.

use std::fmt::{self, Display, Formatter};

use super::{EngineReport, Report, TestReport};
use crate::stats::Verdict;

impl Report {
    /// The score in one short line, for a progress display.
    pub fn headline(&self) -> String {
        if self.engines.len() > 2 {
            let leader = self.ranking()[0];
            return format!("{} leads with {:.1}%", leader.label(), leader.percentage());
        }
        let mut line = format!("+{} ={} -{}", self.wins, self.draws, self.losses);
        if let Some((elo, error)) = self.elo.zip(self.elo_error).filter(|_| !self.clean_sweep) {
            line += &format!(", Elo {elo:+.1} ± {error:.1}");
        }
        if let Some(test) = &self.sprt {
            line += &format!(", LLR {:.2}", test.llr);
        }
        if self.repeated > 0 {
            line += &format!(", {} repeated", self.repeated);
        }
        line
    }

    fn ranking(&self) -> Vec<&EngineReport> {
        let mut ranking: Vec<_> = self.engines.iter().collect();
        ranking.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        ranking
    }

    fn head_to_head(
        &self,
        f: &mut Formatter<'_>,
        [first, second]: [&EngineReport; 2],
    ) -> fmt::Result {
        writeln!(f, "{} against {}: {} games", first.label(), second.label(), self.games)?;
        let Self { wins, draws, losses, pairs, .. } = self;
        let percentage = first.percentage();
        writeln!(f, "Score    {wins} wins, {draws} draws, {losses} losses ({percentage:.1}%)")?;
        writeln!(f, "Pairs    {pairs:?} (both lost to both won)")?;
        let normalized = self.normalized_elo.zip(self.normalized_elo_error);
        match (self.elo.zip(self.elo_error), normalized) {
            (Some((elo, _)), _) if self.clean_sweep => {
                writeln!(f, "Elo      a clean sweep; with one more pair, split evenly, {elo:+.0}")?;
            }
            (Some((elo, error)), Some((normalized, normalized_error))) => {
                write!(f, "Elo      {elo:+.2} ± {error:.2} (95%)")?;
                writeln!(f, ", normalized {normalized:+.2} ± {normalized_error:.2}")?;
            }
            _ => writeln!(f, "Elo      unknown until a pair is complete")?,
        }
        if let Some(los) = self.los {
            writeln!(f, "LOS      {:.1}%", 100.0 * los)?;
        }
        if let Some(test) = &self.sprt {
            writeln!(f, "SPRT     {test}")?;
        }
        if let Some((ours, theirs)) = first.ms_per_game.zip(second.ms_per_game) {
            let (first, second) = (first.label(), second.label());
            writeln!(f, "Time     {first} {ours:.1} ms a game, {second} {theirs:.1} ms a game")?;
        }
        Ok(())
    }

    fn table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // A round robin that has only begun looks like a gauntlet too.
        let is_under_way = self.gaps.is_empty() || self.games >= 2 * self.engines.len() as u64;
        let is_gauntlet =
            is_under_way && self.engines[1..].iter().all(|it| it.opponents.len() <= 1);
        let kind = if is_gauntlet { "Gauntlet" } else { "Round robin" };
        writeln!(f, "{kind} of {} engines: {} games", self.engines.len(), self.games)?;
        // The name comes last, so that its width on the screen cannot shift the columns.
        writeln!(f, "Rank  Rating      ±   Score   Wins  Draws  Losses  ms a game  Engine")?;
        let cell = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.1}"));
        for (rank, engine) in (1..).zip(self.ranking()) {
            let EngineReport { rating, wins, draws, losses, .. } = engine;
            let (error, time) = (cell(engine.rating_error), cell(engine.ms_per_game));
            write!(f, "{rank:4} {rating:+7.1} {error:>6} {:6.1}%", engine.percentage())?;
            writeln!(f, " {wins:6} {draws:6} {losses:7} {time:>10}  {}", engine.label())?;
        }
        self.crosstable(f)
    }

    fn crosstable(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ranking = self.ranking();
        write!(f, "\nScore of each rank against each other, in percent\nRank")?;
        (1..=ranking.len()).try_for_each(|rank| write!(f, " {rank:6}"))?;
        writeln!(f, "  Engine")?;
        for (rank, engine) in (1..).zip(&ranking) {
            write!(f, "{rank:4}")?;
            for other in &ranking {
                match engine.opponents.iter().find(|it| it.name == other.name) {
                    Some(it) => write!(f, " {:6.1}", percentage(it.wins, it.draws, it.losses))?,
                    None => write!(f, " {:>6}", "-")?,
                }
            }
            writeln!(f, "  {}", engine.label())?;
        }
        writeln!(f)
    }

    fn searches(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for engine in &self.engines {
            let parts = [
                engine.mean_depth.map(|depth| format!("mean depth {depth:.1}")),
                engine.nps.map(|nps| format!("{nps:.0} nodes a second")),
                engine.longest_overrun_ms.map(|ms| format!("longest overrun {ms:.1} ms")),
            ];
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            if !parts.is_empty() {
                writeln!(f, "Search   {}: {}", engine.label(), parts.join(", "))?;
            }
        }
        Ok(())
    }

    fn problems(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for engine in self.engines.iter().filter(|engine| engine.forfeits != Default::default()) {
            let (name, forfeits) = (engine.label(), engine.forfeits);
            write!(f, "Forfeits {name}: {} on time, ", forfeits.time)?;
            writeln!(f, "{} by an illegal move, {} by a crash", forfeits.illegal, forfeits.crash)?;
        }
        if self.repeated > 0 {
            write!(
                f,
                "Repeated {} games repeat earlier ones, so Elo, errors and any test ",
                self.repeated
            )?;
            writeln!(f, "count only the {} pairs without one", self.counted_pairs)?;
        }
        if !self.gaps.is_empty() {
            let runs = self.gaps.iter().map(|gap| match gap.end - 1 {
                last if last == gap.start => last.to_string(),
                last => format!("{}-{last}", gap.start),
            });
            writeln!(f, "Missing  {} ({} in all)", abridge(runs), self.missing_count)?;
        }
        if !self.doubled.is_empty() {
            let games = abridge(self.doubled.iter().map(u64::to_string));
            writeln!(f, "Doubled  {games} ({} in all, each counted once)", self.doubled.len())?;
        }
        Ok(())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.engines[..] {
            _ if self.games == 0 => writeln!(f, "No games")?,
            [first, second] => self.head_to_head(f, [first, second])?,
            _ => self.table(f)?,
        }
        self.searches(f)?;
        self.problems(f)
    }
}

impl Display for TestReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { sprt, llr, bounds: [lower, upper], pairs, verdict } = self;
        let verdict = match verdict {
            Some(Verdict::H0) => "H0 accepted",
            Some(Verdict::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(f, "{verdict} after {pairs} pairs: LLR {llr:.2} ({lower:.2}, {upper:.2})")?;
        write!(f, " for {} Elo [{}, {}]", sprt.model, sprt.elo0, sprt.elo1)
    }
}

impl EngineReport {
    /// The name, which may come from a file, without characters that a terminal would obey.
    fn label(&self) -> String {
        self.name.replace(char::is_control, "\u{fffd}")
    }

    fn percentage(&self) -> f64 {
        percentage(self.wins, self.draws, self.losses)
    }
}

fn percentage(wins: u64, draws: u64, losses: u64) -> f64 {
    100.0 * (wins as f64 + draws as f64 / 2.0) / (wins + draws + losses).max(1) as f64
}

fn abridge(items: impl ExactSizeIterator<Item = String>) -> String {
    const LONGEST: usize = 20;
    let rest = (items.len() > LONGEST).then(|| "...".to_owned());
    items.take(LONGEST).chain(rest).collect::<Vec<_>>().join(", ")
}
