//! Live analysis, as Leela Zero added it to GTP and KataGo extended it.

use std::time::Duration;

use heibai_rules::{Color, Move, Variant};

use super::command::{color_named, read_color};
use crate::words::Words;
use crate::{Error, Info, Score};

const CENTISECOND: Duration = Duration::from_millis(10);
/// Leela Zero's rates are whole numbers up to this.
const CERTAIN: f32 = 10_000.0;

/// What an analysis command asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The side to analyse for, if not the one whose turn it is.
    pub color: Option<Color>,
    /// The time between two reports.
    pub interval: Option<Duration>,
    /// `minmoves`: report on at least so many moves.
    pub fewest_moves: Option<usize>,
    /// `maxmoves`: report on at most so many moves.
    pub most_moves: Option<usize>,
    /// Each `allow` and `avoid`.
    pub restrictions: Vec<Restriction>,
    /// Whether the command is KataGo's, and wants its form of report.
    pub is_kata: bool,
    /// KataGo's `ownership`: end each report with the ownership of every point.
    pub ownership: bool,
    /// KataGo's `rootInfo`: add the values of the position itself.
    pub root_info: bool,
}

/// Moves that a side must choose among, or keep away from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restriction {
    /// True for `allow`, and false for `avoid`.
    pub allows: bool,
    /// The side that it binds.
    pub color: Color,
    /// The moves.
    pub moves: Vec<Move>,
    /// For how many plies it holds.
    pub plies: u32,
}

impl Analysis {
    pub(super) fn read(words: &mut Words, variant: Variant) -> Result<Self, Error> {
        Self::read_as(false, words, variant)
    }

    pub(super) fn read_kata(words: &mut Words, variant: Variant) -> Result<Self, Error> {
        Self::read_as(true, words, variant)
    }

    fn read_as(is_kata: bool, words: &mut Words, variant: Variant) -> Result<Self, Error> {
        let flag = |words: &mut Words| {
            words.one_of("flag", &[true, false], |flag| if flag { "true" } else { "false" })
        };
        let color = words.next_if(color_named);
        let interval = words.next_if(|word| Some(CENTISECOND * word.parse::<u32>().ok()?));
        let mut analysis = Self { color, interval, is_kata, ..Self::default() };
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "interval" => {
                    analysis.interval = Some(CENTISECOND * words.number::<u32>("interval")?);
                }
                "minmoves" => analysis.fewest_moves = Some(words.number("number of moves")?),
                "maxmoves" => analysis.most_moves = Some(words.number("number of moves")?),
                key @ ("allow" | "avoid") => {
                    let color = read_color(words)?;
                    let names = words.required("moves")?.to_ascii_lowercase();
                    let moves = variant.parse_moves(&names.replace("resign", ""))?;
                    let (allows, plies) = (key == "allow", words.number("depth")?);
                    analysis.restrictions.push(Restriction { allows, color, moves, plies });
                }
                "ownership" if is_kata => analysis.ownership = flag(words)?,
                "rootinfo" if is_kata => analysis.root_info = flag(words)?,
                // Frontends ask for these as a matter of course, and do without them.
                "ownershipstdev"
                | "movesownership"
                | "movesownershipstdev"
                | "pvvisits"
                | "pvedgevisits"
                    if is_kata =>
                {
                    flag(words)?;
                }
                _ => return Err(Error::Unexpected(word.to_owned())),
            }
        }
        Ok(analysis)
    }

    pub(crate) fn to_line(&self, command: &str, variant: Variant) -> String {
        let mut parts = vec![command.to_owned()];
        parts.extend(self.color.map(|color| color.to_string()));
        parts.extend(self.interval.map(|time| (time.as_millis() / 10).to_string()));
        parts.extend(self.fewest_moves.map(|count| format!("minmoves {count}")));
        parts.extend(self.most_moves.map(|count| format!("maxmoves {count}")));
        for Restriction { allows, color, moves, plies } in &self.restrictions {
            let key = if *allows { "allow" } else { "avoid" };
            // The list cannot be left out, and `resign` is the one name that stands for no move.
            let list = if moves.is_empty() { "resign".into() } else { variant.move_list(moves) };
            parts.push(format!("{key} {color} {} {plies}", list.replace(' ', ",")));
        }
        parts.extend(self.ownership.then(|| "ownership true".to_owned()));
        parts.extend(self.root_info.then(|| "rootInfo true".to_owned()));
        parts.join(" ")
    }

    pub(super) fn analyzer(&self) -> Analyzer {
        if self.is_kata { Analyzer::Kata } else { Analyzer::Leela }
    }

    /// One report on these lines, which are in order of rank. Its values are the mover's.
    pub fn write_report(&self, lines: &[Info], variant: Variant, mover: Color) -> String {
        let Some(best) = lines.first().filter(|_| self.is_kata) else {
            return write_analysis(lines, variant);
        };
        let write = |(order, info): (usize, &Info)| {
            let [first, line] = [info.line.get(..1)?, &info.line]
                .map(|moves| super::capitals(&variant.move_list(moves)));
            let (visits, values) = (info.visits.unwrap_or(1), kata_values(info));
            let (prior, lower) = (info.prior.unwrap_or(0.0), lower_bound(info));
            Some(format!(
                "info move {first} visits {visits} {values} prior {prior:.6} lcb {lower:.6} order {order} pv {line}"
            ))
        };
        let mut parts: Vec<_> = lines.iter().enumerate().filter_map(write).collect();
        if self.root_info {
            let visits = 1 + lines.iter().filter_map(|info| info.visits).sum::<u64>();
            parts.push(format!("rootInfo visits {visits} {}", kata_values(best)));
        }
        if let Some(ownership) = best.ownership.as_ref().filter(|_| self.ownership) {
            let sign = if mover == Color::Black { 1.0 } else { -1.0 };
            parts.push("ownership".to_owned());
            parts.extend(ownership.iter().map(|own| format!("{:.4}", sign * own)));
        }
        parts.join(" ")
    }
}

fn kata_values(info: &Info) -> String {
    let lead = if let Some(Score::Centi(centi)) = info.score { centi as f32 / 100.0 } else { 0.0 };
    let (rate, deviation) = (info.win_rate.unwrap_or(0.5), info.score_deviation.unwrap_or(0.0));
    let utility = 2.0 * rate - 1.0;
    format!(
        "utility {utility:.6} winrate {rate:.6} scoreMean {lead} scoreStdev {deviation:.3} scoreLead {lead} scoreSelfplay {lead}"
    )
}

/// The search's own bound, or else one-sided 95% confidence in a mean of wins and losses.
fn lower_bound(info: &Info) -> f32 {
    let (visits, rate) = (info.visits.unwrap_or(1).max(1), info.win_rate.unwrap_or(0.5));
    info.lower_bound.unwrap_or(rate - 1.645 * (rate * (1.0 - rate) / visits as f32).sqrt())
}

/// One report of `lz-analyze` on these lines, which are in order of rank.
pub fn write_analysis(lines: &[Info], variant: Variant) -> String {
    let whole = |rate: f32| (rate * CERTAIN).round() as u32;
    let write = |(order, info): (usize, &Info)| {
        let first = variant.move_name(*info.line.first()?);
        let (visits, rate) = (info.visits.unwrap_or(1), info.win_rate.unwrap_or(0.5));
        let [rate, prior, lower] = [rate, info.prior.unwrap_or(0.0), lower_bound(info)].map(whole);
        let [first, line] =
            [first, variant.move_list(&info.line)].map(|text| super::capitals(&text));
        Some(format!(
            "info move {first} visits {visits} winrate {rate} prior {prior} lcb {lower} order {order} pv {line}"
        ))
    };
    lines.iter().enumerate().filter_map(write).collect::<Vec<_>>().join(" ")
}

/// A family of analysis commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Analyzer {
    Kata,
    Leela,
}

/// One report of an analysis command. Values are the mover's.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Snapshot {
    /// In order of rank. Each has a move.
    pub lines: Vec<Info>,
    pub ownership: Vec<f32>,
}

impl Analyzer {
    /// The one that says most comes first.
    pub const ALL: [Self; 2] = [Self::Kata, Self::Leela];

    /// The command that analyses until another arrives.
    pub const fn analyze(self) -> &'static str {
        match self {
            Self::Kata => "kata-analyze",
            Self::Leela => "lz-analyze",
        }
    }

    /// The command that analyses on its way to a move.
    pub const fn generate(self) -> &'static str {
        match self {
            Self::Kata => "kata-genmove_analyze",
            Self::Leela => "lz-genmove_analyze",
        }
    }

    /// Keeps what it can read of a line, whose fields may come in any order.
    pub fn read(self, line: &str, variant: Variant) -> Snapshot {
        let (mut words, mut snapshot) = (Words::new(line), Snapshot::default());
        loop {
            match words.keyword().as_str() {
                "" => break,
                "info" => snapshot.lines.push(self.read_move(&mut words, variant)),
                "ownership" => snapshot.ownership = words.ownership(),
                _ => {}
            }
        }
        let lines = &mut snapshot.lines;
        lines.retain(|info| !info.line.is_empty());
        lines.sort_by_key(|info| info.rank);
        let nodes = lines.iter().filter_map(|info| info.nodes).reduce(u64::saturating_add);
        for (rank, info) in (1..).zip(lines) {
            (info.rank, info.nodes) = (Some(rank), nodes);
        }
        snapshot
    }

    /// The move's `order` is left in its rank, and the visits that were really made in its nodes.
    fn read_move(self, words: &mut Words, variant: Variant) -> Info {
        const SECTIONS: [&str; 3] = ["info", "rootInfo", "ownership"];
        let certain = if self == Self::Kata { 1.0 } else { CERTAIN };
        let (mut info, mut first, mut is_mirrored) = (Info::default(), None, false);
        while let Some(key) = words.next_if(|word| (!SECTIONS.contains(&word)).then_some(word)) {
            match key {
                "move" => first = words.next_if(|word| variant.parse_move(word).ok()),
                "visits" => info.visits = words.number("visits").ok(),
                "winrate" => info.win_rate = words.share(certain),
                "prior" => info.prior = words.share(certain),
                "scoreLead" | "scoreMean" => {
                    let lead = words.number("lead").ok().filter(|lead: &f32| lead.is_finite());
                    info.score = lead.map(|lead| Score::Centi((lead * 100.0).round() as i32));
                }
                "isSymmetryOf" => is_mirrored = true,
                "order" => info.rank = words.number("order").ok(),
                "pv" => info.line = words.moves(variant),
                _ => {}
            }
        }
        if info.line.first() != first.as_ref() {
            info.line = Vec::from_iter(first);
        }
        Info { nodes: info.visits.filter(|_| !is_mirrored), ..info }
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::GameKind;

    use super::*;

    #[test]
    fn a_report_is_read_as_it_was_written() {
        let variant = Variant::new(GameKind::Go);
        let line = "info move J4 visits 300 winrate 7500 prior 1250 lcb 7089 order 0 pv J4 pass T19 \
            info move pass visits 1 winrate 0 prior 0 lcb 0 order 1 pv pass";
        let lines = Analyzer::Leela.read(line, variant).lines;
        assert_eq!((lines[0].win_rate, lines[1].nodes), (Some(0.75), Some(301)));
        assert_eq!(write_analysis(&lines, variant), line);
    }
}
