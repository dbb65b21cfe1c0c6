//! Feats: what challenges count. The server judges them, and tells only the player who did one.

use nanoserde::DeRon;

use crate::engine::ecs::BlueprintId;

/// The vocabulary of the files in `challenges/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum FeatKind {
    Kill,
    Ambush,
    /// The range of an ambush kill, in metres.
    AmbushRange,
    /// An ambush kill from a school that a lure has drawn.
    BaitBallAmbush,
    /// A kill by a hit on a weak point.
    WeakPointKill,
    /// The kill of an elite machine.
    EliteKill,
    /// A shot that hits a foe in a school, whom its fish hide from the shooter.
    BlindHit,
    /// A kill that a shark makes at the player's lure.
    SharkKill,
    /// The death of a boss, by anyone's hand.
    Boss,
    /// The seconds for which fish have hidden the player without a break.
    Hidden,
    /// The number of a wave that has been cleared.
    Wave,
    Revive,
    GoldCrate,
    /// The end of a round of a hunt, for a hider who was never caught.
    Outlast,
    /// The delivery of a strongbox, for its carrier.
    Delivery,
    /// A match won against other divers. No system makes this: it is read off the match's record.
    Win,
}

impl FeatKind {
    /// Whether the greatest amount counts. Otherwise each feat counts as one, and they add up.
    pub fn keeps_best(self) -> bool {
        matches!(self, Self::AmbushRange | Self::Hidden | Self::Wave)
    }
}

/// One thing that a player has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feat {
    pub kind: FeatKind,
    /// What was hit or killed.
    pub victim: Option<BlueprintId>,
    /// In the kind's unit, if it [keeps the best](FeatKind::keeps_best).
    pub amount: u32,
}

impl Feat {
    pub fn new(kind: FeatKind) -> Self {
        Self { kind, victim: None, amount: 1 }
    }
}
