//! A game's review for people to read.

use heibai_records::Summary;
use heibai_rules::Color;
use heibai_study::{Grade, Review, ReviewedMove, Unit, Value};

/// How many of the worst mistakes are listed with their lines.
const WORST: usize = 5;

/// It ends in a line end, so that a blank line parts the games.
pub fn render(number: usize, summary: &Summary, review: &Review) -> String {
    let (variant, unit) = (review.variant(), review.unit());
    let name = |name: &str, side: &str| if name.is_empty() { side } else { name }.to_owned();
    let players = format!("{} - {}", name(&summary.black, "Black"), name(&summary.white, "White"));
    let details =
        [players, variant.game().to_string(), summary.date.clone(), summary.result.clone()];
    let details: Vec<_> = details.into_iter().filter(|detail| !detail.is_empty()).collect();
    let mut lines = vec![format!("Game {number}: {}", details.join(", "))];
    let start = review.values().next().and_then(|(_, value)| value);
    if start.is_some() {
        let scale = if unit == Unit::Percent { "win rate" } else { &format!("lead in {unit}") };
        lines.push(format!(
            "Values are Black's {scale}, with = where proved. It starts at {}.",
            value(start, unit).trim()
        ));
    }
    if review.moves().is_empty() {
        return lines.join("\n") + "\n";
    }

    lines.extend([String::new(), "   #  side   move     value   loss  better".to_owned()]);
    lines.extend(review.moves().iter().map(|one| row(one, review)));
    let mistakes = review.mistakes();
    if !mistakes.is_empty() {
        lines.extend([String::new(), "Worst mistakes".to_owned()]);
    }
    lines.extend(mistakes.iter().take(WORST).map(|one| {
        format!(
            "{:>4}  {} {} loses {}. Better: {}",
            one.number,
            one.color,
            variant.move_name(one.played),
            unit.amount(one.loss.unwrap_or_default()),
            variant.move_list(&one.better)
        )
    }));
    lines.push(String::new());
    lines.extend(Color::BOTH.map(|color| review.describe_side(color)));
    lines.join("\n") + "\n"
}

fn row(one: &ReviewedMove, review: &Review) -> String {
    let ReviewedMove { number, color, .. } = one;
    let name = |played| review.variant().move_name(played);
    let (played, value) = (name(one.played), value(one.value, review.unit()));
    let loss = one.loss.filter(|&loss| loss > 0.0).map(|loss| format!("{loss:.1}"));
    let better = one.better.first().map(|&better| name(better));
    let grade = one.grade.filter(|&grade| grade > Grade::Good).map(|grade| grade.to_string());
    let [loss, better, grade] = [loss, better, grade].map(Option::unwrap_or_default);
    let row =
        format!("{number:>4}  {color}  {played:<4}{value:>11}{loss:>6}  {better:<6}  {grade}");
    row.trim_end().to_owned()
}

fn value(value: Option<Value>, unit: Unit) -> String {
    let Some(value) = value else { return String::new() };
    let (amount, proof) = (value.measure(unit), if value.exact { '=' } else { ' ' });
    if unit == Unit::Percent {
        format!("{amount:.1}%{proof}")
    } else {
        format!("{amount:+.1}{proof}")
    }
}
