//! Names whatever has no effect in an `--assets` folder, with the likely cause.

use std::collections::BTreeSet;

use super::usage::{cause_of_disuse, Usage, LISTED_FOLDERS, TITLED_FOLDERS};
use crate::app::input::{Bindings, KeyboardLayout};
use crate::engine::content::{did_you_mean, Assets, ContentError};
use crate::game::content::Content;
use crate::view::strings::{ineffective_messages, Strings};

const SHADER: &str = "this file is unused: shaders are built into the game, and a mod cannot replace them; delete it";
/// What file managers add to the name of a copy, in the game's languages.
const COPY_WORDS: [&str; 5] = ["copy", "copia", "копия", "副本", "拷贝"];

/// A warning for each file or message that has no effect, in order of path. What a file is used for can be told only
/// once the rules load, so a fault in them hides such warnings until it is mended.
pub fn warnings(assets: &Assets) -> Vec<ContentError> {
    let mut warnings = assets.unread_files().to_vec();
    for warning in &mut warnings {
        if warning.file.to_lowercase().trim_end_matches(".txt").ends_with(".glsl") {
            SHADER.clone_into(&mut warning.cause);
        }
    }
    warnings.extend(unused_content(assets).unwrap_or_default());
    if let Ok(strings) = Strings::load(assets) {
        // The aquarium also names species, and the models that swim overhead.
        let titled = BTreeSet::from_iter(
            TITLED_FOLDERS.iter().chain(&["species", "models"]).flat_map(|folder| assets.names(folder)),
        );
        let titles = Bindings::default().titles(&KeyboardLayout::default(), &strings);
        let actions = Vec::from_iter(titles.into_iter().map(|(action, _)| action));
        warnings.extend(ineffective_messages(assets, &titled, &actions));
    }
    warnings.sort_by(|first, second| (&first.file, first.line).cmp(&(&second.file, second.line)));
    warnings
}

fn unused_content(assets: &Assets) -> Result<Vec<ContentError>, ContentError> {
    let content = Content::load(assets)?;
    let usage = Usage::of(assets, &content)?.with_locker()?;
    let warning = |path: &str| {
        let (folder, name) = path.strip_suffix(".ron")?.split_once('/')?;
        let original = assets.names(folder).find(|original| is_copy_of(name, original));
        let cause = match (usage.names(folder).any(|used| used == name), original) {
            (false, Some(original)) => {
                format!("this file has no effect: it looks like a copy; to use it, rename it to {original}.ron")
            }
            (false, None) => {
                format!(
                    "this file has no effect: {}{}",
                    cause_of_disuse(folder),
                    did_you_mean(name, usage.names(folder))
                )
            }
            (true, Some(original)) if LISTED_FOLDERS.contains(&folder) => {
                format!("this looks like a copy, and is added beside {original}.ron; to replace that, rename it")
            }
            (true, _) => return None,
        };
        Some(ContentError::in_file(assets.written_path(path), cause))
    };
    Ok(assets.overlaid_paths().filter_map(warning).collect())
}

/// Whether `name` is what a browser or a file manager would call a second `original`: `reef (1)`, or `reef - Copy`.
fn is_copy_of(name: &str, original: &str) -> bool {
    let name = name.to_lowercase();
    let Some(ending) = name.strip_prefix(&original.to_lowercase()) else { return false };
    let word = ending.trim_matches(|next: char| !next.is_alphabetic());
    COPY_WORDS.contains(&word) || (word.is_empty() && ending.ends_with(')'))
}
