//! A bot's legs: from a goal to a course, along a route and out of ruts.

use glam::{Vec2, Vec3};

use super::scramble::Scramble;
use super::tactics::Goal;
use super::Knowledge;
use crate::engine::geometry::{direction, level};
use crate::engine::nav::{Leap, Mark, Route, Router, Step};
use crate::engine::random::Random;
use crate::game::body::Frame;
use crate::game::diver::Buttons;
use crate::game::modes::ModeKind;
use crate::game::snapshot::{Figure, OwnDiver};
use crate::game::{ticks, TICKS_PER_SECOND, TICK_SECONDS};

/// It backs away from a foe that is nearer than the first, and closes on one beyond the second. Metres.
const FIGHTING_DISTANCE: (f32, f32) = (9.0, 22.0);
/// It stands this many metres from what it attends.
const ARMS_LENGTH: f32 = 1.2;
/// It stops this many metres from what it has come to shoot, which is near enough for a strike.
const SHOOTING_DISTANCE: f32 = 2.4;
/// A bot that runs for this many seconds and stays within this many metres is in a rut.
const RUT: (f32, f32) = (1.8, 1.5);
/// It then makes for an open spot about this many metres off, for as many seconds at most as the rut took.
const DETOUR: f32 = 6.0;
/// The share of the stick at which a diver scares no fish.
const CREEP: f32 = 0.49;
/// It plans round the foes within this many metres.
const HEEDED: f32 = 8.0;
/// How often it boosts aside in a second, from a rival who fires.
const DODGE_RATE: f32 = 0.3;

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
    router: Router,
    route: Route,
    /// The ticks at which it last planned, and last followed its route.
    planned_at: u32,
    followed_at: u32,
    /// The jump of its route that it is in the middle of.
    flight: Option<Leap>,
    /// Where it roams to when it has nothing better to do.
    errand: Option<Vec3>,
    /// Whether it circles a foe to the left.
    leftward: bool,
    stalled_seconds: f32,
    /// Where it last made headway from, and for how many seconds it has run since.
    rut: (Vec3, f32),
    /// The way out of a rut, and the tick at which it gives that up.
    detour: Option<(Vec3, u32)>,
    scramble: Option<Scramble>,
}

impl Pilot {
    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn steer(&mut self, knowledge: &Knowledge, goal: Goal, foe: Option<&Figure>, random: &mut Random) -> Course {
        let OwnDiver { body, suit, .. } = knowledge.own;
        if suit.mooring.holds_at(knowledge.snapshot.tick.into()) {
            return Course::default();
        }
        if let Some(course) = self.fly(knowledge) {
            return course;
        }
        if let Some(course) = self.scramble.and_then(|scramble| scramble.course(knowledge)) {
            return course;
        }
        self.detour = self.detour.filter(|&(_, until)| knowledge.snapshot.tick < until);
        let heading = match self.detour.map_or(goal, |(spot, _)| Goal::Attend(spot)) {
            Goal::Approach(place) if place.distance(body.position) < SHOOTING_DISTANCE => Vec3::ZERO,
            Goal::Attend(place) if place.distance(body.position) < ARMS_LENGTH => Vec3::ZERO,
            Goal::Reach(place) | Goal::Attend(place) | Goal::Approach(place) => self.run_to(knowledge, place),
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
            self.route = Route::default();
        }
        self.watch_for_rut(knowledge, heading.length() > CREEP, random);
        let dodges = is_running && foe.is_some_and(|foe| foe.revealed) && random.chance(DODGE_RATE * TICK_SECONDS);
        // Foes that box it in bar its detour too, and a boost slips out. Only a new press of the button counts.
        let is_close = |(feet, frame): (Vec3, Frame)| feet.distance(body.position) < frame.radius + ARMS_LENGTH;
        let breaks_out = self.detour.is_some()
            && !suit.held.has(Buttons::BOOST)
            && knowledge.snapshot.obstacles(knowledge.own.id, knowledge.content).any(is_close);
        let boosts = (dodges || breaks_out) && self.flight.is_none();
        Course {
            heading,
            gaze,
            buttons: Buttons::JUMP.when(is_stuck || self.flight.is_some()) | Buttons::BOOST.when(boosts),
        }
    }

    /// Sets a detour when running gets it nowhere, as when it strafes to and fro between two rocks.
    fn watch_for_rut(&mut self, knowledge: &Knowledge, is_hurrying: bool, random: &mut Random) {
        let (position, (place, seconds)) = (knowledge.own.body.position, self.rut);
        let seconds = (seconds + if is_hurrying { TICK_SECONDS } else { -TICK_SECONDS }).max(0.0);
        self.rut = if level(position - place).length() < RUT.1 { (place, seconds) } else { (position, 0.0) };
        if self.rut.1 > RUT.0 {
            let spots = [(); 4].map(|()| knowledge.level.open_spot_near(position, DETOUR * 1.5, random));
            let misfit = |spot: &Vec3| (spot.distance(position) - DETOUR).abs();
            let spot = spots.into_iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
            self.detour = spot.map(|spot| (spot, knowledge.snapshot.tick.saturating_add(ticks(RUT.0))));
            self.scramble = Scramble::if_off_the_chart(knowledge);
            self.rut.1 = 0.0;
        }
    }

    /// Steers a jump that its route called for on to the place where it is to land.
    fn fly(&mut self, knowledge: &Knowledge) -> Option<Course> {
        let (body, rules) = (knowledge.own.body, &knowledge.content.diver);
        let leap = self.flight.take().filter(|_| !body.grounded)?;
        let (way, speed) = leap.drift(body.position, body.velocity.y, rules.frame.gravity)?.normalize_and_length();
        self.flight = Some(leap);
        // The first half of the stick leads up to a creep, and the second to a run.
        let (creep, run) = (rules.abilities.creep_speed, rules.abilities.run_speed);
        let stick = ((speed / creep).min(1.0) + ((speed - creep) / (run - creep).max(0.1)).clamp(0.0, 1.0)) / 2.0;
        Some(Course { heading: way * stick, gaze: way, buttons: Buttons::NONE })
    }

    /// Strafes round a foe at a fighting distance, and turns back at rocks and now and then for no reason.
    fn circle(&mut self, knowledge: &Knowledge, foe: Vec3, random: &mut Random) -> Vec3 {
        let position = knowledge.own.body.position;
        let (towards, distance) = level(foe - position).normalize_and_length();
        let advance = f32::from(distance > FIGHTING_DISTANCE.1) - f32::from(distance < FIGHTING_DISTANCE.0);
        let heading = |leftward: bool| {
            (towards * advance + towards.cross(Vec3::Y) * if leftward { -1.0 } else { 1.0 }).normalize_or_zero()
        };
        let chart = knowledge.level.chart(&knowledge.content.diver.frame);
        let is_open = |leftward: bool| chart.is_walk_open(position, position + heading(leftward) * 2.0);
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

    /// Along its route, and ever more gently from where that ends, so as not to overshoot.
    fn run_to(&mut self, knowledge: &Knowledge, place: Vec3) -> Vec3 {
        self.head_for(knowledge, place).unwrap_or(level(place - knowledge.own.body.position).clamp_length_max(1.0))
    }

    /// The direction of the way to `goal`, or `None` at its end.
    fn head_for(&mut self, knowledge: &Knowledge, goal: Vec3) -> Option<Vec3> {
        let &Knowledge { snapshot, own, content, level: surroundings, .. } = knowledge;
        let (position, chart) = (own.body.position, surroundings.chart(&content.diver.frame));
        // A fight or a dodge carries it off its route, and foes move.
        let is_stale =
            snapshot.tick.abs_diff(self.followed_at) > 6 || snapshot.tick.abs_diff(self.planned_at) > TICKS_PER_SECOND;
        if is_stale || self.route.is_due(position, goal) {
            let near = snapshot.obstacles(own.id, content).filter(|(feet, _)| feet.distance(position) < HEEDED);
            self.router.marks.clear();
            self.router.marks.extend(near.map(|(position, frame)| Mark { position, radius: frame.radius }));
            (self.route, self.planned_at) = (self.router.plan(chart, position, goal), snapshot.tick);
        }
        self.followed_at = snapshot.tick;
        match self.route.follow(chart, position, goal) {
            Step::Walk(corner) => Some(level(corner - position).normalize_or_zero()),
            Step::Leap(leap) => {
                self.flight = Some(leap).filter(|_| own.body.grounded);
                Some(Vec3::ZERO)
            }
            Step::Arrive => None,
        }
    }
}
