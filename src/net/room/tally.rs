//! A member's results over the evening, in units that compare across modes.

use crate::game::scoreboard::Scoreboard;

/// The points of a match's best score. Others get their share of it.
const BEST_POINTS: u32 = 100;
/// What a win adds to a member's strength, in points.
const WIN_POINTS: f32 = 25.0;
/// The strength of a member who has yet to play. It also counts as one match, so that one result does not decide.
const NEWCOMER_STRENGTH: f32 = 60.0;
/// The handicap rises by a step, in percent, for each so many points of strength that a member is behind the best.
const HANDICAP_STEP: (u8, f32) = (10, 12.0);
const MAX_HANDICAP_STEPS: u8 = 5;

/// The results of someone who has left, which they get back if they return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormerMember {
    /// The fingerprint of their seat's key.
    pub key: u64,
    pub name: String,
    pub tally: Tally,
}

/// What a member has won in a room. It is replicated, and so outlives a host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub matches: u32,
    pub wins: u32,
    /// The sum of the member's scores, each as a percentage of the best in its match.
    pub points: u32,
}

impl Tally {
    /// Adds the result of the person called `name`. A match in which nobody scored says nothing, and is left out.
    pub fn add(&mut self, name: &str, outcome: &Scoreboard) {
        let best = outcome.lines.iter().map(|line| line.state.score).max().filter(|&best| best > 0);
        let line = outcome.lines.iter().find(|line| line.name == name && !line.state.is_bot && !line.has_left);
        let Some((line, best)) = line.zip(best) else { return };
        let points = u64::from(line.state.score) * u64::from(BEST_POINTS) / u64::from(best);
        self.matches = self.matches.saturating_add(1);
        self.wins = self.wins.saturating_add(outcome.has_won(line).into());
        self.points = self.points.saturating_add(points as u32);
    }

    /// The points that the member may be expected to earn in a match.
    pub fn strength(&self) -> f32 {
        (NEWCOMER_STRENGTH + self.points as f32 + WIN_POINTS * self.wins as f32) / (self.matches as f32 + 1.0)
    }

    /// How much more damage the member's diver can take, in percent, in a room whose best member has this strength.
    pub fn handicap(&self, best_strength: f32) -> u8 {
        let steps = ((best_strength - self.strength()) / HANDICAP_STEP.1) as u8;
        steps.min(MAX_HANDICAP_STEPS) * HANDICAP_STEP.0
    }
}
