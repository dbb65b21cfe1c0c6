//! How a shark acts on each drive: its tree, and the leaves of that tree.

use glam::{Vec3, Vec3Swizzles};

use super::{Drive, Instinct, Jaws, Shark};
use crate::engine::ai::{Abort, Agent, Behaviour, Status, Tree};
use crate::engine::geometry::{direction, level, yaw_of};
use crate::engine::random::Random;
use crate::game::body::{Body, Frame};
use crate::game::level::Level;
use crate::game::machines::{Intent, Stance, Walk};
use crate::game::schools::{Cover, Shape};

/// It circles a lure this many metres out, clear of the ball of fish.
const CIRCLE_RADIUS: f32 = 8.0;
/// It roams and flees this many metres above the sand or rock, and rests at the second height.
const HEIGHTS: (f32, f32) = (6.0, 11.0);
/// It gapes once its nose points within this cosine of its prey.
const LINED_UP: f32 = 0.95;

pub type SharkTree = Tree<Move, Cue>;

#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Wants(Drive),
    /// Someone is at the lure that it smells.
    HasPrey,
}

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Bolt,
    CircleLure,
    Plunge,
    /// Comes within a lunge of its prey, and turns to them.
    Stalk,
    /// Announces a lunge at where its prey is now.
    Gape,
    Lunge,
    /// Swims into a school.
    Chase,
    /// Takes a mouthful of it.
    Snap,
    Doze,
    Roam,
}

pub fn tree() -> SharkTree {
    let act = Behaviour::action;
    let driven = |drive, behaviour: Behaviour<_, _>| behaviour.when(Cue::Wants(drive), Abort::Both);
    let attack = Behaviour::sequence([act(Move::Stalk).timeout(12.0), act(Move::Gape), act(Move::Lunge)]);
    let harry =
        Behaviour::sequence([act(Move::CircleLure).timeout(1.5).always_succeed(), act(Move::Plunge).timeout(5.0)]);
    let raid =
        Behaviour::selector([attack.cooldown(2.5).when(Cue::HasPrey, Abort::LowerPriority), harry.always_succeed()]);
    let hunt = Behaviour::sequence([act(Move::Chase).timeout(25.0), act(Move::Snap), act(Move::Roam).timeout(2.0)]);
    Tree::from(Behaviour::selector([
        driven(Drive::Flee, act(Move::Bolt)),
        driven(Drive::Raid, raid),
        driven(Drive::Hunt, hunt.always_succeed()),
        driven(Drive::Rest, act(Move::Doze).timeout(20.0)),
        act(Move::Roam).timeout(20.0),
    ]))
}

/// All that the tree may touch.
pub struct Animal<'a> {
    pub drive: Drive,
    pub instinct: &'a mut Instinct,
    pub intent: &'a mut Intent,
    pub walk: &'a Walk,
    pub shark: &'a Shark,
    pub body: &'a Body,
    pub frame: &'a Frame,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub random: &'a mut Random,
}

impl Agent for Animal<'_> {
    type Action = Move;
    type Check = Cue;

    fn check(&self, cue: Cue) -> bool {
        match cue {
            Cue::Wants(drive) => self.drive == drive,
            Cue::HasPrey => self.instinct.prey.is_some(),
        }
    }

    fn act(&mut self, action: Move, elapsed: f32) -> Status {
        let is_first_turn = elapsed == 0.0;
        let status = match action {
            Move::Bolt => self.bolt(),
            Move::CircleLure => self.circle_lure(),
            Move::Plunge => self.plunge(is_first_turn),
            Move::Stalk => self.stalk(),
            Move::Gape => self.gape(elapsed),
            Move::Lunge => self.lunge(elapsed),
            Move::Chase => self.chase(is_first_turn),
            Move::Snap => self.snap(elapsed),
            Move::Doze => self.wander(HEIGHTS.1, 0.12, is_first_turn),
            Move::Roam => self.wander(HEIGHTS.0, 0.3, is_first_turn),
        };
        status.unwrap_or(Status::Failure)
    }

    fn interrupted(&mut self, _: Move) {
        (self.instinct.jaws, self.instinct.menaces_diver) = (Jaws::Shut, false);
    }

    fn random(&mut self) -> &mut Random {
        self.random
    }
}

impl Animal<'_> {
    /// Heads for `point` with its middle, at a share of its top speed.
    fn swim_to(&mut self, point: Vec3, pace: f32) -> Option<Status> {
        let goal = point - Vec3::Y * self.frame.eye;
        (self.intent.goal, self.intent.pace) = (Some(goal), pace);
        Some(Status::until(self.walk.has_reached(goal)))
    }

    /// The water `height` metres over a place, or over the nearest place within the level.
    fn over(&self, place: Vec3, height: f32) -> Vec3 {
        let top = self.level.on_top(place.xz().clamp_length_max(self.level.plan.reach * 0.85));
        top.with_y((top.y + height).min(self.level.plan.surface - 2.0))
    }

    fn wander(&mut self, height: f32, pace: f32, is_first_turn: bool) -> Option<Status> {
        if is_first_turn {
            let place = self.level.open_spot_near(Vec3::ZERO, self.level.plan.reach, self.random);
            self.instinct.spot = self.over(place, height);
        }
        self.swim_to(self.instinct.spot, pace)
    }

    fn bolt(&mut self) -> Option<Status> {
        let away = level(self.body.position - self.instinct.threat).normalize_or(Vec3::X);
        self.swim_to(self.over(self.body.position + away * 15.0, HEIGHTS.0), 1.0);
        Some(Status::Running)
    }

    fn circle_lure(&mut self) -> Option<Status> {
        let (_, lure) = self.instinct.lure?;
        let outward = level(self.body.position - lure);
        let pace = if outward.length() > CIRCLE_RADIUS * 1.5 { 1.0 } else { 0.45 };
        self.swim_to(self.over(lure + direction(yaw_of(outward) + 0.7, 0.0) * CIRCLE_RADIUS, 3.0), pace);
        Some(Status::Running)
    }

    /// Runs through the ball at a lure that nobody is at, and out on the other side.
    fn plunge(&mut self, is_first_turn: bool) -> Option<Status> {
        let (_, lure) = self.instinct.lure.filter(|_| self.instinct.prey.is_none())?;
        if is_first_turn {
            self.instinct.spot =
                self.over(lure + level(lure - self.body.position).normalize_or_zero() * CIRCLE_RADIUS, 1.8);
        }
        self.swim_to(self.instinct.spot, 0.75)
    }

    fn stalk(&mut self) -> Option<Status> {
        let (prey, eye) = (self.instinct.prey?.chest, self.body.eye(self.frame));
        let (towards, distance) = (prey - eye).normalize_and_length();
        if distance > self.shark.lunge_range || !self.level.solids.is_clear(eye, prey) {
            self.swim_to(prey, if distance > self.shark.lunge_range * 1.6 { 1.0 } else { 0.5 });
            return Some(Status::Running);
        }
        self.intent.look_at = Some(prey);
        Some(Status::until(towards.dot(self.body.aim()) > LINED_UP))
    }

    fn gape(&mut self, elapsed: f32) -> Option<Status> {
        if elapsed == 0.0 {
            let prey = self.instinct.prey?;
            (self.instinct.spot, self.instinct.menaces_diver) = (prey.chest, prey.is_diver);
        }
        (self.intent.look_at, self.intent.stance) = (Some(self.instinct.spot), Stance::WindingUp);
        Some(Status::until(elapsed >= self.shark.windup_seconds))
    }

    fn lunge(&mut self, elapsed: f32) -> Option<Status> {
        let eye = self.body.eye(self.frame);
        if elapsed == 0.0 {
            (self.instinct.spot, self.instinct.jaws) = ((self.instinct.spot - eye).normalize_or_zero(), Jaws::Open);
        }
        self.intent.stance = Stance::Attacking;
        if self.instinct.jaws == Jaws::Open && elapsed < self.shark.lunge_range / self.shark.lunge_speed {
            self.intent.launch = Some(self.instinct.spot * self.shark.lunge_speed);
            self.intent.look_at = Some(eye + self.instinct.spot);
            return Some(Status::Running);
        }
        if self.instinct.jaws == Jaws::Open {
            self.instinct.jaws = Jaws::Snapping;
        }
        self.instinct.menaces_diver = false;
        Some(Status::Success)
    }

    fn chase(&mut self, is_first_turn: bool) -> Option<Status> {
        let jaws = self.shark.jaws(self.body, self.frame);
        if is_first_turn {
            // The school that it has just been through is on its guard.
            let effort =
                |school: &&Shape| school.distance(jaws) + if school.id == self.instinct.school { 30.0 } else { 0.0 };
            self.instinct.school = self.cover.schools.iter().min_by(|a, b| effort(a).total_cmp(&effort(b)))?.id;
        }
        let school = self.cover.schools.iter().find(|school| school.id == self.instinct.school)?;
        self.swim_to(school.middle(), if school.distance(jaws) < 10.0 { 1.0 } else { 0.6 });
        Some(Status::until(school.distance(jaws) < 0.0))
    }

    fn snap(&mut self, elapsed: f32) -> Option<Status> {
        if elapsed == 0.0 {
            self.instinct.jaws = Jaws::Snapping;
            self.instinct.urges.feed();
        }
        self.intent.stance = Stance::Attacking;
        self.swim_to(self.body.eye(self.frame) + level(self.body.aim()) * 5.0, 0.8);
        Some(Status::until(elapsed >= 0.4))
    }
}
