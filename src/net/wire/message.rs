//! Messages: values that are written straight to bits, and refused when their bits are malformed.

use super::bits::{BitReader, BitWriter, MalformedMessage};

/// How a message, or a field of one, of type `T` is written as bits and read back.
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

/// Makes the codec `Nested` handle a type, from a description that gives each field a [`MessageCodec`], in wire order.
///
/// ```text
/// net_message!(struct Version { release: Name, protocol: Whole, content: Token });
/// net_message!(enum Reply { No, Later { seconds: Whole }, Yes(version: Nested) });
/// ```
///
/// The description becomes a struct literal or a `match`, so leaving out a field or a variant is a compile error.
/// A variant travels as its position in the description.
///
/// Where a field's codec needs context, such as a baseline, `struct Type, with context: Codec { … }` makes `Codec`
/// handle the type in place of `Nested`, and lets the description refer to it as `context`.
macro_rules! net_message {
    ($keyword:tt $type:ident { $($description:tt)+ }) => {
        $crate::net::wire::net_message!($keyword $type, with _nested: $crate::net::wire::codecs::Nested {
            $($description)+
        });
    };
    (struct $type:ident, with $context:ident: $context_type:ty { $($field:tt: $codec:expr),+ $(,)? }) => {
        const _: () = {
            use $crate::net::wire::{BitReader, BitWriter, MalformedMessage, MessageCodec};

            impl MessageCodec<$type> for $context_type {
                fn write(&self, value: &$type, writer: &mut BitWriter) {
                    let $context = self;
                    $(MessageCodec::write(&$codec, &value.$field, writer);)+
                }

                fn read(&self, reader: &mut BitReader) -> Result<$type, MalformedMessage> {
                    let $context = self;
                    Ok($type { $($field: MessageCodec::read(&$codec, reader)?),+ })
                }
            }
        };
    };
    (enum $type:ident, with $context:ident: $context_type:ty {
        $($variant:ident
            $({ $($field:ident: $codec:expr),+ $(,)? })?
            $(( $($item:ident: $item_codec:expr),+ $(,)? ))?
        ),+ $(,)?
    }) => {
        const _: () = {
            use $crate::net::wire::{codecs::Variant, BitReader, BitWriter, MalformedMessage, MessageCodec};

            #[derive(Clone, Copy)]
            enum Tag {
                $($variant),+
            }
            $crate::net::wire::net_enum!(Tag { $($variant),+ });

            impl MessageCodec<$type> for $context_type {
                fn write(&self, value: &$type, writer: &mut BitWriter) {
                    let $context = self;
                    match value {
                        $($type::$variant $({ $($field),+ })? $(( $($item),+ ))? => {
                            Variant.write(&Tag::$variant, writer);
                            $($(MessageCodec::write(&$codec, $field, writer);)+)?
                            $($(MessageCodec::write(&$item_codec, $item, writer);)+)?
                        })+
                    }
                }

                fn read(&self, reader: &mut BitReader) -> Result<$type, MalformedMessage> {
                    let $context = self;
                    Ok(match Variant.read(reader)? {
                        $(Tag::$variant => $type::$variant
                            $({ $($field: MessageCodec::read(&$codec, reader)?),+ })?
                            $(( $(MessageCodec::read(&$item_codec, reader)?),+ ))?
                        ),+
                    })
                }
            }
        };
    };
}
pub(crate) use net_message;
