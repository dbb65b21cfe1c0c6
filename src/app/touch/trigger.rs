//! Works the weapons from one button. Zooming, reloading, striking and leaving a spent weapon need none of their own.

use crate::game::diver::{Ammo, Buttons, DiverRules, Suit};
use crate::view::aim::Aim;

/// The sight comes up once the button has been held this long. A shorter tap is a shot from the hip.
const SIGHT_SECONDS: f32 = 0.14;
/// Auto-fire waits this long on a foe, so that sweeping past one gives nobody away.
const AUTO_FIRE_SECONDS: f32 = 0.1;
/// After this long with no foe in view, a magazine that is below this share is refilled.
const LULL_SECONDS: f32 = 2.5;
const WORTH_RELOADING: f32 = 0.6;

/// The fire button in one frame.
#[derive(Clone, Copy)]
pub struct Press {
    pub began: bool,
    pub held: bool,
    pub ended: bool,
    pub auto_fire: bool,
}

/// Seconds for which each has been so.
#[derive(Default)]
pub struct Trigger {
    held: f32,
    on_foe: f32,
    lull: f32,
}

impl Trigger {
    /// The buttons to hold, and those that must reach the next tick whenever it comes.
    pub fn work(
        &mut self,
        press: Press,
        suit: &Suit,
        rules: &DiverRules,
        aim: Aim,
        seconds: f32,
    ) -> (Buttons, Buttons) {
        let was_sighted = self.held >= SIGHT_SECONDS;
        let count = |timer: &mut f32, goes_on: bool| *timer = if goes_on { *timer + seconds } else { 0.0 };
        count(&mut self.held, press.held);
        count(&mut self.on_foe, aim.on_foe);
        count(&mut self.lull, !press.held && !press.began && aim.nearest.is_none());

        let (weapon, ammo) = (rules.weapon(suit.weapon), suit.ammo_in_hand());
        let (held, tapped) = if weapon.zoom > 1.0 && ammo != Ammo::default() {
            let shot = Buttons::FIRE | Buttons::ZOOM.when(was_sighted);
            (Buttons::ZOOM.when(self.held >= SIGHT_SECONDS), shot.when(press.ended))
        } else {
            (Buttons::FIRE.when(press.held), Buttons::FIRE.when(press.began))
        };
        let fires_itself = press.auto_fire && !press.held && self.on_foe >= AUTO_FIRE_SECONDS;
        let is_low = f32::from(ammo.magazine) < f32::from(weapon.magazine) * WORTH_RELOADING;
        let reloads = ammo.magazine == 0 || (is_low && self.lull > LULL_SECONDS);
        let in_reach = aim.nearest.is_some_and(|foe| foe.range < rules.weapon(rules.slots()).range && foe.gap() < 0.15);
        // Never unasked: a blow would give away a diver who is hiding.
        let strikes = in_reach && (press.held || fires_itself) && (ammo.magazine == 0 || suit.reloading > 0.0);
        (
            held | Buttons::FIRE.when(fires_itself) | Buttons::RELOAD.when(reloads) | Buttons::STRIKE.when(strikes),
            tapped,
        )
    }
}

/// The slot to hold instead of `slot`: the next with ammunition, if the player asks or this one is spent.
pub fn choose_weapon(slot: u8, asked: bool, suit: &Suit, rules: &DiverRules) -> u8 {
    let is_loaded = |slot: &u8| suit.ammo.get(usize::from(*slot)).is_some_and(|&ammo| ammo != Ammo::default());
    (u8::from(asked)..=rules.slots()).map(|step| (slot + step) % rules.slots().max(1)).find(is_loaded).unwrap_or(slot)
}
