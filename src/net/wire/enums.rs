//! Enums without fields, which travel as the index of their variant.

/// An enum without fields that can travel. Implement it with `net_enum!`.
pub trait NetEnum: Copy + 'static {
    /// Every variant, in wire order.
    const VARIANTS: &'static [Self];

    /// This variant's position in [`Self::VARIANTS`].
    fn index(self) -> u32;

    /// The variant at `index`, or the first if there is none there.
    fn at_or_first(index: u32) -> Self {
        *Self::VARIANTS.get(index as usize).unwrap_or(&Self::VARIANTS[0])
    }
}

/// Implements [`NetEnum`] from a list of variants, as in `net_enum!(HitZone { Body, Weak, Armour })`.
///
/// The list also becomes a `match`, so leaving a variant out is a compile error.
macro_rules! net_enum {
    ($type:ty { $($variant:ident),+ $(,)? }) => {
        impl $crate::net::wire::NetEnum for $type {
            const VARIANTS: &'static [Self] = &[$(Self::$variant),+];

            fn index(self) -> u32 {
                enum Index {
                    $($variant),+
                }
                match self {
                    $(Self::$variant => Index::$variant as u32),+
                }
            }
        }
    };
}
pub(crate) use net_enum;
