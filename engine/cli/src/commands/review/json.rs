//! A game's review for programs to read. `docs/review.md` describes each field.

use heibai_records::Summary;
use heibai_rules::Color;
use heibai_study::{Review, ReviewedMove, Unit, Value};
use serde::Serialize;

const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    version: u32,
    index: usize,
    game: &'static str,
    size: u8,
    rules: &'static str,
    black: String,
    white: String,
    date: String,
    result: String,
    unit: Unit,
    start: Evaluation,
    moves: Vec<Row>,
    mistakes: Vec<usize>,
    summary: Sides,
}

#[derive(Serialize)]
struct Evaluation {
    lead: Option<f64>,
    winrate: Option<f64>,
    exact: bool,
}

#[derive(Serialize)]
struct Row {
    number: usize,
    color: String,
    #[serde(rename = "move")]
    played: String,
    #[serde(flatten)]
    after: Evaluation,
    loss: Option<f64>,
    grade: Option<String>,
    forced: bool,
    best: String,
    line: Vec<String>,
}

#[derive(Serialize)]
struct Sides {
    black: Side,
    white: Side,
}

#[derive(Serialize)]
struct Side {
    moves: usize,
    best: usize,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    total_loss: f64,
    mean_loss: f64,
}

impl Report {
    pub fn new(index: usize, summary: Summary, review: &Review) -> Self {
        let Summary { variant, black, white, date, result, .. } = summary;
        let [black_side, white_side] = Color::BOTH.map(|color| Side::new(review, color));
        Self {
            version: VERSION,
            index,
            game: variant.game().name(),
            size: variant.size(),
            rules: variant.rules().name(),
            black,
            white,
            date,
            result,
            unit: review.unit(),
            start: Evaluation::new(review.values().next().and_then(|(_, value)| value)),
            moves: review.moves().iter().map(|one| Row::new(one, review)).collect(),
            mistakes: review.mistakes().iter().map(|one| one.number).collect(),
            summary: Sides { black: black_side, white: white_side },
        }
    }
}

impl Evaluation {
    fn new(value: Option<Value>) -> Self {
        Self {
            lead: value.and_then(|value| value.lead).map(rounded),
            winrate: value.map(|value| rounded(value.win_rate)),
            exact: value.is_some_and(|value| value.exact),
        }
    }
}

impl Row {
    fn new(one: &ReviewedMove, review: &Review) -> Self {
        let name = |&played| review.variant().move_name(played);
        Self {
            number: one.number,
            color: one.color.to_string(),
            played: name(&one.played),
            after: Evaluation::new(one.value),
            loss: one.loss.map(rounded),
            grade: one.grade.map(|grade| grade.to_string()),
            forced: one.is_forced,
            best: name(one.better.first().unwrap_or(&one.played)),
            line: one.better.iter().map(name).collect(),
        }
    }
}

impl Side {
    fn new(review: &Review, color: Color) -> Self {
        let side = review.summary(color);
        Self {
            moves: side.moves,
            best: side.best,
            inaccuracies: side.inaccuracies,
            mistakes: side.mistakes,
            blunders: side.blunders,
            total_loss: rounded(side.total_loss),
            mean_loss: rounded(side.mean_loss),
        }
    }
}

fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}
