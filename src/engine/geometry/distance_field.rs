//! A signed distance field (SDF) baked on a regular grid, with trilinear sampling and sphere tracing.

use std::ops::Range;

use glam::{UVec3, Vec3};
use rayon::prelude::*;

use super::{lerp, Ray};

/// Distances are stored as `i16` millimetres, which takes half the memory of `f32` and reaches 32 m.
const MILLIMETRES_PER_METRE: f32 = 1000.0;
/// A ray has hit once it is this near a surface, in metres.
const HIT_DISTANCE: f32 = 0.01;
/// The shortest step of a ray, in metres. It bounds the work for a ray that grazes a surface.
const MIN_ADVANCE: f32 = 0.08;
/// A ray steps by this share of the sampled distance, because noisy solids make the field overstate it a little.
const ADVANCE_SHARE: f32 = 0.8;

/// A signed distance field (SDF): positive in the open, negative inside solids. Points outside the grid take the value
/// at its nearest edge.
#[derive(Clone, Debug)]
pub struct DistanceField {
    origin: Vec3,
    spacing: f32,
    points_per_metre: f32,
    size: UVec3,
    /// The grid coordinates of the last point, and of the lowest corner of the last cell.
    last_point: Vec3,
    last_cell: Vec3,
    /// The steps through `millimetres` for one point along X, and along Z.
    strides: [u32; 2],
    /// Y varies fastest, then X, then Z, so that a column is one slice.
    millimetres: Vec<i16>,
}

/// What turns one field into another of the same size. It is small if they differ in few places.
#[derive(Debug)]
pub struct FieldPatch {
    /// Stretches of points, each within one column.
    runs: Vec<Range<usize>>,
    /// The other field's distances in those stretches, end to end.
    millimetres: Vec<i16>,
}

/// A position along one axis of the grid.
#[derive(Clone, Copy)]
struct AxisPosition {
    /// What the cell's position on this axis adds to its index.
    offset: u32,
    /// How far through the cell, from 0 to 1.
    share: f32,
}

impl DistanceField {
    /// Bakes a grid of `size` points (at least 2 each way) that lie `spacing` metres apart, on all threads.
    ///
    /// `column` gets the lowest point of a vertical column, and writes that column's distances upward.
    pub fn bake(origin: Vec3, spacing: f32, size: UVec3, column: impl Fn(Vec3, &mut [f32]) + Sync) -> Self {
        Self::bake_by_row(origin, spacing, size, |_| &column)
    }

    /// Like [`Self::bake`], for work that the columns of a row can share. `start_row` gets the row's Z, and returns the
    /// function for its columns.
    pub fn bake_by_row<Column: FnMut(Vec3, &mut [f32])>(
        origin: Vec3,
        spacing: f32,
        size: UVec3,
        start_row: impl Fn(f32) -> Column + Sync,
    ) -> Self {
        assert!(size.min_element() >= 2, "a distance field needs two points each way");
        let height = size.y as usize;
        let mut millimetres = vec![0; size.element_product() as usize];
        millimetres.par_chunks_mut(size.x as usize * height).enumerate().for_each(|(z, row)| {
            let (mut column, mut distances) = (start_row(origin.z + z as f32 * spacing), vec![0.0; height]);
            for (x, stored) in row.chunks_mut(height).enumerate() {
                column(origin + Vec3::new(x as f32, 0.0, z as f32) * spacing, &mut distances);
                for (step, &distance) in stored.iter_mut().zip(&distances) {
                    *step = to_millimetres(distance);
                }
            }
        });
        Self {
            origin,
            spacing,
            points_per_metre: spacing.recip(),
            size,
            last_point: (size - 1).as_vec3(),
            last_cell: (size - 2).as_vec3(),
            strides: [size.y, size.y * size.x],
            millimetres,
        }
    }

    /// The patch that turns this field into `other`, which has the same size.
    pub fn patch_to(&self, other: &Self) -> FieldPatch {
        let height = self.size.y as usize;
        let columns = self.millimetres.chunks(height).zip(other.millimetres.chunks(height)).enumerate();
        let runs =
            Vec::from_iter(columns.filter(|(_, (own, theirs))| own != theirs).filter_map(|(index, (own, theirs))| {
                let mut changed =
                    (0..height).filter(|&step| own[step] != theirs[step]).map(|step| index * height + step);
                let first = changed.next()?;
                Some(first..changed.next_back().unwrap_or(first) + 1)
            }));
        let millimetres = Vec::from_iter(runs.iter().map(|run| &other.millimetres[run.clone()])).concat();
        FieldPatch { runs, millimetres }
    }

    /// A copy of this field with one of its patches applied.
    pub fn patched(&self, patch: &FieldPatch) -> Self {
        let (mut field, mut rest) = (self.clone(), &patch.millimetres[..]);
        for run in &patch.runs {
            field.millimetres[run.clone()].copy_from_slice(&rest[..run.len()]);
            rest = &rest[run.len()..];
        }
        field
    }

    /// How many grid points there are each way.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The world position of the first grid point.
    #[inline]
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// The distance between grid points, in metres.
    #[inline]
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    /// The world position of a point given in grid coordinates.
    pub fn position(&self, grid_point: Vec3) -> Vec3 {
        self.origin + grid_point * self.spacing
    }

    /// Every distance in millimetres, with Y varying fastest, then X, then Z.
    pub fn millimetres(&self) -> &[i16] {
        &self.millimetres
    }

    /// The distance in metres stored at one grid point, without interpolation.
    #[inline]
    pub fn at_grid_point(&self, point: UVec3) -> f32 {
        f32::from(self.millimetres[self.index(point)]) / MILLIMETRES_PER_METRE
    }

    /// Writes the stored distances of the column that is nearest to `point`, from the bottom up, in metres.
    pub fn read_column(&self, point: Vec3, distances: &mut [f32]) {
        let nearest = ((point - self.origin) * self.points_per_metre + 0.5).as_uvec3().min(self.size - 1);
        let stored = &self.millimetres[self.index(nearest.with_y(0))..][..self.size.y as usize];
        for (distance, &step) in distances.iter_mut().zip(stored) {
            *distance = f32::from(step) / MILLIMETRES_PER_METRE;
        }
    }

    /// The signed distance in metres from `point` to the nearest surface, interpolated trilinearly.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.interpolate(self.locate(point))
    }

    /// [`Self::distance`] at the point that `point_of` gives for each lane of a packet, to the last bit. Each stage is a
    /// loop of its own, so that the compiler vectorises all but the reading of memory.
    #[inline(always)]
    pub fn distances<const LANES: usize>(&self, point_of: impl Fn(usize) -> Vec3) -> [f32; LANES] {
        let (mut firsts, mut shares) = ([0; LANES], [[0.0; LANES]; 3]);
        for lane in 0..LANES {
            let [x, y, z] = self.locate(point_of(lane));
            firsts[lane] = x.offset + y.offset + z.offset;
            [shares[0][lane], shares[1][lane], shares[2][lane]] = [x.share, y.share, z.share];
        }
        let mut edges = [[0; LANES]; 4];
        for lane in 0..LANES {
            [edges[0][lane], edges[1][lane], edges[2][lane], edges[3][lane]] = self.vertical_edges(firsts[lane]);
        }
        let mut distances = [0.0; LANES];
        for lane in 0..LANES {
            let own = [edges[0][lane], edges[1][lane], edges[2][lane], edges[3][lane]];
            distances[lane] = blend(own, [shares[0][lane], shares[1][lane], shares[2][lane]]);
        }
        distances
    }

    /// [`Self::normal`] at each point of a packet, to the last bit.
    pub fn normals<const LANES: usize>(&self, points: &[Vec3; LANES]) -> [Vec3; LANES] {
        let mut slopes = [Vec3::ZERO; LANES];
        for (axis, along) in Vec3::AXES.into_iter().enumerate() {
            let reach = along * (self.spacing * 0.5);
            let high: [f32; LANES] = self.distances(|lane| points[lane] + reach);
            let low: [f32; LANES] = self.distances(|lane| points[lane] - reach);
            for lane in 0..LANES {
                slopes[lane][axis] = high[lane] - low[lane];
            }
        }
        slopes.map(|slope| slope.normalize_or(Vec3::Y))
    }

    /// The unit direction away from the nearest surface. It varies smoothly from cell to cell.
    pub fn normal(&self, point: Vec3) -> Vec3 {
        let reach = self.spacing * 0.5;
        let ([x, y, z], low, high) = (self.locate(point), self.locate(point - reach), self.locate(point + reach));
        let slopes = Vec3::new(
            self.interpolate([high[0], y, z]) - self.interpolate([low[0], y, z]),
            self.interpolate([x, high[1], z]) - self.interpolate([x, low[1], z]),
            self.interpolate([x, y, high[2]]) - self.interpolate([x, y, low[2]]),
        );
        slopes.normalize_or(Vec3::Y)
    }

    /// How far `ray` runs before it hits a surface, if it does so within `range` metres. Uses sphere tracing.
    pub fn raycast(&self, ray: &Ray, range: f32) -> Option<f32> {
        let mut travelled = 0.0;
        while travelled <= range {
            let clearance = self.distance(ray.at(travelled));
            if clearance < HIT_DISTANCE {
                return Some((travelled + clearance.min(0.0)).max(0.0));
            }
            travelled += (clearance * ADVANCE_SHARE).max(MIN_ADVANCE);
        }
        None
    }

    /// Whether there is a line of sight between two points, with nothing solid between them.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (ray, length) = Ray::between(from, to);
        self.raycast(&ray, length).is_none()
    }

    /// The first surface straight below `point`, if there is one within `range` metres.
    pub fn ground_below(&self, point: Vec3, range: f32) -> Option<Vec3> {
        let ray = Ray { origin: point, direction: Vec3::NEG_Y };
        self.raycast(&ray, range).map(|depth| ray.at(depth))
    }

    #[inline]
    fn index(&self, point: UVec3) -> usize {
        ((point.z * self.size.x + point.x) * self.size.y + point.y) as usize
    }

    /// The cell that `point` is in or nearest to, along X, Y and Z.
    #[inline(always)]
    fn locate(&self, point: Vec3) -> [AxisPosition; 3] {
        let along = |axis: usize, stride: u32| {
            let position =
                within((point[axis] - self.origin[axis]) * self.points_per_metre, 0.0, self.last_point[axis]);
            // SAFETY: `within` leaves no NaN, and nothing below 0 or above half of a `u32` count of points. The checked
            // conversion takes several times as long on x86-64.
            let cell: i32 = unsafe { within(position, 0.0, self.last_cell[axis]).to_int_unchecked() };
            AxisPosition { offset: cell as u32 * stride, share: position - cell as f32 }
        };
        [along(0, self.strides[0]), along(1, 1), along(2, self.strides[1])]
    }

    #[inline(always)]
    fn interpolate(&self, [x, y, z]: [AxisPosition; 3]) -> f32 {
        blend(self.vertical_edges(x.offset + y.offset + z.offset), [x.share, y.share, z.share])
    }

    /// The four vertical edges of the cell whose lowest corner has the index `first`. Each is read as one word, with its
    /// lower end in the lower half.
    #[inline(always)]
    fn vertical_edges(&self, first: u32) -> [i32; 4] {
        let (first, x_stride, z_stride) = (first as usize, self.strides[0] as usize, self.strides[1] as usize);
        let corners = &self.millimetres[first..first + x_stride + z_stride + 2];
        let word = |at: usize| i32::from(corners[at] as u16) | i32::from(corners[at + 1]) << 16;
        [word(0), word(z_stride), word(x_stride), word(x_stride + z_stride)]
    }
}

/// Interpolates a cell's vertical edges, at these shares of the way through it. The result is in metres.
#[inline(always)]
fn blend(words: [i32; 4], [x, y, z]: [f32; 3]) -> f32 {
    let mut edges = [0.0; 4];
    for (edge, word) in edges.iter_mut().zip(words) {
        *edge = lerp((word << 16 >> 16) as f32, (word >> 16) as f32, y);
    }
    lerp(lerp(edges[0], edges[2], x), lerp(edges[1], edges[3], x), z) / MILLIMETRES_PER_METRE
}

/// Clamps `value`, and takes NaN as `low`.
#[inline(always)]
fn within(value: f32, low: f32, high: f32) -> f32 {
    let raised = if value > low { value } else { low };
    if raised < high {
        raised
    } else {
        high
    }
}

/// Rounds as `f32::round` does, but in a form that is vectorised without SSE 4.1.
#[inline]
fn to_millimetres(metres: f32) -> i16 {
    let exact = within(metres * MILLIMETRES_PER_METRE, i16::MIN.into(), i16::MAX.into());
    // SAFETY: `within` leaves no NaN, and nothing beyond the range of an `i16`.
    unsafe { (exact + 0.5_f32.next_down().copysign(exact)).to_int_unchecked::<i32>() as i16 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn any_point_takes_the_value_at_the_nearest_place_in_the_grid() {
        let (origin, size) = (Vec3::new(-1.0, 2.0, 0.5), UVec3::new(4, 3, 5));
        let plane = |point: Vec3| point.dot(Vec3::new(1.0, -2.0, 3.0));
        let field = DistanceField::bake(origin, 0.5, size, |foot, distances| {
            (0_u8..)
                .zip(distances)
                .for_each(|(step, distance)| *distance = plane(foot + Vec3::Y * f32::from(step) / 2.0));
        });
        let mut random = Random::new(1);
        let extremes = [Vec3::MAX, Vec3::MIN, Vec3::INFINITY, Vec3::NEG_INFINITY];
        for point in (0..1_000).map(|_| origin + 0.75 + random.in_ball() * 2.0).chain(extremes) {
            let nearest = point.clamp(origin, field.position((size - 1).as_vec3()));
            assert!((field.distance(point) - plane(nearest)).abs() < 1e-4, "{point}");
        }
        assert_eq!(field.distance(Vec3::NAN), plane(origin));
    }

    #[test]
    fn a_packet_gives_exactly_what_its_points_give_one_by_one() {
        let field = DistanceField::bake(Vec3::splat(-2.0), 0.5, UVec3::new(9, 6, 8), |foot, distances| {
            for (step, distance) in (0_u8..).zip(distances) {
                *distance = (foot + Vec3::Y * f32::from(step) / 2.0).length() - 1.3;
            }
        });
        let mut random = Random::new(1);
        for _ in 0..200 {
            let points = [(); 8].map(|()| random.in_ball() * 3.0);
            assert_eq!(field.distances(|lane| points[lane]), points.map(|point| field.distance(point)));
            assert_eq!(field.normals(&points), points.map(|point| field.normal(point)));
        }
    }

    #[test]
    fn a_patch_holds_only_what_differs_and_gives_the_other_field_exactly() {
        let [flat, dented] = [0.0, 1.5].map(|radius| {
            DistanceField::bake(Vec3::ZERO, 1.0, UVec3::splat(9), |foot, distances| {
                for (height, distance) in (0_u8..).map(f32::from).zip(distances) {
                    *distance = if foot.with_y(height).distance(Vec3::splat(4.0)) < radius { -1.0 } else { height };
                }
            })
        });
        let patch = dented.patch_to(&flat);
        assert_eq!(patch.millimetres.len(), 19);
        assert_eq!(dented.patched(&patch).millimetres, flat.millimetres);
    }

    #[test]
    fn distances_are_rounded_to_the_nearest_millimetre_that_fits() {
        let halves = (-70_000..70_000).map(|halves| halves as f32 / 2_000.0);
        for metres in halves.flat_map(|metres| [metres.next_down(), metres]).chain([f32::MAX, f32::NEG_INFINITY]) {
            assert_eq!(to_millimetres(metres), (metres * MILLIMETRES_PER_METRE).round() as i16, "{metres}");
        }
    }
}
