//! One piece of advice at a time. A banner's subtitle, a briefing, the lesson's prompt, a hint and a label on the touch
//! controls all take turns here.

use super::hints::{Idea, BOOST_HINT, HINTS, IDEAS};
use super::input::HudInput;
use super::layout::{centred, is_compact};
use super::modes::{self, Hint};
use crate::engine::geometry::smoothstep;
use crate::view::paint::palette::DUSK;
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const HINT_SECONDS: f32 = 6.0;
/// The rest between two hints.
const GAP_SECONDS: f32 = 1.0;
/// A briefing or a step of the lesson is left to be read for this long before a hint may take its place.
const READING_SECONDS: f32 = 4.0;
/// A label on the touch controls that went unheeded comes back after this long.
const THUMB_REST_SECONDS: f32 = 15.0;

/// Which hints a player gets, besides those on a mode's roles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coaching {
    /// The lesson's three ideas.
    pub ideas: bool,
    /// The lesser hints, and the labels on the touch controls.
    pub hints: bool,
}

/// Who gives the hint that is showing.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Mode,
    Thumbs,
    Coach,
}

/// What else the HUD has to say in a frame.
#[derive(Clone, Copy)]
pub struct OtherAdvice {
    pub has_subtitle: bool,
    pub has_briefing: bool,
}

#[derive(Default)]
pub struct Advice {
    /// A message key and not its text, since the player may pause to change the language or a key binding.
    current: Option<(&'static str, Source)>,
    /// The time for which the current hint has shown, or else the time left of the gap.
    seconds: f32,
    is_held_back: bool,
    ideas_left: Vec<Idea>,
    hints_left: Vec<Hint>,
    labels_thumbs: bool,
    /// The keys of the mode's own hints that have been given.
    mode_hints_given: Vec<&'static str>,
    thumb_rest_seconds: f32,
    seconds_played: f32,
    /// The lesson's step, and for how long that step or a briefing has been up.
    reading: (Option<u8>, f32),
    /// Whether the briefing that is up has made way for a hint.
    has_replaced_briefing: bool,
}

impl Advice {
    pub fn new(Coaching { ideas, hints }: Coaching) -> Self {
        Self {
            ideas_left: if ideas { IDEAS.to_vec() } else { Vec::new() },
            hints_left: if hints { HINTS.to_vec() } else { Vec::new() },
            labels_thumbs: hints,
            ..Self::default()
        }
    }

    pub fn update(&mut self, input: &HudInput, other: OtherAdvice) {
        let (seconds, lesson) = (input.frame.seconds, input.scoreboard.match_state.mode.tutorial());
        let (step, has_reading) = (lesson.map(|lesson| lesson.step as u8), lesson.is_some() || other.has_briefing);
        self.reading = (step, if has_reading && self.reading.0 == step { self.reading.1 + seconds } else { 0.0 });
        if lesson.is_some() {
            self.ideas_left.clear();
            self.hints_left.retain(|&(key, _)| key == BOOST_HINT);
        }
        let is_reading = has_reading && self.reading.1 < READING_SECONDS;
        self.is_held_back = other.has_subtitle || is_reading || input.local_player.diver.is_none();
        if !self.is_held_back {
            self.seconds_played += seconds;
            self.thumb_rest_seconds -= seconds;
            self.advance(input);
        }
        self.has_replaced_briefing = other.has_briefing && (self.has_replaced_briefing || self.shown().is_some());
    }

    /// Whether a briefing may show.
    pub fn allows_briefing(&self) -> bool {
        !self.has_replaced_briefing
    }

    /// The message key of the label that the touch controls may show. The lesson's prompt makes way for it.
    pub fn thumb_label(&self) -> Option<&'static str> {
        self.shown().filter(|&(_, source)| source == Source::Thumbs).map(|(key, _)| key)
    }

    /// Paints the current hint, if any, and cuts its height from the top of `room`.
    pub fn paint(&self, input: &HudInput, room: &mut Rect, painter: &mut Painter) {
        let Some((key, Source::Mode | Source::Coach)) = self.shown() else { return };
        painter.opacity = smoothstep(0.0, 0.3, self.seconds) * smoothstep(0.0, 0.5, HINT_SECONDS - self.seconds);
        let style = TextStyle::new(if is_compact(painter) { 13.0 } else { 17.0 }).align(Align::Center);
        let text = input.instruction(key);
        let width = (painter.measure(&text, style) + 26.0).min(760.0).min(room.size().x);
        let height = painter.wrap(&text, width - 24.0, style).len() as f32 * style.line_height() + 12.0;
        let panel = centred(room.cut_row(height, 6.0), width, painter);
        painter.rounded(panel, 12.0, DUSK.fade(0.7));
        painter.paragraph(&text, panel.inset(11.9, 6.0), style);
        painter.opacity = 1.0;
    }

    fn shown(&self) -> Option<(&'static str, Source)> {
        self.current.filter(|_| !self.is_held_back)
    }

    fn advance(&mut self, input: &HudInput) {
        let mode_hints = modes::hud_for(input.frame.snapshot.match_state.mode.kind()).hints();
        match self.current {
            Some((key, source)) => {
                self.seconds += input.frame.seconds;
                let is_moot = match source {
                    Source::Mode => mode_hints.iter().any(|(known, applies)| *known == key && !applies(input)),
                    Source::Thumbs => input.thumb_label != Some(key) || self.due_mode_hint(input, mode_hints).is_some(),
                    Source::Coach => false,
                };
                if source == Source::Thumbs && self.seconds >= HINT_SECONDS {
                    self.thumb_rest_seconds = THUMB_REST_SECONDS;
                }
                if is_moot || self.seconds >= HINT_SECONDS {
                    (self.current, self.seconds) = (None, if source == Source::Coach { GAP_SECONDS } else { 0.0 });
                }
            }
            None => self.seconds -= input.frame.seconds,
        }
        if self.current.is_none() && self.seconds <= 0.0 {
            (self.current, self.seconds) = (self.take_next(input, mode_hints), 0.0);
        }
    }

    fn due_mode_hint(&self, input: &HudInput, mode_hints: &[Hint]) -> Option<&'static str> {
        mode_hints
            .iter()
            .find(|(key, applies)| !self.mode_hints_given.contains(key) && applies(input))
            .map(|&(key, _)| key)
    }

    fn take_next(&mut self, input: &HudInput, mode_hints: &[Hint]) -> Option<(&'static str, Source)> {
        if let Some(key) = self.due_mode_hint(input, mode_hints) {
            self.mode_hints_given.push(key);
            return Some((key, Source::Mode));
        }
        if let Some(key) = input.thumb_label.filter(|_| self.labels_thumbs && self.thumb_rest_seconds <= 0.0) {
            return Some((key, Source::Thumbs));
        }
        if input.scoreboard.match_state.mode.tutorial().is_some() {
            return None;
        }
        let key_now = |&Idea { when_useful, patience_seconds, otherwise: (key, applies) }: &Idea| {
            when_useful(input).or_else(|| (self.seconds_played > patience_seconds && applies(input)).then_some(key))
        };
        let idea = self.ideas_left.iter().enumerate().find_map(|(index, idea)| Some((index, key_now(idea)?)));
        if let Some((index, key)) = idea {
            self.ideas_left.remove(index);
            return Some((key, Source::Coach));
        }
        let index = self.hints_left.iter().position(|(_, applies)| applies(input))?;
        Some((self.hints_left.remove(index).0, Source::Coach))
    }
}
