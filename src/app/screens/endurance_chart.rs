//! The chart of the benchmark's ten-minute run: frame time, heat and battery on one axis of time.

use glam::Vec2;

use crate::app::benchmark::StageReport;
use crate::app::profiler::counters::THERMAL_KEYS;
use crate::app::widgets::{Ui, GAP};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, LAGOON, LURE, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};

const LABEL: TextStyle = TextStyle::new(11.0).color(MIST);
const LEGEND_WIDTH: f32 = 190.0;
const AXIS_HEIGHT: f32 = 14.0;

type Reading = fn(&StageReport) -> Option<f32>;

/// One band of the chart.
struct Strip<'a> {
    name: String,
    color: Color,
    reading: Reading,
    /// Drawn paler, on the same scale.
    second_reading: Option<Reading>,
    /// The scale covers at least this much, so that noise does not look like a trend.
    least_span: f32,
    starts_at_zero: bool,
    format: &'a dyn Fn(f32) -> String,
}

pub fn paint(ui: &mut Ui, stages: &[StageReport], mut area: Rect) {
    let Ui { painter, strings, .. } = ui;
    let unit = |key, decimals, value| strings.format(key, &[("value", strings.decimal(value, decimals).into())]);
    let is_charging = stages.iter().any(|stage| stage.is_charging == Some(true));
    let strips = [
        Strip {
            name: strings.get("benchmark-frame-time"),
            color: LAGOON,
            reading: |stage| Some(stage.frame_ms.p50),
            second_reading: Some(|stage| Some(stage.frame_ms.p99)),
            least_span: 40.0,
            starts_at_zero: true,
            format: &|value| unit("unit-milliseconds", 1, value),
        },
        Strip {
            name: strings.get("profiler-throttling"),
            color: CORAL,
            reading: |stage| stage.thermal_status.map(|status| status as f32),
            second_reading: None,
            least_span: 3.0,
            starts_at_zero: true,
            format: &|status| strings.get(THERMAL_KEYS[(status as usize).min(THERMAL_KEYS.len() - 1)]),
        },
        Strip {
            name: strings.get("profiler-battery-heat"),
            color: AMBER,
            reading: |stage| stage.battery_celsius,
            second_reading: None,
            least_span: 5.0,
            starts_at_zero: false,
            format: &|value| unit("unit-celsius", 1, value),
        },
        Strip {
            name: strings.get(if is_charging { "benchmark-battery-charging" } else { "profiler-battery" }),
            color: LURE,
            reading: |stage| stage.battery_percent.map(|percent| percent as f32),
            second_reading: None,
            least_span: 5.0,
            starts_at_zero: false,
            format: &|value| unit("unit-percent", 0, value),
        },
    ];

    let mut axis = area.cut_bottom(AXIS_HEIGHT);
    axis.cut_left(LEGEND_WIDTH + GAP);
    let seconds = stages.last().map_or(1.0, |stage| stage.end_seconds.max(1.0));
    for minute in (0..=(seconds / 60.0) as u32).step_by((seconds / 300.0).round().max(1.0) as usize) {
        let across = minute as f32 * 60.0 / seconds;
        let align = if minute == 0 {
            Align::Left
        } else if across > 0.95 {
            Align::Right
        } else {
            Align::Center
        };
        let text = strings.format("records-minutes", &[("minutes", minute.into())]);
        painter.text(&text, axis.at(across, 0.5), LABEL.align(align));
    }

    // The frame time gets whatever the others leave.
    let height = (area.size().y / 5.0).max(29.0).min(area.size().y / 4.0);
    let mut row_height = area.size().y - 3.0 * height;
    for strip in strips {
        let mut row = area.cut_top(std::mem::replace(&mut row_height, height)).inset(0.0, 1.5);
        let mut legend = Rect::around(row.cut_left(LEGEND_WIDTH).center(), Vec2::new(LEGEND_WIDTH, 28.0));
        row.cut_left(GAP);
        let mut values = stages.iter().filter_map(strip.reading);
        let change = values
            .clone()
            .next()
            .zip(values.next_back())
            .map(|(first, last)| format!("{} → {}", (strip.format)(first), (strip.format)(last)));
        let color = if change.is_some() { strip.color } else { MIST.fade(0.7) };
        painter.label(&strip.name, legend.cut_top(13.0), LABEL);
        let change = change.unwrap_or_else(|| strings.get("profiler-unavailable"));
        painter.label(&change, legend, TextStyle::new(12.0).bold().color(color));
        strip.plot(stages, seconds, row, painter);
    }
}

impl Strip<'_> {
    fn plot(&self, stages: &[StageReport], seconds: f32, area: Rect, painter: &mut Painter) {
        painter.rounded(area, 4.0, ABYSS.fade(0.5));
        let values = stages.iter().filter_map(self.reading);
        let Some(highest) = values.clone().reduce(f32::max) else { return };
        let bottom = if self.starts_at_zero { 0.0 } else { values.fold(highest, f32::min) };
        let headroom = if self.second_reading.is_some() { 1.5 } else { 1.0 };
        let (span, plot) = (((highest - bottom) * headroom).max(self.least_span), area.inset(3.0, 4.0));
        let lines = self.second_reading.map(|reading| (reading, self.color.fade(0.35))).into_iter();
        for (reading, color) in lines.chain([(self.reading, self.color)]) {
            let point = |stage: &StageReport| {
                Some(plot.at(stage.end_seconds / seconds, 1.0 - ((reading(stage)? - bottom) / span).min(1.0)))
            };
            let points = Vec::from_iter(stages.iter().filter_map(point));
            points.windows(2).for_each(|pair| painter.line(pair[0], pair[1], 1.5, color));
            points.iter().for_each(|&point| painter.disc(point, 1.8, color));
        }
    }
}
