//! Threat indicators: the direction of damage, and attacks that the player cannot see coming.

use glam::{Vec2, Vec3};

use super::input::HudInput;
use super::obstruction::slide_clear;
use super::style::{outlined_line, paint_vignette, DANGER};
use crate::engine::geometry::{angle_between, smoothstep, yaw_of};
use crate::game::components::Stance;
use crate::game::messages::{EntityState, Event};
use crate::view::paint::palette::{AMBER, FOAM};
use crate::view::paint::{PaintMark, Painter};

const DAMAGE_INDICATOR_SECONDS: f32 = 1.6;
/// The distance from the crosshair to the damage indicators, in dp.
const INDICATOR_RADIUS: f32 = 132.0;
/// The room that the middle of an indicator needs to be seen, in dp.
const INDICATOR_CLEARANCE: f32 = 20.0;
/// A machine is looked for this many dp round its chest, so that a thin line over it does not count as cover.
const BODY_REACH: f32 = 14.0;
/// The HUD hides a machine if it is this opaque there, on average.
const HIDING_OPACITY: f32 = 0.35;

#[derive(Default)]
pub struct ThreatIndicators {
    /// Where each recent hit on the player came from, and the seconds for which its indicator still shows.
    recent_hits: Vec<(Vec3, f32)>,
    is_attack_coming: bool,
}

impl ThreatIndicators {
    pub fn update(&mut self, input: &HudInput) {
        let frame = input.frame;
        self.is_attack_coming = input.others_alive().any(|entity| is_about_to_attack(input, entity));
        self.recent_hits.iter_mut().for_each(|(_, seconds_left)| *seconds_left -= frame.seconds);
        self.recent_hits.retain(|&(_, seconds_left)| seconds_left > 0.0);
        for event in frame.events {
            if let Event::Hit { victim, from, at, .. } = *event {
                // The source is set far off, so that the indicator keeps its bearing as the diver moves.
                let source = at + (from - at).normalize_or_zero() * 30.0;
                if Some(victim) == frame.own_body {
                    self.recent_hits.push((source, DAMAGE_INDICATOR_SECONDS));
                }
            }
        }
    }

    /// Whether a hit or a coming attack may be marked round the crosshair.
    pub fn is_warning(&self) -> bool {
        self.is_attack_coming || !self.recent_hits.is_empty()
    }

    /// Paints what lies under the rest of the HUD: the tint of damage.
    pub fn paint(&self, input: &HudInput, painter: &mut Painter) {
        let frame = input.frame;
        let flash = self.recent_hits.last().map_or(0.0, |(_, seconds_left)| {
            smoothstep(DAMAGE_INDICATOR_SECONDS - 0.7, DAMAGE_INDICATOR_SECONDS, *seconds_left)
        });
        // A player who only watches has no health, and is not hurt.
        let (snapshot, player) = (frame.snapshot, input.local_player.player);
        let has_no_body = input.local_player.diver.is_none() && snapshot.diver(player).is_none();
        let is_watching = has_no_body
            || input.local_player.spectating.subject.is_some()
            || snapshot.match_state.mode.last_hider().is_some();
        let weakness = smoothstep(0.4, 0.1, input.local_player.health_fraction(frame)) * f32::from(!is_watching);
        paint_vignette(DANGER.fade(flash * 0.38 * painter.accessibility.flash_scale() + weakness * 0.28), painter);
    }

    /// Paints the directions of hits and of coming attacks, over the HUD that has been painted since `hud`.
    pub fn paint_warnings(&self, input: &HudInput, hud: PaintMark, painter: &mut Painter) {
        if input.local_player.spectating.subject.is_some() {
            return;
        }
        for entity in input.others_alive() {
            paint_attack_warning(input, entity, hud, painter);
        }
        for &(source, seconds_left) in &self.recent_hits {
            let (out, color) = (input.bearing(source), DANGER.fade(smoothstep(0.0, 0.6, seconds_left)));
            let middle = indicator_center(input, out, INDICATOR_RADIUS + 6.0, painter);
            let base = middle + out * (INDICATOR_RADIUS + 3.0);
            // A white edge, because red is dim to some colour-blind players.
            if painter.accessibility.safe_marks {
                let edge = FOAM.fade(smoothstep(0.0, 0.6, seconds_left));
                painter.arc(middle, INDICATOR_RADIUS, out.to_angle() - 0.32, 0.64, 12.0, edge);
                painter.polygon(&[base + out.perp() * 16.0, base + out * 22.0, base - out.perp() * 16.0], edge);
            }
            painter.arc(middle, INDICATOR_RADIUS, out.to_angle() - 0.3, 0.6, 7.0, color);
            painter.polygon(&[base + out.perp() * 12.0, base + out * 17.0, base - out.perp() * 12.0], color);
        }
    }
}

/// The point from which an indicator lies `distance` dp towards `out`: the crosshair, unless a thumb would then hide it.
fn indicator_center(input: &HudInput, out: Vec2, distance: f32, painter: &Painter) -> Vec2 {
    let middle = painter.screen().center();
    middle + slide_clear(middle + out * distance, INDICATOR_CLEARANCE, out, input.obstructions)
}

/// Whether `point` is out of view, under a thumb or a touch button, or under the HUD painted since `hud`.
fn is_out_of_sight(input: &HudInput, point: Vec3, hud: PaintMark, painter: &Painter) -> bool {
    let Some(place) = input.on_screen(point, painter.screen()) else { return true };
    let samples = [Vec2::ZERO, Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), Vec2::NEG_ONE.perp()];
    let opacities = samples.into_iter().map(|out| painter.opacity_since(hud, place + out * BODY_REACH));
    input.obstructions.iter().any(|cover| cover.distance(place) < BODY_REACH)
        || opacities.sum::<f32>() > HIDING_OPACITY * samples.len() as f32
}

fn is_about_to_attack(input: &HudInput, entity: &EntityState) -> bool {
    let faces_player = angle_between(entity.yaw, yaw_of(input.camera.eye - entity.position)).abs() < 0.6;
    input.local_player.diver.is_some() && faces_player && matches!(entity.stance, Stance::WindingUp | Stance::Locked)
}

/// Paints chevrons towards a machine that is about to attack the player from out of their sight.
fn paint_attack_warning(input: &HudInput, entity: &EntityState, hud: PaintMark, painter: &mut Painter) {
    let chest = entity.chest(input.frame.content);
    if is_about_to_attack(input, entity) && is_out_of_sight(input, chest, hud, painter) {
        let (out, distance) = (input.bearing(chest), INDICATOR_RADIUS - 26.0);
        let middle = indicator_center(input, out, distance, painter);
        for step in [0.0, 11.0] {
            let tip = middle + out * (distance + step);
            outlined_line(
                painter,
                &[tip - out * 10.0 + out.perp() * 12.0, tip, tip - out * 10.0 - out.perp() * 12.0],
                3.5,
                AMBER,
                1.0,
            );
        }
    }
}
