//! The heap that the fish use. The allocator counts every thread, so this binary has only one test.

use std::sync::Arc;

use shoalfire::app::AssetLibrary;
use shoalfire::engine::profile::heap;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::level::Level;
use shoalfire::game::messages::Snapshot;
use shoalfire::game::setup::MatchSetup;
use shoalfire::view::fish::FishSimulation;

#[test]
fn a_fish_takes_at_most_128_bytes_and_a_steady_step_allocates_nothing() {
    const FISH: usize = 100_000;
    let AssetLibrary { content, art, .. } = AssetLibrary::load(&built_in_assets()).unwrap();
    let (level, mut snapshot) = (Arc::new(Level::bake(&content, "reef", &|_| {}).unwrap()), Snapshot::default());
    MatchSetup::for_mode("survival").create_game(&content, level.clone(), 1).unwrap().capture(&mut snapshot);

    let before = heap::live_bytes();
    let mut simulation = FishSimulation::new(FISH, &snapshot.cover, &content, &art, &level);
    let mut allocations_in = |steps| {
        let start = heap::allocations();
        (0..steps).for_each(|_| simulation.step(1.0 / 60.0, &snapshot, Some(snapshot.cover.schools[0].centre())));
        simulation.flock();
        heap::allocations() - start
    };
    assert!(allocations_in(20) > 0, "the first steps make room for threats");
    assert_eq!(allocations_in(40), 0);
    let bytes = (heap::live_bytes() - before) / FISH;
    assert!((96..=128).contains(&bytes), "{bytes} bytes a fish");
}
