//! Turns the fingers' gestures and the gyroscope into one frame's movement, turn and buttons.

use glam::Vec2;

use super::aim_assist;
use super::buttons::{Circle, PlacedLayout, TouchButton};
use super::fingers::FingerTracker;
use super::fire_control::{choose_weapon, is_loaded, FireButton, FireControl};
use crate::app::input::Input;
use crate::app::store::Settings;
use crate::game::components::{Buttons, DiverRules, DiverState, Role};
use crate::view::frame::aim::AimState;
use crate::view::hud::Obstruction;

/// How far a drag across the whole screen turns at sensitivity 1, in radians.
const TURN_PER_WIDTH: f32 = 120.0_f32.to_radians();
/// The stick goes on sneaking this long after the diver leaves a school, so that a turn at its edge is no run.
const SNEAK_LINGER_SECONDS: f32 = 0.4;
/// Half the width of a thumb, in dp: 8 mm.
const THUMB_RADIUS: f32 = 50.0;
const FIRE_BUTTONS: [TouchButton; 2] = [TouchButton::Fire, TouchButton::SecondFire];
const PLAIN_BUTTONS: [(TouchButton, Buttons); 4] = [
    (TouchButton::Jump, Buttons::JUMP),
    (TouchButton::Boost, Buttons::BOOST),
    (TouchButton::Lure, Buttons::LURE),
    (TouchButton::Reload, Buttons::RELOAD),
];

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
    /// Whether the diver is in a school, or about to enter one.
    pub at_school: bool,
    /// The magnification of the weapon's scope, which eases up from 1.
    pub magnification: f32,
    /// The time since the last frame.
    pub seconds: f32,
}

impl ControlContext<'_> {
    /// The factor on a turn from any device: 1 without a scope, and the zoom sensitivity over the magnification with one.
    pub fn zoom_scale(&self) -> f32 {
        let magnification = self.magnification.max(1.0);
        let full = self.diver.map_or(1.0, |diver| self.rules.weapon(diver.weapon).zoom);
        let raised = if full > 1.0 { ((magnification - 1.0) / (full - 1.0)).min(1.0) } else { 0.0 };
        (1.0 + (self.settings.zoom_sensitivity - 1.0) * raised) / magnification
    }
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
    /// Whether the fire button went down while the diver had the strongbox, and is still down.
    is_passing: bool,
    /// Whether the creep button is switched on.
    pub(super) creep_latched: bool,
    /// For how much longer the stick sneaks because of a school.
    sneak_seconds: f32,
    /// For how long the player has used the stick. Its hint shows until this is enough.
    pub(super) moved_seconds: f32,
    /// How far the player has dragged to aim. The hint for looking shows until this is enough.
    pub(super) aimed_dp: f32,
}

impl TouchControls {
    /// Turns a frame's touch events into input. `slot` is the weapon that is selected so far.
    pub fn read(&mut self, input: &Input, context: ControlContext, slot: u8) -> ControlInput {
        let ControlContext { placed, settings, rules, aim, seconds, .. } = context;
        let at_school = context.at_school && settings.auto_creep;
        self.sneak_seconds = if at_school { SNEAK_LINGER_SECONDS } else { self.sneak_seconds - seconds };
        let gestures = self.fingers.update(input.events(), placed, self.is_sneaking());
        self.creep_latched ^= gestures.pressed.contains(&TouchButton::Creep);
        // The button may have been taken away in the pause menu.
        self.creep_latched &= placed.buttons().any(|(button, _)| button == TouchButton::Creep);
        let mut output = ControlInput {
            stick: self.fingers.stick().map_or(Vec2::ZERO, |stick| stick.deflection()),
            weapon: slot,
            pause: gestures.paused,
            ..ControlInput::default()
        };
        self.moved_seconds += seconds * output.stick.length().ceil();
        self.aimed_dp += gestures.drag.length();

        let signs = Vec2::new(-1.0, if settings.invert_look { 1.0 } else { -1.0 });
        let thumb = gestures.drag * signs * TURN_PER_WIDTH * settings.sensitivity / placed.safe_area.size().x;
        let tilt = aim_assist::apply_dead_zone(input.tilt(), seconds) * f32::from(settings.gyroscope);
        let [thumb, tilt] = [thumb, tilt * settings.gyroscope_sensitivity].map(|turn| turn * context.zoom_scale());
        let enemy = aim.nearest.filter(|_| settings.aim_assist);
        output.turn =
            tilt + enemy.map_or(thumb, |enemy| aim_assist::assisted_turn(thumb, enemy, output.stick.length(), seconds));

        let Some(diver) = context.diver else { return output };
        let fire_button = FireButton {
            began: FIRE_BUTTONS.iter().any(|button| gestures.pressed.contains(button)),
            held: FIRE_BUTTONS.into_iter().any(|button| self.fingers.holds(button)),
            ended: FIRE_BUTTONS.iter().any(|button| gestures.lifted.contains(button)),
            auto_fire: settings.auto_fire,
        };
        if diver.role.can_shoot() {
            (output.held, output.tapped) = self.fire_control.update(fire_button, diver, rules, aim, seconds);
        } else if diver.role == Role::Carrier {
            // A pass goes as the thumb lifts, so that it can be aimed by dragging from the button.
            self.is_passing |= fire_button.began;
            let drops = gestures.pressed.contains(&TouchButton::Weapon);
            output.tapped = Buttons::FIRE.when(self.is_passing && fire_button.ended) | Buttons::RELOAD.when(drops);
        }
        self.is_passing &= fire_button.held && diver.role == Role::Carrier;
        for (touch_button, button) in PLAIN_BUTTONS {
            output.held = output.held | button.when(self.fingers.holds(touch_button));
            output.tapped = output.tapped | button.when(gestures.pressed.contains(&touch_button));
        }
        let is_picked = |&slot: &u8| gestures.pressed.contains(&TouchButton::Slot(slot)) && is_loaded(diver, slot);
        let slot = (0..rules.slots()).find(is_picked).unwrap_or(slot);
        let changes = diver.role == Role::Armed && gestures.pressed.contains(&TouchButton::Weapon);
        output.weapon = choose_weapon(slot, changes, diver, rules);
        output
    }

    /// What the player cannot see through: each button, and a thumb from the nearer lower corner to each finger and to
    /// the two places where thumbs hover.
    pub fn obstructions<'a>(&'a self, placed: &PlacedLayout) -> impl Iterator<Item = Obstruction> + 'a {
        let screen = placed.safe_area;
        let hovering = [placed.stick_home(), placed.circle(TouchButton::Fire).center];
        let thumbs = self.fingers.positions().chain(hovering).map(move |tip| Obstruction {
            from: screen.at(f32::from(tip.x > screen.center().x), 1.0),
            to: tip,
            radius: THUMB_RADIUS,
        });
        let circles = placed.buttons().map(|(_, circle)| circle).chain([placed.pause]);
        circles.map(|Circle { center, radius }| Obstruction { from: center, to: center, radius }).chain(thumbs)
    }

    /// Forgets every finger, as when a menu takes over.
    pub fn release_all(&mut self) {
        (self.fingers, self.fire_control) = Default::default();
    }

    /// Whether the whole stick creeps, and running takes a push past it.
    pub(super) fn is_sneaking(&self) -> bool {
        self.creep_latched || self.sneak_seconds > 0.0
    }
}
