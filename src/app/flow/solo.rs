//! The way through a solo match: loading, the dive against a server on another thread, and the results.

use glam::Vec3;

use super::autosave::Autosave;
use super::destination::{Destination, SoloOptions, SoloStart};
use super::loading::PrimedLoader;
use super::match_challenges::MatchChallenges;
use super::user::User;
use crate::app::assets::AssetLibrary;
use crate::app::dive::{log_scores, Dive, DiveRequest};
use crate::app::platform::Platform;
use crate::app::screens::locker::earned::Earned;
use crate::app::screens::results::{self, MatchSummary, ResultsChoice};
use crate::app::screens::{daily, mutators};
use crate::app::store::{DailyRecords, PlayerRecords};
use crate::app::viewport::{Backdrop, FrameIo, LoadedMatch, MatchLoader, Presenter};
use crate::game::components::Body;
use crate::game::daily::Day;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;
use crate::net::client::Client;
use crate::net::link::MemoryLink;
use crate::net::server::{Server, ServerTask, ServerThread};
use crate::view::hud::score_table::ScoreTable;

pub struct SoloFlow {
    setup: MatchSetup,
    /// The seed that the command line fixed, for this dive and for any that follows from its results.
    seed: Option<u64>,
    library: AssetLibrary,
    /// The player's records before this dive.
    to_beat: PlayerRecords,
    days_to_beat: DailyRecords,
    /// Whether the dive opened with the tutorial, and that is not over yet.
    in_tutorial: bool,
    autosave: Autosave,
    loader: PrimedLoader,
    running: Option<(Dive, ServerThread)>,
    /// `None` until the match runs.
    challenges: Option<MatchChallenges>,
    /// What a hot reload interrupted, until the new match is running.
    interrupted: Option<StateBeforeReload>,
    /// The final scoreboard, once the dive has been recorded.
    outcome: Option<Scoreboard>,
}

struct StateBeforeReload {
    body: Option<Body>,
    was_paused: bool,
}

impl SoloFlow {
    /// Starts loading. The results will say whether the dive improved on the user's records.
    pub fn start(options: SoloOptions, user: &User, library: &AssetLibrary, presenter: &Presenter) -> Self {
        let SoloOptions { setup, seed, start, spares_saved_run } = options;
        let to_beat = user.records();
        let in_tutorial = matches!(start, SoloStart::Tutorial);
        let (match_seed, mut autosave) = match start {
            SoloStart::Resumed(run) => (Some(run.seed), Autosave::resuming(*run)),
            SoloStart::Fresh | SoloStart::Tutorial => (seed, Autosave::default()),
        };
        autosave.is_disabled = spares_saved_run;
        Self {
            loader: PrimedLoader::new(
                MatchLoader::start(&setup, match_seed, library, presenter),
                &setup,
                library,
                &to_beat,
            ),
            setup,
            seed,
            library: library.clone(),
            to_beat,
            days_to_beat: user.daily_records(),
            in_tutorial,
            autosave,
            running: None,
            challenges: None,
            interrupted: None,
            outcome: None,
        }
    }

    pub fn dive(&self) -> Option<&Dive> {
        self.running.as_ref().map(|(dive, _)| dive)
    }

    pub fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    /// Whether the match has begun, and is not over.
    pub fn is_in_progress(&self) -> bool {
        self.dive().is_some_and(Dive::is_in_progress) && self.outcome.is_none()
    }

    /// Switches to a hot-reloaded `library`. New art suits the match as it is. New rules need a new match, since every
    /// entity was made from the old ones.
    pub fn reload(&mut self, library: &AssetLibrary, presenter: &Presenter) {
        let has_new_rules = library.content.digest() != self.library.content.digest();
        self.library = library.clone();
        let Some((dive, _)) = &mut self.running else { return };
        if !has_new_rules {
            return dive.reload_art(library.mutated(&self.setup.mutators), presenter.fish_count);
        }
        let body = dive.client().own_diver().map(|diver| diver.body);
        self.interrupted = Some(StateBeforeReload { body, was_paused: dive.is_paused() });
        self.loader.restart(MatchLoader::start(&self.setup, Some(self.autosave.seed), library, presenter));
        self.running = None;
    }

    pub fn run_on_server(&self, task: ServerTask) {
        if let Some((_, server)) = &self.running {
            server.run_task(task);
        }
    }

    /// Runs one frame. The match stands still while `is_frozen`.
    pub fn frame(
        &mut self,
        is_frozen: bool,
        user: &mut User,
        platform: &mut dyn Platform,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        match self.poll_joined(user, io) {
            Err(cause) => {
                self.record(user);
                Some(Destination::match_failed(cause))
            }
            Ok(false) => self.loader.show("stage-join", user, backdrop, io).then_some(Destination::MainMenu),
            Ok(true) if self.outcome.is_some() => self.show_results(user, io),
            Ok(true) => self.play(is_frozen, user, platform, io),
        }
    }

    /// Adds the dive as it stands to the player's records, unless that has been done.
    pub fn record(&mut self, user: &mut User) {
        if let Some((dive, _)) = self.running.as_mut().filter(|_| self.outcome.is_none()) {
            let scoreboard = self.outcome.insert(self.autosave.whole_run_scoreboard(&dive.scoreboard()));
            log_scores(scoreboard);
            let record = dive.match_record(scoreboard).map(|it| it.under(&self.setup));
            if let Some(challenges) = &mut self.challenges {
                challenges.finish(dive, record.as_ref(), user);
            }
            self.autosave.record_run(record, user);
        }
    }

    /// Starts the server once the match has loaded. Returns whether there is a dive to show, or a sentence that says
    /// why there will be none.
    fn poll_joined(&mut self, user: &mut User, io: &mut FrameIo) -> Result<bool, String> {
        if let Some(loaded) = self.loader.poll(io)? {
            self.running = Some(self.launch(loaded, user)?);
            self.start_challenges(user);
        }
        match &mut self.running {
            Some((dive, _)) if dive.is_disconnected() => Err(io.ui.strings.get("failure-server")),
            Some((dive, _)) => Ok(dive.poll_joined()),
            None => Ok(false),
        }
    }

    /// A hot reload starts them anew, since it may have changed the rules.
    fn start_challenges(&mut self, user: &mut User) {
        if let Some(earlier) = &mut self.challenges {
            earlier.tracker.save(&mut user.store);
        }
        let challenges = self.challenges.insert(MatchChallenges::start(&self.setup, &self.library, user));
        if let Some(wave) = self.autosave.saved_wave() {
            challenges.tracker.resume_wave(self.autosave.seed, wave);
        }
    }

    fn play(
        &mut self,
        is_frozen: bool,
        user: &mut User,
        platform: &mut dyn Platform,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        let (dive, server) = self.running.as_mut()?;
        dive.saved_wave = self.autosave.saved_wave();
        if self.interrupted.take().is_some_and(|before| before.was_paused) {
            dive.pause();
        }
        let leaves = dive.play(None, is_frozen, &mut user.store, platform, io) == Some(DiveRequest::Leave);
        server.set_paused(!dive.is_playing() || is_frozen);

        if let Some(challenges) = &mut self.challenges {
            if let Some(wave) = self.autosave.saved_wave() {
                challenges.tracker.reach_wave(self.autosave.seed, wave);
            }
            challenges.update(dive, user, io);
        }
        // A phone may kill a program that is in the background, without warning.
        let may_be_killed = io.input.focus_lost();
        self.autosave.update(dive.client(), &self.setup, may_be_killed, user);
        if self.in_tutorial && dive.client().interpolated().match_state.mode.tutorial().is_none() {
            self.in_tutorial = false;
            user.store.mark_tutorial_done(&user.identity);
        }
        if may_be_killed {
            if let Some(record) = dive.match_record(&self.autosave.whole_run_scoreboard(&dive.scoreboard())) {
                user.store.save_bests(&user.identity, record.under(&self.setup));
            }
        }
        if leaves || dive.has_ended() {
            self.record(user);
        }
        leaves.then_some(Destination::MainMenu)
    }

    fn show_results(&mut self, user: &User, io: &mut FrameIo) -> Option<Destination> {
        let ((dive, _), scoreboard) = self.running.as_mut().zip(self.outcome.as_ref())?;
        dive.run_behind_results(&user.store.settings, io);
        let table = ScoreTable { scoreboard, own_name: dive.own_name() };
        let record = dive.match_record(scoreboard).unwrap_or_default().under(&self.setup);
        let (notes, new_best) = match self.setup.day {
            Some(day) => {
                let streak = user.daily_records().streak(day);
                let (notes, is_best) = daily::compare(day, record.score, &self.days_to_beat, streak, &io.ui.strings);
                (notes, is_best && record.party.is_none())
            }
            None => (mutators::notes(&self.setup.mutators, &io.ui.strings), self.to_beat.is_new_best(&record)),
        };
        let upgrades = &self.library.art.badges(table.own_upgrades().iter());
        let advances = self.challenges.as_ref().map(MatchChallenges::advances).unwrap_or_default();
        let earned = Earned::new(&advances, &self.library);
        Some(match results::show(io.ui, MatchSummary { table, upgrades, new_best, earned, notes: notes.as_ref() })? {
            ResultsChoice::Locker => Destination::Locker { shows_challenges: true },
            ResultsChoice::Again => Destination::Solo(SoloOptions {
                // After midnight it is the new day's dive.
                setup: match self.setup.day {
                    Some(_) => MatchSetup { bots: self.setup.bots, ..MatchSetup::daily(Day::at(user.now())) },
                    None => self.setup.clone(),
                },
                seed: self.seed,
                start: SoloStart::Fresh,
                spares_saved_run: self.autosave.is_disabled,
            }),
            ResultsChoice::Menu => Destination::MainMenu,
        })
    }

    /// Sets the server up directly, while it is still on this thread, and then starts it. From then on, the dive
    /// reaches it through an in-memory link.
    fn launch(
        &mut self,
        LoadedMatch { game, seed, fish, library }: LoadedMatch,
        user: &User,
    ) -> Result<(Dive, ServerThread), String> {
        log::info!("dive: seed {seed}");
        let (level, (own_end, server_end)) = (game.level().clone(), MemoryLink::pair());
        let bots = self.setup.bots_needed(&game, 1);
        let mut server = Server::new(if self.in_tutorial { game.with_tutorial() } else { game }, 0, seed);
        let player = server.add_client(user.name(), server_end);
        if let Some((player, checkpoint)) = player.zip(self.autosave.rewind()) {
            server.game_mut().resume(player, checkpoint);
        }
        if let Some(player) = player {
            server.game_mut().set_outfit(player, library.achievements(&user.identity, &user.store).outfit());
        }
        server.set_bots(bots);
        let last_body = self.interrupted.as_ref().and_then(|before| before.body);
        // The reload may have put a rock there.
        let is_in_water = |body: &Body| level.solids.distance(body.position + Vec3::Y) > 0.0;
        if let Some((player, body)) = player.zip(last_body.filter(is_in_water)) {
            // A diver appears in the first tick.
            server.tick();
            server.game_mut().place_diver(player, body);
        }
        self.autosave.seed = seed;
        let client = Client::new(own_end, library.content.clone(), level);
        let dive = Dive::new(client, fish, library, user.coaching());
        Ok((dive, ServerThread::start(server).map_err(|error| error.to_string())?))
    }
}
