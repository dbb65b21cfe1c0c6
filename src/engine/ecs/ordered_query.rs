//! A cached query with a deterministic order, which also reports the entities that began or ceased to match.

use hecs::{EntityRef, Query};

use super::{Handle, World};

/// Tracks the entities that match a hecs query. Every list is oldest entity first, whatever hecs's memory layout.
pub struct OrderedQuery {
    matches: fn(EntityRef<'_>) -> bool,
    members: Vec<Handle>,
    entered: Vec<Handle>,
    left: Vec<Handle>,
}

impl OrderedQuery {
    /// Tracks `Q`, such as `(&Body, &Health)`. Create it before anything is spawned.
    pub fn of<Q: Query>() -> Self {
        Self { matches: |entity| entity.satisfies::<Q>(), members: Vec::new(), entered: Vec::new(), left: Vec::new() }
    }

    /// Catches up with the changes that were just applied. Call it after each `DeferredChanges::apply`.
    pub fn update(&mut self, world: &World) {
        self.entered.clear();
        self.left.clear();
        for &handle in &world.touched {
            let matches = world.entities.entity(handle.entity).is_ok_and(self.matches);
            match self.members.binary_search(&handle) {
                Err(index) if matches => {
                    self.members.insert(index, handle);
                    self.entered.push(handle);
                }
                Ok(index) if !matches => self.left.push(self.members.remove(index)),
                _ => {}
            }
        }
    }

    /// Every entity that matches.
    pub fn members(&self) -> &[Handle] {
        &self.members
    }

    /// The entities that began to match at the last update.
    pub fn entered(&self) -> &[Handle] {
        &self.entered
    }

    /// The entities that ceased to match at the last update, perhaps because they were despawned.
    pub fn left(&self) -> &[Handle] {
        &self.left
    }
}
