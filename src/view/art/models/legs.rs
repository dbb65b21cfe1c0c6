//! Procedural walking: a step cycle driven by the distance travelled, with two-bone inverse kinematics to put each foot
//! on the ground.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::definition::{GaitDef, LegDef};
use crate::engine::geometry::DistanceField;

/// A foot looks for ground up to this fraction of its leg's length above or below its rest position.
const FOOTHOLD_REACH: f32 = 0.4;

/// A model's legs and step cycle.
pub struct Gait {
    pub stride: f32,
    pub slope_alignment: f32,
    lift: f32,
    lengths: [f32; 2],
    /// The mesh indices of the upper and the lower bone.
    bone_transforms: [usize; 2],
    legs: Vec<LegDef>,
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
}

impl Gait {
    pub fn new(plan: &GaitDef, bone_transforms: [usize; 2]) -> Self {
        let flip = |[x, y, z]: [f32; 3]| [-x, y, z];
        let mirrored = |leg: &LegDef| LegDef {
            hip: flip(leg.hip),
            foot: flip(leg.foot),
            knee: flip(leg.knee),
            phase: leg.phase + 0.5,
        };
        let legs = plan.legs.iter().flat_map(|leg| [*leg, mirrored(leg)]).collect();
        Self {
            stride: plan.stride,
            slope_alignment: plan.hug,
            lift: plan.lift,
            lengths: plan.lengths,
            bone_transforms,
            legs,
        }
    }

    /// The mesh index and world transform of every bone, for a walker that stands at `root` with its body at `body`.
    pub fn bone_transforms<'a>(
        &'a self,
        [root, body]: [Affine3A; 2],
        state: GaitState,
        solids: &'a DistanceField,
    ) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        self.legs.iter().flat_map(move |leg| {
            let hanging = body.transform_point3(Vec3::from(leg.hip).lerp(leg.foot.into(), 0.78));
            self.leg_bones(leg, body, self.foot_target(leg, root, state, solids).lerp(hanging, state.tucked))
        })
    }

    /// The same for a walker that stands still at the origin, on flat ground.
    pub fn standing_bones(&self, body: Affine3A) -> impl Iterator<Item = (usize, Affine3A)> + '_ {
        self.legs.iter().flat_map(move |leg| self.leg_bones(leg, body, leg.foot.into()))
    }

    fn leg_bones(&self, leg: &LegDef, body: Affine3A, foot: Vec3) -> [(usize, Affine3A); 2] {
        let (hip, bend) = (body.transform_point3(leg.hip.into()), body.transform_vector3(leg.knee.into()));
        let (knee, foot) = solve_two_bone_ik(hip, foot, bend, self.lengths);
        let outside = knee - hip.midpoint(foot) + bend * 0.01;
        [
            (self.bone_transforms[0], bone_transform(hip, knee, outside)),
            (self.bone_transforms[1], bone_transform(knee, foot, outside)),
        ]
    }

    /// Where a foot should be. For half of a stride the foot slides back as fast as the body advances, and so stays
    /// planted.
    fn foot_target(&self, leg: &LegDef, root: Affine3A, state: GaitState, solids: &DistanceField) -> Vec3 {
        let phase = (state.phase + leg.phase).fract();
        let swing = (phase * 2.0 - 1.0).max(0.0) * PI;
        let ahead = if phase < 0.5 { 1.0 - phase * 4.0 } else { -swing.cos() };
        let rest = root.transform_point3(leg.foot.into()) + state.travel * ahead * self.stride / 4.0;
        let reach = (self.lengths[0] + self.lengths[1]) * FOOTHOLD_REACH;
        let ground =
            solids.ground_below(rest + Vec3::Y * reach, reach * 2.0).map_or(rest, |at| at + Vec3::Y * leg.foot[1]);
        ground + Vec3::Y * swing.sin() * self.lift * state.travel.length()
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
