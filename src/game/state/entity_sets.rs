//! The sets of entities that systems must visit in a repeatable order.

use crate::engine::ecs::{OrderedQuery, World};
use crate::game::components::{
    Bait, Body, Brain, Charge, Crate, DiverState, Drops, Health, Pickup, Pulse, School, Shark,
};

/// Entities by kind, each set in order of age.
///
/// A hecs query visits entities in an order that depends on memory layout. A system uses one of these sets instead
/// when its order can change the match: it draws random numbers, sends signals, or lets the first comer win.
pub struct EntitySets {
    pub bodies: OrderedQuery,
    /// Living divers.
    pub divers: OrderedQuery,
    /// Living machines.
    pub machines: OrderedQuery,
    /// Unbroken crates.
    pub crates: OrderedQuery,
    pub schools: OrderedQuery,
    pub sharks: OrderedQuery,
    pub charges: OrderedQuery,
    pub baits: OrderedQuery,
    pub pulses: OrderedQuery,
    pub pickups: OrderedQuery,
    /// Entities with [`Drops`], which drop their loot as they enter the set.
    pub dropping: OrderedQuery,
}

impl Default for EntitySets {
    fn default() -> Self {
        Self {
            bodies: OrderedQuery::of::<&Body>(),
            divers: OrderedQuery::of::<(&DiverState, &Health)>(),
            machines: OrderedQuery::of::<(&Brain, &Health)>(),
            crates: OrderedQuery::of::<(&Crate, &Health)>(),
            schools: OrderedQuery::of::<&School>(),
            sharks: OrderedQuery::of::<&Shark>(),
            charges: OrderedQuery::of::<&Charge>(),
            baits: OrderedQuery::of::<&Bait>(),
            pulses: OrderedQuery::of::<&Pulse>(),
            pickups: OrderedQuery::of::<&Pickup>(),
            dropping: OrderedQuery::of::<&Drops>(),
        }
    }
}

impl EntitySets {
    /// Catches up with the changes that have just been applied to `world`.
    pub fn update(&mut self, world: &World) {
        let Self { bodies, divers, machines, crates, schools, sharks, charges, baits, pulses, pickups, dropping } =
            self;
        for set in [bodies, divers, machines, crates, schools, sharks, charges, baits, pulses, pickups, dropping] {
            set.update(world);
        }
    }
}
