//! One walker among others: when it plans, when it stops, and when it loses patience.

use glam::{Vec2, Vec3};

use super::chart::Chart;
use super::crowd::Role;
use super::route::{Route, Step};
use super::router::Router;
use super::trail::Trail;
use crate::engine::geometry::level;

/// A route is renewed after this many seconds, since marks come and go and a crowd carries a walker off its line.
const ROUTE_SECONDS: f32 = 1.5;
/// A blocked walker stands for this many seconds before it plans again.
const PAUSE_SECONDS: f32 = 0.06;
/// It is held up while it makes less than this share of the headway that it wants.
const SLOW: f32 = 0.3;
/// It counts as blocked after this many seconds of being held up, and no more often than that.
const BLOCK_INTERVAL: f32 = 0.4;
/// After this many seconds of being held up, it shoulders through its friends.
const PATIENCE: f32 = 0.7;
/// After this many, something that no plan can see is in its way.
const STUCK_SECONDS: f32 = 2.0;
/// A walker that is jostled to and fro is never slow. It is in a rut until it gets this many metres from where it was.
const RUT_WIDTH: f32 = 1.2;
/// A rut counts as being held up once it has lasted for as long as that many metres take, and this many seconds more.
const RUT_GRACE: f32 = 0.3;
/// A walker that is out of patience within this many metres of its goal, besides its own radius, has arrived.
const CROWDED_REACH: f32 = 1.5;

/// A route, and how following it is going.
#[derive(Clone, Debug, Default)]
pub struct Traveller {
    route: Route,
    /// Seconds until the route is renewed.
    freshness: f32,
    /// Seconds left of standing blocked.
    pause: f32,
    /// Seconds of being held up, less those of good headway since.
    held_up: f32,
    /// Seconds until it may stop again.
    grace: f32,
    /// How far it has got, and in how many seconds of trying, since it last left a rut.
    rut: (Vec3, f32),
    trail: Trail,
    /// A goal that others keep it from, and the place at which it settled for being near.
    settled: Option<[Vec3; 2]>,
}

impl Traveller {
    /// What it is following.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Whether it waits for a plan.
    pub fn wants_plan(&self, position: Vec3, goal: Vec3) -> bool {
        !self.is_paused() && (self.freshness <= 0.0 || self.route.is_due(position, goal))
    }

    /// Plans afresh.
    pub fn plan(&mut self, router: &mut Router, chart: &Chart, position: Vec3, goal: Vec3) {
        (self.route, self.freshness) = (router.plan(chart, position, goal), ROUTE_SECONDS);
    }

    /// What to do now, or `None` while it stands blocked.
    pub fn step(&mut self, chart: &Chart, position: Vec3, goal: Vec3) -> Option<Step> {
        if self.is_impatient() && goal.distance(position) < chart.gait().radius + CROWDED_REACH {
            self.settled = Some([goal, position]);
        }
        self.settled = self.settled.filter(|[old, place]| old.distance(goal) < 0.5 && place.distance(position) < 1.0);
        match self.settled {
            Some(_) => Some(Step::Arrive),
            None => (!self.is_paused()).then(|| self.route.follow(chart, position, goal)),
        }
    }

    /// Takes note of a tick of `seconds`: the velocity that it `wanted`, how it `moved`, and whether it was
    /// `stopped` short of a collision.
    pub fn note(&mut self, wanted: Vec3, moved: Vec3, stopped: bool, seconds: f32) {
        self.freshness -= seconds;
        if self.is_paused() {
            self.pause -= seconds;
            return;
        }
        let is_slow = level(moved).dot(wanted) < wanted.length_squared() * seconds * SLOW;
        if is_slow {
            self.held_up = (self.held_up + seconds).min(STUCK_SECONDS);
        } else {
            self.held_up = (self.held_up - seconds).max(0.0);
        }
        self.watch_for_rut(wanted, moved, seconds);
        if self.trail.extend(wanted, moved, seconds) {
            self.held_up = STUCK_SECONDS;
        }
        self.grace -= seconds;
        if self.grace <= 0.0 && wanted != Vec3::ZERO && (stopped || (is_slow && self.held_up > BLOCK_INTERVAL)) {
            (self.pause, self.grace, self.freshness) = (PAUSE_SECONDS, BLOCK_INTERVAL, 0.0);
        }
    }

    fn watch_for_rut(&mut self, wanted: Vec3, moved: Vec3, seconds: f32) {
        let trying = if wanted == Vec3::ZERO { -seconds } else { seconds };
        let (way, spent) = (self.rut.0 + level(moved), (self.rut.1 + trying).max(0.0));
        self.rut = if way.length() < RUT_WIDTH && spent > 0.0 { (way, spent) } else { Default::default() };
        self.held_up = self.held_up.max(self.rut.1 - RUT_WIDTH / wanted.length() - RUT_GRACE);
    }

    /// Drops its route, but remembers how it has fared, so that changing its mind does not hide being stuck.
    pub fn forget(&mut self) {
        (self.route, self.freshness, self.settled) = Default::default();
    }

    /// Whether it stands blocked, and so marks its cells.
    pub fn is_paused(&self) -> bool {
        self.pause > 0.0
    }

    /// Its part in a crowd, given the velocity that it wants.
    pub fn role(&self, wanted: Vec2) -> Role {
        match (wanted == Vec2::ZERO, self.is_impatient()) {
            (_, true) => Role::Pushing,
            (true, false) => Role::Idle,
            (false, false) => Role::Moving,
        }
    }

    /// Whether it has been held up for long enough to push.
    pub fn is_impatient(&self) -> bool {
        self.held_up > PATIENCE
    }

    /// Whether neither new plans nor pushing have helped.
    pub fn is_stuck(&self) -> bool {
        self.held_up >= STUCK_SECONDS
    }
}
