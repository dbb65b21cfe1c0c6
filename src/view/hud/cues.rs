//! Sounds made visible: a word for each, round the crosshair on the side that it came from.

use std::f32::consts::TAU;

use glam::Vec2;

use super::threats::bearing;
use super::{Readings, SMALL};
use crate::engine::geometry::smoothstep;
use crate::view::audio::{Cue, Heard};
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM};
use crate::view::paint::{Painter, Rect};

/// Each of so many directions shows its most urgent sound, so that no word covers another.
const SECTORS: usize = 8;
/// From the crosshair to the words: as shares of the screen, and at most in dp.
const ORBIT: (Vec2, Vec2) = (Vec2::new(0.21, 0.2), Vec2::new(230.0, 170.0));
/// A word that would cover other text, such as a countdown, moves down by the first of these many dp that frees it.
const DODGES: [f32; 9] = [0.0, 16.0, -16.0, 32.0, -32.0, 48.0, -48.0, 72.0, -72.0];

pub fn paint(readings: &Readings, painter: &mut Painter) {
    let mut sectors: [Option<(Heard, Vec2)>; SECTORS] = [None; SECTORS];
    for &heard in readings.heard {
        let way = bearing(readings, heard.position);
        let sector = &mut sectors[((way.to_angle() / TAU + 1.0) * SECTORS as f32).round() as usize % SECTORS];
        if sector.is_none_or(|(shown, _)| shown.cue <= heard.cue) {
            *sector = Some((heard, way));
        }
    }
    let (screen, orbit) = (painter.screen(), (painter.screen().size() * ORBIT.0).min(ORBIT.1));
    for (index, (heard, way)) in sectors.into_iter().enumerate().filter_map(|(index, shown)| Some((index, shown?))) {
        // The corners are pushed outwards, where words are wider than they are high.
        let out = Vec2::from_angle(index as f32 * TAU / SECTORS as f32);
        let middle = screen.center() + Vec2::new(out.x.round() * 0.6 + out.x * 0.4, out.y) * orbit;
        painter.opacity = smoothstep(0.0, 0.35, heard.freshness);
        pill(&readings.strings.get(key(heard.cue)).to_uppercase(), middle, way, heard.cue >= Cue::Alarm, painter);
    }
    painter.opacity = 1.0;
}

/// An urgent one is light where the others are dark. Its arrow points the exact `way`.
fn pill(word: &str, middle: Vec2, way: Vec2, is_urgent: bool, painter: &mut Painter) {
    let (ground, ink) = if is_urgent { (AMBER, ABYSS) } else { (DUSK.fade(0.72), FOAM) };
    let style = SMALL.color(ink).flat();
    let size = Vec2::new(painter.measure(word, style) + 40.0, 24.0);
    let is_free =
        |area: &Rect| painter.lines().all(|line| area.min.max(line.area.min).cmpge(area.max.min(line.area.max)).any());
    let mut places = DODGES.into_iter().map(|down| Rect::around(middle + Vec2::Y * down, size));
    let mut area = places.find(is_free).unwrap_or(Rect::around(middle, size));
    painter.rounded(area, 12.0, ground);
    let arrow = area.cut_left(28.0).center() + Vec2::X;
    let (tip, tail, wing) = (arrow + way * 7.0, arrow - way * 6.0, way.perp() * 5.0);
    painter.polygon(&[tip, arrow + wing, arrow - wing], ink);
    painter.line(arrow, tail, 3.0, ink);
    painter.label(word, area, style);
}

fn key(cue: Cue) -> &'static str {
    match cue {
        Cue::Lure => "cue-lure",
        Cue::Fish => "cue-fish",
        Cue::Steps => "cue-steps",
        Cue::Searching => "cue-searching",
        Cue::Shots => "cue-shots",
        Cue::Suction => "cue-suction",
        Cue::Blast => "cue-blast",
        Cue::Alarm => "cue-alarm",
        Cue::Attack => "cue-attack",
    }
}
