//! Times other crates and ours on the same work. The last line is JSON: each peer's time divided by ours.
//!
//! `cargo bench --bench peers -- crowd` runs only the comparisons that are named.

mod crowd;
#[path = "../../tests/support/maps.rs"]
mod maps;
mod paths;
mod trees;

/// Returns a peer's time divided by ours, or `None` if the comparison cannot be run here.
type Comparison = fn() -> Option<f64>;

fn main() {
    let comparisons: [(&str, Comparison); 3] =
        [("paths", paths::ratio), ("crowd", || Some(crowd::ratio())), ("trees", || Some(trees::ratio()))];
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let fields = comparisons.map(|(name, comparison)| {
        let ratio = (chosen.is_empty() || chosen.iter().any(|word| word == name)).then(comparison).flatten();
        format!("\"{name}\":{}", ratio.map_or("null".to_owned(), |ratio| format!("{ratio:.2}")))
    });
    println!("{{{}}}", fields.join(","));
}

/// The best time of each in seconds, over `rounds` in which they take turns, so that noise falls on both alike.
fn time_both(rounds: usize, mut theirs: impl FnMut(), mut ours: impl FnMut()) -> [f64; 2] {
    let time = |work: &mut dyn FnMut()| {
        let began = clock();
        work();
        clock() - began
    };
    (0..rounds).fold([f64::MAX; 2], |best, _| [best[0].min(time(&mut theirs)), best[1].min(time(&mut ours))])
}

/// Seconds of this thread's processor time. By the wall clock, a busy machine interrupts the slower side more often.
#[cfg(target_os = "linux")]
fn clock() -> f64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `now`, which outlives it.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}

#[cfg(not(target_os = "linux"))]
fn clock() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64()
}
