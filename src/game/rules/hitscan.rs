//! Hitscan: rays against hitboxes and the level. The server's shots, the client's tracers and the crosshair all call
//! [`hitscan`].

use glam::{Quat, Vec3};

use crate::engine::geometry::{Capsule, Ray};
use crate::game::components::{HitZone, Hitbox, Hull, RayLimits, MAX_HITS_PER_RAY};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::EntityState;

/// An entity's hitboxes, placed in the world.
#[derive(Clone, Copy, Debug)]
pub struct HitTarget<'a> {
    pub id: u32,
    pub hull: &'a Hull,
    /// The position of the feet.
    pub position: Vec3,
    pub yaw: f32,
    /// Multiplies every length of the hull.
    pub scale: f32,
    /// The boss phase, which selects the open weak points.
    pub phase: u8,
}

impl HitTarget<'_> {
    /// Each hitbox's zone, and its capsule in world space.
    pub fn hitboxes(&self) -> impl Iterator<Item = (HitZone, Capsule)> + '_ {
        let rotation = Quat::from_rotation_y(self.yaw);
        let place = move |point: [f32; 3]| self.position + rotation * Vec3::from(point) * self.scale;
        self.hull.parts.iter().map(move |part| {
            let radius = part.radius * self.scale;
            let zone = if part.phase.is_none_or(|phase| phase == self.phase) { part.zone } else { HitZone::Armour };
            (zone, Capsule { from: place(part.from), to: place(part.to.unwrap_or(part.from)), radius })
        })
    }

    /// Where a ray of radius `ray_radius` first meets a hitbox.
    pub fn intersect(&self, ray: &Ray, ray_radius: f32) -> Option<RayHit> {
        // A bounding sphere rejects most targets before their hitboxes are transformed.
        let extent = |part: &Hitbox| {
            [part.from, part.to.unwrap_or(part.from)].map(|end| Vec3::from(end).abs().element_sum() + part.radius)
        };
        let bound = self.hull.parts.iter().flat_map(extent).fold(0.0, f32::max) * self.scale + ray_radius;
        if ray.distance_squared_to(self.position) > bound * bound {
            return None;
        }
        let hits = self.hitboxes().filter_map(|(zone, shape)| {
            let span = Capsule { radius: shape.radius + ray_radius, ..shape }.intersect(ray)?;
            Some(RayHit { id: self.id, zone, distance: span.enter.max(0.0) })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Where a ray meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// The id of the entity that was hit.
    pub id: u32,
    pub zone: HitZone,
    /// Metres from the ray's origin.
    pub distance: f32,
}

/// What a hitscan ray hit, and where it ended.
#[derive(Clone, Copy, Debug)]
pub struct HitscanResult {
    hits: [Option<RayHit>; MAX_HITS_PER_RAY],
    /// The distance from the ray's origin to its end, in metres.
    pub length: f32,
    /// Whether sand or rock stopped the ray.
    pub hit_level: bool,
}

impl HitscanResult {
    /// The hits on bodies, nearest first.
    pub fn hits(&self) -> impl Iterator<Item = RayHit> {
        self.hits.into_iter().flatten()
    }
}

/// Traces a ray until the level, a body or its range stops it.
pub fn hitscan<'a>(
    ray: &Ray,
    limits: RayLimits,
    level: &Level,
    targets: impl IntoIterator<Item = HitTarget<'a>>,
) -> HitscanResult {
    let wall = level.solids.raycast(ray, limits.range);
    let mut result = HitscanResult {
        hits: [None; MAX_HITS_PER_RAY],
        length: wall.unwrap_or(limits.range),
        hit_level: wall.is_some(),
    };
    let nearest = &mut result.hits[..(usize::from(limits.pierces) + 1).min(MAX_HITS_PER_RAY)];
    for hit in targets.into_iter().filter_map(|target| target.intersect(ray, limits.radius)) {
        let place = nearest.iter().position(|kept| kept.is_none_or(|kept| hit.distance < kept.distance));
        if let Some(place) = place.filter(|_| hit.distance <= result.length) {
            nearest[place..].rotate_right(1);
            nearest[place] = Some(hit);
        }
    }
    if let Some(&Some(last)) = nearest.last() {
        (result.length, result.hit_level) = (last.distance, false);
    }
    result
}

impl EntityState {
    /// The entity's hitboxes in their current pose, if it has any.
    pub fn target<'a>(&self, content: &'a Content) -> Option<HitTarget<'a>> {
        let hull = content.component_of::<Hull>(self.blueprint)?;
        Some(HitTarget {
            id: self.id,
            hull,
            position: self.position,
            yaw: self.yaw,
            scale: self.scale(content),
            phase: self.phase,
        })
    }
}
