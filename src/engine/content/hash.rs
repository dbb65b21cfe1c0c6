//! A hash of parsed content that ignores layout, comments and the order of fields.

use super::node::{RonNode, RonValue};
use crate::engine::random::mix_bits;

/// Hashes names and parsed values. It is not cryptographic: it guards against accident, not forgery.
#[derive(Default)]
pub struct ContentHasher(u64);

impl ContentHasher {
    /// The hash of everything added so far.
    pub fn finish(&self) -> u64 {
        self.0
    }

    pub fn add_text(&mut self, text: &str) {
        self.add_number(text.len() as u64);
        text.bytes().for_each(|byte| self.add_number(byte.into()));
    }

    /// Adds a value, except any field at any depth that is named in `ignored`. The order of fields does not count, and
    /// `5` is the same as `5.0`.
    pub fn add_node(&mut self, node: &RonNode, ignored: &[&str]) {
        match &node.value {
            RonValue::Fields(fields) => {
                let mut fields = Vec::from_iter(fields.iter().filter(|(name, _)| !ignored.contains(&name.as_str())));
                fields.sort_by_key(|(name, _)| name);
                self.add_tagged(b'(', fields.len() as u64);
                for (name, field) in fields {
                    self.add_text(name);
                    self.add_node(field, ignored);
                }
            }
            RonValue::Tuple(items) | RonValue::List(items) => {
                self.add_tagged(b'[', items.len() as u64);
                items.iter().for_each(|item| self.add_node(item, ignored));
            }
            RonValue::Identifier(word, body) => {
                self.add_tagged(b'w', body.is_some().into());
                self.add_text(word);
                if let Some(body) = body {
                    self.add_node(body, ignored);
                }
            }
            RonValue::Text(text) => {
                self.add_number(b'"'.into());
                self.add_text(text);
            }
            RonValue::Integer(integer) => self.add_tagged(b'0', *integer),
            RonValue::Float(number) if (*number as u64) as f64 == *number => self.add_tagged(b'0', *number as u64),
            RonValue::Float(number) => self.add_tagged(b'.', number.to_bits()),
        }
    }

    fn add_tagged(&mut self, kind: u8, number: u64) {
        self.add_number(kind.into());
        self.add_number(number);
    }

    fn add_number(&mut self, number: u64) {
        // The 1 keeps a run of zeros from leaving the state at zero.
        self.0 = mix_bits(self.0 ^ number).wrapping_add(1);
    }
}
