//! Follows every connected gamepad, picks the one in use, and turns its reports into presses and menu steps.

use glam::Vec2;

use super::controls::{PadAxis, PadButton, PadEvent, PadId, PadReport, PadStyle};

/// An axis counts as a button from the first value on, and until it falls under the second.
const TRIGGER_THRESHOLDS: (f32, f32) = (0.3, 0.2);
const STEP_THRESHOLDS: (f32, f32) = (0.6, 0.4);
/// A held direction steps again after the first time, and then at intervals of the second, in seconds.
const REPEAT_SECONDS: (f32, f32) = (0.4, 0.11);
const DIRECTIONS: [(PadButton, Vec2); 4] = [
    (PadButton::Up, Vec2::Y),
    (PadButton::Down, Vec2::NEG_Y),
    (PadButton::Left, Vec2::NEG_X),
    (PadButton::Right, Vec2::X),
];

#[derive(Default)]
struct ConnectedPad {
    id: PadId,
    style: PadStyle,
    /// Indexed by [`PadAxis`].
    axes: [f32; 8],
    down: Vec<PadButton>,
    /// The way that the left stick is pushed far enough to step.
    stick_direction: Option<PadButton>,
}

/// Only the gamepad that was last pressed or pushed counts, so one that lies on the sofa with a drifting stick does not.
#[derive(Default)]
pub struct PadTracker {
    pads: Vec<ConnectedPad>,
    active: Option<PadId>,
    /// The buttons that have gone down since [`PadTracker::release_buttons`], and are still down.
    held: Vec<PadButton>,
    /// The direction that is held, and the time until it steps again.
    repeat: Option<(PadButton, f32)>,
}

impl PadTracker {
    /// Takes one report, and returns what it means.
    pub fn report(&mut self, id: PadId, report: PadReport) -> Vec<PadEvent> {
        let index = self.pads.iter().position(|pad| pad.id == id).unwrap_or_else(|| {
            self.pads.push(ConnectedPad { id, ..ConnectedPad::default() });
            self.pads.len() - 1
        });
        let mut events = Vec::new();
        match report {
            PadReport::Connected(style) => self.pads[index].style = style,
            PadReport::Button(button, is_down) => self.set_button(index, button, is_down, &mut events),
            PadReport::Axis(axis, value) if value.is_finite() => self.set_axis(index, axis, value, &mut events),
            PadReport::Axis(..) => {}
            PadReport::Disconnected => {
                self.pads.swap_remove(index);
                if self.active.take_if(|active| *active == id).is_some() {
                    self.release_buttons();
                    events.push(PadEvent::Lost);
                }
            }
        }
        events
    }

    /// Advances by `seconds`, and returns the step of a direction that is being held, if one is due.
    pub fn repeat(&mut self, seconds: f32) -> Option<PadEvent> {
        let (direction, seconds_left) = self.repeat.as_mut()?;
        // A slow frame must not turn a tap, whose release is still to be read, into two steps.
        *seconds_left -= seconds.min(REPEAT_SECONDS.1);
        (*seconds_left <= 0.0).then(|| {
            *seconds_left = REPEAT_SECONDS.1;
            PadEvent::Step(*direction)
        })
    }

    /// Counts every button as up until it is pressed again.
    pub fn release_buttons(&mut self) {
        self.held.clear();
        self.repeat = None;
    }

    /// Counts every stick as centred and every button as up, for when their releases may never be reported.
    pub fn release_all(&mut self) {
        self.release_buttons();
        for pad in &mut self.pads {
            *pad = ConnectedPad { id: pad.id, style: pad.style, ..ConnectedPad::default() };
        }
    }

    pub fn is_held(&self, button: PadButton) -> bool {
        self.held.contains(&button)
    }

    pub fn anything_held(&self) -> bool {
        !self.held.is_empty() || self.repeat.is_some()
    }

    /// The gamepad in use.
    pub fn active(&self) -> Option<PadId> {
        self.active
    }

    pub fn style(&self) -> PadStyle {
        self.active_pad().map_or_else(PadStyle::default, |pad| pad.style)
    }

    /// The left and the right stick of the gamepad in use, with no dead zone.
    pub fn sticks(&self) -> [Vec2; 2] {
        self.active_pad().map_or([Vec2::ZERO; 2], ConnectedPad::sticks)
    }

    fn active_pad(&self) -> Option<&ConnectedPad> {
        self.pads.iter().find(|pad| Some(pad.id) == self.active)
    }

    fn activate(&mut self, index: usize) {
        let id = self.pads[index].id;
        if self.active.replace(id) != Some(id) {
            self.release_buttons();
        }
    }

    fn set_button(&mut self, index: usize, button: PadButton, is_down: bool, events: &mut Vec<PadEvent>) {
        let pad = &mut self.pads[index];
        if pad.down.contains(&button) == is_down {
            return;
        }
        if is_down {
            pad.down.push(button);
            self.activate(index);
            self.held.push(button);
            events.push(PadEvent::Down(button));
            if DIRECTIONS.iter().any(|&(direction, _)| direction == button) {
                self.step(button, events);
            }
        } else {
            pad.down.retain(|&down| down != button);
            if self.active == Some(pad.id) {
                self.held.retain(|&held| held != button);
                self.repeat.take_if(|(direction, _)| *direction == button);
            }
        }
    }

    fn set_axis(&mut self, index: usize, axis: PadAxis, value: f32, events: &mut Vec<PadEvent>) {
        self.pads[index].axes[axis as usize] = value.clamp(-1.0, 1.0);
        let buttons: &[(PadButton, f32)] = match axis {
            PadAxis::LeftX | PadAxis::LeftY => return self.follow_stick(index, events),
            PadAxis::RightX | PadAxis::RightY => &[],
            PadAxis::LeftTrigger => &[(PadButton::LeftTrigger, value)],
            PadAxis::RightTrigger => &[(PadButton::RightTrigger, value)],
            PadAxis::HatX => &[(PadButton::Left, -value), (PadButton::Right, value)],
            PadAxis::HatY => &[(PadButton::Down, -value), (PadButton::Up, value)],
        };
        for &(button, travel) in buttons {
            let was_down = self.pads[index].down.contains(&button);
            let threshold = if was_down { TRIGGER_THRESHOLDS.1 } else { TRIGGER_THRESHOLDS.0 };
            self.set_button(index, button, travel >= threshold, events);
        }
    }

    fn follow_stick(&mut self, index: usize, events: &mut Vec<PadEvent>) {
        let pad = &mut self.pads[index];
        let (stick, before) = (pad.sticks()[0], pad.stick_direction);
        let pushed = |threshold: f32| DIRECTIONS.into_iter().filter(move |(_, way)| stick.dot(*way) >= threshold);
        let kept = pushed(STEP_THRESHOLDS.1).find(|&(direction, _)| Some(direction) == before);
        pad.stick_direction = kept.or(pushed(STEP_THRESHOLDS.0).next()).map(|(direction, _)| direction);
        match pad.stick_direction {
            same if same == before => {}
            Some(direction) => {
                self.activate(index);
                self.step(direction, events);
            }
            None => _ = self.repeat.take_if(|(direction, _)| Some(*direction) == before),
        }
    }

    fn step(&mut self, direction: PadButton, events: &mut Vec<PadEvent>) {
        self.repeat = Some((direction, REPEAT_SECONDS.0));
        events.push(PadEvent::Step(direction));
    }
}

impl ConnectedPad {
    fn sticks(&self) -> [Vec2; 2] {
        [
            Vec2::from_slice(&self.axes[PadAxis::LeftX as usize..]),
            Vec2::from_slice(&self.axes[PadAxis::RightX as usize..]),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(tracker: &mut PadTracker, axis: PadAxis, values: &[f32]) -> Vec<PadEvent> {
        values.iter().flat_map(|&value| tracker.report(1, PadReport::Axis(axis, value))).collect()
    }

    #[test]
    fn a_trigger_or_a_stick_that_trembles_at_its_threshold_acts_once() {
        let mut tracker = PadTracker::default();
        let events = moved(&mut tracker, PadAxis::RightTrigger, &[0.1, 0.31, 0.28, 0.32, f32::NAN, 0.25]);
        assert!(events == [PadEvent::Down(PadButton::RightTrigger)] && tracker.is_held(PadButton::RightTrigger));
        assert_eq!(moved(&mut tracker, PadAxis::LeftY, &[-0.61, -0.55, -0.7]), [PadEvent::Step(PadButton::Down)]);
    }

    #[test]
    fn a_held_direction_repeats_after_a_wait_and_stops_when_it_is_let_go() {
        let mut tracker = PadTracker::default();
        moved(&mut tracker, PadAxis::HatX, &[1.0]);
        assert_eq!(tracker.repeat(3.0), None, "one slow frame");
        assert_eq!((0..50).filter_map(|_| tracker.repeat(0.02)).count(), 6);
        moved(&mut tracker, PadAxis::HatX, &[0.0]);
        assert_eq!((0..50).filter_map(|_| tracker.repeat(0.02)).count(), 0);
    }

    #[test]
    fn an_idle_gamepad_neither_steers_nor_interrupts_and_the_one_in_use_does_both() {
        let mut tracker = PadTracker::default();
        tracker.report(2, PadReport::Button(PadButton::South, true));
        moved(&mut tracker, PadAxis::LeftX, &[0.3]);
        moved(&mut tracker, PadAxis::RightX, &[1.0]);
        assert_eq!((tracker.active(), tracker.sticks()), (Some(2), [Vec2::ZERO; 2]));
        assert_eq!(tracker.report(1, PadReport::Disconnected), []);
        tracker.report(2, PadReport::Axis(PadAxis::LeftY, 1.0));
        assert_eq!(tracker.report(2, PadReport::Disconnected), [PadEvent::Lost]);
        assert!(!tracker.anything_held() && tracker.sticks() == [Vec2::ZERO; 2]);
    }
}
