//! A route: the next few corners of one walker's path to a goal that may move.

use glam::Vec3;

use crate::engine::geometry::horizontal;
use crate::engine::nav::walkable::leaps::LeapArc;
use crate::engine::nav::walkable::nav_grid::NavGrid;

/// A route that would need more corners ends early, and the rest is planned on the way.
const MAX_CORNERS: usize = 12;
/// A corner counts as reached within this many metres.
const CORNER_REACH: f32 = 0.35;
/// Within this many metres, a corner is cut if the next can be walked to directly.
const CORNER_CUT: f32 = 1.0;
/// A goal is reached within this many metres.
const GOAL_REACH: f32 = 0.9;
/// A leap may begin this many metres from its take-off point.
const TAKE_OFF_REACH: f32 = 0.3;
/// A partial route is replanned when this many metres of it are left.
const REPLAN_DISTANCE: f32 = 4.0;
/// A route stays valid while its goal has moved by less than this share of the remaining distance, or a metre.
const GOAL_DRIFT: f32 = 0.2;

/// What a walker is to do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RouteStep {
    /// Go straight towards a point.
    Walk(Vec3),
    /// Take off.
    Leap(LeapArc),
    /// Stand still: the walker is as near to its goal as it can get.
    Arrive,
}

/// What lies at a route's last corner.
#[derive(Clone, Copy, Debug, Default)]
pub enum RouteEnd {
    #[default]
    Goal,
    /// More of the path, which is yet to be planned.
    Partial,
    Leap(LeapArc),
}

/// Up to 12 corners to walk through, and how many have been passed. It never allocates.
#[derive(Clone, Debug, Default)]
pub struct Route {
    corners: [Vec3; MAX_CORNERS],
    count: usize,
    passed: usize,
    pub ending: RouteEnd,
    goal: Option<Vec3>,
}

impl Route {
    pub fn towards(goal: Vec3) -> Self {
        Self { goal: Some(goal), ..Self::default() }
    }

    /// Appends a corner. Returns `None`, and changes nothing, if the route is full.
    pub fn push(&mut self, corner: Vec3) -> Option<()> {
        *self.corners.get_mut(self.count)? = corner;
        self.count += 1;
        Some(())
    }

    /// The corners that are still ahead, nearest first.
    pub fn corners(&self) -> &[Vec3] {
        &self.corners[self.passed..self.count]
    }

    /// Whether the goal has moved too far, or a partial route is nearly used up.
    pub fn needs_replan(&self, position: Vec3, goal: Vec3) -> bool {
        let is_running_out =
            matches!(self.corners(), [last] if horizontal(*last - position).length() < REPLAN_DISTANCE);
        !self.leads_to(position, goal) || (matches!(self.ending, RouteEnd::Partial) && is_running_out)
    }

    /// Drops the corners that have been reached, and says what to do next. Without a plan it heads straight for `goal`.
    pub fn follow(&mut self, nav_grid: &NavGrid, position: Vec3, goal: Vec3) -> RouteStep {
        let gap = |point: Vec3| horizontal(point - position).length();
        while let [next, after, ..] = *self.corners() {
            if gap(next) > CORNER_CUT || (gap(next) > CORNER_REACH && !nav_grid.is_walk_open(position, after)) {
                return RouteStep::Walk(next);
            }
            self.passed += 1;
        }
        let end = match (self.corners(), self.ending) {
            ([_], RouteEnd::Leap(leap)) if gap(leap.from) < TAKE_OFF_REACH && self.leads_to(position, goal) => {
                *self = Self::default();
                return RouteStep::Leap(leap);
            }
            // A goal that can be walked to directly is followed as it moves, with no new plan.
            (&[end], RouteEnd::Goal) if end != goal && nav_grid.is_walk_open(position, goal) => goal,
            (&[end], RouteEnd::Goal) if self.leads_to(position, goal) => end,
            (&[end], _) => return RouteStep::Walk(end),
            _ => return RouteStep::Walk(goal),
        };
        if gap(end) < GOAL_REACH {
            RouteStep::Arrive
        } else {
            RouteStep::Walk(end)
        }
    }

    fn leads_to(&self, position: Vec3, goal: Vec3) -> bool {
        self.goal.is_some_and(|planned| planned.distance(goal) <= (position.distance(goal) * GOAL_DRIFT).max(1.0))
    }
}
