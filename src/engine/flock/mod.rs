//! Schools of fish that fill the shapes they are given. `docs/flocking.md` is the manual.
//!
//! The rules are in `senses`, `stations`, `steering` and `solids`, written once for any number of `lanes`.
//! `tuned` runs them fast over `columns` sorted into a `grid`; `baseline` runs them plainly; `remote` hands them
//! to a GPU; `insight` explains them for one fish.

mod baseline;
mod bench;
mod bounds;
mod columns;
mod grid;
mod insight;
mod lanes;
mod remote;
mod rules;
mod school;
mod senses;
mod solids;
mod stations;
mod steering;
mod surroundings;
mod tuned;
mod vectors;

pub use baseline::{Baseline, Search};
pub use bench::{measure, Measurement, UniformScene};
pub use columns::Fish;
pub use insight::Insight;
pub use remote::{PackedFish, FIXED_NUMBERS};
pub use rules::{Rules, SchoolPlan};
pub use surroundings::{Guide, Surroundings, Threat};

use rayon::prelude::*;

use self::columns::Columns;
use self::grid::Grid;
use self::school::School;
use self::steering::Steering;
use self::tuned::{Sorted, Task};
use super::profile;
use super::random::Random;

/// A longer step is cut to this many seconds.
const LONGEST_STEP: f32 = 0.1;
/// A shorter step than this many seconds changes nothing.
const SHORTEST_STEP: f32 = 1e-6;

/// Every fish of every school.
#[derive(Clone, Debug)]
pub struct Flock {
    /// Each school's fish. A step sorts them into `schools`, then reads from there and writes here.
    fish: Vec<Columns>,
    schools: Vec<Sorted>,
}

impl Flock {
    /// Fish that are spread through each guide's shape, out of solids and already swimming.
    pub fn new(plans: &[SchoolPlan], surroundings: &Surroundings, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let hatch = |(index, plan): (usize, &SchoolPlan)| {
            let mut random = random.fork();
            let school = School::new(plan, surroundings.guides.get(index), surroundings, &mut random);
            let fish = Columns::new((0..plan.fish).map(|index| school.hatch(index, surroundings, &mut random)));
            (
                fish.clone(),
                Sorted { school, grid: Grid::new(plan.fish), fish, is_calm: true, patience: 0.0, owed: 0.0, due: None },
            )
        };
        let (fish, schools) = plans.iter().enumerate().map(hatch).unzip();
        Self { fish, schools }
    }

    /// Moves every fish on by up to 0.1 `seconds`, on the current rayon pool.
    pub fn step(&mut self, seconds: f32, surroundings: &Surroundings) {
        profile::scope!("flock");
        let Some(seconds) = usable_seconds(seconds) else { return };
        self.schools.par_iter_mut().zip(&self.fish).enumerate().for_each(|(index, (sorted, fish))| {
            profile::scope!("sort school");
            sorted.owed += seconds;
            sorted.due = (sorted.owed >= sorted.patience).then(|| std::mem::take(&mut sorted.owed).min(LONGEST_STEP));
            let Some(seconds) = sorted.due else { return };
            sorted.school.follow(surroundings.guides.get(index), surroundings, seconds);
            sorted.grid.sort(fish, sorted.school.manners.sight, &mut sorted.fish);
            sorted.is_calm = fish.named().alarm[..fish.len()].iter().fold(0, |any, alarm| any | alarm.to_bits()) == 0;
            sorted.school.watch(surroundings.threats, &sorted.grid.bounds);
        });
        self.fish.par_iter_mut().enumerate().for_each(|(own, next)| {
            profile::scope!("steer school");
            let Some(seconds) = self.schools[own].due else { return };
            let steering = Steering { school: &self.schools[own].school, surroundings, seconds };
            Task { schools: &self.schools, own, steering }.run(next);
        });
    }

    /// Lets a school that nobody watches save up this many `seconds` for one longer step.
    pub fn set_patience(&mut self, school: usize, seconds: f32) {
        self.schools[school].patience = seconds;
    }

    /// Changes how a school swims, from the next step on.
    pub fn set_rules(&mut self, school: usize, rules: Rules) {
        let school = &mut self.schools[school].school;
        (school.max_slope, school.rules) = (libm::tanf(rules.max_pitch), rules);
    }

    /// Gives a school this many `fish`. Those that stay are not disturbed, and are an even sample of the old.
    pub fn resize(&mut self, school: usize, fish: usize, surroundings: &Surroundings) {
        let (sorted, old) = (&mut self.schools[school], Vec::from_iter(self.fish[school].iter()));
        let mut random = Random::new(fish as u64);
        sorted.school.fish = fish;
        self.fish[school] = Columns::new((0..fish).map(|index| match old.get(index * old.len().max(fish) / fish) {
            Some(&kept) => kept,
            None => sorted.school.hatch(random.index(fish), surroundings, &mut random),
        }));
        (sorted.fish, sorted.grid) = (self.fish[school].clone(), Grid::new(fish));
    }

    /// How many fish there are in all.
    pub fn len(&self) -> usize {
        self.fish.iter().map(Columns::len).sum()
    }

    /// Whether there are no fish.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The fish of the school that had this index among the plans. Their order changes at every step.
    pub fn fish(&self, school: usize) -> impl ExactSizeIterator<Item = Fish> + '_ {
        self.fish[school].iter().map(Fish::from)
    }
}

fn usable_seconds(seconds: f32) -> Option<f32> {
    (seconds >= SHORTEST_STEP).then_some(seconds.min(LONGEST_STEP))
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::columns::State;
    use super::*;

    #[test]
    fn fish_come_and_go_without_disturbing_the_rest() {
        let guides = [Guide { radius: 3.0, ..Guide::default() }];
        let surroundings = Surroundings { guides: &guides, threats: &[], solids: None, ceiling: f32::INFINITY };
        let mut flock = Flock::new(&[SchoolPlan { fish: 500, rules: Rules::default() }], &surroundings, 1);
        for fish in [301, 777, 0, 9] {
            let before = Vec::from_iter(flock.fish(0).map(|fish| fish.position));
            flock.resize(0, fish, &surroundings);
            let kept = flock.fish(0).filter(|fish| before.contains(&fish.position)).count();
            assert_eq!((flock.len(), kept), (fish, fish.min(before.len())));
            flock.step(0.02, &surroundings);
            assert!(flock.fish(0).all(|fish| fish.position.length() < 4.0));
        }
    }

    #[test]
    fn a_crowd_in_one_place_with_one_velocity_spreads_out() {
        let guides = [Guide { radius: 3.0, ..Guide::default() }];
        let surroundings = Surroundings { guides: &guides, threats: &[], solids: None, ceiling: f32::INFINITY };
        let mut flock = Flock::new(&[SchoolPlan { fish: 2000, rules: Rules::default() }], &surroundings, 1);
        let (position, velocity) = (Vec3::ZERO.into(), Vec3::X.into());
        flock.fish[0] = Columns::new(flock.fish[0].iter().map(|state| State { position, velocity, ..state }));
        for _ in 0..90 {
            flock.step(1.0 / 30.0, &surroundings);
        }
        let mean_distance = flock.fish(0).map(|fish| fish.position.length()).sum::<f32>() / 2000.0;
        assert!((1.8..2.5).contains(&mean_distance), "{mean_distance} m, where an even ball has 2.25");
    }
}
