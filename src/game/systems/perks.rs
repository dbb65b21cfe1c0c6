//! What perks do by themselves: healing in cover, shelter, life steal and shocks.

use glam::Vec3;
use hecs::Satisfies;

use crate::engine::ecs::{Handle, Signals, Tag, World};
use crate::game::components::{Body, Combatant, FishContact, Frame, Health, HitZone, Perks, Phases, Revealed, Thrower};
use crate::game::level::Level;
use crate::game::messages::{Damage, Destroyed, Event, Shock, ShockArea};
use crate::game::rules::{perks_of, DiverStats};
use crate::game::state::{Cover, EntitySets, MatchPhase, MatchState};
use crate::game::{TICKS_PER_SECOND, TICK_SECONDS};

/// The radius of each kind of shock, and how near a kill must be to heal, in metres.
const STING_REACH: f32 = 6.0;
const BACKWASH_REACH: f32 = 5.0;
const VOLATILE_REACH: f32 = 4.5;
const LEECH_REACH: f32 = 7.0;

impl Shock {
    /// The shock around a diver who boosts.
    pub fn backwash(attacker: Handle, at: Vec3, perks: &Perks) -> Self {
        Self { attacker, area: ShockArea::Around(at, BACKWASH_REACH), damage: perks.backwash }
    }

    /// The shock through a school that a shot of `points` damage has entered at `at`.
    pub fn stampede(attacker: Handle, at: Vec3, points: f32, perks: &Perks) -> Self {
        Self { attacker, area: ShockArea::School(at, perks.stampede_reach), damage: points * perks.stampede }
    }
}

/// Notes which divers have fish about them, for the perks that need that.
pub fn track_fish_contact(cover: &Cover, world: &mut World) {
    for (contact, stats, body) in world.query::<(&mut FishContact, &DiverStats, &Body)>() {
        let Perks { mending, grooming, shelter, cover_damage, linger, .. } = stats.perks;
        let is_among_fish =
            mending + grooming + shelter + cover_damage > 0.0 && cover.is_among_fish(body.chest(&stats.frame));
        contact.linger_left = if is_among_fish { linger } else { (contact.linger_left - TICK_SECONDS).max(0.0) };
        contact.is_active = is_among_fish || contact.linger_left > 0.0;
    }
}

/// Heals each diver who has fish about them by their `grooming` and `mending` perks, while a wave is on.
pub fn mend_in_cover(match_state: &MatchState, world: &mut World) {
    if match_state.phase != MatchPhase::Playing {
        return;
    }
    type Parts<'a> = (&'a mut Health, &'a DiverStats, &'a FishContact, Satisfies<&'a Tag<Revealed>>);
    for (health, stats, _, is_revealed) in world.query::<Parts>().filter(|(_, _, contact, _)| contact.is_active) {
        health.heal((stats.perks.grooming + stats.perks.mending * f32::from(!is_revealed)) * TICK_SECONDS);
    }
}

/// Once a second, sends a [`Shock`] from each landed lure, as strong as its thrower's `sting` perk.
pub fn sting(tick: u32, sets: &EntitySets, world: &World, signals: &mut Signals) {
    for &bait in sets.baits.members().iter().filter(|_| tick.is_multiple_of(TICKS_PER_SECOND)) {
        if let Some((Thrower(attacker), body)) = world.copied::<Thrower>(bait).zip(world.copied::<Body>(bait)) {
            let area = ShockArea::Around(body.position + Vec3::Y * 0.6, STING_REACH);
            signals.send(Shock { attacker, area, damage: perks_of(world, attacker).sting });
        }
    }
}

/// Turns each [`Shock`] into [`Damage`] to the machines that it reaches.
pub fn apply_shocks(
    level: &Level,
    cover: &Cover,
    sets: &EntitySets,
    world: &World,
    signals: &mut Signals,
    events: &mut Vec<Event>,
) {
    while let Some(Shock { attacker, area, damage }) = signals.receive() {
        if damage <= 0.0 {
            continue;
        }
        let (ShockArea::Around(from, _) | ShockArea::School(from, _)) = area;
        if let ShockArea::Around(at, radius) = area {
            events.push(Event::Shocked { at, radius });
        }
        for &machine in sets.machines.members() {
            let Some((body, frame)) = world.copied::<Body>(machine).zip(world.copied::<Frame>(machine)) else {
                continue;
            };
            let chest = body.chest(&frame);
            let is_reached = match area {
                ShockArea::Around(at, radius) => {
                    chest.distance(at) < radius + frame.radius && level.solids.is_clear(at, chest)
                }
                ShockArea::School(at, margin) => cover
                    .schools
                    .iter()
                    .any(|school| school.distance(at) <= 0.0 && school.distance(chest) < frame.radius + margin),
            };
            if is_reached {
                // Shocks count as armour hits on a boss, which must be beaten through its weak points.
                let zone = if world.has::<Phases>(machine) { HitZone::Armour } else { HitZone::Body };
                let attacker = (attacker, Combatant::of(world, attacker));
                signals
                    .send(Damage { zone, ..Damage::new(attacker, machine, damage * zone.multiplier(), from, chest) });
            }
        }
    }
}

/// Applies the `shelter` and `leech` perks to this tick's hits. Hits on divers by anything but a diver are also
/// multiplied by `enemy_damage_scale`.
pub fn modify_damage(enemy_damage_scale: f32, world: &mut World, signals: &mut Signals) {
    for damage in signals.pending::<Damage>() {
        let diver = world.query_one::<(&DiverStats, &FishContact)>(damage.victim);
        if let Some((stats, contact)) = diver.filter(|_| damage.source.player.is_none()) {
            let shelter = stats.perks.shelter * f32::from(contact.is_active);
            damage.health_cost = Some(damage.points * (enemy_damage_scale * (1.0 - shelter)));
        }
        if let Some((stats, body)) = world.query_one::<(&DiverStats, &Body)>(damage.killer()) {
            damage.life_steal = stats.perks.leech * f32::from(body.position.distance(damage.at) < LEECH_REACH);
        }
    }
}

/// Sends a [`Shock`] from each kill of this tick, as strong as the killer's `volatile` perk. It lands in the next tick.
pub fn explode_kills(world: &World, signals: &mut Signals) {
    signals.relay(|Destroyed { damage, .. }: &Destroyed| {
        let (attacker, area) = (damage.killer(), ShockArea::Around(damage.at, VOLATILE_REACH));
        damage.counts_as_kill.then(|| Shock { attacker, area, damage: perks_of(world, attacker).volatile })
    });
}
