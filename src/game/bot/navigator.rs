//! A bot's movement: following a path to its goal, strafing round enemies, and getting unstuck.

use glam::Vec3;

use super::move_input::MoveInput;
use super::plan::{MoveGoal, Plan};
use super::skill::SkillParams;
use super::unstick::UnstickDash;
use super::view::BotView;
use crate::engine::geometry::{direction, horizontal};
use crate::engine::nav::{LeapArc, Route, RoutePlanner, RouteStep, TempObstacle};
use crate::engine::random::Random;
use crate::game::components::{Buttons, Frame};
use crate::game::messages::{EntityState, OwnDiver};
use crate::game::{ticks, TICKS_PER_SECOND, TICK_SECONDS};

/// How near a bot stands to the place of a [`MoveGoal::StandAt`], in metres.
const STAND_BY_DISTANCE: f32 = 1.2;
/// A bot stops this many metres from a still target, which is near enough for a melee strike.
const SHOOTING_DISTANCE: f32 = 2.4;
/// A bot that runs for this many seconds and stays within this many metres is stuck.
const STUCK_LIMITS: (f32, f32) = (1.8, 1.5);
/// A bot that rises or falls slower than this, in m/s, for this many seconds of one flight, is clinging to a slope.
const CLINGING_LIMITS: (f32, f32) = (0.8, 1.5);
/// A stuck bot makes for an open spot about this many metres away, for no longer than it took to count as stuck.
const DETOUR_DISTANCE: f32 = 6.0;
/// The stick deflection at which a diver scares no fish.
const CREEP_STICK: f32 = 0.49;
/// A sneaking bot slows to a creep this many metres from a school, which leaves it time to brake.
const QUIET_MARGIN: f32 = 1.9;
/// A sneaking bot needs no route to a place within this many metres.
const STRAIGHT_DISTANCE: f32 = 2.0;
/// A bot's path avoids the enemies within this many metres.
const AVOID_RADIUS: f32 = 8.0;
/// How many times a second, on average, a bot boosts aside from a rival who is firing.
const DODGE_RATE: f32 = 0.3;

/// Turns a [`MoveGoal`] into movement input, and remembers the route between ticks.
#[derive(Default)]
pub struct BotNavigator {
    planner: RoutePlanner,
    route: Route,
    /// The ticks at which the route was last planned, and last followed.
    planned_at: u32,
    followed_at: u32,
    /// The route's leap that the bot is in the middle of.
    leap: Option<LeapArc>,
    /// Where the bot is going when it has nothing better to do.
    roam_target: Option<Vec3>,
    /// Whether the bot circles an enemy to the left.
    leftward: bool,
    stalled_seconds: f32,
    /// For how long, since it last stood, the bot has been off the ground and hardly rising or falling.
    clinging_seconds: f32,
    /// Where the bot last made progress from, and for how many seconds it has run since.
    progress: (Vec3, f32),
    /// The spot that a stuck bot makes for, and the tick at which it gives up.
    detour: Option<(Vec3, u32)>,
    dash: Option<UnstickDash>,
}

impl BotNavigator {
    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn steer(
        &mut self,
        view: &BotView,
        plan: &Plan,
        enemy: Option<&EntityState>,
        params: &SkillParams,
        random: &mut Random,
    ) -> MoveInput {
        let OwnDiver { body, state, .. } = view.own;
        if state.freeze.contains(view.snapshot.tick.into()) {
            return MoveInput::default();
        }
        // Pushing against a steep slope slows a fall almost to a stop, so let go of it.
        let is_slow = body.velocity.y.abs() < CLINGING_LIMITS.0;
        self.clinging_seconds =
            if body.grounded { 0.0 } else { self.clinging_seconds + TICK_SECONDS * f32::from(is_slow) };
        if self.clinging_seconds > CLINGING_LIMITS.1 {
            (self.leap, self.route) = (None, Route::default());
            let away = horizontal(view.level.solids.normal(body.position)).normalize_or_zero();
            return MoveInput { heading: away, ..MoveInput::default() };
        }
        if let Some(movement) = self.steer_leap(view) {
            return movement;
        }
        if let Some(movement) = self.dash.and_then(|dash| dash.movement(view)) {
            return movement;
        }
        self.detour = self.detour.filter(|&(_, until)| view.snapshot.tick < until);
        let heading = match self.detour.map_or(plan.goal, |(spot, _)| MoveGoal::StandAt(spot)) {
            MoveGoal::Approach(place) if place.distance(body.position) < SHOOTING_DISTANCE => Vec3::ZERO,
            MoveGoal::StandAt(place) if place.distance(body.position) < STAND_BY_DISTANCE => Vec3::ZERO,
            MoveGoal::Reach(place) | MoveGoal::StandAt(place) | MoveGoal::Approach(place) => self.run_to(view, place),
            MoveGoal::Sneak(place) => self.sneak_to(view, place),
            MoveGoal::Circle(enemy, distances) => self.circle(view, enemy, distances, random),
            MoveGoal::Hide(school) if school.distance(view.eye()) > school.radius * 0.5 => {
                self.run_to(view, school.centre())
            }
            MoveGoal::Hide(school) => horizontal(school.centre() - body.position).clamp_length_max(CREEP_STICK),
            MoveGoal::Roam => self.roam(view, params, random),
        };
        let heading = if plan.creeps { heading.clamp_length_max(CREEP_STICK) } else { heading };
        // While waiting, turn to look all around.
        let is_running = heading.length() > 0.9;
        let gaze = match plan.watch {
            Some(point) => horizontal(point - body.position),
            None if is_running => heading,
            None => direction(body.yaw + TICK_SECONDS, 0.0),
        };

        let is_stalled = is_running && horizontal(body.velocity).length() < 0.6;
        self.stalled_seconds = if is_stalled { self.stalled_seconds + TICK_SECONDS } else { 0.0 };
        let is_stuck = self.stalled_seconds > 0.5;
        if is_stuck {
            (self.roam_target, self.leftward, self.stalled_seconds) = (None, !self.leftward, 0.0);
            self.route = Route::default();
        }
        self.detect_stuck(view, heading.length() > CREEP_STICK, random);
        let dodges =
            is_running && enemy.is_some_and(|enemy| enemy.revealed) && random.chance(DODGE_RATE * TICK_SECONDS);
        // Enemies that box the bot in also block its detour, but a boost slips out. Only a new press of the button
        // counts.
        let is_close = |(feet, frame): (Vec3, Frame)| feet.distance(body.position) < frame.radius + STAND_BY_DISTANCE;
        let breaks_out = self.detour.is_some()
            && !state.held_buttons.contains(Buttons::BOOST)
            && view.snapshot.solid_enemies(view.own.id, view.content).any(is_close);
        let hurries = plan.boosts && is_running && !state.held_buttons.contains(Buttons::BOOST);
        let boosts = (dodges || breaks_out || hurries) && self.leap.is_none();
        MoveInput {
            heading,
            gaze,
            buttons: Buttons::JUMP.when(is_stuck || self.leap.is_some()) | Buttons::BOOST.when(boosts),
        }
    }

    /// Starts a detour when running gets the bot nowhere, as when it strafes to and fro between two rocks.
    fn detect_stuck(&mut self, view: &BotView, is_hurrying: bool, random: &mut Random) {
        let (position, (place, seconds)) = (view.own.body.position, self.progress);
        let seconds = (seconds + if is_hurrying { TICK_SECONDS } else { -TICK_SECONDS }).max(0.0);
        self.progress =
            if horizontal(position - place).length() < STUCK_LIMITS.1 { (place, seconds) } else { (position, 0.0) };
        if self.progress.1 > STUCK_LIMITS.0 {
            let spots = [(); 4].map(|()| view.level.open_spot_near(position, DETOUR_DISTANCE * 1.5, random));
            let error = |spot: &Vec3| (spot.distance(position) - DETOUR_DISTANCE).abs();
            let spot = spots.into_iter().min_by(|a, b| error(a).total_cmp(&error(b)));
            self.detour = spot.map(|spot| (spot, view.snapshot.tick.saturating_add(ticks(STUCK_LIMITS.0))));
            self.dash = UnstickDash::if_off_grid(view);
            self.progress.1 = 0.0;
        }
    }

    /// Steers a leap of the route towards its landing point. Returns `None` if the bot is not in a leap.
    fn steer_leap(&mut self, view: &BotView) -> Option<MoveInput> {
        let (body, rules) = (view.own.body, &view.content.diver);
        let leap = self.leap.take().filter(|_| !body.grounded)?;
        let (way, speed) =
            leap.horizontal_velocity(body.position, body.velocity.y, rules.frame.gravity)?.normalize_and_length();
        self.leap = Some(leap);
        // The first half of the stick leads up to a creep, and the second to a run.
        let (creep, run) = (rules.abilities.creep_speed, rules.abilities.run_speed);
        let stick = ((speed / creep).min(1.0) + ((speed - creep) / (run - creep).max(0.1)).clamp(0.0, 1.0)) / 2.0;
        Some(MoveInput { heading: way * stick, gaze: way, buttons: Buttons::NONE })
    }

    /// Strafes round an enemy at fighting distance, reversing at rocks and now and then at random.
    fn circle(&mut self, view: &BotView, enemy: Vec3, (nearest, furthest): (f32, f32), random: &mut Random) -> Vec3 {
        let position = view.own.body.position;
        let (towards, distance) = horizontal(enemy - position).normalize_and_length();
        let advance = f32::from(distance > furthest) - f32::from(distance < nearest);
        let heading = |leftward: bool| {
            (towards * advance + towards.cross(Vec3::Y) * if leftward { -1.0 } else { 1.0 }).normalize_or_zero()
        };
        let grid = view.level.nav_grid(&view.content.diver.frame);
        let is_open = |leftward: bool| grid.is_walk_open(position, position + heading(leftward) * 2.0);
        if is_open(!self.leftward) && (!is_open(self.leftward) || random.chance(TICK_SECONDS / 2.5)) {
            self.leftward = !self.leftward;
        }
        heading(self.leftward)
    }

    /// Heads for a distant scare in the fish, which may give an enemy away, or else for a random spot.
    fn roam(&mut self, view: &BotView, params: &SkillParams, random: &mut Random) -> Vec3 {
        let position = view.own.body.position;
        let target = *self.roam_target.get_or_insert_with(|| {
            let scare =
                view.snapshot.cover.holes.iter().rfind(|hole| (8.0..40.0).contains(&hole.centre.distance(position)));
            match scare.filter(|_| params.uses_schools) {
                // Crates and the like scare no fish. Enemies are likeliest towards the level's centre.
                _ if view.snapshot.match_state.properties().has_scattered_targets => {
                    view.level.open_spot_near(Vec3::ZERO, view.level.def.reach * 0.8, random)
                }
                Some(hole) => hole.centre,
                None => view.level.open_spot_near(position * 0.5, 20.0, random),
            }
        });
        let heading = self.head_for(view, target);
        self.roam_target = heading.map(|_| target);
        heading.unwrap_or_default()
    }

    /// The heading to `place`, at a creep wherever a run would scare fish.
    fn sneak_to(&mut self, view: &BotView, place: Vec3) -> Vec3 {
        let offset = horizontal(place - view.own.body.position);
        let heading =
            if offset.length() < STRAIGHT_DISTANCE { offset.clamp_length_max(1.0) } else { self.run_to(view, place) };
        let is_by_fish = view.snapshot.cover.schools.iter().any(|school| school.is_within(QUIET_MARGIN, view.eye()));
        if is_by_fish && self.leap.is_none() {
            heading.clamp_length_max(CREEP_STICK)
        } else {
            heading
        }
    }

    /// The heading along the route to `place`. Past the route's end it slows down, so as not to overshoot.
    fn run_to(&mut self, view: &BotView, place: Vec3) -> Vec3 {
        self.head_for(view, place).unwrap_or(horizontal(place - view.own.body.position).clamp_length_max(1.0))
    }

    /// The direction of the route to `goal`, replanning if needed, or `None` at the route's end.
    fn head_for(&mut self, view: &BotView, goal: Vec3) -> Option<Vec3> {
        let &BotView { snapshot, own, content, level } = view;
        let (position, grid) = (own.body.position, level.nav_grid(&content.diver.frame));
        // Replan when a fight or a dodge has carried the bot off its route, and regularly because enemies move.
        let is_stale =
            snapshot.tick.abs_diff(self.followed_at) > 6 || snapshot.tick.abs_diff(self.planned_at) > TICKS_PER_SECOND;
        if is_stale || self.route.needs_replan(position, goal) {
            let near =
                snapshot.solid_enemies(own.id, content).filter(|(feet, _)| feet.distance(position) < AVOID_RADIUS);
            self.planner.obstacles.clear();
            self.planner
                .obstacles
                .extend(near.map(|(position, frame)| TempObstacle { position, radius: frame.radius }));
            (self.route, self.planned_at) = (self.planner.plan(grid, position, goal), snapshot.tick);
        }
        self.followed_at = snapshot.tick;
        match self.route.follow(grid, position, goal) {
            RouteStep::Walk(corner) => Some(horizontal(corner - position).normalize_or_zero()),
            RouteStep::Leap(leap) => {
                self.leap = Some(leap).filter(|_| own.body.grounded);
                Some(Vec3::ZERO)
            }
            RouteStep::Arrive => None,
        }
    }
}
