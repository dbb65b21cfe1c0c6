//! Tactical positioning: the actions that encircle, flank, take cover and block, and the queries that pick the places.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::{ActionResult, MachineAgent};
use crate::engine::ai::NodeStatus;
use crate::engine::geometry::{angle_between, direction, horizontal, yaw_of, Ray};
use crate::game::components::KnownDiver;

/// A leaper within this many radians of its attack slot is in place.
const SLOT_TOLERANCE: f32 = 0.3;
/// A leaper that has hunted for this many seconds counts as in place, wherever it stands.
const SLOT_TIMEOUT_SECONDS: f32 = 6.0;
/// The furthest round its target that a machine heads in one go, in radians. A wider swing would cut through the
/// target.
const MAX_SWING: f32 = 0.9;
/// The radius of the search for cover and passages, and the spacing of its sample points, in metres.
const SEARCH_RADIUS_AND_SPACING: (f32, f32) = (12.0, 1.5);
/// A place within this many metres of rock counts as beside it.
const BESIDE_ROCK_DISTANCE: f32 = 3.5;
/// A gap between rocks counts as a passage up to this many metres wide.
const MAX_PASSAGE_WIDTH: f32 = 7.0;
const LURK_SECONDS: f32 = 1.5;
/// How far round its target a flanker goes, in radians, in order of preference.
const FLANK_ANGLES: [f32; 3] = [1.2, 1.5, 0.9];
/// The least and greatest distance from its target at which a flanker ends up, in metres.
const FLANK_DISTANCE: (f32, f32) = (9.0, 15.0);

impl MachineAgent<'_> {
    pub fn close_in(&mut self, distance: f32) -> ActionResult {
        let target = self.face_target()?;
        if horizontal(target.ground - self.body.position).length() >= distance {
            self.go_to(target.ground, 1.0);
        }
        Some(NodeStatus::Running)
    }

    pub fn encircle(&mut self) -> ActionResult {
        // A diver who runs away cannot be circled, so head for where they will be.
        let retreat = self.target_retreat_velocity();
        let target = self.face_target()?.ground + retreat;
        let swing_scale = (1.0 - retreat.length() / self.capabilities.walker?.speed.max(0.1)).max(0.0);
        let outward = horizontal(self.body.position - target);
        // Under a perch, a wider circle gives a clear line past its edge.
        let target_height = (target.y - self.body.position.y).max(0.0);
        let swing = match self.blackboard.attack_slot.filter(|_| !self.is_perch(target)) {
            Some(slot) => angle_between(yaw_of(outward), slot).clamp(-MAX_SWING, MAX_SWING),
            None => self.side_bias.signum() * (0.35 + 0.55 * self.side_bias.abs()),
        };
        let distance = (outward.length() * 0.55).max(self.preferred_distance() + target_height);
        self.go_to(target + direction(yaw_of(outward) + swing * swing_scale, 0.0) * distance, 1.0);
        Some(NodeStatus::Running)
    }

    pub fn is_in_place(&self) -> bool {
        let (Some(slot), Some(target)) = (self.blackboard.attack_slot, self.target()) else { return true };
        angle_between(yaw_of(self.body.position - target.ground), slot).abs() < SLOT_TOLERANCE
            || self.blackboard.hunting_seconds > SLOT_TIMEOUT_SECONDS
            || self.target_retreat_velocity().length() > 1.0
            || self.is_perch(target.ground)
    }

    pub fn sidestep(&mut self, is_first_tick: bool) -> ActionResult {
        let target = self.face_target()?;
        if is_first_tick {
            let bearing = yaw_of(self.body.position - target.ground) + self.side_bias.signum() * TAU / 4.0;
            let aside = self.body.position + direction(bearing, 0.0) * 5.0;
            self.blackboard.action_point = self.level.open_spot_near(aside, 2.0, self.random);
        }
        Some(self.go_to(self.blackboard.action_point, 0.8))
    }

    /// Walks to the place that `choose` picks, facing the target. The machine keeps hunting even without sight of them.
    pub fn manoeuvre(
        &mut self,
        is_first_tick: bool,
        choose: fn(&mut Self, KnownDiver) -> Option<Vec3>,
    ) -> ActionResult {
        let target = self.face_target()?;
        if is_first_tick {
            (self.blackboard.shots_from_here, self.blackboard.manoeuvre_start) = (0, self.body.position);
            self.blackboard.action_point = choose(self, target)?;
            self.attacks.claim(self.handle, self.blackboard.action_point);
        }
        let status = self.go_to(self.blackboard.action_point, 1.0);
        self.is_manoeuvring = status == NodeStatus::Running;
        Some(status)
    }

    pub fn lurk(&mut self, elapsed: f32) -> ActionResult {
        self.face_target().filter(|_| !self.blackboard.in_sight)?;
        self.is_manoeuvring = true;
        Some(NodeStatus::running_until(elapsed >= LURK_SECONDS))
    }

    pub fn peek(&mut self) -> ActionResult {
        self.face_target()?;
        let has_found = self.blackboard.in_sight && self.blackboard.awareness.is_certain();
        let has_lost =
            self.go_to(self.blackboard.manoeuvre_start, 0.8) == NodeStatus::Success && !self.blackboard.in_sight;
        self.is_manoeuvring = !has_found && !has_lost;
        Some(NodeStatus::running_until(has_found)).filter(|_| !has_lost)
    }

    pub fn flank(&mut self, is_first_tick: bool) -> ActionResult {
        if self.squad.flanker.recall().is_some_and(|flanker| flanker != self.handle) {
            return None;
        }
        let status = self.manoeuvre(is_first_tick, Self::flank_position)?;
        self.squad.flanker.learn(self.handle);
        Some(status)
    }

    pub fn block(&mut self, is_first_tick: bool) -> ActionResult {
        self.manoeuvre(is_first_tick, Self::nearest_passage)?;
        self.is_manoeuvring = true;
        Some(NodeStatus::Running)
    }

    /// Cover that is further from the target than the machine is, or else the open floor behind the machine.
    pub fn retreat_position(&mut self, target: KnownDiver) -> Option<Vec3> {
        let away = horizontal(self.body.position - target.ground);
        let behind = self.body.position + away.normalize_or(Vec3::X) * 9.0;
        self.cover_beyond(away.length() + 3.0, target)
            .or_else(|| Some(self.level.open_spot_near(behind, 3.0, self.random)))
    }

    pub fn nearest_cover(&mut self, target: KnownDiver) -> Option<Vec3> {
        self.cover_beyond(self.preferred_distance(), target)
    }

    /// The nearest place at least `distance` from the target where rock hides the machine, with a metre to spare each
    /// side.
    fn cover_beyond(&self, distance: f32, target: KnownDiver) -> Option<Vec3> {
        self.nearest_beside_rock(|place| {
            let aside = horizontal(place - target.ground).normalize_or_zero().cross(Vec3::Y);
            let is_hidden =
                |offset: Vec3| !self.level.solids.is_clear(target.chest, self.frame.chest_above(place + offset));
            (place.distance(target.ground) > distance && [aside, -aside].into_iter().all(is_hidden)).then_some(place)
        })
    }

    /// The centre of the nearest gap between rocks that lies across the way from the target, unless that means
    /// retreating.
    fn nearest_passage(&mut self, target: KnownDiver) -> Option<Vec3> {
        let distances = 3.0..self.body.position.distance(target.ground) + 3.0;
        self.nearest_beside_rock(|place| {
            let across = horizontal(place - target.ground).try_normalize()?.cross(Vec3::Y);
            let wall = |direction: Vec3| {
                self.level.solids.raycast(&Ray { origin: self.frame.chest_above(place), direction }, MAX_PASSAGE_WIDTH)
            };
            let (left, right) = (wall(-across)?, wall(across)?);
            let is_passage = (self.frame.radius * 2.0..MAX_PASSAGE_WIDTH).contains(&(left + right));
            (is_passage && distances.contains(&place.distance(target.ground)))
                .then(|| self.level.on_floor((place + across * (right - left) / 2.0).xz()))
        })
    }

    /// The first claimable position that `evaluate` returns, trying the places beside rock from the nearest outward.
    fn nearest_beside_rock(&self, evaluate: impl Fn(Vec3) -> Option<Vec3>) -> Option<Vec3> {
        let (position, (radius, spacing)) = (self.body.position, SEARCH_RADIUS_AND_SPACING);
        // Ring by ring outward, so that the costly line-of-sight tests stop at the first match.
        let offsets = (0..=(radius / spacing) as u16).flat_map(|ring| {
            let count = (ring * 6).max(1);
            (0..count)
                .map(move |step| direction(f32::from(step) * TAU / f32::from(count), 0.0) * f32::from(ring) * spacing)
        });
        let is_open = |place: &Vec2| self.level.floor.is_open_at(*place);
        let is_beside_rock = |place: &Vec3| {
            self.level.solids.distance(*place + Vec3::Y * BESIDE_ROCK_DISTANCE) < BESIDE_ROCK_DISTANCE * 0.95
        };
        let places =
            offsets.map(|offset| (position + offset).xz()).filter(is_open).map(|place| self.level.on_floor(place));
        places.filter(is_beside_rock).filter_map(evaluate).find(|&place| self.can_claim(place))
    }

    /// A place with a line of fire to the target, round on the side that the target is not facing.
    fn flank_position(&mut self, target: KnownDiver) -> Option<Vec3> {
        let outward = horizontal(self.body.position - target.ground);
        let off_their_aim = angle_between(target.yaw, yaw_of(outward));
        let side = if off_their_aim.abs() > 0.2 { off_their_aim } else { self.side_bias }.signum();
        let distance = outward.length().clamp(FLANK_DISTANCE.0, FLANK_DISTANCE.1);
        let swings = [side, -side].into_iter().flat_map(|side| FLANK_ANGLES.map(|angle| angle * side));
        let mut places = swings.map(|swing| {
            self.level.on_floor((target.ground + direction(yaw_of(outward) + swing, 0.0) * distance).xz())
        });
        places.find(|&place| {
            self.level.floor.is_open_at(place.xz())
                && self.can_claim(place)
                && self.level.solids.is_clear(place + Vec3::Y * self.frame.eye, target.chest)
        })
    }

    fn can_claim(&self, place: Vec3) -> bool {
        self.attacks.is_free_for(self.handle, place) && self.level.can_walk(self.frame, self.body.position, place)
    }
}
