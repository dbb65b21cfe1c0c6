//! One language: a folder of Fluent files.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use unic_langid::{CharacterDirection, LanguageIdentifier};

use super::parse::parse;
use crate::engine::content::{Assets, ContentError};
use crate::view::direction::isolate;

/// The fallback language, which has every message.
pub const ENGLISH: &str = "en";
/// Formatted messages are cut to this length. Messages may quote one another, and so grow far beyond their files.
const MAX_SHOWN_BYTES: usize = 2_000;

/// The messages of one language.
pub struct Language {
    code: String,
    id: LanguageIdentifier,
    non_ascii_characters: String,
    bundle: FluentBundle<FluentResource>,
}

/// The name of the key for each action, shared with the `KEY` function of every language.
#[derive(Clone, Default)]
pub(super) struct KeyNames(Arc<Mutex<Vec<(&'static str, String)>>>);

impl Language {
    /// Reads every file in the folder called `code`. A message that a mod's file leaves out stays as it was built in.
    pub(super) fn read(assets: &Assets, code: &str, key_names: &KeyNames) -> Result<Self, ContentError> {
        let folder = format!("strings/{code}");
        let id: LanguageIdentifier = code.parse().map_err(|_| {
            ContentError::in_file(&folder, "the folder must be named with a language's code, such as pt-BR")
        })?;
        let mut bundle = FluentBundle::new_concurrent(vec![id.clone()]);
        // In other languages only right-to-left values are isolated, so that most text has no invisible marks in it.
        bundle.set_use_isolating(id.character_direction() == CharacterDirection::RTL);
        let key_names = key_names.clone();
        bundle
            .add_function("KEY", move |arguments, _| match arguments {
                [FluentValue::String(action)] => {
                    key_names.get(action).map_or(FluentValue::Error, |key| isolate(&key).into_owned().into())
                }
                _ => FluentValue::Error,
            })
            .map_err(|error| ContentError::in_file(&folder, error))?;

        let mut characters = BTreeSet::new();
        let built_in = assets.without_folder();
        let replaced = built_in.paths(&folder, "ftl").filter(|path| assets.is_overlaid(path));
        let files = sources(assets, code).into_iter().map(|path| (assets, path));
        for (assets, path) in replaced.map(|path| (&built_in, path)).chain(files) {
            let text = assets.text(path)?;
            let messages = text.lines().filter(|line| !line.starts_with('#'));
            characters.extend(messages.flat_map(str::chars).filter(|character| !character.is_ascii()));
            bundle.add_resource_overriding(parse(assets.written_path(path), &text)?);
        }
        Ok(Self { code: code.to_owned(), id, non_ascii_characters: characters.into_iter().collect(), bundle })
    }

    /// The language's code, such as `pt-BR`, which is the name of its folder.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The language's name in that language.
    pub fn name(&self) -> String {
        self.format("language-name", &FluentArgs::new()).unwrap_or_else(|| self.code.clone())
    }

    /// Each character beyond ASCII that a font must have to show the language.
    pub fn non_ascii_characters(&self) -> &str {
        &self.non_ascii_characters
    }

    /// Whether the language has its own message called `key`, without falling back to English.
    pub fn has(&self, key: &str) -> bool {
        self.bundle.has_message(key)
    }

    pub(super) fn format(&self, key: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.bundle.get_message(key)?.value()?;
        // Errors are ignored: a missing variable shows as `{$name}`, which is report enough.
        let text = self.bundle.format_pattern(pattern, Some(arguments), &mut Vec::new());
        Some(text[..text.floor_char_boundary(MAX_SHOWN_BYTES)].to_owned())
    }

    /// How well this language matches `wanted`: higher for the same script or region, lower for another, and `None` for
    /// another language.
    pub(super) fn match_score(&self, wanted: &LanguageIdentifier) -> Option<i32> {
        let rate = |is_given: bool, is_same: bool| i32::from(is_given) * if is_same { 1 } else { -1 };
        let script = rate(self.id.script.is_some(), self.id.script == wanted.script);
        let region = rate(self.id.region.is_some(), self.id.region == wanted.region);
        (self.id.language == wanted.language).then_some(2 * script + region)
    }
}

/// The code of every language, English first.
pub(super) fn codes(assets: &Assets) -> impl Iterator<Item = &str> {
    let folders = assets.paths("strings", "ftl").filter_map(|path| path.strip_prefix("strings/")?.split_once('/'));
    let others: BTreeSet<&str> = folders.map(|(code, _)| code).filter(|&code| code != ENGLISH).collect();
    [ENGLISH].into_iter().chain(others)
}

/// The paths of a language's files: the game's, then those that a mod replaces, then those that it adds. Of two
/// messages with one key, the later wins.
pub(super) fn sources<'a>(assets: &'a Assets, code: &str) -> Vec<&'a str> {
    let (built_in, folder) = (assets.without_folder(), format!("strings/{code}/"));
    let mut paths = Vec::from_iter(assets.paths("strings", "ftl").filter(|path| path.starts_with(&folder)));
    paths.sort_by_key(|path| (assets.is_overlaid(path), !built_in.contains(path)));
    paths
}

impl KeyNames {
    pub fn set(&self, names: Vec<(&'static str, String)>) {
        *self.lock() = names;
    }

    pub fn is_empty(&self) -> bool {
        self.lock().is_empty()
    }

    pub fn get(&self, action: &str) -> Option<String> {
        self.lock().iter().find(|&&(known, _)| known == action).map(|(_, name)| name.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(&'static str, String)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
