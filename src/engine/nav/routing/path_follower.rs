//! Path following for one walker among others: when it replans, when it pauses, when it pushes and when it is stuck.

use glam::{Vec2, Vec3};

use super::oscillation::OscillationDetector;
use super::route::{Route, RouteStep};
use super::route_planner::RoutePlanner;
use crate::engine::geometry::horizontal;
use crate::engine::nav::avoidance::crowd::AvoidanceRole;
use crate::engine::nav::walkable::nav_grid::NavGrid;

/// A route is replanned after this many seconds, since obstacles come and go and a crowd carries a walker off its line.
const ROUTE_SECONDS: f32 = 1.5;
/// A blocked walker stands for this many seconds before it plans again.
const PAUSE_SECONDS: f32 = 0.06;
/// A walker is held up while it makes less than this share of the progress that it wants.
const MIN_PROGRESS_SHARE: f32 = 0.3;
/// A walker counts as blocked after this many seconds of being held up, and no more often than that.
const BLOCK_INTERVAL: f32 = 0.4;
/// After this many seconds of being held up, a walker pushes through its friends.
const PUSH_AFTER_SECONDS: f32 = 0.7;
/// After this many seconds of being held up, a walker is stuck on something that no plan can see.
const STUCK_SECONDS: f32 = 2.0;
/// A walker that is jostled to and fro is never slow, so it counts as jostled until it gets this many metres from where
/// it was.
const JOSTLE_RADIUS: f32 = 1.2;
/// Being jostled counts as being held up once it has lasted as long as walking `JOSTLE_RADIUS` takes, and this many
/// seconds more.
const JOSTLE_GRACE_SECONDS: f32 = 0.3;
/// A pushing walker within this many metres of its goal, besides its own radius, has arrived.
const CROWDED_REACH: f32 = 1.5;

/// A walker's route, and the timers that detect when following it goes badly.
#[derive(Clone, Debug, Default)]
pub struct PathFollower {
    route: Route,
    /// Seconds until the route is replanned.
    replan_timer: f32,
    /// Seconds left of standing blocked.
    pause_timer: f32,
    /// Seconds of being held up, less those of good progress since.
    held_up_seconds: f32,
    /// Seconds until the walker may pause again.
    pause_cooldown: f32,
    /// The displacement, and the seconds of trying to move, since the walker last got `JOSTLE_RADIUS` away.
    jostle: (Vec3, f32),
    oscillation: OscillationDetector,
    /// A goal that others keep the walker from, and the position at which it accepted being near.
    settled: Option<[Vec3; 2]>,
}

impl PathFollower {
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Whether the walker is waiting for a new route.
    pub fn wants_plan(&self, position: Vec3, goal: Vec3) -> bool {
        !self.is_paused() && (self.replan_timer <= 0.0 || self.route.needs_replan(position, goal))
    }

    /// Replaces the route with a new one.
    pub fn plan(&mut self, planner: &mut RoutePlanner, nav_grid: &NavGrid, position: Vec3, goal: Vec3) {
        (self.route, self.replan_timer) = (planner.plan(nav_grid, position, goal), ROUTE_SECONDS);
    }

    /// What to do now, or `None` while the walker stands blocked.
    pub fn step(&mut self, nav_grid: &NavGrid, position: Vec3, goal: Vec3) -> Option<RouteStep> {
        if self.is_pushing() && goal.distance(position) < nav_grid.profile().radius + CROWDED_REACH {
            self.settled = Some([goal, position]);
        }
        self.settled = self.settled.filter(|[old, place]| old.distance(goal) < 0.5 && place.distance(position) < 1.0);
        match self.settled {
            Some(_) => Some(RouteStep::Arrive),
            None => (!self.is_paused()).then(|| self.route.follow(nav_grid, position, goal)),
        }
    }

    /// Records a tick of `seconds`: the walker's `preferred` velocity, how far it `moved`, and whether it was `stopped`
    /// short of a collision.
    pub fn record_progress(&mut self, preferred: Vec3, moved: Vec3, stopped: bool, seconds: f32) {
        self.replan_timer -= seconds;
        if self.is_paused() {
            self.pause_timer -= seconds;
            return;
        }
        let is_slow = horizontal(moved).dot(preferred) < preferred.length_squared() * seconds * MIN_PROGRESS_SHARE;
        if is_slow {
            self.held_up_seconds = (self.held_up_seconds + seconds).min(STUCK_SECONDS);
        } else {
            self.held_up_seconds = (self.held_up_seconds - seconds).max(0.0);
        }
        self.detect_jostling(preferred, moved, seconds);
        if self.oscillation.update(preferred, moved, seconds) {
            self.held_up_seconds = STUCK_SECONDS;
        }
        self.pause_cooldown -= seconds;
        if self.pause_cooldown <= 0.0
            && preferred != Vec3::ZERO
            && (stopped || (is_slow && self.held_up_seconds > BLOCK_INTERVAL))
        {
            (self.pause_timer, self.pause_cooldown, self.replan_timer) = (PAUSE_SECONDS, BLOCK_INTERVAL, 0.0);
        }
    }

    fn detect_jostling(&mut self, preferred: Vec3, moved: Vec3, seconds: f32) {
        let trying = if preferred == Vec3::ZERO { -seconds } else { seconds };
        let (displacement, spent) = (self.jostle.0 + horizontal(moved), (self.jostle.1 + trying).max(0.0));
        self.jostle = if displacement.length() < JOSTLE_RADIUS && spent > 0.0 {
            (displacement, spent)
        } else {
            Default::default()
        };
        self.held_up_seconds =
            self.held_up_seconds.max(self.jostle.1 - JOSTLE_RADIUS / preferred.length() - JOSTLE_GRACE_SECONDS);
    }

    /// Drops the route but keeps the timers of being held up, so that changing goals does not hide being stuck.
    pub fn clear_route(&mut self) {
        (self.route, self.replan_timer, self.settled) = Default::default();
    }

    /// Whether the walker stands blocked, and so is an obstacle to others' routes.
    pub fn is_paused(&self) -> bool {
        self.pause_timer > 0.0
    }

    /// The walker's role in a crowd, given its preferred velocity.
    pub fn role(&self, preferred: Vec2) -> AvoidanceRole {
        match (preferred == Vec2::ZERO, self.is_pushing()) {
            (_, true) => AvoidanceRole::Pushing,
            (true, false) => AvoidanceRole::Idle,
            (false, false) => AvoidanceRole::Moving,
        }
    }

    /// Whether the walker has been held up for long enough to push.
    pub fn is_pushing(&self) -> bool {
        self.held_up_seconds > PUSH_AFTER_SECONDS
    }

    /// Whether neither new plans nor pushing have helped.
    pub fn is_stuck(&self) -> bool {
        self.held_up_seconds >= STUCK_SECONDS
    }
}
