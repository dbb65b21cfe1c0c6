//! The three ways to work a menu, each without the other two.

use glam::Vec2;
use shoalfire::app::input::{Event, Key, Modifiers, MouseButton};

use crate::handset::Handset;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Touch,
    Mouse,
    Keyboard,
}

impl Handset {
    pub fn key(&mut self, key: Key) {
        self.frame(&[Event::KeyDown(key, Modifiers::default()), Event::KeyUp(key)]);
    }

    pub fn click(&mut self, button: MouseButton) {
        self.send(&[Event::ButtonDown(button), Event::ButtonUp(button)]);
    }

    /// Uses the first control with this key.
    #[track_caller]
    pub fn press(&mut self, way: Way, key: &str) {
        self.press_nth(way, key, 0);
    }

    /// Uses the control that has so many namesakes before it.
    #[track_caller]
    pub fn press_nth(&mut self, way: Way, key: &str, earlier: usize) {
        let found = self.shell.ui().controls().enumerate().filter(|(_, (known, ..))| *known == key).nth(earlier);
        let (place, _) = found.unwrap_or_else(|| panic!("no {key} on {}", self.screen()));
        let point = self.reach(way, place);
        match way {
            Way::Touch => self.send(&[Event::FingerDown(0, point), Event::FingerUp(0)]),
            Way::Mouse => {
                self.frame(&[Event::PointerMoved(point)]);
                self.click(MouseButton::Left);
            }
            Way::Keyboard => {
                self.key(Key::Enter);
                self.send(&[]);
            }
        }
    }

    /// Scrolls or tabs until the control at `place` can be used, and returns its middle.
    #[track_caller]
    pub fn reach(&mut self, way: Way, place: usize) -> Vec2 {
        for _ in 0..100 {
            let (_, area, showing) = self.shell.ui().controls().nth(place).unwrap();
            let is_in_view = showing.size().y > area.size().y.min(48.0) * 0.7;
            let has_focus = self.shell.ui().focused() == Some(place);
            let (edge, down) = if area.max.y > showing.max.y { (showing.max.y, 1) } else { (showing.min.y, -1) };
            let inside = |dp: f32| Vec2::new(area.center().x, edge - down as f32 * dp);
            match way {
                Way::Keyboard if !has_focus => self.key(Key::Tab),
                _ if is_in_view => return showing.center(),
                Way::Keyboard => self.frame(&[]),
                Way::Mouse => self.frame(&[Event::PointerMoved(inside(5.0)), Event::Wheel(-down)]),
                Way::Touch => {
                    self.send(&[Event::FingerDown(0, inside(5.0)), Event::FingerMoved(0, inside(45.0))]);
                    self.send(&[Event::FingerUp(0)]);
                }
            }
        }
        panic!("{way:?} never reaches {:?} on {}", self.shell.ui().controls().nth(place), self.screen());
    }
}
