//! Keeps clicks from getting lost on a slow machine.
//!
//! egui looks for a clicked widget where the pointer is at the end of a frame. So a click is lost
//! if the pointer moves on within that frame, and whatever follows a click must wait for the next.

use eframe::egui::Event;

#[derive(Default)]
pub struct ClickQueue {
    waiting: Vec<Event>,
}

impl ClickQueue {
    /// Cuts a frame's events off after the first click. Returns whether any are left waiting.
    pub fn split(&mut self, events: &mut Vec<Event>) -> bool {
        events.splice(0..0, self.waiting.drain(..));
        let is_release =
            |event: &Event| matches!(event, Event::PointerButton { pressed: false, .. });
        if let Some(release) = events.iter().position(is_release) {
            self.waiting = events.split_off(release + 1);
        }
        !self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Modifiers, PointerButton, pos2};

    use super::*;

    fn click(x: f32) -> Vec<Event> {
        let (pos, button, modifiers) = (pos2(x, 0.0), PointerButton::Primary, Modifiers::NONE);
        let change = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        vec![Event::PointerMoved(pos), change(true), change(false)]
    }

    #[test]
    fn each_click_gets_a_frame_of_its_own_in_order() {
        let mut queue = ClickQueue::default();
        let mut frames = [[click(1.0), click(2.0)].concat(), click(3.0), Vec::new()];
        assert_eq!(frames.each_mut().map(|events| queue.split(events)), [true, true, false]);
        assert_eq!(frames, [1.0, 2.0, 3.0].map(click));
    }
}
