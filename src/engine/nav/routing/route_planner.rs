//! The path query that the game makes: HPA* to the goal, of which only the first segment is refined, round standing
//! bodies, and then string-pulled.

use glam::{IVec2, Vec2, Vec3};

use super::route::{Route, RouteEnd};
use crate::engine::geometry::{horizontal, Capsule};
use crate::engine::nav::grid_search::bit_grid::BitGrid;
use crate::engine::nav::grid_search::cells::CellRect;
use crate::engine::nav::hpa::planner::{HpaPlanner, PathSegment, SegmentEnd};
use crate::engine::nav::walkable::nav_grid::NavGrid;
use crate::engine::profile;

/// An obstacle blocks the ground that is within this many metres of the height of its feet.
const OBSTACLE_DEPTH: f32 = 1.5;
/// Memory is reserved for this many turns, which is more than a segment has outside a maze.
const RESERVED_TURNS: usize = 128;
/// A plan's fixed cost, in the unit of [`HpaPlanner::work`]. `OBSTACLE_WORK` is that of stamping one obstacle.
const PLAN_WORK: u32 = 30;
const OBSTACLE_WORK: u32 = 8;

/// A temporary obstacle: a body that stands still, and so blocks the cells under it.
#[derive(Clone, Copy, Debug)]
pub struct TempObstacle {
    /// The position of the body's feet.
    pub position: Vec3,
    /// In metres.
    pub radius: f32,
}

/// Plans routes round temporary obstacles. One serves any number of walkers and grids.
#[derive(Default)]
pub struct RoutePlanner {
    /// The bodies to plan round. The caller keeps them up to date.
    pub obstacles: Vec<TempObstacle>,
    planner: HpaPlanner,
    /// A copy of the navigation grid's cells with the obstacles blocked, for the route that is being planned.
    stamped: BitGrid,
    /// Work done outside the planner's searches.
    own_work: u32,
}

impl RoutePlanner {
    /// A deterministic count of the work done, in the unit of [`HpaPlanner::work`]. It wraps round.
    pub fn work(&self) -> u32 {
        self.planner.work().wrapping_add(self.own_work)
    }

    /// The first part of a path from `position` to the walkable place nearest to `goal`.
    ///
    /// If obstacles close every path nearby, the route leads through them, since those bodies may yet move.
    pub fn plan(&mut self, nav_grid: &NavGrid, position: Vec3, goal: Vec3) -> Route {
        profile::scope!("plan route");
        self.own_work = self.own_work.wrapping_add(PLAN_WORK);
        let (first, last) = (nav_grid.locate(position), nav_grid.locate(goal));
        let (start, end) = (nav_grid.point_in(first, position), nav_grid.point_in(last, goal));
        let mut route = Route::towards(goal);
        if horizontal(start - position).length() > nav_grid.layout.cell {
            route.push(start);
        }
        let is_direct = nav_grid.graph.grid.is_line_open(nav_grid.in_grid(start, first), nav_grid.in_grid(end, last))
            && !self.obstacles.iter().any(|obstacle| obstacle.blocks_line(start, end, nav_grid.profile().radius));
        if is_direct || self.planner.abstract_search.plan(&nav_grid.graph, first, last).is_none() {
            route.push(end);
        } else {
            route.ending =
                self.add_corners(nav_grid, (first, start), (last, end), &mut route).unwrap_or(RouteEnd::Partial);
        }
        route
    }

    /// Adds the corners of one segment, and of the next if only a seam lies between. Returns `None` if they do not fit.
    fn add_corners(
        &mut self,
        nav_grid: &NavGrid,
        from: (IVec2, Vec3),
        to: (IVec2, Vec3),
        route: &mut Route,
    ) -> Option<RouteEnd> {
        let ((mut cell, mut start), mut step) = (from, 0);
        loop {
            let segment = self.planner.segment(&nav_grid.graph, cell, step, to.0);
            let end = if segment.then == SegmentEnd::Arrival { to.1 } else { nav_grid.centre(segment.end) };
            self.planner.turns.clear();
            self.planner.turns.reserve(RESERVED_TURNS);
            let is_stamped = self.stamp_obstacles(nav_grid, &segment, [start, end])
                && self.planner.refine(&self.stamped, cell, &segment).is_some();
            if !is_stamped {
                self.planner.refine(&nav_grid.graph.grid, cell, &segment)?;
            }
            let grid = if is_stamped { &self.stamped } else { &nav_grid.graph.grid };
            let ends = [nav_grid.in_grid(start, cell), nav_grid.in_grid(end, segment.end)];
            string_pull(grid, ends, &self.planner.turns).try_for_each(|turn| route.push(nav_grid.centre(turn)))?;
            route.push(end)?;

            let SegmentEnd::Link(link) = segment.then else {
                return Some(if segment.then == SegmentEnd::Arrival { RouteEnd::Goal } else { RouteEnd::Partial });
            };
            let portal = &nav_grid.graph.clusters.portals[self.planner.abstract_search.steps[link].portal];
            if let Some(leap) = nav_grid.leap_at(portal) {
                return Some(RouteEnd::Leap(leap));
            }
            (cell, start, step) = (portal.to, nav_grid.centre(portal.to), link + 1);
            route.push(start)?;
        }
    }

    /// Blocks the cells of a segment's window in which the walker would touch an obstacle. Returns whether any obstacle
    /// is that near.
    fn stamp_obstacles(&mut self, nav_grid: &NavGrid, segment: &PathSegment, ends: [Vec3; 2]) -> bool {
        let mut is_copied = false;
        for obstacle in &self.obstacles {
            let centre = nav_grid.in_grid(obstacle.position, segment.end);
            let reach = obstacle.blocked_radius(ends, nav_grid.profile().radius) / nav_grid.layout.cell - 0.25;
            let around =
                CellRect { min: (centre - reach).floor().as_ivec2(), max: (centre + reach).floor().as_ivec2() };
            if reach <= 0.0 || !around.intersects(&segment.window) {
                continue;
            }
            if !std::mem::replace(&mut is_copied, true) {
                self.stamped.copy_from(&nav_grid.graph.grid);
            }
            self.own_work = self.own_work.wrapping_add(OBSTACLE_WORK);
            for cell in around.grown(0, segment.window).cells() {
                let is_under = centre.distance_squared(cell.as_vec2() + 0.5) < reach * reach
                    && self.stamped.is_open_padded(cell)
                    && (nav_grid.centre(cell).y - obstacle.position.y).abs() < OBSTACLE_DEPTH;
                if is_under {
                    self.stamped.set(cell, false);
                }
            }
        }
        is_copied
    }
}

impl TempObstacle {
    /// How near a walker of `radius` may come. It shrinks to leave both ends of a path free, and so vanishes for the
    /// walker's own body and for one that it is heading for.
    fn blocked_radius(&self, ends: [Vec3; 2], radius: f32) -> f32 {
        let [a, b] = ends.map(|end| horizontal(end - self.position).length());
        (self.radius + radius + 0.25).min(a.min(b) - 0.3)
    }

    fn blocks_line(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let line = Capsule { from: horizontal(from), to: horizontal(to), radius: 0.0 };
        let miss = line.distance(horizontal(self.position));
        miss < self.radius + radius && miss < self.blocked_radius([from, to], radius)
    }
}

/// String pulling: of the turns of a path between two points, keeps those without which a straight line would be
/// blocked.
fn string_pull<'a>(grid: &'a BitGrid, [start, end]: [Vec2; 2], turns: &'a [IVec2]) -> impl Iterator<Item = IVec2> + 'a {
    let mut anchor = start;
    turns.windows(2).enumerate().filter_map(move |(index, pair)| {
        let next = if index + 2 == turns.len() { end } else { pair[1].as_vec2() + 0.5 };
        (!grid.is_line_open(anchor, next)).then(|| {
            anchor = pair[0].as_vec2() + 0.5;
            pair[0]
        })
    })
}
