//! The row of tools that is all of the aquarium's interface for a visitor who only watches.

use glam::Vec2;

use crate::app::widgets::{Icon, Ui, GAP};
use crate::view::paint::Rect;

const TILE: Vec2 = Vec2::new(68.0, 52.0);
/// The toolbar lets some of the sea through even when it is wanted.
const OPACITY: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Swim,
    Ride,
    Guide,
    Seas,
    Sliders,
    Leave,
}

const TOOLS: [(&str, Icon, Tool); 6] = [
    ("aquarium-swim", Icon::Person, Tool::Swim),
    ("aquarium-ride", Icon::Fish, Tool::Ride),
    ("aquarium-guide", Icon::Book, Tool::Guide),
    ("aquarium-seas", Icon::Waves, Tool::Seas),
    ("aquarium-sliders", Icon::Sliders, Tool::Sliders),
    ("results-menu", Icon::Door, Tool::Leave),
];

/// Where the toolbar is, on a screen with this safe area.
pub fn area(safe_area: Rect) -> Rect {
    safe_area.grow(-GAP).cut_top(TILE.y).cut_right(TOOLS.len() as f32 * (TILE.x + GAP) - GAP)
}

/// Shows the toolbar, faded to `opacity`.
pub fn show(ui: &mut Ui, opacity: f32) -> Option<Tool> {
    let places = area(ui.begin_screen("aquarium")).columns::<{ TOOLS.len() }>(GAP);
    let (outer_opacity, mut chosen) = (ui.painter.opacity, None);
    ui.painter.opacity *= opacity * OPACITY;
    for ((key, icon, tool), place) in TOOLS.into_iter().zip(places) {
        if ui.tile(key, icon, place) {
            chosen = Some(tool);
        }
    }
    ui.painter.opacity = outer_opacity;
    chosen.or(ui.back_pressed().then_some(Tool::Leave))
}
