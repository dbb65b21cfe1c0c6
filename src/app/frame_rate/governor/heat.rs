//! Sheds load as a phone warms up, before the system slows it down enough to drop frames.

/// The steps to shed at each of Android's thermal statuses, from *none* to *critical* and above.
const STEPS_BY_STATUS: [u8; 5] = [0, 1, 3, 5, 6];
/// Each step multiplies the render width and height, and the number of fish, by these.
const SCALE_STEP: f32 = 0.94;
const FISH_STEP: f32 = 0.87;
/// Seconds between steps. A phone cools slowly, and the status flickers at a threshold.
const SHED_INTERVAL: f32 = 3.0;
const RESTORE_INTERVAL: f32 = 45.0;

#[derive(Default)]
pub struct HeatRelief {
    steps: u8,
    /// Seconds for which the steps have been too few (positive) or too many (negative).
    pressure: f32,
}

impl HeatRelief {
    /// Returns whether the steps changed.
    pub fn update(&mut self, seconds: f32, thermal_status: u8) -> bool {
        let (before, wanted) = (self.steps, STEPS_BY_STATUS[usize::from(thermal_status).min(4)]);
        self.pressure = match wanted.cmp(&self.steps) {
            std::cmp::Ordering::Greater => self.pressure.max(0.0) + seconds,
            std::cmp::Ordering::Less => self.pressure.min(0.0) - seconds,
            std::cmp::Ordering::Equal => 0.0,
        };
        if self.pressure >= SHED_INTERVAL {
            (self.steps, self.pressure) = (self.steps + 1, 0.0);
        } else if self.pressure <= -RESTORE_INTERVAL {
            (self.steps, self.pressure) = (self.steps - 1, 0.0);
        }
        self.steps != before
    }

    pub fn is_shedding(&self) -> bool {
        self.steps > 0
    }

    pub fn scale_factor(&self) -> f32 {
        SCALE_STEP.powi(self.steps.into())
    }

    pub fn fish_factor(&self) -> f32 {
        FISH_STEP.powi(self.steps.into())
    }
}
