//! What a diver can do, and the state of their suit.

use nanoserde::DeRon;

use super::Buttons;
use crate::engine::content::{Limit, Record};
use crate::game::body::{Body, Frame};
use crate::game::health::Health;
use crate::game::upgrades::{Loadout, Offer, Perks};
use crate::game::weapons::Weapon;

/// The most weapons that a diver can carry.
pub const MAX_WEAPONS: usize = 6;

/// The `Diver` component: a diver's abilities. Speeds are in m/s and accelerations in m/s².
#[derive(Clone, Debug, DeRon)]
pub struct Diver {
    /// With the stick pushed all the way.
    pub run_speed: f32,
    /// With half a stick. Up to this speed a diver is silent and scares no fish.
    pub creep_speed: f32,
    /// On the ground.
    pub acceleration: f32,
    /// Off the ground.
    pub swim_acceleration: f32,
    /// Upward, on leaving the ground.
    pub jump_speed: f32,
    /// During a boost.
    pub boost_speed: f32,
    /// How long a boost lasts.
    pub boost_seconds: f32,
    /// How many boosts a full charge holds.
    pub boosts: u8,
    /// From no charge to full.
    pub recharge_seconds: f32,
    /// The names of the weapons in each slot.
    pub weapons: Vec<String>,
    /// The name of the weapon that strikes at arm's length. It needs no ammunition.
    pub strike: String,
    /// From choosing a weapon to being able to fire it.
    pub switch_seconds: f32,
    /// The blueprint of the lure.
    pub lure: String,
    /// How many lures a diver starts with, and can carry.
    pub lures: u8,
    /// How fast a lure leaves the hand.
    pub throw_speed: f32,
    /// How far machines hear a diver who runs or boosts, in metres.
    pub run_noise: f32,
    /// The radius of the hole that such a diver opens in a school.
    pub run_scare: f32,
    /// How long firing shows a diver through any cover.
    pub reveal_seconds: f32,
    /// Multiplies the damage of a shot from inside a school at a machine that is off its guard.
    pub ambush: f32,
}

impl Record for Diver {
    const LIMITS: &'static [Limit] = &[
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
    ];
}

/// Everything that stepping a diver needs from the content.
#[derive(Clone, Debug)]
pub struct DiverRules {
    /// What they can do.
    pub abilities: Diver,
    /// Their size.
    pub frame: Frame,
    /// What they can take.
    pub health: Health,
    /// The weapon in each slot, and then the strike.
    pub weapons: Vec<Weapon>,
    /// What upgrades have granted.
    pub perks: Perks,
}

impl DiverRules {
    /// How many weapons there are to choose from. The strike has the slot after the last.
    pub fn slots(&self) -> u8 {
        self.weapons.len() as u8 - 1
    }

    /// The weapon in `slot`; the strike, for any slot past the last.
    pub fn weapon(&self, slot: u8) -> &Weapon {
        &self.weapons[usize::from(slot.min(self.slots()))]
    }

    /// Whether a diver moves too fast to be creeping.
    pub fn is_noisy(&self, body: &Body) -> bool {
        // The margin forgives a slide along a rock or a thumb that is a little past half way.
        body.velocity.with_y(0.0).length() > self.abilities.creep_speed * 1.25
    }
}

/// The rounds for one weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ammo {
    /// Ready to fire.
    pub magazine: u16,
    /// Carried besides.
    pub reserve: u16,
}

/// The part of a diver, besides the body, that the client predicts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Suit {
    /// From 0 to 1.
    pub charge: f32,
    /// Seconds of boost left.
    pub boosting: f32,
    /// The slot of the weapon in hand.
    pub weapon: u8,
    /// For each slot.
    pub ammo: [Ammo; MAX_WEAPONS],
    /// Seconds until the hands are free to fire, strike or throw.
    pub busy: f32,
    /// Seconds of reloading left.
    pub reloading: f32,
    /// Degrees of spread that recent shots have added.
    pub bloom: f32,
    /// How many are left.
    pub lures: u8,
    /// Counts shots, to seed their spread alike on the server and the client.
    pub shots: u16,
    /// The buttons of the last command, to tell a press from a hold.
    pub held: Buttons,
    /// The tick at which this body appeared. A command made at an earlier sight was meant for another body.
    pub born: u32,
    /// When it may only look around.
    pub mooring: Mooring,
    /// Nothing hurts it before this tick. Firing gives that up.
    pub shielded_until: u32,
    /// The upgrades that are fitted.
    pub upgrades: Loadout,
    /// Those of which one may be picked now.
    pub offer: Offer,
}

/// A stretch of the match in which a diver is held in place, as for a countdown.
///
/// It is measured against the moment that a command's sender saw, not the tick at which the command arrives. A client
/// that shows a moment has had the frame that tells of any mooring up to it, so it predicts every freeze exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mooring {
    /// The first tick.
    pub from: u32,
    /// The tick after the last.
    pub until: u32,
}

impl Mooring {
    /// Whether it holds at a moment, which may lie between two ticks.
    pub fn holds_at(&self, tick: f64) -> bool {
        (f64::from(self.from)..f64::from(self.until)).contains(&tick)
    }
}

impl Suit {
    /// Fully charged and loaded.
    pub fn new(rules: &DiverRules) -> Self {
        let mut suit = Self { charge: 1.0, lures: rules.abilities.lures, ..Self::default() };
        for (ammo, slot) in suit.ammo.iter_mut().zip(0..rules.slots()) {
            *ammo = Ammo { magazine: rules.weapon(slot).magazine, reserve: rules.weapon(slot).reserve };
        }
        suit
    }

    /// Fills every magazine and reserve, and the pouch of lures.
    pub fn restock(&mut self, rules: &DiverRules) {
        let Self { ammo, lures, .. } = Self::new(rules);
        (self.ammo, self.lures) = (ammo, lures);
    }

    /// Gives up whatever it has no room for.
    pub fn hold_to(&mut self, rules: &DiverRules) {
        let full = Self::new(rules);
        self.lures = self.lures.min(full.lures);
        for (ammo, full) in self.ammo.iter_mut().zip(full.ammo) {
            *ammo = Ammo { magazine: ammo.magazine.min(full.magazine), reserve: ammo.reserve.min(full.reserve) };
        }
    }

    /// Whether nothing can hurt the diver at this tick.
    pub fn is_shielded(&self, tick: u32) -> bool {
        tick < self.shielded_until
    }

    /// The rounds for the weapon in hand.
    pub fn ammo_in_hand(&self) -> Ammo {
        self.ammo.get(usize::from(self.weapon)).copied().unwrap_or_default()
    }

    /// How far a reload has come, from 0 to 1, if one is under way.
    pub fn reloaded(&self, rules: &DiverRules) -> Option<f32> {
        (self.reloading > 0.0).then(|| 1.0 - self.reloading / rules.weapon(self.weapon).reload_seconds)
    }

    /// Whether the diver is looking through a sight.
    pub fn is_zoomed(&self, rules: &DiverRules) -> bool {
        self.held.has(Buttons::ZOOM) && rules.weapon(self.weapon).zoom > 1.0 && self.reloading <= 0.0
    }

    /// The most that the next shot can stray from the aim, in radians.
    pub fn spread(&self, rules: &DiverRules) -> f32 {
        let base = if self.is_zoomed(rules) { 0.0 } else { rules.weapon(self.weapon).spread };
        (base + self.bloom).to_radians()
    }
}
