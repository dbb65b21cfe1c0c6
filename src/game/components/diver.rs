//! A diver's abilities, which come from content.

use nanoserde::DeRon;

use super::body::{Body, Frame};
use super::health::Health;
use super::perks::Perks;
use super::weapon::Weapon;
use crate::engine::content::{FieldLimit, FromRon};

/// The most weapons that a diver can carry.
pub const MAX_WEAPONS: usize = 6;

/// The `Diver` component: a diver's abilities. Speeds are in m/s and accelerations in m/s².
#[derive(Clone, Debug, DeRon)]
pub struct Diver {
    /// Speed at full stick deflection.
    pub run_speed: f32,
    /// Speed at half deflection. Up to this speed a diver is silent and scares no fish.
    pub creep_speed: f32,
    /// Acceleration on the ground.
    pub acceleration: f32,
    /// Acceleration off the ground.
    pub swim_acceleration: f32,
    /// Upward speed at the start of a jump.
    pub jump_speed: f32,
    /// Speed during a boost.
    pub boost_speed: f32,
    pub boost_seconds: f32,
    /// How many boosts a full charge holds.
    pub boosts: u8,
    /// How long the boost charge takes to refill from empty.
    pub recharge_seconds: f32,
    /// The names of the weapons in each slot.
    pub weapons: Vec<String>,
    /// The name of the melee weapon, which needs no ammunition.
    pub strike: String,
    /// The time from choosing a weapon to being able to fire it.
    pub switch_seconds: f32,
    /// The name of the lure's blueprint.
    pub lure: String,
    /// How many lures a diver starts with, and can carry.
    pub lures: u8,
    /// How fast a lure leaves the hand.
    pub throw_speed: f32,
    /// How far machines hear a diver who runs or boosts, in metres.
    pub run_noise: f32,
    /// The radius of the hole that a running or boosting diver opens in a school, in metres.
    pub run_scare: f32,
    /// How long firing makes a diver visible through any cover.
    pub reveal_seconds: f32,
    /// The damage multiplier for a shot from inside a school at a machine that is off its guard.
    pub ambush: f32,
    /// The damage multiplier against a rival diver, for opening fire while hidden.
    #[nserde(default = "1.5")]
    pub rival_ambush: f32,
}

impl FromRon for Diver {
    const LIMITS: &'static [FieldLimit] = &[
        ("run_speed", 0.5..=20.0),
        ("creep_speed", 0.1..=20.0),
        ("acceleration", 1.0..=200.0),
        ("swim_acceleration", 0.0..=200.0),
        ("jump_speed", 0.0..=20.0),
        ("boost_speed", 0.0..=40.0),
        ("boost_seconds", 0.0..=5.0),
        ("boosts", 1.0..=8.0),
        ("recharge_seconds", 0.1..=120.0),
        ("switch_seconds", 0.0..=5.0),
        ("lures", 0.0..=9.0),
        ("throw_speed", 0.0..=40.0),
        ("run_noise", 0.0..=200.0),
        ("run_scare", 0.0..=10.0),
        ("reveal_seconds", 0.0..=60.0),
        ("ambush", 1.0..=10.0),
        ("rival_ambush", 1.0..=10.0),
    ];
}

/// Everything that stepping a diver needs from the content.
#[derive(Clone, Debug)]
pub struct DiverRules {
    pub abilities: Diver,
    pub frame: Frame,
    /// Health at spawn.
    pub health: Health,
    /// The weapon in each slot, and then the melee weapon.
    pub weapons: Vec<Weapon>,
    /// The perks that upgrades have granted.
    pub perks: Perks,
    /// The share of the usual range at which machines, bots and rivals see. Only a mutator makes it less than 1.
    pub sight: f32,
}

impl DiverRules {
    /// The number of selectable weapons, which is also the slot of the melee weapon.
    pub fn slots(&self) -> u8 {
        self.weapons.len() as u8 - 1
    }

    /// The weapon in `slot`, or the melee weapon for any slot past the last.
    pub fn weapon(&self, slot: u8) -> &Weapon {
        &self.weapons[usize::from(slot.min(self.slots()))]
    }

    /// Whether a diver moves too fast to be creeping.
    pub fn is_noisy(&self, body: &Body) -> bool {
        // The margin forgives a slide along a rock, or a thumb a little past half deflection.
        body.velocity.with_y(0.0).length() > self.abilities.creep_speed * 1.25
    }
}

/// The tag of a body that is visible through any cover.
pub struct Revealed;
