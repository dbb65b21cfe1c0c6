//! Whose an entity is.

use super::elite::{Elite, Twist};
use crate::engine::ecs::{BlueprintId, Handle, World};

/// The most divers in a match.
pub const MAX_PLAYERS: usize = 16;

/// A player's slot. It is also the component that marks their body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub u8);

/// The killer or the victim in a death, identified in a way that outlasts the entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Combatant {
    pub blueprint: BlueprintId,
    /// The player, if the combatant was a diver.
    pub player: Option<PlayerId>,
    /// The twist, if the combatant was an elite machine.
    pub elite: Option<Twist>,
}

impl Combatant {
    /// The identity of an entity; the default once the entity is gone.
    pub fn of(world: &World, entity: Handle) -> Self {
        Self {
            blueprint: world.blueprint(entity).map_or(0, |blueprint| blueprint.id),
            player: world.copied(entity),
            elite: world.copied::<Elite>(entity).map(|elite| elite.twist),
        }
    }
}
