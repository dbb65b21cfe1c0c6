//! Autosave: keeps a solo run in the store at each break between waves, so that it can be continued.

use super::user::User;
use crate::app::store::{MatchRecord, SavedRun};
use crate::game::modes::Checkpoint;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;
use crate::game::state::MatchPhase;
use crate::net::client::Client;

/// Tracks one solo dive's checkpoints, and writes them as the player's saved run.
#[derive(Default)]
pub struct Autosave {
    /// The match's seed.
    pub seed: u64,
    /// Set if the store holds another run that the player has not agreed to replace. This run is then never saved.
    pub is_disabled: bool,
    /// The run as of the latest break between waves.
    latest: Option<SavedRun>,
    /// How long the run had lasted when the current match began.
    ticks_before: u32,
    /// How much of the current match the tutorial took, which is no part of the run.
    tutorial_ticks: u32,
    /// The part of the run that is already in the player's records.
    recorded: Option<MatchRecord>,
}

impl Autosave {
    pub fn resuming(run: SavedRun) -> Self {
        let (seed, ticks_before, recorded) = (run.seed, run.ticks, run.counted.clone());
        Self { seed, ticks_before, recorded, latest: Some(run), ..Self::default() }
    }

    /// Returns the latest checkpoint, if any, for a new match to start from, and resets the run's clock to it.
    pub fn rewind(&mut self) -> Option<&Checkpoint> {
        self.ticks_before = self.latest.as_ref().map_or(0, |run| run.ticks);
        self.tutorial_ticks = 0;
        self.latest.as_ref().map(|run| &run.checkpoint)
    }

    /// Call once a frame. Saves when a wave is cleared, when an upgrade is chosen, and as the next wave begins. Deletes
    /// the save when the run is lost. `may_be_killed` forces a save, as when the game goes to the background.
    pub fn update(&mut self, client: &Client, setup: &MatchSetup, may_be_killed: bool, user: &mut User) {
        let snapshot = client.interpolated();
        if snapshot.match_state.mode.tutorial().is_some() {
            self.tutorial_ticks = snapshot.tick;
        }
        if snapshot.match_state.phase == MatchPhase::Over {
            if self.latest.take().is_some() && !self.is_disabled {
                user.save_run_of_kind(setup.day.is_some(), None);
            }
            return;
        }
        let diver = client.player().zip(client.own_diver());
        let Some(checkpoint) =
            diver.and_then(|(player, own)| Checkpoint::capture(snapshot, player, own, &client.content))
        else {
            return self.save(user);
        };
        let milestone = |checkpoint: &Checkpoint| (checkpoint.cleared, checkpoint.upgrades.len());
        let is_new_milestone =
            self.latest.as_ref().map(|run| milestone(&run.checkpoint)) != Some(milestone(&checkpoint));
        self.latest = Some(SavedRun {
            mode: setup.mode.clone(),
            level: setup.level.clone(),
            difficulty: setup.difficulty,
            bots: setup.bots as u8,
            mutators: setup.mutators.clone(),
            day: setup.day.map(|day| day.number),
            seed: self.seed,
            ticks: self.run_ticks(snapshot.tick),
            checkpoint,
            counted: self.recorded.clone(),
        });
        if is_new_milestone || may_be_killed {
            self.save(user);
        }
    }

    /// Adds the run so far to the player's records, so that it counts once however often it is left and continued.
    pub fn record_run(&mut self, record: Option<MatchRecord>, user: &mut User) {
        if let Some(record) = record {
            user.store.add_solo_match(&user.identity, record.clone(), self.recorded.replace(record));
            if let Some(run) = &mut self.latest {
                run.counted.clone_from(&self.recorded);
            }
        }
        self.save(user);
    }

    /// Writes the latest checkpoint, unless the store has it. A dive with no checkpoint leaves an earlier saved run
    /// alone.
    fn save(&self, user: &mut User) {
        if let Some(run) = self.run_to_save().filter(|&run| Some(run) != user.run_of_kind(run.day.is_some())) {
            user.save_run_of_kind(run.day.is_some(), Some(run.clone()));
        }
    }

    /// The wave that Continue would start.
    pub fn saved_wave(&self) -> Option<u16> {
        self.run_to_save().map(SavedRun::wave)
    }

    fn run_to_save(&self) -> Option<&SavedRun> {
        self.latest.as_ref().filter(|_| !self.is_disabled)
    }

    /// How long the run has lasted at this tick of the current match.
    fn run_ticks(&self, tick: u32) -> u32 {
        self.ticks_before.saturating_add(tick.saturating_sub(self.tutorial_ticks))
    }

    /// `scoreboard`, with the time of the whole run.
    pub fn whole_run_scoreboard(&self, scoreboard: &Scoreboard) -> Scoreboard {
        Scoreboard { ticks: self.run_ticks(scoreboard.ticks), ..scoreboard.clone() }
    }
}
