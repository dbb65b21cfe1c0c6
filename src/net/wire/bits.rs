//! Bit packing: single bits, and variable-length numbers that are shorter the smaller they are.

/// Numbers below 2 to this power take the fewest bits; each doubling beyond costs two more.
const SHORT_BITS: u32 = 2;
/// Most messages fit in this many bytes, and so never grow their buffer.
const USUAL_BYTES: usize = 256;

/// A message that is cut short, over a limit, or otherwise invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a malformed message")]
pub struct MalformedMessage;

/// Builds a message of bits. Each byte fills from its lowest bit.
pub struct BitWriter {
    bytes: Vec<u8>,
    /// The bits that have yet to go into `bytes`, first in the lowest, and how many they are: under 32 between calls.
    pending: u64,
    pending_count: u32,
}

impl Default for BitWriter {
    fn default() -> Self {
        Self { bytes: Vec::with_capacity(USUAL_BYTES), pending: 0, pending_count: 0 }
    }
}

impl BitWriter {
    /// One bit.
    #[inline]
    pub fn flag(&mut self, flag: bool) {
        self.append(flag.into(), 1);
    }

    /// A number, in an exponential Golomb code: its length as a run of zeros, and then its digits.
    #[inline]
    pub fn number(&mut self, number: u32) {
        let shifted = u64::from(number) + (1 << SHORT_BITS);
        self.append(0, shifted.ilog2() - SHORT_BITS);
        self.digits(shifted, shifted.ilog2() + 1);
    }

    /// A signed difference, in a zigzag code. Zero, the usual case, takes one bit.
    #[inline]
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
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..self.pending_count.div_ceil(8) as usize]);
        self.bytes
    }

    /// The low `count` bits of `value`, highest first. `count` is from 1 to 33.
    #[inline]
    fn digits(&mut self, value: u64, count: u32) {
        self.append(value.reverse_bits() >> (u64::BITS - count), count);
    }

    #[inline]
    fn append(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.pending_count;
        self.pending_count += count;
        while self.pending_count >= u32::BITS {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.pending_count) = (self.pending >> u32::BITS, self.pending_count - u32::BITS);
        }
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
