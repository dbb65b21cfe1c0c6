//! A tree as text for people, which parses to the same tree.

use std::fmt::{self, Display, Formatter};

use nanoserde::SerRon;

use super::node::{Node, Value};

/// Brackets this far out always get a line for each item.
const OPEN_DEPTH: usize = 2;

impl Display for Node {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.print(0, out)
    }
}

impl Node {
    fn print(&self, depth: usize, out: &mut Formatter<'_>) -> fmt::Result {
        let unnamed = || self.items().iter().map(|item| (None, item)).collect();
        let ([open, close], items): (_, Vec<_>) = match &self.value {
            Value::Fields(fields) => (['(', ')'], fields.iter().map(|(name, node)| (Some(name), node)).collect()),
            Value::Tuple(_) => (['(', ')'], unnamed()),
            Value::List(_) => (['[', ']'], unnamed()),
            Value::Word(word, body) => {
                out.write_str(word)?;
                return body.iter().try_for_each(|body| body.print(depth, out));
            }
            Value::Text(text) => return out.write_str(&text.serialize_ron()),
            Value::Whole(whole) => return whole.fmt(out),
            Value::Number(number) => return number.fmt(out),
        };
        let is_tall = items.iter().any(|(_, item)| depth < OPEN_DEPTH || item.count() > 1);
        write!(out, "{open}")?;
        for (index, (name, item)) in items.into_iter().enumerate() {
            match is_tall {
                true => write!(out, "\n{:1$}", "", 4 * depth + 4)?,
                false if index > 0 => out.write_str(", ")?,
                false => {}
            }
            name.iter().try_for_each(|name| write!(out, "{name}: "))?;
            item.print(depth + 1, out)?;
            out.write_str(if is_tall { "," } else { "" })?;
        }
        if is_tall {
            write!(out, "\n{:1$}", "", 4 * depth)?;
        }
        write!(out, "{close}")
    }
}
