//! Slow work on a thread of its own, which a screen can watch, cancel, and give up on.

use std::sync::mpsc::{channel, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;

use crate::view::strings::Strings;

/// A job that reports nothing new for this many seconds has stalled.
const STALL_SECONDS: f32 = 30.0;

/// How far a job has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// The key of the message that says what it is doing.
    pub stage: &'static str,
    /// From 0 to 1. It never falls.
    pub fraction: f32,
}

/// Why a job has no result.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// It made no progress in this stage for too long.
    Stalled(&'static str),
    /// Its thread could not start, or ended without an answer, in this stage.
    Lost(&'static str),
}

impl Failure {
    /// In a sentence.
    pub fn explain(&self, strings: &Strings) -> String {
        let (key, stage) = match self {
            Self::Stalled(stage) => ("failure-stalled", stage),
            Self::Lost(stage) => ("failure-lost", stage),
        };
        strings.with(key, &[("stage", strings.get(stage).into())])
    }
}

/// The worker's end of a job.
pub struct Reporter(Weak<Mutex<Status>>);

impl Reporter {
    /// Says how far the work has come. It may be called from any thread.
    pub fn report(&self, stage: &'static str, fraction: f32) {
        if let Some(status) = self.0.upgrade() {
            let mut status = status.lock().unwrap_or_else(PoisonError::into_inner);
            *status = Status { stage, fraction: fraction.max(status.fraction) };
        }
    }

    /// Whether anybody still waits for the result.
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// Work in progress. Dropping it cancels the work, and never waits for it.
pub struct Job<T> {
    shared: Arc<Mutex<Status>>,
    result: Receiver<T>,
    /// As of the last poll.
    pub status: Status,
    silent_seconds: f32,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, which returns nothing if it finds that it is no longer wanted.
    pub fn start(stage: &'static str, work: impl FnOnce(&Reporter) -> Option<T> + Send + 'static) -> Self {
        let status = Status { stage, fraction: 0.0 };
        let (shared, (answer, result)) = (Arc::new(Mutex::new(status)), channel());
        let reporter = Reporter(Arc::downgrade(&shared));
        // A thread that cannot start drops its sender, which the next poll reports.
        _ = thread::Builder::new()
            .name("loading".to_owned())
            .spawn(move || _ = work(&reporter).map(|done| answer.send(done)));
        Self { shared, result, status, silent_seconds: 0.0 }
    }

    /// The outcome, once there is one. `seconds` have passed since the last poll.
    pub fn poll(&mut self, seconds: f32) -> Option<Result<T, Failure>> {
        let status = *self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        // One long frame, as after the device has slept, is no stall of the job's.
        self.silent_seconds = if status == self.status { self.silent_seconds + seconds.min(1.0) } else { 0.0 };
        self.status = status;
        match self.result.try_recv() {
            Ok(done) => Some(Ok(done)),
            Err(TryRecvError::Disconnected) => Some(Err(Failure::Lost(status.stage))),
            Err(TryRecvError::Empty) => {
                (self.silent_seconds > STALL_SECONDS).then_some(Err(Failure::Stalled(status.stage)))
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
        assert_eq!(job.status, Status { stage: "second", fraction: 0.5 });
        assert_eq!((0..20).find_map(|_| job.poll(1.0)), Some(Err(Failure::Stalled("second"))));

        drop(job);
        drop(release);
        assert_eq!(was_told.recv(), Ok(false));
    }

    #[test]
    fn work_that_ends_without_an_answer_is_reported() {
        let mut job = Job::<()>::start("only", |_| None);
        assert_eq!(std::iter::repeat_with(|| job.poll(0.0)).flatten().next(), Some(Err(Failure::Lost("only"))));
    }
}
