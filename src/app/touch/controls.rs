//! Turns the fingers' gestures and the gyroscope into one frame's movement, turn and buttons.

use glam::Vec2;

use super::aim_assist;
use super::buttons::{PlacedLayout, TouchButton};
use super::fingers::FingerTracker;
use super::fire_control::{choose_weapon, FireButton, FireControl};
use crate::app::input::Input;
use crate::app::store::Settings;
use crate::game::components::{Buttons, DiverRules, DiverState};
use crate::view::frame::aim::AimState;

/// How far a drag across the whole screen turns at sensitivity 1, in radians.
const TURN_PER_WIDTH: f32 = 120.0_f32.to_radians();
const PLAIN_BUTTONS: [(TouchButton, Buttons); 3] =
    [(TouchButton::Jump, Buttons::JUMP), (TouchButton::Boost, Buttons::BOOST), (TouchButton::Lure, Buttons::LURE)];

/// Everything besides the events that decides what the controls do in one frame.
#[derive(Clone, Copy)]
pub struct ControlContext<'a> {
    /// Where the touch buttons are.
    pub placed: &'a PlacedLayout,
    pub settings: &'a Settings,
    pub rules: &'a DiverRules,
    /// The state of the player's diver; `None` while they are dead.
    pub diver: Option<&'a DiverState>,
    /// What the crosshair was on or near in the last frame.
    pub aim: AimState,
    /// The magnification of the weapon's scope, by which the turn is divided.
    pub magnification: f32,
    /// The time since the last frame.
    pub seconds: f32,
}

/// What the player asks for in one frame, from any input device.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ControlInput {
    /// The movement, rightward and forward.
    pub stick: Vec2,
    /// The change of yaw and pitch, in radians.
    pub turn: Vec2,
    /// The buttons that are down now.
    pub held: Buttons,
    /// The buttons pressed in this frame, even if released again.
    pub tapped: Buttons,
    /// The slot of the weapon to hold.
    pub weapon: u8,
    /// Whether to open the pause menu.
    pub pause: bool,
}

/// The state of the touch controls.
#[derive(Default)]
pub struct TouchControls {
    pub(super) fingers: FingerTracker,
    fire_control: FireControl,
    /// For how long the player has used the stick. Its hint shows until this is enough.
    pub(super) moved_seconds: f32,
    /// How far the player has dragged to aim. The hint for looking shows until this is enough.
    pub(super) aimed_dp: f32,
}

impl TouchControls {
    /// Turns a frame's touch events into input. `slot` is the weapon that is selected so far.
    pub fn read(&mut self, input: &Input, context: ControlContext, slot: u8) -> ControlInput {
        let ControlContext { placed, settings, rules, aim, seconds, .. } = context;
        let gestures = self.fingers.update(input.events(), placed);
        let mut output = ControlInput {
            stick: self.fingers.stick(),
            weapon: slot,
            pause: gestures.paused,
            ..ControlInput::default()
        };
        self.moved_seconds += seconds * output.stick.length().ceil();
        self.aimed_dp += gestures.drag.length();

        let signs = Vec2::new(-1.0, if settings.invert_look { 1.0 } else { -1.0 });
        let thumb = gestures.drag * signs * TURN_PER_WIDTH * settings.sensitivity / placed.safe_area.size().x;
        let tilt = aim_assist::apply_dead_zone(input.tilt(), seconds) * f32::from(settings.gyroscope);
        let [thumb, tilt] = [thumb, tilt].map(|turn| turn / context.magnification.max(1.0));
        let enemy = aim.nearest.filter(|_| settings.aim_assist);
        output.turn =
            tilt + enemy.map_or(thumb, |enemy| aim_assist::assisted_turn(thumb, enemy, output.stick.length(), seconds));

        let Some(diver) = context.diver else { return output };
        let fire_button = FireButton {
            began: gestures.pressed.contains(&TouchButton::Fire),
            held: self.fingers.holds(TouchButton::Fire),
            ended: gestures.lifted.contains(&TouchButton::Fire),
            auto_fire: settings.auto_fire,
        };
        (output.held, output.tapped) = self.fire_control.update(fire_button, diver, rules, aim, seconds);
        for (touch_button, button) in PLAIN_BUTTONS {
            output.held = output.held | button.when(self.fingers.holds(touch_button));
            output.tapped = output.tapped | button.when(gestures.pressed.contains(&touch_button));
        }
        output.weapon = choose_weapon(slot, gestures.pressed.contains(&TouchButton::Weapon), diver, rules);
        output
    }

    /// Forgets every finger, as when a menu takes over.
    pub fn release_all(&mut self) {
        *self = Self { moved_seconds: self.moved_seconds, aimed_dp: self.aimed_dp, ..Self::default() };
    }
}
