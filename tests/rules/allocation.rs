//! What must not allocate, by an allocator that counts.

use std::cell::Cell;

use shoalfire::engine::ai::{Agent, Progress, Status};
use shoalfire::engine::profile::heap;
use shoalfire::engine::random::Random;
use shoalfire::game::machines::{Action, Check, MachineTree};

use crate::scenario::assets;

/// How often this thread allocates during `work`.
fn allocations(work: impl FnOnce()) -> u64 {
    heap::used_by(work).allocations
}

/// Answers and ends its actions at random, and so wanders through every branch.
struct Fickle {
    answer: Cell<u64>,
    random: Random,
}

impl Agent for Fickle {
    type Action = Action;
    type Check = Check;

    fn check(&self, _: Check) -> bool {
        self.answer.replace(self.answer.get().rotate_right(1)) & 1 == 1
    }

    fn act(&mut self, _: Action, _: f32) -> Status {
        self.answer.set(self.random.bits());
        [Status::Success, Status::Failure, Status::Running][self.random.index(3)]
    }

    fn interrupted(&mut self, _: Action) {}

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

#[test]
fn no_tick_of_any_tree_allocates() {
    let files = assets().nodes("trees").unwrap();
    for (name, file) in &files {
        let tree = MachineTree::read(file, &files).unwrap();
        let (mut progress, mut agent) = (Progress::default(), Fickle { answer: Cell::new(1), random: Random::new(1) });
        assert_eq!(allocations(|| progress = Progress::new(&tree)), 1);
        assert_eq!(allocations(|| (0..5_000).for_each(|_| _ = tree.tick(&mut progress, &mut agent, 0.3))), 0, "{name}");
    }
}
