//! The state of a diver that a client predicts, apart from the body.

use super::buttons::Buttons;
use super::diver::{DiverRules, MAX_WEAPONS};
use super::loadout::{Loadout, UpgradeOffer};
use super::role::Role;
use crate::game::TICKS_PER_SECOND;

/// The rounds for one weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ammo {
    pub magazine: u16,
    pub reserve: u16,
}

/// A diver's predicted state apart from the `Body`: boost, weapons, lures and upgrades.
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
    pub freeze: TickRange,
    /// The ticks during which fish hold a hunter to a creep.
    pub wading: TickRange,
    /// The tick at which the spawn shield ends. Firing ends it at once.
    pub shielded_until: u32,
    /// The upgrades that the diver holds.
    pub upgrades: Loadout,
    /// The upgrades from which the diver may pick one now.
    pub offer: UpgradeOffer,
    pub role: Role,
    /// The tick at which the mode gives back a lure or a pulse; 0 if none is due.
    pub restock_tick: u32,
    /// How near the diver is to being marked to everyone.
    pub exposure_percent: u8,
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

    /// How many lures, or pulses, the diver's gauge has room for.
    pub fn lure_capacity(&self, rules: &DiverRules) -> u8 {
        self.lures.max(if self.role == Role::Hunter { 1 } else { rules.abilities.lures })
    }

    /// If the diver has no lure or pulse at `tick` and one is due, the seconds until it comes.
    pub fn restock_seconds(&self, tick: u32) -> Option<u32> {
        (self.lures == 0 && self.restock_tick > tick).then(|| (self.restock_tick - tick).div_ceil(TICKS_PER_SECOND))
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
        self.held_buttons.contains(Buttons::ZOOM)
            && self.role.can_shoot()
            && rules.weapon(self.weapon).zoom > 1.0
            && self.reload_left <= 0.0
    }

    /// The furthest that the next shot can deviate from the aim, in radians.
    pub fn spread(&self, rules: &DiverRules) -> f32 {
        let base = if self.is_zoomed(rules) { 0.0 } else { rules.weapon(self.weapon).spread };
        (base + self.bloom).to_radians()
    }
}

/// A range of ticks in which the server restrains a diver, as for a countdown.
///
/// It is compared with a command's view tick, not with the tick at which the command arrives. A client that shows a
/// tick already has the snapshot that announces any range up to it, so prediction gets every one exactly right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickRange {
    /// The first tick.
    pub from: u32,
    /// The tick after the last.
    pub until: u32,
}

impl TickRange {
    /// Whether the range holds `tick`, which may be fractional.
    pub fn contains(&self, tick: f64) -> bool {
        (f64::from(self.from)..f64::from(self.until)).contains(&tick)
    }
}
