//! A solo match: loading, the dive, its results, and again.

use glam::Vec3;

use super::progress::Progress;
use super::Screen;
use crate::app::context::Context;
use crate::app::dive::{Dive, Wanted};
use crate::app::load::{Loaded, Loading};
use crate::app::screens::results::{self, Sequel, Summary};
use crate::app::store::{Records, SavedRun};
use crate::game::body::Body;
use crate::net::client::Client;
use crate::net::link::MemoryLink;
use crate::net::room::{Scoreboard, Setup};
use crate::net::server::{Errand, Server, ServerThread};
use crate::view::scores::Table;

/// How a solo match begins.
#[derive(Clone)]
pub enum Opening {
    Plain,
    Lesson,
    /// Where a saved run left off.
    Resumed(Box<SavedRun>),
}

pub struct Solo {
    setup: Setup,
    seed: Option<u64>,
    /// The player's records before this dive.
    to_beat: Records,
    /// Until the lesson is over.
    is_teaching: bool,
    progress: Progress,
    loading: Loading,
    running: Option<(Dive, ServerThread)>,
    /// How a reload left the dive, until it is running again.
    interrupted: Option<Interrupted>,
    /// How it ended, once that has been recorded.
    outcome: Option<Scoreboard>,
}

struct Interrupted {
    body: Option<Body>,
    was_paused: bool,
}

impl Solo {
    pub fn start(setup: Setup, seed: Option<u64>, opening: Opening, context: &mut Context) -> Self {
        let is_teaching = matches!(opening, Opening::Lesson);
        let (this_seed, progress) = match opening {
            Opening::Resumed(run) => (Some(run.seed), Progress::resuming(*run)),
            Opening::Plain | Opening::Lesson => (seed, Progress::default()),
        };
        let (loading, to_beat) = (Loading::start(&setup, this_seed, context), context.store.records(&context.player));
        Self { setup, seed, to_beat, is_teaching, progress, loading, running: None, interrupted: None, outcome: None }
    }

    /// With `spares`, neither this dive nor one that follows from its results touches the saved run.
    pub fn sparing_saved_run(mut self, spares: bool) -> Self {
        self.progress.spares_saved_run = spares;
        self
    }

    pub fn dive(&self) -> Option<&Dive> {
        self.running.as_ref().map(|(dive, _)| dive)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether it has begun, and is not over.
    pub fn is_under_way(&self) -> bool {
        self.dive().is_some_and(Dive::is_under_way) && self.outcome.is_none()
    }

    /// New looks suit the match as it is. New rules need a new match, since every entity is made from the old ones.
    pub fn reload(&mut self, has_new_rules: bool, context: &Context) {
        let Some((dive, _)) = &mut self.running else { return };
        if !has_new_rules {
            return dive.restage(context);
        }
        let body = dive.client().own().map(|diver| diver.body);
        self.interrupted = Some(Interrupted { body, was_paused: dive.is_paused() });
        (self.running, self.loading) = (None, Loading::start(&self.setup, Some(self.progress.seed), context));
    }

    pub fn visit_server(&self, errand: Errand) {
        if let Some((_, server)) = &self.running {
            server.visit(errand);
        }
    }

    /// Returns any screen that it leads to.
    pub fn frame(&mut self, context: &mut Context) -> Option<Screen> {
        self.advance(context).unwrap_or_else(|cause| {
            self.record(context);
            Some(Screen::failed(cause))
        })
    }

    /// Adds the dive as it stands to the player's records, unless that has been done.
    pub fn record(&mut self, context: &mut Context) {
        if let Some((dive, _)) = self.running.as_ref().filter(|_| self.outcome.is_none()) {
            let board = self.outcome.insert(self.progress.whole(&dive.scoreboard()));
            self.progress.conclude(context.conclude(board, dive.own_name()), context);
        }
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<Screen>, String> {
        if self.running.is_none() {
            self.running = self.loading.poll(context)?.map(|loaded| self.launch(loaded, context)).transpose()?;
        }
        if self.running.as_ref().is_some_and(|(dive, _)| dive.is_cut_off()) {
            return Err(context.ui.strings.get("failure-server"));
        }
        let has_arrived = self.running.as_mut().is_some_and(|(dive, _)| dive.has_arrived());
        let Some((dive, server)) = self.running.as_mut().filter(|_| has_arrived) else {
            let waiting = self.running.as_ref().map(|_| "stage-join");
            return Ok(self.loading.show(waiting, context).then_some(Screen::Menu));
        };

        if let Some(board) = &self.outcome {
            dive.linger(context);
            let table = Table { board, own_name: dive.own_name() };
            let new_best = context.outing(board, table.own_name).is_some_and(|run| self.to_beat.is_beaten_by(&run));
            let upgrades = &context.library.art.emblems(table.own_upgrades().iter());
            return Ok(results::show(&mut context.ui, Summary { table, upgrades, new_best, sequel: Sequel::Again })
                .map(|choice| match choice {
                    results::Choice::Again => {
                        let again = Self::start(self.setup.clone(), self.seed, Opening::Plain, context);
                        Screen::Solo(Box::new(again.sparing_saved_run(self.progress.spares_saved_run)))
                    }
                    results::Choice::Menu => Screen::Menu,
                }));
        }
        dive.saved_wave = self.progress.saved_wave();
        if self.interrupted.take().is_some_and(|left| left.was_paused) {
            dive.pause(context);
        }
        let leaves = dive.play(None, context) == Some(Wanted::Leave);
        server.set_paused(!dive.is_playing() || context.is_frozen);
        self.progress.follow(dive.client(), &self.setup, context);
        if self.is_teaching && dive.client().shown().standing.task.is_none() {
            self.is_teaching = false;
            context.store.note_lesson(&context.player);
        }
        // A phone may end a program that is out of sight, and says nothing first.
        if context.input.focus_lost() {
            context.keep_bests(&self.progress.whole(&dive.scoreboard()), dive.own_name());
        }
        if leaves || dive.has_ended() {
            self.record(context);
        }
        Ok(leaves.then_some(Screen::Menu))
    }

    fn launch(
        &mut self,
        Loaded { game, seed, shoal, .. }: Loaded,
        context: &Context,
    ) -> Result<(Dive, ServerThread), String> {
        log::info!("dive: seed {seed}");
        let (level, (own_end, server_end)) = (game.level().clone(), MemoryLink::pair());
        let bots = self.setup.bots.max(game.standing().kind.divers().start() - 1);
        let mut server = Server::new(if self.is_teaching { game.with_lesson() } else { game }, 0, seed);
        let player = server.admit_as(context.player_name(), server_end);
        if let Some((player, checkpoint)) = player.zip(self.progress.rewind()) {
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
        self.progress.seed = seed;
        let client = Client::seated(own_end, context.library.content.clone(), level);
        let dive = Dive::new(client, shoal, context);
        Ok((dive, ServerThread::start(server).map_err(|error| error.to_string())?))
    }
}
