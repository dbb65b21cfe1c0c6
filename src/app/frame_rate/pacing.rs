//! Fits the frame cap to the display, so that every frame stays on the screen for the same number of refreshes.

use crate::app::platform::RefreshRates;

/// A display that says 59.94 or 60.1 Hz counts as 60.
const TOLERANCE: f32 = 0.03;

/// The refresh rate to ask for: the lowest that shows `cap` frames a second evenly, or else the highest.
pub fn wanted_refresh_hertz(cap: Option<u32>, rates: &RefreshRates) -> Option<f32> {
    let supported = || rates.supported.iter().copied();
    let shows_evenly = |&hertz: &f32| cap.is_some_and(|cap| even_rate(cap, hertz) >= cap as f32 * (1.0 - TOLERANCE));
    supported().filter(shows_evenly).reduce(f32::min).or_else(|| supported().reduce(f32::max))
}

/// Frames a second under `cap`. Where the system keeps the display at 90 Hz, a cap of 60 gives 45.
pub fn paced_rate(cap: u32, rates: &RefreshRates) -> f32 {
    rates.current.map_or(cap as f32, |hertz| even_rate(cap, hertz))
}

/// The frames a second that the game tries to hold. Without a cap, that is 60.
pub fn target_rate(cap: Option<u32>, rates: &RefreshRates) -> f32 {
    cap.map_or(60.0, |cap| paced_rate(cap, rates))
}

fn even_rate(cap: u32, hertz: f32) -> f32 {
    hertz / (hertz / (cap as f32 * (1.0 + TOLERANCE))).ceil()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_display_is_asked_for_the_lowest_rate_that_shows_the_cap_evenly() {
        let cases: [(Option<u32>, &[f32], Option<f32>); 7] = [
            (Some(60), &[90.0, 60.0], Some(60.0)),
            (Some(60), &[48.0, 90.0, 120.0], Some(120.0)),
            (Some(60), &[120.0, 59.94], Some(59.94)),
            (Some(30), &[120.0, 90.0], Some(90.0)),
            (Some(60), &[50.0, 144.0], Some(144.0)),
            (None, &[60.0, 120.0, 90.0], Some(120.0)),
            (Some(60), &[], None),
        ];
        for (cap, supported, wanted) in cases {
            let rates = RefreshRates { current: None, supported: supported.into() };
            assert_eq!(wanted_refresh_hertz(cap, &rates), wanted, "{cap:?} on {supported:?}");
        }
    }

    #[test]
    fn a_frame_lasts_a_whole_number_of_refreshes() {
        for (cap, hertz, rate) in [
            (60, 60.5, 60.5),
            (60, 90.0, 45.0),
            (60, 120.0, 60.0),
            (60, 144.0, 48.0),
            (30, 90.0, 30.0),
            (60, 50.0, 50.0),
        ] {
            assert_eq!(paced_rate(cap, &RefreshRates { current: Some(hertz), ..RefreshRates::default() }), rate);
        }
        assert_eq!(paced_rate(60, &RefreshRates::default()), 60.0);
    }
}
