//! A command buffer: spawns, despawns and component changes, deferred to one point in the tick.

use std::marker::PhantomData;
use std::sync::Arc;

use hecs::{Component, DynamicBundle, Entity};

use super::{Blueprint, Handle, World};

/// A reference-counted tag component. An entity has it while at least one [`DeferredChanges::hold_tag`] is in force.
pub struct Tag<T> {
    holders: u32,
    kind: PhantomData<fn() -> T>,
}

/// A change to one entity. It is a plain function pointer, so that queueing the common changes allocates nothing.
type EntityEdit = fn(&mut hecs::World, Entity);

enum QueuedChange {
    Spawn(Box<dyn FnOnce(&mut World) + Send>),
    Activate(Handle, &'static str),
    Edit(Handle, EntityEdit),
}

/// A change that waits for `ticks_left` more calls of [`DeferredChanges::apply`].
struct DelayedChange {
    ticks_left: u32,
    change: QueuedChange,
}

/// A queue of structural changes to the [`World`]. A change to an entity that is gone by then does nothing.
#[derive(Default)]
pub struct DeferredChanges {
    queue: Vec<QueuedChange>,
    delayed: Vec<DelayedChange>,
}

impl DeferredChanges {
    /// Spawns one entity from a blueprint. Components in `extra` add to the blueprint's or replace them.
    pub fn spawn(&mut self, blueprint: &Arc<Blueprint>, extra: impl DynamicBundle + Send + 'static) {
        self.spawn_batch(blueprint, [extra]);
    }

    /// Spawns one entity from a blueprint for each of `extras`.
    pub fn spawn_batch<B>(&mut self, blueprint: &Arc<Blueprint>, extras: impl IntoIterator<Item = B>)
    where
        B: DynamicBundle + Send + 'static,
    {
        let (blueprint, extras) = (blueprint.clone(), Vec::from_iter(extras));
        self.queue.push(QueuedChange::Spawn(Box::new(move |world| {
            extras.into_iter().for_each(|extra| world.spawn(&blueprint, extra));
        })));
    }

    pub fn despawn(&mut self, handle: Handle) {
        self.queue.push(QueuedChange::Edit(handle, |world, entity| _ = world.despawn(entity)));
    }

    pub fn remove<T: Component>(&mut self, handle: Handle) {
        self.queue.push(QueuedChange::Edit(handle, |world, entity| _ = world.remove_one::<T>(entity)));
    }

    /// Adds the dormant components that the entity's blueprint keeps under `group`, if it has any.
    pub fn activate(&mut self, handle: Handle, group: &'static str) {
        self.queue.push(QueuedChange::Activate(handle, group));
    }

    /// Gives an entity a [`Tag<T>`] for `ticks` ticks. Holds from several sources may overlap.
    pub fn hold_tag<T: 'static>(&mut self, handle: Handle, ticks: u32) {
        self.queue.push(QueuedChange::Edit(handle, add_holder::<T>));
        self.delayed.push(DelayedChange { ticks_left: ticks, change: QueuedChange::Edit(handle, drop_holder::<T>) });
    }

    /// Applies every change that is due, in the order of queueing. Call it once a tick.
    pub fn apply(&mut self, world: &mut World) {
        let due = self.delayed.extract_if(.., |delayed| match delayed.ticks_left.checked_sub(1) {
            Some(fewer) => {
                delayed.ticks_left = fewer;
                false
            }
            None => true,
        });
        self.queue.extend(due.map(|delayed| delayed.change));

        world.touched.clear();
        for change in self.queue.drain(..) {
            match change {
                QueuedChange::Spawn(spawn) => spawn(world),
                QueuedChange::Activate(handle, group) => {
                    world.activate(handle, group);
                    world.touched.push(handle);
                }
                QueuedChange::Edit(handle, edit) => {
                    edit(&mut world.entities, handle.entity);
                    world.touched.push(handle);
                }
            }
        }
        world.touched.sort_unstable();
        world.touched.dedup();
    }
}

fn add_holder<T: 'static>(world: &mut hecs::World, entity: Entity) {
    match world.query_one_mut::<&mut Tag<T>>(entity) {
        Ok(tag) => tag.holders += 1,
        Err(_) => _ = world.insert_one(entity, Tag::<T> { holders: 1, kind: PhantomData }),
    }
}

fn drop_holder<T: 'static>(world: &mut hecs::World, entity: Entity) {
    let Ok(tag) = world.query_one_mut::<&mut Tag<T>>(entity) else { return };
    tag.holders -= 1;
    if tag.holders == 0 {
        _ = world.remove_one::<Tag<T>>(entity);
    }
}
