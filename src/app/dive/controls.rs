//! Turns the mouse and the keyboard into commands.

use glam::Vec2;

use crate::app::input::{Input, Key, MouseButton};
use crate::app::store::Settings;
use crate::game::diver::{Buttons, Command};

/// How far the view turns for one pixel of the mouse at sensitivity 1, in radians.
const TURN_PER_PIXEL: f32 = 0.0022;
/// The share of the stick that is a creep.
const CREEP: f32 = 0.5;
const WEAPON_KEYS: [Key; 6] = [Key::Key1, Key::Key2, Key::Key3, Key::Key4, Key::Key5, Key::Key6];
const CREEP_KEYS: [Key; 3] = [Key::C, Key::LeftControl, Key::RightControl];
const MOVE_KEYS: [([Key; 2], Vec2); 4] = [
    ([Key::W, Key::Up], Vec2::Y),
    ([Key::S, Key::Down], Vec2::NEG_Y),
    ([Key::D, Key::Right], Vec2::X),
    ([Key::A, Key::Left], Vec2::NEG_X),
];
const KEYS: [(Key, Buttons); 7] = [
    (Key::Space, Buttons::JUMP),
    (Key::LeftShift, Buttons::BOOST),
    (Key::RightShift, Buttons::BOOST),
    (Key::R, Buttons::RELOAD),
    (Key::Q, Buttons::LURE),
    (Key::G, Buttons::LURE),
    (Key::F, Buttons::STRIKE),
];
const MOUSE: [(MouseButton, Buttons); 2] = [(MouseButton::Left, Buttons::FIRE), (MouseButton::Right, Buttons::ZOOM)];

/// What the player is asking for.
#[derive(Default)]
pub struct Controls {
    /// Yaw and pitch. They change in the same frame as the mouse moves.
    pub look: Vec2,
    stick: Vec2,
    held: Buttons,
    /// Pressed since the last command. A fast screen has frames with no tick, and a tap in one must not be lost.
    tapped: Buttons,
    weapon: u8,
}

impl Controls {
    /// Takes in one frame. A sight that magnifies slows the turn by as much.
    pub fn read(&mut self, input: &Input, settings: &Settings, slots: u8, magnification: f32) {
        let motion = input.motion() * TURN_PER_PIXEL * settings.sensitivity / magnification.max(1.0);
        let pitch = self.look.y + if settings.invert_look { motion.y } else { -motion.y };
        self.look = Vec2::new(
            (self.look.x - motion.x) % std::f32::consts::TAU,
            pitch.clamp(-Command::MAX_PITCH, Command::MAX_PITCH),
        );

        let any_held = |keys: &[Key]| keys.iter().any(|&key| input.held(key));
        let wish: Vec2 = MOVE_KEYS.iter().filter(|(keys, _)| any_held(keys)).map(|&(_, way)| way).sum();
        self.stick = wish.normalize_or_zero() * if any_held(&CREEP_KEYS) { CREEP } else { 1.0 };

        let keys = KEYS.map(|(key, button)| (button, input.held(key), input.pressed(key)));
        let clicks = MOUSE.map(|(click, button)| (button, input.button_held(click), input.button_pressed(click)));
        self.held = Buttons::NONE;
        for (button, held, pressed) in keys.into_iter().chain(clicks) {
            (self.held, self.tapped) = (self.held | button.when(held), self.tapped | button.when(pressed));
        }

        let scrolled = (i32::from(self.weapon) - input.wheel()).rem_euclid(slots.max(1).into()) as u8;
        self.weapon =
            (0..slots).zip(WEAPON_KEYS).find(|&(_, key)| input.pressed(key)).map_or(scrolled, |(slot, _)| slot);
    }

    /// The command for the next tick.
    pub fn command(&mut self) -> Command {
        let buttons = self.held | std::mem::take(&mut self.tapped);
        Command { buttons, weapon: self.weapon, ..Command::new(self.stick, self.look.x, self.look.y) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::{Event, Modifiers};

    fn frame(controls: &mut Controls, input: &mut Input, events: &[Event]) {
        input.begin(0.004);
        events.iter().for_each(|&event| input.push(event));
        controls.read(input, &Settings::default(), 3, 1.0);
    }

    #[test]
    fn a_click_between_two_ticks_fires_once() {
        let (mut controls, mut input) = (Controls::default(), Input::default());
        frame(&mut controls, &mut input, &[Event::ButtonDown(MouseButton::Left), Event::ButtonUp(MouseButton::Left)]);
        frame(&mut controls, &mut input, &[]);
        assert_eq!([controls.command().buttons, controls.command().buttons], [Buttons::FIRE, Buttons::NONE]);
    }

    #[test]
    fn creeping_aslant_is_no_faster_than_creeping_ahead() {
        let (mut controls, mut input) = (Controls::default(), Input::default());
        frame(
            &mut controls,
            &mut input,
            &[Key::W, Key::D, Key::C].map(|key| Event::KeyDown(key, Modifiers::default())),
        );
        assert!((0.48..=0.5).contains(&controls.command().stick().length()));
    }

    #[test]
    fn the_wheel_wraps_and_a_key_for_no_weapon_does_nothing() {
        let (mut controls, mut input) = (Controls::default(), Input::default());
        frame(&mut controls, &mut input, &[Event::Wheel(1), Event::KeyDown(Key::Key5, Modifiers::default())]);
        assert_eq!(controls.command().weapon, 2);
    }
}
