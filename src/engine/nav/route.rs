//! The next stretch of one walker's way to a goal that may move.

use glam::Vec3;

use super::chart::Chart;
use super::leaps::Leap;
use crate::engine::geometry::level;

/// A route that would need more corners ends early, and the rest is planned on the way.
const MAX_CORNERS: usize = 12;
/// A corner counts as reached within this many metres.
const CORNER_REACH: f32 = 0.35;
/// Within this many, it is cut if the next can be seen.
const CORNER_CUT: f32 = 1.0;
/// A goal is reached within this many metres.
const GOAL_REACH: f32 = 0.9;
/// A leap may begin this many metres from its place.
const TAKE_OFF_REACH: f32 = 0.3;
/// The next stretch is due when this many metres of the present one are left.
const RUNNING_OUT: f32 = 4.0;
/// A plan still serves while its goal has moved by less than this share of the way left, or a metre.
const GOAL_DRIFT: f32 = 0.2;

/// What a walker is to do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Go straight towards a point.
    Walk(Vec3),
    /// Take off.
    Leap(Leap),
    /// Stand, since it is as near to its goal as it can get.
    Arrive,
}

/// What lies at a route's last corner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Ending {
    #[default]
    Goal,
    /// More way, which is yet to be planned.
    Onward,
    Leap(Leap),
}

/// A few corners, and how many of them are behind. It never allocates.
#[derive(Clone, Debug, Default)]
pub struct Route {
    corners: [Vec3; MAX_CORNERS],
    count: usize,
    passed: usize,
    pub(super) ending: Ending,
    goal: Option<Vec3>,
}

impl Route {
    pub(super) fn towards(goal: Vec3) -> Self {
        Self { goal: Some(goal), ..Self::default() }
    }

    /// Gives `None` if it is full, and then ends where it did.
    pub(super) fn push(&mut self, corner: Vec3) -> Option<()> {
        *self.corners.get_mut(self.count)? = corner;
        self.count += 1;
        Some(())
    }

    /// The corners that are still ahead, nearest first.
    pub fn corners(&self) -> &[Vec3] {
        &self.corners[self.passed..self.count]
    }

    /// Whether it is time for a new plan: the goal has moved, or this stretch is nearly over.
    pub fn is_due(&self, position: Vec3, goal: Vec3) -> bool {
        let is_running_out = matches!(self.corners(), [last] if level(*last - position).length() < RUNNING_OUT);
        !self.leads_to(position, goal) || (matches!(self.ending, Ending::Onward) && is_running_out)
    }

    /// Passes the corners that are reached, and says what to do next. Without a plan it heads straight for `goal`.
    pub fn follow(&mut self, chart: &Chart, position: Vec3, goal: Vec3) -> Step {
        let gap = |point: Vec3| level(point - position).length();
        while let [next, after, ..] = *self.corners() {
            if gap(next) > CORNER_CUT || (gap(next) > CORNER_REACH && !chart.is_walk_open(position, after)) {
                return Step::Walk(next);
            }
            self.passed += 1;
        }
        let end = match (self.corners(), self.ending) {
            ([_], Ending::Leap(leap)) if gap(leap.from) < TAKE_OFF_REACH && self.leads_to(position, goal) => {
                *self = Self::default();
                return Step::Leap(leap);
            }
            // A goal in plain sight is followed as it moves, with no new plan.
            (&[end], Ending::Goal) if end != goal && chart.is_walk_open(position, goal) => goal,
            (&[end], Ending::Goal) if self.leads_to(position, goal) => end,
            (&[end], _) => return Step::Walk(end),
            _ => return Step::Walk(goal),
        };
        if gap(end) < GOAL_REACH {
            Step::Arrive
        } else {
            Step::Walk(end)
        }
    }

    fn leads_to(&self, position: Vec3, goal: Vec3) -> bool {
        self.goal.is_some_and(|planned| planned.distance(goal) <= (position.distance(goal) * GOAL_DRIFT).max(1.0))
    }
}
