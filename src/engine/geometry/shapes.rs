//! Rays, and the capsules that they cross.

use glam::Vec3;

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Ray {
    /// The ray from one point through another, and the distance between them.
    pub fn between(from: Vec3, to: Vec3) -> (Self, f32) {
        (Self { origin: from, direction: (to - from).normalize_or(Vec3::Y) }, from.distance(to))
    }

    /// The square of the distance from `point` to the nearest point of the ray.
    pub fn miss_squared(&self, point: Vec3) -> f32 {
        point.distance_squared(self.at((point - self.origin).dot(self.direction).max(0.0)))
    }

    /// The point at `distance` from the origin.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// A stretch of a ray, as distances from its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Where the stretch begins; negative if that is behind the origin.
    pub enter: f32,
    /// Where it ends.
    pub exit: f32,
}

/// Every point within `radius` of a segment. With equal ends it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// One end of the segment.
    pub from: Vec3,
    /// Its other end.
    pub to: Vec3,
    /// In metres.
    pub radius: f32,
}

impl Capsule {
    /// A sphere.
    pub fn sphere(centre: Vec3, radius: f32) -> Self {
        Self { from: centre, to: centre, radius }
    }

    /// The point of the segment that is nearest to `point`.
    pub fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let axis = self.to - self.from;
        let share = (point - self.from).dot(axis) / axis.length_squared().max(1e-12);
        self.from + axis * share.clamp(0.0, 1.0)
    }

    /// The distance from `point` to the surface; negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(self.nearest_on_axis(point)) - self.radius
    }

    /// The stretch of `ray` that lies inside, if any of it is ahead of the origin.
    pub fn crossing(&self, ray: &Ray) -> Option<Span> {
        // Most rays miss by far. A ball that holds the capsule finds that out without a root: (a + b)² ≤ 2a² + 2b².
        let bound_squared = self.from.distance_squared(self.to) / 2.0 + 2.0 * self.radius * self.radius;
        if ray.miss_squared(self.from.midpoint(self.to)) > bound_squared {
            return None;
        }
        // A capsule is convex, so the stretches through its two balls and its tube join into one.
        let ball = |centre: Vec3| within_radius(ray.origin - centre, ray.direction, self.radius);
        [ball(self.from), ball(self.to), self.tube_crossing(ray)]
            .into_iter()
            .flatten()
            .reduce(|a, b| Span { enter: a.enter.min(b.enter), exit: a.exit.max(b.exit) })
            .filter(|span| span.exit > 0.0)
    }

    fn tube_crossing(&self, ray: &Ray) -> Option<Span> {
        let axis = (self.to - self.from).try_normalize()?;
        let offset = ray.origin - self.from;
        let across = |vector: Vec3| vector.reject_from_normalized(axis);
        let span = within_radius(across(offset), across(ray.direction), self.radius)?;

        // Keep the part between the planes of the two ends.
        let (start, rate) = (offset.dot(axis), ray.direction.dot(axis));
        let length = self.from.distance(self.to);
        if rate.abs() < 1e-6 {
            return (0.0..=length).contains(&start).then_some(span);
        }
        let (near, far) = (-start / rate, (length - start) / rate);
        let span = Span { enter: span.enter.max(near.min(far)), exit: span.exit.min(near.max(far)) };
        (span.enter < span.exit).then_some(span)
    }
}

/// The values of `t` for which `offset + step * t` is no longer than `radius`.
fn within_radius(offset: Vec3, step: Vec3, radius: f32) -> Option<Span> {
    let step_squared = step.length_squared();
    if step_squared < 1e-10 {
        return None;
    }
    let nearest = -offset.dot(step) / step_squared;
    let room = radius * radius - (offset + step * nearest).length_squared();
    (room > 0.0).then(|| {
        let half = (room / step_squared).sqrt();
        Span { enter: nearest - half, exit: nearest + half }
    })
}
