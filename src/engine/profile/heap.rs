//! The global allocator: the system's, with counters that the profiler's overlay and the tests read.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

// Const-initialised and without destructors, so that access allocates nothing and works while a thread ends.
thread_local! {
    static THREAD_USAGE: Cell<HeapUsage> = const { Cell::new(HeapUsage { allocations: 0, bytes: 0 }) };
    static IS_UNCOUNTED: Cell<bool> = const { Cell::new(false) };
}

/// Allocations made, whether or not they have since been freed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeapUsage {
    /// How many blocks were allocated or resized.
    pub allocations: u64,
    /// The sum of those blocks' sizes.
    pub bytes: u64,
}

/// How many allocations all threads have made so far.
pub fn allocations() -> u64 {
    ALLOCATIONS.load(Relaxed)
}

/// How many bytes are allocated now.
pub fn live_bytes() -> usize {
    LIVE_BYTES.load(Relaxed)
}

/// The allocations that this thread makes during `work`.
pub fn used_by(work: impl FnOnce()) -> HeapUsage {
    let before = THREAD_USAGE.get();
    work();
    let after = THREAD_USAGE.get();
    HeapUsage { allocations: after.allocations - before.allocations, bytes: after.bytes - before.bytes }
}

/// Runs `work` without counting its allocations, for the profiler's own. They still count as [`live_bytes`].
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let outer = IS_UNCOUNTED.replace(true);
    let result = work();
    IS_UNCOUNTED.set(outer);
    result
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn count(block: *mut u8, old_size: usize, size: usize) -> *mut u8 {
    if !block.is_null() {
        LIVE_BYTES.fetch_add(size.wrapping_sub(old_size), Relaxed);
        if !IS_UNCOUNTED.get() {
            ALLOCATIONS.fetch_add(1, Relaxed);
            let HeapUsage { allocations, bytes } = THREAD_USAGE.get();
            THREAD_USAGE.set(HeapUsage { allocations: allocations + 1, bytes: bytes + size as u64 });
        }
    }
    block
}

// SAFETY: every call goes to the system's allocator unchanged, and counting needs no memory.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller makes the same promises.
        count(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller makes the same promises.
        count(unsafe { System.alloc_zeroed(layout) }, 0, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller makes the same promises, and the block came from `System`.
        count(unsafe { System.realloc(block, layout, size) }, layout.size(), size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller makes the same promises, and the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
