//! The keyboard and mouse, as the window reports them.

use glam::Vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{clear_input_queue, mouse_position, set_cursor_grab, show_mouse};
use macroquad::miniquad::{window, EventHandler};

use super::motion::{may_be_wheel, Moves, COPIES};
use super::{Event, Input, Key, Modifiers, MouseButton};

/// The source of [`Event`]s. It needs an open window.
pub struct Devices {
    subscriber: usize,
    /// Present while the mouse is grabbed.
    moves: Option<Moves>,
}

impl Devices {
    /// Starts to listen.
    pub fn connect() -> Self {
        Self { subscriber: register_input_subscriber(), moves: None }
    }

    /// Hands `input` all that has happened since the last call.
    pub fn poll(&mut self, input: &mut Input, px_per_dp: f32) {
        repeat_all_miniquad_input(&mut Translator { input, moves: self.moves.as_mut(), px_per_dp }, self.subscriber);
        // macroquad keeps its own queue of typed characters, which would grow for ever.
        clear_input_queue();
    }

    /// Grabs or frees the mouse as `input` asks. Call it at the end of a frame.
    pub fn apply_capture(&mut self, input: &Input) {
        let captured = input.is_captured();
        if captured != self.moves.is_some() {
            set_cursor_grab(captured);
            show_mouse(!captured);
            self.moves = captured.then(|| Moves::new(Vec2::from(mouse_position()) * window::dpi_scale(), COPIES));
            log::info!("mouse: {}", if captured { "captured" } else { "free" });
        }
    }
}

struct Translator<'a> {
    input: &'a mut Input,
    moves: Option<&'a mut Moves>,
    px_per_dp: f32,
}

impl Translator<'_> {
    fn point_at(&mut self, x: f32, y: f32) {
        if self.moves.is_none() {
            self.input.push(Event::PointerMoved(Vec2::new(x, y) / self.px_per_dp));
        }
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
        self.point_at(x, y);
        self.input.push(Event::ButtonDown(button));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.point_at(x, y);
        self.input.push(Event::ButtonUp(button));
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
