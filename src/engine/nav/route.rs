//! One walker's way to a goal that may move.

use glam::Vec2;

use super::{Grid, Planner};

/// A corner counts as reached within this many metres.
const CORNER_REACH: f32 = 0.5;
/// A plan still serves while its goal has moved by less than this share of the way left, or a metre.
const GOAL_DRIFT: f32 = 0.2;

/// A planned way, and how much of it is left.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The next corner is the last.
    corners: Vec<Vec2>,
    goal: Option<Vec2>,
}

impl Route {
    /// Whether the plan still leads near enough to `goal`.
    pub fn leads_to(&self, position: Vec2, goal: Vec2) -> bool {
        self.goal.is_some_and(|planned| planned.distance(goal) <= (position.distance(goal) * GOAL_DRIFT).max(1.0))
    }

    /// Plans afresh, and returns the work done as [`Planner::plan`] counts it.
    pub fn plan(&mut self, planner: &mut Planner, grid: &Grid, position: Vec2, goal: Vec2) -> u32 {
        self.goal = Some(goal);
        planner.plan(grid, position, goal, &mut self.corners)
    }

    /// Drops the plan, as after being carried far off it.
    pub fn forget(&mut self) {
        self.corners.clear();
        self.goal = None;
    }

    /// The corner to head for, or `None` once the walker is as near to its goal as the grid leads.
    pub fn next_corner(&mut self, grid: &Grid, position: Vec2) -> Option<Vec2> {
        loop {
            match self.corners[..] {
                [.., next] if next.distance(position) < CORNER_REACH => {}
                [.., after, _] if grid.is_line_open(position, after) => {}
                _ => return self.corners.last().copied(),
            }
            self.corners.pop();
        }
    }
}
