//! "Did you mean" suggestions for misspelt names, by Damerau-Levenshtein distance.

use std::collections::BTreeSet;

use super::EmbeddedFiles;

/// Words are similar if at least this share of the longer one needs no edit.
const MIN_SIMILARITY: f64 = 0.5;
/// The longest word that is compared. No name is longer, and a comparison costs the product of the two lengths.
const MAX_WORD_BYTES: usize = 64;

/// "; did you mean `x`?" with the nearest of `known` to `wrong`, or nothing if none is near.
pub fn did_you_mean(wrong: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known = Vec::from_iter(known);
    let nearest = rank_by_similarity(wrong, known.iter().map(AsRef::as_ref)).into_iter().next();
    nearest.map(|word| format!("; did you mean `{word}`?")).unwrap_or_default()
}

/// The words of `known` that are similar to `wrong`, most similar first.
pub(super) fn rank_by_similarity<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let known =
        BTreeSet::from_iter(known.filter(|&word| word != wrong && word.len().max(wrong.len()) <= MAX_WORD_BYTES));
    let wrong = wrong.to_lowercase();
    let mut similar = Vec::from_iter(known.into_iter().map(|word| (similarity(&wrong, &word.to_lowercase()), word)));
    similar.retain(|&(score, _)| score >= MIN_SIMILARITY);
    similar.sort_by(|(first, _), (second, _)| second.total_cmp(first));
    similar.into_iter().map(|(_, word)| word).collect()
}

/// Similarity from 0 to 1. A part of a longer name, as `reload` is of `reload_seconds`, scores at least
/// `MIN_SIMILARITY`.
fn similarity(wrong: &str, right: &str) -> f64 {
    let is_part = right.split('_').any(|part| part == wrong);
    strsim::normalized_damerau_levenshtein(wrong, right).max(if is_part { MIN_SIMILARITY } else { 0.0 })
}

/// The words in `text` that could name a field or an enum variant.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    words.filter(|word| word.starts_with(|first: char| first.is_ascii_alphabetic()))
}

/// The words of the RON files among `examples`, outside their comments.
pub(super) fn example_words<'a>(examples: EmbeddedFiles) -> impl Iterator<Item = &'a str> {
    let files = examples.iter().filter(|(path, _)| path.ends_with(".ron"));
    let lines = files.filter_map(|(_, bytes)| str::from_utf8(bytes).ok()).flat_map(str::lines);
    lines.filter_map(|line| line.split("//").next()).flat_map(words).map(|word| -> &'a str { word })
}
