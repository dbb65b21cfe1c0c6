//! What the rest of the game asks about a mode. Systems, bots and screens read these properties instead of naming
//! modes, so that a new mode need not touch them.

use std::ops::RangeInclusive;

/// The facts about one kind of mode that no mode file can change.
#[derive(Debug)]
pub struct ModeProperties {
    /// The kind's name in saved records, and that of its built-in mode file.
    pub name: &'static str,
    /// How many players the mode allows, bots included.
    pub players: RangeInclusive<usize>,
    /// How many players make a good match. Picking the mode in a menu asks for bots up to this number.
    pub usual_players: usize,
    pub rivalry: Rivalry,
    pub teams: TeamPlay,
    pub kill_score: KillScore,
    pub best_runs: BestRuns,
    /// Whether divers cannot move during a countdown.
    pub freezes_in_countdown: bool,
    /// Whether a solo match is a run, which is saved at checkpoints and can open with the tutorial.
    pub saves_runs: bool,
    /// Whether what scores lies all over the level, so that an idle bot should search all of it.
    pub has_scattered_targets: bool,
}

/// What the divers of a match are to one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rivalry {
    /// Teammates, who keep together and revive one another. Nobody wins.
    Cooperative,
    /// Rivals for the score, who cannot hurt one another.
    Race,
    /// Enemies.
    Versus,
}

/// Whether a mode is played in two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamPlay {
    Never,
    /// If the set-up asks for it. A team's score is then the sum of its players'.
    Optional,
    Always,
    /// Always, but the mode's rules pick the sides, and one player wins.
    Assigned,
}

impl TeamPlay {
    /// Whether a match has teams, given whether its set-up asks for them.
    pub fn has_teams(self, are_wanted: bool) -> bool {
        self != Self::Never && (are_wanted || self != Self::Optional)
    }
}

/// What a kill adds to the killer's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KillScore {
    /// The victim's bounty, doubled for an ambush and scaled by the difficulty.
    Bounty,
    OnePoint,
    Nothing,
}

/// Which best scores a player's records keep for each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BestRuns {
    /// None, because the score depends on the opponents.
    NotKept,
    One,
    OnePerDifficulty,
}

impl ModeProperties {
    pub fn is_cooperative(&self) -> bool {
        self.rivalry == Rivalry::Cooperative
    }

    pub fn is_versus(&self) -> bool {
        self.rivalry == Rivalry::Versus
    }
}
