//! Legs that step in time with the ground going by, and whose feet find that ground.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::plan::{GaitPlan, Leg};
use crate::engine::geometry::DistanceField;

/// A foot reaches this share of its leg's length above or below where it would rest.
const FOOTHOLD_REACH: f32 = 0.4;

/// How a model walks.
pub struct Gait {
    pub stride: f32,
    pub hug: f32,
    lift: f32,
    lengths: [f32; 2],
    /// The shapes of the two bones.
    bones: [usize; 2],
    legs: Vec<Leg>,
}

/// Where a walker is in its stride.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// From 0 to 1.
    pub phase: f32,
    /// The way that it goes, with a length from 0 when still to 1 in full stride.
    pub course: Vec3,
    /// From 0 when its feet reach for the ground to 1 when they hang from its body.
    pub tucked: f32,
}

impl Gait {
    pub fn new(plan: &GaitPlan, bones: [usize; 2]) -> Self {
        let flip = |[x, y, z]: [f32; 3]| [-x, y, z];
        let twin =
            |leg: &Leg| Leg { hip: flip(leg.hip), foot: flip(leg.foot), knee: flip(leg.knee), phase: leg.phase + 0.5 };
        let legs = plan.legs.iter().flat_map(|leg| [*leg, twin(leg)]).collect();
        Self { stride: plan.stride, hug: plan.hug, lift: plan.lift, lengths: plan.lengths, bones, legs }
    }

    /// The shape and place of every bone, for a walker that stands at `root` with its body at `body`.
    pub fn bones<'a>(
        &'a self,
        [root, body]: [Affine3A; 2],
        footing: Footing,
        solids: &'a DistanceField,
    ) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        self.legs.iter().flat_map(move |leg| {
            let hip = body.transform_point3(leg.hip.into());
            let hanging = hip.lerp(body.transform_point3(leg.foot.into()), 0.78);
            let foot = self.foothold(leg, root, footing, solids).lerp(hanging, footing.tucked);
            let bend = body.transform_vector3(leg.knee.into());
            let (knee, foot) = reach(hip, foot, bend, self.lengths);
            let outside = knee - hip.midpoint(foot) + bend * 0.01;
            [(self.bones[0], bone(hip, knee, outside)), (self.bones[1], bone(knee, foot, outside))]
        })
    }

    /// For half of a stride a foot slides back as fast as the body goes on, and so stays where it is.
    fn foothold(&self, leg: &Leg, root: Affine3A, footing: Footing, solids: &DistanceField) -> Vec3 {
        let phase = (footing.phase + leg.phase).fract();
        let swing = (phase * 2.0 - 1.0).max(0.0) * PI;
        let ahead = if phase < 0.5 { 1.0 - phase * 4.0 } else { -swing.cos() };
        let rest = root.transform_point3(leg.foot.into()) + footing.course * ahead * self.stride / 4.0;
        let reach = (self.lengths[0] + self.lengths[1]) * FOOTHOLD_REACH;
        let ground =
            solids.ground_below(rest + Vec3::Y * reach, reach * 2.0).map_or(rest, |at| at + Vec3::Y * leg.foot[1]);
        ground + Vec3::Y * swing.sin() * self.lift * footing.course.length()
    }
}

/// The knee, and the foot as near to `goal` as two bones allow.
fn reach(hip: Vec3, goal: Vec3, bend: Vec3, [upper, lower]: [f32; 2]) -> (Vec3, Vec3) {
    let heading = (goal - hip).normalize_or(Vec3::NEG_Y);
    let span = hip.distance(goal).clamp((upper - lower).abs() + 0.01, upper + lower - 0.01);
    let along = (upper * upper - lower * lower + span * span) / (2.0 * span);
    let aside = bend.reject_from_normalized(heading).normalize_or(heading.any_orthonormal_vector());
    (hip + heading * along + aside * (upper * upper - along * along).max(0.0).sqrt(), hip + heading * span)
}

fn bone(from: Vec3, to: Vec3, outside: Vec3) -> Affine3A {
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
            let goal = hip + random.in_ball() * 2.5;
            let (knee, foot) = reach(hip, goal, random.in_ball(), lengths);
            assert!((hip.distance(knee) - lengths[0]).abs() < 2e-3 && (knee.distance(foot) - lengths[1]).abs() < 2e-3);
            let in_reach = (lengths[0] - lengths[1]).abs() + 0.02..lengths[0] + lengths[1] - 0.02;
            assert!(!in_reach.contains(&hip.distance(goal)) || foot.distance(goal) < 1e-3);
        }
    }
}
