//! Detects changes to the `--assets` folder by polling.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::engine::content::FolderListing;

/// Polling works on every file system, and whichever way an editor saves.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// A thread that polls a folder until this handle is dropped.
pub struct FolderWatcher(Arc<AtomicBool>);

impl FolderWatcher {
    /// The first poll counts as a change, since a file may have been saved after the game read it.
    pub fn start(folder: PathBuf) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let shared = Arc::downgrade(&has_changed);
        let watch = move || {
            let (mut last, mut announced) = (None, None);
            while let Some(has_changed) = shared.upgrade() {
                let listing = Some(FolderListing::of(&folder));
                // Debounce: a folder that differs from the previous poll may be half written.
                if listing == last && listing != announced {
                    announced.clone_from(&listing);
                    has_changed.store(true, Ordering::Relaxed);
                }
                last = listing;
                thread::sleep(POLL_INTERVAL);
            }
        };
        if let Err(error) = thread::Builder::new().name("watching".to_owned()).spawn(watch) {
            log::warn!("assets will not reload: {error}");
        }
        Self(has_changed)
    }

    /// Whether the folder has changed, and then settled, since the last call.
    pub fn take_change(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
