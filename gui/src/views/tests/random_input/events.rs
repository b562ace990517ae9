//! Random clicks, keys, scrolling and pasted text.

use eframe::egui::{
    Event, MouseWheelSource, MouseWheelUnit, Order, PointerButton, Pos2, TouchPhase,
};

use super::*;

const ROLES: [Role; 11] = [
    Role::MenuItem,
    Role::RadioButton,
    Role::Splitter,
    Role::Button,
    Role::CheckBox,
    Role::ComboBox,
    Role::Image,
    Role::MultilineTextInput,
    Role::Slider,
    Role::SpinButton,
    Role::TextInput,
];
const TYPED: [&str; 8] = ["0", "-7.5", "1e99", "a ] \\ b", "棋", "'", " ", "f5"];
const PASTED: [&str; 6] =
    ["f5 d6 c3", "c3 pass b2", "8/8/8/8/8/8/o7/ox6 x", "(;GM[1]SZ[2];B[aa]", "\0", RECORDS];

/// Gives the next frame one input, or as on a slow machine a few. Returns what they were.
pub fn any_input(window: &mut Window, rng: &mut Rng) -> String {
    let mut events = gesture(window, rng);
    while rng.u8(..6) == 0 {
        events.extend(gesture(window, rng));
    }
    let described = format!("{events:?}");
    window.input_mut().events.extend(events);
    described
}

fn gesture(window: &mut Window, rng: &mut Rng) -> Vec<Event> {
    let all = window.ctx.content_rect();
    let anywhere = all.lerp_inside([rng.f32(), rng.f32()]);
    match rng.u8(..40) {
        0..5 if window.state().views.dialog.is_some() => press(Key::Escape, Modifiers::NONE),
        0..13 => click(any_widget(window, rng, true).unwrap_or(anywhere)),
        13..26 => click(any_widget(window, rng, false).unwrap_or(anywhere)),
        26..28 => click(anywhere),
        28..36 => any_key(rng),
        36 => vec![Event::Text(rng.choice(TYPED).unwrap().into())],
        37 if rng.bool() => vec![Event::Paste(rng.choice(PASTED).unwrap().into())],
        37 => vec![Event::Copy],
        38 => vec![
            button(any_widget(window, rng, false).unwrap_or(anywhere), true),
            Event::PointerMoved(anywhere),
        ],
        _ => vec![Event::PointerMoved(anywhere), wheel(rng.i8(-4..=4))],
    }
}

/// A place on the board or on any other widget. While a dialog or a menu is open, it is in that.
fn any_widget(window: &Window, rng: &mut Rng, wants_board: bool) -> Option<Pos2> {
    let top = window
        .ctx
        .memory(|memory| memory.areas().visible_layer_ids().into_iter().map(|it| it.order).max());
    let is_on_top = |at: &Pos2| {
        window.ctx.layer_id_at(*at).map(|it| it.order) >= top.min(Some(Order::Foreground))
    };
    let mut places: [Vec<_>; 3] = Default::default();
    for node in window.root().children_recursive() {
        let widget = node.accesskit_node();
        let is_control = ROLES.contains(&widget.role()) && !widget.is_disabled();
        if is_control && is_on_top(&node.rect().center()) {
            let label = widget.label().unwrap_or_default();
            let is_point = label.len() > 3
                && label.as_bytes()[1].is_ascii_digit()
                && label.starts_with(|it: char| it.is_ascii_alphabetic());
            let is_legal = ["legal move", "可落子"].iter().any(|it| label.ends_with(it));
            places[usize::from(is_point) + usize::from(is_legal)].push(node.rect().center());
        }
    }
    let [others, points, legal] = places;
    let pools = match wants_board {
        true if rng.u8(..4) > 0 => [legal, points, others],
        true => [points, legal, others],
        false => [others, legal, points],
    };
    rng.choice(pools.into_iter().find(|pool| !pool.is_empty())?)
}

fn any_key(rng: &mut Rng) -> Vec<Event> {
    use Key::*;
    let plain = [
        Escape, Escape, Tab, Tab, Enter, Space, Backspace, Home, End, R, A, G, H, P, P, N, E, S, L,
        M, T, F, K, O, Y, Delete, PageDown, F1,
    ];
    let arrows = [ArrowLeft, ArrowRight, ArrowUp, ArrowDown];
    let (key, modifiers) = match rng.u8(..10) {
        0..5 => (rng.choice(plain), Modifiers::NONE),
        5..7 => (rng.choice(arrows), Modifiers::NONE),
        7..9 => (rng.choice([Z, Z, Z, Y, Y, O, S, L, E, A, I, M, R, B]), Modifiers::COMMAND),
        _ => (rng.choice(Key::ALL).copied(), Modifiers::COMMAND | Modifiers::SHIFT),
    };
    press(key.unwrap(), modifiers)
}

fn press(key: Key, modifiers: Modifiers) -> Vec<Event> {
    let change =
        |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    vec![change(true), change(false)]
}

fn click(at: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(at), button(at, true), button(at, false)]
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn wheel(lines: i8) -> Event {
    Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, lines.into()),
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
        source: MouseWheelSource::Wheel,
    }
}
