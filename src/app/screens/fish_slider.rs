//! The slider for a number of fish. Its stops widen as they rise, so that a finger can pick a small number too.

use crate::app::widgets::{SliderScale, Ui};
use crate::view::paint::Rect;

/// In thousands of fish.
const STOPS: [u32; 29] = [
    2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80, 100, 120, 150, 200, 250, 300, 400, 500, 600,
    800, 1_000,
];

/// Shows a slider that goes up to `most` fish. Returns the number that the player has just moved it to.
pub fn show(ui: &mut Ui, area: Rect, fish: u32, most: u32) -> Option<u32> {
    let nearest_stop = |fish: u32| (0..STOPS.len()).min_by_key(|&stop| fish.abs_diff(STOPS[stop] * 1_000)).unwrap_or(0);
    let (shown, mut stop) = (ui.strings.integer(fish.into()), nearest_stop(fish) as f32);
    let scale = SliderScale { range: 0.0..=nearest_stop(most) as f32, step: 1.0 };
    ui.slider("settings-fish", area, &mut stop, &scale, &shown);
    (stop as usize != nearest_stop(fish)).then(|| (STOPS[stop as usize] * 1_000).min(most))
}
