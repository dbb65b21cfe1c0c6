//! Deserialises a [`RonNode`] into a Rust type through nanoserde, with range checks and errors that name a line.

use std::ops::RangeInclusive;

use nanoserde::{DeRon, DeRonErr, DeRonErrReason, SerRon};

use super::node::{RonNode, RonValue};
use super::suggestions::{did_you_mean, example_words, rank_by_similarity, words};
use super::{ContentError, EmbeddedFiles};

/// How many of the likeliest spellings are tried in place of a word that nanoserde does not know.
const MAX_GUESSES: usize = 24;

/// A field's name and the range allowed for the numbers in it. It applies to every field of that name, at any depth.
pub type FieldLimit = (&'static str, RangeInclusive<f64>);

/// A type that can be read from a RON file with [`RonNode::read`].
pub trait FromRon: DeRon {
    /// Ranges that are checked before the value is returned, so that its users need not check again.
    const LIMITS: &'static [FieldLimit] = &[];
}

impl RonNode {
    /// Reads this node as a `T` and checks its limits.
    pub fn read<T: FromRon>(&self) -> Result<T, ContentError> {
        let mut printed = TokenLines::default();
        printed.node(self);
        let value = T::deserialize_ron(&printed.text).map_err(|error| {
            let origin = printed.origins.get(error.line).unwrap_or(&self);
            origin.error(explain(&error.msg) + &printed.suggestion::<T>(&error, self.file.examples))
        })?;
        self.check_limits(T::LIMITS, None)?;
        Ok(value)
    }

    fn check_limits(&self, limits: &[FieldLimit], limit: Option<&FieldLimit>) -> Result<(), ContentError> {
        let number = match &self.value {
            RonValue::Fields(fields) => {
                return fields.iter().try_for_each(|(name, node)| {
                    node.check_limits(limits, limits.iter().find(|(limited, _)| limited == name))
                });
            }
            RonValue::List(items) | RonValue::Tuple(items) => {
                return items.iter().try_for_each(|item| item.check_limits(limits, limit));
            }
            RonValue::Identifier(_, Some(body)) => return body.check_limits(limits, limit),
            RonValue::Identifier(_, None) | RonValue::Text(_) => return Ok(()),
            RonValue::Integer(integer) => *integer as f64,
            RonValue::Float(number) => *number,
        };
        match limit {
            Some((name, range)) if !range.contains(&number) => {
                Err(self.error(format!("`{name}` is {number}, but must be from {} to {}", range.start(), range.end())))
            }
            _ => Ok(()),
        }
    }
}

impl FromRon for String {}
impl FromRon for bool {}
impl FromRon for u32 {}
impl FromRon for f32 {}

/// A tree printed with one token on each line, so that nanoserde's line number identifies a node.
#[derive(Default)]
struct TokenLines<'a> {
    text: String,
    origins: Vec<&'a RonNode>,
}

impl<'a> TokenLines<'a> {
    /// A "did you mean" for a field or variant that `T` does not have, as the end of a sentence.
    ///
    /// nanoserde cannot list the names that it accepts, so similar words are tried until it accepts one.
    fn suggestion<T: FromRon>(&self, error: &DeRonErr, examples: EmbeddedFiles) -> String {
        let unknown = |error: &DeRonErr| match &error.msg {
            DeRonErrReason::UnexpectedKey(word) | DeRonErrReason::NoSuchEnum(word) => Some(word.clone()),
            _ => None,
        };
        let Some(wrong) = unknown(error) else { return String::new() };
        let end = self.text.split_inclusive('\n').take(error.line + 1).map(str::len).sum();
        let Some((before, after)) = self.text[..end].rsplit_once(&wrong) else { return String::new() };
        let is_known = |guess: &&str| {
            let outcome = T::deserialize_ron(&[before, guess, after, &self.text[end..]].concat());
            outcome.err().and_then(|error| unknown(&error)).is_none_or(|word| word != *guess)
        };
        let limited = T::LIMITS.iter().map(|&(name, _)| name);
        let guesses = rank_by_similarity(&wrong, example_words(examples).chain(limited).chain(words(&self.text)));
        did_you_mean(&wrong, guesses.into_iter().take(MAX_GUESSES).find(is_known))
    }

    fn node(&mut self, node: &'a RonNode) {
        match &node.value {
            RonValue::Fields(fields) => {
                self.token("(", node);
                for (name, field) in fields {
                    self.token(&format!("{name}:"), field);
                    self.item(field);
                }
                self.token(")", node);
            }
            RonValue::Tuple(items) => self.items("(", items, ")", node),
            RonValue::List(items) => self.items("[", items, "]", node),
            RonValue::Identifier(name, body) => {
                self.token(name, node);
                if let Some(body) = body {
                    self.node(body);
                }
            }
            RonValue::Text(text) => self.token(&text.serialize_ron(), node),
            RonValue::Integer(integer) => self.token(&integer.to_string(), node),
            // A whole number prints without a point, so `5.0` serves where a count is wanted.
            RonValue::Float(number) if number.abs() < 1e15 => self.token(&number.to_string(), node),
            RonValue::Float(number) => self.token(&format!("{number:e}"), node),
        }
    }

    fn items(&mut self, open: &str, items: &'a [RonNode], close: &str, node: &'a RonNode) {
        self.token(open, node);
        items.iter().for_each(|item| self.item(item));
        self.token(close, node);
    }

    /// Prints an item and its comma. nanoserde reports some errors one token late, so the comma is attributed to the
    /// item.
    fn item(&mut self, item: &'a RonNode) {
        self.node(item);
        self.token(",", item);
    }

    fn token(&mut self, token: &str, origin: &'a RonNode) {
        self.text.push_str(token);
        // nanoserde looks one character ahead; the space keeps it on this line.
        self.text.push_str(" \n");
        self.origins.push(origin);
    }
}

fn explain(reason: &DeRonErrReason) -> String {
    match reason {
        DeRonErrReason::UnexpectedKey(name) => format!("there is no field called `{name}` here"),
        DeRonErrReason::MissingKey(name) => format!("the field `{name}` is missing"),
        DeRonErrReason::NoSuchEnum(name) => format!("`{name}` is not one of the choices here"),
        DeRonErrReason::OutOfRange(_) => "the number is out of range".to_owned(),
        DeRonErrReason::UnexpectedToken(_, wanted) => match wanted.as_str() {
            "floating point" => "expected a number",
            "unsigned integer" => "expected a whole number, 0 or more",
            "signed integer" => "expected a whole number",
            "boolean" => "expected true or false",
            "string" => "expected text in quotes",
            "Identifier" => "expected one of the choices, without quotes",
            "(" => "expected values in round brackets",
            "[" => "expected a list in square brackets",
            _ => "the brackets hold the wrong number or kind of values",
        }
        .to_owned(),
        other => format!("{other:?}"),
    }
}
