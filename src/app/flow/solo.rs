//! A solo match: loading, the dive, its results, and again.

use glam::Vec3;

use super::autosave::Autosave;
use super::ActiveScreen;
use crate::app::context::Context;
use crate::app::dive::{Dive, DiveRequest};
use crate::app::presentation::match_loader::{LoadedMatch, MatchLoader};
use crate::app::screens::results::{self, AfterMatch, MatchSummary};
use crate::app::store::{PlayerRecords, SavedRun};
use crate::game::components::Body;
use crate::net::client::Client;
use crate::net::link::MemoryLink;
use crate::net::room::{MatchSetup, Scoreboard};
use crate::net::server::{Server, ServerTask, ServerThread};
use crate::view::hud::score_table::ScoreTable;

/// How a solo match begins.
#[derive(Clone)]
pub enum SoloStart {
    Fresh,
    Tutorial,
    /// Where a saved run left off.
    Resumed(Box<SavedRun>),
}

pub struct SoloFlow {
    setup: MatchSetup,
    seed: Option<u64>,
    /// The player's records before this dive.
    to_beat: PlayerRecords,
    /// Until the lesson is over.
    in_tutorial: bool,
    autosave: Autosave,
    loader: MatchLoader,
    running: Option<(Dive, ServerThread)>,
    /// How a reload left the dive, until it is running again.
    interrupted: Option<StateBeforeReload>,
    /// How it ended, once that has been recorded.
    outcome: Option<Scoreboard>,
}

struct StateBeforeReload {
    body: Option<Body>,
    was_paused: bool,
}

impl SoloFlow {
    pub fn start(setup: MatchSetup, seed: Option<u64>, opening: SoloStart, context: &mut Context) -> Self {
        let in_tutorial = matches!(opening, SoloStart::Tutorial);
        let (this_seed, autosave) = match opening {
            SoloStart::Resumed(run) => (Some(run.seed), Autosave::resuming(*run)),
            SoloStart::Fresh | SoloStart::Tutorial => (seed, Autosave::default()),
        };
        let (loader, to_beat) =
            (MatchLoader::start(&setup, this_seed, context), context.store.records(&context.player));
        Self { setup, seed, to_beat, in_tutorial, autosave, loader, running: None, interrupted: None, outcome: None }
    }

    /// With `spares`, neither this dive nor one that follows from its results touches the saved run.
    pub fn sparing_saved_run(mut self, spares: bool) -> Self {
        self.autosave.is_disabled = spares;
        self
    }

    pub fn dive(&self) -> Option<&Dive> {
        self.running.as_ref().map(|(dive, _)| dive)
    }

    pub fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    /// Whether it has begun, and is not over.
    pub fn is_in_progress(&self) -> bool {
        self.dive().is_some_and(Dive::is_in_progress) && self.outcome.is_none()
    }

    /// New looks suit the match as it is. New rules need a new match, since every entity is made from the old ones.
    pub fn reload(&mut self, has_new_rules: bool, context: &Context) {
        let Some((dive, _)) = &mut self.running else { return };
        if !has_new_rules {
            return dive.reload_art(context);
        }
        let body = dive.client().own_diver().map(|diver| diver.body);
        self.interrupted = Some(StateBeforeReload { body, was_paused: dive.is_paused() });
        (self.running, self.loader) = (None, MatchLoader::start(&self.setup, Some(self.autosave.seed), context));
    }

    pub fn run_on_server(&self, errand: ServerTask) {
        if let Some((_, server)) = &self.running {
            server.run_task(errand);
        }
    }

    /// Returns any screen that it leads to.
    pub fn frame(&mut self, context: &mut Context) -> Option<ActiveScreen> {
        self.advance(context).unwrap_or_else(|cause| {
            self.record(context);
            Some(ActiveScreen::failed(cause))
        })
    }

    /// Adds the dive as it stands to the player's records, unless that has been done.
    pub fn record(&mut self, context: &mut Context) {
        if let Some((dive, _)) = self.running.as_ref().filter(|_| self.outcome.is_none()) {
            let board = self.outcome.insert(self.autosave.whole_run_scoreboard(&dive.scoreboard()));
            self.autosave.record_run(context.log_and_score(board, dive.own_name()), context);
        }
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<ActiveScreen>, String> {
        if self.running.is_none() {
            self.running = self.loader.poll(context)?.map(|loaded| self.launch(loaded, context)).transpose()?;
        }
        if self.running.as_ref().is_some_and(|(dive, _)| dive.is_disconnected()) {
            return Err(context.ui.strings.get("failure-server"));
        }
        let has_arrived = self.running.as_mut().is_some_and(|(dive, _)| dive.has_joined());
        let Some((dive, server)) = self.running.as_mut().filter(|_| has_arrived) else {
            let waiting = self.running.as_ref().map(|_| "stage-join");
            return Ok(self.loader.show(waiting, context).then_some(ActiveScreen::Menu));
        };

        if let Some(board) = &self.outcome {
            dive.run_behind_results(context);
            let table = ScoreTable { board, own_name: dive.own_name() };
            let new_best =
                context.match_record(board, table.own_name).is_some_and(|run| self.to_beat.is_new_best(&run));
            let upgrades = &context.library.art.badges(table.own_upgrades().iter());
            return Ok(results::show(
                &mut context.ui,
                MatchSummary { table, upgrades, new_best, next: AfterMatch::PlayAgain },
            )
            .map(|choice| match choice {
                results::ResultsChoice::Again => {
                    let again = Self::start(self.setup.clone(), self.seed, SoloStart::Fresh, context);
                    ActiveScreen::Solo(Box::new(again.sparing_saved_run(self.autosave.is_disabled)))
                }
                results::ResultsChoice::Menu => ActiveScreen::Menu,
            }));
        }
        dive.saved_wave = self.autosave.saved_wave();
        if self.interrupted.take().is_some_and(|left| left.was_paused) {
            dive.pause(context);
        }
        let leaves = dive.play(None, context) == Some(DiveRequest::Leave);
        server.set_paused(!dive.is_playing() || context.is_frozen);
        self.autosave.update(dive.client(), &self.setup, context);
        if self.in_tutorial && dive.client().interpolated().match_state.task.is_none() {
            self.in_tutorial = false;
            context.store.mark_tutorial_done(&context.player);
        }
        // A phone may end a program that is out of sight, and says nothing first.
        if context.input.focus_lost() {
            context.keep_bests(&self.autosave.whole_run_scoreboard(&dive.scoreboard()), dive.own_name());
        }
        if leaves || dive.has_ended() {
            self.record(context);
        }
        Ok(leaves.then_some(ActiveScreen::Menu))
    }

    fn launch(
        &mut self,
        LoadedMatch { game, seed, shoal, .. }: LoadedMatch,
        context: &Context,
    ) -> Result<(Dive, ServerThread), String> {
        log::info!("dive: seed {seed}");
        let (level, (own_end, server_end)) = (game.level().clone(), MemoryLink::pair());
        let bots = self.setup.bots.max(game.match_state().kind.player_range().start() - 1);
        let mut server = Server::new(if self.in_tutorial { game.with_tutorial() } else { game }, 0, seed);
        let player = server.add_client(context.player_name(), server_end);
        if let Some((player, checkpoint)) = player.zip(self.autosave.rewind()) {
            server.game_mut().resume(player, checkpoint);
        }
        server.set_bots(bots);
        let last_body = self.interrupted.as_ref().and_then(|left| left.body);
        // The reload may have put a rock there.
        let is_in_water = |body: &Body| level.solids.distance(body.position + Vec3::Y) > 0.0;
        if let Some((player, body)) = player.zip(last_body.filter(is_in_water)) {
            // A diver appears in the first tick.
            server.tick();
            server.game_mut().place_diver(player, body);
        }
        self.autosave.seed = seed;
        let client = Client::new(own_end, context.library.content.clone(), level);
        let dive = Dive::new(client, shoal, context);
        Ok((dive, ServerThread::start(server).map_err(|error| error.to_string())?))
    }
}
