//! Plans routes on a chart: round whoever stands in the way, and pulled straight.

use glam::{IVec2, Vec2, Vec3};

use super::cells::Bounds;
use super::chart::Chart;
use super::grid::Grid;
use super::planner::{After, Leg, Planner};
use super::route::{Ending, Route};
use crate::engine::geometry::{level, Capsule};

/// A body marks the ground that is within this many metres of the height of its feet.
const MARK_DEPTH: f32 = 1.5;
/// More turns than a leg has outside a maze.
const USUAL_TURNS: usize = 128;
/// Work is counted in scans of a run. These are about what a plan's fixed part, and one mark, take in that unit.
const PLAN_WORK: u32 = 30;
const MARK_WORK: u32 = 8;

/// A body that stands still, and so blocks the cells under it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Its feet.
    pub position: Vec3,
    /// Half its width.
    pub radius: f32,
}

/// A planner, and the marks that its routes avoid. One serves any number of walkers and charts.
#[derive(Default)]
pub struct Router {
    /// The caller keeps these up to date.
    pub marks: Vec<Mark>,
    planner: Planner,
    /// The chart's cells less the marked ones, as the walker whose route is being planned sees them.
    marked: Grid,
    /// Work done outside the planner's searches.
    own_work: u32,
}

impl Router {
    /// See [`Planner::work`].
    pub fn work(&self) -> u32 {
        self.planner.work().wrapping_add(self.own_work)
    }

    /// The first stretch of a way from `position` to the spot nearest to `goal`.
    ///
    /// If marks close every way nearby, it leads through them: those who made them may yet move.
    pub fn plan(&mut self, chart: &Chart, position: Vec3, goal: Vec3) -> Route {
        self.own_work = self.own_work.wrapping_add(PLAN_WORK);
        let (first, last) = (chart.locate(position), chart.locate(goal));
        let (start, end) = (chart.point_in(first, position), chart.point_in(last, goal));
        let mut route = Route::towards(goal);
        if level(start - position).length() > chart.layout.cell {
            route.push(start);
        }
        let is_plain = chart.atlas.grid.is_line_open(chart.in_grid(start, first), chart.in_grid(end, last))
            && !self.marks.iter().any(|mark| mark.bars(start, end, chart.gait().radius));
        if is_plain || self.planner.itinerary.plan(&chart.atlas, first, last).is_none() {
            route.push(end);
        } else {
            route.ending = self.lay_out(chart, (first, start), (last, end), &mut route).unwrap_or(Ending::Onward);
        }
        route
    }

    /// Adds the corners of one leg, and of the next if only a seam lies between. Gives `None` if they do not fit.
    fn lay_out(&mut self, chart: &Chart, from: (IVec2, Vec3), to: (IVec2, Vec3), route: &mut Route) -> Option<Ending> {
        let ((mut cell, mut start), mut stage) = (from, 0);
        loop {
            let leg = self.planner.leg(&chart.atlas, cell, stage, to.0);
            let end = if leg.then == After::Arrival { to.1 } else { chart.centre(leg.end) };
            self.planner.turns.clear();
            self.planner.turns.reserve(USUAL_TURNS);
            let is_marked =
                self.stamp(chart, &leg, [start, end]) && self.planner.walk(&self.marked, cell, &leg).is_some();
            if !is_marked {
                self.planner.walk(&chart.atlas.grid, cell, &leg)?;
            }
            let grid = if is_marked { &self.marked } else { &chart.atlas.grid };
            let ends = [chart.in_grid(start, cell), chart.in_grid(end, leg.end)];
            pull_straight(grid, ends, &self.planner.turns).try_for_each(|turn| route.push(chart.centre(turn)))?;
            route.push(end)?;

            let After::Link(link) = leg.then else {
                return Some(if leg.then == After::Arrival { Ending::Goal } else { Ending::Onward });
            };
            let crossing = &chart.atlas.regions.crossings[self.planner.itinerary.stages[link].crossing];
            if let Some(leap) = chart.leap_over(crossing) {
                return Some(Ending::Leap(leap));
            }
            (cell, start, stage) = (crossing.to, chart.centre(crossing.to), link + 1);
            route.push(start)?;
        }
    }

    /// Blocks the cells of a leg's window in which the walker would touch a mark, and says whether there are any.
    fn stamp(&mut self, chart: &Chart, leg: &Leg, ends: [Vec3; 2]) -> bool {
        let mut is_copied = false;
        for mark in &self.marks {
            let middle = chart.in_grid(mark.position, leg.end);
            let reach = mark.reach(ends, chart.gait().radius) / chart.layout.cell - 0.25;
            let around = Bounds { min: (middle - reach).floor().as_ivec2(), max: (middle + reach).floor().as_ivec2() };
            if reach <= 0.0 || !around.meets(&leg.window) {
                continue;
            }
            if !std::mem::replace(&mut is_copied, true) {
                self.marked.copy_from(&chart.atlas.grid);
            }
            self.own_work = self.own_work.wrapping_add(MARK_WORK);
            for cell in around.grown(0, leg.window).cells() {
                let is_under = middle.distance_squared(cell.as_vec2() + 0.5) < reach * reach
                    && self.marked.is_open_nearby(cell)
                    && (chart.centre(cell).y - mark.position.y).abs() < MARK_DEPTH;
                if is_under {
                    self.marked.set(cell, false);
                }
            }
        }
        is_copied
    }
}

impl Mark {
    /// How near a walker of `radius` may come. It shrinks to leave both ends of a way free, and so vanishes for
    /// the walker's own mark and for one that it is making for.
    fn reach(&self, ends: [Vec3; 2], radius: f32) -> f32 {
        let [a, b] = ends.map(|end| level(end - self.position).length());
        (self.radius + radius + 0.25).min(a.min(b) - 0.3)
    }

    fn bars(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let line = Capsule { from: level(from), to: level(to), radius: 0.0 };
        let miss = line.distance(level(self.position));
        miss < self.radius + radius && miss < self.reach([from, to], radius)
    }
}

/// Of the turns of a way between two points, those without which a straight line would be blocked.
fn pull_straight<'a>(grid: &'a Grid, [start, end]: [Vec2; 2], turns: &'a [IVec2]) -> impl Iterator<Item = IVec2> + 'a {
    let mut anchor = start;
    turns.windows(2).enumerate().filter_map(move |(index, pair)| {
        let next = if index + 2 == turns.len() { end } else { pair[1].as_vec2() + 0.5 };
        (!grid.is_line_open(anchor, next)).then(|| {
            anchor = pair[0].as_vec2() + 0.5;
            pair[0]
        })
    })
}
