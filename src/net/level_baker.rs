//! Bakes levels in the background, for a thread that must keep answering the network.

use std::sync::mpsc::{channel, Receiver, TryRecvError};
use std::sync::Arc;

use super::level_cache::LevelCache;
use crate::engine::clock;
use crate::engine::content::ContentError;
use crate::game::content::Content;
use crate::game::level::Level;

type BakeResult = Result<Option<Arc<Level>>, ContentError>;

/// Holds the last level that was asked for, and at most one bake in progress.
pub struct LevelBaker {
    /// Kept beside the cache, which another thread may meanwhile fill with another level.
    baked: Option<Arc<Level>>,
    cache: LevelCache,
    baking: Option<Receiver<BakeResult>>,
}

impl LevelBaker {
    pub fn new(cache: LevelCache) -> Self {
        Self { baked: None, cache, baking: None }
    }

    /// The level called `name`, if it is ready. Otherwise starts baking it, once any other bake has finished.
    pub fn poll(&mut self, name: &str, content: &Arc<Content>) -> Result<Option<Arc<Level>>, String> {
        if let Some(baking) = self.baking.take() {
            match baking.try_recv() {
                Ok(level) => self.baked = level.map_err(|error| error.to_string())?,
                Err(TryRecvError::Empty) => self.baking = Some(baking),
                Err(TryRecvError::Disconnected) => return Err("the level could not be built".to_owned()),
            }
        }
        self.baked = self.baked.take().filter(|level| level.name == name).or_else(|| self.cache.ready(name));
        if self.baked.is_none() && self.baking.is_none() {
            let ((done, baking), name, content) = (channel(), name.to_owned(), content.clone());
            let cache = self.cache.clone();
            let bake = move || _ = done.send(cache.get(&content, &name, &|_| true));
            // A thread that cannot start drops its sender, which the next poll reports.
            _ = clock::spawn("baking", bake);
            self.baking = Some(baking);
        }
        Ok(self.baked.clone())
    }
}
