//! The profiler's network page: graphs of round trip, loss, bandwidth and prediction corrections over the last 30
//! seconds.

use glam::Vec2;

use super::counters::{BYTES_IN, BYTES_OUT, CORRECTIONS, LOSS, ROUND_TRIP};
use super::drawing::{self, or_unavailable, with_unit, LINE_HEIGHT};
use crate::app::widgets::Ui;
use crate::engine::profile::FrameHistory;
use crate::view::paint::palette::LAGOON;
use crate::view::paint::Rect;

const COLUMNS: usize = 60;
const COLUMN_NS: i64 = 500_000_000;

struct NetworkGraph {
    key: &'static str,
    counter: &'static str,
    unit: &'static str,
    /// Set if the counter is a count per frame, to be shown as a rate: the count per second that makes one `unit`.
    rate: Option<f32>,
    /// The lowest value for the top of the graph, so that small variations look small.
    min_top: f32,
}

const GRAPHS: [NetworkGraph; 5] = [
    NetworkGraph {
        key: "profiler-round-trip",
        counter: ROUND_TRIP,
        unit: "unit-milliseconds",
        rate: None,
        min_top: 100.0,
    },
    NetworkGraph { key: "profiler-loss", counter: LOSS, unit: "unit-percent", rate: None, min_top: 10.0 },
    NetworkGraph {
        key: "profiler-received",
        counter: BYTES_IN,
        unit: "unit-kilobytes",
        rate: Some(1e3),
        min_top: 10.0,
    },
    NetworkGraph { key: "profiler-sent", counter: BYTES_OUT, unit: "unit-kilobytes", rate: Some(1e3), min_top: 10.0 },
    NetworkGraph {
        key: "profiler-corrections",
        counter: CORRECTIONS,
        unit: "unit-a-second",
        rate: Some(1.0),
        min_top: 10.0,
    },
];

pub fn show(history: &FrameHistory, mut area: Rect, Ui { painter, strings, .. }: &mut Ui) {
    let height = (area.size().y + 5.0) / GRAPHS.len() as f32 - 5.0;
    for graph in &GRAPHS {
        let (mut plot, columns) = (area.cut_row(height, 5.0), graph.columns(history));
        let mut labels =
            Rect::around(plot.cut_left(156.0).center() - Vec2::X * 4.0, Vec2::new(148.0, 2.0 * LINE_HEIGHT));
        let (known, format) = (columns.iter().flatten(), |value: &f32| with_unit(graph.unit, *value, 1, strings));
        let highest = known.clone().max_by(|a, b| a.total_cmp(b));
        painter.label(&strings.get(graph.key), labels.cut_top(LINE_HEIGHT), drawing::NAME_STYLE);
        let peak = highest.map(|highest| format!("↑ {highest:.1}")).unwrap_or_default();
        drawing::name_and_value(&peak, &or_unavailable(known.clone().next(), strings, format), labels, painter);

        drawing::graph_background(plot, painter);
        let (top, width) = (highest.map_or(0.0, |&it| it).max(graph.min_top), plot.size().x / COLUMNS as f32);
        for (age, value) in columns.iter().enumerate().filter_map(|(age, value)| Some((age, (*value)?))) {
            let max = plot.max - Vec2::X * age as f32 * width;
            let size = Vec2::new(width - 1.0, (plot.size().y * value / top).max(1.0));
            painter.rect(Rect { min: max - size, max }, LAGOON.fade(0.8));
        }
    }
}

impl NetworkGraph {
    /// Each column's mean, the newest first, or `None` where nothing was measured.
    fn columns(&self, history: &FrameHistory) -> [Option<f32>; COLUMNS] {
        let (mut sums, now_ns) = ([[0.0; 2]; COLUMNS], history.recent(1).next().map_or(0, |last| last.end_ns));
        for frame in history.recent(usize::MAX) {
            let column = sums.get_mut(((now_ns - frame.end_ns) / COLUMN_NS) as usize);
            if let Some(([sum, weight], value)) = column.zip(frame.counter(self.counter)) {
                *sum += value;
                *weight += self.rate.map_or(1.0, |per_unit| per_unit * frame.milliseconds() / 1e3);
            }
        }
        sums.map(|[sum, weight]| (weight > 0.0).then(|| sum / weight))
    }
}
