//! Spawns, despawns and component changes, held until one point in the tick.

use std::marker::PhantomData;
use std::sync::Arc;

use hecs::{Component, DynamicBundle, Entity};

use super::{Blueprint, Handle, World};

/// A counted tag. An entity has this component for as long as at least one source holds `T` on it.
pub struct Tag<T> {
    holders: u32,
    kind: PhantomData<fn() -> T>,
}

/// A plain function, so that queueing the common changes allocates nothing.
type Edit = fn(&mut hecs::World, Entity);

enum Change {
    Spawn(Box<dyn FnOnce(&mut World) + Send>),
    Wake(Handle, &'static str),
    Edit(Handle, Edit),
}

/// A change that waits for more calls of [`Changes::apply`].
struct Delayed {
    ticks_left: u32,
    change: Change,
}

/// A queue of changes. One aimed at an entity that is gone by then does nothing.
#[derive(Default)]
pub struct Changes {
    queue: Vec<Change>,
    delayed: Vec<Delayed>,
}

impl Changes {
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
        self.queue.push(Change::Spawn(Box::new(move |world| {
            extras.into_iter().for_each(|extra| world.spawn(&blueprint, extra));
        })));
    }

    /// Removes an entity.
    pub fn despawn(&mut self, handle: Handle) {
        self.queue.push(Change::Edit(handle, |world, entity| _ = world.despawn(entity)));
    }

    /// Takes one component off an entity.
    pub fn remove<T: Component>(&mut self, handle: Handle) {
        self.queue.push(Change::Edit(handle, |world, entity| _ = world.remove_one::<T>(entity)));
    }

    /// Switches on the dormant components that the entity's blueprint keeps under `group`, if it has any.
    pub fn wake(&mut self, handle: Handle, group: &'static str) {
        self.queue.push(Change::Wake(handle, group));
    }

    /// Holds the tag `T` on an entity for `ticks` ticks. Holds from several sources overlap freely.
    pub fn hold<T: 'static>(&mut self, handle: Handle, ticks: u32) {
        self.queue.push(Change::Edit(handle, add_holder::<T>));
        self.delayed.push(Delayed { ticks_left: ticks, change: Change::Edit(handle, drop_holder::<T>) });
    }

    /// Carries out everything that is due, in the order that it was asked for. Call it once a tick.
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
                Change::Spawn(spawn) => spawn(world),
                Change::Wake(handle, group) => {
                    world.wake(handle, group);
                    world.touched.push(handle);
                }
                Change::Edit(handle, edit) => {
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
