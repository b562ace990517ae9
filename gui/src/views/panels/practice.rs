//! What the window says during practice.

use eframe::egui::{Label, ProgressBar, Rect, RichText, Ui};

use crate::app::{Practice, PracticeStage};
use crate::games::is_numbered;
use crate::views::common::{Detail, Scene, card, theme, values};

pub fn status(scene: &Scene, practice: &Practice) -> (String, Detail) {
    let (texts, problem) = (scene.texts, &practice.problem);
    let name = |played| texts.move_name(scene.flow.game().variant(), played);
    let about = |id, played| texts.with(id, &[("move", &name(played))]);
    let cost = |played, loss| values::cost(scene, played, loss, problem.unit());
    let best =
        || problem.better().first().map(|&best| (about("best-is", best), scene.palette.accent));
    match practice.stage {
        PracticeStage::Asking => {
            let task = texts.about("find-better", scene.flow.position().to_move());
            (task, Some((cost(problem.played(), problem.loss()), scene.palette.faint)))
        }
        PracticeStage::Judging(_, tried) => (about("judging", tried), None),
        PracticeStage::Missed(tried, loss) => {
            (texts.get("try-another"), loss.map(|loss| (cost(tried, loss), scene.palette.warning)))
        }
        PracticeStage::Solved(tried) if problem.better().first() == Some(&tried) => {
            (about("solved-best", tried), None)
        }
        PracticeStage::Solved(tried) => (about("solved", tried), best()),
        PracticeStage::Answered => (texts.get("comes-back"), best()),
    }
}

pub fn show(ui: &mut Ui, scene: &Scene, practice: &Practice, rect: Rect) {
    let texts = scene.texts;
    let (problem, count) = (&practice.problem, practice.queue.len());
    let is_done = matches!(practice.stage, PracticeStage::Solved(_) | PracticeStage::Answered);
    card(ui, "practice", rect, |ui| {
        ui.spacing_mut().item_spacing.y = theme::GAP;
        ui.label(texts.with("problem-of", &[("number", &(practice.index + 1)), ("count", &count)]));
        let done = (practice.index + usize::from(is_done)) as f32 / count as f32;
        ui.add(ProgressBar::new(done).desired_height(6.0).fill(theme::PRIMARY));
        let passes = scene.flow.game().moves().iter().take(problem.number().saturating_sub(1));
        let number = problem.number()
            - passes.filter(|&&it| !is_numbered(scene.flow.game().variant().game(), it)).count();
        let source = texts.with("problem-source", &[("number", &number)]);
        // An earlier release gave a person no name in the record.
        let title = texts.names(problem.title().trim_start_matches(['–', ' ']));
        ui.add(Label::new(theme::faint(format!("{source}\n{title}"))).wrap());
        if is_done {
            let line = values::line(scene, problem.better(), 10);
            ui.add(Label::new(texts.with("expected-line", &[("line", &line)])).wrap());
        }
        if is_done && !practice.has_next() {
            ui.add(
                Label::new(RichText::new(texts.get("practice-done")).color(scene.palette.accent))
                    .wrap(),
            );
        }
    });
}
