//! The way from a parsed value to a Rust type.

use std::ops::RangeInclusive;

use nanoserde::{DeRon, DeRonErr, DeRonErrReason, SerRon};

use super::node::{Node, Value};
use super::spelling::{built_in_words, by_likeness, did_you_mean, words};
use super::Fault;

/// How many of the likeliest spellings are tried in place of a word that nanoserde does not know.
const MAX_GUESSES: usize = 24;

/// A field's name and the range of the numbers in it. It holds for that name at any depth.
pub type Limit = (&'static str, RangeInclusive<f64>);

/// A type that can be read from a file.
pub trait Record: DeRon {
    /// Checked before the value is handed out, so that its users need not check again.
    const LIMITS: &'static [Limit] = &[];
}

impl Node {
    /// Reads this node as a `T` and checks its limits.
    pub fn read<T: Record>(&self) -> Result<T, Fault> {
        let mut printed = Printed::default();
        printed.node(self);
        let value = T::deserialize_ron(&printed.text).map_err(|error| {
            let origin = printed.origins.get(error.line).unwrap_or(&self);
            origin.fault(explain(&error.msg) + &printed.spelling::<T>(&error))
        })?;
        self.check_limits(T::LIMITS, None)?;
        Ok(value)
    }

    fn check_limits(&self, limits: &[Limit], limit: Option<&Limit>) -> Result<(), Fault> {
        let number = match &self.value {
            Value::Fields(fields) => {
                return fields.iter().try_for_each(|(name, node)| {
                    node.check_limits(limits, limits.iter().find(|(limited, _)| limited == name))
                });
            }
            Value::List(items) | Value::Tuple(items) => {
                return items.iter().try_for_each(|item| item.check_limits(limits, limit));
            }
            Value::Word(_, Some(body)) => return body.check_limits(limits, limit),
            Value::Word(_, None) | Value::Text(_) => return Ok(()),
            Value::Whole(whole) => *whole as f64,
            Value::Number(number) => *number,
        };
        match limit {
            Some((name, range)) if !range.contains(&number) => {
                Err(self.fault(format!("`{name}` is {number}, but must be from {} to {}", range.start(), range.end())))
            }
            _ => Ok(()),
        }
    }
}

impl Record for String {}
impl Record for bool {}
impl Record for u32 {}
impl Record for f32 {}

/// A tree printed with one token on each line, so that nanoserde's line number names a node.
#[derive(Default)]
struct Printed<'a> {
    text: String,
    origins: Vec<&'a Node>,
}

impl<'a> Printed<'a> {
    /// What may have been meant by a field or a choice that `T` does not have, as the end of a sentence.
    ///
    /// nanoserde cannot list what it would accept, so it is offered like words until it takes one.
    fn spelling<T: Record>(&self, error: &DeRonErr) -> String {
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
        let guesses = by_likeness(&wrong, built_in_words().chain(limited).chain(words(&self.text)));
        did_you_mean(&wrong, guesses.into_iter().take(MAX_GUESSES).find(is_known))
    }

    fn node(&mut self, node: &'a Node) {
        match &node.value {
            Value::Fields(fields) => {
                self.token("(", node);
                for (name, field) in fields {
                    self.token(&format!("{name}:"), field);
                    self.item(field);
                }
                self.token(")", node);
            }
            Value::Tuple(items) => self.items("(", items, ")", node),
            Value::List(items) => self.items("[", items, "]", node),
            Value::Word(name, body) => {
                self.token(name, node);
                body.iter().for_each(|body| self.node(body));
            }
            Value::Text(text) => self.token(&text.serialize_ron(), node),
            Value::Whole(whole) => self.token(&whole.to_string(), node),
            // A whole number prints without a point, so `5.0` serves where a count is wanted.
            Value::Number(number) if number.abs() < 1e15 => self.token(&number.to_string(), node),
            Value::Number(number) => self.token(&format!("{number:e}"), node),
        }
    }

    fn items(&mut self, open: &str, items: &'a [Node], close: &str, node: &'a Node) {
        self.token(open, node);
        items.iter().for_each(|item| self.item(item));
        self.token(close, node);
    }

    /// nanoserde reports some faults one token late, so the comma belongs to the item before it.
    fn item(&mut self, item: &'a Node) {
        self.node(item);
        self.token(",", item);
    }

    fn token(&mut self, token: &str, origin: &'a Node) {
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
