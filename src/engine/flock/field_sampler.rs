//! Samples the distance field for a vector of fish at once.

use super::lanes::{set_lanes, Lanes};
use super::vectors::Vec3Lanes;
use crate::engine::geometry::DistanceField;

/// Added to a whole `f32` from 0 up to itself, this leaves that number in the mantissa's bits.
const MANTISSA_SHIFT: f32 = (1 << 23) as f32;

/// [`DistanceField::distance`] for each lane that is set in `mask`. The other lanes are 0.
#[inline(always)]
pub fn sample<L: Lanes>(field: &DistanceField, point: Vec3Lanes<L>, mask: u64) -> L {
    let (like, size) = (point.x, field.size());
    let grid_point = (point - Vec3Lanes::broadcast(like, field.origin())) * like.broadcast(1.0 / field.spacing());
    let (x, within_x) = split(grid_point.x, size.x);
    let (y, within_y) = split(grid_point.y, size.y);
    let (z, within_z) = split(grid_point.z, size.z);
    let (mut in_layer, mut layer) = (x.fma(like.broadcast(size.y as f32), y) + MANTISSA_SHIFT, z + MANTISSA_SHIFT);

    // Y varies fastest, so each of a cell's four vertical edges is one load of two `i16`s.
    let (x_stride, z_stride) = (size.y as usize, (size.x * size.y) as usize);
    let length = field.millimetres().len() - x_stride - z_stride;
    let from = |offset: usize| &field.millimetres()[offset..][..length];
    let columns = [from(0), from(x_stride), from(z_stride), from(x_stride + z_stride)];
    let mut edges = [like.broadcast(0.0); 4];
    for lane in set_lanes(mask) {
        let index = mantissa(*layer.lane(lane)) * z_stride + mantissa(*in_layer.lane(lane));
        for (edge, column) in edges.iter_mut().zip(columns) {
            *edge.lane(lane) =
                f32::from_bits(u32::from(column[index] as u16) | u32::from(column[index + 1] as u16) << 16);
        }
    }
    for edge in &mut edges {
        let (below, above) = edge.unpack_i16s();
        *edge = lerp(below, above, within_y);
    }
    lerp(lerp(edges[0], edges[1], within_x), lerp(edges[2], edges[3], within_x), within_z) * 0.001
}

/// Along an axis of this many grid `points`: the cell that holds a coordinate, and the place in it from 0 to 1.
#[inline(always)]
fn split<L: Lanes>(coordinate: L, points: u32) -> (L, L) {
    let clamped = coordinate.clamped(0.0, (points - 1) as f32);
    let cell = clamped.lane_floor().at_most((points - 2) as f32);
    (cell, clamped - cell)
}

#[inline(always)]
fn mantissa(shifted: f32) -> usize {
    (shifted.to_bits() & ((1 << 23) - 1)) as usize
}

#[inline(always)]
fn lerp<L: Lanes>(from: L, to: L, share: L) -> L {
    (to - from).fma(share, from)
}

#[cfg(test)]
mod tests {
    use glam::{UVec3, Vec3};

    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn a_sample_is_the_distance_that_the_field_gives_inside_its_grid_and_outside() {
        let field = DistanceField::bake(Vec3::new(-2.0, -1.0, -3.0), 0.5, UVec3::new(9, 5, 12), |foot, column| {
            for (step, distance) in column.iter_mut().enumerate() {
                *distance = (foot + Vec3::new(0.3, step as f32 * 0.5, 0.7)).length() - 2.0;
            }
        });
        let mut random = Random::new(1);
        for point in (0..2_000).map(|_| random.in_ball() * 5.0) {
            assert!((sample(&field, point.into(), 1) - field.distance(point)).abs() < 1e-5, "{point}");
        }
    }
}
