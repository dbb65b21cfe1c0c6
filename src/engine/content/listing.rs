//! Lists the files of a folder of assets without opening any of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{did_you_mean, ContentError, EmbeddedFiles};

/// The extensions of assets. Other files, such as notes and pictures, are ignored.
const EXTENSIONS: [&str; 2] = ["ron", "ftl"];
/// The deepest folder that is entered, which is deeper than any asset lies.
const MAX_DEPTH: usize = 4;
/// The most files and folders visited. This ends a walk of the wrong folder, or round a loop of links.
const MAX_ENTRIES: usize = 10_000;

/// The files in a folder. Two listings differ if a file has been added, removed or saved between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderListing {
    folder: PathBuf,
    /// Each file's length and modification time, by its path within the folder with forward slashes.
    files: BTreeMap<String, (u64, Option<SystemTime>)>,
}

impl FolderListing {
    /// Lists `folder`, leaving out hidden files such as editors' working copies.
    pub fn of(folder: &Path) -> Result<Self, ContentError> {
        let (mut files, mut entries, mut pending) = (BTreeMap::new(), 0, vec![String::new()]);
        while let Some(prefix) = pending.pop() {
            let inner = if prefix.is_empty() { folder.to_owned() } else { folder.join(&prefix) };
            let unreadable = |error| {
                ContentError::in_file(&inner.display().to_string(), format!("the folder cannot be read: {error}"))
            };
            for entry in fs::read_dir(&inner).map_err(unreadable)? {
                entries += 1;
                if entries > MAX_ENTRIES {
                    let cause = format!("the folder holds more than {MAX_ENTRIES} files and folders");
                    return Err(ContentError::in_file(&folder.display().to_string(), cause));
                }
                let entry = entry.map_err(unreadable)?;
                let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
                    continue;
                };
                match fs::metadata(entry.path()) {
                    Ok(found) if found.is_dir() && prefix.matches('/').count() < MAX_DEPTH => {
                        pending.push(format!("{prefix}{name}/"));
                    }
                    Ok(found) if found.is_file() => {
                        files.insert(format!("{prefix}{name}"), (found.len(), found.modified().ok()));
                    }
                    // Only regular files count: opening a pipe would block for ever.
                    _ => {}
                }
            }
        }
        Ok(Self { folder: folder.to_owned(), files })
    }

    /// The path of every file within the folder, asset or not, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Each asset's path within the folder, and where it is on the disk.
    pub(super) fn assets(&self) -> impl Iterator<Item = (&str, PathBuf)> {
        let assets = self.files.keys().filter(|path| EXTENSIONS.contains(&extension(path)));
        assets.map(|path| (path.as_str(), self.folder.join(path)))
    }

    /// One error for each file that looks like an asset, but that nothing reads because its name or folder is unlike
    /// those of the `embedded` files.
    pub fn unused_files(&self, embedded: EmbeddedFiles) -> Vec<ContentError> {
        let looks_like_asset = |path: &&String| {
            let lower = path.to_lowercase();
            EXTENSIONS.contains(&extension(lower.strip_suffix(".txt").unwrap_or(&lower)))
        };
        let unused = |path: &String| {
            Some(ContentError::in_file(path, format!("nothing reads this file{}", misplacement_hint(path, embedded)?)))
        };
        self.files.keys().filter(looks_like_asset).filter_map(unused).collect()
    }
}

/// How `path` differs from the `embedded` files, as the end of a sentence, or `None` if it is well placed.
fn misplacement_hint(path: &str, embedded: EmbeddedFiles) -> Option<String> {
    let top = |path: &'_ str| path.split('/').next().unwrap_or_default().to_owned();
    let known_paths = || embedded.iter().map(|&(path, _)| path);
    Some(match known_paths().find(|known| top(known) == top(path)) {
        None if !path.contains('/') => ", which is in no folder".to_owned(),
        None => format!(" in `{}`{}", top(path), did_you_mean(&top(path), known_paths().map(top))),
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
