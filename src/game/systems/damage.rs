//! Damage and death. This system knows only [`Health`]: the others change a [`Damage`] before it lands, or react to the
//! [`Wounded`] and [`Destroyed`] signals that follow.

use crate::engine::ecs::{DeferredChanges, Handle, Signals, World};
use crate::game::components::{DiverState, Exposure, Health, Staggered};
use crate::game::messages::{Damage, Destroyed, Event, Wounded};
use crate::game::state::{MatchPhase, MatchState};
use crate::game::ticks;

/// Takes each hit off its victim's health, in the order that the hits were dealt.
pub fn apply_damage(
    tick: u32,
    match_state: &MatchState,
    world: &mut World,
    changes: &mut DeferredChanges,
    signals: &mut Signals,
    events: &mut Vec<Event>,
) {
    signals.clear::<Wounded>();
    signals.clear::<Destroyed>();
    while let Some(damage) = signals.receive::<Damage>() {
        let Damage { victim, attacker, zone, at, from, ambush, .. } = damage;
        let Some((health, diver)) = world.query_one::<(&mut Health, Option<&DiverState>)>(victim) else { continue };
        let is_shielded = diver.is_some_and(|diver| diver.is_shielded(tick));
        // The dead keep their `Health` until the end of the tick, and only the first fatal hit may count.
        if is_shielded || health.remaining() <= 0.0 || match_state.phase == MatchPhase::Over {
            continue;
        }
        health.lost += damage.health_cost.unwrap_or(damage.points);
        let (health, fatal) = (*health, health.remaining() <= 0.0);
        events.push(Event::Hit { attacker: attacker.id(), victim: victim.id(), zone, at, from, ambush, fatal });

        if fatal {
            kill(changes, victim);
            signals.send(Destroyed { damage, bounty: health.bounty });
            // Healing at once lets a kill save the killer from a later hit of this tick.
            if let Some(killer) = world.query_one::<&mut Health>(damage.killer()).filter(|_| damage.counts_as_kill) {
                killer.heal(damage.life_steal);
            }
        } else {
            if damage.points >= health.stagger_at {
                changes.hold_tag::<Staggered>(victim, ticks(health.stagger_seconds));
            }
            signals.send(Wounded(damage));
        }
    }
}

/// Turns a body into a wreck or a corpse at the end of the tick.
pub fn kill(changes: &mut DeferredChanges, body: Handle) {
    changes.remove::<Health>(body);
    changes.remove::<DiverState>(body);
    changes.remove::<Exposure>(body);
    changes.activate(body, "death");
}
