//! Where a body of one size can stand in a distance field, on every floor of every column.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::cells::{Bounds, SIDES};
use crate::engine::geometry::DistanceField;

/// Metres of room that a body keeps from walls and ceilings.
const SPARE_ROOM: f32 = 0.15;
/// Walls are felt from this far above the ground, where the steepest ground is already more than `SPARE_ROOM` away.
const KNEE: f32 = 0.35;
/// The shortest advance down a column, in metres.
const MIN_ADVANCE: f32 = 0.15;
/// Between two cells the ground may be this many radians steeper than a gait allows at either.
const SLOPE_MARGIN: f32 = 0.07;

/// What decides where a walker can go. It is an upright capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// Half its width.
    pub radius: f32,
    /// From its feet to its top.
    pub height: f32,
    /// The steepest ground that it walks on, in radians. At most 50°.
    pub slope: f32,
    /// How many metres it leaps up or down. With 0 it never leaves the ground.
    pub leap: f32,
}

impl Gait {
    /// The least gap between rock and its body from `lowest` metres above the middle of its foot upward.
    pub(super) fn room(&self, field: &DistanceField, feet: Vec3, lowest: f32) -> f32 {
        let axis = (self.height - 2.0 * self.radius - lowest).max(0.0);
        let gaps = (axis / self.radius).ceil();
        let ball = |index: u32| feet + Vec3::Y * (self.radius + lowest + axis * index as f32 / gaps.max(1.0));
        (0..=gaps as u32).map(|index| field.distance(ball(index))).fold(f32::MAX, f32::min) - self.radius
    }
}

/// The upright cylinder about the origin that bodies stay in.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// From its axis to its wall.
    pub radius: f32,
    /// Nothing stands below this height.
    pub bottom: f32,
    /// Nothing reaches above this height.
    pub top: f32,
}

/// How columns of cells lie in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub origin: Vec2,
    /// In metres.
    pub cell: f32,
    pub columns: Bounds,
}

impl Layout {
    pub fn covering(extent: Extent, cell: f32) -> Self {
        let last = IVec2::splat((extent.radius * 2.0 / cell) as i32);
        Self { origin: Vec2::splat(-extent.radius), cell, columns: Bounds { min: IVec2::ZERO, max: last } }
    }

    /// The middle of a column, at a height.
    pub fn point(&self, column: IVec2, height: f32) -> Vec3 {
        let place = self.origin + (column.as_vec2() + 0.5) * self.cell;
        Vec3::new(place.x, height, place.y)
    }

    /// Where a point lies, in cells.
    pub fn in_cells(&self, point: Vec3) -> Vec2 {
        (Vec2::new(point.x, point.z) - self.origin) / self.cell
    }
}

/// One place to stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foothold {
    pub column: IVec2,
    /// Of the feet.
    pub height: f32,
    /// Footholds with the same area can be walked between. Area 0 is the largest.
    pub area: usize,
}

pub(super) struct Survey<'a> {
    pub layout: Layout,
    pub footholds: Vec<Foothold>,
    /// The footholds of each area, largest first.
    pub areas: Vec<Vec<usize>>,
    by_column: Vec<Range<usize>>,
    /// The most that neighbouring footholds differ in height.
    max_step: f32,
    field: &'a DistanceField,
    gait: Gait,
}

impl<'a> Survey<'a> {
    pub fn new(field: &'a DistanceField, extent: Extent, layout: Layout, gait: Gait) -> Self {
        let columns = (0..layout.columns.area()).into_par_iter().map(|index| layout.columns.cell(index));
        let footholds: Vec<Foothold> = columns
            .flat_map_iter(|column| {
                let top = layout.point(column, extent.top - gait.height);
                let heights =
                    (top.with_y(0.0).length() < extent.radius).then(|| sound(field, top, extent.bottom, gait));
                heights.into_iter().flatten().map(move |height| Foothold { column, height, area: usize::MAX })
            })
            .collect();
        let mut by_column = vec![0..0; layout.columns.area()];
        for (index, foothold) in footholds.iter().enumerate() {
            let range = &mut by_column[layout.columns.index(foothold.column)];
            *range = index - range.len()..index + 1;
        }
        let max_step = layout.cell * libm::tanf(gait.slope + SLOPE_MARGIN);
        let mut survey = Self { layout, footholds, areas: Vec::new(), by_column, max_step, field, gait };
        survey.find_areas();
        survey
    }

    pub fn in_column(&self, column: IVec2) -> Range<usize> {
        let columns = &self.layout.columns;
        if columns.contains(column) {
            self.by_column[columns.index(column)].clone()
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
            let foot = self.point(a.min(b)).lerp(self.point(a.max(b)), share) + Vec3::Y * self.gait.radius;
            self.field.normal(foot).y >= libm::cosf(self.gait.slope + SLOPE_MARGIN)
        };
        rise <= self.max_step && (rise < self.max_step * 0.25 || [0.25, 0.5, 0.75].into_iter().all(is_gentle))
    }

    /// The foothold that one step leads to.
    pub fn step(&self, from: usize, step: IVec2) -> Option<usize> {
        self.in_column(self.footholds[from].column + step).find(|&to| self.are_level(from, to))
    }

    pub fn neighbours(&self, from: usize) -> impl Iterator<Item = usize> + '_ {
        SIDES.into_iter().filter_map(move |step| self.step(from, step))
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

/// Lowers the body's foot down a column, through rock and all, and gives each height at which it can stand.
///
/// The foot is a ball of the body's radius, so a wide body is kept from walls and out of cracks with no further work.
fn sound(field: &DistanceField, top: Vec3, bottom: f32, gait: Gait) -> impl Iterator<Item = f32> + '_ {
    let gap = move |height: f32| field.distance(top.with_y(height + gait.radius)) - gait.radius;
    let least_upward = libm::cosf(gait.slope);
    let (mut height, mut last_gap) = (top.y, gap(top.y));
    std::iter::from_fn(move || {
        while height > bottom {
            let (mut above, was_free) = (height, last_gap > 0.0);
            height -= (last_gap.abs() * 0.8).max(MIN_ADVANCE);
            last_gap = gap(height);
            if was_free && last_gap <= 0.0 {
                let mut below = height;
                for _ in 0..5 {
                    let middle = (above + below) / 2.0;
                    *(if gap(middle) > 0.0 { &mut above } else { &mut below }) = middle;
                }
                let feet = top.with_y(above);
                let is_flat = field.normal(feet + Vec3::Y * gait.radius).y >= least_upward;
                if is_flat && gait.room(field, feet, KNEE) >= SPARE_ROOM {
                    return Some(above);
                }
            }
        }
        None
    })
}
