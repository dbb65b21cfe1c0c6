//! Reads a trace by the rules of Chrome's format, with a JSON parser that the game does not use.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

pub struct TraceSlice {
    pub name: String,
    pub thread: String,
    pub milliseconds: f64,
}

pub struct ChromeTrace {
    pub slices: Vec<TraceSlice>,
    pub counters: BTreeMap<String, Vec<f64>>,
}

impl ChromeTrace {
    /// Panics at whatever Perfetto would drop: an unknown phase, a nameless thread, or slices that overlap without nesting.
    pub fn read(path: &Path) -> Self {
        let file: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        let (mut names, mut threads) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let mut trace = Self { slices: Vec::new(), counters: BTreeMap::new() };
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let nanos = |micros: &Value| (micros.as_f64().filter(|&micros| micros >= 0.0).unwrap() * 1e3).round() as i64;
        for event in file["traceEvents"].as_array().unwrap() {
            let (name, thread) = (text(&event["name"]), event["tid"].as_u64());
            match event["ph"].as_str().unwrap() {
                "M" => _ = names.insert(thread, text(&event["args"]["name"])),
                "C" => trace.counters.entry(name).or_default().push(event["args"]["value"].as_f64().unwrap()),
                "X" => {
                    let (start, length) = (nanos(&event["ts"]), nanos(&event["dur"]));
                    threads.entry(thread).or_default().push((start, -length));
                    trace.slices.push(TraceSlice {
                        name,
                        thread: names[&thread].clone(),
                        milliseconds: length as f64 / 1e6,
                    });
                }
                phase => panic!("phase {phase}"),
            }
        }
        for (thread, mut slices) in threads {
            slices.sort_unstable();
            let mut open = Vec::new();
            for (start, end) in slices.into_iter().map(|(start, minus_length)| (start, start - minus_length)) {
                open.retain(|&outer_end| outer_end > start);
                assert!(open.iter().all(|&outer_end| end <= outer_end), "slices overlap on {}", names[&thread]);
                open.push(end);
            }
        }
        trace
    }
}
