//! The entities that have a set of components, and who has just joined or left them.

use hecs::{EntityRef, Query};

use super::{Handle, World};

/// Follows the entities that match a query. Every list is in order of age.
pub struct Watch {
    matches: fn(EntityRef<'_>) -> bool,
    members: Vec<Handle>,
    entered: Vec<Handle>,
    left: Vec<Handle>,
}

impl Watch {
    /// Watches for `Q`, such as `(&Body, &Health)`. Make it before anything is spawned.
    pub fn of<Q: Query>() -> Self {
        Self { matches: |entity| entity.satisfies::<Q>(), members: Vec::new(), entered: Vec::new(), left: Vec::new() }
    }

    /// Catches up with the changes that were just applied. Call it after each `Changes::apply`.
    pub fn update(&mut self, world: &World) {
        self.entered.clear();
        self.left.clear();
        for &handle in &world.touched {
            let matches = world.entities.entity(handle.entity).is_ok_and(self.matches);
            match self.members.binary_search(&handle) {
                Err(place) if matches => {
                    self.members.insert(place, handle);
                    self.entered.push(handle);
                }
                Ok(place) if !matches => self.left.push(self.members.remove(place)),
                _ => {}
            }
        }
    }

    /// Everything that matches.
    pub fn members(&self) -> &[Handle] {
        &self.members
    }

    /// What began to match at the last update.
    pub fn entered(&self) -> &[Handle] {
        &self.entered
    }

    /// What ceased to match at the last update, perhaps because it is gone.
    pub fn left(&self) -> &[Handle] {
        &self.left
    }
}
