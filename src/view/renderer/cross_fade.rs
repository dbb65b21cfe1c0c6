//! A timed cross-fade between a fine mesh and a coarser one, so that the change is no pop.

const FADE_SECONDS: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct CrossFade {
    /// Whether the fine mesh is the one that shows, or the one that is fading in.
    pub is_fine: bool,
    /// The clock at the start of the last fade, in seconds.
    started: f64,
}

impl CrossFade {
    pub fn settled(is_fine: bool) -> Self {
        Self { is_fine, started: f64::NEG_INFINITY }
    }

    /// The fine mesh's share of the pixels, while a fade lasts. One that is due waits for any other to end, and for
    /// `may_start`.
    pub fn update(&mut self, wants_fine: bool, seconds: f64, may_start: bool) -> Option<f32> {
        // A new match sets the clock back, which ends a fade too.
        if !(self.started..self.started + FADE_SECONDS).contains(&seconds) {
            if wants_fine == self.is_fine || !may_start {
                self.started = f64::NEG_INFINITY;
                return None;
            }
            *self = Self { is_fine: wants_fine, started: seconds };
        }
        let progress = ((seconds - self.started) / FADE_SECONDS) as f32;
        Some(if self.is_fine { progress } else { 1.0 - progress })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn no_frame_changes_more_than_a_tenth_of_the_pixels_and_the_wanted_mesh_shows_in_the_end() {
        let (mut fade, mut random) = (CrossFade::settled(false), Random::new(1));
        let (mut wants_fine, mut shown, mut steady_frames) = (false, 0.0, 0);
        for frame in 0..5_000 {
            steady_frames += 1;
            if random.chance(0.05) {
                (wants_fine, steady_frames) = (!wants_fine, 0);
            }
            let share = fade.update(wants_fine, f64::from(frame) / 60.0, steady_frames > 3);
            let before = std::mem::replace(&mut shown, share.unwrap_or(f32::from(fade.is_fine)));
            assert!((shown - before).abs() < 0.1, "from {before} to {shown}");
            assert!(steady_frames < 35 || (share, fade.is_fine) == (None, wants_fine));
        }
    }
}
