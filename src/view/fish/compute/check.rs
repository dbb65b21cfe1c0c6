//! The test that a GPU must pass before it is given the fish: one step of a busy scene, against all pairs on the processor.

use glam::{UVec3, Vec3};

use super::frame::GpuFrame;
use super::herd::{Herd, Kernels};
use crate::engine::flock::{Baseline, Fish, Flock, Guide, Rules, SchoolPlan, Search, Surroundings, Threat};
use crate::engine::geometry::DistanceField;
use crate::view::gpu::Compute;

const SECONDS: f32 = 1.0 / 60.0;
/// In metres, m/s, and the units of bank and alarm.
const TOLERANCES: [f32; 3] = [1e-3, 1e-2, 1e-2];
/// Rounding can make a fish beside a rock choose the next of its probes. This share of them may differ.
const OUTLIERS: f32 = 0.01;

/// Says by how much the GPU is wrong, if it is.
pub fn agree(compute: Compute, kernels: &Kernels) -> Result<(), String> {
    // Two schools cross at a pillar, over a floor and under a surface, and one is being scared.
    let field = DistanceField::bake(Vec3::new(-8.0, -1.0, -8.0), 0.5, UVec3::new(33, 16, 33), |foot, column| {
        for (step, distance) in column.iter_mut().enumerate() {
            *distance = (foot.y + step as f32 * 0.5).min(foot.with_y(0.0).length() - 0.8);
        }
    });
    let guide = |way: Vec3| Guide {
        spine: [2.0, 0.5, -1.0, -2.5].map(|along| way * along + Vec3::Y * 1.5),
        radius: 2.0,
        velocity: way,
        ball: 0.0,
    };
    let (guides, threats) =
        ([guide(Vec3::X), guide(Vec3::Z)], [Threat { centre: Vec3::new(2.5, 1.5, 0.0), radius: 0.8, alarm: 1.0 }]);
    let surroundings = Surroundings { guides: &guides, threats: &threats, solids: Some(&field), ceiling: 3.2 };
    let mut flock = Flock::new(&[400, 250].map(|fish| SchoolPlan { fish, rules: Rules::default() }), &surroundings, 1);
    (0..12).for_each(|_| flock.step(SECONDS, &surroundings));

    let (herd, mut reference, mut frame) =
        (Herd::new(compute, &flock, &surroundings), Baseline::new(&flock, Search::AllPairs), GpuFrame::default());
    reference.step(SECONDS, &surroundings);
    frame.follow(&mut flock, SECONDS, &surroundings);
    herd.step(compute, kernels, &frame);
    let floats = compute.read(&herd.fish, herd.len() * 12).ok_or("the GPU's buffer could not be read")?;

    let (mut rows, mut wrong) = (floats.as_chunks().0.iter(), 0);
    for school in 0..guides.len() {
        let expected = in_order(reference.fish(school));
        let found = in_order(rows.by_ref().take(expected.len()).map(|&row| Fish::unpack(row)));
        wrong += expected.iter().zip(&found).filter(|(expected, found)| !is_near(expected, found)).count();
    }
    let verdict = format!("{wrong} of {} fish differ from the processor's", herd.len());
    log::info!("gpu flock: {verdict}");
    (wrong as f32 <= herd.len() as f32 * OUTLIERS).then_some(()).ok_or(format!("in a test step, {verdict}"))
}

fn in_order(fish: impl Iterator<Item = Fish>) -> Vec<Fish> {
    let mut fish = Vec::from_iter(fish);
    fish.sort_by(|one, other| one.variety.total_cmp(&other.variety));
    fish
}

fn is_near(one: &Fish, other: &Fish) -> bool {
    let [position, velocity, rest] = TOLERANCES;
    one.position.distance(other.position) < position
        && one.velocity.distance(other.velocity) < velocity
        && (one.bank - other.bank).abs() + (one.alarm - other.alarm).abs() < rest
}
