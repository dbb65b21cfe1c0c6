//! Finding the word that was meant.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::assets::BUILT_IN;

/// Words are alike if at least this share of the longer one needs no edit.
const LEAST_LIKENESS: f64 = 0.5;
/// No name is longer, and comparing two words costs the product of their lengths.
const MAX_WORD_BYTES: usize = 64;

/// "; did you mean `x`?" with the nearest of `known` to `wrong`, or nothing if none is near.
pub fn did_you_mean(wrong: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known = Vec::from_iter(known);
    let nearest = by_likeness(wrong, known.iter().map(AsRef::as_ref)).into_iter().next();
    nearest.map(|word| format!("; did you mean `{word}`?")).unwrap_or_default()
}

/// Those of `known` that are like `wrong`, nearest first.
pub(super) fn by_likeness<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let known =
        BTreeSet::from_iter(known.filter(|&word| word != wrong && word.len().max(wrong.len()) <= MAX_WORD_BYTES));
    let wrong = wrong.to_lowercase();
    let mut alike = Vec::from_iter(known.into_iter().map(|word| (likeness(&wrong, &word.to_lowercase()), word)));
    alike.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS);
    alike.sort_by(|(first, _), (second, _)| second.total_cmp(first));
    alike.into_iter().map(|(_, word)| word).collect()
}

/// From 0 to 1. A part of a longer name, as `reload` is of `reload_seconds`, is just alike enough.
fn likeness(wrong: &str, right: &str) -> f64 {
    let is_part = right.split('_').any(|part| part == wrong);
    strsim::normalized_damerau_levenshtein(wrong, right).max(if is_part { LEAST_LIKENESS } else { 0.0 })
}

/// Whatever in `text` could be the name of a field or a choice.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    words.filter(|word| word.starts_with(|first: char| first.is_ascii_alphabetic()))
}

/// The words of the built-in files, outside their comments.
pub(super) fn built_in_words<'a>() -> impl Iterator<Item = &'a str> {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let files = BUILT_IN.iter().filter(|(path, _)| path.ends_with(".ron"));
        let lines = files.filter_map(|(_, bytes)| str::from_utf8(bytes).ok()).flat_map(str::lines);
        lines.filter_map(|line| line.split("//").next()).flat_map(words).collect()
    });
    WORDS.iter().map(|word| -> &'a str { word })
}
