//! Made-up nicknames, from each language's lists of words.

use unicode_segmentation::UnicodeSegmentation;

use super::Strings;
use crate::engine::random::Random;
use crate::game::player_name;

/// The most letters that a phone's lobby card shows in full.
const MAX_LETTERS: usize = 12;
/// The pairs of words that are tried for one that is short enough.
const MAX_TRIES: usize = 100;

/// An adjective and a noun in the current language, chosen by `seed`. A translation whose lists make no such name gets
/// its word for a guest.
pub fn suggest_nickname(strings: &Strings, seed: u64) -> String {
    let lists = ["nickname-adjectives", "nickname-nouns"].map(|key| strings.get(key));
    let [adjectives, nouns] = lists.each_ref().map(|list| Vec::from_iter(list.split_whitespace()));
    let mut random = Random::new(seed);
    let mut draw = |words: &[&str]| (!words.is_empty()).then(|| words[random.index(words.len())].to_owned());
    let pairs = std::iter::from_fn(|| Some([("adjective", draw(&adjectives)?.into()), ("noun", draw(&nouns)?.into())]));
    let mut names = pairs.take(MAX_TRIES).map(|words| player_name::clean(&strings.format("nickname-pattern", &words)));
    let fits = |name: &String| (1..=MAX_LETTERS).contains(&name.graphemes(true).count());
    names.find(fits).unwrap_or_else(|| player_name::clean(&strings.get("player-guest")))
}
