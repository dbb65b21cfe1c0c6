//! What the twists of elite machines do.

use hecs::With;

use super::machines::{ground_under, FallingCharge};
use crate::engine::ecs::{DeferredChanges, Signals, World};
use crate::game::components::{Body, Brain, Combatant, Elite, Health, Swimmer, Twist, Walker};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Damage, Destroyed, Event};
use crate::game::state::EntitySets;
use crate::game::TICK_SECONDS;

/// Multiplies a swift machine's speed, acceleration and turn rate.
const SWIFTNESS: f32 = 1.5;
/// From a volatile machine's death to its blast.
const FUSE_SECONDS: f32 = 1.4;
/// The health that a mending machine gives back to each other machine in a second.
const MENDING_RATE: f32 = 18.0;

/// Gives each elite that has just spawned its speed or its shield.
pub fn equip(sets: &EntitySets, world: &mut World) {
    type Parts<'a> = (&'a mut Elite, &'a Health, Option<&'a mut Walker>, Option<&'a mut Swimmer>);
    for &machine in sets.machines.entered() {
        let Some((elite, health, walker, swimmer)) = world.query_one::<Parts>(machine) else { continue };
        match elite.twist {
            Twist::Swift => {
                let walking = walker.map(|it| [&mut it.speed, &mut it.acceleration, &mut it.turn_rate]);
                let swimming = swimmer.map(|it| [&mut it.speed, &mut it.acceleration, &mut it.turn_rate]);
                walking.into_iter().chain(swimming).flatten().for_each(|rate| *rate *= SWIFTNESS);
            }
            Twist::Shielded => elite.shield = health.points,
            Twist::Volatile | Twist::Mending => {}
        }
    }
}

/// Repairs the machines around each mending one.
pub fn mend(world: &World) {
    type Patient<'a> = With<(&'a Body, &'a mut Health, Option<&'a Elite>), &'a Brain>;
    let mut elites = world.query_shared::<With<(&Body, &Elite), &Health>>();
    for (mender, _) in elites.iter().filter(|(_, elite)| elite.twist == Twist::Mending) {
        for (body, health, elite) in &mut world.query_shared::<Patient>() {
            if Elite::can_mend(mender.position, (body.position, elite.map(|elite| elite.twist))) {
                health.heal(MENDING_RATE * TICK_SECONDS);
            }
        }
    }
}

/// Lets shields absorb this tick's hits. An ambush goes through.
pub fn absorb_hits(world: &mut World, signals: &mut Signals) {
    for damage in signals.pending::<Damage>().filter(|damage| !damage.ambush && damage.attacker != damage.victim) {
        if let Some(elite) = world.query_one::<&mut Elite>(damage.victim) {
            let absorbed = damage.points.min(elite.shield);
            elite.shield -= absorbed;
            damage.points -= absorbed;
        }
    }
}

/// Leaves a charge under each volatile machine that was destroyed in this tick, unless it went down with its boss.
pub fn light_fuses(
    tick: u32,
    content: &Content,
    level: &Level,
    world: &World,
    changes: &mut DeferredChanges,
    signals: &mut Signals,
    events: &mut Vec<Event>,
) {
    for Destroyed { damage, .. } in
        signals.pending::<Destroyed>().filter(|hit| hit.damage.attacker != hit.damage.victim)
    {
        let elite = world.copied::<Elite>(damage.victim).filter(|elite| elite.twist == Twist::Volatile);
        let charge = elite.and_then(|elite| content.blueprints.get(elite.charge));
        let Some((blueprint, body)) = charge.zip(world.copied::<Body>(damage.victim)) else { continue };
        let at = ground_under(level, body.position);
        let (source, credited_to) = (Some((damage.victim, Combatant::of(world, damage.victim))), Some(damage.killer()));
        FallingCharge { blueprint, at, seconds: FUSE_SECONDS, source, credited_to }.release(tick, changes, events);
    }
}
