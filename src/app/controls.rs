//! Turns mouse, keyboard, gamepad and touch input into one [`Command`] for each tick.

use glam::Vec2;

use crate::app::input::{look_rate, move_stick, Input, InputAction, Key, PadButton};
use crate::app::touch::{aim_assist, choose_weapon, ControlContext, ControlInput, TouchControls};
use crate::game::components::Buttons;
use crate::game::messages::Command;

/// How far the view turns for one pixel of the mouse at sensitivity 1, in radians.
const TURN_PER_PIXEL: f32 = 0.0022;
/// The stick's deflection while creeping, as a fraction of full.
const CREEP_STICK: f32 = 0.5;
/// How fast the view turns with the right stick at its rim and sensitivity 1, in radians a second: yaw and pitch.
const PAD_TURN_RATE: Vec2 = Vec2::new(220.0_f32.to_radians(), 140.0_f32.to_radians());
const MOVES: [(InputAction, Vec2); 4] = [
    (InputAction::Forward, Vec2::Y),
    (InputAction::Back, Vec2::NEG_Y),
    (InputAction::Right, Vec2::X),
    (InputAction::Left, Vec2::NEG_X),
];
const BUTTONS: [(InputAction, Buttons); 7] = [
    (InputAction::Fire, Buttons::FIRE),
    (InputAction::Zoom, Buttons::ZOOM),
    (InputAction::Jump, Buttons::JUMP),
    (InputAction::Boost, Buttons::BOOST),
    (InputAction::Reload, Buttons::RELOAD),
    (InputAction::Lure, Buttons::LURE),
    (InputAction::Strike, Buttons::STRIKE),
];

/// Accumulates the player's input between ticks.
#[derive(Default)]
pub struct Controls {
    /// Yaw and pitch, in radians. They change in the same frame as the mouse or thumb moves, without waiting for a
    /// tick.
    pub look: Vec2,
    pub touch: TouchControls,
    /// Input for the next command. Its `tapped` accumulates since the last command, because a fast display has frames
    /// with no tick, and a tap in one must not be lost.
    pending: ControlInput,
}

impl Controls {
    /// Reads one frame of keyboard, mouse and gamepad input, and of touch input too if `touch`.
    pub fn read(&mut self, input: &Input, context: ControlContext, touch: bool) {
        let desktop = read_keyboard_and_mouse(input, context, self.pending.weapon);
        let pad = read_gamepad(input, context, desktop.weapon);
        let fingers = if touch {
            self.touch.read(input, context, pad.weapon)
        } else {
            ControlInput { weapon: pad.weapon, ..ControlInput::default() }
        };
        let look = self.look + desktop.turn + pad.turn + fingers.turn;
        self.look = Vec2::new(look.x % std::f32::consts::TAU, look.y.clamp(-Command::MAX_PITCH, Command::MAX_PITCH));
        let tapped = self.pending.tapped | desktop.tapped | pad.tapped | fingers.tapped;
        // A spectator's presses choose whom to follow, and must not wait for their next diver.
        let has_diver = context.diver.is_some();
        self.pending = ControlInput {
            stick: desktop.stick + pad.stick + fingers.stick,
            held: desktop.held | pad.held | fingers.held,
            tapped: tapped.when(has_diver),
            weapon: if has_diver { fingers.weapon } else { self.pending.weapon },
            pause: desktop.pause || pad.pause || fingers.pause,
            ..fingers
        };
    }

    /// Whether the last frame's input asked for the pause menu.
    pub fn wants_pause(&self) -> bool {
        self.pending.pause
    }

    /// Releases every button and finger, as when a menu opens.
    pub fn release_all(&mut self) {
        self.touch.release_all();
        self.pending = ControlInput { weapon: self.pending.weapon, ..ControlInput::default() };
    }

    /// Returns the command for the next tick, and clears the accumulated taps.
    pub fn command(&mut self) -> Command {
        let buttons = self.pending.held | std::mem::take(&mut self.pending.tapped);
        Command { buttons, weapon: self.pending.weapon, ..Command::new(self.pending.stick, self.look.x, self.look.y) }
    }
}

fn read_keyboard_and_mouse(
    input: &Input,
    context @ ControlContext { settings, rules, .. }: ControlContext,
    weapon: u8,
) -> ControlInput {
    let motion = input.mouse_motion() * TURN_PER_PIXEL * settings.sensitivity * context.zoom_scale();
    let (held, pressed) = (|action| settings.keys.held(action, input), |action| settings.keys.pressed(action, input));
    let direction: Vec2 = MOVES.iter().filter(|&&(action, _)| held(action)).map(|&(_, direction)| direction).sum();
    let scrolled = (i32::from(weapon) - input.wheel()).rem_euclid(rules.slots().max(1).into()) as u8;
    ControlInput {
        stick: direction.normalize_or_zero() * if held(InputAction::Creep) { CREEP_STICK } else { 1.0 },
        turn: Vec2::new(-motion.x, if settings.invert_look { motion.y } else { -motion.y }),
        weapon: (0..rules.slots()).find(|&slot| pressed(InputAction::Weapon(slot))).unwrap_or(scrolled),
        pause: input.pressed(Key::Escape) || input.pressed(Key::Back),
        held: buttons(held),
        tapped: buttons(pressed),
    }
}

fn read_gamepad(input: &Input, context: ControlContext, weapon: u8) -> ControlInput {
    let ControlContext { settings, rules, seconds, .. } = context;
    let (bindings, [left, right]) = (&settings.pad_buttons, input.pad_sticks());
    let (held, pressed) = (|action| bindings.held(action, input), |action| bindings.pressed(action, input));
    let stick = move_stick(left, settings.pad_dead_zone);
    let stick = stick.clamp_length_max(if held(InputAction::Creep) { CREEP_STICK } else { 1.0 });
    let signs = Vec2::new(-1.0, if settings.invert_look { -1.0 } else { 1.0 });
    let speed = PAD_TURN_RATE * settings.pad_sensitivity * context.zoom_scale();
    let turn = look_rate(right, settings.pad_dead_zone) * signs * speed * seconds;
    let enemy = context.aim.nearest.filter(|_| settings.aim_assist);
    let next = context.diver.filter(|_| pressed(InputAction::NextWeapon));
    let weapon = next.map_or(weapon, |diver| choose_weapon(weapon, true, diver, rules));
    ControlInput {
        stick,
        turn: enemy.map_or(turn, |enemy| aim_assist::assisted_turn(turn, enemy, stick.length(), seconds)),
        weapon: (0..rules.slots()).find(|&slot| pressed(InputAction::Weapon(slot))).unwrap_or(weapon),
        pause: input.pad_pressed(PadButton::Start),
        held: buttons(held),
        tapped: buttons(pressed),
    }
}

fn buttons(is_on: impl Fn(InputAction) -> bool) -> Buttons {
    BUTTONS.into_iter().fold(Buttons::default(), |all, (action, button)| all | button.when(is_on(action)))
}
