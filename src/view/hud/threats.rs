//! Where danger is: the direction of a blow, attacks from out of view, and what machines are thinking.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::{stroke, Readings, DANGER, SMALL};
use crate::engine::geometry::{angle_between, smoothstep, yaw_of};
use crate::game::events::Event;
use crate::game::machines::{Mood, Stance};
use crate::game::snapshot::Figure;
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Color, Fill, Painter, Rect, TextStyle};
use crate::view::suits;

const BLOW_SECONDS: f32 = 1.6;
/// How long a machine that has found a diver wears its mark.
const ALERT_SECONDS: f32 = 1.6;
/// From the crosshair to the marks that point at danger, in dp.
const COMPASS: f32 = 132.0;

#[derive(Default)]
pub struct Threats {
    /// Where each recent blow came from, and the seconds that are left of its mark.
    blows: Vec<(Vec3, f32)>,
}

impl Threats {
    pub fn update(&mut self, readings: &Readings) {
        let moment = readings.moment;
        self.blows.iter_mut().for_each(|(_, left)| *left -= moment.seconds);
        self.blows.retain(|&(_, left)| left > 0.0);
        for event in moment.events {
            if let Event::Hit { victim, from, at, .. } = *event {
                // Set far off, so that the mark keeps its bearing as the diver moves.
                let source = at + (from - at).normalize_or_zero() * 30.0;
                self.blows.extend((Some(victim) == moment.own_body).then_some((source, BLOW_SECONDS)));
            }
        }
    }

    pub fn paint(&self, readings: &Readings, painter: &mut Painter) {
        let (moment, middle) = (readings.moment, painter.screen().center());
        let sting = self.blows.last().map_or(0.0, |(_, left)| smoothstep(BLOW_SECONDS - 0.7, BLOW_SECONDS, *left));
        paint_vignette(
            DANGER.fade(
                sting * 0.38 * painter.comfort.flash() + smoothstep(0.4, 0.1, readings.own.health(moment)) * 0.28,
            ),
            painter,
        );
        for &(source, left) in &self.blows {
            let (out, color) = (bearing(readings, source), DANGER.fade(smoothstep(0.0, 0.6, left)));
            let base = middle + out * (COMPASS + 3.0);
            // Red is dim to some eyes, and a white edge is not.
            if painter.comfort.safe_marks {
                let edge = FOAM.fade(smoothstep(0.0, 0.6, left));
                painter.arc(middle, COMPASS, out.to_angle() - 0.32, 0.64, 12.0, edge);
                painter.polygon(&[base + out.perp() * 16.0, base + out * 22.0, base - out.perp() * 16.0], edge);
            }
            painter.arc(middle, COMPASS, out.to_angle() - 0.3, 0.6, 7.0, color);
            painter.polygon(&[base + out.perp() * 12.0, base + out * 17.0, base - out.perp() * 12.0], color);
        }
        for figure in
            moment.snapshot.figures.iter().filter(|figure| figure.health > 0.0 && Some(figure.id) != moment.own_body)
        {
            paint_warning(readings, figure, painter);
            paint_tag(readings, figure, painter);
        }
    }
}

/// The unit direction on the screen in which a point lies: up for ahead, and down for behind.
pub fn bearing(readings: &Readings, point: Vec3) -> Vec2 {
    Vec2::from_angle(-FRAC_PI_2 - angle_between(readings.own.look.x, yaw_of(point - readings.camera.eye)))
}

/// Chevrons towards a machine that is out of view and about to attack the player.
fn paint_warning(readings: &Readings, figure: &Figure, painter: &mut Painter) {
    let chest = figure.chest(readings.moment.content);
    let faces_player = angle_between(figure.yaw, yaw_of(readings.camera.eye - chest)).abs() < 0.6;
    let announces = matches!(figure.stance, Stance::WindingUp | Stance::Locked);
    if announces && faces_player && readings.on_screen(chest, painter.screen()).is_none() {
        let out = bearing(readings, chest);
        for step in [0.0, 11.0] {
            let tip = painter.screen().center() + out * (COMPASS - 26.0 + step);
            stroke(
                painter,
                &[tip - out * 10.0 + out.perp() * 12.0, tip, tip - out * 10.0 - out.perp() * 12.0],
                3.5,
                AMBER,
                1.0,
            );
        }
    }
}

/// Over a body that shows: a diver's name, or a machine's thought and what is left of its health.
fn paint_tag(readings: &Readings, figure: &Figure, painter: &mut Painter) -> Option<()> {
    let (moment, eye) = (readings.moment, readings.camera.eye);
    let place = readings.on_screen(moment.eye_of(figure) + Vec3::Y * 0.62, painter.screen())?;
    moment.snapshot.is_seen(figure, eye, moment.content, moment.level).then_some(())?;
    if let Some(player) = figure.player {
        let width = painter.measure(readings.name(player), SMALL);
        painter.rounded(Rect::around(place - Vec2::X * 7.0, Vec2::new(width + 28.0, 20.0)), 10.0, DUSK.fade(0.5));
        painter.tag(readings.name(player), place, SMALL.align(Align::Center));
        suits::paint_mark(player, place - Vec2::X * (width / 2.0 + 10.0), 4.0, painter);
        return Some(());
    }
    figure.as_crate(moment.content).is_none().then_some(())?;
    if figure.health < 1.0 {
        let mut bar = Rect::around(place, Vec2::new(36.0, 4.0));
        painter.rounded(bar.grow(1.0), 3.0, DUSK.fade(0.6));
        painter.rounded(bar.cut_left(36.0 * figure.health.max(0.1)), 2.0, FOAM);
    }
    let seconds = readings.figures.mood_seconds(figure);
    let (sign, color) = match figure.mood {
        Mood::Suspicious => ("?", AMBER),
        // Once the mark has gone, only the colour of its lamp tells it from a calm one.
        Mood::Hunting if painter.comfort.safe_marks => ("!", FOAM),
        Mood::Hunting if seconds < ALERT_SECONDS => ("!", DANGER),
        _ => return None,
    };
    let (middle, radius) = (place - Vec2::Y * 17.0, 10.0 + 5.0 * smoothstep(0.25, 0.0, seconds));
    for (radius, color) in [(radius + 1.5, DUSK.fade(0.6)), (radius, color)] {
        if painter.comfort.safe_marks && figure.mood == Mood::Hunting {
            painter
                .polygon(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| middle + out * radius * 1.25), color);
        } else {
            painter.disc(middle, radius, color);
        }
    }
    painter.tag(sign, middle, TextStyle::new(15.0).bold().color(ABYSS).align(Align::Center));
    Some(())
}

/// A colour that fades in from every edge of the screen.
pub fn paint_vignette(color: Color, painter: &mut Painter) {
    if color.to_bytes()[3] == 0 {
        return;
    }
    let (screen, clear) = (painter.screen(), color.fade(0.0));
    let depth = screen.size().y * 0.17;
    let [left, right] = [{ screen }.cut_left(depth), { screen }.cut_right(depth)];
    let [top, bottom] = [{ screen }.cut_top(depth), { screen }.cut_bottom(depth)];
    painter.rect(left, Fill::across(left, color, clear));
    painter.rect(right, Fill::across(right, clear, color));
    painter.rect(top, Fill::down(top, color, clear));
    painter.rect(bottom, Fill::down(bottom, clear, color));
}
