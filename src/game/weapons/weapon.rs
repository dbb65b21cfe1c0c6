//! A weapon's figures, and the rays of one shot.

use std::f32::consts::TAU;

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{direction, Ray};
use crate::engine::random::Random;

/// The most bodies that one ray can hit.
pub const MAX_STRIKES: usize = 4;

/// The contents of `weapons/NAME.ron`. Angles are in degrees from the line of aim.
#[derive(Clone, Debug, DeRon)]
pub struct Weapon {
    /// Its file's name, which is also that of its model, its sound and its string.
    #[nserde(skip)]
    pub name: String,
    /// Rounds in a full magazine.
    pub magazine: u16,
    /// The most rounds carried besides.
    pub reserve: u16,
    /// Of each ray.
    pub damage: f32,
    /// In each shot.
    pub rays: u8,
    /// While the trigger is held.
    pub shots_per_second: f32,
    /// How long a reload takes.
    pub reload_seconds: f32,
    /// In metres.
    pub range: f32,
    /// How far rays stray at best.
    pub spread: f32,
    /// What each shot adds to the spread.
    #[nserde(default)]
    pub bloom: f32,
    /// The most that shots add.
    #[nserde(default)]
    pub max_bloom: f32,
    /// How much of that fades in a second.
    #[nserde(default)]
    pub bloom_recovery: f32,
    /// The magnification of its sight, if above 1. A sighted shot does not stray.
    #[nserde(default)]
    pub zoom: f32,
    /// How many bodies a ray passes through before one stops it.
    #[nserde(default)]
    pub pierces: u8,
    /// The share of armour's protection that it undoes.
    #[nserde(default)]
    pub breach: f32,
    /// How far machines hear it, in metres.
    pub noise: f32,
    /// The radius of the hole that it opens in a school.
    pub scare: f32,
}

impl Record for Weapon {
    const LIMITS: &'static [Limit] = &[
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
        ("pierces", 0.0..=(MAX_STRIKES - 1) as f64),
        ("breach", 0.0..=1.0),
        ("noise", 0.0..=200.0),
        ("scare", 0.0..=10.0),
    ];
}

/// One pull of a trigger. Its rays follow from these few numbers, so they never cross the network.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// The weapon's slot.
    pub weapon: u8,
    /// The shooter's eye.
    pub origin: Vec3,
    /// Of the aim.
    pub yaw: f32,
    /// Of the aim.
    pub pitch: f32,
    /// The most that a ray strays, in radians.
    pub spread: f32,
    /// Decides how each ray strays.
    pub seed: u8,
}

impl Shot {
    /// The line of aim.
    pub fn aim(&self) -> Ray {
        Ray { origin: self.origin, direction: direction(self.yaw, self.pitch) }
    }

    /// Its rays. One strays at random; several form a turned spiral, so that luck never decides a blast.
    pub fn rays(&self, weapon: &Weapon) -> impl Iterator<Item = Ray> {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let (aim, spread, count) = (self.aim(), self.spread, weapon.rays);
        let (across, upward) = aim.direction.any_orthonormal_pair();
        let mut random = Random::new(self.seed.into());
        let (turn, depth) = (random.unit() * TAU, random.unit());
        (0..count).map(move |index| {
            let (sin, cos) = libm::sincosf(turn + f32::from(index) * GOLDEN_ANGLE);
            let stray = libm::tanf(spread) * ((f32::from(index) + depth) / f32::from(count)).sqrt();
            Ray { direction: (aim.direction + (across * cos + upward * sin) * stray).normalize(), ..aim }
        })
    }
}
