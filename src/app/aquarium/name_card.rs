//! The caption that names a creature: its name, its scientific name, and a fact about it.

use glam::Vec2;

use crate::view::paint::palette::{AMBER, DUSK, FOAM, LAGOON};
use crate::view::paint::{Painter, Rect, TextStyle};
use crate::view::strings::Strings;

const FADE_SECONDS: f32 = 0.45;
/// A name stays this long after its creature has gone from view.
const LINGER_SECONDS: f32 = 2.5;
/// A name shows this long at most, and then leaves the picture to the fish.
const READING_SECONDS: f32 = 10.0;
/// A creature must be in view this long to be named, so that one which the view only sweeps over is not.
const DWELL_SECONDS: f32 = 0.35;
const MAX_FACT_LINES: usize = 4;

#[derive(Default)]
pub struct NameCard {
    /// The file name of the species on the card.
    name: Option<String>,
    /// If the species is new to the visitor: how many they have met with it, and of how many.
    pub tally: Option<(usize, usize)>,
    opacity: f32,
    age_seconds: f32,
    /// How long the species in view has been another, or none.
    stale_seconds: f32,
}

impl NameCard {
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Advances by one frame, with a species `in_view`. Returns whether the card has just changed to that.
    pub fn update(&mut self, in_view: Option<&str>, seconds: f32) -> bool {
        self.age_seconds += seconds;
        self.stale_seconds = if in_view == self.name() { 0.0 } else { self.stale_seconds + seconds };
        let is_stale = self.stale_seconds > if in_view.is_some() { DWELL_SECONDS } else { LINGER_SECONDS };
        let shows = self.name.is_some() && !is_stale && self.age_seconds < READING_SECONDS;
        self.opacity = (self.opacity + if shows { seconds } else { -seconds } / FADE_SECONDS).clamp(0.0, 1.0);
        let changes = is_stale && self.opacity == 0.0;
        if changes {
            *self = Self { name: in_view.map(str::to_owned), ..Self::default() };
        }
        changes && in_view.is_some()
    }

    /// Fades the card out without lingering.
    pub fn dismiss(&mut self) {
        self.stale_seconds += LINGER_SECONDS;
    }

    /// Paints the card in a corner of `room`: the top right if `is_high`, and otherwise the bottom left.
    pub fn paint(&self, room: Rect, is_high: bool, strings: &Strings, painter: &mut Painter) {
        let Some(name) = self.name().filter(|_| self.opacity > 0.0) else { return };
        let scale = (painter.screen().size().y / 520.0).clamp(0.9, 1.3);
        let width = (340.0 * scale).min(room.size().x);
        let style = |size: f32| TextStyle::new((size * scale).round()).shadow();
        let tally =
            self.tally.map(|(met, all)| strings.format("aquarium-new", &[("met", met.into()), ("all", all.into())]));
        let fact = strings.description(name);
        let lines = [
            (tally.unwrap_or_default().to_uppercase(), style(12.0).bold().tracking(0.1).color(AMBER)),
            (strings.title(name), style(26.0).bold()),
            (strings.scientific_name(name), style(14.0).tracking(0.04).color(LAGOON.mix(FOAM, 0.55))),
        ];
        let lines = Vec::from_iter(lines.into_iter().filter(|(text, _)| !text.is_empty()));
        let fact_lines = if fact.is_empty() { 0 } else { painter.wrap(&fact, width, style(15.0)).len() };
        let fact_height = fact_lines.min(MAX_FACT_LINES) as f32 * style(15.0).line_height() + 6.0;
        let size = Vec2::new(width, lines.iter().map(|(_, style)| style.line_height()).sum::<f32>() + fact_height);
        let corner = if is_high { room.at(1.0, 0.0) - Vec2::X * width } else { room.at(0.0, 1.0) - Vec2::Y * size.y };
        let mut area = Rect::new(corner, size);

        let outer_opacity = std::mem::replace(&mut painter.opacity, self.opacity);
        painter.glow(area.grow(26.0), 48.0, DUSK.fade(0.58));
        for (text, style) in lines {
            painter.label(&text, area.cut_top(style.line_height()), style);
        }
        area.cut_top(5.0);
        painter.paragraph(&fact, area, style(15.0));
        painter.opacity = outer_opacity;
    }
}
