//! The last level that was baked, shared by the threads that need it: a hosting player's window and their server.

use std::sync::Arc;

use crate::engine::allocator;
use crate::engine::content::ContentError;
use crate::engine::work_slot::WorkSlot;
use crate::game::content::Content;
use crate::game::level::Level;

/// Holds one level of one [`Content`]. Clones share it.
#[derive(Clone, Default)]
pub struct LevelCache(Arc<WorkSlot<Arc<Level>>>);

impl LevelCache {
    /// A cache that starts with a level that is already baked.
    pub fn holding(level: Arc<Level>) -> Self {
        Self(Arc::new(WorkSlot::holding(level)))
    }

    /// The level called `name`, if it can be had without baking or waiting.
    pub fn ready(&self, name: &str) -> Option<Arc<Level>> {
        self.0.peek().filter(|level| level.name == name)
    }

    /// The level called `name`, baked unless it is held or another thread is baking it.
    ///
    /// `progress` gets the share done, from any thread, and returns whether the level is still wanted. If it is not
    /// before a bake begins, the result is `None`.
    pub fn get(
        &self,
        content: &Content,
        name: &str,
        progress: &(dyn Fn(f32) -> bool + Sync),
    ) -> Result<Option<Arc<Level>>, ContentError> {
        let Some(mut held) = self.0.lock(progress) else { return Ok(None) };
        held.take_if(|level| level.name != name);
        if held.is_none() {
            let report = |share: f32| {
                self.0.report(share);
                progress(share);
            };
            *held = Some(Arc::new(Level::bake(content, name, &report)?));
            allocator::release_free_memory();
            log::info!("level: baked {name}");
        }
        Ok(held.clone())
    }
}
