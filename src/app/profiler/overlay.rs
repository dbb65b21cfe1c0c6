//! The profiler's corner overlay: a frame-time graph and the main counters. Over a menu it shrinks to the frame rate.

use glam::Vec2;

use super::counters::{ALLOCATIONS, DRAW_CALLS, ENTITIES, FISH, HEAP, RESIDENT, TRIANGLES};
use super::drawing::{self, or_unavailable, with_unit, RECENT_FRAMES, VALUE_STYLE};
use crate::app::widgets::Ui;
use crate::engine::profile::{counter_means, FrameHistory, FrameTimeStats, ProfileFrame};
use crate::view::paint::palette::DUSK;
use crate::view::paint::{Align, Rect};
use crate::view::strings::Strings;

/// The interval between updates of the numbers, long enough to read them.
const REFRESH_SECONDS: f32 = 0.25;
/// The percentile and the jank count cover this many frames.
const PERCENTILE_FRAMES: usize = 600;
const WIDTH: f32 = 164.0;
const LINE_HEIGHT: f32 = 14.0;
const HEADLINE_HEIGHT: f32 = 20.0;
const GRAPH_HEIGHT: f32 = 30.0;
const PADDING: f32 = 7.0;

#[derive(Default)]
pub struct ProfilerOverlay {
    /// Where a tap opens the panel, in dp. It is empty while the overlay is hidden.
    pub tap_area: Rect,
    seconds_left: f32,
    times: Option<FrameTimeStats>,
    /// The frame rate, and the frame time.
    headline: [String; 2],
    rows: Vec<(String, String)>,
}

impl ProfilerOverlay {
    pub fn paint(&mut self, history: &FrameHistory, is_playing: bool, seconds: f32, ui: &mut Ui) {
        self.seconds_left -= seconds;
        if self.seconds_left <= 0.0 {
            self.seconds_left = REFRESH_SECONDS;
            self.refresh(history, &ui.strings);
        }
        let (corner, [rate, time]) = (ui.painter.safe_area().min, &self.headline);
        if !is_playing {
            let chip = Rect::new(corner + 2.0, Vec2::new(60.0, 20.0));
            ui.painter.rounded(chip, 10.0, DUSK.fade(0.8));
            ui.painter.label(rate, chip, VALUE_STYLE.align(Align::Center));
            return self.tap_area = Rect::new(corner, Vec2::new(64.0, 32.0));
        }
        // Below the HUD's wave counter.
        let corner =
            corner + if ui.painter.screen().size().y < 500.0 { Vec2::new(8.0, 62.0) } else { Vec2::new(24.0, 92.0) };
        let height = 2.0 * PADDING + HEADLINE_HEIGHT + GRAPH_HEIGHT + 4.0 + self.rows.len() as f32 * LINE_HEIGHT;
        let card = Rect::new(corner, Vec2::new(WIDTH, height));
        // On a short screen the rows reach down to the touch stick, whose thumb must not open the panel.
        self.tap_area = Rect::new(corner, Vec2::new(WIDTH, PADDING + HEADLINE_HEIGHT + GRAPH_HEIGHT));
        let (painter, mut area) = (&mut ui.painter, card.grow(-PADDING));
        painter.rounded(card, 10.0, DUSK.fade(0.72));
        let top = area.cut_row(HEADLINE_HEIGHT - 3.0, 3.0);
        painter.label(rate, top, VALUE_STYLE.size(15.0).align(Align::Left));
        painter.label(time, top, VALUE_STYLE);
        let bars = area.cut_row(GRAPH_HEIGHT, 4.0);
        if let Some(times) = &self.times {
            drawing::frame_bars(history.recent(RECENT_FRAMES), RECENT_FRAMES, times, bars, painter);
        }
        for (name, value) in &self.rows {
            drawing::name_and_value(name, value, area.cut_top(LINE_HEIGHT), painter);
        }
    }

    fn refresh(&mut self, history: &FrameHistory, strings: &Strings) {
        self.times = FrameTimeStats::of(history.recent(PERCENTILE_FRAMES).map(ProfileFrame::milliseconds));
        let Some((times, now)) = self.times.zip(FrameTimeStats::of(history.recent(30).map(ProfileFrame::milliseconds)))
        else {
            return;
        };
        self.headline =
            [with_unit("unit-fps", now.rate(), 0, strings), with_unit("unit-milliseconds", now.mean, 1, strings)];
        let means = counter_means(history.recent(8));
        let mean = |name| means.iter().find(|(known, _)| *known == name).map(|&(_, mean)| mean);
        let count = |name| or_unavailable(mean(name), strings, |mean| strings.integer(mean.round() as u64));
        let memory = mean(RESIDENT).or(mean(HEAP));
        let rows = [
            ("profiler-percentile", with_unit("unit-milliseconds", times.p99, 1, strings)),
            ("profiler-janks", format!("{} / {}", times.janks, times.frames)),
            ("profiler-fish", count(FISH)),
            ("profiler-entities", count(ENTITIES)),
            ("profiler-draw-calls", count(DRAW_CALLS)),
            ("profiler-triangles", count(TRIANGLES)),
            ("profiler-memory", or_unavailable(memory, strings, |size| with_unit("unit-megabytes", size, 0, strings))),
            ("profiler-allocations", count(ALLOCATIONS)),
        ];
        self.rows = rows.into_iter().map(|(key, value)| (strings.get(key), value)).collect();
    }
}
