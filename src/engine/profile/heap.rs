//! The program's allocator: the system's, with counts. The overlay and the tests read the same ones.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

// Constants without destructors, so that reaching them allocates nothing and works while a thread ends.
thread_local! {
    static USED_HERE: Cell<Use> = const { Cell::new(Use { allocations: 0, bytes: 0 }) };
    static IS_UNCOUNTED: Cell<bool> = const { Cell::new(false) };
}

/// What was asked of the heap, whether or not it has been given back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Use {
    /// Blocks that were made or resized.
    pub allocations: u64,
    /// Their sizes, added up.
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

/// What this thread asks for during `work`.
pub fn used_by(work: impl FnOnce()) -> Use {
    let before = USED_HERE.get();
    work();
    let after = USED_HERE.get();
    Use { allocations: after.allocations - before.allocations, bytes: after.bytes - before.bytes }
}

/// Leaves the profiler's own allocations out of what it reports. They still count as [`live_bytes`].
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let outer = IS_UNCOUNTED.replace(true);
    let result = work();
    IS_UNCOUNTED.set(outer);
    result
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(block: *mut u8, old_size: usize, size: usize) -> *mut u8 {
    if !block.is_null() {
        LIVE_BYTES.fetch_add(size.wrapping_sub(old_size), Relaxed);
        if !IS_UNCOUNTED.get() {
            ALLOCATIONS.fetch_add(1, Relaxed);
            let Use { allocations, bytes } = USED_HERE.get();
            USED_HERE.set(Use { allocations: allocations + 1, bytes: bytes + size as u64 });
        }
    }
    block
}

// SAFETY: every call goes to the system's allocator unchanged, and counting needs no memory.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller makes the same promises.
        count(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller makes the same promises.
        count(unsafe { System.alloc_zeroed(layout) }, 0, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and the block came from `System`.
        count(unsafe { System.realloc(block, layout, size) }, layout.size(), size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
