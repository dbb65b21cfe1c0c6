//! A bot's aim: choosing a weapon, tracking the enemy with human-like error, and deciding when to fire.

use glam::{Vec2, Vec3};

use super::perception::BotPerception;
use super::plan::{Plan, AMBUSH_RANGE};
use super::skill::SkillParams;
use super::view::BotView;
use crate::engine::geometry::{angle_between, pitch_of, turn_towards, yaw_of};
use crate::engine::random::Random;
use crate::game::components::{Ammo, Buttons, DiverRules, DiverState, Role, Weapon};
use crate::game::TICK_SECONDS;

/// A bot holds fire for this many seconds while only armour shows, in the hope of flanking.
const HOLD_FIRE_SECONDS: f32 = 7.0;
/// A bot throws, or fires blind, once its aim is within this many radians.
const ACTION_TOLERANCE: f32 = 0.08;
/// The least time between two changes of weapon.
const WEAPON_SWITCH_SECONDS: f32 = 1.5;
/// A weapon that kills with one hit counts as doing this many times its damage.
const LETHAL_WORTH: f32 = 4.0;
/// A bot that lies in wait tracks a rival for this many times its `tracking_seconds` before it fires.
const SETTLING_TIMES: f32 = 3.0;

/// The aiming and shooting half of a bot's command.
pub struct AimInput {
    pub yaw: f32,
    pub pitch: f32,
    pub buttons: Buttons,
    pub weapon: u8,
}

#[derive(Default)]
pub struct AimController {
    /// The bot's estimate of an enemy diver's position, and of their velocity in m/s.
    track: (Vec3, Vec3),
    seconds_since_switch: f32,
    /// The current aim error in yaw and pitch, in radians.
    error: Vec2,
    /// The id of the last enemy that showed only armour, and for how many seconds in all. The time accumulates because
    /// flanking keeps breaking line of sight.
    armour_only: (u32, f32),
}

impl AimController {
    /// Turns towards the enemy and fires. With no enemy, looks along `gaze` and reloads. The plan's action comes
    /// first, unless it is a blind shot and an enemy shows.
    pub fn aim(
        &mut self,
        view: &BotView,
        rules: &DiverRules,
        perception: &BotPerception,
        (plan, gaze): (&Plan, Vec3),
        params: &SkillParams,
        random: &mut Random,
    ) -> AimInput {
        let (body, state) = (view.own.body, view.own.state);
        self.seconds_since_switch += TICK_SECONDS;
        self.error = self.error * 0.95 + Vec2::new(random.signed(), random.signed()) * params.aim_error * 0.3;
        let mut aim = AimInput { yaw: body.yaw, pitch: body.pitch, buttons: Buttons::NONE, weapon: state.weapon };
        let is_armed = state.role.can_shoot();
        let is_blind_shot = |buttons: Buttons| buttons == Buttons::FIRE && is_armed;
        if let Some((buttons, point)) = plan.action.filter(|&(it, _)| !is_blind_shot(it) || perception.enemy.is_none())
        {
            let is_on_target = self.turn_to(&mut aim, point - view.eye(), params) < ACTION_TOLERANCE;
            // All but the trigger of a gun count only a new press.
            let is_ready = is_blind_shot(buttons) || !state.held_buttons.contains(buttons);
            return AimInput { buttons: buttons.when(is_on_target && is_ready), ..aim };
        }
        // A hunter saves its shells for hiders.
        let enemy = perception.enemy.filter(|enemy| is_armed && (state.role == Role::Armed || enemy.player.is_some()));
        let Some(enemy) = &enemy else {
            if plan.lies_in_wait {
                aim.weapon = heaviest_shot(rules, &state);
            }
            if gaze != Vec3::ZERO {
                aim.yaw = turn_towards(body.yaw, yaw_of(gaze), params.turn_rate * 0.5 * TICK_SECONDS);
            }
            return AimInput {
                pitch: body.pitch * 0.95,
                buttons: Buttons::RELOAD.when(is_armed && perception.seconds_on_enemy > 1.0),
                ..aim
            };
        };
        let aim_point =
            self.track_target(perception.aim_point.unwrap_or(enemy.chest(view.content)), perception, params);
        if perception.seconds_on_enemy < params.reaction_seconds {
            return aim;
        }

        let offset = aim_point - view.eye();
        let is_on_target = self.turn_to(&mut aim, offset, params) < 0.03;

        let worth = |slot: u8| if view.content.is_lethal(slot) { LETHAL_WORTH } else { 1.0 };
        let dps =
            |slot: u8| expected_dps(rules.weapon(slot), state.ammo[usize::from(slot)], offset.length()) * worth(slot);
        let best = (0..rules.slots()).max_by(|&a, &b| dps(a).total_cmp(&dps(b))).unwrap_or(0);
        if self.seconds_since_switch > WEAPON_SWITCH_SECONDS && dps(best) > dps(state.weapon) * 1.3 {
            (aim.weapon, self.seconds_since_switch) = (best, 0.0);
        }
        let is_worth_a_round = chance_to_hit(state.spread(rules), offset.length()) > 0.25 || dps(best) == 0.0;
        if perception.aim_point.is_none() {
            self.armour_only =
                (enemy.id, TICK_SECONDS + if self.armour_only.0 == enemy.id { self.armour_only.1 } else { 0.0 });
        }
        let spares_armour =
            params.knows_machines && perception.aim_point.is_none() && self.armour_only.1 < HOLD_FIRE_SECONDS;
        let is_in_range = offset.length() < rules.weapon(state.weapon).range;
        // Nobody is shooting back at a hidden bot, so it lets a rival come near, and lets its aim catch up with them.
        let bides_time = plan.lies_in_wait
            && (offset.length() > AMBUSH_RANGE
                || perception.seconds_on_enemy < params.reaction_seconds + params.tracking_seconds * SETTLING_TIMES);
        let is_out_of_reach = state.ammo.iter().all(|&ammo| ammo == Ammo::default())
            && offset.length() > rules.weapon(rules.slots()).range;
        let holds_fire =
            spares_armour || (bides_time && !enemy.revealed) || (is_out_of_reach && state.role == Role::Hunter);
        let strike = rules.weapon(rules.slots());
        let strikes = state.role == Role::Armed
            && enemy.player.is_none()
            && offset.length() < strike.range
            && expected_dps(strike, Ammo { magazine: 1, reserve: 0 }, offset.length()) > dps(state.weapon);
        let fires = is_on_target && is_worth_a_round && is_in_range && !holds_fire;
        aim.buttons = if strikes { Buttons::STRIKE.when(is_on_target) } else { Buttons::FIRE.when(fires) };
        aim
    }

    /// Turns `aim` towards `offset`, with the bot's error, and returns the angle that is left in radians.
    fn turn_to(&self, aim: &mut AimInput, offset: Vec3, params: &SkillParams) -> f32 {
        let (yaw, pitch) = (yaw_of(offset) + self.error.x, pitch_of(offset) + self.error.y);
        aim.yaw = turn_towards(aim.yaw, yaw, params.turn_rate * TICK_SECONDS);
        aim.pitch = turn_towards(aim.pitch, pitch, params.turn_rate * TICK_SECONDS);
        angle_between(aim.yaw, yaw).abs() + (aim.pitch - pitch).abs()
    }

    /// Updates and returns the bot's estimate of `point` on the enemy. The estimate follows a steady runner exactly,
    /// and lags behind a dodge.
    fn track_target(&mut self, point: Vec3, perception: &BotPerception, params: &SkillParams) -> Vec3 {
        let (place, velocity) = self.track;
        let expected = place + velocity * TICK_SECONDS;
        // A critically damped spring, which closes the error without overshooting.
        let (pull, rate) = ((point - expected) * TICK_SECONDS, 1.0 / params.tracking_seconds);
        let is_tracked =
            perception.seconds_on_enemy > 0.0 && perception.enemy.is_some_and(|enemy| enemy.player.is_some());
        self.track = if is_tracked {
            (expected + pull * 2.0 * rate, velocity + pull * rate * rate)
        } else {
            (point, Vec3::ZERO)
        };
        self.track.0
    }
}

/// The loaded weapon whose one shot does the most damage at the range of an ambush.
fn heaviest_shot(rules: &DiverRules, state: &DiverState) -> u8 {
    let damage = |slot: u8| {
        let weapon = rules.weapon(slot);
        expected_dps(weapon, state.ammo[usize::from(slot)], AMBUSH_RANGE * 0.7) / weapon.shots_per_second
    };
    (0..rules.slots()).max_by(|&a, &b| damage(a).total_cmp(&damage(b))).unwrap_or(0)
}

/// The expected damage a second of a weapon at `distance`.
fn expected_dps(weapon: &Weapon, ammo: Ammo, distance: f32) -> f32 {
    let readiness = match ammo {
        _ if distance > weapon.range => 0.0,
        Ammo { magazine: 0, reserve: 0 } => 0.0,
        Ammo { magazine: 0, .. } => 0.6,
        _ => 1.0,
    };
    let spread = (weapon.spread + weapon.max_bloom * 0.5).to_radians();
    weapon.damage * f32::from(weapon.rays) * weapon.shots_per_second * chance_to_hit(spread, distance) * readiness
}

/// The share of a cone of fire that a machine about a metre wide fills.
fn chance_to_hit(spread: f32, distance: f32) -> f32 {
    let share = (0.5 / (spread * distance).max(0.01)).min(1.0);
    share * share
}
