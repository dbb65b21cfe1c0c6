//! The machines' weapons: the leap, the beam, the slam and the mortar.

use glam::Vec3;
use nanoserde::DeRon;

use super::body::Body;
use super::identity::Combatant;
use super::weapon::RayLimits;
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;
use crate::engine::geometry::direction;

/// The `Leap` component: a melee attack in which a machine jumps at a diver. A swimmer lunges in a straight line.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Leap {
    /// How long the machine crouches before leaping.
    pub windup_seconds: f32,
    /// The furthest diver that the machine leaps at on level ground, in metres. The leap goes further if they back
    /// away.
    pub range: f32,
    /// The longest high leap up to a perch, in metres along the ground.
    pub lob_range: f32,
    /// Horizontal speed of the leap, in m/s.
    pub speed: f32,
    /// Damage to the first diver touched during the leap.
    pub damage: f32,
}

impl FromRon for Leap {
    const LIMITS: &'static [FieldLimit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("range", 0.5..=30.0),
        ("lob_range", 0.0..=30.0),
        ("speed", 1.0..=30.0),
        ("damage", 0.0..=10_000.0),
    ];
}

/// The `Beam` component: a hitscan attack that a machine telegraphs with a visible line from its eye.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Beam {
    /// How long the aiming line shows before the shot.
    pub windup_seconds: f32,
    /// How long the aim stays locked at the end of the wind-up.
    pub lock_seconds: f32,
    /// The fraction of a moving target's travel that the aim leads by, from 0 to 1.
    pub lead: f32,
    /// The machine opens fire within this many metres.
    pub range: f32,
    /// The beam's radius, in metres.
    pub girth: f32,
    /// Damage to the first diver on the line.
    pub damage: f32,
}

impl FromRon for Beam {
    const LIMITS: &'static [FieldLimit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("lock_seconds", 0.0..=10.0),
        ("lead", 0.0..=1.0),
        ("range", 1.0..=100.0),
        ("girth", 0.0..=2.0),
        ("damage", 0.0..=10_000.0),
    ];
}

impl Beam {
    /// The limits of the beam's ray, which carries further than `range` so that backing away is no dodge.
    pub fn ray_limits(&self) -> RayLimits {
        RayLimits { range: self.range * 1.5, pierces: 0, radius: self.girth }
    }
}

/// The `Slam` component: an area attack on the ground in front of a machine.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Slam {
    /// How long the area is marked before the slam.
    pub windup_seconds: f32,
    /// How many metres in front of the machine's feet the slam lands.
    pub ahead: f32,
    /// The radius of the area, in metres.
    pub radius: f32,
    /// Damage to every diver in the area.
    pub damage: f32,
}

impl FromRon for Slam {
    const LIMITS: &'static [FieldLimit] =
        &[("windup_seconds", 0.0..=10.0), ("ahead", 0.0..=10.0), ("radius", 0.5..=20.0), ("damage", 0.0..=10_000.0)];
}

impl Slam {
    /// The centre of the area that a slam by `body` hits.
    pub fn impact_point(&self, body: &Body) -> Vec3 {
        body.position + direction(body.yaw, 0.0) * self.ahead
    }
}

/// The `Mortar` component: a machine lobs charges, which can land on any ground, however high or hidden.
#[derive(Clone, Debug, DeRon)]
pub struct Mortar {
    /// The name of the blueprint to lob, which has a `Charge`.
    pub charge: String,
    /// How long loading takes.
    pub windup_seconds: f32,
    /// How long the area is marked before the charge lands.
    pub flight_seconds: f32,
    /// The nearest target, in metres. A target on a perch may be nearer.
    pub min_range: f32,
    /// The furthest target, in metres.
    pub range: f32,
}

impl FromRon for Mortar {
    const LIMITS: &'static [FieldLimit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("flight_seconds", 0.1..=10.0),
        ("min_range", 0.0..=100.0),
        ("range", 1.0..=100.0),
    ];
}

/// The `Charge` component: a mortar shell. While it flies, its entity lies where it will land, so clients see the spot.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Charge {
    /// The radius of the blast, in metres.
    pub radius: f32,
    /// Damage to every diver in the blast.
    pub damage: f32,
    /// Damage to every machine in the blast, bosses apart.
    #[nserde(default)]
    pub machine_damage: f32,
}

impl FromRon for Charge {
    const LIMITS: &'static [FieldLimit] =
        &[("radius", 0.5..=20.0), ("damage", 0.0..=10_000.0), ("machine_damage", 0.0..=10_000.0)];
}

/// When a charge detonates, and whose it is.
#[derive(Clone, Copy, Debug)]
pub struct Fuse {
    pub detonation_tick: u32,
    /// The machine that the charge came from, with a copy of its identity, since it may be gone when the charge lands.
    /// `None` for one that fell from the surface.
    pub source: Option<(Handle, Combatant)>,
    /// The diver who scores for the machines that the blast destroys.
    pub credited_to: Option<Handle>,
}
