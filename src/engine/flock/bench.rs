//! Times the SIMD step against the baseline, and builds a standard scene to time it on.

use std::f32::consts::PI;
use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::Vec3;

use super::soa::{FishColumns, FishState};
use super::{
    BaselineFlock, Flock, FlockEnvironment, FlockRules, InstructionSet, NeighbourSearch, SchoolGuide, SchoolSpec,
};
use crate::engine::random::Random;

/// The length of a timed step.
const STEP_SECONDS: f32 = 1.0 / 60.0;
/// How many others each fish of the uniform scene has in sight, on average.
const UNIFORM_NEIGHBOURS: f32 = 30.0;

/// One school spread evenly through a cube, with 30 neighbours each and nothing to avoid.
#[derive(Clone, Debug)]
pub struct UniformScene {
    pub flock: Flock,
    guide: SchoolGuide,
}

impl UniformScene {
    /// Builds the scene with this many fish.
    pub fn new(fish: usize, seed: u64) -> Self {
        let rules = FlockRules { sight: 1.0, neighbours: UNIFORM_NEIGHBOURS, ..FlockRules::default() };
        let side = cube_side(fish) * rules.sight;
        // A guide that holds the whole cube leaves sight at its full range.
        let guide = SchoolGuide { radius: side, ..SchoolGuide::default() };
        let mut flock = Flock::new(&[SchoolSpec { fish, rules }], &open_water(&guide), seed);
        let mut random = Random::new(seed).fork();
        flock.fish[0] = FishColumns::new(flock.fish[0].iter().map(|state| {
            let position = Vec3::new(random.signed(), random.signed(), random.signed()) * side / 2.0;
            FishState { position: position.into(), ..state }
        }));
        // One tiny step leaves the fish in the grid's order, as in any running flock.
        flock.step(1e-4, &open_water(&guide));
        Self { flock, guide }
    }

    /// The environment to step the scene in.
    pub fn environment(&self) -> FlockEnvironment<'_> {
        open_water(&self.guide)
    }
}

fn open_water(guide: &SchoolGuide) -> FlockEnvironment<'_> {
    FlockEnvironment { guides: std::slice::from_ref(guide), threats: &[], solids: None, ceiling: f32::INFINITY }
}

/// The side of the uniform cube, in multiples of sight. It allows for fish near a face having fewer neighbours.
fn cube_side(fish: usize) -> f32 {
    // The chance that two points of a cube are within `sight` sides of each other is sight³ times this.
    let probability_factor = |sight: f32| PI * 4.0 / 3.0 - sight * (PI * 1.5 - sight * (1.6 - sight / 6.0));
    let chance = UNIFORM_NEIGHBOURS / (fish.max(2) - 1) as f32;
    1.0 / (0..20).fold(0.0, |sight, _| libm::cbrtf(chance / probability_factor(sight)).min(1.0))
}

/// The result of [`measure`].
#[derive(Clone, Copy, Debug)]
pub struct FlockMeasurement {
    /// The time of a whole [`Flock::step`], sort included, on the current rayon pool.
    pub ns_per_fish: f64,
    /// The time of a whole [`BaselineFlock::step`] with a grid and the same caps, on one thread.
    pub baseline_ns_per_fish: f64,
    /// How many others of its school a fish has in sight, on average.
    pub mean_neighbours: f64,
}

/// Times `steps` steps of each kind in turn, every one from the state of `flock`.
///
/// It reports the fastest of each, because whatever else the machine does can only add time.
pub fn measure(
    flock: &Flock,
    environment: &FlockEnvironment,
    steps: usize,
    instructions: InstructionSet,
) -> FlockMeasurement {
    let (mut fast, mut baseline) =
        (Flock { instructions, ..flock.clone() }, BaselineFlock::new(flock, NeighbourSearch::Grid));
    // An untimed step lets the baseline's lists grow to size.
    baseline.step(STEP_SECONDS, environment);
    let (mut fastest, mut fastest_baseline) = (Duration::MAX, Duration::MAX);
    for _ in 0..steps.max(1) {
        fast.schools.clone_from(&flock.schools);
        fast.fish.clone_from(&flock.fish);
        fastest = fastest.min(time(|| black_box(&mut fast).step(STEP_SECONDS, environment)));
        baseline.restore(flock);
        fastest_baseline = fastest_baseline.min(time(|| black_box(&mut baseline).step(STEP_SECONDS, environment)));
    }
    let per_fish = |step: Duration| step.as_nanos() as f64 / flock.len().max(1) as f64;
    FlockMeasurement {
        ns_per_fish: per_fish(fastest),
        baseline_ns_per_fish: per_fish(fastest_baseline),
        mean_neighbours: baseline.mean_neighbours(),
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
