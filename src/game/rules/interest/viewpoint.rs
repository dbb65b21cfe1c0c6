//! Where a player's camera may be by the time that a snapshot is on their screen.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::geometry::{direction, horizontal, Ray};
use crate::game::components::{DiverRules, PlayerId};
use crate::game::level::Level;
use crate::game::messages::OwnDiver;
use crate::game::rules::visibility::death_camera;

/// The most eyes that stand for one camera. Only the death camera has so many.
pub const MAX_EYES: usize = 9;
/// An eye stops this many metres short of rock, as the diver's body would.
const ROCK_CLEARANCE: f32 = 0.2;

/// A player, as one who looks at the match.
#[derive(Clone, Copy, Debug)]
pub struct Viewer {
    pub player: PlayerId,
    /// The player's diver, if it lives.
    pub diver: Option<OwnDiver>,
    /// How far the player's predicted diver runs ahead of the moment that their screen shows, in seconds.
    pub lag_seconds: f32,
    /// How far the player sees through clear water, in metres.
    pub range: f32,
}

/// A few points that span the places which a camera can reach. The first is the likeliest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    head: Vec3,
    eyes: [Vec3; MAX_EYES],
    count: usize,
}

impl Viewpoint {
    /// The eyes of a living diver within the next `seconds`, who may carry on, swerve, jump or boost.
    pub fn of_diver(diver: &OwnDiver, seconds: f32, rules: &DiverRules, level: &Level) -> Self {
        let (body, abilities) = (&diver.body, &rules.abilities);
        let mut viewpoint = Self { head: body.eye(&rules.frame), ..Self::default() };
        if seconds <= 0.0 {
            viewpoint.push(viewpoint.head);
            return viewpoint;
        }
        let drift = body.velocity * seconds;
        let swerve = (abilities.acceleration * seconds * seconds / 2.0).min(abilities.run_speed * seconds);
        let ahead = horizontal(body.velocity).normalize_or(direction(body.yaw, 0.0));
        let aside = ahead.cross(Vec3::Y);
        // A boost goes the way that the stick points, which is seldom far from the way that the diver is going.
        let boosting = seconds.min(abilities.boost_seconds);
        let boost = abilities.boost_speed * boosting + abilities.run_speed * (seconds - boosting);
        let jump = abilities.jump_speed * seconds * f32::from(body.grounded);
        for offset in [
            drift,
            drift + aside * swerve,
            drift - aside * swerve,
            drift + ahead * swerve,
            drift - ahead * swerve,
            drift + Vec3::Y * jump,
            (ahead * boost).with_y(drift.y),
        ] {
            viewpoint.reach(offset, level);
        }
        viewpoint
    }

    /// The eyes of the death camera, which the player can swing round a corpse's `head` without telling the server.
    /// If the corpse has not moved, that is this viewpoint.
    pub fn round_corpse(self, head: Vec3, level: &Level) -> Self {
        if self.count == MAX_EYES && self.head == head {
            return self;
        }
        let mut viewpoint = Self { head, ..Self::default() };
        viewpoint.push(head);
        for turn in 1..MAX_EYES {
            viewpoint.push(death_camera(level, head, turn as f32 * TAU / (MAX_EYES - 1) as f32));
        }
        viewpoint
    }

    /// Empty for a player who has no body.
    pub fn eyes(&self) -> &[Vec3] {
        &self.eyes[..self.count]
    }

    /// Where the head is now, and so the ears.
    pub fn head(&self) -> Option<Vec3> {
        (self.count > 0).then_some(self.head)
    }

    /// Adds an eye at `offset` from the head, or as near to that as rock allows.
    fn reach(&mut self, offset: Vec3, level: &Level) {
        let (ray, length) = Ray::between(self.head, self.head + offset);
        self.push(ray.at(level.solids.raycast(&ray, length).map_or(length, |hit| (hit - ROCK_CLEARANCE).max(0.0))));
    }

    fn push(&mut self, eye: Vec3) {
        self.eyes[self.count] = eye;
        self.count += 1;
    }
}
