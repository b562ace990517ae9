//! The buttons, which depend on what the person is doing.

use eframe::egui::{
    Button, Key, KeyboardShortcut, Modifiers, Rect, Response, Role, Shape, Stroke, TextStyle, Ui,
    WidgetInfo, vec2,
};
use heibai_net::{Act, Offer};

use super::{file_menu, network};
use crate::app::{Action, App, Editor, Network, Practice, Screen};
use crate::flow::Step;
use crate::views::common::{BUTTON_HEIGHT, DialogKind, GAP, Scene, button_at, place, theme};

/// The least room on both sides of a label together.
const PADDING: f32 = 12.0;

struct Control {
    /// The message that names it.
    id: &'static str,
    effect: Effect,
    key: Option<KeyboardShortcut>,
    enabled: bool,
    look: Look,
}

enum Effect {
    Act(Action),
    Players,
    Settings,
    FileMenu,
    NetworkMenu,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Plain,
    Primary,
    Selected,
}

impl Control {
    fn new(id: &'static str, effect: Effect) -> Self {
        Self { id, effect, key: None, enabled: true, look: Look::Plain }
    }

    fn key(self, key: Key) -> Self {
        Self { key: Some(KeyboardShortcut::new(Modifiers::NONE, key)), ..self }
    }

    fn command(self, key: Key) -> Self {
        Self { key: Some(KeyboardShortcut::new(Modifiers::COMMAND, key)), ..self }
    }

    fn when(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    fn primary(self) -> Self {
        Self { look: Look::Primary, ..self }
    }

    fn selected(self, is_on: bool) -> Self {
        Self { look: if is_on { Look::Selected } else { Look::Plain }, ..self }
    }
}

fn act(id: &'static str, action: Action) -> Control {
    Control::new(id, Effect::Act(action))
}

pub fn height(app: &App) -> f32 {
    rows(app).len() as f32 * (BUTTON_HEIGHT + GAP) - GAP
}

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    place(ui, "controls", rect, |ui| show_rows(ui, scene, rect));
}

fn show_rows(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let mut top = rect.top();
    for row in rows(scene.app) {
        let mut left = rect.left();
        let labels: Vec<_> = row.iter().map(|control| label(scene, control)).collect();
        let widths = widths(ui, &row, &labels, rect.width());
        for ((control, label), width) in row.into_iter().zip(labels).zip(widths) {
            let slot = Rect::from_min_size((left, top).into(), vec2(width, BUTTON_HEIGHT));
            show_control(ui, scene, control, label, slot);
            left += width + GAP;
        }
        top += BUTTON_HEIGHT + GAP;
    }
}

fn rows(app: &App) -> Vec<Vec<Control>> {
    let mut rows = match (app.screen(), &app.network) {
        (Screen::Edit(editor), _) => return vec![editor_row(editor)],
        (Screen::Practice(practice), _) => return practice_rows(practice),
        (Screen::Study, _) => study_rows(app),
        (Screen::Play, Some(network)) => network_rows(app, network),
        (Screen::Play, None) => play_rows(app),
    };
    rows.push(vec![
        Control::new("file", Effect::FileMenu),
        act("study", Action::ToggleStudy).key(Key::S).selected(app.flow().is_studied()),
        Control::new("network", Effect::NetworkMenu),
        Control::new("settings", Effect::Settings),
    ]);
    rows
}

fn editor_row(editor: &Editor) -> Vec<Control> {
    let done = act("done", Action::FinishEditing).when(editor.position().is_ok());
    match editor.stones_due() {
        Some(_) => vec![act("usual-points", Action::CloseOverlay)],
        None => vec![act("cancel", Action::CloseOverlay), done.primary()],
    }
}

fn practice_rows(practice: &Practice) -> Vec<Vec<Control>> {
    let (is_open, game) = (practice.is_open(), practice.flow.game().variant().game());
    let pass = game.has().free_pass.then(|| act("pass-button", Action::Pass).when(is_open));
    let answer = act("show-answer", Action::ShowAnswer).when(is_open);
    let next = act("next-problem", Action::NextProblem).key(Key::N).when(practice.has_next());
    let next = if is_open || !next.enabled { next } else { next.primary() };
    let last_row = vec![act("stop-practice", Action::CloseOverlay).key(Key::Escape)];
    vec![pass.into_iter().chain([answer, next]).collect(), last_row]
}

fn play_rows(app: &App) -> Vec<Vec<Control>> {
    let flow = app.flow();
    let mut moves = vec![
        act("undo", Action::Undo).command(Key::Z).when(flow.can_undo()),
        act("redo", Action::Redo).command(Key::Y).when(flow.can_redo()),
    ];
    if flow.is_watched() {
        let pause = if flow.is_paused() { "resume" } else { "pause" };
        moves.push(act(pause, Action::TogglePause).key(Key::P).when(flow.goes_on()));
        moves.push(act("step", Action::Step).key(Key::N).when(flow.goes_on()));
    } else {
        moves.push(act("hint", Action::Hint).key(Key::H).when(flow.can_hint()));
    }
    let ending = app.game().has().territory.then(|| {
        if flow.is_counting() && !flow.is_watched() {
            let accept = act("accept", Action::AcceptCount).when(flow.count().is_some());
            return vec![accept.primary(), act("resume-play", Action::ResumePlay)];
        }
        vec![
            pass(app),
            act("resign", Action::Resign).when(flow.resigner().is_some()),
            estimate(app),
        ]
    });
    let new_game = act("new-game", Action::NewGame).key(Key::R);
    let new_game = if flow.is_counting() { new_game } else { new_game.primary() };
    let games = vec![new_game, Control::new("mode-button", Effect::Players)];
    ending.into_iter().chain([moves, games]).collect()
}

/// Always two rows, so that the board stays where it is.
fn network_rows(app: &App, network: &Network) -> Vec<Vec<Control>> {
    let flow = app.flow();
    let offer = |id, offer| act(id, Action::Send(Act::Offer(offer))).when(network.may_offer(offer));
    let is_open = network.now().has_begun && flow.result().is_none();
    let undo = offer("undo", Offer::Undo).command(Key::Z);
    let first = if flow.is_counting() && is_open {
        let may_accept = network.is_up() && flow.count().is_some() && !network.agreement()[0];
        let resume = act("resume-play", Action::ResumePlay).when(network.is_up());
        vec![act("accept", Action::AcceptCount).when(may_accept).primary(), resume]
    } else if app.game().has().free_pass {
        vec![pass(app), undo]
    } else {
        vec![undo]
    };
    let leave = act("leave", Action::LeaveNetwork);
    let second = if is_open {
        vec![offer("offer-draw", Offer::Draw), act("resign", Action::Resign)]
    } else if network.is_up() {
        vec![offer("rematch", Offer::Rematch).key(Key::R).primary(), leave]
    } else {
        vec![leave]
    };
    vec![first, second]
}

fn study_rows(app: &App) -> Vec<Vec<Control>> {
    let step = |(id, step, key)| {
        act(id, Action::Go(step)).key(key).when(app.flow().destination(step).is_some())
    };
    let steps = [
        ("step-start", Step::Start, Key::Home),
        ("step-back", Step::Back, Key::ArrowLeft),
        ("step-forward", Step::Forward, Key::ArrowRight),
        ("step-end", Step::End, Key::End),
    ];
    let mut steps = Vec::from(steps.map(step));
    let mut tools = vec![
        act("analyse", Action::ToggleAnalysis).key(Key::L).selected(app.advice.analysis.is_some()),
        act("set-up", Action::OpenEditor),
        act("play-here", Action::PlayFromHere),
    ];
    if app.game().has().free_pass {
        steps.push(pass(app));
    }
    if app.game().has().territory {
        tools.insert(1, estimate(app));
    }
    vec![steps, tools]
}

fn pass(app: &App) -> Control {
    act("pass-button", Action::Pass).key(Key::P).when(app.flow().takes_moves())
}

fn estimate(app: &App) -> Control {
    act("estimate", Action::ToggleEstimate).key(Key::E).selected(app.advice.estimate.is_some())
}

/// A step has a picture in place of a label.
fn label(scene: &Scene, control: &Control) -> String {
    match control.effect {
        Effect::Act(Action::Go(_)) => String::new(),
        _ => scene.texts.with(control.id, &[("mode", &scene.texts.mode(scene.app.mode()))]),
    }
}

/// Equal widths, with two for the mode. Where that would cut a label, the labels decide.
fn widths(ui: &Ui, row: &[Control], labels: &[String], room: f32) -> Vec<f32> {
    let span =
        |control: &Control| if matches!(control.effect, Effect::Players) { 2.0 } else { 1.0 };
    let step = (room + GAP) / row.iter().map(span).sum::<f32>();
    let even: Vec<_> = row.iter().map(|control| span(control) * step - GAP).collect();
    let font = TextStyle::Button.resolve(ui.style());
    let measure = |label: &String| {
        ui.painter().layout_no_wrap(label.clone(), font.clone(), theme::TEXT).size().x + PADDING
    };
    let needed: Vec<_> = labels.iter().map(measure).collect();
    if needed.iter().zip(&even).all(|(needed, even)| needed <= even) {
        return even;
    }
    let spare = (even.iter().sum::<f32>() - needed.iter().sum::<f32>()) / row.len() as f32;
    needed.into_iter().map(|width| width + spare).collect()
}

fn show_control(ui: &mut Ui, scene: &mut Scene, control: Control, label: String, slot: Rect) {
    let enabled = control.enabled
        && match &control.effect {
            Effect::Act(action) => scene.app.permits(action),
            Effect::Players => scene.app.permits(&Action::NewGame),
            Effect::Settings | Effect::FileMenu | Effect::NetworkMenu => true,
        };
    let button = match control.look {
        Look::Primary => theme::primary_button(label),
        Look::Selected => Button::new(label).selected(true),
        Look::Plain => Button::new(label),
    };
    let mut response = button_at(ui, slot, enabled, button);
    if let Some(key) = control.key {
        response = response.on_hover_text(ui.ctx().format_shortcut(&key));
    }
    if let Effect::Act(Action::Go(step)) = control.effect {
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, enabled, scene.texts.get(control.id))
        });
        paint_step(ui, &response, step);
    }
    match control.effect {
        Effect::FileMenu => file_menu::show(scene, &response),
        Effect::NetworkMenu => network::menu(scene, &response),
        _ if !response.clicked() => {}
        Effect::Act(action) => scene.act(action),
        Effect::Players => scene.opened = Some(DialogKind::NewGame),
        Effect::Settings => scene.opened = Some(DialogKind::Settings),
    }
}

/// A triangle, against a bar if the step goes all the way.
fn paint_step(ui: &Ui, button: &Response, step: Step) {
    let way = if matches!(step, Step::Start | Step::Back) { -1.0 } else { 1.0 };
    let color = theme::TEXT.gamma_multiply(if button.enabled() { 1.0 } else { 0.35 });
    let at = |x: f32, y: f32| button.rect.center() + vec2(x * way, y * way);
    let corners = vec![at(-5.0, -6.0), at(5.0, 0.0), at(-5.0, 6.0)];
    ui.painter().add(Shape::convex_polygon(corners, color, Stroke::NONE));
    if matches!(step, Step::Start | Step::End) {
        ui.painter().line_segment([at(6.0, -6.0), at(6.0, 6.0)], (2.0, color));
    }
}
