//! The actions by which a machine gets into position against its quarry, and how it picks the places.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::blackboard::Contact;
use super::brain::{Machine, Outcome};
use crate::engine::ai::Status;
use crate::engine::geometry::{angle_between, direction, level, yaw_of, Ray};

/// A leaper within this many radians of its post is in place.
const POST_TOLERANCE: f32 = 0.3;
/// One that has hunted for this many seconds has had time enough to get there.
const POST_PATIENCE: f32 = 6.0;
/// The most radians round its quarry that it heads for at once. More would cut across them.
const WIDEST_SWING: f32 = 0.9;
/// It looks for cover and for passages within this many metres, at points this far apart.
const SURVEY: (f32, f32) = (12.0, 1.5);
/// A place counts as beside rock within this many metres of it.
const BESIDE_ROCK: f32 = 3.5;
/// A gap up to this many metres wide is a passage.
const WIDEST_PASSAGE: f32 = 7.0;
const LURK_SECONDS: f32 = 1.5;
/// How far round a flanker goes, in radians, in order of preference.
const FLANK_ANGLES: [f32; 3] = [1.2, 1.5, 0.9];
/// The least and the most metres from its quarry at which it ends up.
const FLANK_DISTANCE: (f32, f32) = (9.0, 15.0);

impl Machine<'_> {
    pub fn close_in(&mut self, distance: f32) -> Outcome {
        let quarry = self.face_quarry()?;
        if level(quarry.footing - self.body.position).length() >= distance {
            self.go_to(quarry.footing, 1.0);
        }
        Some(Status::Running)
    }

    pub fn encircle(&mut self) -> Outcome {
        // There is no getting round a diver who runs off, so it heads for where they will be.
        let retreat = self.quarrys_retreat();
        let quarry = self.face_quarry()?.footing + retreat;
        let leisure = (1.0 - retreat.length() / self.kit.walker?.speed.max(0.1)).max(0.0);
        let outward = level(self.body.position - quarry);
        // Under a perch, a wider circle finds a line past its lip.
        let lip = (quarry.y - self.body.position.y).max(0.0);
        let swing = match self.board.post.filter(|_| !self.is_perch(quarry)) {
            Some(post) => angle_between(yaw_of(outward), post).clamp(-WIDEST_SWING, WIDEST_SWING),
            None => self.bent.signum() * (0.35 + 0.55 * self.bent.abs()),
        };
        let distance = (outward.length() * 0.55).max(self.kept_distance() + lip);
        self.go_to(quarry + direction(yaw_of(outward) + swing * leisure, 0.0) * distance, 1.0);
        Some(Status::Running)
    }

    pub fn is_in_place(&self) -> bool {
        let (Some(post), Some(quarry)) = (self.board.post, self.quarry()) else { return true };
        angle_between(yaw_of(self.body.position - quarry.footing), post).abs() < POST_TOLERANCE
            || self.board.hunting_seconds > POST_PATIENCE
            || self.quarrys_retreat().length() > 1.0
            || self.is_perch(quarry.footing)
    }

    pub fn sidestep(&mut self, is_first_turn: bool) -> Outcome {
        let quarry = self.face_quarry()?;
        if is_first_turn {
            let bearing = yaw_of(self.body.position - quarry.footing) + self.bent.signum() * TAU / 4.0;
            let aside = self.body.position + direction(bearing, 0.0) * 5.0;
            self.board.spot = self.level.open_spot_near(aside, 2.0, self.random);
        }
        Some(self.go_to(self.board.spot, 0.8))
    }

    /// Walks to the place that `choose` picks, facing its quarry, and hunts on though it may not see them.
    pub fn manoeuvre(&mut self, is_first_turn: bool, choose: fn(&mut Self, Contact) -> Option<Vec3>) -> Outcome {
        let quarry = self.face_quarry()?;
        if is_first_turn {
            (self.board.shots_from_here, self.board.vantage) = (0, self.body.position);
            self.board.spot = choose(self, quarry)?;
            self.sieges.claim(self.handle, self.board.spot);
        }
        let status = self.go_to(self.board.spot, 1.0);
        self.is_manoeuvring = status == Status::Running;
        Some(status)
    }

    pub fn lurk(&mut self, elapsed: f32) -> Outcome {
        self.face_quarry().filter(|_| !self.board.in_sight)?;
        self.is_manoeuvring = true;
        Some(Status::until(elapsed >= LURK_SECONDS))
    }

    pub fn peek(&mut self) -> Outcome {
        self.face_quarry()?;
        let has_found = self.board.in_sight && self.board.awareness.is_sure();
        let has_lost = self.go_to(self.board.vantage, 0.8) == Status::Success && !self.board.in_sight;
        self.is_manoeuvring = !has_found && !has_lost;
        Some(Status::until(has_found)).filter(|_| !has_lost)
    }

    pub fn flank(&mut self, is_first_turn: bool) -> Outcome {
        if self.squad.flanker.recall().is_some_and(|flanker| flanker != self.handle) {
            return None;
        }
        let status = self.manoeuvre(is_first_turn, Self::place_on_flank)?;
        self.squad.flanker.learn(self.handle);
        Some(status)
    }

    pub fn block(&mut self, is_first_turn: bool) -> Outcome {
        self.manoeuvre(is_first_turn, Self::nearest_passage)?;
        self.is_manoeuvring = true;
        Some(Status::Running)
    }

    /// Cover that is further from its quarry than it stands, or failing that the open floor behind it.
    pub fn refuge(&mut self, quarry: Contact) -> Option<Vec3> {
        let away = level(self.body.position - quarry.footing);
        let behind = self.body.position + away.normalize_or(Vec3::X) * 9.0;
        self.cover_beyond(away.length() + 3.0, quarry)
            .or_else(|| Some(self.level.open_spot_near(behind, 3.0, self.random)))
    }

    pub fn nearest_cover(&mut self, quarry: Contact) -> Option<Vec3> {
        self.cover_beyond(self.kept_distance(), quarry)
    }

    /// The nearest place at least `distance` from its quarry where rock hides it, with a stride to spare each side.
    fn cover_beyond(&self, distance: f32, quarry: Contact) -> Option<Vec3> {
        self.nearest_beside_rock(|place| {
            let aside = level(place - quarry.footing).normalize_or_zero().cross(Vec3::Y);
            let is_hidden =
                |offset: Vec3| !self.level.solids.is_clear(quarry.chest, self.frame.chest_above(place + offset));
            (place.distance(quarry.footing) > distance && [aside, -aside].into_iter().all(is_hidden)).then_some(place)
        })
    }

    /// The middle of the nearest gap that a way from its quarry leads through, unless that means giving ground.
    fn nearest_passage(&mut self, quarry: Contact) -> Option<Vec3> {
        let distances = 3.0..self.body.position.distance(quarry.footing) + 3.0;
        self.nearest_beside_rock(|place| {
            let across = level(place - quarry.footing).try_normalize()?.cross(Vec3::Y);
            let wall = |direction: Vec3| {
                self.level.solids.raycast(&Ray { origin: self.frame.chest_above(place), direction }, WIDEST_PASSAGE)
            };
            let (left, right) = (wall(-across)?, wall(across)?);
            let is_passage = (self.frame.radius * 2.0..WIDEST_PASSAGE).contains(&(left + right));
            (is_passage && distances.contains(&place.distance(quarry.footing)))
                .then(|| self.level.on_floor((place + across * (right - left) / 2.0).xz()))
        })
    }

    /// What `judge` makes of the nearest place beside rock that it can take, of those that it makes anything of.
    fn nearest_beside_rock(&self, judge: impl Fn(Vec3) -> Option<Vec3>) -> Option<Vec3> {
        let (position, (reach, spacing)) = (self.body.position, SURVEY);
        // Ring by ring outward, so that the costly sight lines stop at the first find.
        let offsets = (0..=(reach / spacing) as u16).flat_map(|ring| {
            let count = (ring * 6).max(1);
            (0..count)
                .map(move |step| direction(f32::from(step) * TAU / f32::from(count), 0.0) * f32::from(ring) * spacing)
        });
        let is_open = |place: &Vec2| self.level.floor.is_open_at(*place);
        let is_beside_rock =
            |place: &Vec3| self.level.solids.distance(*place + Vec3::Y * BESIDE_ROCK) < BESIDE_ROCK * 0.95;
        let places =
            offsets.map(|offset| (position + offset).xz()).filter(is_open).map(|place| self.level.on_floor(place));
        places.filter(is_beside_rock).filter_map(judge).find(|&place| self.can_take(place))
    }

    /// A place with a line of fire, round to the side that its quarry is not facing.
    fn place_on_flank(&mut self, quarry: Contact) -> Option<Vec3> {
        let outward = level(self.body.position - quarry.footing);
        let off_their_aim = angle_between(quarry.yaw, yaw_of(outward));
        let side = if off_their_aim.abs() > 0.2 { off_their_aim } else { self.bent }.signum();
        let distance = outward.length().clamp(FLANK_DISTANCE.0, FLANK_DISTANCE.1);
        let swings = [side, -side].into_iter().flat_map(|side| FLANK_ANGLES.map(|angle| angle * side));
        let mut places = swings.map(|swing| {
            self.level.on_floor((quarry.footing + direction(yaw_of(outward) + swing, 0.0) * distance).xz())
        });
        places.find(|&place| {
            self.level.floor.is_open_at(place.xz())
                && self.can_take(place)
                && self.level.solids.is_clear(place + Vec3::Y * self.frame.eye, quarry.chest)
        })
    }

    fn can_take(&self, place: Vec3) -> bool {
        self.sieges.is_free_for(self.handle, place) && self.level.can_walk(self.frame, self.body.position, place)
    }

    pub fn face_quarry(&mut self) -> Option<Contact> {
        self.quarry().inspect(|quarry| self.intent.look_at = Some(quarry.chest))
    }

    /// The part of its quarry's velocity that leads straight away from it.
    pub fn quarrys_retreat(&self) -> Vec3 {
        self.quarry().map_or(Vec3::ZERO, |quarry| {
            let away = level(quarry.footing - self.body.position).normalize_or_zero();
            away * quarry.velocity.dot(away).max(0.0)
        })
    }
}
