//! What a diver wears. No rule reads it: the server only passes it on.

/// The ids of a suit colour, a helmet and a trail, in that order. Zero is the standard one, and so is any id that a
/// viewer does not know.
///
/// A server knows no cosmetics, so a bot's numbers are no ids: each viewer counts them off round its own lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outfit(pub [u16; 3]);
