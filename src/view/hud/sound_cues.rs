//! Visual sound cues: a word for each recent sound, around the crosshair on the side that it came from.

use std::f32::consts::TAU;

use glam::Vec2;

use super::input::HudInput;
use super::style::SMALL;
use crate::engine::geometry::smoothstep;
use crate::view::audio::{HeardSound, SoundCue};
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM};
use crate::view::paint::{Painter, Rect};

/// The number of directions. Each shows only its most urgent sound, so that no label covers another.
const SECTORS: usize = 8;
/// The distance from the crosshair to the labels: as shares of the screen's size, and at most in dp.
const LABEL_DISTANCE: (Vec2, Vec2) = (Vec2::new(0.21, 0.2), Vec2::new(230.0, 170.0));
/// A label that would cover other text, such as a countdown, moves down by the first of these offsets that clears it,
/// in dp.
const LABEL_OFFSETS: [f32; 9] = [0.0, 16.0, -16.0, 32.0, -32.0, 48.0, -48.0, 72.0, -72.0];

pub fn paint(input: &HudInput, painter: &mut Painter) {
    let mut sectors: [Option<(HeardSound, Vec2)>; SECTORS] = [None; SECTORS];
    for &heard in input.heard {
        let direction = input.bearing(heard.position);
        let sector = &mut sectors[((direction.to_angle() / TAU + 1.0) * SECTORS as f32).round() as usize % SECTORS];
        if sector.is_none_or(|(shown, _)| shown.cue <= heard.cue) {
            *sector = Some((heard, direction));
        }
    }
    let (screen, distance) = (painter.screen(), (painter.screen().size() * LABEL_DISTANCE.0).min(LABEL_DISTANCE.1));
    for (index, (heard, direction)) in
        sectors.into_iter().enumerate().filter_map(|(index, shown)| Some((index, shown?)))
    {
        // The diagonal labels are pushed outwards, since labels are wider than they are high.
        let out = Vec2::from_angle(index as f32 * TAU / SECTORS as f32);
        let middle = screen.center() + Vec2::new(out.x.round() * 0.6 + out.x * 0.4, out.y) * distance;
        painter.opacity = smoothstep(0.0, 0.35, heard.freshness);
        paint_label(
            &input.strings.get(message_key(heard.cue)).to_uppercase(),
            middle,
            direction,
            heard.cue >= SoundCue::Alarm,
            painter,
        );
    }
    painter.opacity = 1.0;
}

/// Paints a label with an arrow in `direction`. An urgent label is light, and the others are dark.
fn paint_label(word: &str, middle: Vec2, direction: Vec2, is_urgent: bool, painter: &mut Painter) {
    let (background, text_color) = if is_urgent { (AMBER, ABYSS) } else { (DUSK.fade(0.72), FOAM) };
    let style = SMALL.color(text_color).no_shadow();
    let size = Vec2::new(painter.measure(word, style) + 40.0, 24.0);
    let is_free = |area: &Rect| {
        painter.painted_lines().all(|line| area.min.max(line.area.min).cmpge(area.max.min(line.area.max)).any())
    };
    let mut places = LABEL_OFFSETS.into_iter().map(|down| Rect::around(middle + Vec2::Y * down, size));
    let mut area = places.find(is_free).unwrap_or(Rect::around(middle, size));
    painter.rounded(area, 12.0, background);
    let arrow = area.cut_left(28.0).center() + Vec2::X;
    let (tip, tail, wing) = (arrow + direction * 7.0, arrow - direction * 6.0, direction.perp() * 5.0);
    painter.polygon(&[tip, arrow + wing, arrow - wing], text_color);
    painter.line(arrow, tail, 3.0, text_color);
    painter.label(word, area, style);
}

fn message_key(cue: SoundCue) -> &'static str {
    match cue {
        SoundCue::Lure => "cue-lure",
        SoundCue::Fish => "cue-fish",
        SoundCue::Steps => "cue-steps",
        SoundCue::Bubbles => "cue-bubbles",
        SoundCue::Searching => "cue-searching",
        SoundCue::Shots => "cue-shots",
        SoundCue::Suction => "cue-suction",
        SoundCue::Blast => "cue-blast",
        SoundCue::Alarm => "cue-alarm",
        SoundCue::Attack => "cue-attack",
    }
}
