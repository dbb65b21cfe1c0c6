//! Marks on what the rules give away: a mate who has fallen, a duellist who stalls, and machines that a diver senses.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::threats::bearing;
use super::{stroke, stroke_arc, Readings, DANGER, SMALL};
use crate::game::modes::{ModeKind, Phase};
use crate::view::paint::palette::{DUSK, FOAM, LAGOON};
use crate::view::paint::{Align, Painter};

const RADIUS: f32 = 15.0;

pub fn paint(readings: &Readings, painter: &mut Painter) {
    let (snapshot, standing) = (readings.moment.snapshot, readings.moment.snapshot.standing);
    for (figure, player) in snapshot.figures.iter().filter_map(|figure| Some((figure, figure.player?))) {
        let is_down = figure.health == 0.0;
        if player == readings.own.player || standing.phase == Phase::Over {
            continue;
        } else if is_down && standing.kind == ModeKind::Survival {
            let middle = pin(readings, figure.position + Vec3::Y, painter);
            let progress = f32::from(snapshot.tally(player).revival) / 100.0;
            [Vec2::X, Vec2::Y]
                .into_iter()
                .for_each(|arm| painter.line(middle - arm * 7.0, middle + arm * 7.0, 4.5, FOAM));
            stroke_arc(painter, middle, RADIUS, (-FRAC_PI_2, TAU * progress), 4.0, LAGOON);
            let key = if progress > 0.0 { "hud-reviving" } else { "hud-revive" };
            painter.tag(&readings.about(key, player), middle + Vec2::Y * (RADIUS + 14.0), SMALL.align(Align::Center));
        } else if !is_down && standing.exposed {
            let middle = pin(readings, figure.position + Vec3::Y * 2.9, painter);
            let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| middle + out * 9.0);
            painter.polygon(&corners, DANGER);
        }
    }
    paint_sensed(readings, painter);
}

/// Brackets round each machine that the diver senses and cannot see, and a dot towards each that is out of view.
fn paint_sensed(readings: &Readings, painter: &mut Painter) {
    let (moment, eye, screen) = (readings.moment, readings.camera.eye, painter.screen());
    for figure in
        moment.snapshot.figures.iter().filter(|figure| moment.snapshot.is_sensed(figure, eye, &moment.rules.perks))
    {
        let chest = figure.chest(moment.content);
        match readings.on_screen(chest, screen) {
            None => painter.disc(screen.center() + bearing(readings, chest) * screen.size().y * 0.24, 4.0, LAGOON),
            Some(_) if moment.snapshot.is_seen(figure, eye, moment.content, moment.level) => {}
            Some(middle) => {
                let radius = (screen.size().y * 0.5 / chest.distance(eye)).clamp(7.0, 26.0);
                for start in [-0.8, TAU / 2.0 - 0.8] {
                    stroke_arc(painter, middle, radius, (start, 1.6), 2.0, LAGOON);
                }
            }
        }
    }
}

/// Paints a mark's backing over `point`, or in its direction if that is out of view. Returns its middle.
pub fn pin(readings: &Readings, point: Vec3, painter: &mut Painter) -> Vec2 {
    let screen = painter.screen();
    let middle =
        readings.on_screen(point, screen).filter(|&place| screen.grow(-40.0).contains(place)).unwrap_or_else(|| {
            let out = bearing(readings, point);
            let middle = screen.center() + out * screen.size().y * 0.3;
            let base = middle + out * (RADIUS + 4.0);
            stroke(painter, &[base + out.perp() * 7.0, base + out * 7.0, base - out.perp() * 7.0], 2.5, FOAM, 1.0);
            middle
        });
    painter.disc(middle, RADIUS, DUSK.fade(0.7));
    painter.ring(middle, RADIUS, 1.5, FOAM.fade(0.6));
    middle
}
