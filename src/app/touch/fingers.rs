//! Multi-touch tracking: gives each finger a role when it lands, and sums up what they all do.

use glam::Vec2;

use super::buttons::{PlacedLayout, TouchButton};
use crate::app::input::{FingerId, InputEvent};

/// The distance from the stick's centre to a full run, in dp.
pub const STICK_RADIUS: f32 = 64.0;
/// Up to this share of [`STICK_RADIUS`], the diver creeps. The band is wide, because hiding depends on it.
pub const CREEP_SHARE: f32 = 0.62;
/// The shares of [`STICK_RADIUS`] at which a creep starts, and reaches its full speed.
const CREEP_RAMP: (f32, f32) = (0.08, 0.3);
/// A thumb aims once it is this many dp from where it landed, so that a tap does not turn the view.
const AIM_SLOP: f32 = 4.5;

#[derive(Clone, Copy, PartialEq)]
enum FingerRole {
    Stick,
    Look,
    Button(TouchButton),
}

struct Finger {
    id: FingerId,
    role: FingerRole,
    position: Vec2,
    /// For the stick, its centre. For any other finger, where it landed, until it begins to aim.
    anchor: Option<Vec2>,
}

/// What the fingers did in one frame.
#[derive(Clone, Debug, Default)]
pub struct Gestures {
    /// How far the thumbs that aim moved, in dp right and down.
    pub drag: Vec2,
    /// The buttons on which a finger landed.
    pub pressed: Vec<TouchButton>,
    /// The buttons from which a finger lifted. A cancelled gesture does not count.
    pub lifted: Vec<TouchButton>,
    /// Whether a finger landed on the pause button.
    pub paused: bool,
}

/// Every finger that is down. Each keeps the role that it landed with, wherever it goes.
#[derive(Default)]
pub struct FingerTracker(Vec<Finger>);

impl FingerTracker {
    /// Applies a frame's events, and returns the gestures that they make.
    pub fn update(&mut self, events: &[InputEvent], placed: &PlacedLayout) -> Gestures {
        let mut gestures = Gestures::default();
        for event in events {
            match *event {
                InputEvent::FingerDown(_, at) if placed.pause.distance(at) < 0.0 => gestures.paused = true,
                InputEvent::FingerDown(id, at) => self.finger_down(id, at, placed, &mut gestures),
                InputEvent::FingerMoved(id, to) => {
                    let finger = self.0.iter_mut().find(|finger| finger.id == id);
                    gestures.drag += finger.map_or(Vec2::ZERO, |finger| finger.move_to(to));
                }
                InputEvent::FingerUp(id) => {
                    for finger in self.0.extract_if(.., |finger| finger.id == id) {
                        gestures.lifted.extend(if let FingerRole::Button(touch_button) = finger.role {
                            Some(touch_button)
                        } else {
                            None
                        });
                    }
                }
                InputEvent::FingersCancelled | InputEvent::FocusLost => (*self, gestures) = Default::default(),
                _ => {}
            }
        }
        gestures
    }

    /// Whether a finger that landed on this button is still down.
    pub fn holds(&self, touch_button: TouchButton) -> bool {
        self.0.iter().any(|finger| finger.role == FingerRole::Button(touch_button))
    }

    /// The stick's centre and the position of the thumb on it, if there is one.
    pub fn thumb_on_stick(&self) -> Option<(Vec2, Vec2)> {
        self.0
            .iter()
            .find(|finger| finger.role == FingerRole::Stick)
            .and_then(|finger| Some((finger.anchor?, finger.position)))
    }

    /// The stick's deflection, rightward and forward. A length of a half is a creep, and 1 is a run.
    pub fn stick(&self) -> Vec2 {
        let Some((middle, thumb)) = self.thumb_on_stick() else { return Vec2::ZERO };
        let offset = (thumb - middle) * Vec2::new(1.0, -1.0) / STICK_RADIUS;
        let ramp = |(from, to): (f32, f32)| ((offset.length() - from) / (to - from)).clamp(0.0, 1.0);
        offset.normalize_or_zero() * (ramp(CREEP_RAMP) + ramp((CREEP_SHARE, 1.0))) / 2.0
    }

    fn finger_down(&mut self, id: FingerId, position: Vec2, placed: &PlacedLayout, gestures: &mut Gestures) {
        // The same finger's earlier lift may have gone unreported.
        self.0.retain(|finger| finger.id != id);
        let button = placed.button_at(position);
        gestures.pressed.extend(button);
        let is_stick = placed.is_stick_side(position) && self.thumb_on_stick().is_none();
        let role = button.map_or(if is_stick { FingerRole::Stick } else { FingerRole::Look }, FingerRole::Button);
        self.0.push(Finger { id, role, position, anchor: Some(position) });
    }
}

impl Finger {
    /// Moves the finger, and returns the part of the motion that aims, in dp.
    fn move_to(&mut self, to: Vec2) -> Vec2 {
        let from = std::mem::replace(&mut self.position, to);
        match (self.role, self.anchor) {
            // The stick's centre trails a thumb that overshoots, so that reversing never takes long.
            (FingerRole::Stick, Some(middle)) => {
                self.anchor = Some(to + (middle - to).clamp_length_max(STICK_RADIUS * 1.25));
                Vec2::ZERO
            }
            (_, Some(landing)) => {
                let beyond = (to - landing) - (to - landing).clamp_length_max(AIM_SLOP);
                self.anchor.take_if(|_| beyond != Vec2::ZERO);
                beyond
            }
            (_, None) => to - from,
        }
    }
}
