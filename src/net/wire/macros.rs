//! The macros that turn one description of a type into the code that both packs and unpacks it.

/// Implements `NetFields` from a description that gives each field a `FieldCodec`, in wire order.
///
/// ```text
/// net_fields!(struct Hole { id: Whole, centre: Fixed(16.0), radius: NonNegative(16.0), tick: Whole });
/// net_fields!(struct PlayerId { 0: Whole });
/// net_fields!(enum Order { Wait, Go { to: Fixed(16.0) }, Follow(leader: Nested) });
/// ```
///
/// The description becomes a struct literal or a `match`, so leaving out a field or a variant is a compile error.
/// A variant travels as its position in the description, and an unknown position reads as the first variant.
macro_rules! net_fields {
    (struct $type:ty { $($field:tt: $codec:expr),+ $(,)? }) => {
        impl $crate::net::wire::NetFields for $type {
            fn write_fields(&self, row: &mut $crate::net::wire::RowWriter) {
                $($crate::net::wire::FieldCodec::pack(&$codec, &self.$field, row);)+
            }

            fn read_fields(row: &mut $crate::net::wire::RowReader) -> Self {
                Self { $($field: $crate::net::wire::FieldCodec::unpack(&$codec, row)),+ }
            }
        }
    };
    (enum $type:ty {
        $($variant:ident
            $({ $($field:ident: $codec:expr),+ $(,)? })?
            $(( $($item:ident: $item_codec:expr),+ $(,)? ))?
        ),+ $(,)?
    }) => {
        const _: () = {
            use $crate::net::wire::{FieldCodec, NetEnum, NetFields, RowReader, RowWriter};

            #[derive(Clone, Copy)]
            enum Tag {
                $($variant),+
            }
            $crate::net::wire::net_enum!(Tag { $($variant),+ });

            impl NetFields for $type {
                fn write_fields(&self, row: &mut RowWriter) {
                    match self {
                        $(Self::$variant $({ $($field),+ })? $(( $($item),+ ))? => {
                            row.number(Tag::$variant.index().cast_signed());
                            $($(FieldCodec::pack(&$codec, $field, row);)+)?
                            $($(FieldCodec::pack(&$item_codec, $item, row);)+)?
                        })+
                    }
                }

                fn read_fields(row: &mut RowReader) -> Self {
                    match Tag::at_or_first(row.number().cast_unsigned()) {
                        $(Tag::$variant => Self::$variant
                            $({ $($field: FieldCodec::unpack(&$codec, row)),+ })?
                            $(( $(FieldCodec::unpack(&$item_codec, row)),+ ))?
                        ),+
                    }
                }
            }
        };
    };
}
pub(super) use net_fields;

/// Makes the codec `Nested` handle a type, from a description that gives each field a `MessageCodec`, in wire order.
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
