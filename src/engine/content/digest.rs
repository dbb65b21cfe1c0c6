//! A fingerprint of what files mean, whatever way they are written.

use super::node::{Node, Value};
use crate::engine::random::scramble;

/// Takes in names and values. It guards against accident, not against forgery.
#[derive(Default)]
pub struct Digest(u64);

impl Digest {
    /// The fingerprint of all that has been added.
    pub fn value(&self) -> u64 {
        self.0
    }

    /// Adds a name.
    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        text.bytes().for_each(|byte| self.number(byte.into()));
    }

    /// Adds a value, less any field at any depth that is named in `ignored`.
    /// The order of fields does not count, and `5` is the same as `5.0`.
    pub fn node(&mut self, node: &Node, ignored: &[&str]) {
        match &node.value {
            Value::Fields(fields) => {
                let mut fields = Vec::from_iter(fields.iter().filter(|(name, _)| !ignored.contains(&name.as_str())));
                fields.sort_by_key(|(name, _)| name);
                self.begin(b'(', fields.len() as u64);
                for (name, field) in fields {
                    self.text(name);
                    self.node(field, ignored);
                }
            }
            Value::Tuple(items) | Value::List(items) => {
                self.begin(b'[', items.len() as u64);
                items.iter().for_each(|item| self.node(item, ignored));
            }
            Value::Word(word, body) => {
                self.begin(b'w', body.is_some().into());
                self.text(word);
                body.iter().for_each(|body| self.node(body, ignored));
            }
            Value::Text(text) => {
                self.number(b'"'.into());
                self.text(text);
            }
            Value::Whole(whole) => self.begin(b'0', *whole),
            Value::Number(number) if (*number as u64) as f64 == *number => self.begin(b'0', *number as u64),
            Value::Number(number) => self.begin(b'.', number.to_bits()),
        }
    }

    fn begin(&mut self, kind: u8, number: u64) {
        self.number(kind.into());
        self.number(number);
    }

    fn number(&mut self, number: u64) {
        // The 1 keeps a run of zeros from leaving the state at zero.
        self.0 = scramble(self.0 ^ number).wrapping_add(1);
    }
}
