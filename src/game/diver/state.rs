//! A diver's abilities, which come from content, and [`DiverState`], which the client predicts.

use nanoserde::DeRon;

use super::Buttons;
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::body::{Body, Frame};
use crate::game::health::Health;
use crate::game::upgrades::{Loadout, Perks, UpgradeOffer};
use crate::game::weapons::Weapon;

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

/// The rounds for one weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ammo {
    pub magazine: u16,
    pub reserve: u16,
}

/// A diver's predicted state apart from the [`Body`]: boost, weapons, lures and upgrades.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DiverState {
    /// From 0 (empty) to 1 (full).
    pub boost_charge: f32,
    /// Seconds of boost left.
    pub boost_left: f32,
    /// The slot of the weapon in hand.
    pub weapon: u8,
    /// For each slot.
    pub ammo: [Ammo; MAX_WEAPONS],
    /// Seconds until the diver can next fire or strike.
    pub cooldown_left: f32,
    /// Seconds of reloading left.
    pub reload_left: f32,
    /// Degrees of spread that recent shots have added.
    pub bloom: f32,
    /// How many lures are left.
    pub lures: u8,
    /// Seeds each shot's spread, alike on the server and in prediction. It wraps.
    pub shots_fired: u16,
    /// The buttons of the last command, to tell a press from a hold.
    pub held_buttons: Buttons,
    /// The tick at which this body spawned. A command with an earlier view tick was meant for an earlier body.
    pub spawn_tick: u32,
    /// The ticks during which the diver may only look around and choose a weapon.
    pub freeze: Freeze,
    /// The tick at which the spawn shield ends. Firing ends it at once.
    pub shielded_until: u32,
    /// The upgrades that the diver holds.
    pub upgrades: Loadout,
    /// The upgrades from which the diver may pick one now.
    pub offer: UpgradeOffer,
}

/// A range of ticks in which a diver is held in place, as for a countdown.
///
/// It is compared with a command's view tick, not with the tick at which the command arrives. A client that shows a
/// tick already has the snapshot that announces any freeze up to it, so prediction gets every freeze exactly right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Freeze {
    /// The first tick.
    pub from: u32,
    /// The tick after the last.
    pub until: u32,
}

impl Freeze {
    /// Whether the diver is frozen at `tick`, which may be fractional.
    pub fn contains(&self, tick: f64) -> bool {
        (f64::from(self.from)..f64::from(self.until)).contains(&tick)
    }
}

impl DiverState {
    /// The state at spawn: boost charged, weapons loaded and lures full.
    pub fn new(rules: &DiverRules) -> Self {
        let mut state = Self { boost_charge: 1.0, lures: rules.abilities.lures, ..Self::default() };
        for (ammo, slot) in state.ammo.iter_mut().zip(0..rules.slots()) {
            *ammo = Ammo { magazine: rules.weapon(slot).magazine, reserve: rules.weapon(slot).reserve };
        }
        state
    }

    /// Refills every magazine and reserve, and the lures.
    pub fn restock(&mut self, rules: &DiverRules) {
        let Self { ammo, lures, .. } = Self::new(rules);
        (self.ammo, self.lures) = (ammo, lures);
    }

    /// Drops any ammunition and lures above what `rules` allow.
    pub fn clamp_to_capacity(&mut self, rules: &DiverRules) {
        let full = Self::new(rules);
        self.lures = self.lures.min(full.lures);
        for (ammo, full) in self.ammo.iter_mut().zip(full.ammo) {
            *ammo = Ammo { magazine: ammo.magazine.min(full.magazine), reserve: ammo.reserve.min(full.reserve) };
        }
    }

    /// Whether the spawn shield protects the diver at `tick`.
    pub fn is_shielded(&self, tick: u32) -> bool {
        tick < self.shielded_until
    }

    /// The rounds for the weapon in hand.
    pub fn ammo_in_hand(&self) -> Ammo {
        self.ammo.get(usize::from(self.weapon)).copied().unwrap_or_default()
    }

    /// The progress of the current reload, from 0 to 1, if there is one.
    pub fn reload_progress(&self, rules: &DiverRules) -> Option<f32> {
        (self.reload_left > 0.0).then(|| 1.0 - self.reload_left / rules.weapon(self.weapon).reload_seconds)
    }

    /// Whether the diver is looking through a sight.
    pub fn is_zoomed(&self, rules: &DiverRules) -> bool {
        self.held_buttons.contains(Buttons::ZOOM) && rules.weapon(self.weapon).zoom > 1.0 && self.reload_left <= 0.0
    }

    /// The furthest that the next shot can deviate from the aim, in radians.
    pub fn spread(&self, rules: &DiverRules) -> f32 {
        let base = if self.is_zoomed(rules) { 0.0 } else { rules.weapon(self.weapon).spread };
        (base + self.bloom).to_radians()
    }
}
