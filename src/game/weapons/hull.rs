//! What rays hit. The server's shots, the client's tracers and the crosshair all use [`cast`].

use glam::{Quat, Vec3};
use nanoserde::DeRon;

use super::weapon::MAX_STRIKES;
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{Capsule, Ray};
use crate::game::level::Level;

/// What a part of a hull is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, DeRon)]
pub enum Zone {
    /// Takes a quarter of the damage.
    Armour,
    /// Takes all of it.
    Body,
    /// Takes double.
    Weak,
}

impl Zone {
    /// What a hit here multiplies damage by.
    pub fn multiplier(self) -> f32 {
        match self {
            Self::Armour => 0.25,
            Self::Body => 1.0,
            Self::Weak => 2.0,
        }
    }
}

/// A capsule, measured from the feet of a body that faces −Z.
#[derive(Clone, Debug, DeRon)]
pub struct HullPart {
    /// What it is made of.
    pub zone: Zone,
    /// One end.
    pub from: [f32; 3],
    /// The other end; none for a ball.
    pub to: Option<[f32; 3]>,
    /// In metres.
    pub radius: f32,
    /// The one phase of a boss in which it is open. In the others it is armour.
    pub phase: Option<u8>,
}

/// The shapes of a body that can be shot.
#[derive(Clone, Debug, DeRon)]
pub struct Hull {
    /// A ray hits whichever it meets first.
    pub parts: Vec<HullPart>,
}

impl Record for Hull {
    const LIMITS: &'static [Limit] =
        &[("from", -10.0..=10.0), ("to", -10.0..=10.0), ("radius", 0.01..=5.0), ("phase", 0.0..=2.0)];
}

/// A hull, placed in the world.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// The entity's id.
    pub id: u32,
    /// Its shapes.
    pub hull: &'a Hull,
    /// Its feet.
    pub position: Vec3,
    /// Where it faces.
    pub yaw: f32,
    /// Multiplies every length of the hull.
    pub scale: f32,
    /// Which of a boss's weak points are open.
    pub phase: u8,
}

impl Target<'_> {
    /// Each part's zone and its shape in the world.
    pub fn parts(&self) -> impl Iterator<Item = (Zone, Capsule)> + '_ {
        let turn = Quat::from_rotation_y(self.yaw);
        let place = move |point: [f32; 3]| self.position + turn * Vec3::from(point) * self.scale;
        self.hull.parts.iter().map(move |part| {
            let radius = part.radius * self.scale;
            let zone = if part.phase.is_none_or(|phase| phase == self.phase) { part.zone } else { Zone::Armour };
            (zone, Capsule { from: place(part.from), to: place(part.to.unwrap_or(part.from)), radius })
        })
    }

    /// Where a ray of radius `girth` first meets it.
    pub fn strike(&self, ray: &Ray, girth: f32) -> Option<Strike> {
        // Most are nowhere near the ray, and need not be turned to face their way.
        let extent = |part: &HullPart| {
            [part.from, part.to.unwrap_or(part.from)].map(|end| Vec3::from(end).abs().element_sum() + part.radius)
        };
        let bound = self.hull.parts.iter().flat_map(extent).fold(0.0, f32::max) * self.scale + girth;
        if ray.miss_squared(self.position) > bound * bound {
            return None;
        }
        let strikes = self.parts().filter_map(|(zone, shape)| {
            let span = Capsule { radius: shape.radius + girth, ..shape }.crossing(ray)?;
            Some(Strike { id: self.id, zone, distance: span.enter.max(0.0) })
        });
        strikes.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Where a ray meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    /// The entity's id.
    pub id: u32,
    /// What was hit.
    pub zone: Zone,
    /// From the ray's origin.
    pub distance: f32,
}

/// How far a ray may go.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// In metres.
    pub range: f32,
    /// How many bodies it passes through.
    pub pierces: u8,
    /// Its radius against bodies, in metres.
    pub girth: f32,
}

/// What became of a ray.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    strikes: [Option<Strike>; MAX_STRIKES],
    /// Where it ended, as a distance from its origin.
    pub length: f32,
    /// Whether sand or rock ended it.
    pub hit_level: bool,
}

impl Flight {
    /// The bodies that it hit, nearest first.
    pub fn strikes(&self) -> impl Iterator<Item = Strike> {
        self.strikes.into_iter().flatten()
    }
}

/// Follows a ray until the level, a body or its range stops it.
pub fn cast<'a>(ray: &Ray, reach: Reach, level: &Level, targets: impl IntoIterator<Item = Target<'a>>) -> Flight {
    let wall = level.solids.raycast(ray, reach.range);
    let mut flight =
        Flight { strikes: [None; MAX_STRIKES], length: wall.unwrap_or(reach.range), hit_level: wall.is_some() };
    let nearest = &mut flight.strikes[..(usize::from(reach.pierces) + 1).min(MAX_STRIKES)];
    for strike in targets.into_iter().filter_map(|target| target.strike(ray, reach.girth)) {
        let place = nearest.iter().position(|kept| kept.is_none_or(|kept| strike.distance < kept.distance));
        if let Some(place) = place.filter(|_| strike.distance <= flight.length) {
            nearest[place..].rotate_right(1);
            nearest[place] = Some(strike);
        }
    }
    if let Some(&Some(last)) = nearest.last() {
        (flight.length, flight.hit_level) = (last.distance, false);
    }
    flight
}
