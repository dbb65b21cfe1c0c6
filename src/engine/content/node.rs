//! A parsed value that remembers where it was written, and the way from it to a Rust type.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use nanoserde::{DeRon, DeRonErrReason, SerRon};

use super::Fault;

/// A field's name and the range of the numbers in it. It holds for that name at any depth.
pub type Limit = (&'static str, RangeInclusive<f64>);

/// A type that can be read from a file.
pub trait Record: DeRon {
    /// Checked before the value is handed out, so that its users need not check again.
    const LIMITS: &'static [Limit] = &[];
}

/// A value, with the file and line that it came from.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) file: Arc<str>,
    pub(super) line: u32,
    pub(super) value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// `(name: value, …)`
    Fields(Vec<(String, Node)>),
    /// `(value, …)`
    Tuple(Vec<Node>),
    /// `[value, …]`
    List(Vec<Node>),
    /// `true`, `None`, or a variant with or without brackets.
    Word(String, Option<Box<Node>>),
    Text(String),
    /// Apart from `Number` because a seed or a time needs all 64 bits.
    Whole(u64),
    Number(f64),
}

impl Node {
    /// Reads this node as a `T` and checks its limits.
    pub fn read<T: Record>(&self) -> Result<T, Fault> {
        let mut printed = Printed::default();
        printed.node(self);
        let value = T::deserialize_ron(&printed.text)
            .map_err(|error| printed.origins.get(error.line).unwrap_or(&self).fault(explain(&error.msg)))?;
        self.check_limits(T::LIMITS, None)?;
        Ok(value)
    }

    /// A fault on this node's line.
    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::at(&self.file, self.line, cause)
    }

    /// The field called `name`, if there is one.
    pub fn field(&self, name: &str) -> Option<&Node> {
        self.fields().ok()?.iter().find(|(found, _)| found == name).map(|(_, node)| node)
    }

    /// The field called `name`, or else this node: the best place to point a fault about that field.
    pub fn at(&self, name: &str) -> &Node {
        self.field(name).unwrap_or(self)
    }

    /// This node's fields, or a fault if it is some other kind of value.
    pub fn fields(&self) -> Result<&[(String, Node)], Fault> {
        match &self.value {
            Value::Fields(fields) => Ok(fields),
            _ => Err(self.fault("expected fields, written (name: value)")),
        }
    }

    /// The items of a list or tuple; any other value has none.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) | Value::Tuple(items) => items,
            _ => &[],
        }
    }

    /// The name of a variant such as `Wait(2.0)`, and the brackets after it.
    pub fn variant(&self) -> Option<(&str, &Node)> {
        match &self.value {
            Value::Word(name, Some(body)) => Some((name, body)),
            _ => None,
        }
    }

    /// Checks that this node has no field but those in `known`.
    pub fn allow_fields(&self, known: &[&str]) -> Result<(), Fault> {
        match self.fields()?.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, node)) => Err(node.fault(explain(&DeRonErrReason::UnexpectedKey(name.clone())))),
            None => Ok(()),
        }
    }

    /// The field called `name`, or a fault that it is missing.
    pub fn require(&self, name: &str) -> Result<&Node, Fault> {
        self.field(name).ok_or_else(|| self.fault(explain(&DeRonErrReason::MissingKey(name.to_owned()))))
    }

    /// Lays `other` over this node. Fields merge one by one, at any depth; other values are replaced.
    pub fn overlay(&mut self, other: &Node) {
        let (Value::Fields(fields), Value::Fields(newer)) = (&mut self.value, &other.value) else {
            *self = other.clone();
            return;
        };
        for (name, node) in newer {
            match fields.iter_mut().find(|(found, _)| found == name) {
                Some((_, older)) => older.overlay(node),
                None => fields.push((name.clone(), node.clone())),
            }
        }
        (self.file, self.line) = (other.file.clone(), other.line);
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
