//! The handicap: a diver who has one loses less health to each hit.

use crate::engine::ecs::{Signals, World};
use crate::game::messages::Damage;
use crate::game::state::Players;

/// Lowers the cost of each hit on a diver, as if their health were greater by their handicap.
pub fn soften_hits(world: &World, players: &mut Players, signals: &mut Signals) {
    for damage in signals.pending::<Damage>() {
        if let Some(player) = players.owner_of(world, damage.victim).filter(|player| player.state.handicap > 0) {
            let toughness = 1.0 + f32::from(player.state.handicap) / 100.0;
            damage.health_cost = Some(damage.health_cost.unwrap_or(damage.points) / toughness);
        }
    }
}
