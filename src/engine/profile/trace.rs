//! Writes frames in Chrome's trace event format, which Perfetto opens.

use std::collections::BTreeMap;
use std::io::{self, Write};

use nanoserde::SerJson;

use super::FrameHistory;

/// The made-up thread on which frames are shown. Real threads are numbered from 1, and Perfetto takes 0 for the idle
/// task.
const FRAMES_THREAD: u32 = 1_000_000;

/// Writes `history` as JSON. `metadata` says where the trace was taken.
pub fn write_trace(
    history: &FrameHistory,
    process: &str,
    metadata: &[(&str, String)],
    mut out: impl Write,
) -> io::Result<()> {
    let quoted = |text: &str| text.to_owned().serialize_json();
    let frames = history.recent(usize::MAX);
    let spans = frames.clone().flat_map(|frame| &frame.spans);
    let origin = spans.clone().map(|span| span.start_ns).chain(frames.clone().map(|frame| frame.start_ns)).min();
    let micros = |nanos: i64| format!("{}.{:03}", nanos / 1_000, nanos % 1_000);
    let timestamp = |nanos: i64| micros(nanos - origin.unwrap_or(0));

    let metadata = Vec::from_iter(metadata.iter().map(|(name, value)| format!("{}:{}", quoted(name), quoted(value))));
    writeln!(out, r#"{{"displayTimeUnit":"ms","metadata":{{{}}},"traceEvents":["#, metadata.join(","))?;
    write!(out, r#"{{"ph":"M","pid":1,"name":"process_name","args":{{"name":{}}}}}"#, quoted(process))?;
    let mut event = |phase: char, thread: u32, name: &str, rest: std::fmt::Arguments| {
        write!(out, ",\n{{\"ph\":\"{phase}\",\"pid\":1,\"tid\":{thread},\"name\":{},{rest}}}", quoted(name))
    };
    let threads = spans.map(|span| (span.thread, span.thread_name)).chain([(FRAMES_THREAD, "frames")]);
    for (thread, thread_name) in BTreeMap::from_iter(threads) {
        event('M', thread, "thread_name", format_args!(r#""args":{{"name":{}}}"#, quoted(thread_name)))?;
    }
    for frame in frames {
        let (start, length) = (timestamp(frame.start_ns), micros(frame.end_ns - frame.start_ns));
        let number = frame.number;
        event(
            'X',
            FRAMES_THREAD,
            "frame",
            format_args!(r#""ts":{start},"dur":{length},"args":{{"number":{number}}}"#),
        )?;
        for (name, value) in frame.counters.iter().chain(&[("frame ms", frame.milliseconds())]) {
            event('C', FRAMES_THREAD, name, format_args!(r#""ts":{start},"args":{{"value":{value}}}"#))?;
        }
        for span in &frame.spans {
            let (start, length) = (timestamp(span.start_ns), micros(span.duration_ns));
            event('X', span.thread, span.name, format_args!(r#""ts":{start},"dur":{length}"#))?;
        }
    }
    writeln!(out, "\n]}}")?;
    out.flush()
}
