//! Finding all that is wrong with a set of assets, where the game stops at the first fault.

use std::path::Path;

use super::Library;
use crate::engine::content::{Assets, Fault};
use crate::game::level::Level;
use crate::view::audio::{Cues, SoundBank};
use crate::view::strings::Strings;

/// The search ends with this many faults: each costs a reading of everything.
const MAX_FAULTS: usize = 50;

/// The first fault of each faulty file, in order of path. `progress` hears the share of the levels that is baked.
///
/// It uses the game's own readers. A file that one of them refuses gives way to the built-in one, and the reader runs again.
pub fn audit(assets: &Assets, mut progress: impl FnMut(f32)) -> Vec<Fault> {
    let mut search = Search { assets: assets.clone(), faults: Vec::new(), removed: Vec::new() };
    for (path, _) in assets.iter() {
        let read = if path.ends_with(".ron") { assets.node(path).map(drop) } else { assets.text(path).map(drop) };
        if let Err(fault) = read {
            search.note(fault);
        }
    }
    search.until_read(Strings::load);
    search.until_read(SoundBank::check);
    search.until_read(Cues::read);
    if let Some(Library { content, .. }) = search.until_read(Library::read) {
        let count = content.level_names().count() as f32;
        for (index, level) in content.level_names().enumerate() {
            progress(index as f32 / count);
            search.faults.extend(Level::bake(&content, level, &|_| ()).err());
        }
    }
    search.faults.sort_by(|first, second| first.file.cmp(&second.file));
    search.faults
}

struct Search {
    assets: Assets,
    faults: Vec<Fault>,
    /// The added files that have been taken away for their faults.
    removed: Vec<String>,
}

impl Search {
    /// Gives `None` if a fault cannot be got round.
    fn until_read<T>(&mut self, reader: impl Fn(&Assets) -> Result<T, Fault>) -> Option<T> {
        while self.faults.len() < MAX_FAULTS {
            match reader(&self.assets) {
                Ok(read) => return Some(read),
                Err(fault) => self.note(fault).then_some(())?,
            }
        }
        None
    }

    /// Returns whether the faulty file has been got out of the way.
    fn note(&mut self, fault: Fault) -> bool {
        let was_reverted = self.assets.revert(&fault.file);
        // A file that names one which has been taken away is not at fault.
        let is_echo = self.removed.iter().any(|path| {
            let name = Path::new(path).file_stem().unwrap_or_default().display();
            *path == fault.file || fault.cause.contains(&format!("called \"{name}\""))
        });
        if was_reverted && self.assets.iter().all(|(path, _)| path != fault.file) {
            self.removed.push(fault.file.clone());
        }
        if !is_echo && self.faults.len() < MAX_FAULTS {
            self.faults.push(fault);
        }
        was_reverted
    }
}
