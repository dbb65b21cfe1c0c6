//! The SIMD flock step agrees with a brute-force reference, and behaves as a player must see it behave.

use std::sync::LazyLock;

use glam::{UVec3, Vec3};
use shoalfire::engine::flock::{
    measure, BaselineFlock, Fish, Flock, FlockEnvironment, FlockRules, InstructionSet, NeighbourSearch, SchoolGuide,
    SchoolSpec, Threat, UniformScene,
};
use shoalfire::engine::geometry::{angle_between, horizontal, pitch_of, yaw_of, Capsule, DistanceField};
use shoalfire::engine::random::Random;

const FRAME: f32 = 1.0 / 60.0;
const CEILING: f32 = 14.0;
const COVER: SchoolGuide = trailing(1.7, 2.8, 1.2);
const OPEN_WATER: SchoolGuide = trailing(8.0, 2.2, 3.0);
const BALL: SchoolGuide =
    SchoolGuide { spine: [Vec3::new(0.0, 5.0, 0.0); 4], radius: 3.5, velocity: Vec3::ZERO, ball: 1.0 };
/// A pillar far enough along X that only the tests which mean to meet it do.
const PILLAR: Capsule = Capsule { from: Vec3::new(-30.0, 0.0, 0.5), to: Vec3::new(-30.0, 9.0, 0.5), radius: 2.0 };

/// A flat floor at height 0, and the pillar.
static SOLIDS: LazyLock<DistanceField> = LazyLock::new(|| {
    DistanceField::bake(Vec3::new(-50.0, -4.0, -10.0), 0.5, UVec3::new(80, 40, 41), |foot, column| {
        for (index, distance) in column.iter_mut().enumerate() {
            let point = foot + Vec3::Y * 0.5 * index as f32;
            *distance = PILLAR.distance(point).min(point.y);
        }
    })
});

/// A straight school that swims along +X at height `y`.
const fn trailing(y: f32, radius: f32, speed: f32) -> SchoolGuide {
    let spine = [Vec3::new(0.0, y, 0.0), Vec3::new(-3.0, y, 0.0), Vec3::new(-6.0, y, 0.0), Vec3::new(-9.0, y, 0.0)];
    SchoolGuide { spine, radius, velocity: Vec3::new(speed, 0.0, 0.0), ball: 0.0 }
}

fn moved(guide: SchoolGuide, by: Vec3) -> SchoolGuide {
    SchoolGuide { spine: guide.spine.map(|point| point + by), ..guide }
}

fn shape(guide: &SchoolGuide) -> Capsule {
    Capsule { from: guide.spine[0], to: guide.spine[3], radius: guide.radius }
}

fn environment<'a>(guides: &'a [SchoolGuide], threats: &'a [Threat]) -> FlockEnvironment<'a> {
    FlockEnvironment { guides, threats, solids: Some(&SOLIDS), ceiling: CEILING }
}

/// A flock whose guides move at their own velocity.
struct Simulation {
    flock: Flock,
    guides: Vec<SchoolGuide>,
    threats: Vec<Threat>,
}

impl Simulation {
    fn new(schools: &[(usize, SchoolGuide)]) -> Self {
        Self::with_rules(schools, &FlockRules::default())
    }

    fn with_rules(schools: &[(usize, SchoolGuide)], rules: &FlockRules) -> Self {
        let specs: Vec<_> = schools.iter().map(|&(fish, _)| SchoolSpec { fish, rules: rules.clone() }).collect();
        let guides: Vec<_> = schools.iter().map(|&(_, guide)| guide).collect();
        Self { flock: Flock::new(&specs, &environment(&guides, &[]), 7), guides, threats: Vec::new() }
    }

    fn step(&mut self, seconds: f32) {
        for guide in &mut self.guides {
            *guide = moved(*guide, guide.velocity * seconds);
        }
        self.flock.step(seconds, &environment(&self.guides, &self.threats));
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / FRAME).round() as usize).for_each(|_| self.step(FRAME));
    }

    /// The share of the first school that passes `test`.
    fn share(&self, test: impl Fn(&Fish) -> bool) -> f32 {
        self.flock.fish(0).filter(test).count() as f32 / self.flock.fish(0).len() as f32
    }

    fn share_outside(&self) -> f32 {
        self.share(|fish| shape(&self.guides[0]).distance(fish.position) > 0.4)
    }

    fn all_fish(&self) -> impl Iterator<Item = Fish> + '_ {
        (0..self.guides.len()).flat_map(|school| self.flock.fish(school))
    }
}

/// Variation is fixed for life, so this order is the same at every step.
fn sorted_by_variation(fish: impl Iterator<Item = Fish>) -> Vec<Fish> {
    let mut fish: Vec<_> = fish.collect();
    fish.sort_by(|a, b| a.variation.total_cmp(&b.variation));
    fish
}

fn yaw_change(before: &Fish, after: &Fish) -> f32 {
    angle_between(yaw_of(before.velocity), yaw_of(after.velocity))
}

/// Three schools that cross at the pillar, one against the ceiling, and two threats.
fn busy_scene() -> Simulation {
    let mut sim = Simulation::new(&[
        (900, moved(COVER, Vec3::X * -27.0)),
        (403, moved(OPEN_WATER, Vec3::new(-30.0, -4.5, 1.0))),
        (300, moved(BALL, Vec3::new(-34.0, 0.0, -2.0))),
        (61, moved(OPEN_WATER, Vec3::Y * 5.5)),
    ]);
    sim.threats.push(Threat { centre: Vec3::new(-26.0, 2.0, 0.0), radius: 1.5, alarm: 1.0 });
    sim.threats.push(Threat { centre: Vec3::new(-35.0, 3.0, -1.0), radius: 1.0, alarm: 0.0 });
    sim
}

fn assert_agrees(found: impl Iterator<Item = Fish>, reference: impl Iterator<Item = Fish>) {
    let (found, reference) = (sorted_by_variation(found), sorted_by_variation(reference));
    assert_eq!(found.len(), reference.len());
    for (a, b) in found.iter().zip(&reference) {
        let close = a.position.distance(b.position) < 1e-4
            && a.velocity.distance(b.velocity) < 1e-3
            && (a.bank - b.bank).abs() < 1e-3
            && (a.alarm - b.alarm).abs() < 1e-3
            && ((a.tail_phase - b.tail_phase + 1.5) % 1.0 - 0.5).abs() < 1e-3;
        assert!(close && a.variation == b.variation, "{a:?}\nshould be\n{b:?}");
    }
}

/// Takes one step with each set of vector instructions, with the baseline's grid and by brute force, and compares them.
fn assert_step_agrees(flock: &Flock, env: &FlockEnvironment) {
    let (mut grid, mut all_pairs) =
        (BaselineFlock::new(flock, NeighbourSearch::Grid), BaselineFlock::new(flock, NeighbourSearch::AllPairs));
    grid.step(FRAME, env);
    all_pairs.step(FRAME, env);
    for school in 0..env.guides.len() {
        assert_agrees(grid.fish(school), all_pairs.fish(school));
    }
    for instructions in InstructionSet::available() {
        let mut fast = flock.clone();
        fast.instructions = instructions;
        fast.step(FRAME, env);
        for school in 0..env.guides.len() {
            assert_agrees(fast.fish(school), all_pairs.fish(school));
        }
    }
}

#[test]
fn both_steps_agree_with_all_pairs_among_schools_threats_and_solids() {
    let mut sim = busy_scene();
    for _ in 0..8 {
        assert_step_agrees(&sim.flock, &environment(&sim.guides, &sim.threats));
        sim.run(0.25);
    }
}

#[test]
fn both_steps_agree_whatever_the_range_of_each_rule() {
    for [spacing, alignment_reach, cohesion_reach] in
        [[0.3, 0.7, 0.7], [0.3, 1.0, 0.6], [0.3, 0.5, 1.0], [1.0, 0.4, 0.4]]
    {
        let rules = FlockRules { spacing, alignment_reach, cohesion_reach, ..FlockRules::default() };
        let mut sim = Simulation::with_rules(&[(600, OPEN_WATER)], &rules);
        sim.threats.push(Threat { centre: OPEN_WATER.spine[1], radius: 1.0, alarm: 1.0 });
        sim.run(0.3);
        assert_step_agrees(&sim.flock, &environment(&sim.guides, &sim.threats));
    }
}

#[test]
fn a_school_that_takes_long_steps_moves_evenly_in_every_frame_and_keeps_its_shape() {
    let (mut sim, mut random) = (Simulation::new(&[(1000, OPEN_WATER)]), Random::new(2));
    sim.run(2.0);
    let (mut before, mut steps) = (sorted_by_variation(sim.flock.fish(0)), 0);
    for frame in 0..300 {
        sim.flock.set_step_interval(0, [0.07, 0.0, 0.085, 0.04, 0.07, 0.07][frame / 50]);
        let seconds = FRAME * random.between(0.8, 1.2);
        sim.step(seconds);
        let after = sorted_by_variation(sim.flock.fish(0));
        for (before, after) in before.iter().zip(&after) {
            // The frame is spent at the old velocity, and then at the new.
            let [from, to] = [before, after].map(|fish| before.position + fish.velocity * seconds);
            let jump = Capsule { from, to, radius: 0.0 }.distance(after.position);
            let stroke = (after.tail_phase - before.tail_phase).rem_euclid(1.0) / seconds;
            assert!(jump < 1e-4 && (0.9..10.1).contains(&stroke), "{jump} m, {stroke} beats a second");
        }
        steps += usize::from(before[0].velocity != after[0].velocity);
        before = after;
    }
    assert!((110..150).contains(&steps), "{steps} steps in 300 frames");
    assert!(sim.share_outside() < 0.01, "{}", sim.share_outside());
}

/// The timings of a crowd of schools are fair only if the baseline leaves out the same work as the SIMD step.
#[test]
fn among_five_schools_in_one_ball_both_steps_leave_out_the_same_two() {
    let mut sim = Simulation::new(&[(200, BALL); 5]);
    sim.run(0.5);
    let env = environment(&sim.guides, &[]);
    let mut fast = sim.flock.clone();
    fast.step(FRAME, &env);
    let [grid, all_pairs] = [NeighbourSearch::Grid, NeighbourSearch::AllPairs].map(|search| {
        let mut baseline = BaselineFlock::new(&sim.flock, search);
        baseline.step(FRAME, &env);
        baseline
    });
    for school in 0..5 {
        assert_agrees(grid.fish(school), fast.fish(school));
        let pairs = grid.fish(school).zip(all_pairs.fish(school));
        let differing = pairs.filter(|(capped, exact)| capped.velocity.distance(exact.velocity) > 1e-3).count();
        assert!(differing > 100, "the cap changed only {differing} of 200 fish");
    }
}

#[test]
fn the_uniform_scene_has_thirty_neighbours_and_is_stepped_exactly() {
    let scene = UniformScene::new(5000, 3);
    let neighbours = measure(&scene.flock, &scene.environment(), 1, InstructionSet::best()).mean_neighbours;
    assert!((neighbours - 30.0).abs() < 0.6, "{neighbours}");
    assert_step_agrees(&scene.flock, &scene.environment());
}

#[test]
fn threads_do_not_change_the_result() {
    let [one, two] = [1, 2].map(|threads| {
        let mut sim = busy_scene();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| sim.run(1.0));
        sim.all_fish().collect::<Vec<_>>()
    });
    assert!(one == two);
}

#[test]
fn fish_fill_the_shape_evenly_at_any_density() {
    for (fish, guide) in [(1200, COVER), (8000, COVER), (500, OPEN_WATER), (1200, BALL)] {
        let mut sim = Simulation::new(&[(fish, guide)]);
        sim.run(12.0);
        assert!(sim.share_outside() < 0.01, "{} of {fish} fish are outside", sim.share_outside());

        // Each part must hold about the share of the fish that it has of the open volume.
        let shape = shape(&sim.guides[0]);
        let middle = shape.from.midpoint(shape.to);
        let mut random = Random::new(1);
        let water: Vec<_> = (0..100_000)
            .map(|_| middle + random.in_ball() * 7.5)
            .filter(|&point| shape.distance(point) < 0.0 && point.y > 0.2)
            .collect();
        let parts: [(&str, &dyn Fn(Vec3) -> bool); 7] = [
            ("core", &|point| shape.distance(point) < -0.5 * shape.radius),
            ("shell", &|point| shape.distance(point) > -0.25 * shape.radius),
            ("head", &|point| point.x > shape.from.x - 1.0),
            ("tail", &|point| point.x < shape.to.x + 1.0),
            ("top", &|point| point.y > middle.y + 1.0),
            ("bottom", &|point| point.y < middle.y - 0.8),
            ("flank", &|point| point.z > 1.0),
        ];
        for (name, part) in parts {
            let volume = water.iter().filter(|&&point| part(point)).count() as f32 / water.len() as f32;
            let density = sim.share(|fish| part(fish.position)) / volume;
            assert!((0.7..1.35).contains(&density), "the {name} of {fish} fish is {density} times as dense");
        }
    }
}

#[test]
fn calm_fish_swim_level_in_smooth_aligned_streams() {
    let rules = FlockRules::default();
    for guide in [COVER, OPEN_WATER, SchoolGuide { velocity: Vec3::ZERO, ..COVER }] {
        let mut sim = Simulation::new(&[(1000, guide)]);
        sim.run(5.0);
        assert!(sim.share(|fish| fish.velocity.length() > rules.min_speed * 1.1) > 0.9);
        assert!(sim.share(|fish| pitch_of(fish.velocity).abs() < 0.35) > 0.9);

        let before = sorted_by_variation(sim.flock.fish(0));
        let aligned = sim.share(|fish| {
            let near = before.iter().filter(|other| other.position.distance(fish.position) < 1.0);
            let others = near.map(|other| other.velocity).sum::<Vec3>() - fish.velocity;
            others.normalize_or_zero().dot(fish.velocity.normalize()) > 0.8
        });
        assert!(aligned > 0.85, "{aligned}");

        // Jitter is a rate of turning that changes from one frame to the next.
        let [middle, after] = [(); 2].map(|()| {
            sim.step(FRAME);
            sorted_by_variation(sim.flock.fish(0))
        });
        let change =
            |index: usize| yaw_change(&middle[index], &after[index]) - yaw_change(&before[index], &middle[index]);
        let jitter = (0..1000).map(|index| change(index).abs()).sum::<f32>() / 1000.0 / FRAME;
        assert!(jitter < 0.1, "{jitter} radians a second");
    }
}

#[test]
fn speed_pitch_and_turning_stay_within_the_rules() {
    let (mut sim, rules) = (busy_scene(), FlockRules::default());
    for _ in 0..90 {
        let before = sorted_by_variation(sim.flock.fish(0));
        sim.step(FRAME);
        for (before, after) in before.iter().zip(&sorted_by_variation(sim.flock.fish(0))) {
            assert!((rules.min_speed - 1e-3..rules.max_speed + 1e-3).contains(&after.velocity.length()));
            assert!(pitch_of(after.velocity).abs() < rules.max_pitch + 1e-3);
            assert!(yaw_change(before, after).abs() < rules.turn_rate * (1.0 + 3.0 * after.alarm) * FRAME + 1e-3);
            assert_ne!(before.tail_phase, after.tail_phase);
        }
    }
}

#[test]
fn a_school_rushes_to_a_lure_and_mills_round_it() {
    let mut sim = Simulation::new(&[(1200, moved(COVER, Vec3::Y * 3.3))]);
    sim.guides[0] = SchoolGuide { velocity: Vec3::Z * 6.0, ..BALL };
    sim.run(20.0 / 6.0);
    sim.guides[0].velocity = Vec3::ZERO;
    sim.run(2.5);
    assert!(sim.share_outside() < 0.02, "{}", sim.share_outside());
    let centre = sim.guides[0].spine[0];
    let milling = sim.share(|fish| {
        let round = horizontal(fish.position - centre).normalize().cross(Vec3::Y);
        fish.velocity.normalize().dot(round) > 0.8 && fish.bank < 0.0
    });
    assert!(milling > 0.85, "{milling} of the fish circle to the right and lean into it");
}

#[test]
fn a_threat_empties_in_half_a_second_and_refills_in_two() {
    for (fish, radius) in [(1200, 2.0), (1200, 3.0), (8000, 2.5)] {
        let mut sim = Simulation::new(&[(fish, COVER)]);
        sim.run(2.0);
        let centre = sim.guides[0].spine[1];
        let inside = |sim: &Simulation| sim.share(|fish| fish.position.distance(centre) < radius);
        let full = inside(&sim);
        sim.threats.push(Threat { centre, radius, alarm: 1.0 });
        sim.run(0.5);
        assert!(inside(&sim) < full * 0.05, "{} of {full} remain", inside(&sim));
        sim.run(0.5);
        sim.threats.clear();
        sim.run(2.0);
        assert!(inside(&sim) > full * 0.8, "{} of {full} are back", inside(&sim));
    }
}

#[test]
fn fish_part_round_a_calm_threat_without_alarm() {
    let mut sim = Simulation::new(&[(1200, COVER)]);
    let centre = COVER.spine[0];
    sim.threats.push(Threat { centre, radius: 1.2, alarm: 0.0 });
    sim.run(1.0);
    for _ in 0..8 {
        sim.run(0.5);
        assert_eq!(sim.share(|fish| fish.position.distance(centre) < 1.2 || fish.alarm > 0.0), 0.0);
    }
}

#[test]
fn alarm_spreads_as_a_wave_and_dies_out() {
    for fish in [1200, 8000] {
        let mut sim = Simulation::new(&[(fish, COVER)]);
        sim.threats.push(Threat { centre: COVER.spine[0], radius: 1.5, alarm: 1.0 });
        // The frame at which most fish at each distance behind the threat first show alarm.
        let mut arrivals = [None; 3];
        for frame in 0..180 {
            sim.step(FRAME);
            if frame == 30 {
                sim.threats.clear();
            }
            for (arrival, behind) in arrivals.iter_mut().zip([3.0, 5.0, 7.0]) {
                let there = |fish: &Fish| (fish.position.x + behind).abs() < 0.5;
                if sim.share(|fish| there(fish) && fish.alarm > 0.15) > sim.share(there) / 2.0 {
                    arrival.get_or_insert(frame);
                }
            }
        }
        let [near, middle, far] = arrivals.map(|arrival| arrival.expect("the wave arrives"));
        assert!(near + 4 < middle && middle + 4 < far && far < 60, "{arrivals:?}");
        assert_eq!(sim.share(|fish| fish.alarm > 0.0), 0.0);
    }
}

#[test]
fn fish_keep_clear_of_other_schools() {
    let crowded = |stranger_separation| {
        let rules = FlockRules { stranger_separation, ..FlockRules::default() };
        let mut sim = Simulation::with_rules(&[(600, OPEN_WATER), (600, moved(OPEN_WATER, Vec3::Z * 2.0))], &rules);
        sim.run(3.0);
        sim.share(|fish| sim.flock.fish(1).any(|stranger| stranger.position.distance(fish.position) < 0.4))
    };
    let (separated, unseparated) = (crowded(FlockRules::default().stranger_separation), crowded(0.0));
    assert!(separated < unseparated / 3.0, "{separated} against {unseparated}");
}

#[test]
fn a_school_led_through_a_pillar_steers_round_it_and_closes_up() {
    for seconds in [FRAME, 0.1] {
        let mut sim = Simulation::new(&[(1200, moved(COVER, Vec3::X * -36.0))]);
        let mut most_touching = 0.0_f32;
        for _ in 0..(20.0 / seconds) as usize {
            sim.step(seconds);
            assert_eq!(sim.share(|fish| SOLIDS.distance(fish.position) <= 0.0), 0.0);
            most_touching = most_touching.max(sim.share(|fish| SOLIDS.distance(fish.position) < 0.07));
        }
        assert!(most_touching < 0.02, "{most_touching} of the fish bumped into something at once");
        assert!(sim.share_outside() < 0.01, "{}", sim.share_outside());
    }
}

#[test]
fn no_guide_threat_or_step_length_breaks_a_fish() {
    let point = SchoolGuide { spine: [Vec3::Y * 3.0; 4], ..SchoolGuide::default() };
    let mut sim = Simulation::new(&[
        (0, COVER),
        (1, COVER),
        (1500, point),
        (100, SchoolGuide { radius: -1.0, ball: 7.0, ..point }),
        (100, SchoolGuide { spine: [9.0, 6.0, 3.0, 0.0].map(|y| Vec3::Y * y), velocity: Vec3::Y, ..COVER }),
        (100, SchoolGuide { spine: [Vec3::ZERO, Vec3::X, Vec3::ZERO, Vec3::X], velocity: Vec3::X * 500.0, ..COVER }),
        (100, SchoolGuide { radius: f32::NAN, velocity: Vec3::INFINITY, ..COVER }),
        (100, moved(COVER, Vec3::Y * -20.0)),
        (100, moved(COVER, Vec3::Y * 30.0)),
        (100, SchoolGuide { spine: [PILLAR.from + Vec3::Y * 4.0; 4], radius: 1.0, ..point }),
    ]);
    let on_a_fish = sim.flock.fish(1).next().unwrap().position;
    for (centre, radius) in [(on_a_fish, 2.0), (Vec3::Y * 3.0, 0.0), (Vec3::NAN, 1.0), (Vec3::Y * 9.0, 5.0)] {
        sim.threats.push(Threat { centre, radius, alarm: 3.0 });
    }
    for seconds in [0.0, 1e-30, 1e-5, FRAME, 0.1, 0.1].into_iter().cycle().take(180) {
        sim.step(seconds);
        for fish in sim.all_fish() {
            let is_valid = fish.position.is_finite()
                && horizontal(fish.velocity).length() > 0.1
                && fish.bank.abs() < 1.0
                && [fish.alarm, fish.tail_phase, fish.variation].iter().all(|share| (0.0..=1.0).contains(share));
            assert!(is_valid && SOLIDS.distance(fish.position) > 0.0 && fish.position.y < CEILING, "{fish:?}");
        }
    }

    let mut empty = Simulation::new(&[]);
    empty.step(FRAME);
    assert!(empty.flock.is_empty());
}
