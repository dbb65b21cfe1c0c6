//! The card in the corner: a graph of frame times and the main figures. Over a menu it shrinks to the frame rate.

use glam::Vec2;

use super::counters::{ALLOCATIONS, DRAW_CALLS, ENTITIES, FISH, HEAP, RESIDENT, TRIANGLES};
use super::graph::{self, measured, or_unavailable, RECENT, VALUE};
use crate::app::widgets::Ui;
use crate::engine::profile::{counter_means, Frame, FrameTimes, History};
use crate::view::paint::palette::DUSK;
use crate::view::paint::{Align, Rect};
use crate::view::strings::Strings;

/// The figures change this often, in seconds, so that they can be read.
const REFRESH_SECONDS: f32 = 0.25;
/// The percentile and the janks are of this many frames.
const JUDGED: usize = 600;
const WIDTH: f32 = 164.0;
const LINE: f32 = 14.0;
const HEADLINE: f32 = 20.0;
const GRAPH: f32 = 30.0;
const PADDING: f32 = 7.0;

#[derive(Default)]
pub struct Overlay {
    /// What a tap must hit, in dp. It is empty while the overlay does not show.
    pub area: Rect,
    seconds_left: f32,
    times: Option<FrameTimes>,
    /// The frame rate, and the frame time.
    headline: [String; 2],
    facts: Vec<(String, String)>,
}

impl Overlay {
    pub fn paint(&mut self, history: &History, is_playing: bool, seconds: f32, ui: &mut Ui) {
        self.seconds_left -= seconds;
        if self.seconds_left <= 0.0 {
            self.seconds_left = REFRESH_SECONDS;
            self.refresh(history, &ui.strings);
        }
        let (corner, [rate, time]) = (ui.painter.safe().min, &self.headline);
        if !is_playing {
            let chip = Rect::new(corner + 2.0, Vec2::new(60.0, 20.0));
            ui.painter.rounded(chip, 10.0, DUSK.fade(0.8));
            ui.painter.label(rate, chip, VALUE.align(Align::Center));
            return self.area = Rect::new(corner, Vec2::new(64.0, 32.0));
        }
        // Under the wave.
        let corner =
            corner + if ui.painter.screen().size().y < 500.0 { Vec2::new(8.0, 62.0) } else { Vec2::new(24.0, 92.0) };
        let height = 2.0 * PADDING + HEADLINE + GRAPH + 4.0 + self.facts.len() as f32 * LINE;
        let card = Rect::new(corner, Vec2::new(WIDTH, height));
        // On a low screen the figures reach down to the stick, whose thumb must not open the panel.
        self.area = Rect::new(corner, Vec2::new(WIDTH, PADDING + HEADLINE + GRAPH));
        let (painter, mut area) = (&mut ui.painter, card.grow(-PADDING));
        painter.rounded(card, 10.0, DUSK.fade(0.72));
        let top = area.cut_row(HEADLINE - 3.0, 3.0);
        painter.label(rate, top, VALUE.size(15.0).align(Align::Left));
        painter.label(time, top, VALUE);
        let bars = area.cut_row(GRAPH, 4.0);
        self.times.iter().for_each(|times| graph::frame_bars(history.recent(RECENT), RECENT, times, bars, painter));
        self.facts.iter().for_each(|(name, value)| graph::fact(name, value, area.cut_top(LINE), painter));
    }

    fn refresh(&mut self, history: &History, strings: &Strings) {
        self.times = FrameTimes::of(history.recent(JUDGED).map(Frame::milliseconds));
        let Some((times, now)) = self.times.zip(FrameTimes::of(history.recent(30).map(Frame::milliseconds))) else {
            return;
        };
        self.headline =
            [measured("unit-fps", now.rate(), 0, strings), measured("unit-milliseconds", now.mean, 1, strings)];
        let means = counter_means(history.recent(8));
        let mean = |name| means.iter().find(|(known, _)| *known == name).map(|&(_, mean)| mean);
        let count = |name| or_unavailable(mean(name), strings, |mean| strings.count(mean.round() as u64));
        let memory = mean(RESIDENT).or(mean(HEAP));
        let facts = [
            ("profiler-percentile", measured("unit-milliseconds", times.p99, 1, strings)),
            ("profiler-janks", format!("{} / {}", times.janks, times.frames)),
            ("profiler-fish", count(FISH)),
            ("profiler-entities", count(ENTITIES)),
            ("profiler-draw-calls", count(DRAW_CALLS)),
            ("profiler-triangles", count(TRIANGLES)),
            ("profiler-memory", or_unavailable(memory, strings, |size| measured("unit-megabytes", size, 0, strings))),
            ("profiler-allocations", count(ALLOCATIONS)),
        ];
        self.facts = facts.into_iter().map(|(key, value)| (strings.get(key), value)).collect();
    }
}
