//! Rays, capsules and their intersection.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Ray {
    /// The ray from one point through another, and the distance between them.
    pub fn between(from: Vec3, to: Vec3) -> (Self, f32) {
        (Self { origin: from, direction: (to - from).normalize_or(Vec3::Y) }, from.distance(to))
    }

    /// The square of the distance from `point` to the nearest point of the ray.
    #[inline]
    pub fn distance_squared_to(&self, point: Vec3) -> f32 {
        point.distance_squared(self.at((point - self.origin).dot(self.direction).max(0.0)))
    }

    /// The point at `distance` from the origin.
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// The part of a ray that lies inside a shape, as distances from the ray's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayInterval {
    /// Negative if the shape begins behind the origin.
    pub enter: f32,
    pub exit: f32,
}

/// Every point within `radius` metres of the segment from `from` to `to`. With equal ends it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
}

impl Capsule {
    pub fn sphere(centre: Vec3, radius: f32) -> Self {
        Self { from: centre, to: centre, radius }
    }

    /// The point of the segment that is nearest to `point`.
    #[inline]
    pub fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let axis = self.to - self.from;
        let share = (point - self.from).dot(axis) / axis.length_squared().max(1e-12);
        self.from + axis * share.clamp(0.0, 1.0)
    }

    /// The distance from `point` to the surface; negative inside.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(self.nearest_on_axis(point)) - self.radius
    }

    /// The interval of `ray` that lies inside the capsule, if any of it is ahead of the ray's origin.
    pub fn intersect(&self, ray: &Ray) -> Option<RayInterval> {
        // Most rays miss by far. A bounding sphere rejects them without a square root: (a + b)² ≤ 2a² + 2b².
        let bound_squared = self.from.distance_squared(self.to) / 2.0 + 2.0 * self.radius * self.radius;
        if ray.distance_squared_to(self.from.midpoint(self.to)) > bound_squared {
            return None;
        }
        // A capsule is convex, so the intervals through its two spheres and its cylinder join into one.
        let sphere = |centre: Vec3| within_radius(ray.origin - centre, ray.direction, self.radius);
        [sphere(self.from), sphere(self.to), self.intersect_cylinder(ray)]
            .into_iter()
            .flatten()
            .reduce(|a, b| RayInterval { enter: a.enter.min(b.enter), exit: a.exit.max(b.exit) })
            .filter(|interval| interval.exit > 0.0)
    }

    fn intersect_cylinder(&self, ray: &Ray) -> Option<RayInterval> {
        let axis = (self.to - self.from).try_normalize()?;
        let offset = ray.origin - self.from;
        let across = |vector: Vec3| vector.reject_from_normalized(axis);
        let interval = within_radius(across(offset), across(ray.direction), self.radius)?;

        // Keep the part between the planes of the two ends.
        let (start, rate) = (offset.dot(axis), ray.direction.dot(axis));
        let length = self.from.distance(self.to);
        if rate.abs() < 1e-6 {
            return (0.0..=length).contains(&start).then_some(interval);
        }
        let (near, far) = (-start / rate, (length - start) / rate);
        let interval = RayInterval { enter: interval.enter.max(near.min(far)), exit: interval.exit.min(near.max(far)) };
        (interval.enter < interval.exit).then_some(interval)
    }
}

/// The values of `t` for which `offset + step * t` is no longer than `radius`.
fn within_radius(offset: Vec3, step: Vec3, radius: f32) -> Option<RayInterval> {
    let step_squared = step.length_squared();
    if step_squared < 1e-10 {
        return None;
    }
    let nearest = -offset.dot(step) / step_squared;
    let room = radius * radius - (offset + step * nearest).length_squared();
    (room > 0.0).then(|| {
        let half = (room / step_squared).sqrt();
        RayInterval { enter: nearest - half, exit: nearest + half }
    })
}
