//! Finds the walkable surface: where a body of one size can stand in a distance field, on every floor of every column.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use crate::engine::geometry::packet::{pack, LANES};
use crate::engine::geometry::DistanceField;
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
        self.clearances(field, &[feet], lowest)[0]
    }

    #[inline(always)]
    fn clearances<const N: usize>(&self, field: &DistanceField, feet: &[Vec3; N], lowest: f32) -> [f32; N] {
        let axis = (self.height - 2.0 * self.radius - lowest).max(0.0);
        let (gaps, mut least) = ((axis / self.radius).ceil(), [f32::MAX; N]);
        for index in 0..(gaps as u32).saturating_add(1) {
            let lift = Vec3::Y * (self.radius + lowest + axis * index as f32 / gaps.max(1.0));
            for (least, distance) in least.iter_mut().zip(field.distances::<N>(|lane| feet[lane] + lift)) {
                *least = least.min(distance - self.radius);
            }
        }
        least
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
        let is_gentle = || {
            let (from, to) = (self.point(a.min(b)), self.point(a.max(b)));
            // Four lanes fill a vector.
            let between = [0.25, 0.5, 0.75, 0.75].map(|share| from.lerp(to, share) + Vec3::Y * self.profile.radius);
            self.field.normals(&between).iter().all(|normal| normal.y >= self.min_normal_y)
        };
        rise <= self.max_step && (rise < self.max_step * 0.25 || is_gentle())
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

/// The body's bottom sphere on its way down a packet of columns in one row.
struct Probe {
    /// The columns' X in metres.
    x: [f32; LANES],
    /// The height of the feet.
    heights: [f32; LANES],
    /// From the sphere to the nearest solid, in metres; negative where they overlap.
    gaps: [f32; LANES],
}

/// A stretch of a column in which the body meets the ground.
#[derive(Clone, Copy)]
struct Contact {
    column: IVec2,
    /// The heights of the feet at which the body is free, and at which it is not.
    above: f32,
    below: f32,
}

/// Each place in a row at which the body can stand: column by column, from the top down.
fn footholds_in_row(
    field: &DistanceField,
    nav_bounds: NavBounds,
    layout: GridLayout,
    profile: WalkerProfile,
    row: i32,
) -> Vec<Foothold> {
    let (min_normal_y, mut footholds) = (libm::cosf(profile.slope), Vec::new());
    for contacts in find_contacts(field, nav_bounds, layout, profile, row).chunks(LANES) {
        let mut feet = pack(contacts, |contact| layout.point(contact.column, contact.above));
        let mut below = pack(contacts, |contact| contact.below);
        for _ in 0..BISECTIONS {
            let middle = |lane: usize| (feet[lane].y + below[lane]) / 2.0;
            let distances: [f32; LANES] = field.distances(|lane| feet[lane].with_y(middle(lane) + profile.radius));
            for ((feet, below), distance) in feet.iter_mut().zip(&mut below).zip(distances) {
                let (middle, is_free) = ((feet.y + *below) / 2.0, distance > profile.radius);
                feet.y = select_unpredictable(is_free, middle, feet.y);
                *below = select_unpredictable(is_free, *below, middle);
            }
        }
        let normals = field.normals(&feet.map(|feet| feet + Vec3::Y * profile.radius));
        let clearances = profile.clearances(field, &feet, KNEE_HEIGHT);
        for (lane, contact) in contacts.iter().enumerate() {
            if normals[lane].y >= min_normal_y && clearances[lane] >= MIN_CLEARANCE {
                footholds.push(Foothold { column: contact.column, height: feet[lane].y, area: usize::MAX });
            }
        }
    }
    footholds.sort_by_key(|foothold| foothold.column.x);
    footholds
}

/// Lowers the body's bottom sphere down each column of a row, through any rock, and notes each time that it touches.
///
/// The sphere has the body's radius, so a wide body is kept from walls and out of cracks with no further work. The
/// packets advance together, since each reading in one must wait for the last, and the processor overlaps them.
fn find_contacts(
    field: &DistanceField,
    nav_bounds: NavBounds,
    layout: GridLayout,
    profile: WalkerProfile,
    row: i32,
) -> Vec<Contact> {
    let columns = (0..=layout.columns.max.x).map(|x| IVec2::new(x, row));
    let columns = Vec::from_iter(columns.filter(|&column| layout.point(column, 0.0).length() < nav_bounds.radius));
    let z = layout.point(IVec2::new(0, row), 0.0).z;
    let gaps_at = |x: &[f32; LANES], heights: &[f32; LANES]| {
        let distances = field.distances(|lane| Vec3::new(x[lane], heights[lane] + profile.radius, z));
        distances.map(|distance| distance - profile.radius)
    };
    let mut probes = Vec::from_iter(columns.chunks(LANES).map(|columns| {
        let (x, heights) = (pack(columns, |&at| layout.point(at, 0.0).x), [nav_bounds.top - profile.height; LANES]);
        (columns, Probe { x, heights, gaps: gaps_at(&x, &heights) })
    }));
    let mut contacts = Vec::new();
    while !probes.is_empty() {
        probes.retain_mut(|(columns, probe)| {
            let heights: [f32; LANES] =
                from_fn(|lane| probe.heights[lane] - (probe.gaps[lane].abs() * 0.8).max(MIN_ADVANCE));
            let gaps = gaps_at(&probe.x, &heights);
            let touches = |lane: usize| {
                (probe.heights[lane] > nav_bounds.bottom) & (probe.gaps[lane] > 0.0) & (gaps[lane] <= 0.0)
            };
            if (0..LANES).fold(false, |any, lane| any | touches(lane)) {
                for (lane, &column) in columns.iter().enumerate().filter(|&(lane, _)| touches(lane)) {
                    contacts.push(Contact { column, above: probe.heights[lane], below: heights[lane] });
                }
            }
            (probe.heights, probe.gaps) = (heights, gaps);
            heights.iter().fold(false, |any, &height| any | (height > nav_bounds.bottom))
        });
    }
    contacts
}
