//! Sets of upgrades, small enough to send in every snapshot.

/// The most upgrades that the content may have.
pub const MAX_UPGRADES: usize = 64;

/// An upgrade's index among all upgrades sorted by name. Programs with the same content agree on it.
pub type UpgradeId = u8;

/// A set of upgrades, as a bit mask of [`UpgradeId`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loadout(pub u64);

impl Loadout {
    pub fn has(self, id: UpgradeId) -> bool {
        self.0 & bit(id) != 0
    }

    /// A copy of this set with `id` added.
    pub fn with(self, id: UpgradeId) -> Self {
        Self(self.0 | bit(id))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The upgrades in the set, in order of id.
    pub fn iter(self) -> impl Iterator<Item = UpgradeId> {
        (0..MAX_UPGRADES as UpgradeId).filter(move |&id| self.has(id))
    }
}

impl FromIterator<UpgradeId> for Loadout {
    fn from_iter<I: IntoIterator<Item = UpgradeId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::default(), Self::with)
    }
}

/// The mask for `id`, or 0 if it is out of range, as an id from the network may be.
fn bit(id: UpgradeId) -> u64 {
    1_u64.checked_shl(id.into()).unwrap_or(0)
}

/// The upgrades of which a diver may pick one. There are three, until few are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UpgradeOffer(pub [Option<UpgradeId>; 3]);

impl UpgradeOffer {
    /// The offered upgrades, in the order of their cards from left to right.
    pub fn iter(self) -> impl Iterator<Item = UpgradeId> {
        self.0.into_iter().flatten()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}
