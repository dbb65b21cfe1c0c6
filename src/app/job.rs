//! Background jobs: slow work on its own thread, with progress reports, cancellation and a stall timeout.

use std::sync::mpsc::{channel, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::engine::clock;
use crate::view::strings::Strings;

/// A job that reports no progress for this long has stalled.
const STALL_SECONDS: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JobProgress {
    /// The message key of the current stage.
    pub stage: &'static str,
    /// From 0 to 1. It never decreases.
    pub fraction: f32,
}

/// Why a job has no result. Each variant holds the message key of the stage.
#[derive(Debug, PartialEq)]
pub enum JobError {
    /// The job reported no progress for [`STALL_SECONDS`].
    Stalled(&'static str),
    /// The job's thread could not start, or ended without a result.
    Died(&'static str),
}

impl JobError {
    /// The error as a sentence in the player's language.
    pub fn explain(&self, strings: &Strings) -> String {
        let (key, stage) = match self {
            Self::Stalled(stage) => ("failure-stalled", stage),
            Self::Died(stage) => ("failure-lost", stage),
        };
        strings.format(key, &[("stage", strings.get(stage).into())])
    }
}

/// The worker thread's handle to its [`Job`].
pub struct ProgressReporter(Weak<Mutex<JobProgress>>);

impl ProgressReporter {
    /// Publishes the work's progress. It may be called from any thread.
    pub fn report(&self, stage: &'static str, fraction: f32) {
        if let Some(progress) = self.0.upgrade() {
            let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
            *progress = JobProgress { stage, fraction: fraction.max(progress.fraction) };
        }
    }

    /// False once the [`Job`] has been dropped, when the work should stop.
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// Work that is running on another thread. Dropping the job cancels the work, without waiting for it.
pub struct Job<T> {
    shared: Arc<Mutex<JobProgress>>,
    result: Receiver<T>,
    /// The progress as of the last [`poll`](Self::poll).
    pub progress: JobProgress,
    seconds_without_progress: f32,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` on a new thread. `work` returns `None` if it sees that it has been cancelled.
    pub fn start(stage: &'static str, work: impl FnOnce(&ProgressReporter) -> Option<T> + Send + 'static) -> Self {
        let progress = JobProgress { stage, fraction: 0.0 };
        let (shared, (sender, result)) = (Arc::new(Mutex::new(progress)), channel());
        let reporter = ProgressReporter(Arc::downgrade(&shared));
        // A thread that cannot start drops its sender, which the next poll reports.
        _ = clock::spawn("loading", move || _ = work(&reporter).map(|done| sender.send(done)));
        Self { shared, result, progress, seconds_without_progress: 0.0 }
    }

    /// Returns the result once there is one. `seconds` have passed since the last poll, and count towards a stall.
    pub fn poll(&mut self, seconds: f32) -> Option<Result<T, JobError>> {
        let progress = *self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        // One long frame, as after the device has slept, must not count as a stall.
        self.seconds_without_progress =
            if progress == self.progress { self.seconds_without_progress + seconds.min(1.0) } else { 0.0 };
        self.progress = progress;
        match self.result.try_recv() {
            Ok(done) => Some(Ok(done)),
            Err(TryRecvError::Disconnected) => Some(Err(JobError::Died(progress.stage))),
            Err(TryRecvError::Empty) => {
                (self.seconds_without_progress > STALL_SECONDS).then_some(Err(JobError::Stalled(progress.stage)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_stage_is_named_and_cancelling_does_not_wait_for_it() {
        let ((reached, has_reached), (release, released), (told, was_told)) = (channel(), channel::<()>(), channel());
        let mut job = Job::<()>::start("first", move |reporter| {
            reporter.report("second", 0.5);
            reached.send(()).unwrap();
            _ = released.recv();
            told.send(reporter.is_wanted()).unwrap();
            None
        });
        has_reached.recv().unwrap();
        assert!((0..20).all(|_| job.poll(1.0).is_none()));
        assert_eq!(job.progress, JobProgress { stage: "second", fraction: 0.5 });
        assert_eq!((0..20).find_map(|_| job.poll(1.0)), Some(Err(JobError::Stalled("second"))));

        drop(job);
        drop(release);
        assert_eq!(was_told.recv(), Ok(false));
    }

    #[test]
    fn work_that_ends_without_an_answer_is_reported() {
        let mut job = Job::<()>::start("only", |_| None);
        assert_eq!(std::iter::repeat_with(|| job.poll(0.0)).flatten().next(), Some(Err(JobError::Died("only"))));
    }
}
