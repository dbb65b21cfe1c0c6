//! Typed message queues between systems.

use std::any::Any;
use std::collections::VecDeque;

/// One queue for each type of signal. Any system may send; one system receives each type, and gets
/// every signal once, in order: in this tick if it runs after the sender, and otherwise in the next. Any number of
/// systems may read or change the signals that are still [`pending`](Self::pending).
#[derive(Default)]
pub struct Signals {
    /// One `VecDeque` for each type. A game has a handful of types, so a linear search beats a hash map.
    queues: Vec<Box<dyn Any + Send>>,
}

impl Signals {
    pub fn send<T: Send + 'static>(&mut self, signal: T) {
        match self.queue() {
            Some(queue) => queue.push_back(signal),
            None => self.queues.push(Box::new(VecDeque::from([signal]))),
        }
    }

    /// Takes the oldest signal of this type.
    pub fn receive<T: 'static>(&mut self) -> Option<T> {
        self.queue()?.pop_front()
    }

    /// The queued signals of this type, oldest first. They stay queued.
    pub fn pending<T: 'static>(&mut self) -> impl Iterator<Item = &mut T> {
        self.queue().into_iter().flatten()
    }

    /// Sends whatever `react` returns for each pending `T`. Those stay queued.
    pub fn relay<T: 'static, U: Send + 'static>(&mut self, mut react: impl FnMut(&T) -> Option<U>) {
        for index in 0..self.pending::<T>().count() {
            if let Some(reaction) = self.queue().and_then(|queue| react(&queue[index])) {
                self.send(reaction);
            }
        }
    }

    /// Drops the pending signals of a type that systems only read.
    pub fn clear<T: 'static>(&mut self) {
        while self.receive::<T>().is_some() {}
    }

    fn queue<T: 'static>(&mut self) -> Option<&mut VecDeque<T>> {
        self.queues.iter_mut().find_map(|queue| queue.downcast_mut())
    }
}
