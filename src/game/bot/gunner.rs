//! A bot's hands: what to shoot with, and how well.

use glam::{Vec2, Vec3};

use super::lookout::Lookout;
use super::skill::Traits;
use super::Knowledge;
use crate::engine::geometry::{angle_between, pitch_of, turn_towards, yaw_of};
use crate::engine::random::Random;
use crate::game::diver::{Ammo, Buttons, DiverRules};
use crate::game::weapons::Weapon;
use crate::game::TICK_SECONDS;

/// It saves its rounds for this many seconds when only armour shows, in the hope of getting round.
const THRIFT_SECONDS: f32 = 7.0;
/// The least time between two changes of weapon.
const WEAPON_LOYALTY_SECONDS: f32 = 1.5;

pub struct Aim {
    pub yaw: f32,
    pub pitch: f32,
    pub buttons: Buttons,
    pub weapon: u8,
}

#[derive(Default)]
pub struct Gunner {
    /// Where it takes a diver to be, and how it takes them to move, in m/s.
    track: (Vec3, Vec3),
    /// Seconds since the last change of weapon.
    held: f32,
    /// How far off its aim is now, in yaw and pitch.
    error: Vec2,
    /// The last foe that showed only armour, and for how many seconds in all. Going round it breaks sight again and again.
    thrift: (u32, f32),
}

impl Gunner {
    /// Turns to the foe and fires; with none, it looks along `gaze` and reloads.
    pub fn aim(
        &mut self,
        knowledge: &Knowledge,
        rules: &DiverRules,
        lookout: &Lookout,
        gaze: Vec3,
        traits: &Traits,
        random: &mut Random,
    ) -> Aim {
        let (body, suit) = (knowledge.own.body, knowledge.own.suit);
        self.held += TICK_SECONDS;
        self.error = self.error * 0.95 + Vec2::new(random.signed(), random.signed()) * traits.tremor * 0.3;
        let mut aim = Aim { yaw: body.yaw, pitch: body.pitch, buttons: Buttons::NONE, weapon: suit.weapon };
        let Some(foe) = &lookout.foe else {
            if gaze != Vec3::ZERO {
                aim.yaw = turn_towards(body.yaw, yaw_of(gaze), traits.turn_rate * 0.5 * TICK_SECONDS);
            }
            return Aim { pitch: body.pitch * 0.95, buttons: Buttons::RELOAD.when(lookout.watched > 1.0), ..aim };
        };
        let mark = self.follow(lookout.soft_spot.unwrap_or(foe.chest(knowledge.content)), lookout, traits);
        if lookout.watched < traits.reaction_seconds {
            return aim;
        }

        let offset = mark - knowledge.eye();
        let (yaw, pitch) = (yaw_of(offset) + self.error.x, pitch_of(offset) + self.error.y);
        aim.yaw = turn_towards(body.yaw, yaw, traits.turn_rate * TICK_SECONDS);
        aim.pitch = turn_towards(body.pitch, pitch, traits.turn_rate * TICK_SECONDS);

        let worth = |slot: u8| worth(rules.weapon(slot), suit.ammo[usize::from(slot)], offset.length());
        let best = (0..rules.slots()).max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0);
        if self.held > WEAPON_LOYALTY_SECONDS && worth(best) > worth(suit.weapon) * 1.3 {
            (aim.weapon, self.held) = (best, 0.0);
        }
        let is_on_target = angle_between(aim.yaw, yaw).abs() + (aim.pitch - pitch).abs() < 0.03;
        let is_worth_a_round = chance_to_hit(suit.spread(rules), offset.length()) > 0.25 || worth(best) == 0.0;
        if lookout.soft_spot.is_none() {
            self.thrift = (foe.id, TICK_SECONDS + if self.thrift.0 == foe.id { self.thrift.1 } else { 0.0 });
        }
        let spares_armour = traits.knows_machines && lookout.soft_spot.is_none() && self.thrift.1 < THRIFT_SECONDS;
        let is_in_range = offset.length() < rules.weapon(suit.weapon).range;
        aim.buttons = Buttons::FIRE.when(is_on_target && is_worth_a_round && is_in_range && !spares_armour);
        aim
    }

    /// Where it takes `point` of the foe to be. It follows a steady runner exactly, and a dodge throws it off.
    fn follow(&mut self, point: Vec3, lookout: &Lookout, traits: &Traits) -> Vec3 {
        let (place, velocity) = self.track;
        let expected = place + velocity * TICK_SECONDS;
        // A critically damped spring, which closes a surprise without swinging past.
        let (pull, rate) = ((point - expected) * TICK_SECONDS, 1.0 / traits.tracking_seconds);
        let is_tracked = lookout.watched > 0.0 && lookout.foe.is_some_and(|foe| foe.player.is_some());
        self.track = if is_tracked {
            (expected + pull * 2.0 * rate, velocity + pull * rate * rate)
        } else {
            (point, Vec3::ZERO)
        };
        self.track.0
    }
}

/// The damage a second that it expects of a weapon at this distance.
fn worth(weapon: &Weapon, ammo: Ammo, distance: f32) -> f32 {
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
