//! The keyboard, the mouse and the touch screen, as the window reports them.

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{clear_input_queue, mouse_position, set_cursor_grab, show_mouse, simulate_mouse_with_touch};
use macroquad::miniquad::{window, EventHandler, TouchPhase};

use super::motion::{may_be_wheel, Moves, COPIES};
use super::{Event, FingerId, Input, Key, Modifiers, MouseButton};

const MOUSE_FINGER: FingerId = FingerId::MAX;

/// The source of [`Event`]s. It needs an open window.
pub struct Devices {
    subscriber: usize,
    /// Present while the mouse is grabbed.
    moves: Option<Moves>,
    /// Whether the grab was changed at the end of the last frame. The window does that between frames.
    is_changing: bool,
    /// Present if the mouse stands in for a finger: whether that is down.
    mouse_finger: Option<bool>,
}

impl Devices {
    /// Starts to listen. With `touch`, the mouse is one more finger, and is never grabbed.
    pub fn connect(touch: bool) -> Self {
        simulate_mouse_with_touch(false);
        Self {
            subscriber: register_input_subscriber(),
            moves: None,
            is_changing: false,
            mouse_finger: touch.then_some(false),
        }
    }

    /// Hands `input` all that has happened since the last call.
    pub fn poll(&mut self, input: &mut Input, px_per_dp: f32) {
        if std::mem::take(&mut self.is_changing) {
            log::info!("mouse: {}", if self.moves.is_some() { "captured" } else { "free" });
        }
        let (moves, mouse_finger) = (self.moves.as_mut(), self.mouse_finger.as_mut());
        repeat_all_miniquad_input(&mut Translator { input, moves, mouse_finger, px_per_dp }, self.subscriber);
        // macroquad keeps its own queue of typed characters, which would grow for ever.
        clear_input_queue();
    }

    /// Grabs or frees the mouse as `input` asks. Call it at the end of a frame.
    pub fn apply_capture(&mut self, input: &Input) {
        let captured = input.is_captured() && self.mouse_finger.is_none();
        if captured != self.moves.is_some() {
            set_cursor_grab(captured);
            show_mouse(!captured);
            self.moves = captured.then(|| Moves::new(Vec2::from(mouse_position()) * window::dpi_scale(), COPIES));
            self.is_changing = true;
        }
    }
}

struct Translator<'a> {
    input: &'a mut Input,
    moves: Option<&'a mut Moves>,
    mouse_finger: Option<&'a mut bool>,
    px_per_dp: f32,
}

impl Translator<'_> {
    fn point_at(&mut self, x: f32, y: f32) {
        let point = Vec2::new(x, y) / self.px_per_dp;
        match self.mouse_finger {
            Some(true) => self.input.push(Event::FingerMoved(MOUSE_FINGER, point)),
            None if self.moves.is_none() => self.input.push(Event::PointerMoved(point)),
            _ => {}
        }
    }

    fn click(&mut self, button: MouseButton, is_down: bool, x: f32, y: f32) {
        self.point_at(x, y);
        let event = match &mut self.mouse_finger {
            None if is_down => Event::ButtonDown(button),
            None => Event::ButtonUp(button),
            Some(_) if button != MouseButton::Left => return,
            Some(finger) => {
                **finger = is_down;
                if is_down {
                    Event::FingerDown(MOUSE_FINGER, Vec2::new(x, y) / self.px_per_dp)
                } else {
                    Event::FingerUp(MOUSE_FINGER)
                }
            }
        };
        self.input.push(event);
    }
}

impl EventHandler for Translator<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.point_at(x, y);
        if let Some(moved) = self.moves.as_mut().and_then(|moves| moves.to(Vec2::new(x, y))) {
            self.input.push(Event::MouseMoved(moved));
        }
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        // Systems disagree on how large a notch is, but send one event for each.
        if y != 0.0 {
            self.input.events.pop_if(|last| matches!(last, Event::MouseMoved(moved) if may_be_wheel(*moved)));
            self.input.push(Event::Wheel(y.signum() as i32));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(button, true, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(button, false, x, y);
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: FingerId, x: f32, y: f32) {
        let point = Vec2::new(x, y) / self.px_per_dp;
        self.input.push(match phase {
            TouchPhase::Started => Event::FingerDown(finger, point),
            TouchPhase::Moved => Event::FingerMoved(finger, point),
            TouchPhase::Ended => Event::FingerUp(finger),
            TouchPhase::Cancelled => Event::FingersCancelled,
        });
    }

    fn char_event(&mut self, character: char, modifiers: Modifiers, _repeat: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS gives its arrow keys private characters.
        let shortcut = modifiers.logo || (modifiers.ctrl && !modifiers.alt);
        if !shortcut && !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character) {
            self.input.push(Event::Typed(character));
        }
    }

    // The window's idea of a repeat is wrong for a key that was released in the background.
    fn key_down_event(&mut self, key: Key, modifiers: Modifiers, _repeat: bool) {
        self.input.push(Event::KeyDown(key, modifiers));
    }

    fn key_up_event(&mut self, key: Key, _modifiers: Modifiers) {
        self.input.push(Event::KeyUp(key));
    }

    fn window_minimized_event(&mut self) {
        self.input.push(Event::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.input.push(Event::FocusRegained);
    }
}
