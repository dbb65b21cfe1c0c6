//! Codecs for messages only: text, raw bits, containers, and game state within a message.

use crate::game::player_name;
use crate::net::wire::bits::{BitReader, BitWriter, MalformedMessage};
use crate::net::wire::fields::NetFields;
use crate::net::wire::message::MessageCodec;

/// Text of at most this many bytes.
pub struct Text(pub usize);

impl MessageCodec<String> for Text {
    fn write(&self, value: &String, writer: &mut BitWriter) {
        writer.text(value);
    }

    fn read(&self, reader: &mut BitReader) -> Result<String, MalformedMessage> {
        reader.text(self.0)
    }
}

/// A field that a later release has added to the end of a message whose reader ignores what follows. Its default is a
/// single zero bit, and so is what the padding or the end of an earlier release's message reads as.
pub struct Added<C>(pub C);

impl<T: Default + PartialEq, C: MessageCodec<T>> MessageCodec<T> for Added<C> {
    fn write(&self, value: &T, writer: &mut BitWriter) {
        let is_set = *value != T::default();
        writer.flag(is_set);
        if is_set {
            self.0.write(value, writer);
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<T, MalformedMessage> {
        if reader.flag().unwrap_or(false) {
            self.0.read(reader)
        } else {
            Ok(T::default())
        }
    }
}

/// Text that will be shown. It is cleaned like a player's name as it is read, so it holds no control character.
pub struct Name;

impl MessageCodec<String> for Name {
    fn write(&self, value: &String, writer: &mut BitWriter) {
        writer.text(value);
    }

    fn read(&self, reader: &mut BitReader) -> Result<String, MalformedMessage> {
        reader.text(player_name::MAX_BYTES).map(|text| player_name::clean(&text))
    }
}

/// A number of which all 64 bits count, such as a nonce or a hash.
pub struct Token;

impl MessageCodec<u64> for Token {
    fn write(&self, value: &u64, writer: &mut BitWriter) {
        writer.bytes(&value.to_be_bytes());
    }

    fn read(&self, reader: &mut BitReader) -> Result<u64, MalformedMessage> {
        reader.bytes().map(u64::from_be_bytes)
    }
}

/// An array of bytes.
pub struct Bytes;

impl<const LENGTH: usize> MessageCodec<[u8; LENGTH]> for Bytes {
    fn write(&self, value: &[u8; LENGTH], writer: &mut BitWriter) {
        writer.bytes(value);
    }

    fn read(&self, reader: &mut BitReader) -> Result<[u8; LENGTH], MalformedMessage> {
        reader.bytes()
    }
}

/// At most this many bytes.
pub struct Blob(pub usize);

impl MessageCodec<Vec<u8>> for Blob {
    fn write(&self, value: &Vec<u8>, writer: &mut BitWriter) {
        writer.number(value.len() as u32);
        writer.bytes(value);
    }

    fn read(&self, reader: &mut BitReader) -> Result<Vec<u8>, MalformedMessage> {
        (0..reader.count(self.0)?).map(|_| reader.bytes().map(|[byte]| byte)).collect()
    }
}

/// A list of at most this many items, each by the inner codec.
pub struct List<C>(pub usize, pub C);

impl<T, C: MessageCodec<T>> MessageCodec<Vec<T>> for List<C> {
    fn write(&self, items: &Vec<T>, writer: &mut BitWriter) {
        writer.number(items.len() as u32);
        for item in items {
            self.1.write(item, writer);
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<Vec<T>, MalformedMessage> {
        (0..reader.count(self.0)?).map(|_| self.1.read(reader)).collect()
    }
}

/// A `Box`, by the inner codec.
pub struct Boxed<C>(pub C);

impl<T, C: MessageCodec<T>> MessageCodec<Box<T>> for Boxed<C> {
    fn write(&self, value: &Box<T>, writer: &mut BitWriter) {
        self.0.write(value, writer);
    }

    fn read(&self, reader: &mut BitReader) -> Result<Box<T>, MalformedMessage> {
        self.0.read(reader).map(Box::new)
    }
}

/// A pair of codecs handles a pair of values.
impl<A, B, First: MessageCodec<A>, Second: MessageCodec<B>> MessageCodec<(A, B)> for (First, Second) {
    fn write(&self, (first, second): &(A, B), writer: &mut BitWriter) {
        self.0.write(first, writer);
        self.1.write(second, writer);
    }

    fn read(&self, reader: &mut BitReader) -> Result<(A, B), MalformedMessage> {
        Ok((self.0.read(reader)?, self.1.read(reader)?))
    }
}

/// Game state that `net_fields!` describes, with no baseline.
pub struct Quantised;

impl<T: NetFields> MessageCodec<T> for Quantised {
    fn write(&self, value: &T, writer: &mut BitWriter) {
        value.write_delta(None, writer);
    }

    fn read(&self, reader: &mut BitReader) -> Result<T, MalformedMessage> {
        T::read_delta(None, reader)
    }
}

/// A list of at most this many values that `net_fields!` describes, each as a delta against the one before.
pub struct DeltaList(pub usize);

impl<T: NetFields> MessageCodec<Vec<T>> for DeltaList {
    fn write(&self, items: &Vec<T>, writer: &mut BitWriter) {
        writer.number(items.len() as u32);
        let mut previous = None;
        for item in items {
            item.write_delta(previous, writer);
            previous = Some(item);
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<Vec<T>, MalformedMessage> {
        let mut items = Vec::new();
        for _ in 0..reader.count(self.0)? {
            items.push(T::read_delta(items.last(), reader)?);
        }
        Ok(items)
    }
}

/// A counter, such as a tick, as its increase since this baseline value.
pub struct Since(pub u32);

impl MessageCodec<u32> for Since {
    fn write(&self, value: &u32, writer: &mut BitWriter) {
        writer.number(value.wrapping_sub(self.0));
    }

    fn read(&self, reader: &mut BitReader) -> Result<u32, MalformedMessage> {
        Ok(self.0.wrapping_add(reader.number()?))
    }
}
