//! Localisation: every piece of text that a player sees, from Fluent files. `assets/strings` has one folder for each
//! language.

mod language;
mod lint;
mod nickname;
mod parse;

use fluent_bundle::FluentArgs;

use crate::engine::content::{Assets, ContentError};
use crate::game::content::Difficulty;
use crate::net::room::ChatPhrase;
use crate::view::direction::isolate;
use language::KeyNames;
pub use language::{Language, ENGLISH};
pub use lint::ineffective_messages;
pub use nickname::suggest_nickname;

/// A number or some text to put in a message. Make one with `.into()`.
pub use fluent_bundle::FluentValue as Argument;

/// The messages of every language, and which language is current.
pub struct Strings {
    /// Every language, English first.
    languages: Vec<Language>,
    current: usize,
    key_names: KeyNames,
}

impl Strings {
    /// Reads every language, and makes English current.
    pub fn load(assets: &Assets) -> Result<Self, ContentError> {
        let key_names = KeyNames::default();
        let languages = language::codes(assets).map(|code| Language::read(assets, code, &key_names));
        Ok(Self { languages: languages.collect::<Result<_, _>>()?, current: 0, key_names })
    }

    /// Every language, English first.
    pub fn languages(&self) -> &[Language] {
        &self.languages
    }

    pub fn current(&self) -> &Language {
        &self.languages[self.current]
    }

    /// The language that best serves a tag such as `es-MX` or `ru_RU.UTF-8`, if any does.
    pub fn best_match(&self, tag: &str) -> Option<&Language> {
        let wanted = tag.split(['.', '@']).next()?.parse().ok()?;
        let rated = self.languages.iter().filter_map(|language| Some((language.match_score(&wanted)?, language)));
        rated.max_by_key(|&(score, _)| score).map(|(_, language)| language)
    }

    /// Changes to the language with this code, or else to English. Clears the key names, which are translated too.
    pub fn set_language(&mut self, code: &str) {
        self.current = self.languages.iter().position(|language| language.code() == code).unwrap_or(0);
        self.set_key_names(Vec::new());
    }

    /// Sets what `{ KEY("jump") }` shows in a message: for each action, the name of the player's key.
    pub fn set_key_names(&mut self, names: Vec<(&'static str, String)>) {
        self.key_names.set(names);
    }

    /// The name of the player's key for an action.
    pub fn key_name(&self, action: &str) -> Option<String> {
        self.key_names.get(action)
    }

    /// Whether [`Strings::set_key_names`] has yet to be called for the current language.
    pub fn lacks_key_names(&self) -> bool {
        self.key_names.is_empty()
    }

    /// Whether there is a message called `key`.
    pub fn has(&self, key: &str) -> bool {
        self.current().has(key) || self.languages[0].has(key)
    }

    /// The message called `key`. A missing one shows as its key.
    pub fn get(&self, key: &str) -> String {
        self.format(key, &[])
    }

    /// The message called `key`, with its variables filled in.
    pub fn format(&self, key: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        let arguments = FluentArgs::from_iter(arguments.iter().map(|(name, value)| match value {
            Argument::String(text) => (*name, Argument::String(isolate(text))),
            _ => (*name, value.clone()),
        }));
        let english = || self.languages[0].format(key, &arguments);
        self.current().format(key, &arguments).or_else(english).unwrap_or_else(|| key.to_owned())
    }

    /// The display name of the level, weapon or blueprint whose file has this name. Without one, `name` itself.
    pub fn title(&self, name: &str) -> String {
        Some(format!("title-{name}")).filter(|key| self.has(key)).map_or_else(|| name.to_owned(), |key| self.get(&key))
    }

    /// A sentence about the level, upgrade or machine whose file has this name. Empty if there is none.
    pub fn description(&self, name: &str) -> String {
        Some(format!("about-{name}")).filter(|key| self.has(key)).map(|key| self.get(&key)).unwrap_or_default()
    }

    /// The display name of a difficulty.
    pub fn difficulty(&self, difficulty: Difficulty) -> String {
        self.get(["difficulty-easy", "difficulty-normal", "difficulty-hard"][difficulty as usize])
    }

    /// The text of a quick chat phrase.
    pub fn phrase(&self, phrase: ChatPhrase) -> String {
        self.get(phrase_key(phrase))
    }

    /// A whole number with its digits in groups of three, as in 12,500.
    pub fn integer(&self, count: u64) -> String {
        if count < 1000 {
            return count.to_string();
        }
        format!("{}{}{:03}", self.integer(count / 1000), self.get("number-separator"), count % 1000)
    }

    /// A number with `places` digits after the language's own decimal separator.
    pub fn decimal(&self, value: f32, places: usize) -> String {
        format!("{value:.places$}").replace('.', &self.get("number-point"))
    }
}

/// The message key of a quick chat phrase.
pub fn phrase_key(phrase: ChatPhrase) -> &'static str {
    match phrase {
        ChatPhrase::Hello => "say-hello",
        ChatPhrase::LetsGo => "say-lets-go",
        ChatPhrase::OneMoment => "say-one-moment",
        ChatPhrase::GoodLuck => "say-good-luck",
        ChatPhrase::FollowMe => "say-follow-me",
        ChatPhrase::Help => "say-help",
        ChatPhrase::NiceShot => "say-nice-shot",
        ChatPhrase::Thanks => "say-thanks",
        ChatPhrase::Sorry => "say-sorry",
        ChatPhrase::GoodGame => "say-good-game",
        ChatPhrase::Rematch => "say-rematch",
        ChatPhrase::Goodbye => "say-goodbye",
    }
}
