//! The buttons that a player can hold.

use std::ops::BitOr;

/// A set of buttons, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u16);

impl Buttons {
    pub const NONE: Self = Self(0);

    pub const FIRE: Self = Self(1);

    pub const ZOOM: Self = Self(1 << 1);

    pub const JUMP: Self = Self(1 << 2);

    pub const BOOST: Self = Self(1 << 3);

    pub const RELOAD: Self = Self(1 << 4);

    pub const LURE: Self = Self(1 << 5);

    pub const STRIKE: Self = Self(1 << 6);

    /// Skips the tutorial.
    pub const SKIP: Self = Self(1 << 7);

    pub fn contains(self, button: Self) -> bool {
        self.0 & button.0 != 0
    }

    /// This set if `held`, and otherwise the empty set.
    pub fn when(self, held: bool) -> Self {
        Self(self.0 * u16::from(held))
    }

    /// This set minus the buttons in `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
