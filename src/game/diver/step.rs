//! One tick of one diver. The server and the client's prediction both reach [`step`] through an `Outfit`.

use glam::Vec3;

use super::{Ammo, Buttons, Command, DiverRules, Suit};
use crate::engine::geometry::{direction, level};
use crate::game::body::Body;
use crate::game::level::Level;
use crate::game::weapons::Shot;
use crate::game::TICK_SECONDS;

/// A touch of the ground counts as a landing from this speed up, in m/s.
const LANDING_SPEED: f32 = 2.0;
const THROW_SECONDS: f32 = 0.35;
/// Between clicks, for as long as the trigger of an empty weapon is held.
const CLICK_SECONDS: f32 = 0.4;

/// What a diver did in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "each flag is named for what happened")]
pub struct Deeds {
    /// A shot or a strike.
    pub shot: Option<Shot>,
    pub threw_lure: bool,
    pub clicked_empty: bool,
    pub began_reload: bool,
    pub finished_reload: bool,
    pub switched_weapon: bool,
    pub jumped: bool,
    pub boosted: bool,
    pub landed: bool,
}

/// Moves a diver and works their weapons. What a shot hits is for the caller to find out.
pub fn step(body: &mut Body, suit: &mut Suit, command: &Command, rules: &DiverRules, level: &Level) -> Deeds {
    if command.seen_tick() < f64::from(suit.born) {
        return Deeds::default();
    }
    let pressed = command.buttons.without(suit.held);
    suit.held = command.buttons;
    (body.yaw, body.pitch) = command.look();

    let mut turn = Turn { body, suit, rules, command, pressed, deeds: Deeds::default() };
    if turn.suit.mooring.holds_at(command.seen_tick()) {
        turn.choose_weapon();
        return turn.deeds;
    }
    turn.swim(level);
    turn.run_timers();
    turn.choose_weapon();
    turn.use_hands();
    turn.deeds
}

struct Turn<'a> {
    body: &'a mut Body,
    suit: &'a mut Suit,
    rules: &'a DiverRules,
    command: &'a Command,
    /// Held now, but not in the last tick.
    pressed: Buttons,
    deeds: Deeds,
}

impl Turn<'_> {
    fn swim(&mut self, surroundings: &Level) {
        let abilities = &self.rules.abilities;
        let wanted = self.wanted_velocity();
        let boost_cost = 1.0 / f32::from(abilities.boosts);
        if self.pressed.has(Buttons::BOOST) && self.suit.charge >= boost_cost && self.suit.boosting <= 0.0 {
            let heading = wanted.normalize_or(direction(self.body.yaw, 0.0));
            self.body.velocity = (heading * abilities.boost_speed).with_y(self.body.velocity.y.max(0.0));
            self.suit.charge -= boost_cost;
            self.suit.boosting = abilities.boost_seconds;
            self.deeds.boosted = true;
            self.load(self.rules.perks.boost_reload);
        }
        if self.suit.boosting <= 0.0 {
            // Water soon takes the speed of a boost away, on the ground or off it.
            let grips = self.body.grounded || level(self.body.velocity).length() > abilities.run_speed * 1.2;
            self.body.accelerate(wanted, if grips { abilities.acceleration } else { abilities.swim_acceleration });
            self.suit.charge = (self.suit.charge + TICK_SECONDS / abilities.recharge_seconds).min(1.0);
        }
        if self.command.buttons.has(Buttons::JUMP) && self.body.grounded {
            self.body.velocity.y = abilities.jump_speed;
            self.deeds.jumped = true;
        }
        if let Some(rise) = surroundings.updraft(self.body.position) {
            self.body.velocity.y = (2.0 * self.rules.frame.gravity * rise).sqrt();
        }
        self.body.velocity = self.command.barred.slide(self.body.velocity);
        let falling_speed = -self.body.velocity.y;
        self.body.advance(&self.rules.frame, surroundings);
        self.deeds.landed = self.body.grounded && falling_speed > LANDING_SPEED;
    }

    /// The first half of the stick's travel leads up to a creep, and the second half to a run.
    fn wanted_velocity(&self) -> Vec3 {
        let (stick, abilities) = (self.command.stick(), &self.rules.abilities);
        let halves = stick.length() * if self.suit.is_zoomed(self.rules) { 1.0 } else { 2.0 };
        let speed = abilities.creep_speed * halves.min(1.0)
            + (abilities.run_speed - abilities.creep_speed) * (halves - 1.0).max(0.0);
        let forward = direction(self.body.yaw, 0.0);
        (forward.cross(Vec3::Y) * stick.x + forward * stick.y).normalize_or_zero() * speed
    }

    fn run_timers(&mut self) {
        let (weapon, suit) = (self.rules.weapon(self.suit.weapon), &mut *self.suit);
        suit.boosting = (suit.boosting - TICK_SECONDS).max(0.0);
        if suit.busy > 0.0 {
            // The part of a tick by which a wait overshoots counts towards the next, so rates of fire are exact.
            suit.busy -= TICK_SECONDS;
        } else {
            suit.busy = 0.0;
            suit.bloom = (suit.bloom - weapon.bloom_recovery * TICK_SECONDS).max(0.0);
        }
        if suit.reloading > 0.0 {
            suit.reloading = (suit.reloading - TICK_SECONDS).max(0.0);
            if suit.reloading == 0.0 {
                self.load(1.0);
                self.deeds.finished_reload = true;
            }
        }
    }

    fn choose_weapon(&mut self) {
        if self.command.weapon != self.suit.weapon && self.command.weapon < self.rules.slots() {
            let busy = self.suit.busy.max(self.rules.abilities.switch_seconds);
            *self.suit = Suit { weapon: self.command.weapon, busy, reloading: 0.0, bloom: 0.0, ..*self.suit };
            self.deeds.switched_weapon = true;
        }
    }

    fn use_hands(&mut self) {
        let held = self.command.buttons;
        if held.has(Buttons::RELOAD) {
            self.begin_reload();
        }
        // A lure is an escape, so it never waits for the weapon.
        if self.pressed.has(Buttons::LURE) && self.suit.lures > 0 {
            self.suit.lures -= 1;
            self.suit.busy = self.suit.busy.max(THROW_SECONDS);
            self.deeds.threw_lure = true;
        }
        if self.suit.busy > 0.0 {
            return;
        }
        let out_of_everything = self.suit.ammo.iter().all(|&ammo| ammo == Ammo::default());
        if held.has(Buttons::STRIKE) || (held.has(Buttons::FIRE) && out_of_everything) {
            self.shoot(self.rules.slots(), self.rules.weapon(self.rules.slots()).spread.to_radians());
        } else if held.has(Buttons::FIRE) && self.suit.reloading <= 0.0 {
            self.pull_trigger();
        }
    }

    fn pull_trigger(&mut self) {
        let (ammo, weapon) = (self.suit.ammo_in_hand(), self.rules.weapon(self.suit.weapon));
        if ammo.magazine == 0 {
            self.deeds.clicked_empty = true;
            self.suit.busy = CLICK_SECONDS;
            self.begin_reload();
            return;
        }
        self.set_ammo(Ammo { magazine: ammo.magazine - 1, ..ammo });
        self.shoot(self.suit.weapon, self.suit.spread(self.rules));
        self.suit.bloom = (self.suit.bloom + weapon.bloom).min(weapon.max_bloom);
    }

    fn shoot(&mut self, weapon: u8, spread: f32) {
        self.suit.busy += 1.0 / self.rules.weapon(weapon).shots_per_second;
        self.suit.shielded_until = 0;
        self.suit.shots = self.suit.shots.wrapping_add(1);
        let (origin, yaw, pitch) = (self.body.eye(&self.rules.frame), self.body.yaw, self.body.pitch);
        self.deeds.shot = Some(Shot { weapon, origin, yaw, pitch, spread, seed: self.suit.shots as u8 });
    }

    fn begin_reload(&mut self) {
        let (ammo, weapon) = (self.suit.ammo_in_hand(), self.rules.weapon(self.suit.weapon));
        if self.suit.reloading <= 0.0 && ammo.magazine < weapon.magazine && ammo.reserve > 0 {
            self.suit.reloading = weapon.reload_seconds;
            self.deeds.began_reload = true;
        }
    }

    /// Moves up to a share of a full magazine out of the reserve. A full one ends any reloading.
    fn load(&mut self, share: f32) {
        let (Ammo { magazine, reserve }, full) =
            (self.suit.ammo_in_hand(), self.rules.weapon(self.suit.weapon).magazine);
        let moved = full.saturating_sub(magazine).min(reserve).min((f32::from(full) * share).ceil() as u16);
        self.set_ammo(Ammo { magazine: magazine + moved, reserve: reserve - moved });
        if moved > 0 && magazine + moved == full {
            self.suit.reloading = 0.0;
        }
    }

    fn set_ammo(&mut self, ammo: Ammo) {
        if let Some(slot) = self.suit.ammo.get_mut(usize::from(self.suit.weapon)) {
            *slot = ammo;
        }
    }
}
