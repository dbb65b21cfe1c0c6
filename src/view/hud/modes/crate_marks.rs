//! Markers on crates, in any mode that has them.

use glam::{Vec2, Vec3};

use crate::game::messages::EntityState;
use crate::view::art::pictograms;
use crate::view::hud::input::HudInput;
use crate::view::hud::pin::paint_pin;
use crate::view::hud::style::outlined_line;
use crate::view::paint::palette::{CORAL, DUSK, FOAM};
use crate::view::paint::{Painter, Rect};

/// How many of the nearest crates are marked.
const MARKED_CRATES: usize = 4;
/// How far above a crate's foot its mark floats, in metres.
const MARK_HEIGHT: f32 = 2.4;

/// Marks the nearest crates, through rock and dusk. If none of them is in view, points to the nearest.
pub fn paint(input: &HudInput, painter: &mut Painter) {
    let (content, screen) = (input.frame.content, painter.screen());
    let distance = |entity: &EntityState| entity.position.distance(input.camera.eye);
    let crates = input.others_alive().filter_map(|entity| Some((entity, entity.as_crate(content)?.gold)));
    let mut nearest = Vec::from_iter(crates.filter(|_| input.local_player.diver.is_some()));
    nearest.sort_by(|(first, _), (second, _)| distance(first).total_cmp(&distance(second)));
    nearest.truncate(MARKED_CRATES);
    let above = |entity: &EntityState| entity.position + Vec3::Y * MARK_HEIGHT;
    let mut is_any_in_view = false;
    for &(entity, is_gold) in &nearest {
        is_any_in_view |= input.on_screen(entity.position, screen).is_some();
        if let Some(place) = input.on_screen(above(entity), screen) {
            let pointer = [Vec2::new(-4.0, 5.0), Vec2::new(0.0, 9.0), Vec2::new(4.0, 5.0)];
            outlined_line(painter, &pointer.map(|corner| place + corner), 2.0, FOAM, 0.9);
            paint_crate(place - Vec2::Y * 6.0, is_gold, painter);
        }
    }
    if let Some(&(entity, is_gold)) = nearest.first().filter(|_| !is_any_in_view) {
        let middle = paint_pin(input, above(entity), painter);
        paint_crate(middle, is_gold, painter);
    }
}

/// Paints a crate's mark: a strapped box, or a chest for a gold one.
fn paint_crate(middle: Vec2, is_gold: bool, painter: &mut Painter) {
    let area = Rect::around(middle, Vec2::new(16.0, 12.4));
    painter.rounded(area.grow(2.0), 4.0, DUSK.fade(0.75));
    if is_gold {
        return pictograms::paint_strongbox(middle, 8.0, painter);
    }
    painter.rounded(area, 2.0, CORAL);
    for across in [0.28, 0.72] {
        painter.line(area.at(across, 0.0), area.at(across, 1.0), 1.5, FOAM);
    }
}
