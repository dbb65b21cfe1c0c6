//! Sets of upgrades, small enough to travel in every frame.

/// The most upgrades that the content may have.
pub const MAX_UPGRADES: usize = 64;

/// An upgrade's place among all upgrades by name. Programs with the same files agree on it.
pub type UpgradeId = u8;

/// A set of upgrades, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loadout(pub u64);

impl Loadout {
    /// Whether it holds this one.
    pub fn has(self, id: UpgradeId) -> bool {
        self.0 & bit(id) != 0
    }

    /// The same, and this one too.
    pub fn with(self, id: UpgradeId) -> Self {
        Self(self.0 | bit(id))
    }

    /// How many it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In order of id.
    pub fn iter(self) -> impl Iterator<Item = UpgradeId> {
        (0..MAX_UPGRADES as UpgradeId).filter(move |&id| self.has(id))
    }
}

impl FromIterator<UpgradeId> for Loadout {
    fn from_iter<I: IntoIterator<Item = UpgradeId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::default(), Self::with)
    }
}

/// An id from the network may be any number.
fn bit(id: UpgradeId) -> u64 {
    1_u64.checked_shl(id.into()).unwrap_or(0)
}

/// The upgrades of which a diver may pick one. There are three, until few are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offer(pub [Option<UpgradeId>; 3]);

impl Offer {
    /// From left to right.
    pub fn iter(self) -> impl Iterator<Item = UpgradeId> {
        self.0.into_iter().flatten()
    }

    /// Whether there is nothing to pick.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}
