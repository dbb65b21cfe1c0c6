//! Every piece of text that a player sees, from Fluent files.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use unic_langid::LanguageIdentifier;

use crate::engine::content::{Assets, Fault};
use crate::game::modes::ModeKind;
use crate::net::room::Phrase;

/// A number or some text to put in a message. Make one with `.into()`.
pub use fluent_bundle::FluentValue as Argument;

const LANGUAGE: &str = "en";
/// Fluent's parser recurses once for each open bracket, so their depth is checked before it runs.
const MAX_DEPTH: usize = 32;

/// The messages of one language.
pub struct Strings {
    bundle: FluentBundle<FluentResource>,
}

impl Strings {
    /// Reads every file in the language's folder. Of two messages with one key, the later file's wins.
    pub fn load(assets: &Assets) -> Result<Self, Fault> {
        let folder = format!("strings/{LANGUAGE}");
        let language: LanguageIdentifier = LANGUAGE.parse().map_err(|error| Fault::in_file(&folder, error))?;
        let mut bundle = FluentBundle::new(vec![language]);
        // The painter lays text out left to right only, and has no use for direction marks.
        bundle.set_use_isolating(false);
        for path in assets.paths(&folder, "ftl") {
            bundle.add_resource_overriding(parse(path, assets.text(path)?)?);
        }
        Ok(Self { bundle })
    }

    /// Whether there is a message called `key`.
    pub fn has(&self, key: &str) -> bool {
        self.bundle.has_message(key)
    }

    /// The message called `key`. A missing one shows as its key.
    pub fn get(&self, key: &str) -> String {
        self.with(key, &[])
    }

    /// The message called `key`, with its variables filled in.
    pub fn with(&self, key: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        let Some(pattern) = self.bundle.get_message(key).and_then(|message| message.value()) else {
            return key.to_owned();
        };
        let arguments: FluentArgs<'_> = arguments.iter().cloned().collect();
        // A variable that was not given shows as `{$name}`, which is report enough.
        self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    /// What players call the level, weapon or blueprint whose file has this name.
    pub fn title(&self, name: &str) -> String {
        Some(format!("title-{name}")).filter(|key| self.has(key)).map_or_else(|| name.to_owned(), |key| self.get(&key))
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

fn parse(path: &str, text: String) -> Result<FluentResource, Fault> {
    let line_at =
        |text: &str, offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1;
    let mut depth = 0_usize;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'{' | b'(' => depth += 1,
            b'}' | b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(Fault::at(
                path,
                line_at(&text, offset),
                format!("brackets are nested more than {MAX_DEPTH} deep"),
            ));
        }
    }
    FluentResource::try_new(text).map_err(|(resource, errors)| match errors.first() {
        Some(error) => {
            let entry_start = error.slice.as_ref().unwrap_or(&error.pos).start;
            Fault::at(path, line_at(resource.source(), entry_start), error)
        }
        None => Fault::in_file(path, "this is not a Fluent file"),
    })
}
