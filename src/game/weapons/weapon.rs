//! A weapon's stats, and the deterministic spread of one shot's rays.

use std::f32::consts::TAU;

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::geometry::{direction, Ray};
use crate::engine::random::Random;

/// The most bodies that one ray can hit.
pub const MAX_HITS_PER_RAY: usize = 4;

/// The contents of `weapons/NAME.ron`. Angles are in degrees from the line of aim.
#[derive(Clone, Debug, DeRon)]
pub struct Weapon {
    /// The file's name, which also names the weapon's model, sound and display string.
    #[nserde(skip)]
    pub name: String,
    /// Rounds in a full magazine.
    pub magazine: u16,
    /// The most rounds carried outside the magazine.
    pub reserve: u16,
    /// Damage of each ray.
    pub damage: f32,
    /// Rays in each shot.
    pub rays: u8,
    /// The rate of fire while the trigger is held.
    pub shots_per_second: f32,
    pub reload_seconds: f32,
    /// In metres.
    pub range: f32,
    /// The spread with no bloom.
    pub spread: f32,
    /// Bloom: the spread that each shot adds.
    #[nserde(default)]
    pub bloom: f32,
    /// The most spread that bloom can add.
    #[nserde(default)]
    pub max_bloom: f32,
    /// How much bloom fades each second.
    #[nserde(default)]
    pub bloom_recovery: f32,
    /// The magnification of the weapon's sight, if above 1. Zooming removes the base spread.
    #[nserde(default)]
    pub zoom: f32,
    /// How many bodies a ray passes through before one stops it.
    #[nserde(default)]
    pub pierces: u8,
    /// Armour piercing: the fraction of armour's protection that is ignored.
    #[nserde(default)]
    pub breach: f32,
    /// How far away machines hear a shot, in metres.
    pub noise: f32,
    /// The radius of the hole that a shot opens in a school, in metres.
    pub scare: f32,
}

impl FromRon for Weapon {
    const LIMITS: &'static [FieldLimit] = &[
        ("magazine", 0.0..=999.0),
        ("reserve", 0.0..=999.0),
        ("damage", 0.0..=10_000.0),
        ("rays", 1.0..=32.0),
        ("shots_per_second", 0.1..=30.0),
        ("reload_seconds", 0.05..=30.0),
        ("range", 0.5..=200.0),
        ("spread", 0.0..=30.0),
        ("bloom", 0.0..=30.0),
        ("max_bloom", 0.0..=30.0),
        ("bloom_recovery", 0.0..=1_000.0),
        ("zoom", 0.0..=10.0),
        ("pierces", 0.0..=(MAX_HITS_PER_RAY - 1) as f64),
        ("breach", 0.0..=1.0),
        ("noise", 0.0..=200.0),
        ("scare", 0.0..=10.0),
    ];
}

/// One pull of a trigger. The rays follow from these few numbers, so rays never cross the network.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// The weapon's slot.
    pub weapon: u8,
    /// The shooter's eye.
    pub origin: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// The furthest that a ray deviates from the aim, in radians.
    pub spread: f32,
    /// Seeds the spread of the rays.
    pub seed: u8,
}

impl Shot {
    /// The line of aim.
    pub fn aim(&self) -> Ray {
        Ray { origin: self.origin, direction: direction(self.yaw, self.pitch) }
    }

    /// The shot's rays. A single ray deviates at random. Several form a randomly rotated golden-angle spiral, so that
    /// luck never decides a shotgun blast.
    pub fn rays(&self, weapon: &Weapon) -> impl Iterator<Item = Ray> {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let (aim, spread, count) = (self.aim(), self.spread, weapon.rays);
        let (across, upward) = aim.direction.any_orthonormal_pair();
        let mut random = Random::new(self.seed.into());
        let (rotation, radial_offset) = (random.unit() * TAU, random.unit());
        (0..count).map(move |index| {
            let (sin, cos) = libm::sincosf(rotation + f32::from(index) * GOLDEN_ANGLE);
            let deviation = libm::tanf(spread) * ((f32::from(index) + radial_offset) / f32::from(count)).sqrt();
            Ray { direction: (aim.direction + (across * cos + upward * sin) * deviation).normalize(), ..aim }
        })
    }
}
