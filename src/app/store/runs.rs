//! Each player's unfinished solo run, and whether they have had the lesson.

use nanoserde::{DeRon, SerRon};

use super::by_player::by_player;
use super::file::Saved;
use super::{Outing, Player, Store};
use crate::engine::content::{Limit, Record};
use crate::game::difficulty::Difficulty;
use crate::game::modes::Checkpoint;
use crate::net::room::Setup;

/// A solo run of survival, as it stood before its latest wave.
#[derive(Clone, Debug, PartialEq, Eq, DeRon, SerRon)]
pub struct SavedRun {
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// How many dive too.
    pub bots: u8,
    /// What the match is seeded with when it goes on, so that leaving it does not deal other upgrades each time.
    pub seed: u64,
    /// How long it had lasted.
    pub ticks: u32,
    /// The wave and the diver.
    pub checkpoint: Checkpoint,
    /// What the records have counted of it. A run that the system cut short has not been counted at all.
    pub counted: Option<Outing>,
}

impl SavedRun {
    /// The wave that comes next.
    pub fn wave(&self) -> u16 {
        self.checkpoint.cleared.saturating_add(1)
    }

    /// The match to go on in.
    pub fn setup(&self) -> Setup {
        let (mode, level) = (self.mode.clone(), self.level.clone());
        Setup { mode, level, difficulty: self.difficulty, bots: self.bots.into(), ..Setup::default() }
    }
}

#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct Runs {
    guest: Progress,
    accounts: Vec<AccountProgress>,
}

#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct Progress {
    #[nserde(default)]
    has_had_lesson: bool,
    run: Option<SavedRun>,
}

#[derive(Clone, PartialEq, DeRon, SerRon)]
struct AccountProgress {
    name: String,
    progress: Progress,
}

by_player!(Runs, AccountProgress { progress: Progress });

impl Record for Runs {
    /// The counts go on growing once the run does.
    const LIMITS: &'static [Limit] = &[
        ("cleared", 0.0..=10_000.0),
        ("score", 0.0..=1e9),
        ("kills", 0.0..=1e9),
        ("ambushes", 0.0..=1e9),
        ("shots", 0.0..=1e9),
        ("hits", 0.0..=1e9),
    ];
}

impl Saved for Runs {
    const FILE: &'static str = "runs.ron";
    const VERSION: u32 = 1;
}

impl Store {
    /// The run that a player can continue.
    pub fn saved_run(&self, player: &Player) -> Option<&SavedRun> {
        self.runs.get().of(player)?.run.as_ref()
    }

    /// Replaces that, or with `None` forgets it.
    pub fn save_run(&mut self, player: &Player, run: Option<SavedRun>) {
        let player = player.clone();
        self.runs.change(move |runs| runs.of_mut(&player).run.clone_from(&run));
    }

    /// Adds a solo dive to a player's records, in place of what they had `counted` of the same run.
    pub fn add_solo_outing(&mut self, player: &Player, outing: Outing, counted: Option<Outing>) {
        let (player, outing) = (player.clone(), Outing { at: (self.clock)(), ..outing });
        self.records.change(move |records| {
            let own = records.of_mut(&player);
            counted.iter().for_each(|part| own.take_back(part));
            own.add(&outing);
        });
    }

    /// Whether a player has finished or skipped the lesson.
    pub fn has_had_lesson(&self, player: &Player) -> bool {
        self.runs.get().of(player).is_some_and(|progress| progress.has_had_lesson)
    }

    /// Remembers that they have.
    pub fn note_lesson(&mut self, player: &Player) {
        let player = player.clone();
        self.runs.change(move |runs| runs.of_mut(&player).has_had_lesson = true);
    }
}
