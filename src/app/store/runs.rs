//! Each player's unfinished solo run, and whether they have done the tutorial.

use nanoserde::{DeRon, SerRon};

use super::by_player::by_player;
use super::save_file::SaveFormat;
use super::{MatchRecord, PlayerIdentity, Store};
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::content::Difficulty;
use crate::game::modes::Checkpoint;
use crate::game::setup::MatchSetup;

/// A solo run of survival, as it stood before its latest wave.
#[derive(Clone, Debug, PartialEq, Eq, DeRon, SerRon)]
pub struct SavedRun {
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    pub difficulty: Difficulty,
    /// How many bots play beside the player.
    pub bots: u8,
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
        let (mode, level) = (self.mode.clone(), self.level.clone());
        MatchSetup { mode, level, difficulty: self.difficulty, bots: self.bots.into(), ..MatchSetup::default() }
    }
}

#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct RunsFile {
    guest: SoloProgress,
    accounts: Vec<AccountProgress>,
}

#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct SoloProgress {
    #[nserde(default)]
    has_had_lesson: bool,
    run: Option<SavedRun>,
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
    const VERSION: u32 = 1;
}

impl Store {
    /// The run that a player can continue.
    pub fn saved_run(&self, player: &PlayerIdentity) -> Option<&SavedRun> {
        self.runs.get().of(player)?.run.as_ref()
    }

    /// Replaces a player's saved run, or with `None` deletes it.
    pub fn save_run(&mut self, player: &PlayerIdentity, run: Option<SavedRun>) {
        let player = player.clone();
        self.runs.change(move |runs| runs.of_mut(&player).run.clone_from(&run));
    }

    /// Adds a solo match to a player's records, in place of the part of the same run that they had `counted` before.
    pub fn add_solo_match(&mut self, player: &PlayerIdentity, record: MatchRecord, counted: Option<MatchRecord>) {
        let (player, record) = (player.clone(), MatchRecord { at: (self.clock)(), ..record });
        self.records.change(move |records| {
            let own = records.of_mut(&player);
            counted.iter().for_each(|part| own.subtract(part));
            own.add(&record);
        });
    }

    /// Whether a player has finished or skipped the tutorial.
    pub fn has_done_tutorial(&self, player: &PlayerIdentity) -> bool {
        self.runs.get().of(player).is_some_and(|progress| progress.has_had_lesson)
    }

    /// Saves that a player has finished or skipped the tutorial.
    pub fn mark_tutorial_done(&mut self, player: &PlayerIdentity) {
        let player = player.clone();
        self.runs.change(move |runs| runs.of_mut(&player).has_had_lesson = true);
    }
}
