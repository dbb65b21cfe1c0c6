//! The profiler's device page: GPU pass times, temperature, battery and memory.

use super::counters::{
    BATTERY, BATTERY_TEMPERATURE, CHARGING, GPU_PREFIX, HEAP, REFRESH_RATE, RESIDENT, THERMAL_KEYS, THERMAL_STATUS,
};
use super::drawing::{self, or_unavailable, with_unit, LINE_HEIGHT, NAME_STYLE, RECENT_FRAMES};
use crate::app::widgets::{Ui, GAP};
use crate::engine::profile::{counter_means, FrameHistory, ProfileFrame};
use crate::view::gpu::DriverInfo;
use crate::view::paint::palette::{FOAM, OCEAN};
use crate::view::paint::{Align, Rect};
use crate::view::strings::Strings;

pub fn show(history: &FrameHistory, area: Rect, device_name: String, driver: Option<DriverInfo>, ui: &mut Ui) {
    let [passes, mut column] = area.columns(2.0 * GAP);
    show_passes(history, passes, ui);
    ui.caption("profiler-device", column.cut_top(LINE_HEIGHT + 3.0), Align::Left);
    for (key, value) in history.recent(1).flat_map(|frame| device_rows(frame, &ui.strings)) {
        drawing::name_and_value(&ui.strings.get(key), &value, column.cut_top(LINE_HEIGHT), &mut ui.painter);
    }
    column.cut_top(GAP);
    let driver = driver.into_iter().flat_map(|driver| [driver.renderer, driver.version]);
    let names = Vec::from_iter([device_name].into_iter().chain(driver)).join("\n");
    for line in
        ui.painter.wrap(&names, column.size().x, NAME_STYLE).iter().take((column.size().y / LINE_HEIGHT) as usize)
    {
        ui.painter.label(line, column.cut_top(LINE_HEIGHT), NAME_STYLE.color(FOAM));
    }
}

fn show_passes(history: &FrameHistory, mut area: Rect, ui: &mut Ui) {
    ui.caption("profiler-gpu", area.cut_top(LINE_HEIGHT + 3.0), Align::Left);
    let means = counter_means(history.recent(RECENT_FRAMES));
    let passes = Vec::from_iter(means.iter().filter_map(|&(name, mean)| Some((name.strip_prefix(GPU_PREFIX)?, mean))));
    let total = passes.iter().map(|&(_, mean)| mean).reduce(|sum, mean| sum + mean);
    let time = |milliseconds| with_unit("unit-milliseconds", milliseconds, 2, &ui.strings);
    let total_text = or_unavailable(total, &ui.strings, time);
    drawing::name_and_value(&ui.strings.get("profiler-total"), &total_text, area.cut_top(LINE_HEIGHT), &mut ui.painter);
    for (name, mean) in passes {
        let row = area.cut_top(LINE_HEIGHT);
        drawing::fraction_bar(total.map_or(0.0, |total| mean / total), row.inset(0.0, 1.0), OCEAN, &mut ui.painter);
        drawing::name_and_value(name, &time(mean), row, &mut ui.painter);
    }
}

/// Each row's message key, and its formatted value.
fn device_rows(frame: &ProfileFrame, strings: &Strings) -> [(&'static str, String); 7] {
    let number = |name, unit| or_unavailable(frame.counter(name), strings, |value| with_unit(unit, value, 0, strings));
    let choice = |name, keys: &[&str]| {
        or_unavailable(frame.counter(name).and_then(|value| keys.get(value as usize)), strings, |key| strings.get(key))
    };
    [
        ("profiler-throttling", choice(THERMAL_STATUS, &THERMAL_KEYS)),
        ("profiler-battery", number(BATTERY, "unit-percent")),
        ("profiler-battery-heat", number(BATTERY_TEMPERATURE, "unit-celsius")),
        ("profiler-charging", choice(CHARGING, &["profiler-no", "profiler-yes"])),
        ("profiler-refresh", number(REFRESH_RATE, "unit-hertz")),
        ("profiler-memory", number(RESIDENT, "unit-megabytes")),
        ("profiler-heap", number(HEAP, "unit-megabytes")),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::built_in::built_in_assets;

    #[test]
    fn what_was_not_measured_is_unavailable_and_a_real_zero_is_zero() {
        let counters = Box::new([(THERMAL_STATUS, 0.0), (BATTERY, 0.0)]);
        let frame = ProfileFrame { number: 0, start_ns: 0, end_ns: 1, spans: Box::new([]), counters };
        let [throttling, battery, rest @ ..] = device_rows(&frame, &Strings::load(&built_in_assets()).unwrap());
        assert_eq!([throttling.1, battery.1], ["None", "0%"]);
        assert!(rest.iter().all(|(_, value)| value == "unavailable"), "{rest:?}");
    }
}
