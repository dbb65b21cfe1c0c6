//! Finds the walkable surface: where a body of one size can stand in a distance field, on every floor of every column.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use crate::engine::geometry::{DistanceField, VerticalLine};
use crate::engine::nav::grid_search::cells::{CellRect, SIDES};

/// The gap in metres that a body keeps from walls and ceilings.
const MIN_CLEARANCE: f32 = 0.15;
/// Clearance is measured from this many metres above the ground, where even the steepest ground is more than
/// `MIN_CLEARANCE` away.
const KNEE_HEIGHT: f32 = 0.35;
/// The shortest advance down a column, in metres.
const MIN_ADVANCE: f32 = 0.15;
/// How often the stretch in which the ground lies is halved.
const BISECTIONS: u32 = 5;
/// Between two cells the ground may be this many radians steeper than the walker's `slope` allows at either.
const SLOPE_MARGIN: f32 = 0.07;

/// The size and abilities that decide where a walker can go. The walker is an upright capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkerProfile {
    /// In metres.
    pub radius: f32,
    /// From the feet to the top, in metres.
    pub height: f32,
    /// The steepest ground that the walker can walk on, in radians. At most 50°.
    pub slope: f32,
    /// How many metres the walker can leap up or down. With 0 it never leaves the ground.
    pub leap: f32,
}

impl WalkerProfile {
    /// The least gap between rock and the body, from `lowest` metres above the centre of its bottom sphere upward.
    pub fn clearance(&self, field: &DistanceField, feet: Vec3, lowest: f32) -> f32 {
        let axis = (self.height - 2.0 * self.radius - lowest).max(0.0);
        let gaps = (axis / self.radius).ceil();
        let ball = |index: u32| feet + Vec3::Y * (self.radius + lowest + axis * index as f32 / gaps.max(1.0));
        (0..=gaps as u32).map(|index| field.distance(ball(index))).fold(f32::MAX, f32::min) - self.radius
    }
}

/// The upright cylinder about the origin that bodies stay in.
#[derive(Clone, Copy, Debug)]
pub struct NavBounds {
    /// From the cylinder's axis to its wall, in metres.
    pub radius: f32,
    /// Nothing stands below this height.
    pub bottom: f32,
    /// Nothing reaches above this height.
    pub top: f32,
}

/// Maps the grid's columns to world positions.
#[derive(Clone, Copy, Debug)]
pub struct GridLayout {
    pub origin: Vec2,
    /// The width of a cell, in metres.
    pub cell: f32,
    pub columns: CellRect,
}

impl GridLayout {
    pub fn covering(nav_bounds: NavBounds, cell: f32) -> Self {
        let last = IVec2::splat((nav_bounds.radius * 2.0 / cell) as i32);
        Self { origin: Vec2::splat(-nav_bounds.radius), cell, columns: CellRect { min: IVec2::ZERO, max: last } }
    }

    /// The centre of a column, at a height.
    pub fn point(&self, column: IVec2, height: f32) -> Vec3 {
        let place = self.origin + (column.as_vec2() + 0.5) * self.cell;
        Vec3::new(place.x, height, place.y)
    }

    /// A point's horizontal position in grid coordinates.
    pub fn in_cells(&self, point: Vec3) -> Vec2 {
        (Vec2::new(point.x, point.z) - self.origin) / self.cell
    }
}

/// One place to stand: a column, and a height in it.
#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub column: IVec2,
    /// The height of the feet, in metres.
    pub height: f32,
    /// The connected area that the foothold belongs to. Area 0 is the largest.
    pub area: usize,
}

pub struct WalkableSurface<'a> {
    pub layout: GridLayout,
    pub footholds: Vec<Foothold>,
    /// The footholds of each area, largest first.
    pub areas: Vec<Vec<usize>>,
    by_column: Vec<Range<u32>>,
    /// The most that neighbouring footholds may differ in height, in metres.
    max_step: f32,
    /// The least upward component of the ground's normal between neighbouring footholds.
    min_normal_y: f32,
    /// For each foothold, where a step towards each of [`SIDES`] leads.
    side_steps: Vec<[Option<u32>; 4]>,
    field: &'a DistanceField,
    profile: WalkerProfile,
}

impl<'a> WalkableSurface<'a> {
    pub fn new(field: &'a DistanceField, nav_bounds: NavBounds, layout: GridLayout, profile: WalkerProfile) -> Self {
        let rows = (0..=layout.columns.max.y).into_par_iter();
        let rows: Vec<_> = rows.map(|row| footholds_in_row(field, nav_bounds, layout, profile, row)).collect();
        let mut footholds: Vec<Foothold> = Vec::with_capacity(rows.iter().map(Vec::len).sum());
        rows.into_iter().for_each(|row| footholds.extend(row));
        let mut by_column = vec![0..0_u32; layout.columns.area()];
        for (index, foothold) in (0_u32..).zip(&footholds) {
            let range = &mut by_column[layout.columns.index(foothold.column)];
            *range = index - (range.end - range.start)..index + 1;
        }
        let max_step = layout.cell * libm::tanf(profile.slope + SLOPE_MARGIN);
        let (min_normal_y, areas, side_steps) = (libm::cosf(profile.slope + SLOPE_MARGIN), Vec::new(), Vec::new());
        let mut surface =
            Self { layout, footholds, areas, by_column, max_step, min_normal_y, side_steps, field, profile };
        surface.find_side_steps();
        surface.find_areas();
        surface
    }

    #[inline]
    pub fn in_column(&self, column: IVec2) -> Range<usize> {
        let columns = &self.layout.columns;
        if columns.contains(column) {
            let range = &self.by_column[columns.index(column)];
            range.start as usize..range.end as usize
        } else {
            0..0
        }
    }

    pub fn point(&self, foothold: usize) -> Vec3 {
        self.layout.point(self.footholds[foothold].column, self.footholds[foothold].height)
    }

    /// Whether footholds in neighbouring columns are level enough to step between.
    pub fn are_level(&self, a: usize, b: usize) -> bool {
        let rise = (self.footholds[a].height - self.footholds[b].height).abs();
        // Two gentle footholds can have the steep side of a ledge between them.
        let is_gentle = |share: f32| {
            let foot = self.point(a.min(b)).lerp(self.point(a.max(b)), share) + Vec3::Y * self.profile.radius;
            self.field.normal(foot).y >= self.min_normal_y
        };
        rise <= self.max_step && (rise < self.max_step * 0.25 || [0.25, 0.5, 0.75].into_iter().all(is_gentle))
    }

    /// The foothold that one step leads to.
    #[inline]
    pub fn step(&self, from: usize, step: IVec2) -> Option<usize> {
        match SIDES.iter().position(|&side| side == step) {
            Some(side) => self.side_steps[from][side].map(|to| to as usize),
            None => self.in_column(self.footholds[from].column + step).find(|&to| self.are_level(from, to)),
        }
    }

    pub fn neighbours(&self, from: usize) -> impl Iterator<Item = usize> + '_ {
        self.side_steps[from].iter().flatten().map(|&to| to as usize)
    }

    /// Tests each pair of footholds that share a side once, since on a slope that reads the field many times.
    fn find_side_steps(&mut self) {
        let mut side_steps = vec![[None; 4]; self.footholds.len()];
        for (from, foothold) in self.footholds.iter().enumerate() {
            // Each even side is followed by its opposite.
            for side in [0, 2] {
                for to in self.in_column(foothold.column + SIDES[side]).filter(|&to| self.are_level(from, to)) {
                    side_steps[from][side].get_or_insert(to as u32);
                    side_steps[to][side + 1].get_or_insert(from as u32);
                }
            }
        }
        self.side_steps = side_steps;
    }

    fn find_areas(&mut self) {
        let mut is_taken = vec![false; self.footholds.len()];
        for seed in 0..is_taken.len() {
            if std::mem::replace(&mut is_taken[seed], true) {
                continue;
            }
            let (mut area, mut next) = (vec![seed], 0);
            while let Some(&foothold) = area.get(next) {
                area.extend(self.neighbours(foothold).filter(|&other| !std::mem::replace(&mut is_taken[other], true)));
                next += 1;
            }
            self.areas.push(area);
        }
        self.areas.sort_by_key(|area| std::cmp::Reverse(area.len()));
        for (number, area) in self.areas.iter().enumerate() {
            area.iter().for_each(|&foothold| self.footholds[foothold].area = number);
        }
    }
}

/// The body's bottom sphere on its way down one column.
#[derive(Clone, Copy)]
struct Probe {
    column: IVec2,
    line: VerticalLine,
    /// The height of the feet.
    height: f32,
    /// From the sphere to the nearest solid, in metres; negative where they overlap.
    gap: f32,
}

/// Lowers the body's bottom sphere down each column of a row, through any rock, and returns each place at which it can
/// stand: column by column, from the top down.
///
/// The sphere has the body's radius, so a wide body is kept from walls and out of cracks with no further work. The
/// columns advance together, since each reading in one column must wait for the last, and the processor overlaps them.
fn footholds_in_row(
    field: &DistanceField,
    nav_bounds: NavBounds,
    layout: GridLayout,
    profile: WalkerProfile,
    row: i32,
) -> Vec<Foothold> {
    let gap_at = |line: &VerticalLine, height: f32| field.distance_on(line, height + profile.radius) - profile.radius;
    let columns = (0..=layout.columns.max.x).map(|x| IVec2::new(x, row));
    let mut probes = Vec::from_iter(columns.filter_map(|column| {
        let feet = layout.point(column, nav_bounds.top - profile.height);
        let line = (feet.with_y(0.0).length() < nav_bounds.radius).then(|| field.vertical_line(feet))?;
        Some(Probe { column, line, height: feet.y, gap: gap_at(&line, feet.y) })
    }));
    // Each is a probe that is still free, and a height below it at which it is not.
    let mut contacts = Vec::new();
    while probes.iter().any(|probe| probe.height > nav_bounds.bottom) {
        for probe in probes.iter_mut().filter(|probe| probe.height > nav_bounds.bottom) {
            let height = probe.height - (probe.gap.abs() * 0.8).max(MIN_ADVANCE);
            let gap = gap_at(&probe.line, height);
            if (probe.gap > 0.0) & (gap <= 0.0) {
                contacts.push((*probe, height));
            }
            (probe.height, probe.gap) = (height, gap);
        }
    }
    for _ in 0..BISECTIONS {
        for (probe, below) in &mut contacts {
            let middle = (probe.height + *below) / 2.0;
            // Indexing, since a branch would be mispredicted half the time.
            let mut ends = [*below, probe.height];
            ends[usize::from(gap_at(&probe.line, middle) > 0.0)] = middle;
            [*below, probe.height] = ends;
        }
    }
    let min_normal_y = libm::cosf(profile.slope);
    let mut footholds = Vec::from_iter(contacts.iter().filter_map(|&(Probe { column, height, .. }, _)| {
        let feet = layout.point(column, height);
        let is_flat = field.normal(feet + Vec3::Y * profile.radius).y >= min_normal_y;
        let fits = is_flat && profile.clearance(field, feet, KNEE_HEIGHT) >= MIN_CLEARANCE;
        fits.then_some(Foothold { column, height, area: usize::MAX })
    }));
    footholds.sort_by_key(|foothold| foothold.column.x);
    footholds
}
