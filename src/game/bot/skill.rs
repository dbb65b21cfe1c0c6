//! How well a bot plays. No skill sees or knows more than a player could.

/// One of three levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    /// Like a person's first evening, with thumbs.
    Novice,
    /// Like a person who knows the game.
    #[default]
    Regular,
    /// Like a good player with a mouse.
    Veteran,
}

/// What a skill comes down to.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    /// From seeing a new foe or a warning to acting on it.
    pub reaction_seconds: f32,
    /// In radians a second.
    pub turn_rate: f32,
    /// How far the aim wanders from its mark, in radians.
    pub tremor: f32,
    /// About how long it takes to notice that a diver has changed course. Until then its aim runs on.
    pub tracking_seconds: f32,
    /// The share of warnings that it heeds.
    pub vigilance: f32,
    /// Whether it goes round armour, and shoots scouts first.
    pub knows_machines: bool,
}

impl Skill {
    pub(super) fn traits(self) -> Traits {
        let (reaction_seconds, turn_rate, tremor, tracking_seconds, vigilance) = match self {
            Self::Novice => (0.5, 2.8, 0.08, 0.32, 0.25),
            Self::Regular => (0.28, 6.0, 0.03, 0.2, 0.7),
            Self::Veteran => (0.2, 9.0, 0.015, 0.14, 0.95),
        };
        Traits {
            reaction_seconds,
            turn_rate,
            tremor,
            tracking_seconds,
            vigilance,
            knows_machines: self != Self::Novice,
        }
    }
}
