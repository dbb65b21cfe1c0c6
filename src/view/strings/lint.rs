//! Finds the messages of a mod that are never shown, or that would show with a gap in them.

use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::language::{codes, sources, ENGLISH};
use super::parse::parse;
use crate::engine::content::{did_you_mean, Assets, ContentError};

/// The prefixes of the messages that are looked up by the name of a content file.
const CONTENT_PREFIXES: [&str; 3] = ["title-", "about-", "taxon-"];
/// The most warnings about one file.
const MAX_WARNINGS: usize = 50;
/// The most searches for the nearest key in one language. Each takes milliseconds.
const MAX_SUGGESTIONS: usize = 50;

/// A message or a term, and what it refers to. A term's key starts with a hyphen.
#[derive(Default)]
struct Definition {
    key: String,
    line: u32,
    has_value: bool,
    variables: BTreeSet<String>,
    /// The keys of the messages and terms that it quotes.
    quotes: BTreeSet<String>,
    /// Each function that it calls, with any text that is its first argument.
    calls: Vec<(String, Option<String>)>,
}

/// What the messages of one language are checked against.
struct Known<'a> {
    /// The keys that the game asks for, and those that other messages quote.
    wanted: BTreeSet<String>,
    defined: BTreeSet<String>,
    english: &'a BTreeMap<String, Definition>,
    actions: &'a [&'a str],
    suggestions_left: usize,
}

/// Warnings about the `.ftl` files that a folder has laid over `assets`. `titled` are the names of the content that
/// can have a title, and `actions` are those that `KEY` knows. Files that cannot be parsed are faults, and are skipped.
pub fn ineffective_messages(assets: &Assets, titled: &BTreeSet<&str>, actions: &[&str]) -> Vec<ContentError> {
    let built_in = assets.without_folder();
    let english = files(&built_in, ENGLISH).into_iter().flat_map(|(_, _, definitions)| definitions);
    let english = BTreeMap::from_iter(english.map(|definition| (definition.key.clone(), definition)));
    let of_content = titled.iter().flat_map(|name| CONTENT_PREFIXES.map(|prefix| format!("{prefix}{name}")));
    let asked_for = BTreeSet::from_iter(english.keys().cloned().chain(of_content));

    let mut warnings = Vec::new();
    for code in codes(assets) {
        let files = files(assets, code);
        let all = || files.iter().flat_map(|(path, _, definitions)| definitions.iter().map(move |it| (*path, it)));
        let winners = BTreeMap::from_iter(all().map(|(path, it)| (it.key.as_str(), (path, it.line))));
        let wanted = asked_for.iter().chain(all().flat_map(|(_, definition)| &definition.quotes)).cloned().collect();
        let defined = winners.keys().map(|&key| key.to_owned()).collect();
        let mut known = Known { wanted, defined, english: &english, actions, suggestions_left: MAX_SUGGESTIONS };
        for (path, text, definitions) in files.iter().filter(|(path, ..)| assets.is_overlaid(path)) {
            // An exported file is mostly the game's own, which a file of the mod's may well override.
            let original = built_in.text(path).unwrap_or_default();
            let (lines, original) = (Vec::from_iter(text.lines()), BTreeSet::from_iter(original.lines()));
            let file = assets.written_path(path);
            if definitions.is_empty() {
                warnings.push(ContentError::in_file(file, "this file has no effect: it holds no message"));
            }
            let warning = |definition: &Definition| {
                let Definition { key, line, .. } = definition;
                let (winner, winning_line) = winners[key.as_str()];
                let cause = if (winner, winning_line) == (*path, *line) {
                    known.mistake_in(definition)?
                } else if winner != *path && lines.get(*line as usize - 1).is_some_and(|it| original.contains(it)) {
                    return None;
                } else {
                    format!("`{key}` has no effect here: {}:{winning_line} overrides it", assets.written_path(winner))
                };
                Some(ContentError::at(file, *line, cause))
            };
            warnings.extend(definitions.iter().filter_map(warning).take(MAX_WARNINGS));
        }
    }
    warnings
}

impl Known<'_> {
    fn mistake_in(
        &mut self,
        Definition { key, has_value, variables, quotes, calls, .. }: &Definition,
    ) -> Option<String> {
        let mut nearest = |wrong: &str, keys: &BTreeSet<String>| {
            let Some(left) = self.suggestions_left.checked_sub(1) else { return String::new() };
            self.suggestions_left = left;
            did_you_mean(wrong, keys)
        };
        if !self.wanted.contains(key) {
            return Some(format!("`{key}` has no effect: nothing asks for this key{}", nearest(key, &self.wanted)));
        }
        if let Some(quoted) = quotes.difference(&self.defined).next() {
            let suggestion = nearest(quoted, &self.defined);
            return Some(format!("`{key}` quotes `{quoted}`, which this language lacks{suggestion}"));
        }
        if let Some(english) = self.english.get(key) {
            if !has_value {
                return Some(format!("`{key}` has no effect: it has attributes, but no text"));
            }
            if let Some(name) = variables.difference(&english.variables).next() {
                let suggestion = did_you_mean(name, &english.variables);
                return Some(format!("`{key}` has no variable called `{name}`{suggestion}"));
            }
        }
        calls.iter().find_map(|(function, action)| match (function.as_str(), action.as_deref()) {
            ("KEY", Some(action)) if !self.actions.contains(&action) => {
                Some(format!("there is no action called \"{action}\"{}", did_you_mean(action, self.actions)))
            }
            ("KEY", _) => None,
            _ => Some(format!("there is no function called `{function}`; the only one is `KEY`")),
        })
    }
}

/// The path, the text and the definitions of each of a language's files, in the order in which they apply.
fn files<'a>(assets: &'a Assets, code: &str) -> Vec<(&'a str, String, Vec<Definition>)> {
    let read = |path| {
        let text = assets.text(path).ok()?;
        let definitions = definitions(&parse(path, &text).ok()?);
        Some((path, text, definitions))
    };
    sources(assets, code).into_iter().filter_map(read).collect()
}

fn definitions(resource: &FluentResource) -> Vec<Definition> {
    let (source, mut counted, mut line) = (resource.source(), 0, 1);
    let definition = |entry: &Entry<&str>| {
        let (mark, name, value, attributes) = match entry {
            Entry::Message(message) => ("", message.id.name, message.value.as_ref(), &message.attributes),
            Entry::Term(term) => ("-", term.id.name, Some(&term.value), &term.attributes),
            _ => return None,
        };
        // The syntax tree has no positions, but its names are slices of the source.
        let start = name.as_ptr().addr() - source.as_ptr().addr();
        line += source[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u32;
        let (key, has_value) = (format!("{mark}{name}"), value.is_some());
        let mut definition = Definition { key, line, has_value, ..Definition::default() };
        value.into_iter().chain(attributes.iter().map(|it| &it.value)).for_each(|it| definition.add_pattern(it));
        Some(definition)
    };
    resource.entries().filter_map(definition).collect()
}

impl Definition {
    fn add_pattern(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.add_expression(expression);
            }
        }
    }

    fn add_expression(&mut self, expression: &Expression<&str>) {
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        match inline {
            InlineExpression::VariableReference { id } => _ = self.variables.insert(id.name.to_owned()),
            InlineExpression::MessageReference { id, .. } => _ = self.quotes.insert(id.name.to_owned()),
            InlineExpression::TermReference { id, .. } => _ = self.quotes.insert(format!("-{}", id.name)),
            InlineExpression::FunctionReference { id, arguments } => {
                let text = match arguments.positional.first() {
                    Some(&InlineExpression::StringLiteral { value }) => Some(value.to_owned()),
                    _ => None,
                };
                self.calls.push((id.name.to_owned(), text));
            }
            InlineExpression::Placeable { expression } => self.add_expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| self.add_pattern(&variant.value));
        }
    }
}
