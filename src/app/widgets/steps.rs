//! Doles out input to widgets, one decision in each frame.
//!
//! A slow frame can hold "Ann, Tab, secret, Enter". Widgets learn of a new focus or a new screen only
//! in the next frame, so whatever follows a command or a click waits until then.

use std::collections::VecDeque;

use glam::Vec2;

use crate::app::input::{Event, FingerId, Key, Modifiers, MouseButton, Switch};

/// What a key asks of the widgets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Next,
    Previous,
    /// An arrow key, as a unit vector.
    Towards(Vec2),
    Confirm,
    Back,
}

/// What a key does to the text field in focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edit {
    Insert(char),
    Backspace,
    Delete,
    DeleteToStart,
    Left,
    Right,
    Home,
    End,
}

/// One frame's share of the input: any edits, and then a command or a click.
#[derive(Default)]
pub(super) struct Step {
    pub edits: Vec<Edit>,
    pub command: Option<Command>,
    pub press: bool,
    pub release: bool,
    /// Notches away from the player.
    pub wheel: i32,
    /// Presses of Page Down, less those of Page Up.
    pub pages: i32,
    /// What was pressed while a widget was listening for a key.
    pub switch: Option<Switch>,
}

#[derive(Default)]
pub(super) struct Steps {
    waiting: VecDeque<Event>,
    pointer: Option<Vec2>,
    /// The finger that is the pointer. Any others are ignored until it lifts.
    finger: Option<FingerId>,
    /// Whether that finger lifted in the last step, and so hovers over nothing now.
    lifted: bool,
}

impl Steps {
    pub fn extend(&mut self, events: &[Event]) {
        self.waiting.extend(events);
    }

    /// Drops all that is waiting, but lets the pointer catch up.
    pub fn discard(&mut self) {
        while !self.waiting.is_empty() {
            self.next(false);
        }
        // A thumb that is still on a control must not keep the other from the menu.
        self.pointer.take_if(|_| self.finger.take().is_some());
    }

    /// Where the pointer was as of the last step.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// Whether the pointer is a finger.
    pub fn is_finger(&self) -> bool {
        self.finger.is_some()
    }

    /// The next key or button as it is, and not as what it means to a menu. A finger means Back.
    pub fn next_switch(&mut self) -> Step {
        while let Some(event) = self.waiting.pop_front() {
            match (event, Switch::pressed_by(event)) {
                (Event::PointerMoved(point), _) => self.pointer = Some(point),
                (Event::KeyDown(Key::Escape | Key::Back, _) | Event::FingerDown(..) | Event::FocusLost, _) => {
                    return Step { command: Some(Command::Back), ..Step::default() };
                }
                (_, switch @ Some(_)) => return Step { switch, ..Step::default() },
                _ => {}
            }
        }
        Step::default()
    }

    /// `typing` says that a text field has the focus, which gives some keys another meaning.
    pub fn next(&mut self, typing: bool) -> Step {
        let mut step = Step::default();
        self.pointer.take_if(|_| std::mem::take(&mut self.lifted));
        while let Some(event) = self.waiting.pop_front() {
            match event {
                Event::PointerMoved(point) => self.pointer = Some(point),
                Event::Typed(character) if typing => step.edits.push(Edit::Insert(character)),
                // A key that is held from one screen to the next must not choose on both.
                Event::KeyRepeat(Key::Enter | Key::KpEnter | Key::Space | Key::Escape | Key::Back, _) => {}
                Event::KeyDown(Key::PageUp, _) | Event::KeyRepeat(Key::PageUp, _) => step.pages -= 1,
                Event::KeyDown(Key::PageDown, _) | Event::KeyRepeat(Key::PageDown, _) => step.pages += 1,
                Event::KeyDown(key, modifiers) | Event::KeyRepeat(key, modifiers) => {
                    match edit(key, modifiers).filter(|_| typing) {
                        Some(edit) => step.edits.push(edit),
                        None if typing && key == Key::Space => {}
                        None => step.command = command(key, modifiers),
                    }
                }
                Event::ButtonDown(MouseButton::Left) => step.press = true,
                Event::ButtonUp(MouseButton::Left) => step.release = true,
                Event::Wheel(notches) => step.wheel += notches,
                Event::FingerDown(finger, point) if self.finger.is_none_or(|down| down == finger) => {
                    (self.finger, self.pointer, step.press) = (Some(finger), Some(point), true);
                }
                Event::FingerMoved(finger, point) if self.finger == Some(finger) => self.pointer = Some(point),
                Event::FingerUp(finger) if self.finger == Some(finger) => {
                    (self.finger, self.lifted, step.release) = (None, true, true)
                }
                // Ends a drag, and clicks nothing.
                Event::FocusLost | Event::FingersCancelled => {
                    (self.finger, self.pointer, step.release) = (None, None, true)
                }
                _ => {}
            }
            if step.command.is_some() || step.press || step.release {
                break;
            }
        }
        step
    }
}

fn edit(key: Key, modifiers: Modifiers) -> Option<Edit> {
    Some(match key {
        Key::Backspace if modifiers.ctrl || modifiers.logo => Edit::DeleteToStart,
        Key::Backspace => Edit::Backspace,
        Key::Delete => Edit::Delete,
        Key::Left => Edit::Left,
        Key::Right => Edit::Right,
        Key::Home => Edit::Home,
        Key::End => Edit::End,
        _ => return None,
    })
}

fn command(key: Key, modifiers: Modifiers) -> Option<Command> {
    Some(match key {
        // Alt-Tab and its like belong to the desktop.
        _ if modifiers.alt || modifiers.logo => return None,
        Key::Tab if modifiers.shift => Command::Previous,
        Key::Tab => Command::Next,
        Key::Left => Command::Towards(Vec2::NEG_X),
        Key::Right => Command::Towards(Vec2::X),
        Key::Up => Command::Towards(Vec2::NEG_Y),
        Key::Down => Command::Towards(Vec2::Y),
        Key::Enter | Key::KpEnter | Key::Space => Command::Confirm,
        Key::Escape | Key::Back => Command::Back,
        _ => return None,
    })
}
