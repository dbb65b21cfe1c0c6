//! Messages: values that are written straight to bits, and refused when their bits are malformed.

use super::bits::{BitReader, BitWriter, MalformedMessage};

/// How a message, or a field of one, of type `T` is written as bits and read back. `net_message!` implements it.
pub trait MessageCodec<T> {
    fn write(&self, value: &T, writer: &mut BitWriter);

    fn read(&self, reader: &mut BitReader) -> Result<T, MalformedMessage>;

    /// The bytes of a whole message.
    fn encode(&self, value: &T) -> Vec<u8> {
        let mut writer = BitWriter::default();
        self.write(value, &mut writer);
        writer.finish()
    }

    /// Decodes untrusted bytes, which must hold one whole message and nothing more.
    fn decode(&self, bytes: &[u8]) -> Result<T, MalformedMessage> {
        let mut reader = BitReader::new(bytes);
        let value = self.read(&mut reader)?;
        reader.finish(value)
    }
}
