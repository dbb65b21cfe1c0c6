//! One tick of a diver's movement and weapons. The authoritative server and client-side prediction both call [`step`],
//! through `DiverStats`, which is why they agree.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::engine::geometry::{direction, horizontal};
use crate::game::components::{Ammo, Body, Buttons, DiverRules, DiverState, Release, Role};
use crate::game::level::Level;
use crate::game::messages::{BlockedDirections, Command, Shot};
use crate::game::TICK_SECONDS;

/// Touching the ground counts as a landing above this falling speed, in m/s.
const LANDING_SPEED: f32 = 2.0;
const THROW_SECONDS: f32 = 0.35;
/// The time between clicks while the trigger of an empty weapon is held.
const DRY_FIRE_SECONDS: f32 = 0.4;

/// What a diver did in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StepEvents {
    /// A shot, or a melee strike.
    pub shot: Option<Shot>,
    /// Whether the diver threw a lure, or sent what their role has in its place.
    pub threw_lure: bool,
    pub released_box: Option<Release>,
    pub dry_fired: bool,
    pub began_reload: bool,
    pub finished_reload: bool,
    pub switched_weapon: bool,
    pub jumped: bool,
    pub boosted: bool,
    pub landed: bool,
}

/// Advances a diver's movement and weapons by one command. The caller resolves what any shot hits.
pub fn step(
    body: &mut Body,
    state: &mut DiverState,
    command: &Command,
    rules: &DiverRules,
    level: &Level,
) -> StepEvents {
    if command.view_tick() < f64::from(state.spawn_tick) {
        return StepEvents::default();
    }
    let pressed = command.buttons.without(state.held_buttons);
    state.held_buttons = command.buttons;
    (body.yaw, body.pitch) = command.look();

    let mut diver = DiverStep { body, state, rules, command, pressed, events: StepEvents::default() };
    if diver.state.freeze.contains(command.view_tick()) {
        diver.choose_weapon();
        return diver.events;
    }
    diver.move_body(level);
    diver.run_timers();
    diver.choose_weapon();
    diver.use_equipment();
    diver.events
}

struct DiverStep<'a> {
    body: &'a mut Body,
    state: &'a mut DiverState,
    rules: &'a DiverRules,
    command: &'a Command,
    /// The buttons that are held now, but were not in the last command.
    pressed: Buttons,
    events: StepEvents,
}

impl DiverStep<'_> {
    fn move_body(&mut self, level: &Level) {
        let abilities = &self.rules.abilities;
        let desired = self.desired_velocity();
        let boost_cost = 1.0 / f32::from(abilities.boosts);
        if self.pressed.contains(Buttons::BOOST)
            && self.state.boost_charge >= boost_cost
            && self.state.boost_left <= 0.0
            && !self.is_held_to_creep()
        {
            let heading = desired.normalize_or(direction(self.body.yaw, 0.0));
            self.body.velocity = (heading * abilities.boost_speed).with_y(self.body.velocity.y.max(0.0));
            self.state.boost_charge -= boost_cost;
            self.state.boost_left = abilities.boost_seconds;
            self.events.boosted = true;
            self.load_magazine(self.rules.perks.boost_reload);
        }
        if self.state.boost_left <= 0.0 {
            // Drag soon removes the extra speed of a boost, on the ground or off it.
            let grips = self.body.grounded || horizontal(self.body.velocity).length() > abilities.run_speed * 1.2;
            self.body.accelerate(desired, if grips { abilities.acceleration } else { abilities.swim_acceleration });
            self.state.boost_charge = (self.state.boost_charge + TICK_SECONDS / abilities.recharge_seconds).min(1.0);
        }
        if self.command.buttons.contains(Buttons::JUMP) && self.body.grounded {
            self.body.velocity.y = abilities.jump_speed;
            self.events.jumped = true;
        }
        if let Some(rise) = level.updraft(self.body.position) {
            self.body.velocity.y = (2.0 * self.rules.frame.gravity * rise).sqrt();
        }
        self.body.velocity = self.command.blocked.slide(self.body.velocity);
        let falling_speed = -self.body.velocity.y;
        self.body.move_and_slide(&self.rules.frame, level);
        self.events.landed = self.body.grounded && falling_speed > LANDING_SPEED;
    }

    fn is_held_to_creep(&self) -> bool {
        self.state.role == Role::Carrier || self.state.wading.contains(self.command.view_tick())
    }

    /// The first half of the stick's travel leads up to a creep, and the second half to a run.
    fn desired_velocity(&self) -> Vec3 {
        let (stick, abilities) = (self.command.stick(), &self.rules.abilities);
        let must_creep = self.state.is_zoomed(self.rules) || self.is_held_to_creep();
        let halves = stick.length() * if must_creep { 1.0 } else { 2.0 };
        let speed = abilities.creep_speed * halves.min(1.0)
            + (abilities.run_speed - abilities.creep_speed) * (halves - 1.0).max(0.0);
        let forward = direction(self.body.yaw, 0.0);
        (forward.cross(Vec3::Y) * stick.x + forward * stick.y).normalize_or_zero() * speed
    }

    fn run_timers(&mut self) {
        let (weapon, state) = (self.rules.weapon(self.state.weapon), &mut *self.state);
        state.boost_left = (state.boost_left - TICK_SECONDS).max(0.0);
        if state.cooldown_left > 0.0 {
            // The cooldown may go negative: the overshoot counts towards the next shot, so rates of fire are exact.
            state.cooldown_left -= TICK_SECONDS;
        } else {
            state.cooldown_left = 0.0;
            state.bloom = (state.bloom - weapon.bloom_recovery * TICK_SECONDS).max(0.0);
        }
        if state.reload_left > 0.0 {
            state.reload_left = (state.reload_left - TICK_SECONDS).max(0.0);
            if state.reload_left == 0.0 {
                self.load_magazine(1.0);
                self.events.finished_reload = true;
            }
        }
    }

    fn choose_weapon(&mut self) {
        let is_held = self.command.weapon < self.rules.slots() && self.state.role.has_every_weapon();
        if self.command.weapon != self.state.weapon && is_held {
            let cooldown_left = self.state.cooldown_left.max(self.rules.abilities.switch_seconds);
            *self.state =
                DiverState { weapon: self.command.weapon, cooldown_left, reload_left: 0.0, bloom: 0.0, ..*self.state };
            self.events.switched_weapon = true;
        }
    }

    fn use_equipment(&mut self) {
        let held = self.command.buttons;
        if self.state.role == Role::Carrier {
            self.release_box();
        } else if held.contains(Buttons::RELOAD) {
            self.begin_reload();
        }
        // A lure is a means of escape, so it ignores the weapon's cooldown.
        if self.pressed.contains(Buttons::LURE) && self.state.lures > 0 {
            self.state.lures -= 1;
            self.state.cooldown_left = self.state.cooldown_left.max(THROW_SECONDS);
            self.events.threw_lure = true;
        }
        if self.state.cooldown_left > 0.0 || !self.state.role.can_shoot() {
            return;
        }
        let out_of_everything = self.state.ammo.iter().all(|&ammo| ammo == Ammo::default());
        if held.contains(Buttons::STRIKE) || (held.contains(Buttons::FIRE) && out_of_everything) {
            self.shoot(self.rules.slots(), self.rules.weapon(self.rules.slots()).spread.to_radians());
        } else if held.contains(Buttons::FIRE) && self.state.reload_left <= 0.0 {
            self.pull_trigger();
        }
    }

    /// Only a new press counts, since the diver may have been firing when they reached the box.
    fn release_box(&mut self) {
        let choices = [(Buttons::FIRE, Release::Pass), (Buttons::RELOAD, Release::Drop)];
        let choice = choices.into_iter().find(|&(button, _)| self.pressed.contains(button));
        if let Some((_, release)) = choice.filter(|_| self.state.cooldown_left <= 0.0) {
            (self.state.role, self.state.cooldown_left) = (Role::Armed, THROW_SECONDS);
            self.events.released_box = Some(release);
        }
    }

    fn pull_trigger(&mut self) {
        let (ammo, weapon) = (self.state.ammo_in_hand(), self.rules.weapon(self.state.weapon));
        if ammo.magazine == 0 {
            self.events.dry_fired = true;
            self.state.cooldown_left = DRY_FIRE_SECONDS;
            self.begin_reload();
            return;
        }
        self.set_ammo(Ammo { magazine: ammo.magazine - 1, ..ammo });
        self.shoot(self.state.weapon, self.state.spread(self.rules));
        self.state.bloom = (self.state.bloom + weapon.bloom).min(weapon.max_bloom);
    }

    fn shoot(&mut self, weapon: u8, spread: f32) {
        self.state.cooldown_left += 1.0 / self.rules.weapon(weapon).shots_per_second;
        self.state.shielded_until = 0;
        self.state.shots_fired = self.state.shots_fired.wrapping_add(1);
        let (origin, yaw, pitch) = (self.body.eye(&self.rules.frame), self.body.yaw, self.body.pitch);
        self.events.shot = Some(Shot { weapon, origin, yaw, pitch, spread, seed: self.state.shots_fired as u8 });
    }

    fn begin_reload(&mut self) {
        let (ammo, weapon) = (self.state.ammo_in_hand(), self.rules.weapon(self.state.weapon));
        if self.state.reload_left <= 0.0 && ammo.magazine < weapon.magazine && ammo.reserve > 0 {
            self.state.reload_left = weapon.reload_seconds;
            self.events.began_reload = true;
        }
    }

    /// Moves up to `fraction` of a full magazine from the reserve into the magazine. Filling it ends any reload.
    fn load_magazine(&mut self, fraction: f32) {
        let (Ammo { magazine, reserve }, full) =
            (self.state.ammo_in_hand(), self.rules.weapon(self.state.weapon).magazine);
        let moved = full.saturating_sub(magazine).min(reserve).min((f32::from(full) * fraction).ceil() as u16);
        self.set_ammo(Ammo { magazine: magazine + moved, reserve: reserve - moved });
        if moved > 0 && magazine + moved == full {
            self.state.reload_left = 0.0;
        }
    }

    fn set_ammo(&mut self, ammo: Ammo) {
        if let Some(slot) = self.state.ammo.get_mut(usize::from(self.state.weapon)) {
            *slot = ammo;
        }
    }
}

impl BlockedDirections {
    /// `velocity` with its motion into the blocked directions removed, so that the diver slides along them.
    pub fn slide(self, velocity: Vec3) -> Vec3 {
        if self == Self::default() {
            return velocity;
        }
        let [a, b] = self.0.map(|code| direction(f32::from(code) / 255.0 * TAU, 0.0) * f32::from(code != 0));
        let along = |wall: Vec3| velocity - wall * velocity.dot(wall).max(0.0);
        let is_free = |slid: &Vec3| slid.dot(a).max(slid.dot(b)) < 1e-3;
        [along(a), along(b)].into_iter().find(is_free).unwrap_or(Vec3::Y * velocity.y)
    }
}
