//! Localisation: every piece of text that a player sees, from Fluent files. `assets/strings` has one folder for each
//! language.

mod language;
mod lint;
mod nickname;
mod parse;

use fluent_bundle::FluentArgs;

use crate::engine::content::{Assets, ContentError};
use crate::game::content::Difficulty;
use crate::net::mod_package::{ContentText, MAX_TEXT_BYTES};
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
    /// The titles and descriptions of a host's mod, while it is played.
    borrowed: Vec<ContentText>,
}

impl Strings {
    /// Reads every language, and makes English current.
    pub fn load(assets: &Assets) -> Result<Self, ContentError> {
        let key_names = KeyNames::default();
        let languages = language::codes(assets).map(|code| Language::read(assets, code, &key_names));
        Ok(Self { languages: languages.collect::<Result<_, _>>()?, current: 0, key_names, borrowed: Vec::new() })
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
        self.content_text(&format!("title-{name}")).unwrap_or_else(|| name.to_owned())
    }

    /// A sentence about the level, upgrade or machine whose file has this name. Empty if there is none.
    pub fn description(&self, name: &str) -> String {
        self.content_text(&format!("about-{name}")).unwrap_or_default()
    }

    /// The scientific name of the species or animal whose file has this name. Empty if there is none.
    pub fn scientific_name(&self, name: &str) -> String {
        self.content_text(&format!("taxon-{name}")).unwrap_or_default()
    }

    /// Puts `texts` before this game's own in [`Strings::title`] and [`Strings::description`], and nowhere else.
    pub fn set_borrowed(&mut self, texts: Vec<ContentText>) {
        self.borrowed = texts;
    }

    /// The title and description of each of `names` in each language, as far as they differ from those in `original`.
    pub fn content_texts<'a>(&self, names: impl Iterator<Item = &'a str>, original: &Self) -> Vec<ContentText> {
        let keys = Vec::from_iter(names.flat_map(|name| [format!("title-{name}"), format!("about-{name}")]));
        let changed = |language: &Language, key: &String| {
            let text = language.format(key, &FluentArgs::new())?;
            let counterpart = original.languages.iter().find(|other| other.code() == language.code());
            (counterpart.and_then(|other| other.format(key, &FluentArgs::new())).as_ref() != Some(&text)).then(|| {
                let text = text[..text.floor_char_boundary(MAX_TEXT_BYTES)].replace(char::is_control, " ");
                ContentText { language: language.code().to_owned(), key: key.clone(), text }
            })
        };
        self.languages.iter().flat_map(|language| keys.iter().filter_map(move |key| changed(language, key))).collect()
    }

    fn content_text(&self, key: &str) -> Option<String> {
        [self.current(), &self.languages[0]].into_iter().find_map(|language| {
            let borrowed = self.borrowed.iter().find(|text| text.key == key && text.language == language.code());
            borrowed.map(|text| text.text.clone()).or_else(|| language.format(key, &FluentArgs::new()))
        })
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
