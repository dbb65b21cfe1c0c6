//! Bit packing: single bits, and variable-length numbers that are shorter the smaller they are.

/// Numbers below 2 to this power take the fewest bits; each doubling beyond costs two more.
const SHORT_BITS: u32 = 2;

/// A message that is cut short, over a limit, or otherwise invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a malformed message")]
pub struct MalformedMessage;

/// Builds a message bit by bit.
#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    bits: usize,
}

impl BitWriter {
    /// One bit.
    pub fn flag(&mut self, flag: bool) {
        if self.bits.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.bits / 8] |= u8::from(flag) << (self.bits % 8);
        self.bits += 1;
    }

    /// A number, in an exponential Golomb code: its length as a run of zeros, and then its digits.
    pub fn number(&mut self, number: u32) {
        let shifted = u64::from(number) + (1 << SHORT_BITS);
        (SHORT_BITS..shifted.ilog2()).for_each(|_| self.flag(false));
        self.digits(shifted, shifted.ilog2() + 1);
    }

    /// A signed difference, in a zigzag code. Zero, the usual case, takes one bit.
    pub fn delta(&mut self, delta: i32) {
        self.flag(delta != 0);
        if delta != 0 {
            self.number(((delta << 1) ^ (delta >> 31)) as u32 - 1);
        }
    }

    /// Text, with its length.
    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u32);
        self.bytes(text.as_bytes());
    }

    /// Bytes whose count the reader knows.
    pub fn bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.digits(byte.into(), 8));
    }

    /// The message, padded to whole bytes.
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    fn digits(&mut self, value: u64, count: u32) {
        (0..count).rev().for_each(|digit| self.flag(value >> digit & 1 == 1));
    }
}

/// Reads a message bit by bit. It trusts no length, and cannot read past the end.
pub struct BitReader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    /// See [`BitWriter::flag`].
    pub fn flag(&mut self) -> Result<bool, MalformedMessage> {
        let bit = self.bytes.get(self.bits / 8).ok_or(MalformedMessage)? >> (self.bits % 8) & 1;
        self.bits += 1;
        Ok(bit == 1)
    }

    /// See [`BitWriter::number`].
    pub fn number(&mut self) -> Result<u32, MalformedMessage> {
        let mut length = SHORT_BITS;
        while !self.flag()? {
            length = Some(length + 1).filter(|&length| length <= 32).ok_or(MalformedMessage)?;
        }
        u32::try_from((1 << length | self.digits(length)?) - (1 << SHORT_BITS)).map_err(|_| MalformedMessage)
    }

    /// A number that may not exceed `max`, such as the length of a list.
    pub fn count(&mut self, max: usize) -> Result<usize, MalformedMessage> {
        Some(self.number()? as usize).filter(|&count| count <= max).ok_or(MalformedMessage)
    }

    /// See [`BitWriter::delta`].
    pub fn delta(&mut self) -> Result<i32, MalformedMessage> {
        let zigzag = if self.flag()? { self.number()?.checked_add(1).ok_or(MalformedMessage)? } else { 0 };
        Ok((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32))
    }

    /// Text of at most `max` bytes.
    pub fn text(&mut self, max: usize) -> Result<String, MalformedMessage> {
        let bytes = (0..self.count(max)?).map(|_| self.digits(8).map(|byte| byte as u8));
        String::from_utf8(bytes.collect::<Result<_, _>>()?).map_err(|_| MalformedMessage)
    }

    /// See [`BitWriter::bytes`].
    pub fn bytes<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], MalformedMessage> {
        let mut bytes = [0; COUNT];
        for byte in &mut bytes {
            *byte = self.digits(8)? as u8;
        }
        Ok(bytes)
    }

    /// Returns `message` if only padding is left unread.
    pub fn finish<T>(self, message: T) -> Result<T, MalformedMessage> {
        (self.bits.div_ceil(8) == self.bytes.len()).then_some(message).ok_or(MalformedMessage)
    }

    fn digits(&mut self, count: u32) -> Result<u64, MalformedMessage> {
        (0..count).try_fold(0, |value, _| Ok(value << 1 | u64::from(self.flag()?)))
    }
}
