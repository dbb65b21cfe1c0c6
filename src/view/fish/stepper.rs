//! Steps the flock on threads of its own, while the frame's thread draws and waits for the display.

use std::sync::mpsc::{sync_channel, Receiver, SyncSender};
use std::sync::Arc;

use crate::engine::flock::{Flock, Guide, Surroundings, Threat};
use crate::engine::profile::scope;
use crate::game::level::Level;

/// The flock, and all that a step reads. It goes to the threads and comes back, so nothing is shared or copied.
pub struct Work {
    pub flock: Flock,
    pub guides: Vec<Guide>,
    pub threats: Vec<Threat>,
    pub level: Arc<Level>,
}

impl Work {
    /// The flock, and what it is stepped with.
    pub fn parts(&mut self) -> (&mut Flock, Surroundings<'_>) {
        (&mut self.flock, surroundings(&self.guides, &self.threats, &self.level))
    }

    fn step(&mut self, seconds: f32) {
        let (flock, surroundings) = self.parts();
        flock.step(seconds, &surroundings);
    }
}

pub fn surroundings<'a>(guides: &'a [Guide], threats: &'a [Threat], level: &'a Level) -> Surroundings<'a> {
    Surroundings { guides, threats, solids: Some(&level.solids), ceiling: level.plan.surface }
}

/// The work, and the seconds to step it by.
type Order = (Work, f32);

pub struct Stepper {
    /// None while a step is running.
    work: Option<Work>,
    /// None if the system gave no threads. They end when this is dropped.
    crew: Option<(SyncSender<Order>, Receiver<Work>)>,
}

impl Stepper {
    pub fn new(work: Work) -> Self {
        let pool = rayon::ThreadPoolBuilder::new().thread_name(|index| format!("flock {}", index + 1)).build();
        let crew = pool.ok().map(|pool| {
            let ((orders, inbox), (outbox, results)) = (sync_channel::<Order>(1), sync_channel(1));
            // One job for the pool's whole life, because each new job would be an allocation.
            pool.spawn(move || {
                for (mut work, seconds) in inbox {
                    work.step(seconds);
                    _ = outbox.send(work);
                }
            });
            (orders, results)
        });
        Self { work: Some(work), crew }
    }

    /// Waits for any step that is running.
    pub fn work(&mut self) -> &mut Work {
        self.work.get_or_insert_with(|| {
            scope!("wait for fish");
            // A panic in a job of the pool ends the process, so the work always comes back.
            self.crew.as_ref().and_then(|(_, results)| results.recv().ok()).expect("the flock's threads return it")
        })
    }

    /// Begins a step, and returns at once.
    pub fn start(&mut self, seconds: f32) {
        self.work();
        match &self.crew {
            Some((orders, _)) => self.work.take().into_iter().for_each(|work| _ = orders.send((work, seconds))),
            None => self.work().step(seconds),
        }
    }
}
