//! When each school is stepped. A school that needs less detail takes one long step, ahead of time, every few frames.
//!
//! A step moves a fish in a straight line at its new velocity. So until the next is due, the fish is drawn back along
//! that line, and its path on the screen has no jump in it.

/// A longer step is cut to this many seconds.
pub const MAX_STEP_SECONDS: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct StepSchedule {
    /// The most seconds between the school's steps, unless a frame is longer.
    pub interval: f32,
    /// How far the school's fish are ahead of the present, in seconds.
    pub lead: f32,
    /// Counts frames. Each school starts at another number, so that they take their long steps in different frames.
    frame: usize,
}

impl StepSchedule {
    pub fn new(school: usize) -> Self {
        Self { frame: school, ..Self::default() }
    }

    /// Lets a frame of `seconds` pass. Returns the length of the step to take now, if one is due.
    pub fn advance(&mut self, seconds: f32) -> Option<f32> {
        (self.frame, self.lead) = (self.frame.wrapping_add(1), self.lead - seconds);
        if self.lead >= 0.0 {
            return None;
        }
        let period = (self.interval / seconds) as usize;
        // With half a frame to spare, uneven frames seldom make a school miss its turn.
        let frames_ahead = if period > 1 { (period - self.frame % period) as f32 - 0.5 } else { 0.0 };
        let step = (frames_ahead * seconds - self.lead).clamp(seconds / 2.0, MAX_STEP_SECONDS);
        self.lead = (self.lead + step).max(0.0);
        Some(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schools_with_one_interval_take_turns() {
        let mut schools =
            Vec::from_iter((0..12).map(|school| StepSchedule { interval: 0.07, ..StepSchedule::new(school) }));
        let due = (0..40).map(|_| schools.iter_mut().filter_map(|school| school.advance(1.0 / 60.0)).count());
        assert_eq!(Vec::from_iter(due)[1..], [3; 39]);
    }
}
