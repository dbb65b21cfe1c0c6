//! Timing the fast step against the baseline, and a standard scene to time it on.

use std::f32::consts::PI;
use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::Vec3;

use super::columns::{Columns, State};
use super::lanes::instructions;
use super::{Baseline, Flock, Guide, Rules, SchoolPlan, Search, Surroundings};
use crate::engine::random::Random;

/// The length of a timed step.
const STEP_SECONDS: f32 = 1.0 / 60.0;
/// How many others each fish of the uniform scene has in sight, on average.
const UNIFORM_NEIGHBOURS: f32 = 30.0;

/// One school spread evenly through a cube, with 30 neighbours each and nothing to avoid.
#[derive(Clone, Debug)]
pub struct UniformScene {
    /// The fish.
    pub flock: Flock,
    guide: Guide,
}

impl UniformScene {
    /// The scene with this many fish.
    pub fn new(fish: usize, seed: u64) -> Self {
        let rules = Rules { sight: 1.0, neighbours: UNIFORM_NEIGHBOURS, ..Rules::default() };
        let side = cube_side(fish) * rules.sight;
        // A shape that holds the whole cube leaves sight at its full length.
        let guide = Guide { radius: side, ..Guide::default() };
        let mut flock = Flock::new(&[SchoolPlan { fish, rules }], &open_water(&guide), seed);
        let mut random = Random::new(seed).fork();
        flock.fish[0] = Columns::new(flock.fish[0].iter().map(|state| {
            let position = Vec3::new(random.signed(), random.signed(), random.signed()) * side / 2.0;
            State { position: position.into(), ..state }
        }));
        // One instant's step leaves the fish in the order of the grid, as any running flock is.
        flock.step(1e-4, &open_water(&guide));
        Self { flock, guide }
    }

    /// What to step it with.
    pub fn surroundings(&self) -> Surroundings<'_> {
        open_water(&self.guide)
    }
}

fn open_water(guide: &Guide) -> Surroundings<'_> {
    Surroundings { guides: std::slice::from_ref(guide), threats: &[], solids: None, ceiling: f32::INFINITY }
}

/// The side of the uniform cube, in sights. It allows for fish near a face having fewer neighbours.
fn cube_side(fish: usize) -> f32 {
    // The chance that two points of a cube are within `sight` sides of each other is sight³ times this.
    let shape = |sight: f32| PI * 4.0 / 3.0 - sight * (PI * 1.5 - sight * (1.6 - sight / 6.0));
    let chance = UNIFORM_NEIGHBOURS / (fish.max(2) - 1) as f32;
    1.0 / (0..20).fold(0.0, |sight, _| libm::cbrtf(chance / shape(sight)).min(1.0))
}

/// What [`measure`] found.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// A whole [`Flock::step`], sort included, on the current rayon pool.
    pub ns_per_fish: f64,
    /// A whole [`Baseline::step`] with a grid, on one thread.
    pub baseline_ns_per_fish: f64,
    /// How many others of its school a fish has in sight, on average.
    pub mean_neighbours: f64,
    /// The vector instructions in use, such as `avx2` or `neon`.
    pub instructions: &'static str,
}

/// Times `steps` steps of each kind in turn, every one from the state of `flock`.
///
/// It reports the fastest of each, because whatever else the machine does can only add time.
pub fn measure(flock: &Flock, surroundings: &Surroundings, steps: usize) -> Measurement {
    let (mut tuned, mut baseline) = (flock.clone(), Baseline::new(flock, Search::Grid));
    // An untimed step lets the baseline's lists grow to size.
    baseline.step(STEP_SECONDS, surroundings);
    let (mut fastest, mut fastest_baseline) = (Duration::MAX, Duration::MAX);
    for _ in 0..steps.max(1) {
        tuned.schools.clone_from(&flock.schools);
        tuned.fish.clone_from(&flock.fish);
        fastest = fastest.min(time(|| black_box(&mut tuned).step(STEP_SECONDS, surroundings)));
        baseline.restore(flock);
        fastest_baseline = fastest_baseline.min(time(|| black_box(&mut baseline).step(STEP_SECONDS, surroundings)));
    }
    let per_fish = |step: Duration| step.as_nanos() as f64 / flock.len().max(1) as f64;
    Measurement {
        ns_per_fish: per_fish(fastest),
        baseline_ns_per_fish: per_fish(fastest_baseline),
        mean_neighbours: baseline.mean_neighbours(),
        instructions: instructions().1,
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
