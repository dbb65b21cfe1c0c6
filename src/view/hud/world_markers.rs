//! Markers on what the rules reveal: a downed teammate, a duellist who stalls, and machines that a diver senses.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::input::HudInput;
use super::style::{outlined_arc, outlined_line, DANGER, SMALL};
use crate::game::content::modes::ModeKind;
use crate::game::state::MatchPhase;
use crate::view::paint::palette::{DUSK, FOAM, LAGOON};
use crate::view::paint::{Align, Painter};

const RADIUS: f32 = 15.0;

pub fn paint(input: &HudInput, painter: &mut Painter) {
    let (snapshot, match_state) = (input.frame.snapshot, input.frame.snapshot.match_state);
    for (entity, player) in snapshot.entities.iter().filter_map(|entity| Some((entity, entity.player?))) {
        let is_down = entity.health == 0.0;
        if player == input.local_player.player || match_state.phase == MatchPhase::Over {
            continue;
        } else if is_down && match_state.kind == ModeKind::Survival {
            let middle = paint_pin(input, entity.position + Vec3::Y, painter);
            let progress = f32::from(snapshot.player_state(player).revival_percent) / 100.0;
            for arm in [Vec2::X, Vec2::Y] {
                painter.line(middle - arm * 7.0, middle + arm * 7.0, 4.5, FOAM);
            }
            outlined_arc(painter, middle, RADIUS, (-FRAC_PI_2, TAU * progress), 4.0, LAGOON);
            let key = if progress > 0.0 { "hud-reviving" } else { "hud-revive" };
            painter.world_text(
                &input.message_about(key, player),
                middle + Vec2::Y * (RADIUS + 14.0),
                SMALL.align(Align::Center),
            );
        } else if !is_down && match_state.exposed {
            let middle = paint_pin(input, entity.position + Vec3::Y * 2.9, painter);
            let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| middle + out * 9.0);
            painter.polygon(&corners, DANGER);
        }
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

/// Paints a marker's backing over `point`, or in its direction if it is out of view. Returns the marker's centre.
pub fn paint_pin(input: &HudInput, point: Vec3, painter: &mut Painter) -> Vec2 {
    let screen = painter.screen();
    let middle =
        input.on_screen(point, screen).filter(|&place| screen.grow(-40.0).contains(place)).unwrap_or_else(|| {
            let out = input.bearing(point);
            let middle = screen.center() + out * screen.size().y * 0.3;
            let base = middle + out * (RADIUS + 4.0);
            outlined_line(
                painter,
                &[base + out.perp() * 7.0, base + out * 7.0, base - out.perp() * 7.0],
                2.5,
                FOAM,
                1.0,
            );
            middle
        });
    painter.disc(middle, RADIUS, DUSK.fade(0.7));
    painter.ring(middle, RADIUS, 1.5, FOAM.fade(0.6));
    middle
}
