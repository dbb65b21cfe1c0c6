//! Controls for two thumbs: a floating stick, a drag to look, and five buttons from which a thumb goes on aiming.

mod assist;
mod buttons;
mod fingers;
pub mod paint;
mod trigger;

pub use buttons::{Control, Disc, Placed, HEADROOM, SPACING};
use fingers::Fingers;
use glam::Vec2;
use trigger::{choose_weapon, Press, Trigger};

use super::input::Input;
use super::store::Settings;
use crate::game::diver::{Buttons, DiverRules, Suit};
use crate::view::aim::Aim;

/// How far a drag across the whole screen turns at sensitivity 1, in radians.
const TURN_PER_WIDTH: f32 = 120.0_f32.to_radians();
const PLAIN_BUTTONS: [(Control, Buttons); 3] =
    [(Control::Jump, Buttons::JUMP), (Control::Boost, Buttons::BOOST), (Control::Lure, Buttons::LURE)];

/// All that decides what the fingers mean in one frame.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// Where the buttons are.
    pub placed: &'a Placed,
    /// The player's choices.
    pub settings: &'a Settings,
    /// What a diver can do.
    pub rules: &'a DiverRules,
    /// The diver's suit, while they live.
    pub suit: Option<&'a Suit>,
    /// What the crosshair was near in the last frame.
    pub aim: Aim,
    /// What the weapon's sight magnifies by. It slows the turn by as much.
    pub magnification: f32,
    /// Since the last frame.
    pub seconds: f32,
}

/// What the player asks for in one frame, with any device.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    /// Rightward and forward.
    pub stick: Vec2,
    /// To add to the yaw and pitch, in radians.
    pub turn: Vec2,
    /// Down now.
    pub held: Buttons,
    /// Pressed in this frame, even if let go again.
    pub tapped: Buttons,
    /// The slot of the weapon to hold.
    pub weapon: u8,
    /// Whether to open the menu.
    pub pause: bool,
}

/// The state of the touch controls.
#[derive(Default)]
pub struct Touch {
    fingers: Fingers,
    trigger: Trigger,
    /// For how many seconds the player has moved, and how many dp they have aimed. Until then they are shown how.
    practice: (f32, f32),
}

impl Touch {
    /// Takes in a frame, in which the diver has been asked to hold the weapon in `slot`.
    pub fn read(&mut self, input: &Input, situation: Situation, slot: u8) -> Wish {
        let Situation { placed, settings, rules, aim, seconds, .. } = situation;
        let gestures = self.fingers.follow(input.events(), placed);
        let mut wish = Wish { stick: self.fingers.stick(), weapon: slot, pause: gestures.paused, ..Wish::default() };
        self.practice =
            (self.practice.0 + seconds * wish.stick.length().ceil(), self.practice.1 + gestures.drag.length());

        let signs = Vec2::new(-1.0, if settings.invert_look { 1.0 } else { -1.0 });
        let thumb = gestures.drag * signs * TURN_PER_WIDTH * settings.sensitivity / placed.safe.size().x;
        let tilt = assist::steadied(input.tilt(), seconds) * f32::from(settings.gyroscope);
        let [thumb, tilt] = [thumb, tilt].map(|turn| turn / situation.magnification.max(1.0));
        let foe = aim.nearest.filter(|_| settings.aim_assist);
        wish.turn = tilt + foe.map_or(thumb, |foe| assist::assisted(thumb, foe, wish.stick.length(), seconds));

        let Some(suit) = situation.suit else { return wish };
        let press = Press {
            began: gestures.pressed.contains(&Control::Fire),
            held: self.fingers.holds(Control::Fire),
            ended: gestures.lifted.contains(&Control::Fire),
            auto_fire: settings.auto_fire,
        };
        (wish.held, wish.tapped) = self.trigger.work(press, suit, rules, aim, seconds);
        for (control, button) in PLAIN_BUTTONS {
            wish.held = wish.held | button.when(self.fingers.holds(control));
            wish.tapped = wish.tapped | button.when(gestures.pressed.contains(&control));
        }
        wish.weapon = choose_weapon(slot, gestures.pressed.contains(&Control::Weapon), suit, rules);
        wish
    }

    /// Forgets every finger, as when a menu takes over.
    pub fn let_go(&mut self) {
        *self = Self { practice: self.practice, ..Self::default() };
    }
}
