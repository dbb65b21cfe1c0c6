//! Follows each finger from where it landed, and says what they all do together.

use glam::Vec2;

use super::buttons::{Control, Placed};
use crate::app::input::{Event, FingerId};

/// From the stick's middle to a full run, in dp.
pub const STICK_REACH: f32 = 64.0;
/// Up to this share of that reach, the diver creeps. It is wide, because hiding depends on it.
pub const CREEP_SHARE: f32 = 0.62;
/// The shares at which a creep starts, and has its full speed.
const CREEP_RAMP: (f32, f32) = (0.08, 0.3);
/// A thumb aims once it is this many dp from where it landed, so that a tap does not turn the view.
const AIM_SLOP: f32 = 4.5;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stick,
    Look,
    Button(Control),
}

struct Finger {
    id: FingerId,
    role: Role,
    at: Vec2,
    /// For the stick, its middle. For the others, where they landed, until they begin to aim.
    anchor: Option<Vec2>,
}

/// What the fingers did in one frame.
#[derive(Clone, Debug, Default)]
pub struct Gestures {
    /// How far the thumbs that aim moved, in dp right and down.
    pub drag: Vec2,
    /// The buttons on which a finger landed.
    pub pressed: Vec<Control>,
    /// The buttons from which one lifted of its own accord.
    pub lifted: Vec<Control>,
    /// Whether one landed on the pause mark.
    pub paused: bool,
}

/// Every finger that is down. Each keeps the role that it landed with, wherever it goes.
#[derive(Default)]
pub struct Fingers(Vec<Finger>);

impl Fingers {
    /// Takes in a frame's events.
    pub fn follow(&mut self, events: &[Event], placed: &Placed) -> Gestures {
        let mut gestures = Gestures::default();
        for event in events {
            match *event {
                Event::FingerDown(_, at) if placed.pause.distance(at) < 0.0 => gestures.paused = true,
                Event::FingerDown(id, at) => self.land(id, at, placed, &mut gestures),
                Event::FingerMoved(id, to) => {
                    let finger = self.0.iter_mut().find(|finger| finger.id == id);
                    gestures.drag += finger.map_or(Vec2::ZERO, |finger| finger.slide(to));
                }
                Event::FingerUp(id) => {
                    for finger in self.0.extract_if(.., |finger| finger.id == id) {
                        gestures.lifted.extend(if let Role::Button(control) = finger.role {
                            Some(control)
                        } else {
                            None
                        });
                    }
                }
                Event::FingersCancelled | Event::FocusLost => (*self, gestures) = Default::default(),
                _ => {}
            }
        }
        gestures
    }

    /// Whether a finger that landed on this button is still down.
    pub fn holds(&self, control: Control) -> bool {
        self.0.iter().any(|finger| finger.role == Role::Button(control))
    }

    /// The stick's middle, and the thumb on it.
    pub fn thumb_on_stick(&self) -> Option<(Vec2, Vec2)> {
        self.0.iter().find(|finger| finger.role == Role::Stick).and_then(|finger| Some((finger.anchor?, finger.at)))
    }

    /// Rightward and forward, where a half is a creep and 1 is a run.
    pub fn stick(&self) -> Vec2 {
        let Some((middle, thumb)) = self.thumb_on_stick() else { return Vec2::ZERO };
        let offset = (thumb - middle) * Vec2::new(1.0, -1.0) / STICK_REACH;
        let ramp = |(from, to): (f32, f32)| ((offset.length() - from) / (to - from)).clamp(0.0, 1.0);
        offset.normalize_or_zero() * (ramp(CREEP_RAMP) + ramp((CREEP_SHARE, 1.0))) / 2.0
    }

    fn land(&mut self, id: FingerId, at: Vec2, placed: &Placed, gestures: &mut Gestures) {
        // Its lifting may have gone unreported.
        self.0.retain(|finger| finger.id != id);
        let button = placed.button_at(at);
        gestures.pressed.extend(button);
        let is_stick = placed.is_stick_side(at) && self.thumb_on_stick().is_none();
        let role = button.map_or(if is_stick { Role::Stick } else { Role::Look }, Role::Button);
        self.0.push(Finger { id, role, at, anchor: Some(at) });
    }
}

impl Finger {
    /// Returns how far that aims.
    fn slide(&mut self, to: Vec2) -> Vec2 {
        let from = std::mem::replace(&mut self.at, to);
        match (self.role, self.anchor) {
            // The stick trails a thumb that overshoots, so that turning back never takes long.
            (Role::Stick, Some(middle)) => {
                self.anchor = Some(to + (middle - to).clamp_length_max(STICK_REACH * 1.25));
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
