//! Markers on what the rules reveal: whatever the mode marks, and machines that a diver senses.

use std::f32::consts::TAU;

use super::input::HudInput;
use super::modes;
use super::style::outlined_arc;
use crate::game::state::MatchPhase;
use crate::view::paint::palette::LAGOON;
use crate::view::paint::Painter;

pub fn paint(input: &HudInput, painter: &mut Painter) {
    let snapshot = input.frame.snapshot;
    if snapshot.match_state.phase != MatchPhase::Over {
        modes::hud_for(snapshot.match_state.mode.kind()).paint_markers(input, painter);
    }
    paint_sensed(input, painter);
}

/// Paints brackets round each machine that the diver senses and cannot see, and a dot towards each that is out of view.
fn paint_sensed(input: &HudInput, painter: &mut Painter) {
    let (frame, eye, screen) = (input.frame, input.camera.eye, painter.screen());
    for entity in
        frame.snapshot.entities.iter().filter(|entity| frame.snapshot.is_sensed(entity, eye, &frame.rules.perks))
    {
        let chest = entity.chest(frame.content);
        match input.on_screen(chest, screen) {
            None => painter.disc(screen.center() + input.bearing(chest) * screen.size().y * 0.24, 4.0, LAGOON),
            Some(_) if frame.snapshot.is_seen(entity, eye, frame.content, frame.level) => {}
            Some(middle) => {
                let radius = (screen.size().y * 0.5 / chest.distance(eye)).clamp(7.0, 26.0);
                for start in [-0.8, TAU / 2.0 - 0.8] {
                    outlined_arc(painter, middle, radius, (start, 1.6), 2.0, LAGOON);
                }
            }
        }
    }
}
