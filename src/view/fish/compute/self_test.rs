//! The self-test that a GPU must pass before it simulates the fish: one step of a busy scene, compared with the
//! all-pairs reference on the CPU.

use glam::{UVec3, Vec3};

use super::kernels::{FlockBuffers, FlockKernels};
use crate::engine::flock::{
    BaselineFlock, Fish, Flock, FlockEnvironment, FlockRules, NeighbourSearch, SchoolGuide, SchoolSpec, Threat,
};
use crate::engine::geometry::DistanceField;
use crate::view::fish::gpu_frame::GpuFlockFrame;
use crate::view::gpu::ComputeContext;

const STEP_SECONDS: f32 = 1.0 / 60.0;
/// The greatest errors allowed: position in metres, velocity in m/s, and bank and alarm together.
const TOLERANCES: [f32; 3] = [1e-3, 1e-2, 1e-2];
/// The fraction of fish that may differ, since rounding can make a fish beside a rock choose another avoidance probe.
const MAX_OUTLIER_FRACTION: f32 = 0.01;

/// Runs the self-test. The error says how many fish differ.
pub fn matches_cpu(compute: ComputeContext, kernels: &FlockKernels) -> Result<(), String> {
    // Two schools cross at a pillar, over a floor and under a surface, and one is being scared.
    let field = DistanceField::bake(Vec3::new(-8.0, -1.0, -8.0), 0.5, UVec3::new(33, 16, 33), |foot, column| {
        for (step, distance) in column.iter_mut().enumerate() {
            *distance = (foot.y + step as f32 * 0.5).min(foot.with_y(0.0).length() - 0.8);
        }
    });
    let guide = |way: Vec3| SchoolGuide {
        spine: [2.0, 0.5, -1.0, -2.5].map(|along| way * along + Vec3::Y * 1.5),
        radius: 2.0,
        velocity: way,
        ball: 0.0,
    };
    let (guides, threats) =
        ([guide(Vec3::X), guide(Vec3::Z)], [Threat { centre: Vec3::new(2.5, 1.5, 0.0), radius: 0.8, alarm: 1.0 }]);
    let environment = FlockEnvironment { guides: &guides, threats: &threats, solids: Some(&field), ceiling: 3.2 };
    let mut flock =
        Flock::new(&[400, 250].map(|fish| SchoolSpec { fish, rules: FlockRules::default() }), &environment, 1);
    (0..12).for_each(|_| flock.step(STEP_SECONDS, &environment));

    let (buffers, mut reference, mut frame) = (
        FlockBuffers::new(compute, &flock, &environment),
        BaselineFlock::new(&flock, NeighbourSearch::AllPairs),
        GpuFlockFrame::default(),
    );
    reference.step(STEP_SECONDS, &environment);
    frame.prepare_step(&mut flock, STEP_SECONDS, &environment);
    buffers.step(compute, kernels, &frame);
    let floats = compute.read(&buffers.fish, buffers.len() * 12).ok_or("the GPU's buffer could not be read")?;

    let (mut rows, mut wrong) = (floats.as_chunks().0.iter(), 0);
    for school in 0..guides.len() {
        let expected = sorted_by_variation(reference.fish(school));
        let found = sorted_by_variation(rows.by_ref().take(expected.len()).map(|&row| Fish::unpack(row)));
        wrong += expected.iter().zip(&found).filter(|(expected, found)| !is_near(expected, found)).count();
    }
    let verdict = format!("{wrong} of {} fish differ from the processor's", buffers.len());
    log::info!("gpu flock: {verdict}");
    (wrong as f32 <= buffers.len() as f32 * MAX_OUTLIER_FRACTION)
        .then_some(())
        .ok_or(format!("in a test step, {verdict}"))
}

fn sorted_by_variation(fish: impl Iterator<Item = Fish>) -> Vec<Fish> {
    let mut fish = Vec::from_iter(fish);
    fish.sort_by(|one, other| one.variation.total_cmp(&other.variation));
    fish
}

fn is_near(one: &Fish, other: &Fish) -> bool {
    let [position, velocity, rest] = TOLERANCES;
    one.position.distance(other.position) < position
        && one.velocity.distance(other.velocity) < velocity
        && (one.bank - other.bank).abs() + (one.alarm - other.alarm).abs() < rest
}
