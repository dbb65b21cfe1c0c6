//! The ECS world, and handles to its entities.

use std::sync::Arc;

use hecs::{Component, DynamicBundle, Entity, EntityBuilder, Query, QueryBorrow, Ref, RefMut};

use super::Blueprint;

/// Identifies one entity, and is never reused: once the entity is despawned, look-ups return `None`.
///
/// Handles sort by age, which gives systems a tie-break that does not depend on memory layout. Every entity has its
/// own handle as a component, so that a query can ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle {
    id: u32,
    /// hecs reuses slots, but tells their occupants apart by generation.
    pub(super) entity: Entity,
}

impl Handle {
    /// A number from 1 up that no other entity of this world has had or will have.
    pub fn id(self) -> u32 {
        self.id
    }
}

/// Every entity and its components.
#[derive(Default)]
pub struct World {
    pub(super) entities: hecs::World,
    /// The entities whose set of components the last [`DeferredChanges::apply`](super::DeferredChanges::apply) altered.
    pub(super) touched: Vec<Handle>,
    last_id: u32,
    builder: EntityBuilder,
}

impl World {
    /// One component, if the entity lives and has it.
    pub fn get<T: Component>(&self, handle: Handle) -> Option<Ref<'_, T>> {
        self.entities.get::<&T>(handle.entity).ok()
    }

    /// One component to change, through a shared borrow of the world. Panics if that component is already borrowed.
    pub fn get_mut<T: Component>(&self, handle: Handle) -> Option<RefMut<'_, T>> {
        self.entities.get::<&mut T>(handle.entity).ok()
    }

    /// A copy of one component, if the entity lives and has it.
    pub fn copied<T: Component + Copy>(&self, handle: Handle) -> Option<T> {
        self.get::<T>(handle).map(|component| *component)
    }

    /// Whether the entity lives and has this component.
    pub fn has<T: Component>(&self, handle: Handle) -> bool {
        self.entities.entity(handle.entity).is_ok_and(|entity| entity.has::<T>())
    }

    /// Several components of one entity at once, such as `(&mut A, &B)`, if the entity lives and has them all.
    pub fn query_one<Q: Query>(&mut self, handle: Handle) -> Option<Q::Item<'_>> {
        self.entities.query_one_mut::<Q>(handle.entity).ok()
    }

    /// Every entity that matches, in no stable order: use it only where order cannot matter.
    pub fn query<Q: Query>(&mut self) -> impl Iterator<Item = Q::Item<'_>> {
        self.entities.query_mut::<Q>().into_iter()
    }

    /// The same as [`Self::query`], with borrows checked at run time, so that the loop may look up other components.
    pub fn query_shared<Q: Query>(&self) -> QueryBorrow<'_, Q> {
        self.entities.query()
    }

    /// The blueprint that a living entity came from.
    pub fn blueprint(&self, handle: Handle) -> Option<Arc<Blueprint>> {
        self.get::<Arc<Blueprint>>(handle).map(|blueprint| Arc::clone(&blueprint))
    }

    /// Spawns with all components at once, so the entity never passes through a partial archetype.
    pub(super) fn spawn(&mut self, blueprint: &Arc<Blueprint>, extra: impl DynamicBundle) {
        let components = self.builder.add_bundle(&blueprint.active).add_bundle(extra).add(blueprint.clone());
        self.last_id += 1;
        let entity = self.entities.spawn(components.add(Handle { id: self.last_id, entity: Entity::DANGLING }).build());
        if let Ok(handle) = self.entities.query_one_mut::<&mut Handle>(entity) {
            handle.entity = entity;
            self.touched.push(*handle);
        }
    }

    pub(super) fn activate(&mut self, handle: Handle, group: &str) {
        if let Some(components) = self.blueprint(handle).as_ref().and_then(|blueprint| blueprint.dormant.get(group)) {
            _ = self.entities.insert(handle.entity, components);
        }
    }
}
