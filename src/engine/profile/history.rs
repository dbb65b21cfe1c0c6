//! The last half minute of frames.

use std::collections::VecDeque;
use std::sync::Arc;

use super::heap;
use super::scopes::Listener;
use super::spans::{self, Span, MAIN_LANE};

/// The oldest frames go once there are more than so many, or so many spans. The spans take 8 MiB.
const MAX_FRAMES: usize = 1_800;
const MAX_SPANS: usize = 131_072;
/// A span is looked for in this many frames from one that it ran in.
const LONGEST_SPAN_FRAMES: usize = 30;

/// What happened between two frames' starts.
#[derive(Debug)]
pub struct Frame {
    /// One more than the last frame's.
    pub number: u64,
    /// On the clock of its spans.
    pub start_ns: i64,
    /// When the next began.
    pub end_ns: i64,
    /// Those that ended in it, on any thread. They may have begun earlier.
    pub spans: Box<[Span]>,
    /// Names and values. What could not be measured is left out.
    pub counters: Box<[(&'static str, f32)]>,
}

impl Frame {
    /// Its length.
    pub fn milliseconds(&self) -> f32 {
        (self.end_ns - self.start_ns) as f32 / 1e6
    }

    /// One counter, if it was measured.
    pub fn counter(&self, name: &str) -> Option<f32> {
        self.counters.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }
}

/// Frames in order. A copy is cheap, and stays as it is while recording goes on.
#[derive(Clone, Debug, Default)]
pub struct History {
    frames: VecDeque<Arc<Frame>>,
    spans: usize,
}

impl History {
    /// The last `count`, or as many as there are, oldest first.
    pub fn recent(&self, count: usize) -> impl DoubleEndedIterator<Item = &Frame> + ExactSizeIterator + Clone {
        self.frames.range(self.frames.len().saturating_sub(count)..).map(Arc::as_ref)
    }

    /// The one with this number, if it is still kept.
    pub fn frame(&self, number: u64) -> Option<&Frame> {
        self.frames.get(number.checked_sub(self.frames.front()?.number)? as usize).map(Arc::as_ref)
    }

    /// The longest of the last `count`.
    pub fn worst(&self, count: usize) -> Option<&Frame> {
        self.recent(count).max_by_key(|frame| frame.end_ns - frame.start_ns)
    }

    /// Every span that ran during `frame`, whichever frame it ended in.
    pub fn spans_during<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = &'a Span> + Clone {
        let later = self.frames.iter().skip_while(|kept| kept.number < frame.number).take(LONGEST_SPAN_FRAMES);
        later.flat_map(|kept| &kept.spans).filter(|span| span.start_ns < frame.end_ns && span.end_ns() > frame.start_ns)
    }

    fn push(&mut self, frame: Frame) {
        self.spans += frame.spans.len();
        self.frames.push_back(Arc::new(frame));
        while self.frames.len() > MAX_FRAMES || self.spans > MAX_SPANS {
            self.spans -= self.frames.pop_front().map_or(0, |oldest| oldest.spans.len());
        }
    }
}

/// Records every thread's scopes for as long as it lives. Two at once would share the spans out between them.
pub struct Recorder {
    history: History,
    frame_start_ns: i64,
    _listener: Listener,
}

impl Recorder {
    /// Begins the first frame. This thread's lane is the main one.
    pub fn start() -> Self {
        spans::enrol(MAIN_LANE);
        let mut recorder = Self { history: History::default(), frame_start_ns: 0, _listener: Listener::new() };
        recorder.skip_frame();
        recorder
    }

    /// What it holds.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Ends a frame and begins the next. Call it outside any scope.
    pub fn end_frame(&mut self, counters: impl IntoIterator<Item = (&'static str, f32)>) {
        heap::uncounted(|| {
            let (number, end_ns) = (self.history.frames.back().map_or(0, |last| last.number + 1), spans::now_ns());
            let start_ns = std::mem::replace(&mut self.frame_start_ns, end_ns);
            let counters = counters.into_iter().filter(|(_, value)| value.is_finite()).collect();
            self.history.push(Frame { number, start_ns, end_ns, spans: spans::take(), counters });
        });
    }

    /// Forgets the frame so far, as after the program has slept.
    pub fn skip_frame(&mut self) {
        heap::uncounted(spans::take);
        self.frame_start_ns = spans::now_ns();
    }
}
