//! A diver's part in a mode, which limits what their buttons do.

/// A diver's part in a mode. The diver's step reads it, so prediction obeys it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Armed,
    /// Has no weapon: only lures and boosts.
    Hider,
    /// Has one weapon, and sends a pulse in place of a lure.
    Hunter,
    /// Holds the strongbox, and so creeps and cannot shoot or boost. The trigger passes the box, and reloading drops it.
    Carrier,
}

impl Role {
    pub fn can_shoot(self) -> bool {
        matches!(self, Self::Armed | Self::Hunter)
    }

    /// Whether the diver has every weapon, and takes ammunition for them.
    pub fn has_every_weapon(self) -> bool {
        matches!(self, Self::Armed | Self::Carrier)
    }
}
