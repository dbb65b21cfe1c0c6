//! The syntax tree of a RON file, in which every value remembers where it was written.

use std::fmt::Display;
use std::sync::Arc;

use super::{did_you_mean, ContentError, EmbeddedFiles};

/// What the nodes of one file share.
#[derive(Debug)]
pub(super) struct SourceFile {
    pub name: String,
    /// Valid files, whose words are tried as corrections of a misspelt field or variant.
    pub examples: EmbeddedFiles,
}

/// A parsed RON value, with the file and line that it came from.
#[derive(Clone, Debug)]
pub struct RonNode {
    pub(super) file: Arc<SourceFile>,
    pub(super) line: u32,
    pub(super) value: RonValue,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum RonValue {
    /// `(name: value, …)`
    Fields(Vec<(String, RonNode)>),
    /// `(value, …)`
    Tuple(Vec<RonNode>),
    /// `[value, …]`
    List(Vec<RonNode>),
    /// `true`, `None`, or a variant with or without brackets.
    Identifier(String, Option<Box<RonNode>>),
    Text(String),
    /// Kept apart from `Float` because a seed or a timestamp needs all 64 bits.
    Integer(u64),
    Float(f64),
}

impl RonNode {
    /// An error on this node's line.
    pub fn error(&self, cause: impl Display) -> ContentError {
        ContentError::at(&self.file.name, self.line, cause)
    }

    /// An error on this node's line that there is no `kind` of thing called `name`. It suggests the nearest of `known`.
    pub fn unknown_name_error(
        &self,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> ContentError {
        self.error(format!("there is no {kind} called \"{}\"{}", name.escape_debug(), did_you_mean(name, known)))
    }

    /// The field called `name`, if there is one.
    pub fn field(&self, name: &str) -> Option<&RonNode> {
        self.fields().ok()?.iter().find(|(found, _)| found == name).map(|(_, node)| node)
    }

    /// The field called `name`, or else this node: the best place to point an error about that field.
    pub fn field_or_self(&self, name: &str) -> &RonNode {
        self.field(name).unwrap_or(self)
    }

    /// This node's fields, or an error if it is some other kind of value.
    pub fn fields(&self) -> Result<&[(String, RonNode)], ContentError> {
        match &self.value {
            RonValue::Fields(fields) => Ok(fields),
            _ => Err(self.error("expected fields, written (name: value)")),
        }
    }

    /// The items of a list or tuple; any other value has none.
    pub fn items(&self) -> &[RonNode] {
        match &self.value {
            RonValue::List(items) | RonValue::Tuple(items) => items,
            _ => &[],
        }
    }

    /// The items of a list, or an error if this node is some other kind of value.
    pub fn list(&self) -> Result<&[RonNode], ContentError> {
        match &self.value {
            RonValue::List(items) => Ok(items),
            _ => Err(self.error("expected a list, written [first, second]")),
        }
    }

    /// The name of a variant such as `Wait(2.0)`, and the brackets after it.
    pub fn variant(&self) -> Option<(&str, &RonNode)> {
        match &self.value {
            RonValue::Identifier(name, Some(body)) => Some((name, body)),
            _ => None,
        }
    }

    /// Checks that this node has no fields except those in `known`.
    pub fn allow_fields(&self, known: &[&str]) -> Result<(), ContentError> {
        match self.fields()?.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, node)) => {
                Err(node.error(format!("there is no field called `{name}` here{}", did_you_mean(name, known))))
            }
            None => Ok(()),
        }
    }

    /// The field called `name`, or an error that it is missing.
    pub fn require(&self, name: &str) -> Result<&RonNode, ContentError> {
        self.field(name).ok_or_else(|| self.error(format!("the field `{name}` is missing")))
    }

    /// Merges `other` over this node. Fields merge one by one, at any depth; other values are replaced.
    pub fn overlay(&mut self, other: &RonNode) {
        let (RonValue::Fields(fields), RonValue::Fields(newer)) = (&mut self.value, &other.value) else {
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

    /// The fields, at any depth, that differ from those of `older`. Overlaying them on `older` gives this node.
    pub fn diff_from(&self, older: &RonNode) -> RonNode {
        let RonValue::Fields(fields) = &self.value else { return self.clone() };
        let changed = fields.iter().filter_map(|(name, node)| match older.field(name) {
            Some(old) if old == node => None,
            Some(old) => Some((name.clone(), node.diff_from(old))),
            None => Some((name.clone(), node.clone())),
        });
        RonNode { file: self.file.clone(), line: self.line, value: RonValue::Fields(changed.collect()) }
    }

    /// Two overlays that together make this one, each with half of its fields. None if it sets only one value.
    pub fn split_fields(&self) -> Vec<RonNode> {
        let with = |fields| RonNode { file: self.file.clone(), line: self.line, value: RonValue::Fields(fields) };
        match self.fields().unwrap_or_default() {
            [] => Vec::new(),
            [(name, only)] => only.split_fields().into_iter().map(|half| with(vec![(name.clone(), half)])).collect(),
            fields => fields.chunks(fields.len().div_ceil(2)).map(|half| with(half.to_vec())).collect(),
        }
    }

    /// Calls `visit` with the name of the innermost field, or else `field`, for each quoted text at any depth.
    pub fn for_each_text(&self, field: &str, visit: &mut impl FnMut(&str, &str)) {
        match &self.value {
            RonValue::Text(text) => visit(field, text),
            RonValue::Fields(fields) => fields.iter().for_each(|(name, node)| node.for_each_text(name, visit)),
            RonValue::Identifier(_, Some(body)) => body.for_each_text(field, visit),
            _ => self.items().iter().for_each(|item| item.for_each_text(field, visit)),
        }
    }

    /// How many values this node holds at any depth, itself included.
    pub fn count(&self) -> usize {
        1 + match &self.value {
            RonValue::Fields(fields) => fields.iter().map(|(_, node)| node.count()).sum(),
            RonValue::Identifier(_, Some(body)) => body.count(),
            _ => self.items().iter().map(RonNode::count).sum(),
        }
    }
}

/// Nodes are compared by value, whatever their file and line.
impl PartialEq for RonNode {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}
