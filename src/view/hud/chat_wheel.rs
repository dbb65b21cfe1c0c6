//! The wheel of quick-chat phrases, from which a slide of the thumb, the mouse or a stick picks one.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use crate::net::room::ChatPhrase;
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

/// Clockwise from the top, each with its place in dp.
const PHRASES: [(ChatPhrase, Vec2); 8] = [
    (ChatPhrase::FollowMe, Vec2::new(0.0, -94.0)),
    (ChatPhrase::LetsGo, Vec2::new(100.0, -49.0)),
    (ChatPhrase::NiceShot, Vec2::new(118.0, 0.0)),
    (ChatPhrase::GoodGame, Vec2::new(100.0, 49.0)),
    (ChatPhrase::Help, Vec2::new(0.0, 94.0)),
    (ChatPhrase::Sorry, Vec2::new(-100.0, 49.0)),
    (ChatPhrase::Thanks, Vec2::new(-118.0, 0.0)),
    (ChatPhrase::OneMoment, Vec2::new(-100.0, -49.0)),
];
const SECTOR: f32 = TAU / PHRASES.len() as f32;
const PILL_SIZE: Vec2 = Vec2::new(140.0, 38.0);
const HUB_RADIUS: f32 = 32.0;
/// A slide of fewer dp than this picks nothing.
const DEAD_ZONE: f32 = 20.0;

/// An open wheel.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChatWheel {
    /// How far the player has slid, in dp right and down.
    pub slide: Vec2,
}

impl ChatWheel {
    pub fn phrase(self) -> Option<ChatPhrase> {
        self.sector().map(|sector| PHRASES[sector].0)
    }

    fn sector(self) -> Option<usize> {
        let sector = ((self.slide.to_angle() + FRAC_PI_2) / SECTOR).round().rem_euclid(PHRASES.len() as f32);
        (self.slide.length() > DEAD_ZONE).then_some(sector as usize)
    }

    pub fn paint(self, middle: Vec2, strings: &Strings, painter: &mut Painter) {
        painter.rect(painter.screen(), DUSK.fade(0.3));
        painter.disc(middle, HUB_RADIUS + 3.0, DUSK.fade(0.85));
        for (sector, (phrase, offset)) in PHRASES.into_iter().enumerate() {
            let (is_picked, pill) = (self.sector() == Some(sector), Rect::around(middle + offset, PILL_SIZE));
            let (width, color) = if is_picked { (6.0, AMBER) } else { (3.0, MIST.fade(0.5)) };
            painter.arc(
                middle,
                HUB_RADIUS - 2.0,
                (sector as f32 - 0.42) * SECTOR - FRAC_PI_2,
                SECTOR * 0.84,
                width,
                color,
            );
            painter.rounded(pill, PILL_SIZE.y / 2.0, if is_picked { AMBER } else { DUSK.fade(0.94) });
            painter.outline(pill, PILL_SIZE.y / 2.0, 1.0, LAGOON.fade(if is_picked { 0.0 } else { 0.45 }));
            let style = TextStyle::new(16.0).bold().color(if is_picked { ABYSS } else { FOAM }).align(Align::Center);
            painter.label(&strings.phrase(phrase), pill.inset(10.0, 0.0), style);
        }
        painter.disc(middle + self.slide.clamp_length_max(DEAD_ZONE) * 0.9, 6.0, FOAM);
    }
}
