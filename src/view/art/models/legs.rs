//! Procedural walking: a step cycle driven by the distance travelled, with two-bone inverse kinematics to put each foot
//! on the ground.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::definition::{GaitDef, LegDef, RunDef};
use crate::engine::geometry::{lerp, DistanceField};

/// A foot looks for ground up to this fraction of its leg's length above or below its rest position.
const FOOTHOLD_REACH: f32 = 0.4;

/// A model's legs and step cycle.
pub struct Gait {
    pub slope_alignment: f32,
    pub meshes: LegMeshes,
    walk: RunDef,
    pub run: Option<RunDef>,
    lengths: [f32; 2],
    /// Where the strut is fixed to the upper and the lower bone.
    strut_ends: [Vec3; 2],
    legs: Vec<LegDef>,
}

/// The mesh indices of a leg's pieces.
pub struct LegMeshes {
    /// The upper and the lower bone.
    pub bones: [usize; 2],
    pub boot: Option<usize>,
    pub strut: Option<usize>,
}

/// Where an entity is in its step cycle.
#[derive(Clone, Copy, Debug, Default)]
pub struct GaitState {
    /// The position in the cycle, from 0 to 1.
    pub phase: f32,
    /// The direction of travel, with a length from 0 when still to 1 at full stride.
    pub travel: Vec3,
    /// From 0 when the feet reach for the ground to 1 when they hang from the body.
    pub tucked: f32,
    /// From 0 in a walk to 1 in a run.
    pub running: f32,
}

impl Gait {
    pub fn new(plan: &GaitDef, meshes: LegMeshes) -> Self {
        let flip = |[x, y, z]: [f32; 3]| [-x, y, z];
        let mirrored = |leg: &LegDef| LegDef {
            hip: flip(leg.hip),
            foot: flip(leg.foot),
            knee: flip(leg.knee),
            phase: leg.phase + 0.5,
        };
        Self {
            slope_alignment: plan.hug,
            meshes,
            walk: RunDef { speed: 0.0, stride: plan.stride, lift: plan.lift, planted: 0.5, trail: 0.0 },
            run: plan.run,
            lengths: plan.lengths,
            strut_ends: plan.strut.as_ref().map_or([Vec3::ZERO; 2], |strut| [strut.upper.into(), strut.lower.into()]),
            legs: plan.legs.iter().flat_map(|leg| [*leg, mirrored(leg)]).collect(),
        }
    }

    /// The distance covered while each foot steps once, in metres.
    pub fn stride(&self, state: GaitState) -> f32 {
        self.blended(state, |pace| pace.stride)
    }

    /// The mesh index and world transform of every piece of every leg, for a walker that stands at `root` with its body
    /// at `body`.
    pub fn bone_transforms<'a>(
        &'a self,
        [root, body]: [Affine3A; 2],
        state: GaitState,
        solids: &'a DistanceField,
    ) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        self.legs.iter().flat_map(move |leg| {
            // One foot of a pair hangs lower than the other.
            let reach = 0.78 + self.run.map_or(0.0, |_| 0.1 * leg.hip[0].signum());
            let hanging = body.transform_point3(Vec3::from(leg.hip).lerp(leg.foot.into(), reach));
            let (foot, raised) = self.foot_target(leg, root, state, solids);
            self.leg_pieces(leg, [root, body], foot.lerp(hanging, state.tucked), raised.max(state.tucked))
        })
    }

    /// The same for a walker that stands still at the origin, on flat ground.
    pub fn standing_bones(&self, body: Affine3A) -> impl Iterator<Item = (usize, Affine3A)> + '_ {
        self.legs.iter().flat_map(move |leg| self.leg_pieces(leg, [Affine3A::IDENTITY, body], leg.foot.into(), 0.0))
    }

    fn blended(&self, state: GaitState, value: fn(&RunDef) -> f32) -> f32 {
        lerp(value(&self.walk), value(&self.run.unwrap_or(self.walk)), state.running)
    }

    /// As `raised` goes from 0 to 1, the boot turns from level to follow the lower bone.
    fn leg_pieces(
        &self,
        leg: &LegDef,
        [root, body]: [Affine3A; 2],
        foot: Vec3,
        raised: f32,
    ) -> impl Iterator<Item = (usize, Affine3A)> {
        let (hip, bend) = (body.transform_point3(leg.hip.into()), body.transform_vector3(leg.knee.into()));
        let (knee, foot) = solve_two_bone_ik(hip, foot, bend, self.lengths);
        let outside = knee - hip.midpoint(foot) + bend * 0.01;
        let (upper, lower) = (bone_transform(hip, knee, outside), bone_transform(knee, foot, outside));
        let boot = self.meshes.boot.map(|mesh| {
            let up = Vec3::Y.lerp((knee - foot).normalize_or(Vec3::Y), raised).normalize_or(Vec3::Y);
            let tilt = Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, up), foot);
            (mesh, tilt * Affine3A { translation: Default::default(), ..root })
        });
        let strut = self.meshes.strut.map(|mesh| {
            let (from, to) = (upper.transform_point3(self.strut_ends[0]), lower.transform_point3(self.strut_ends[1]));
            (mesh, bone_transform(from, to, outside) * Affine3A::from_scale(Vec3::new(1.0, from.distance(to), 1.0)))
        });
        [(self.meshes.bones[0], upper), (self.meshes.bones[1], lower)].into_iter().chain(boot).chain(strut)
    }

    /// Where a foot should be, and how far it is raised, from 0 to 1. For a part of each stride the foot slides back as
    /// fast as the body advances, and so stays planted.
    fn foot_target(&self, leg: &LegDef, root: Affine3A, state: GaitState, solids: &DistanceField) -> (Vec3, f32) {
        let planted = self.blended(state, |pace| pace.planted);
        // The body is lowest at a phase of 0: between a walker's footfalls, and in the middle of a runner's.
        let phase = (state.phase + leg.phase + state.running * planted / 2.0).fract();
        let swing = ((phase - planted) / (1.0 - planted)).max(0.0) * PI;
        // A runner's foot kicks on backwards before it swings through.
        let kick = state.running * (swing * 2.0).sin().max(0.0) * 0.7;
        let ahead = if phase < planted { 1.0 - phase * 2.0 / planted } else { -swing.cos() - kick };
        let offset = ahead * self.stride(state) * planted / 2.0 - self.blended(state, |pace| pace.trail);
        let rest = root.transform_point3(leg.foot.into()) + state.travel * offset;
        let reach = (self.lengths[0] + self.lengths[1]) * FOOTHOLD_REACH;
        let ground =
            solids.ground_below(rest + Vec3::Y * reach, reach * 2.0).map_or(rest, |at| at + Vec3::Y * leg.foot[1]);
        let raised = swing.sin().max(0.0).powf(1.0 - state.running * 0.4) * state.travel.length();
        (ground + Vec3::Y * raised * self.blended(state, |pace| pace.lift), raised * (0.3 + 0.7 * state.running))
    }
}

/// The positions of the knee and the foot, with the foot as near to `target` as the bones allow. The knee points
/// towards `bend`.
fn solve_two_bone_ik(hip: Vec3, target: Vec3, bend: Vec3, [upper, lower]: [f32; 2]) -> (Vec3, Vec3) {
    let heading = (target - hip).normalize_or(Vec3::NEG_Y);
    let span = hip.distance(target).clamp((upper - lower).abs() + 0.01, upper + lower - 0.01);
    let along = (upper * upper - lower * lower + span * span) / (2.0 * span);
    let aside = bend.reject_from_normalized(heading).normalize_or(heading.any_orthonormal_vector());
    (hip + heading * along + aside * (upper * upper - along * along).max(0.0).sqrt(), hip + heading * span)
}

fn bone_transform(from: Vec3, to: Vec3, outside: Vec3) -> Affine3A {
    let up = (to - from).normalize_or(Vec3::Y);
    let back = -outside.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    Affine3A::from_cols(up.cross(back).into(), up.into(), back.into(), from.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn bones_keep_their_lengths_and_a_foot_in_reach_lands_on_its_goal() {
        let mut random = Random::new(3);
        for _ in 0..2000 {
            let (hip, lengths) = (random.in_ball() * 9.0, [random.between(0.3, 1.0), random.between(0.3, 1.0)]);
            let target = hip + random.in_ball() * 2.5;
            let (knee, foot) = solve_two_bone_ik(hip, target, random.in_ball(), lengths);
            assert!((hip.distance(knee) - lengths[0]).abs() < 2e-3 && (knee.distance(foot) - lengths[1]).abs() < 2e-3);
            let in_reach = (lengths[0] - lengths[1]).abs() + 0.02..lengths[0] + lengths[1] - 0.02;
            assert!(!in_reach.contains(&hip.distance(target)) || foot.distance(target) < 1e-3);
        }
    }
}
