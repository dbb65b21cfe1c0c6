//! A weapon's stats.

use nanoserde::DeRon;

use super::hitbox::HitZone;
use crate::engine::content::{FieldLimit, FromRon};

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

/// How far a hitscan ray goes, and how thick it is.
#[derive(Clone, Copy, Debug)]
pub struct RayLimits {
    /// In metres.
    pub range: f32,
    /// How many bodies the ray passes through before one stops it.
    pub pierces: u8,
    /// The ray's radius against hitboxes, in metres. Against the level it has none.
    pub radius: f32,
}

impl Weapon {
    /// The limits of each of the weapon's rays.
    pub fn ray_limits(&self) -> RayLimits {
        RayLimits { range: self.range, pierces: self.pierces, radius: 0.0 }
    }

    /// The damage of one ray to `zone`, after the weapon's armour piercing.
    pub fn damage_to(&self, zone: HitZone) -> f32 {
        let multiplier = zone.multiplier();
        self.damage * (multiplier + (1.0 - multiplier).max(0.0) * self.breach)
    }
}
