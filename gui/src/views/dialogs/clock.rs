//! The rows of a dialog that choose the clocks.

use std::mem::discriminant;
use std::time::Duration;

use eframe::egui::{DragValue, Response, Ui};
use heibai_rules::clock::{Overtime, TimeControl};

use crate::views::common::{Scene, field, list};

const MINUTE: Duration = Duration::from_secs(60);
const USUAL_MAIN: Duration = Duration::from_secs(600);
const KINDS: [(Overtime, &str); 4] = [
    (Overtime::None, "clock-sudden-death"),
    (Overtime::Increment(Duration::from_secs(5)), "clock-increment"),
    (Overtime::ByoYomi { periods: 3, period: Duration::from_secs(30) }, "clock-byo-yomi"),
    (Overtime::Canadian { stones: 25, period: Duration::from_secs(600) }, "clock-canadian"),
];

pub fn show(ui: &mut Ui, scene: &Scene, control: &mut Option<TimeControl>) {
    let texts = scene.texts;
    let is_like =
        |overtime| move |(kind, _): &(Overtime, _)| discriminant(kind) == discriminant(&overtime);
    let old_kind =
        control.map(|it| KINDS.iter().position(is_like(it.overtime())).unwrap_or(KINDS.len()));
    // A flag may have chosen a kind that is not on the menu.
    let other =
        control.filter(|_| old_kind == Some(KINDS.len())).map(|it| (old_kind, it.to_string()));
    let kinds = KINDS.iter().enumerate().map(|(index, (_, id))| (Some(index), texts.get(id)));
    let choices = [(None, texts.get("clock-none"))].into_iter().chain(kinds).chain(other).collect();
    let mut kind = old_kind;
    field(ui, texts.get("clock"), |ui| list(ui, "clock", &mut kind, choices));
    if kind != old_kind {
        let main = control.map(TimeControl::main).filter(|main| !main.is_zero());
        *control =
            kind.and_then(|it| TimeControl::new(main.unwrap_or(USUAL_MAIN), KINDS[it].0).ok());
    }
    let Some(old) = *control else { return };
    let (mut main, mut overtime) = (old.main(), old.overtime());
    field(ui, texts.get("clock-time"), |ui| {
        let response = time(ui, &mut main, MINUTE, texts.get("unit-minutes"));
        let (second, seconds) = (Duration::from_secs(1), texts.get("unit-seconds"));
        match &mut overtime {
            Overtime::Increment(increment) => {
                ui.label("+");
                time(ui, increment, second, seconds);
            }
            Overtime::ByoYomi { periods, period } => {
                ui.label("+");
                ui.add(DragValue::new(periods).range(1..=u8::MAX).speed(0.1));
                ui.label("×");
                time(ui, period, second, seconds);
            }
            Overtime::Canadian { stones, period } => {
                ui.label("+");
                ui.add(
                    DragValue::new(stones)
                        .range(1..=999)
                        .speed(0.1)
                        .suffix(format!(" {}", texts.get("unit-moves"))),
                );
                ui.label("/");
                time(ui, period, MINUTE, texts.get("unit-minutes"));
            }
            _ => {}
        }
        response
    });
    *control = Some(TimeControl::new(main, overtime).unwrap_or(old));
}

fn time(ui: &mut Ui, time: &mut Duration, unit: Duration, unit_name: String) -> Response {
    let mut units = time.div_duration_f64(unit);
    let value = DragValue::new(&mut units).range(0.0..=6000.0).speed(0.25);
    let value = value.custom_formatter(|units, _| ((units * 100.0).round() / 100.0).to_string());
    let response = ui.add(value.suffix(format!(" {unit_name}")));
    if response.changed() {
        *time = Duration::from_secs((units * unit.as_secs_f64()).round() as u64);
    }
    response
}
