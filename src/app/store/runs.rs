//! Each player's unfinished solo runs, and whether they have done the tutorial.

use nanoserde::{DeRon, SerRon};

use super::by_player::by_player;
use super::format::SaveFormat;
use super::{MatchRecord, PlayerIdentity};
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::content::Difficulty;
use crate::game::daily::Day;
use crate::game::modes::Checkpoint;
use crate::game::setup::MatchSetup;

/// A solo run of survival, as it stood before its latest wave.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
pub struct SavedRun {
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    pub difficulty: Difficulty,
    /// How many bots play beside the player.
    pub bots: u8,
    /// Names of files in `mutators/`.
    #[nserde(default)]
    pub mutators: Vec<String>,
    /// For a dive of the day, the day on which it began, as days since 1970.
    pub day: Option<u32>,
    /// The seed of the continued match. It is saved so that leaving and continuing does not deal different upgrades.
    pub seed: u64,
    /// How long the run had lasted.
    pub ticks: u32,
    /// The waves cleared, the score and the diver's state.
    pub checkpoint: Checkpoint,
    /// The part of the run that the records already include. `None` if the system ended the game before any was
    /// counted.
    pub counted: Option<MatchRecord>,
}

impl SavedRun {
    /// The wave that comes next.
    pub fn wave(&self) -> u16 {
        self.checkpoint.cleared.saturating_add(1)
    }

    /// The setup of the match that continues this run.
    pub fn setup(&self) -> MatchSetup {
        let Self { mode, level, difficulty, bots, mutators, day, .. } = self.clone();
        let day = day.map(|number| Day { number });
        MatchSetup { mode, level, difficulty, bots: bots.into(), mutators, day, ..MatchSetup::default() }
    }
}

/// The contents of `runs.ron`.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct RunsFile {
    guest: SoloProgress,
    accounts: Vec<AccountProgress>,
}

#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct SoloProgress {
    /// Whether the player has finished or skipped the tutorial.
    #[nserde(default)]
    pub has_had_lesson: bool,
    pub run: Option<SavedRun>,
    pub daily_run: Option<SavedRun>,
}

#[derive(Clone, PartialEq, DeRon, SerRon)]
struct AccountProgress {
    name: String,
    progress: SoloProgress,
}

by_player!(RunsFile, AccountProgress { progress: SoloProgress });

impl FromRon for RunsFile {
    /// These leave room for the counts to go on growing when the run is continued.
    const LIMITS: &'static [FieldLimit] = &[
        ("cleared", 0.0..=10_000.0),
        ("score", 0.0..=1e9),
        ("kills", 0.0..=1e9),
        ("ambushes", 0.0..=1e9),
        ("shots", 0.0..=1e9),
        ("hits", 0.0..=1e9),
    ];
}

impl SaveFormat for RunsFile {
    const FILE: &'static str = "runs.ron";
    const VERSION: u32 = 2;
    const FIRST_RELEASED_VERSION: u32 = 1;
}
