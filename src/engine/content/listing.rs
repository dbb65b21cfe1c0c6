//! What an `--assets` folder holds, found without opening any file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::assets::BUILT_IN;
use super::{did_you_mean, Fault};

/// Other files (notes, pictures) are left alone.
const EXTENSIONS: [&str; 3] = ["ron", "ftl", "glsl"];
/// Deeper than any asset lies.
const MAX_DEPTH: usize = 4;
/// Files and folders of any kind. This ends a walk of the wrong folder, or round a loop of links.
const MAX_ENTRIES: usize = 10_000;

/// The files in a folder. Two listings differ if a file has been added, removed or saved between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    folder: PathBuf,
    /// By path within the folder, with forward slashes: the length, and when it was saved.
    files: BTreeMap<String, (u64, Option<SystemTime>)>,
}

impl Listing {
    /// Leaves out whatever is hidden, as editors' working files are.
    pub fn of(folder: &Path) -> Result<Self, Fault> {
        let (mut files, mut entries, mut waiting) = (BTreeMap::new(), 0, vec![String::new()]);
        while let Some(prefix) = waiting.pop() {
            let inner = if prefix.is_empty() { folder.to_owned() } else { folder.join(&prefix) };
            let unreadable =
                |error| Fault::in_file(&inner.display().to_string(), format!("the folder cannot be read: {error}"));
            for entry in fs::read_dir(&inner).map_err(unreadable)? {
                entries += 1;
                if entries > MAX_ENTRIES {
                    let cause = format!("the folder holds more than {MAX_ENTRIES} files and folders");
                    return Err(Fault::in_file(&folder.display().to_string(), cause));
                }
                let entry = entry.map_err(unreadable)?;
                let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
                    continue;
                };
                match fs::metadata(entry.path()) {
                    Ok(found) if found.is_dir() && prefix.matches('/').count() < MAX_DEPTH => {
                        waiting.push(format!("{prefix}{name}/"));
                    }
                    Ok(found) if found.is_file() => {
                        files.insert(format!("{prefix}{name}"), (found.len(), found.modified().ok()));
                    }
                    // Opening a pipe would wait for ever.
                    _ => {}
                }
            }
        }
        Ok(Self { folder: folder.to_owned(), files })
    }

    /// Each asset's path within the folder, and where it is on the disk.
    pub(super) fn assets(&self) -> impl Iterator<Item = (&str, PathBuf)> {
        let assets = self.files.keys().filter(|path| EXTENSIONS.contains(&extension(path)));
        assets.map(|path| (path.as_str(), self.folder.join(path)))
    }

    /// The files that look like assets, but that nothing reads for their name or place.
    pub fn strays(&self) -> Vec<Fault> {
        let looks_like_asset = |path: &&String| {
            let lower = path.to_lowercase();
            EXTENSIONS.contains(&extension(lower.strip_suffix(".txt").unwrap_or(&lower)))
        };
        let stray =
            |path: &String| Some(Fault::in_file(path, format!("nothing reads this file{}", misplacement(path)?)));
        self.files.keys().filter(looks_like_asset).filter_map(stray).collect()
    }
}

/// Why `path` is unlike every built-in file, as the end of a sentence.
fn misplacement(path: &str) -> Option<String> {
    let top = |path: &'_ str| path.split('/').next().unwrap_or_default().to_owned();
    let built_in = || BUILT_IN.iter().map(|&(path, _)| path);
    Some(match built_in().find(|known| top(known) == top(path)) {
        None if !path.contains('/') => ", which is in no folder".to_owned(),
        None => format!(" in `{}`{}", top(path), did_you_mean(&top(path), built_in().map(top))),
        Some(known) if extension(known) != extension(path) => format!("; its name must end in .{}", extension(known)),
        Some(known) if known.matches('/').count() != path.matches('/').count() => {
            format!("; it should lie as {known} does")
        }
        Some(_) => return None,
    })
}

fn extension(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}
