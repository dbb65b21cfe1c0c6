//! A parsed value that remembers where it was written.

use std::fmt::Display;
use std::sync::Arc;

use super::{did_you_mean, Fault};

/// A value, with the file and line that it came from.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) file: Arc<str>,
    pub(super) line: u32,
    pub(super) value: Value,
}

#[derive(Clone, Debug, PartialEq)]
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
    /// A fault on this node's line.
    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::at(&self.file, self.line, cause)
    }

    /// A fault on this node's line, that there is no `kind` of thing called `name`, with the nearest that is `known`.
    pub fn unknown(&self, kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Fault {
        self.fault(format!("there is no {kind} called \"{}\"{}", name.escape_debug(), did_you_mean(name, known)))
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
            Some((name, node)) => {
                Err(node.fault(format!("there is no field called `{name}` here{}", did_you_mean(name, known))))
            }
            None => Ok(()),
        }
    }

    /// The field called `name`, or a fault that it is missing.
    pub fn require(&self, name: &str) -> Result<&Node, Fault> {
        self.field(name).ok_or_else(|| self.fault(format!("the field `{name}` is missing")))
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

    /// The fields, at any depth, that differ from those of `older`. Laying them over `older` gives this node.
    pub fn changed_since(&self, older: &Node) -> Node {
        let Value::Fields(fields) = &self.value else { return self.clone() };
        let changed = fields.iter().filter_map(|(name, node)| match older.field(name) {
            Some(old) if old == node => None,
            Some(old) => Some((name.clone(), node.changed_since(old))),
            None => Some((name.clone(), node.clone())),
        });
        Node { file: self.file.clone(), line: self.line, value: Value::Fields(changed.collect()) }
    }

    /// How many values it holds at any depth, with itself.
    pub fn count(&self) -> usize {
        1 + match &self.value {
            Value::Fields(fields) => fields.iter().map(|(_, node)| node.count()).sum(),
            Value::Word(_, Some(body)) => body.count(),
            _ => self.items().iter().map(Node::count).sum(),
        }
    }
}

/// Where a value was written does not count.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}
