//! The ballistics of a leap at a diver.

use glam::{Vec3, Vec3Swizzles};

use crate::engine::geometry::{direction, horizontal};
use crate::game::components::{Body, Frame, Leap};
use crate::game::level::Level;

/// Ground this many metres above both the sand and the machine is a perch, which takes a high leap to reach.
const PERCH_HEIGHT: f32 = 1.0;
/// How many metres above a perch a high leap may peak, in order of preference.
const HIGH_LEAP_CLEARANCES: [f32; 3] = [1.2, 2.8, 5.0];
/// A leap aims this many metres above its target's feet.
const BITE_HEIGHT: f32 = 0.7;
/// A leap leads a retreating target by at most this fraction of the leap's speed: enough to catch a run, but not a
/// boost.
const MAX_LEAD_FRACTION: f32 = 0.45;

impl Leap {
    pub fn is_perch(body: &Body, place: Vec3, level: &Level) -> bool {
        place.y > body.position.y.max(level.on_floor(place.xz()).y) + PERCH_HEIGHT
    }

    /// The launch velocity of a leap that reaches `target` without hitting rock, if there is one.
    ///
    /// The leap leads only `retreat`, the target's velocity along the line of the leap, so a sidestep dodges it and
    /// backing away does not.
    pub fn launch_velocity(
        &self,
        body: &Body,
        frame: &Frame,
        target: Vec3,
        retreat: Vec3,
        level: &Level,
    ) -> Option<Vec3> {
        let offset = target + Vec3::Y * BITE_HEIGHT - body.position;
        let arc = |seconds: f32, drift: Vec3| {
            let velocity = offset / seconds + drift + Vec3::Y * frame.gravity * seconds / 2.0;
            let centre_at = |time: f32| {
                body.position + velocity * time + Vec3::Y * (frame.radius - frame.gravity * time * time / 2.0)
            };
            let has_room =
                |step: u32| level.solids.distance(centre_at(seconds * step as f32 / 20.0)) > frame.radius * 0.9;
            (2..20).all(has_room).then_some(velocity)
        };
        let lob = |clearance: f32| {
            let time_to_fall = |height: f32| (2.0 * height / frame.gravity).sqrt();
            arc(time_to_fall(offset.y + clearance) + time_to_fall(clearance), Vec3::ZERO)
        };
        if Self::is_perch(body, target, level) {
            return (horizontal(offset).length() < self.lob_range)
                .then(|| HIGH_LEAP_CLEARANCES.into_iter().find_map(lob))?;
        }
        let retreat = retreat.clamp_length_max(self.speed * MAX_LEAD_FRACTION);
        let seconds = (offset.length() / (self.speed - retreat.length())).max(0.25);
        (horizontal(offset).length() < self.range).then(|| arc(seconds, retreat))?
    }

    /// The velocity of a swimmer's lunge at `target`, if that is in range and no rock is in the way.
    pub fn lunge_velocity(&self, body: &Body, frame: &Frame, target: Vec3, level: &Level) -> Option<Vec3> {
        let (heading, distance) = (target - body.chest(frame)).normalize_and_length();
        (distance < self.range && level.solids.is_clear(body.chest(frame), target)).then(|| heading * self.speed)
    }

    /// The launch velocity of a full-range leap straight ahead, for when the target has got out of reach.
    pub fn blind_leap_velocity(&self, body: &Body, frame: &Frame) -> Vec3 {
        direction(body.yaw, 0.0) * self.speed + Vec3::Y * frame.gravity * self.range / self.speed / 2.0
    }
}
