//! Keeps a solo run in the store, wave by wave, so that it can be continued.

use crate::app::context::Context;
use crate::app::store::{Outing, SavedRun};
use crate::game::modes::{Checkpoint, Phase};
use crate::net::client::Client;
use crate::net::room::{Scoreboard, Setup};

/// One solo dive's dealings with the saved run.
#[derive(Default)]
pub struct Progress {
    /// That of the match.
    pub seed: u64,
    /// Whether the store has another run, which the player has not been asked about. This one is then never saved.
    pub spares_saved_run: bool,
    /// As of the latest rest.
    latest: Option<SavedRun>,
    /// How long the run had lasted when the present match began.
    ticks_before: u32,
    /// What the records have of the run.
    counted: Option<Outing>,
}

impl Progress {
    pub fn resuming(run: SavedRun) -> Self {
        let (seed, ticks_before, counted) = (run.seed, run.ticks, run.counted.clone());
        Self { seed, ticks_before, counted, latest: Some(run), spares_saved_run: false }
    }

    /// Goes back to the latest rest, if there has been one, for a new match to begin from.
    pub fn rewind(&mut self) -> Option<&Checkpoint> {
        self.ticks_before = self.latest.as_ref().map_or(0, |run| run.ticks);
        self.latest.as_ref().map(|run| &run.checkpoint)
    }

    /// Saves when a wave is cleared, at a pick, and as the next wave begins. A run that is lost is forgotten.
    pub fn follow(&mut self, client: &Client, setup: &Setup, context: &mut Context) {
        let shown = client.shown();
        if shown.standing.phase == Phase::Over {
            if self.latest.take().is_some() && !self.spares_saved_run {
                context.store.save_run(&context.player, None);
            }
            return;
        }
        let diver = client.player().zip(client.own());
        let Some(checkpoint) = diver.and_then(|(player, own)| Checkpoint::take(shown, player, own, &client.content))
        else {
            return self.save(context);
        };
        let milestone = |checkpoint: &Checkpoint| (checkpoint.cleared, checkpoint.upgrades.len());
        let is_news = self.latest.as_ref().map(|run| milestone(&run.checkpoint)) != Some(milestone(&checkpoint));
        self.latest = Some(SavedRun {
            mode: setup.mode.clone(),
            level: setup.level.clone(),
            difficulty: setup.difficulty,
            bots: setup.bots as u8,
            seed: self.seed,
            ticks: self.ticks_before.saturating_add(shown.tick),
            checkpoint,
            counted: self.counted.clone(),
        });
        if is_news || context.input.focus_lost() {
            self.save(context);
        }
    }

    /// Records the run as far as it has come, so that it counts once however often it is left and continued.
    pub fn conclude(&mut self, outing: Option<Outing>, context: &mut Context) {
        if let Some(outing) = outing {
            context.store.add_solo_outing(&context.player, outing.clone(), self.counted.replace(outing));
            self.latest.iter_mut().for_each(|run| run.counted.clone_from(&self.counted));
        }
        self.save(context);
    }

    /// Writes the latest rest, unless the store has it. A dive that has had none leaves an earlier run alone.
    fn save(&self, Context { store, player, .. }: &mut Context) {
        if self.kept().is_some() && self.kept() != store.saved_run(player) {
            store.save_run(player, self.latest.clone());
        }
    }

    /// The wave that Continue would start.
    pub fn saved_wave(&self) -> Option<u16> {
        self.kept().map(SavedRun::wave)
    }

    fn kept(&self) -> Option<&SavedRun> {
        self.latest.as_ref().filter(|_| !self.spares_saved_run)
    }

    /// The scoreboard of the whole run, with the time before this dive.
    pub fn whole(&self, board: &Scoreboard) -> Scoreboard {
        Scoreboard { ticks: board.ticks.saturating_add(self.ticks_before), ..board.clone() }
    }
}
