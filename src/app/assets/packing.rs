//! Chooses what a host sends of its mod.

use std::collections::{BTreeMap, BTreeSet};

use super::usage::{Usage, TITLED_FOLDERS};
use crate::engine::content::{Assets, ContentError};
use crate::game::content::Content;
use crate::net::mod_package::ModPackage;
use crate::net::version::Version;
use crate::view::strings::Strings;

/// Every file in these is part of the rules' digest, whether or not anything refers to it.
const DIGESTED_FOLDERS: [&str; 3] = ["blueprints", "trees", "difficulties"];

/// The files of `assets` that a room plays with and that differ from the built-in ones, and the titles and descriptions
/// that the mod gives. A mod that leaves the rules alone is its player's own affair, and gives an empty package.
pub fn pack_mod(assets: &Assets, content: &Content) -> Result<ModPackage, ContentError> {
    if assets.overlaid_paths().next().is_none() || !Version::of(content).has_mod() {
        return Ok(ModPackage::default());
    }
    let usage = DIGESTED_FOLDERS.into_iter().try_fold(Usage::of(assets, content)?, Usage::with_all_of)?;
    let built_in = assets.without_folder();
    let originals = BTreeMap::from_iter(built_in.iter());
    let is_used = |path: &str| {
        let parts = path.strip_suffix(".ron").and_then(|path| path.split_once('/'));
        parts.is_some_and(|(folder, name)| usage.names(folder).any(|used| used == name))
    };
    let files = assets.iter().filter(|(path, bytes)| originals.get(path) != Some(bytes) && is_used(path));
    let titled = BTreeSet::from_iter(TITLED_FOLDERS.iter().flat_map(|folder| usage.names(folder)));
    // A dedicated host reads no strings otherwise, and is not stopped by a fault in them.
    let texts = match (Strings::load(assets), Strings::load(&built_in)) {
        (Ok(modded), Ok(original)) => modded.content_texts(titled.into_iter(), &original),
        _ => Vec::new(),
    };
    Ok(ModPackage { files: files.map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect(), texts })
}
