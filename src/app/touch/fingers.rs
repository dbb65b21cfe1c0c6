//! Multi-touch tracking: gives each finger a role when it lands, and sums up what they all do.

use glam::Vec2;

use super::buttons::{PlacedLayout, TouchButton};
use super::stick::Stick;
use crate::app::input::{FingerId, InputEvent};

/// A thumb aims once it is this many dp from where it landed, so that a tap does not turn the view.
const AIM_SLOP: f32 = 4.5;

/// A finger that is not on the stick. Dragging it aims.
struct Finger {
    id: FingerId,
    /// The button that it landed on.
    button: Option<TouchButton>,
    position: Vec2,
    /// Where it landed, until it begins to aim.
    landing: Option<Vec2>,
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
pub struct FingerTracker {
    stick: Option<(FingerId, Stick)>,
    others: Vec<Finger>,
}

impl FingerTracker {
    /// Applies a frame's events, and returns the gestures that they make.
    pub fn update(&mut self, events: &[InputEvent], placed: &PlacedLayout, is_sneaking: bool) -> Gestures {
        let mut gestures = Gestures::default();
        if let Some((_, stick)) = &mut self.stick {
            stick.follow(stick.thumb, is_sneaking, placed.safe_area);
        }
        for event in events {
            match *event {
                InputEvent::FingerDown(_, at) if placed.pause.distance(at) < 0.0 => gestures.paused = true,
                InputEvent::FingerDown(id, at) => {
                    // The same finger's earlier lift may have gone unreported.
                    self.lift(id);
                    let button = placed.button_at(at);
                    gestures.pressed.extend(button);
                    if button.is_none() && placed.is_stick_side(at) && self.stick.is_none() {
                        self.stick = Some((id, Stick::new(at, is_sneaking)));
                    } else {
                        self.others.push(Finger { id, button, position: at, landing: Some(at) });
                    }
                }
                InputEvent::FingerMoved(id, to) => {
                    if let Some((_, stick)) = self.stick.as_mut().filter(|(thumb, _)| *thumb == id) {
                        stick.follow(to, is_sneaking, placed.safe_area);
                    }
                    let finger = self.others.iter_mut().find(|finger| finger.id == id);
                    // A slide from the mark button picks a phrase.
                    let aims = finger.as_ref().is_some_and(|finger| finger.button != Some(TouchButton::Mark));
                    gestures.drag += finger.map_or(Vec2::ZERO, |finger| finger.move_to(to)) * f32::from(aims);
                }
                InputEvent::FingerUp(id) => gestures.lifted.extend(self.lift(id)),
                InputEvent::FingersCancelled | InputEvent::FocusLost => (*self, gestures) = Default::default(),
                _ => {}
            }
        }
        gestures
    }

    /// Whether a finger that landed on this button is still down.
    pub fn holds(&self, button: TouchButton) -> bool {
        self.others.iter().any(|finger| finger.button == Some(button))
    }

    /// The stick, while a thumb is on it.
    pub fn stick(&self) -> Option<Stick> {
        self.stick.map(|(_, stick)| stick)
    }

    /// Where each finger is.
    pub fn positions(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.others.iter().map(|finger| finger.position).chain(self.stick().map(|stick| stick.thumb))
    }

    /// Forgets a finger, and returns the button that it held.
    fn lift(&mut self, id: FingerId) -> Option<TouchButton> {
        self.stick.take_if(|(thumb, _)| *thumb == id);
        let index = self.others.iter().position(|finger| finger.id == id)?;
        self.others.remove(index).button
    }
}

impl Finger {
    /// Moves the finger, and returns the part of the motion that aims, in dp.
    fn move_to(&mut self, to: Vec2) -> Vec2 {
        let from = std::mem::replace(&mut self.position, to);
        let Some(landing) = self.landing else { return to - from };
        let beyond = (to - landing) - (to - landing).clamp_length_max(AIM_SLOP);
        self.landing.take_if(|_| beyond != Vec2::ZERO);
        beyond
    }
}
