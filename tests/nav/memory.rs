//! A steady tick allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use shoalfire::engine::nav::Role;

use crate::yard::{at, wall, Yard};

thread_local!(static ALLOCATIONS: Cell<u32> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes every call on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above, and `pointer` came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn planning_and_avoiding_allocate_nothing_once_they_are_warm() {
    let mut yard = Yard::new(wall(&[(0.0, 4.0)]));
    for index in 0..40_u8 {
        let place = at(6.0 + f32::from(index / 8) * 2.0, f32::from(index % 8) * 2.0 - 7.0);
        yard.add(place, Some(-place), 0, Role::Idle);
    }
    let counts = [(); 5].map(|()| {
        let before = ALLOCATIONS.get();
        yard.play(60.0).unwrap();
        yard.units.iter_mut().for_each(|unit| unit.goal = unit.goal.map(|goal| -goal));
        ALLOCATIONS.get() - before
    });
    assert!(counts[0] > 0 && counts[3..] == [0, 0], "{counts:?}");
}
