//! Steps the flock on worker threads, while the frame's thread draws and waits for the display.

use std::sync::mpsc::{sync_channel, Receiver, SyncSender};
use std::sync::Arc;
use std::time::Instant;

use crate::engine::flock::{Flock, FlockEnvironment, SchoolGuide, Threat};
use crate::engine::profile::scope;
use crate::game::level::Level;

/// The flock, and everything that a step reads. It moves to the workers and back, so nothing is shared or copied.
pub struct FlockJob {
    pub flock: Flock,
    pub guides: Vec<SchoolGuide>,
    pub threats: Vec<Threat>,
    pub level: Arc<Level>,
    /// How long the last step took.
    pub step_seconds: f32,
}

impl FlockJob {
    /// The flock, and the environment to step it with.
    pub fn parts(&mut self) -> (&mut Flock, FlockEnvironment<'_>) {
        (&mut self.flock, flock_environment(&self.guides, &self.threats, &self.level))
    }

    fn step(&mut self, seconds: f32) {
        let (start, (flock, environment)) = (Instant::now(), self.parts());
        flock.step(seconds, &environment);
        self.step_seconds = start.elapsed().as_secs_f32();
    }
}

pub fn flock_environment<'a>(
    guides: &'a [SchoolGuide],
    threats: &'a [Threat],
    level: &'a Level,
) -> FlockEnvironment<'a> {
    FlockEnvironment { guides, threats, solids: Some(&level.solids), ceiling: level.def.surface }
}

/// A job, and the seconds to step it by.
type StepRequest = (FlockJob, f32);

pub struct FlockWorker {
    /// `None` while a step is running.
    job: Option<FlockJob>,
    /// The channels to and from the workers, which end when these are dropped. `None` if no thread could be started.
    channels: Option<(SyncSender<StepRequest>, Receiver<FlockJob>)>,
}

impl FlockWorker {
    pub fn new(job: FlockJob) -> Self {
        let pool = rayon::ThreadPoolBuilder::new().thread_name(|index| format!("flock {}", index + 1)).build();
        let channels = pool.ok().map(|pool| {
            let ((requests, inbox), (outbox, results)) = (sync_channel::<StepRequest>(1), sync_channel(1));
            // One task serves the pool's whole life, because each new task would be an allocation.
            pool.spawn(move || {
                for (mut job, seconds) in inbox {
                    job.step(seconds);
                    _ = outbox.send(job);
                }
            });
            (requests, results)
        });
        Self { job: Some(job), channels }
    }

    /// The job, after waiting for any running step.
    pub fn job(&mut self) -> &mut FlockJob {
        self.job.get_or_insert_with(|| {
            scope!("wait for fish");
            // A panic in a task of the pool ends the process, so the job always comes back.
            self.channels.as_ref().and_then(|(_, results)| results.recv().ok()).expect("the flock's threads return it")
        })
    }

    /// Begins a step and returns at once. Without workers, it runs the step on this thread.
    pub fn start(&mut self, seconds: f32) {
        self.job();
        match &self.channels {
            Some((requests, _)) => {
                if let Some(job) = self.job.take() {
                    _ = requests.send((job, seconds));
                }
            }
            None => self.job().step(seconds),
        }
    }
}
