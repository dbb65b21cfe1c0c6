//! A shark's bite, and how it takes a hit.

use super::prey::possible_victims;
use crate::engine::ecs::{Handle, Signals, World};
use crate::game::components::{Body, Combatant, Frame, JawState, PlayerId, Shark, SharkBlackboard, Thrower};
use crate::game::messages::{Damage, Event, Scare, Wounded};
use crate::game::rules::hostility;
use crate::game::state::{EntitySets, MatchState};

/// Open jaws close on a body within this many metres of them.
const JAW_REACH: f32 = 0.6;
/// The radius of the hole that a bite opens in a school, in metres.
const BITE_SCARE_RADIUS: f32 = 3.5;

/// Closes the jaws of each shark that has reached a body or is snapping, and damages any victim.
pub fn bite(
    match_state: &MatchState,
    sets: &EntitySets,
    world: &World,
    signals: &mut Signals,
    events: &mut Vec<Event>,
) {
    for &handle in sets.sharks.members() {
        let Some(mut blackboard) = world.get_mut::<SharkBlackboard>(handle) else { continue };
        let (Some(shark), Some(body), Some(frame)) =
            (world.copied::<Shark>(handle), world.copied(handle), world.copied(handle))
        else {
            continue;
        };
        let jaws = shark.jaw_position(&body, &frame);
        let is_in_jaws = |(_, body, frame): &(Handle, Body, Frame)| body.capsule(frame).distance(jaws) < JAW_REACH;
        let victim = match blackboard.jaws {
            JawState::Shut => continue,
            JawState::Snapping => None,
            JawState::Open => match possible_victims(sets, world).find(is_in_jaws) {
                Some((victim, ..)) => Some(victim),
                None => continue,
            },
        };
        blackboard.jaws = JawState::Shut;
        events.push(Event::SharkBit { shark: handle.id(), at: jaws });
        signals.send(Scare::burst(jaws, BITE_SCARE_RADIUS));

        let Some(victim) = victim else { continue };
        let is_diver = world.has::<PlayerId>(victim);
        // The lure's thrower gets the credit, unless the victim is the thrower or an ally.
        let thrower = blackboard.lure.and_then(|(lure, _)| world.copied::<Thrower>(lure)).map(|Thrower(diver)| diver);
        let credited_to = thrower.filter(|&diver| !is_diver || hostility::may_hurt(world, match_state, diver, victim));
        let points = if is_diver { shark.damage } else { shark.machine_damage };
        let damage = Damage::new((handle, Combatant::of(world, handle)), victim, points, body.position, jaws);
        signals.send(Damage { credited_to, ..damage });
    }
}

/// Makes every hit on a shark cost it no health.
pub fn shrug_off_hits(world: &World, signals: &mut Signals) {
    for damage in signals.pending::<Damage>().filter(|damage| world.has::<SharkBlackboard>(damage.victim)) {
        damage.health_cost = Some(0.0);
    }
}

/// Frightens each shark that has been hit, away from where the hit came from.
pub fn take_fright(world: &mut World, signals: &mut Signals) {
    for Wounded(damage) in signals.pending::<Wounded>() {
        if let Some((blackboard, shark)) = world.query_one::<(&mut SharkBlackboard, &Shark)>(damage.victim) {
            blackboard.needs.frighten(damage.points / shark.nerve);
            blackboard.threat_position = damage.from;
        }
    }
}
