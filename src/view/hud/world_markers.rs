//! Markers on what the rules reveal: whatever the mode marks, rivals who trail bubbles, and machines that a diver senses.

use std::f32::consts::TAU;

use glam::Vec3;

use super::input::HudInput;
use super::modes;
use super::pin::paint_colored_pin;
use super::style::outlined_arc;
use crate::game::state::MatchPhase;
use crate::view::art::pictograms;
use crate::view::entities::trails_bubbles;
use crate::view::paint::palette::{FOAM, LAGOON};
use crate::view::paint::Painter;

pub fn paint(input: &HudInput, painter: &mut Painter) {
    let snapshot = input.frame.snapshot;
    if snapshot.match_state.phase != MatchPhase::Over {
        modes::hud_for(snapshot.match_state.mode.kind()).paint_markers(input, painter);
    }
    paint_bubbling_rivals(input, painter);
    paint_sensed(input, painter);
}

/// Points to each rival who trails bubbles out of view. In view, the bubbles themselves are the mark.
fn paint_bubbling_rivals(input: &HudInput, painter: &mut Painter) {
    let (snapshot, screen) = (input.frame.snapshot, painter.screen());
    if snapshot.match_state.phase != MatchPhase::Playing {
        return;
    }
    for (rival, player) in input.other_divers().filter(|(diver, _)| trails_bubbles(diver)) {
        let above = rival.position + Vec3::Y * 3.0;
        let is_in_view =
            || input.on_screen(above, screen).is_some() && input.frame.level.solids.is_clear(input.camera.eye, above);
        if !snapshot.are_mates(input.local_player.player, player) && !is_in_view() {
            let middle = paint_colored_pin(input, above, input.livery(player).color(), 0.3, painter);
            pictograms::paint_bubbles(middle, 9.0, FOAM, painter);
        }
    }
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
