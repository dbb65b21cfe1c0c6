//! Perks: abilities that only upgrades grant.

use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};

/// The strength of each perk: 0 for a diver who lacks it, and summed over their upgrades.
#[derive(Clone, Copy, Debug, Default, PartialEq, DeRon)]
pub struct Perks {
    /// Health regained each second while among fish during a wave, unless revealed.
    #[nserde(default)]
    pub mending: f32,
    /// The same, but revealed or not.
    #[nserde(default)]
    pub grooming: f32,
    /// For how many seconds after leaving a school the diver keeps `mending`, `grooming`, `shelter` and `cover_damage`.
    #[nserde(default)]
    pub linger: f32,
    /// The share of incoming damage that is absorbed while among fish.
    #[nserde(default)]
    pub shelter: f32,
    /// The share that is added to the damage of any shot from among fish.
    #[nserde(default)]
    pub cover_damage: f32,
    /// A diver among fish senses every machine within this many metres.
    #[nserde(default)]
    pub sense: f32,
    /// A low school within this many metres leaves its route, and follows the diver at creeping speed.
    #[nserde(default)]
    pub escort: f32,
    /// The share of a shot's damage that goes to every machine in each school that the shot enters.
    #[nserde(default)]
    pub stampede: f32,
    /// A stampede also reaches machines this many metres outside the school.
    #[nserde(default)]
    pub stampede_reach: f32,
    /// Damage each second to the machines around the diver's lure.
    #[nserde(default)]
    pub sting: f32,
    /// The shark spares the diver, and attacks machines this many metres further from the diver's lure.
    #[nserde(default)]
    pub chum: f32,
    /// Damage to the machines around a diver who boosts.
    #[nserde(default)]
    pub backwash: f32,
    /// The share of the current weapon's magazine that a boost reloads.
    #[nserde(default)]
    pub boost_reload: f32,
    /// Health regained for each kill at close range.
    #[nserde(default)]
    pub leech: f32,
    /// Damage to the machines around one that the diver kills.
    #[nserde(default)]
    pub volatile: f32,
}

impl FromRon for Perks {
    const LIMITS: &'static [FieldLimit] = &[
        ("mending", 0.0..=1_000.0),
        ("grooming", 0.0..=1_000.0),
        ("linger", 0.0..=30.0),
        ("shelter", 0.0..=0.9),
        ("cover_damage", 0.0..=10.0),
        ("sense", 0.0..=200.0),
        ("escort", 0.0..=30.0),
        ("stampede", 0.0..=10.0),
        ("stampede_reach", 0.0..=30.0),
        ("sting", 0.0..=10_000.0),
        ("chum", 0.0..=100.0),
        ("backwash", 0.0..=10_000.0),
        ("boost_reload", 0.0..=1.0),
        ("leech", 0.0..=1_000.0),
        ("volatile", 0.0..=10_000.0),
    ];
}

/// Whether the perks that need a school are at work for a diver: they are among fish, or were within `linger` seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct FishContact {
    pub is_active: bool,
    pub linger_left: f32,
}
