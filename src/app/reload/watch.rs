//! Notices when the files of an `--assets` folder have been saved.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::engine::content::Listing;

/// Between two looks at the folder. Looking works on every file system, and whichever way an editor saves.
const PAUSE: Duration = Duration::from_millis(250);

/// A thread that watches a folder, until this is dropped.
pub struct Watcher(Arc<AtomicBool>);

impl Watcher {
    /// Its first look counts as a change, since a file may have been saved after the game read it.
    pub fn start(folder: PathBuf) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let shared = Arc::downgrade(&has_changed);
        let watch = move || {
            let (mut last, mut announced) = (None, None);
            while let Some(has_changed) = shared.upgrade() {
                let listing = Some(Listing::of(&folder));
                // A folder that differs from a moment ago may be half written.
                if listing == last && listing != announced {
                    announced.clone_from(&listing);
                    has_changed.store(true, Ordering::Relaxed);
                }
                last = listing;
                thread::sleep(PAUSE);
            }
        };
        if let Err(error) = thread::Builder::new().name("watching".to_owned()).spawn(watch) {
            log::warn!("assets will not reload: {error}");
        }
        Self(has_changed)
    }

    /// Whether the folder has changed, and come to rest, since the last call.
    pub fn take_change(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
