//! Typed message queues between systems.

use std::any::Any;
use std::collections::VecDeque;

/// One queue for each type of signal. Any system may send; one system receives each type, and gets
/// every signal once, in order: in this tick if it runs after the sender, and otherwise in the next.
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

    fn queue<T: 'static>(&mut self) -> Option<&mut VecDeque<T>> {
        self.queues.iter_mut().find_map(|queue| queue.downcast_mut())
    }
}
