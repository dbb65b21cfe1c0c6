//! The page about the hardware: time on the GPU, heat, battery and memory.

use super::counters::{BATTERY, BATTERY_HEAT, CHARGING, GPU, HEAP, REFRESH_RATE, RESIDENT, THERMAL_STATUS};
use super::graph::{self, measured, or_unavailable, LINE, NAME, RECENT};
use crate::app::context::Context;
use crate::app::widgets::{Ui, GAP};
use crate::engine::profile::{counter_means, Frame, History};
use crate::view::paint::palette::{FOAM, OCEAN};
use crate::view::paint::{Align, Rect};
use crate::view::strings::Strings;

/// In Android's order.
const THERMAL_KEYS: [&str; 7] =
    ["heat-none", "heat-light", "heat-moderate", "heat-severe", "heat-critical", "heat-emergency", "heat-shutdown"];

pub fn show(history: &History, area: Rect, Context { ui, platform, sea, .. }: &mut Context) {
    let [passes, mut facts] = area.columns(2.0 * GAP);
    show_passes(history, passes, ui);
    ui.caption("profiler-device", facts.cut_top(LINE + 3.0), Align::Left);
    for (key, value) in history.recent(1).flat_map(|frame| vitals(frame, &ui.strings)) {
        graph::fact(&ui.strings.get(key), &value, facts.cut_top(LINE), &mut ui.painter);
    }
    facts.cut_top(GAP);
    let driver = sea.driver().into_iter().flat_map(|driver| [driver.renderer, driver.version]);
    let names = Vec::from_iter([platform.device_name()].into_iter().chain(driver)).join("\n");
    for line in ui.painter.wrap(&names, facts.size().x, NAME).iter().take((facts.size().y / LINE) as usize) {
        ui.painter.label(line, facts.cut_top(LINE), NAME.color(FOAM));
    }
}

fn show_passes(history: &History, mut area: Rect, ui: &mut Ui) {
    ui.caption("profiler-gpu", area.cut_top(LINE + 3.0), Align::Left);
    let means = counter_means(history.recent(RECENT));
    let passes = Vec::from_iter(means.iter().filter_map(|&(name, mean)| Some((name.strip_prefix(GPU)?, mean))));
    let total = passes.iter().map(|&(_, mean)| mean).reduce(|sum, mean| sum + mean);
    let time = |milliseconds| measured("unit-milliseconds", milliseconds, 2, &ui.strings);
    let words = or_unavailable(total, &ui.strings, time);
    graph::fact(&ui.strings.get("profiler-total"), &words, area.cut_top(LINE), &mut ui.painter);
    for (name, mean) in passes {
        let row = area.cut_top(LINE);
        graph::share_bar(total.map_or(0.0, |total| mean / total), row.inset(0.0, 1.0), OCEAN, &mut ui.painter);
        graph::fact(name, &time(mean), row, &mut ui.painter);
    }
}

/// Each fact's key, and its value in words.
fn vitals(frame: &Frame, strings: &Strings) -> [(&'static str, String); 7] {
    let figure = |name, unit| or_unavailable(frame.counter(name), strings, |value| measured(unit, value, 0, strings));
    let word = |name, keys: &[&str]| {
        or_unavailable(frame.counter(name).and_then(|value| keys.get(value as usize)), strings, |key| strings.get(key))
    };
    [
        ("profiler-throttling", word(THERMAL_STATUS, &THERMAL_KEYS)),
        ("profiler-battery", figure(BATTERY, "unit-percent")),
        ("profiler-battery-heat", figure(BATTERY_HEAT, "unit-celsius")),
        ("profiler-charging", word(CHARGING, &["profiler-no", "profiler-yes"])),
        ("profiler-refresh", figure(REFRESH_RATE, "unit-hertz")),
        ("profiler-memory", figure(RESIDENT, "unit-megabytes")),
        ("profiler-heap", figure(HEAP, "unit-megabytes")),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::content::Assets;

    #[test]
    fn what_was_not_measured_is_unavailable_and_a_real_zero_is_zero() {
        let counters = Box::new([(THERMAL_STATUS, 0.0), (BATTERY, 0.0)]);
        let frame = Frame { number: 0, start_ns: 0, end_ns: 1, spans: Box::new([]), counters };
        let [throttling, battery, rest @ ..] = vitals(&frame, &Strings::load(&Assets::built_in()).unwrap());
        assert_eq!([throttling.1, battery.1], ["None", "0%"]);
        assert!(rest.iter().all(|(_, value)| value == "unavailable"), "{rest:?}");
    }
}
