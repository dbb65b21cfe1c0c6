//! Pretty-prints a [`RonNode`] as text that parses back to the same tree.

use std::fmt::{self, Display, Formatter};

use nanoserde::SerRon;

use super::node::{RonNode, RonValue};

/// Brackets nested less deeply than this always get one line for each item.
const MULTILINE_DEPTH: usize = 2;

impl Display for RonNode {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.print(0, out)
    }
}

impl RonNode {
    fn print(&self, depth: usize, out: &mut Formatter<'_>) -> fmt::Result {
        let unnamed = || self.items().iter().map(|item| (None, item)).collect();
        let ([open, close], items): (_, Vec<_>) = match &self.value {
            RonValue::Fields(fields) => (['(', ')'], fields.iter().map(|(name, node)| (Some(name), node)).collect()),
            RonValue::Tuple(_) => (['(', ')'], unnamed()),
            RonValue::List(_) => (['[', ']'], unnamed()),
            RonValue::Identifier(word, body) => {
                out.write_str(word)?;
                return body.as_ref().map_or(Ok(()), |body| body.print(depth, out));
            }
            RonValue::Text(text) => return out.write_str(&text.serialize_ron()),
            RonValue::Integer(integer) => return integer.fmt(out),
            RonValue::Float(number) => return number.fmt(out),
        };
        let is_multiline = items.iter().any(|(_, item)| depth < MULTILINE_DEPTH || item.count() > 1);
        write!(out, "{open}")?;
        for (index, (name, item)) in items.into_iter().enumerate() {
            match is_multiline {
                true => write!(out, "\n{:1$}", "", 4 * depth + 4)?,
                false if index > 0 => out.write_str(", ")?,
                false => {}
            }
            if let Some(name) = name {
                write!(out, "{name}: ")?;
            }
            item.print(depth + 1, out)?;
            out.write_str(if is_multiline { "," } else { "" })?;
        }
        if is_multiline {
            write!(out, "\n{:1$}", "", 4 * depth)?;
        }
        write!(out, "{close}")
    }
}
