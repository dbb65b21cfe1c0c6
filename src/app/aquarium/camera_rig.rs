//! The aquarium's one camera, which the tour, the visitor's swimming and a ride take turns to move.

use glam::{Vec2, Vec3};

use super::creatures::{Creature, CreatureId};
use super::follow_camera::FollowCamera;
use super::free_camera::FreeCamera;
use super::tour::{Shot, Tour, SHOT_SECONDS};
use super::transition::{Pace, Transition};
use super::viewpoint::{keep_in_water, Surroundings, Viewpoint};
use crate::engine::geometry::{direction, smoothstep};
use crate::game::level::Level;
use crate::game::messages::Command;

/// The opening shot moves this many metres forwards and upwards.
const OPENING_DOLLY: Vec2 = Vec2::new(5.0, 1.6);
/// The tour gives up a shot that rock has blocked for this long.
const BLOCKED_SECONDS: f32 = 0.5;

enum CameraMover {
    /// Glides ahead from the level's first spawn, which every level gives a good view.
    Opening(Viewpoint),
    Still(Viewpoint),
    Follow(FollowCamera),
    Free(FreeCamera),
}

pub struct CameraRig {
    pub viewpoint: Viewpoint,
    pub velocity: Vec3,
    mover: CameraMover,
    transition: Option<Transition>,
    tour: Tour,
    /// How long the tour's shot has lasted. `None` while the visitor has the camera.
    shot_seconds: Option<f32>,
    blocked_seconds: f32,
}

impl CameraRig {
    /// Starts on the tour's opening shot.
    pub fn new(level: &Level, seed: u64) -> Self {
        let start = &level.def.diver_spawns[0];
        let eye = level.on_floor(start.at.into()) + Vec3::Y * 2.2;
        let viewpoint = Viewpoint { eye, look: Vec2::X * start.facing.to_radians(), roll: 0.0, zoom: 1.0 };
        Self {
            viewpoint,
            velocity: Vec3::ZERO,
            mover: CameraMover::Opening(viewpoint),
            transition: None,
            tour: Tour::new(seed),
            shot_seconds: Some(0.0),
            blocked_seconds: 0.0,
        }
    }

    pub fn is_touring(&self) -> bool {
        self.shot_seconds.is_some()
    }

    /// The creature that the visitor has chosen to ride with.
    pub fn ridden(&self) -> Option<CreatureId> {
        self.followed().filter(|_| !self.is_touring())
    }

    /// The creature that the camera follows, or is on its way to.
    pub fn followed(&self) -> Option<CreatureId> {
        match &self.mover {
            CameraMover::Follow(camera) => Some(camera.creature),
            _ => None,
        }
    }

    /// Whether the camera has yet to come near its next shot.
    pub fn is_under_way(&self) -> bool {
        self.transition.as_ref().is_some_and(|transition| transition.progress() < 0.7)
    }

    /// How far a cut has faded the picture out, from 0 to 1.
    pub fn veil(&self) -> f32 {
        self.transition.as_ref().map_or(0.0, Transition::veil)
    }

    /// The point just ahead of a visitor who is dashing.
    pub fn bow_wave(&self) -> Option<Vec3> {
        match &self.mover {
            CameraMover::Free(camera) => camera.bow_wave(),
            _ => None,
        }
    }

    /// Hands the camera to the visitor, where it is.
    pub fn let_go(&mut self) {
        if !matches!(self.mover, CameraMover::Free(_)) {
            self.mover = CameraMover::Free(FreeCamera::new(self.viewpoint, self.velocity));
            (self.transition, self.shot_seconds) = (None, None);
        }
    }

    pub fn ride(&mut self, creature: &Creature, sea: &mut Surroundings) {
        let camera = FollowCamera::ride(creature, self.viewpoint.eye, sea);
        self.change_to(camera.viewpoint(sea), CameraMover::Follow(camera), Pace::BRISK, sea);
        self.shot_seconds = None;
    }

    /// Goes on to the tour's next shot.
    pub fn continue_tour(&mut self, sea: &mut Surroundings) {
        (self.shot_seconds, self.blocked_seconds) = (Some(0.0), 0.0);
        let camera = match self.tour.next_shot(sea) {
            Some(Shot::Ride(creature)) => FollowCamera::ride(creature, self.viewpoint.eye, sea),
            Some(Shot::Circle(creature, orbit)) => FollowCamera::circle(creature, orbit, sea),
            Some(Shot::Still(eye, target)) => {
                let viewpoint = Viewpoint::looking_at(eye, target, 1.0);
                return self.change_to(viewpoint, CameraMover::Still(viewpoint), Pace::LEISURELY, sea);
            }
            None => return self.mover = CameraMover::Still(self.viewpoint),
        };
        self.change_to(camera.viewpoint(sea), CameraMover::Follow(camera), Pace::LEISURELY, sea);
    }

    fn change_to(&mut self, start: Viewpoint, mover: CameraMover, pace: Pace, sea: &Surroundings) {
        self.transition = Some(Transition::new(self.viewpoint, self.velocity, start, pace, sea));
        self.mover = mover;
    }

    /// Advances by one frame, in which the visitor has given `command` and has `turned`.
    pub fn update(&mut self, command: &Command, turned: Vec2, sea: &mut Surroundings) {
        if let Some(seconds) = self.shot_seconds.as_mut().filter(|_| self.transition.is_none()) {
            let is_blocked = matches!(&self.mover, CameraMover::Follow(camera) if camera.is_blocked(sea));
            self.blocked_seconds = if is_blocked { self.blocked_seconds + sea.seconds } else { 0.0 };
            *seconds += sea.seconds;
            if *seconds > SHOT_SECONDS || self.blocked_seconds > BLOCKED_SECONDS {
                self.continue_tour(sea);
            }
        }
        let wanted = match &mut self.mover {
            CameraMover::Opening(start) => Some(opening(*start, self.shot_seconds.unwrap_or_default(), sea)),
            CameraMover::Still(viewpoint) => Some(*viewpoint),
            CameraMover::Follow(camera) => camera.update(turned, sea),
            CameraMover::Free(camera) => Some(camera.swim(command, turned, sea)),
        };
        let Some(wanted) = wanted else { return self.let_go() };
        let (before, was_veiled) = (self.viewpoint.eye, self.veil() > 0.0);
        self.viewpoint = self.transition.as_mut().map_or(wanted, |transition| transition.update(wanted, sea));
        self.transition.take_if(|transition| transition.progress() >= 1.0);
        // The jump of a cut is no motion to carry on with.
        self.velocity = (self.viewpoint.eye - before) / sea.seconds.max(1e-4) * f32::from(!was_veiled);
    }
}

fn opening(start: Viewpoint, seconds: f32, sea: &Surroundings) -> Viewpoint {
    let share = smoothstep(0.0, SHOT_SECONDS * 1.4, seconds) * f32::from(!sea.reduced_motion);
    let eye = start.eye + (direction(start.look.x, 0.0) * OPENING_DOLLY.x + Vec3::Y * OPENING_DOLLY.y) * share;
    Viewpoint { eye: keep_in_water(eye, sea.level), look: start.look + Vec2::Y * 0.14 * share, ..start }
}
