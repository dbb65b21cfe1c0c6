//! One folder of Fluent files.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::file::parse;
use crate::engine::content::{Assets, Fault};

/// Messages may quote one another, and so grow far beyond their files. The rest of a longer one is not shown.
const MAX_SHOWN_BYTES: usize = 2_000;

/// The messages of one language.
pub struct Language {
    code: String,
    id: LanguageIdentifier,
    characters: String,
    bundle: FluentBundle<FluentResource>,
}

/// The name of the key for each action, shared with the `KEY` function of every language.
#[derive(Clone, Default)]
pub(super) struct KeyNames(Arc<Mutex<Vec<(&'static str, String)>>>);

impl Language {
    /// Reads every file in the folder called `code`. Of two messages with one key, the later file's wins.
    pub(super) fn read(assets: &Assets, code: &str, key_names: &KeyNames) -> Result<Self, Fault> {
        let folder = format!("strings/{code}");
        let id: LanguageIdentifier = code
            .parse()
            .map_err(|_| Fault::in_file(&folder, "the folder must be named with a language's code, such as pt-BR"))?;
        let mut bundle = FluentBundle::new(vec![id.clone()]);
        // The painter lays text out left to right only, and has no use for direction marks.
        bundle.set_use_isolating(false);
        let key_names = key_names.clone();
        bundle
            .add_function("KEY", move |arguments, _| match arguments {
                [FluentValue::String(action)] => key_names.of(action).map_or(FluentValue::Error, FluentValue::from),
                _ => FluentValue::Error,
            })
            .map_err(|error| Fault::in_file(&folder, error))?;

        let mut characters = BTreeSet::new();
        for path in assets.paths(&folder, "ftl") {
            let text = assets.text(path)?;
            let messages = text.lines().filter(|line| !line.starts_with('#'));
            characters.extend(messages.flat_map(str::chars).filter(|character| !character.is_ascii()));
            bundle.add_resource_overriding(parse(path, &text)?);
        }
        Ok(Self { code: code.to_owned(), id, characters: characters.into_iter().collect(), bundle })
    }

    /// The name of its folder.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What its speakers call it.
    pub fn name(&self) -> String {
        self.format("language-name", &FluentArgs::new()).unwrap_or_else(|| self.code.clone())
    }

    /// Each character beyond ASCII that a font must have for it.
    pub fn characters(&self) -> &str {
        &self.characters
    }

    /// Whether it has its own message called `key`.
    pub fn has(&self, key: &str) -> bool {
        self.bundle.has_message(key)
    }

    pub(super) fn format(&self, key: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.bundle.get_message(key)?.value()?;
        // A variable that was not given shows as `{$name}`, which is report enough.
        let text = self.bundle.format_pattern(pattern, Some(arguments), &mut Vec::new());
        Some(text[..text.floor_char_boundary(MAX_SHOWN_BYTES)].to_owned())
    }

    /// Higher for the same script or region as `wanted`, and lower for another. None for another language.
    pub(super) fn closeness(&self, wanted: &LanguageIdentifier) -> Option<i32> {
        let rate = |is_given: bool, is_same: bool| i32::from(is_given) * if is_same { 1 } else { -1 };
        let script = rate(self.id.script.is_some(), self.id.script == wanted.script);
        let region = rate(self.id.region.is_some(), self.id.region == wanted.region);
        (self.id.language == wanted.language).then_some(2 * script + region)
    }
}

impl KeyNames {
    pub fn set(&self, names: Vec<(&'static str, String)>) {
        *self.names() = names;
    }

    pub fn is_empty(&self) -> bool {
        self.names().is_empty()
    }

    pub fn of(&self, action: &str) -> Option<String> {
        self.names().iter().find(|&&(known, _)| known == action).map(|(_, name)| name.clone())
    }

    fn names(&self) -> MutexGuard<'_, Vec<(&'static str, String)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
