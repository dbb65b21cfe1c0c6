//! Gathers a frame's input events, and tracks what is held down.

use glam::Vec2;

use super::event::{FingerId, InputEvent, Key, MouseButton};
use super::gamepad::{PadButton, PadEvent, PadId, PadReport, PadStyle, PadTracker};
use super::layout::KeyboardLayout;
use super::wheel::NotchCounter;

/// Clicks are ignored for this long after the window regains focus, since the click that focused it arrives just
/// afterwards.
const REFOCUS_CLICK_SECONDS: f32 = 0.25;

/// A way to play, whose controls the hints name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    #[default]
    KeyboardAndMouse,
    Touch,
    Gamepad,
}

/// This frame's input events, and which keys, buttons and fingers are down after them.
#[derive(Default)]
pub struct Input {
    pub(super) events: Vec<InputEvent>,
    keys_held: Vec<Key>,
    buttons_held: Vec<MouseButton>,
    fingers: Vec<FingerId>,
    notches: NotchCounter,
    layout: KeyboardLayout,
    pads: PadTracker,
    last_device: Option<InputDevice>,
    in_background: bool,
    wants_capture: bool,
    ignore_clicks_seconds: f32,
}

impl Input {
    /// Clears the events of the last frame, which began `seconds` ago.
    pub fn begin(&mut self, seconds: f32) {
        self.events.clear();
        self.notches.begin(seconds);
        self.ignore_clicks_seconds -= seconds;
        self.events.extend(self.pads.repeat(seconds).map(InputEvent::Pad));
    }

    /// Takes a gamepad's report. The system sends these to windows in the background too, where they do nothing.
    pub fn push_pad(&mut self, id: PadId, report: PadReport) {
        let events = self.pads.report(id, report);
        if self.in_background {
            return self.pads.release_buttons();
        }
        for event in events {
            // A gamepad that switches itself off must not interrupt someone who has gone over to the mouse.
            if event != PadEvent::Lost || self.last_device.take_if(|last| *last == InputDevice::Gamepad).is_some() {
                self.push(InputEvent::Pad(event));
            }
        }
    }

    /// Appends an event, and updates what is held.
    pub fn push(&mut self, event: InputEvent) {
        match event {
            InputEvent::KeyDown(key, modifiers) if self.held(key) => {
                return self.push(InputEvent::KeyRepeat(key, modifiers))
            }
            InputEvent::KeyDown(key, _) => self.keys_held.push(key),
            InputEvent::KeyUp(key) => self.keys_held.retain(|&held| held != key),
            InputEvent::FingerDown(finger, _) if !self.fingers.contains(&finger) => self.fingers.push(finger),
            InputEvent::FingerUp(finger) => self.fingers.retain(|&down| down != finger),
            InputEvent::FingersCancelled => self.fingers.clear(),
            InputEvent::MouseMoved(_) if !self.is_captured() => return,
            InputEvent::ButtonDown(_) if self.wants_capture && self.ignore_clicks_seconds > 0.0 => return,
            InputEvent::ButtonDown(button) if !self.button_held(button) => self.buttons_held.push(button),
            InputEvent::ButtonUp(button) => self.buttons_held.retain(|&held| held != button),
            InputEvent::Wheel(notches) => self.notches.add(notches),
            InputEvent::FocusLost => {
                // The releases will go to another window.
                self.keys_held.clear();
                self.buttons_held.clear();
                self.fingers.clear();
                self.pads.release_all();
                self.in_background = true;
            }
            InputEvent::FocusRegained if self.in_background => {
                self.in_background = false;
                self.ignore_clicks_seconds = REFOCUS_CLICK_SECONDS;
            }
            InputEvent::FocusRegained => return,
            _ => {}
        }
        self.last_device = device_of(event).or(self.last_device);
        self.events.push(event);
    }

    /// What the player last pressed or moved on purpose.
    pub fn last_device(&self) -> Option<InputDevice> {
        self.last_device
    }

    pub fn pad_held(&self, button: PadButton) -> bool {
        self.pads.is_held(button)
    }

    /// Whether `button` went down in this frame.
    pub fn pad_pressed(&self, button: PadButton) -> bool {
        self.events.contains(&InputEvent::Pad(PadEvent::Down(button)))
    }

    /// Whether the gamepad that the player was using has gone in this frame.
    pub fn pad_lost(&self) -> bool {
        self.events.contains(&InputEvent::Pad(PadEvent::Lost))
    }

    /// The gamepad that the player is using, unless they have used something else since.
    pub fn pad_in_use(&self) -> Option<PadId> {
        self.pads.active().filter(|_| self.last_device == Some(InputDevice::Gamepad))
    }

    pub fn pad_style(&self) -> PadStyle {
        self.pads.style()
    }

    /// The left and the right stick of the gamepad in use, with no dead zone.
    pub fn pad_sticks(&self) -> [Vec2; 2] {
        if self.has_focus() && self.pad_in_use().is_some() {
            self.pads.sticks()
        } else {
            [Vec2::ZERO; 2]
        }
    }

    /// This frame's events, in order.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    /// The keyboard's layout now.
    pub fn layout(&self) -> &KeyboardLayout {
        &self.layout
    }

    pub fn set_layout(&mut self, layout: KeyboardLayout) {
        if std::mem::replace(&mut self.layout, layout) != layout {
            let row = [Key::Q, Key::W, Key::E, Key::R, Key::T, Key::Y].map(|key| layout.label(key));
            log::info!("keyboard: {}", String::from_iter(row.into_iter().flatten()));
        }
    }

    /// Whether `key` is down now.
    pub fn held(&self, key: Key) -> bool {
        self.keys_held.contains(&key)
    }

    /// Whether `key` went down in this frame. Repeats do not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.events.iter().any(|event| matches!(event, InputEvent::KeyDown(down, _) if *down == key))
    }

    /// Whether `button` is down now.
    pub fn button_held(&self, button: MouseButton) -> bool {
        self.buttons_held.contains(&button)
    }

    /// Whether any key, button or finger is down now.
    pub fn anything_held(&self) -> bool {
        !self.keys_held.is_empty()
            || !self.buttons_held.is_empty()
            || !self.fingers.is_empty()
            || self.pads.anything_held()
    }

    /// The whole notches that the wheel completed in this frame, away from the player.
    pub fn wheel(&self) -> i32 {
        self.notches.whole
    }

    /// How far the captured mouse moved in this frame, in pixels right and down.
    pub fn mouse_motion(&self) -> Vec2 {
        self.events.iter().map(|event| if let InputEvent::MouseMoved(by) = event { *by } else { Vec2::ZERO }).sum()
    }

    /// How far the device turned in this frame: yaw and pitch, in radians.
    pub fn tilt(&self) -> Vec2 {
        self.events.iter().map(|event| if let InputEvent::Tilted(by) = event { *by } else { Vec2::ZERO }).sum()
    }

    /// Whether the window is in the foreground.
    pub fn has_focus(&self) -> bool {
        !self.in_background
    }

    /// Whether the window went to the background in this frame, even if it has come back since.
    pub fn focus_lost(&self) -> bool {
        self.events.contains(&InputEvent::FocusLost)
    }

    /// Asks for the mouse to be captured (hidden and held, for looking around) or freed.
    /// A button that is down at the change counts as up until it is pressed again.
    pub fn set_captured(&mut self, captured: bool) {
        if captured != self.wants_capture {
            self.wants_capture = captured;
            self.pads.release_buttons();
            self.buttons_held.clear();
            self.events.retain(|event| !matches!(event, InputEvent::ButtonDown(_)));
        }
    }

    /// Whether the mouse is captured. It never is while the window is in the background.
    pub fn is_captured(&self) -> bool {
        self.wants_capture && self.has_focus()
    }
}

fn device_of(event: InputEvent) -> Option<InputDevice> {
    match event {
        // Phones send Back with no keyboard, and Esc stands for it where a mouse plays the finger.
        InputEvent::KeyDown(Key::Back | Key::Escape, _) => None,
        InputEvent::KeyDown(..) | InputEvent::ButtonDown(_) => Some(InputDevice::KeyboardAndMouse),
        InputEvent::FingerDown(..) => Some(InputDevice::Touch),
        InputEvent::Pad(PadEvent::Down(_) | PadEvent::Step(_)) => Some(InputDevice::Gamepad),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::{KeyOrButton, Modifiers};

    const FIRE: MouseButton = MouseButton::Left;

    fn frame(input: &mut Input, events: &[InputEvent]) {
        input.begin(0.2);
        events.iter().for_each(|&event| input.push(event));
    }

    fn down(key: Key) -> InputEvent {
        InputEvent::KeyDown(key, Modifiers::default())
    }

    #[test]
    fn a_tap_within_one_frame_is_pressed_but_not_held() {
        let mut input = Input::default();
        frame(
            &mut input,
            &[down(Key::R), InputEvent::KeyUp(Key::R), InputEvent::ButtonDown(FIRE), InputEvent::ButtonUp(FIRE)],
        );
        assert!(input.pressed(Key::R) && KeyOrButton::Mouse(FIRE).was_pressed(&input) && !input.anything_held());
    }

    #[test]
    fn a_repeating_key_is_pressed_once() {
        let mut input = Input::default();
        frame(&mut input, &[down(Key::W)]);
        frame(&mut input, &[down(Key::W)]);
        assert!(input.held(Key::W) && !input.pressed(Key::W));
    }

    #[test]
    fn leaving_the_window_frees_everything_and_coming_back_neither_turns_nor_fires() {
        let mut input = Input::default();
        input.set_captured(true);
        frame(
            &mut input,
            &[down(Key::W), InputEvent::ButtonDown(FIRE), InputEvent::FocusLost, InputEvent::MouseMoved(Vec2::X)],
        );
        assert!(!input.anything_held() && !input.is_captured());
        assert_eq!(input.mouse_motion(), Vec2::ZERO);

        frame(&mut input, &[InputEvent::FocusRegained, InputEvent::ButtonDown(FIRE)]);
        assert!(input.is_captured() && !input.button_held(FIRE) && !KeyOrButton::Mouse(FIRE).was_pressed(&input));

        frame(&mut input, &[InputEvent::ButtonUp(FIRE)]);
        frame(&mut input, &[InputEvent::ButtonDown(FIRE)]);
        assert!(KeyOrButton::Mouse(FIRE).was_pressed(&input));
    }

    #[test]
    fn the_click_that_captures_the_mouse_does_not_fire() {
        let mut input = Input::default();
        frame(&mut input, &[InputEvent::ButtonDown(FIRE)]);
        input.set_captured(true);
        assert!(!input.button_held(FIRE) && !KeyOrButton::Mouse(FIRE).was_pressed(&input));
    }
}
