//! A bot's legs: where to go, and how to get out of the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::tactics::Goal;
use super::Knowledge;
use crate::engine::geometry::{direction, level};
use crate::engine::nav::{Planner, Route};
use crate::engine::random::Random;
use crate::game::diver::Buttons;
use crate::game::machines::Stance;
use crate::game::modes::ModeKind;
use crate::game::snapshot::{Figure, OwnDiver};
use crate::game::TICK_SECONDS;

/// It backs away from a foe that is nearer than the first, and closes on one beyond the second. Metres.
const FIGHTING_DISTANCE: (f32, f32) = (9.0, 22.0);
/// It stands this many metres from what it attends.
const ARMS_LENGTH: f32 = 1.2;
/// The share of the stick at which a diver scares no fish.
const CREEP: f32 = 0.49;
/// How often it boosts aside in a second, from a beam that has locked on and from a rival who fires.
const DODGE_RATES: (f32, f32) = (3.0, 0.3);

#[derive(Default)]
pub struct Course {
    /// The way to go, as long as the share of full speed.
    pub heading: Vec3,
    /// The way to look when there is no foe.
    pub gaze: Vec3,
    pub buttons: Buttons,
}

impl Course {
    /// The stick that gives this course to a diver who faces `yaw`.
    pub fn stick(&self, yaw: f32) -> Vec2 {
        let forward = direction(yaw, 0.0);
        Vec2::new(self.heading.dot(forward.cross(Vec3::Y)), self.heading.dot(forward))
    }
}

#[derive(Default)]
pub struct Pilot {
    planner: Planner,
    route: Route,
    /// Where it roams to when it has nothing better to do.
    errand: Option<Vec3>,
    /// Whether it circles a foe to the left.
    leftward: bool,
    stalled_seconds: f32,
}

impl Pilot {
    pub fn steer(&mut self, knowledge: &Knowledge, goal: Goal, foe: Option<&Figure>, random: &mut Random) -> Course {
        let OwnDiver { body, suit, .. } = knowledge.own;
        if suit.mooring.holds_at(knowledge.snapshot.tick.into()) {
            return Course::default();
        }
        let heading = match goal {
            Goal::Attend(place) if level(place - body.position).length() < ARMS_LENGTH => Vec3::ZERO,
            Goal::Reach(place) | Goal::Attend(place) => self.run_to(knowledge, place),
            Goal::Circle(foe) => self.circle(knowledge, foe, random),
            Goal::Hide(school) if school.distance(knowledge.eye()) > school.radius * 0.5 => {
                self.run_to(knowledge, school.middle())
            }
            Goal::Hide(school) => level(school.middle() - body.position).clamp_length_max(CREEP),
            Goal::Roam => self.roam(knowledge, random),
        };
        // While it waits, it turns to look all around.
        let is_running = heading.length() > 0.9;
        let gaze = if is_running { heading } else { direction(body.yaw + TICK_SECONDS, 0.0) };

        let is_stalled = is_running && level(body.velocity).length() < 0.6;
        self.stalled_seconds = if is_stalled { self.stalled_seconds + TICK_SECONDS } else { 0.0 };
        let is_stuck = self.stalled_seconds > 0.5;
        if is_stuck {
            (self.errand, self.leftward, self.stalled_seconds) = (None, !self.leftward, 0.0);
            self.route.forget();
        }
        // It misses some warnings, as a person does.
        let dodge_rate = match foe {
            Some(foe) if foe.stance == Stance::Locked => DODGE_RATES.0,
            Some(foe) if foe.revealed && is_running => DODGE_RATES.1,
            _ => 0.0,
        };
        let dodges = random.chance(dodge_rate * TICK_SECONDS);
        Course { heading, gaze, buttons: Buttons::JUMP.when(is_stuck) | Buttons::BOOST.when(dodges) }
    }

    /// Strafes round a foe at a fighting distance, and turns back at rocks and now and then for no reason.
    fn circle(&mut self, knowledge: &Knowledge, foe: Vec3, random: &mut Random) -> Vec3 {
        let position = knowledge.own.body.position;
        let (towards, distance) = level(foe - position).normalize_and_length();
        let advance = f32::from(distance > FIGHTING_DISTANCE.1) - f32::from(distance < FIGHTING_DISTANCE.0);
        let heading = |leftward: bool| {
            (towards * advance + towards.cross(Vec3::Y) * if leftward { -1.0 } else { 1.0 }).normalize_or_zero()
        };
        let is_open = |leftward: bool| knowledge.level.floor.is_open_at((position + heading(leftward) * 2.0).xz());
        if is_open(!self.leftward) && (!is_open(self.leftward) || random.chance(TICK_SECONDS / 2.5)) {
            self.leftward = !self.leftward;
        }
        heading(self.leftward)
    }

    /// Makes for a scare that it did not cause, since fish are its radar too; failing that, for anywhere.
    fn roam(&mut self, knowledge: &Knowledge, random: &mut Random) -> Vec3 {
        let position = knowledge.own.body.position;
        let errand = *self.errand.get_or_insert_with(|| {
            let scare = knowledge
                .snapshot
                .cover
                .holes
                .iter()
                .rfind(|hole| (8.0..40.0).contains(&hole.centre.distance(position)));
            match scare {
                // Crates lie all over the level and scare nothing. Foes are likeliest towards its middle.
                _ if knowledge.snapshot.standing.kind == ModeKind::Salvage => {
                    knowledge.level.open_spot_near(Vec3::ZERO, knowledge.level.plan.reach * 0.8, random)
                }
                Some(hole) => hole.centre,
                None => knowledge.level.open_spot_near(position * 0.5, 20.0, random),
            }
        });
        let heading = self.head_for(knowledge, errand);
        self.errand = heading.map(|_| errand);
        heading.unwrap_or_default()
    }

    /// Along the floor, and straight on from where the floor's way ends.
    fn run_to(&mut self, knowledge: &Knowledge, place: Vec3) -> Vec3 {
        self.head_for(knowledge, place).unwrap_or(level(place - knowledge.own.body.position).normalize_or_zero())
    }

    /// The direction of the way to `goal`, or `None` at its end.
    fn head_for(&mut self, knowledge: &Knowledge, goal: Vec3) -> Option<Vec3> {
        let (position, floor) = (knowledge.own.body.position.xz(), &knowledge.level.floor);
        if !self.route.leads_to(position, goal.xz()) {
            self.route.plan(&mut self.planner, floor, position, goal.xz());
        }
        let along = (self.route.next_corner(floor, position)? - position).normalize_or_zero();
        Some(Vec3::new(along.x, 0.0, along.y))
    }
}
