//! Records profiled frames, and keeps the last half minute of them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::heap;
use super::scopes::RecordingGuard;
use super::spans::{self, ProfileSpan, MAIN_THREAD_NAME};

/// The oldest frames are dropped beyond this many frames, or beyond `MAX_SPANS` spans, which take 8 MiB.
const MAX_FRAMES: usize = 1_800;
const MAX_SPANS: usize = 131_072;
/// A span that ran during a frame is looked for among the spans that ended in this many frames from that one.
const LONGEST_SPAN_FRAMES: usize = 30;

/// The spans and counters recorded between the starts of two frames.
#[derive(Debug)]
pub struct ProfileFrame {
    /// Counts up by one for each frame.
    pub number: u64,
    /// On the same clock as [`ProfileSpan::start_ns`].
    pub start_ns: i64,
    /// When the next frame began.
    pub end_ns: i64,
    /// The spans that ended in this frame, on any thread. They may have begun earlier.
    pub spans: Box<[ProfileSpan]>,
    /// Each counter's name and value. Counters that could not be measured are left out.
    pub counters: Box<[(&'static str, f32)]>,
}

impl ProfileFrame {
    /// The frame's length.
    pub fn milliseconds(&self) -> f32 {
        (self.end_ns - self.start_ns) as f32 / 1e6
    }

    /// One counter, if it was measured.
    pub fn counter(&self, name: &str) -> Option<f32> {
        self.counters.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }
}

/// Recorded frames, oldest first. A clone is cheap, and does not change while recording goes on.
#[derive(Clone, Debug, Default)]
pub struct FrameHistory {
    frames: VecDeque<Arc<ProfileFrame>>,
    spans: usize,
}

impl FrameHistory {
    /// The last `count` frames, or as many as there are, oldest first.
    pub fn recent(&self, count: usize) -> impl DoubleEndedIterator<Item = &ProfileFrame> + ExactSizeIterator + Clone {
        self.frames.range(self.frames.len().saturating_sub(count)..).map(Arc::as_ref)
    }

    /// The frame with this number, if it is still kept.
    pub fn frame(&self, number: u64) -> Option<&ProfileFrame> {
        self.frames.get(number.checked_sub(self.frames.front()?.number)? as usize).map(Arc::as_ref)
    }

    /// The longest of the last `count` frames.
    pub fn worst(&self, count: usize) -> Option<&ProfileFrame> {
        self.recent(count).max_by_key(|frame| frame.end_ns - frame.start_ns)
    }

    /// Every span that ran during `frame`, whichever frame it ended in.
    pub fn spans_during<'a>(&'a self, frame: &'a ProfileFrame) -> impl Iterator<Item = &'a ProfileSpan> + Clone {
        let later = self.frames.iter().skip_while(|kept| kept.number < frame.number).take(LONGEST_SPAN_FRAMES);
        later.flat_map(|kept| &kept.spans).filter(|span| span.start_ns < frame.end_ns && span.end_ns() > frame.start_ns)
    }

    fn push(&mut self, frame: ProfileFrame) {
        self.spans += frame.spans.len();
        self.frames.push_back(Arc::new(frame));
        while self.frames.len() > MAX_FRAMES || self.spans > MAX_SPANS {
            self.spans -= self.frames.pop_front().map_or(0, |oldest| oldest.spans.len());
        }
    }
}

/// Records every thread's scopes for as long as it lives. Two recorders at once would each get only some of the spans.
pub struct Recorder {
    history: FrameHistory,
    frame_start_ns: i64,
    _listener: RecordingGuard,
}

impl Recorder {
    /// Begins the first frame, and names the calling thread [`MAIN_THREAD_NAME`].
    pub fn start() -> Self {
        spans::register_thread(MAIN_THREAD_NAME);
        let mut recorder =
            Self { history: FrameHistory::default(), frame_start_ns: 0, _listener: RecordingGuard::new() };
        recorder.skip_frame();
        recorder
    }

    pub fn history(&self) -> &FrameHistory {
        &self.history
    }

    /// Ends a frame and begins the next. Call it outside any scope.
    pub fn end_frame(&mut self, counters: impl IntoIterator<Item = (&'static str, f32)>) {
        heap::uncounted(|| {
            let (number, end_ns) = (self.history.frames.back().map_or(0, |last| last.number + 1), spans::now_ns());
            let start_ns = std::mem::replace(&mut self.frame_start_ns, end_ns);
            let counters = counters.into_iter().filter(|(_, value)| value.is_finite()).collect();
            self.history.push(ProfileFrame { number, start_ns, end_ns, spans: spans::take(), counters });
        });
    }

    /// Discards the current frame so far, as is needed after the program has been suspended.
    pub fn skip_frame(&mut self) {
        heap::uncounted(spans::take);
        self.frame_start_ns = spans::now_ns();
    }
}
