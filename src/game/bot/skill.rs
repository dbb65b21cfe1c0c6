//! How well a bot plays. No skill sees or knows more than a player could.

/// How well a bot aims, reacts and dodges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BotSkill {
    /// Like a beginner on a touch screen.
    Novice,
    /// Like a person who knows the game.
    #[default]
    Regular,
    /// Like a good player with a mouse.
    Veteran,
}

/// The numbers behind a [`BotSkill`].
#[derive(Clone, Copy)]
pub(super) struct SkillParams {
    /// The delay between seeing a new enemy or a telegraphed attack and acting on it.
    pub reaction_seconds: f32,
    /// The fastest that the bot turns, in radians a second.
    pub turn_rate: f32,
    /// How far the aim wanders from its target, in radians.
    pub aim_error: f32,
    /// About how long the bot takes to notice that a diver has changed course. Until then its aim follows the old
    /// course.
    pub tracking_seconds: f32,
    /// The share of telegraphed attacks that the bot tries to dodge.
    pub dodge_chance: f32,
    /// Whether the bot flanks armour, and shoots scouts first.
    pub knows_machines: bool,
    /// Whether the bot hides in schools, lures them and reads their flashes.
    pub uses_schools: bool,
}

impl BotSkill {
    pub(super) fn params(self) -> SkillParams {
        let (reaction_seconds, turn_rate, aim_error, tracking_seconds, dodge_chance) = match self {
            Self::Novice => (0.5, 2.8, 0.08, 0.32, 0.25),
            Self::Regular => (0.28, 6.0, 0.03, 0.2, 0.7),
            Self::Veteran => (0.2, 9.0, 0.015, 0.14, 0.95),
        };
        SkillParams {
            reaction_seconds,
            turn_rate,
            aim_error,
            tracking_seconds,
            dodge_chance,
            knows_machines: self != Self::Novice,
            uses_schools: true,
        }
    }
}
