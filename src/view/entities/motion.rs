//! The poses that follow from how an entity moves: its lean, its crouch, its run and its landing.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;

use crate::engine::geometry::{angle_between, direction, horizontal, smoothstep};
use crate::game::messages::EntityState;
use crate::view::art::models::{Model, Pose, PoseWeights};

/// The speed at which `Ahead` and `Aside` have their full weight, in m/s.
const LEAN_SPEED: f32 = 5.0;
/// `Boost` comes in between these speeds.
const BOOST_SPEEDS: (f32, f32) = (6.5, 10.0);
/// Below this speed a walker is standing.
const STILL_SPEED: f32 = 0.4;
/// A walk becomes a run between these fractions of the run's speed.
const RUN_SHARES: (f32, f32) = (0.55, 0.8);

/// Eases the weights towards those of an entity that has gone from `before` to `now` in `seconds`, which is above 0.
pub fn blend_motion(weights: &mut PoseWeights, [before, now]: [&EntityState; 2], model: &Model, seconds: f32) {
    let alive = f32::from(now.health > 0.0);
    let (velocity, ahead) = (horizontal(now.position - before.position) / seconds * alive, direction(now.yaw, 0.0));
    let (speed, lean) = (velocity.length(), (velocity / LEAN_SPEED).clamp_length_max(1.0));
    weights.ease(Pose::Ahead, lean.dot(ahead), 7.0, seconds);
    weights.ease(Pose::Aside, lean.dot(ahead.cross(Vec3::Y)), 7.0, seconds);
    let turn = angle_between(before.yaw, now.yaw) / seconds / FRAC_PI_2;
    weights.ease(Pose::Turn, turn.clamp(-1.0, 1.0) * alive, 6.0, seconds);
    let boost = smoothstep(BOOST_SPEEDS.0, BOOST_SPEEDS.1, speed);
    weights.ease(Pose::Boost, boost, if boost > weights[Pose::Boost] { 25.0 } else { 6.0 }, seconds);
    weights[Pose::Roll] += speed * seconds;

    let Some(run) = model.gait.as_ref().and_then(|gait| gait.run) else { return };
    let running = smoothstep(run.speed * RUN_SHARES.0, run.speed * RUN_SHARES.1, speed);
    // One who stops after creeping stays down. One who stops from a run is slow too briefly to get there.
    let creeping = if speed < STILL_SPEED { f32::from(weights[Pose::Creep] > 0.75) } else { 1.0 - running };
    weights.ease(Pose::Run, running, 9.0, seconds);
    weights.ease(Pose::Creep, creeping * alive * (1.0 - weights[Pose::Leap]), 6.0, seconds);
}
