//! Every piece of text that a player sees, from Fluent files: one folder of `assets/strings` for each language.

mod file;
mod language;

use std::collections::BTreeSet;

use fluent_bundle::FluentArgs;

use crate::engine::content::{Assets, Fault};
use crate::game::difficulty::Difficulty;
use crate::game::modes::ModeKind;
use crate::net::room::Phrase;
use language::KeyNames;
pub use language::Language;

/// A number or some text to put in a message. Make one with `.into()`.
pub use fluent_bundle::FluentValue as Argument;

/// The language that has every message, and stands in for any that another lacks.
pub const ENGLISH: &str = "en";

/// The messages of every language, of which one is spoken.
pub struct Strings {
    /// English first.
    languages: Vec<Language>,
    spoken: usize,
    key_names: KeyNames,
}

impl Strings {
    /// Reads every language, and speaks English.
    pub fn load(assets: &Assets) -> Result<Self, Fault> {
        let folders = assets.paths("strings", "ftl").filter_map(|path| path.strip_prefix("strings/")?.split_once('/'));
        let others: BTreeSet<&str> = folders.map(|(code, _)| code).filter(|&code| code != ENGLISH).collect();
        let key_names = KeyNames::default();
        let languages = [ENGLISH].into_iter().chain(others).map(|code| Language::read(assets, code, &key_names));
        Ok(Self { languages: languages.collect::<Result<_, _>>()?, spoken: 0, key_names })
    }

    /// All that there are, English first.
    pub fn languages(&self) -> &[Language] {
        &self.languages
    }

    /// The one that messages come in.
    pub fn spoken(&self) -> &Language {
        &self.languages[self.spoken]
    }

    /// The language that best serves a tag such as `es-MX` or `ru_RU.UTF-8`, if any does.
    pub fn find(&self, tag: &str) -> Option<&Language> {
        let wanted = tag.split(['.', '@']).next()?.parse().ok()?;
        let rated = self.languages.iter().filter_map(|language| Some((language.closeness(&wanted)?, language)));
        rated.max_by_key(|&(closeness, _)| closeness).map(|(_, language)| language)
    }

    /// Changes to the language with this code, or else to English. The keys must then be named afresh.
    pub fn speak(&mut self, code: &str) {
        self.spoken = self.languages.iter().position(|language| language.code() == code).unwrap_or(0);
        self.name_keys(Vec::new());
    }

    /// Says what `{ KEY("jump") }` shows in a message: for each action, the name of the player's key.
    pub fn name_keys(&mut self, names: Vec<(&'static str, String)>) {
        self.key_names.set(names);
    }

    /// The name of the player's key for an action.
    pub fn key_name(&self, action: &str) -> Option<String> {
        self.key_names.of(action)
    }

    /// Whether [`Strings::name_keys`] has yet to be called for the spoken language.
    pub fn lacks_key_names(&self) -> bool {
        self.key_names.is_empty()
    }

    /// Whether there is a message called `key`.
    pub fn has(&self, key: &str) -> bool {
        self.spoken().has(key) || self.languages[0].has(key)
    }

    /// The message called `key`. A missing one shows as its key.
    pub fn get(&self, key: &str) -> String {
        self.with(key, &[])
    }

    /// The message called `key`, with its variables filled in.
    pub fn with(&self, key: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        let arguments: FluentArgs<'_> = arguments.iter().cloned().collect();
        let english = || self.languages[0].format(key, &arguments);
        self.spoken().format(key, &arguments).or_else(english).unwrap_or_else(|| key.to_owned())
    }

    /// What players call the level, weapon or blueprint whose file has this name.
    pub fn title(&self, name: &str) -> String {
        Some(format!("title-{name}")).filter(|key| self.has(key)).map_or_else(|| name.to_owned(), |key| self.get(&key))
    }

    /// A sentence about the level, upgrade or machine whose file has this name, if there is one.
    pub fn about(&self, name: &str) -> String {
        Some(format!("about-{name}")).filter(|key| self.has(key)).map(|key| self.get(&key)).unwrap_or_default()
    }

    /// What players call a difficulty.
    pub fn difficulty(&self, difficulty: Difficulty) -> String {
        self.get(["difficulty-easy", "difficulty-normal", "difficulty-hard"][difficulty as usize])
    }

    /// What a mode asks of a diver, in one sentence.
    pub fn goal(&self, kind: ModeKind) -> String {
        self.get(match kind {
            ModeKind::Survival => "goal-survival",
            ModeKind::Salvage => "goal-salvage",
            ModeKind::Deathmatch => "goal-deathmatch",
            ModeKind::Duel => "goal-duel",
        })
    }

    /// A phrase of the quick chat.
    pub fn phrase(&self, phrase: Phrase) -> String {
        self.get(phrase_key(phrase))
    }

    /// A count with its digits in groups of three, as in 12,500.
    pub fn count(&self, count: u64) -> String {
        if count < 1000 {
            return count.to_string();
        }
        format!("{}{}{:03}", self.count(count / 1000), self.get("number-separator"), count % 1000)
    }

    /// A number with so many `places` after the language's own point.
    pub fn decimal(&self, value: f32, places: usize) -> String {
        format!("{value:.places$}").replace('.', &self.get("number-point"))
    }
}

/// The key of a phrase's message.
pub fn phrase_key(phrase: Phrase) -> &'static str {
    match phrase {
        Phrase::Hello => "say-hello",
        Phrase::LetsGo => "say-lets-go",
        Phrase::OneMoment => "say-one-moment",
        Phrase::GoodLuck => "say-good-luck",
        Phrase::FollowMe => "say-follow-me",
        Phrase::Help => "say-help",
        Phrase::NiceShot => "say-nice-shot",
        Phrase::Thanks => "say-thanks",
        Phrase::Sorry => "say-sorry",
        Phrase::GoodGame => "say-good-game",
        Phrase::Rematch => "say-rematch",
        Phrase::Goodbye => "say-goodbye",
    }
}
