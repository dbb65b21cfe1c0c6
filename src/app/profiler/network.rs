//! Graphs of the connection over the last few seconds.

use glam::Vec2;

use super::counters::{BYTES_IN, BYTES_OUT, CORRECTIONS, LOSS, ROUND_TRIP};
use super::graph::{self, measured, or_unavailable, LINE};
use crate::app::widgets::Ui;
use crate::engine::profile::History;
use crate::view::paint::palette::LAGOON;
use crate::view::paint::Rect;

const COLUMNS: usize = 60;
const COLUMN_NS: i64 = 500_000_000;

struct Graph {
    key: &'static str,
    counter: &'static str,
    unit: &'static str,
    /// If the counter says how many there were in a frame: how many a second make one of the unit.
    rate: Option<f32>,
    /// The top of the graph is no lower than this, so that a calm line looks calm.
    least_top: f32,
}

const GRAPHS: [Graph; 5] = [
    Graph { key: "profiler-round-trip", counter: ROUND_TRIP, unit: "unit-milliseconds", rate: None, least_top: 100.0 },
    Graph { key: "profiler-loss", counter: LOSS, unit: "unit-percent", rate: None, least_top: 10.0 },
    Graph { key: "profiler-received", counter: BYTES_IN, unit: "unit-kilobytes", rate: Some(1e3), least_top: 10.0 },
    Graph { key: "profiler-sent", counter: BYTES_OUT, unit: "unit-kilobytes", rate: Some(1e3), least_top: 10.0 },
    Graph {
        key: "profiler-corrections",
        counter: CORRECTIONS,
        unit: "unit-a-second",
        rate: Some(1.0),
        least_top: 10.0,
    },
];

pub fn show(history: &History, mut area: Rect, Ui { painter, strings, .. }: &mut Ui) {
    let height = (area.size().y + 5.0) / GRAPHS.len() as f32 - 5.0;
    for graph in &GRAPHS {
        let (mut plot, columns) = (area.cut_row(height, 5.0), graph.columns(history));
        let mut words = Rect::around(plot.cut_left(156.0).center() - Vec2::X * 4.0, Vec2::new(148.0, 2.0 * LINE));
        let (known, figure) = (columns.iter().flatten(), |value: &f32| measured(graph.unit, *value, 1, strings));
        let highest = known.clone().max_by(|a, b| a.total_cmp(b));
        painter.label(&strings.get(graph.key), words.cut_top(LINE), graph::NAME);
        let peak = highest.map(|highest| format!("↑ {highest:.1}")).unwrap_or_default();
        graph::fact(&peak, &or_unavailable(known.clone().next(), strings, figure), words, painter);

        graph::well(plot, painter);
        let (top, width) = (highest.map_or(0.0, |&it| it).max(graph.least_top), plot.size().x / COLUMNS as f32);
        for (age, value) in columns.iter().enumerate().filter_map(|(age, value)| Some((age, (*value)?))) {
            let max = plot.max - Vec2::X * age as f32 * width;
            let size = Vec2::new(width - 1.0, (plot.size().y * value / top).max(1.0));
            painter.rect(Rect { min: max - size, max }, LAGOON.fade(0.8));
        }
    }
}

impl Graph {
    /// The newest first. One is `None` if nothing was measured in its time.
    fn columns(&self, history: &History) -> [Option<f32>; COLUMNS] {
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
