//! The forms that sweep an outline along a path: plates, lofts, lathes and hoses, at any level of detail.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4};

use super::definition::Coordinates;
use super::mesher::PrimitiveMesher;
use super::skin::{skin, SkinRing};
use crate::engine::geometry::lerp;
use crate::view::draw::lod::simplify_line;
use crate::view::draw::mesh_builder::{direction_around_y, MeshBuilder};

/// The straight lengths between two of a hose's points, at the finest.
const HOSE_STEPS: usize = 3;
/// A curved plate's rim reaches in to this fraction of its radius.
const RIM_RADIUS: f32 = 0.86;

/// The cross-section of a loft.
#[derive(Clone, Copy)]
pub struct LoftSection {
    pub sides: usize,
    pub square: f32,
    /// In degrees.
    pub arc: Option<[f32; 2]>,
}

impl LoftSection {
    /// A point of a superellipse, at an angle from +Y towards +X.
    fn point(&self, angle: f32) -> Vec2 {
        Vec2::from(angle.sin_cos()).map(|part| part.signum() * part.abs().powf(1.0 - self.square * 0.9))
    }

    fn corners(&self, sides: usize) -> Vec<Vec2> {
        let Some([from, to]) = self.arc.map(|arc| arc.map(f32::to_radians)) else {
            return (0..sides).map(|corner| self.point((corner as f32 + 0.5) / sides as f32 * TAU)).collect();
        };
        let rim = |angle: f32, outward: f32| self.point(angle + outward.signum() * 0.05) * RIM_RADIUS;
        let outside = (0..=sides).map(|corner| self.point(lerp(from, to, corner as f32 / sides as f32)));
        [rim(from, from - to)].into_iter().chain(outside).chain([rim(to, to - from)]).collect()
    }
}

impl PrimitiveMesher {
    pub(super) fn plate(&self, outline: &[[f32; 2]], thickness: f32, bevel: f32, crown: f32) -> MeshBuilder {
        let all = Vec::from_iter(outline.iter().chain(&outline[..1]).map(|&[x, y]| Vec4::new(x, y, 0.0, 0.0)));
        let kept = Some(self.simplified(&all)).filter(|kept| kept.len() > 3).unwrap_or((0..all.len()).collect());
        let corners = Vec::from_iter(kept[1..].iter().map(|&corner| Vec2::from(outline[corner % outline.len()])));
        let (count, middle) =
            (corners.len(), outline.iter().map(|&at| Vec2::from(at)).sum::<Vec2>() / outline.len() as f32);
        let side = |corner: usize| (corners[(corner + 1) % count] - corners[corner % count]).normalize_or_zero();
        let winding = (0..count).map(|at| corners[at].perp_dot(corners[(at + 1) % count])).sum::<f32>().signum();
        let is_convex = (0..count).all(|at| side(at).perp_dot(side(at + 1)) * winding > -1e-4);
        let ring = |inset: f32, z: f32| {
            let mitred = |at: usize| {
                let [before, after] = [at + count - 1, at].map(|at| side(at).perp() * winding);
                (corners[at] + (before + after) / (1.0 + before.dot(after)).max(0.5) * inset).extend(z)
            };
            SkinRing { corners: (0..count).map(mitred).collect(), share: 0.0 }
        };
        let point = |z: f32| SkinRing { corners: vec![middle.extend(z); count], share: 0.0 };

        let (back, mut rings) = (thickness / 2.0, Vec::new());
        rings.extend((!is_convex).then(|| point(back)));
        rings.push(ring(0.0, back));
        let bevel = if bevel < self.tolerance { 0.0 } else { bevel };
        rings.extend((bevel > 0.0 && thickness > bevel * 1.5).then(|| ring(0.0, bevel - back)));
        rings.push(ring(bevel, -back));
        rings.extend((crown > self.tolerance || !is_convex).then(|| point(-back - crown)));
        skin(&rings, &self.coat, false)
    }

    /// A loft along Z. Each of `sections` is z, width, height and y.
    pub(super) fn loft(&self, sections: &[[f32; 4]], form: LoftSection, bevel: f32, is_smooth: bool) -> MeshBuilder {
        let halved = |&section: &[f32; 4]| Vec4::from(section) * Vec4::new(1.0, 0.5, 0.5, 1.0);
        let all = Vec::from_iter(sections.iter().map(halved));
        let kept = self.simplified(&all);
        // A curved plate keeps its place on the hull beneath it.
        let swell = if form.arc.is_some() { 1.0 } else { profile_swell(&all, &kept) };
        let mut path = Vec::from_iter(kept.into_iter().map(|at| all[at] * Vec4::new(1.0, swell, swell, 1.0)));
        if bevel > self.tolerance {
            for _ in 0..2 {
                let (end, next) = (path[0], path[1]);
                path[0] = end.lerp(next, (bevel / (next.x - end.x).abs()).min(0.45));
                path.insert(0, end.with_y((end.y - bevel).max(0.0)).with_z((end.z - bevel).max(0.0)));
                path.reverse();
            }
        }
        let needed = self.sides(all.iter().map(|at| at.y.max(at.z)).fold(0.0, f32::max), 4, 64).0;
        let sides = match form.arc {
            Some([from, to]) => ((needed as f32 * (to - from).abs() / 360.0).ceil() as usize).max(2),
            None if form.square > 0.3 => needed / 4 * 4,
            None => needed / 2 * 2,
        };
        let (finest, corners) = (form.corners(form.sides), form.corners(sides.min(form.sides)));
        let perimeter = |corners: &[Vec2]| -> f32 {
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, &to)| from.distance(to)).sum()
        };
        // A whole section touches its width and height, and a coarser one keeps the same mean width.
        let extent = finest.iter().fold(Vec2::ZERO, |most, corner| most.max(corner.abs()));
        let scale = if form.arc.is_some() { Vec2::ONE } else { perimeter(&finest) / perimeter(&corners) / extent };
        let (first, last) = (all[0].x, all[all.len() - 1].x);
        let ring = |at: &Vec4| SkinRing {
            corners: Vec::from_iter(
                corners.iter().map(|&corner| (corner * scale * Vec2::new(at.y, at.z) + Vec2::Y * at.w).extend(at.x)),
            ),
            share: ((at.x - first).abs() / (last - first).abs().max(1e-6)).min(1.0),
        };
        skin(&Vec::from_iter(path.iter().map(ring)), &self.coat, is_smooth)
    }

    /// A lathe from `-half` to `half`.
    pub(super) fn lathe(&self, half: Vec3, profile: &[[f32; 2]], most_sides: usize, is_smooth: bool) -> MeshBuilder {
        let all = Vec::from_iter(
            profile
                .iter()
                .map(|&[share, radius]| Vec4::new((share * 2.0 - 1.0) * half.length(), radius.abs(), 0.0, 0.0)),
        );
        let (sides, swell) = self.sides(all.iter().map(|at| at.y).fold(0.0, f32::max), 4, most_sides);
        let kept = self.simplified(&all);
        let swell = swell * profile_swell(&all, &kept);
        let turn = Quat::from_rotation_arc(Vec3::Y, half.normalize_or(Vec3::Y));
        let ring = |point: usize| SkinRing {
            corners: circle(turn * Vec3::Y * all[point].x, turn, all[point].y * swell, sides),
            share: point as f32 / (all.len() - 1) as f32,
        };
        skin(&Vec::from_iter(kept.into_iter().map(ring)), &self.coat, is_smooth)
    }

    /// A hose's first point, and its mesh about that point.
    pub(super) fn hose(
        &self,
        through: &[Coordinates],
        radii: &[f32],
        most_sides: usize,
        ribs: usize,
    ) -> (Vec3, MeshBuilder) {
        let (start, ribs) = (Vec3::from(through[0]), if self.tolerance > 0.0 { 0 } else { ribs });
        let steps = if ribs > 0 { ribs * 2 } else { (through.len() - 1) * HOSE_STEPS };
        let all = Vec::from_iter((0..=steps).map(|step| {
            let share = step as f32 / steps as f32;
            let along = share * (radii.len() - 1) as f32;
            let radius = lerp(radii[along as usize], radii[(along as usize + 1).min(radii.len() - 1)], along.fract());
            (catmull_rom(through, share) - start).extend(radius * if ribs > 0 && step % 2 == 1 { 0.72 } else { 1.0 })
        }));
        let (sides, swell) = self.sides(radii.iter().copied().fold(0.0, f32::max), 3, most_sides);
        let (kept, mut heading, mut turn) = (self.simplified(&all), Vec3::Y, Quat::IDENTITY);
        let rings = (0..kept.len()).map(|ring| {
            let [before, at, after] =
                [ring.saturating_sub(1), ring, (ring + 1).min(kept.len() - 1)].map(|at| all[kept[at]]);
            // Parallel transport, so that the hose never twists.
            let next = (after - before).truncate().normalize_or(heading);
            (turn, heading) = (Quat::from_rotation_arc(heading, next) * turn, next);
            SkinRing {
                corners: circle(at.truncate(), turn, at.w * swell, sides),
                share: kept[ring] as f32 / steps as f32,
            }
        });
        (start, skin(&Vec::from_iter(rings), &self.coat, ribs == 0 && most_sides > 4))
    }

    /// The indices of the points that keep a line within the tolerance.
    fn simplified(&self, points: &[Vec4]) -> Vec<usize> {
        simplify_line(points.len() - 1, |from, point, to| {
            let (run, offset) = (points[to] - points[from], points[point] - points[from]);
            let share = (offset.dot(run) / run.length_squared().max(1e-9)).clamp(0.0, 1.0);
            offset.distance(run * share) < self.tolerance
        })
    }
}

/// The factor on its radii that gives a simplified profile the area of the whole one, so that a far figure is no
/// thinner. A point's X is along the axis, and its Y and Z are radii. A profile that doubles back is left as it is.
fn profile_swell(all: &[Vec4], kept: &[usize]) -> f32 {
    let area = |from: Vec4, to: Vec4| (to.x - from.x) * (from.y + from.z + to.y + to.z);
    let whole = all.windows(2).map(|pair| area(pair[0], pair[1]));
    let goes_one_way = whole.clone().all(|part| part >= 0.0) || whole.clone().all(|part| part <= 0.0);
    let swell = whole.sum::<f32>() / kept.windows(2).map(|pair| area(all[pair[0]], all[pair[1]])).sum::<f32>();
    if goes_one_way && swell.is_finite() {
        swell.clamp(0.7, 1.5)
    } else {
        1.0
    }
}

/// The corners of a circle round the Y axis of `turn`.
fn circle(centre: Vec3, turn: Quat, radius: f32, sides: usize) -> Vec<Vec3> {
    (0..sides)
        .map(|side| centre + turn * direction_around_y((side as f32 + 0.5) / sides as f32 * TAU) * radius)
        .collect()
}

/// The point at `share` of a Catmull–Rom spline through two or more points.
fn catmull_rom(points: &[Coordinates], share: f32) -> Vec3 {
    let along = share * (points.len() - 1) as f32;
    let (span, t) = (along as usize, along.fract());
    let [a, b, c, d] =
        [span.saturating_sub(1), span, span + 1, span + 2].map(|at| Vec3::from(points[at.min(points.len() - 1)]));
    b + ((c - a) + ((a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t) * t) * t * 0.5
}
