//! What the fish take of the heap. The allocator counts for every thread, so this program has one test.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Arc;

use shoalfire::app::Library;
use shoalfire::engine::content::Assets;
use shoalfire::game::level::Level;
use shoalfire::game::snapshot::Snapshot;
use shoalfire::game::Game;
use shoalfire::view::fish::Shoal;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: it passes every call on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        LIVE_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_fish_takes_at_most_128_bytes_and_a_steady_step_allocates_nothing() {
    const FISH: usize = 100_000;
    let Library { content, art } = Library::read(&Assets::built_in()).unwrap();
    let (level, mut snapshot) = (Arc::new(Level::bake(&content, "reef", &|_| {}).unwrap()), Snapshot::default());
    Game::new(content.clone(), level.clone(), content.mode("survival").unwrap(), 1).capture(&mut snapshot);

    let before = LIVE_BYTES.load(Relaxed);
    let mut shoal = Shoal::new(FISH, &snapshot.cover, &content, &art, &level);
    let mut allocations_in = |steps| {
        let start = ALLOCATIONS.load(Relaxed);
        (0..steps).for_each(|_| shoal.step(1.0 / 60.0, &snapshot, Some(snapshot.cover.schools[0].middle())));
        shoal.flock();
        ALLOCATIONS.load(Relaxed) - start
    };
    assert!(allocations_in(20) > 0, "the first steps make room for threats");
    assert_eq!(allocations_in(40), 0);
    let bytes = (LIVE_BYTES.load(Relaxed) - before) / FISH;
    assert!((96..=128).contains(&bytes), "{bytes} bytes a fish");
}
