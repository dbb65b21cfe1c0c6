//! The state machine of a room's stages: lobby, countdown, loading, playing, results, and round again.

use std::sync::Arc;

use super::options::HostOptions;
use super::roster::Roster;
use super::teams;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::setup::{MatchSetup, SetupError};
use crate::game::TICK_SECONDS;
use crate::net::level_baker::LevelBaker;
use crate::net::room::{Inheritance, MatchId, RoomStage};
use crate::net::transport::random_token;

const COUNTDOWN_SECONDS: f32 = 3.0;
/// The countdown while some are not ready. Nobody can hold up a room for longer.
const GRACE_SECONDS: f32 = 20.0;
/// Once someone has loaded, how long they wait for the rest, who can still join late.
const STRAGGLER_SECONDS: f32 = 15.0;
/// The same for a match that is resumed, which its players have loaded already.
const RESUME_SECONDS: f32 = 0.5;
/// A match that nobody has loaded in this time is cancelled.
const LOADING_SECONDS: f32 = 90.0;
/// How long a match that is over goes on being shown, before the results.
const AFTERMATH_SECONDS: f32 = 2.5;
const RESULTS_SECONDS: f32 = 10.0;

/// What a change of stage needs done to the match, which the lobby does not own.
#[must_use]
pub enum MatchChange {
    None,
    /// Start a match on this level.
    Begin(Arc<Level>),
    /// Record the match's scoreboard as final.
    End,
}

/// Holds the set-up of the next match, and decides from the members' marks when matches start and end.
pub struct Lobby {
    content: Arc<Content>,
    is_dedicated: bool,
    setup: MatchSetup,
    /// The most seats that the mode of `setup` allows.
    capacity: usize,
    stage: RoomStage,
    /// Until the stage ends by itself.
    seconds_left: f32,
    /// Whether the hosting player started this countdown, so that ready marks do not matter.
    is_forced: bool,
    match_id: MatchId,
    next_match_id: MatchId,
    /// How long loading waits for the rest, once someone has loaded.
    straggler_seconds: f32,
    level_baker: LevelBaker,
}

impl Lobby {
    pub fn new(options: &HostOptions, content: Arc<Content>) -> Result<Self, SetupError> {
        Ok(Self {
            capacity: *options.setup.resolve_mode(&content, 0)?.player_range().end(),
            content,
            is_dedicated: options.is_dedicated,
            setup: options.setup.clone(),
            stage: RoomStage::Lobby,
            seconds_left: 0.0,
            is_forced: false,
            match_id: MatchId::default(),
            next_match_id: MatchId(1),
            straggler_seconds: STRAGGLER_SECONDS,
            level_baker: LevelBaker::new(options.level_cache.clone()),
        })
    }

    /// Goes on from where another host left the room. A match that was on is loaded again.
    pub fn inherit(&mut self, Inheritance { room, seconds_left, succession, .. }: &Inheritance) {
        (self.match_id, self.next_match_id) = (room.match_id, MatchId(random_token() as u32));
        (self.stage, self.seconds_left) = match room.stage {
            RoomStage::Lobby | RoomStage::Countdown => (RoomStage::Lobby, 0.0),
            RoomStage::Loading | RoomStage::Playing => (RoomStage::Loading, LOADING_SECONDS),
            RoomStage::Results => (RoomStage::Results, seconds_left.min(RESULTS_SECONDS)),
        };
        if succession.suspended_match.is_some() {
            self.straggler_seconds = RESUME_SECONDS;
        }
    }

    /// The set-up of the match that is on, or is next. It is always valid.
    pub fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    /// The most seats that the mode allows.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether the room has no hosting player.
    pub fn is_dedicated(&self) -> bool {
        self.is_dedicated
    }

    pub fn stage(&self) -> RoomStage {
        self.stage
    }

    /// The time until the stage ends by itself.
    pub fn seconds_left(&self) -> f32 {
        self.seconds_left
    }

    /// The match that is on, or was last.
    pub fn match_id(&self) -> MatchId {
        self.match_id
    }

    /// Whether the stage has a match that is being played, or shown behind the results.
    fn has_match(&self) -> bool {
        matches!(self.stage, RoomStage::Playing | RoomStage::Results)
    }

    /// Advances by one tick. `is_undecided` says that there is a running match, and its rules have not ended it.
    pub fn tick(&mut self, roster: &mut Roster, is_undecided: bool) -> MatchChange {
        self.seconds_left = (self.seconds_left - TICK_SECONDS).max(0.0);
        let mut change = MatchChange::None;
        match self.stage {
            RoomStage::Lobby => {}
            _ if roster.seats().is_empty() => {
                change = self.stop(roster);
                self.enter(RoomStage::Lobby, 0.0, roster);
            }
            RoomStage::Countdown => self.count_down(roster),
            RoomStage::Loading => change = self.load(roster),
            RoomStage::Playing if is_undecided => self.seconds_left = AFTERMATH_SECONDS,
            RoomStage::Playing | RoomStage::Results if self.seconds_left > 0.0 => {}
            RoomStage::Playing => change = self.stop(roster),
            RoomStage::Results => {
                roster.members_mut().for_each(|member| member.is_ready |= self.is_dedicated);
                self.enter(RoomStage::Lobby, 0.0, roster);
            }
        }
        if let Some(seconds) = self.countdown_due(roster).filter(|_| self.stage == RoomStage::Lobby) {
            self.enter(RoomStage::Countdown, seconds, roster);
        }
        change
    }

    /// Sets up the next match, if `setup` is valid. Another mode, level or difficulty clears the ready marks.
    pub fn configure(&mut self, setup: MatchSetup, roster: &mut Roster) {
        let Ok(mode) = setup.resolve_mode(&self.content, roster.seats().len()) else { return };
        if (&setup.mode, &setup.level, setup.difficulty) != (&self.setup.mode, &self.setup.level, self.setup.difficulty)
        {
            roster.members_mut().for_each(|member| member.is_ready = false);
        }
        (self.setup, self.capacity) = (setup, *mode.player_range().end());
    }

    /// Starts the short countdown, whoever is ready.
    pub fn force_start(&mut self, roster: &mut Roster) {
        let is_counting = self.stage == RoomStage::Countdown;
        let seconds = if is_counting { self.seconds_left.min(COUNTDOWN_SECONDS) } else { COUNTDOWN_SECONDS };
        self.enter(RoomStage::Countdown, seconds, roster);
        self.is_forced = true;
    }

    /// Cancels a match that has yet to begin, or ends one as it stands.
    pub fn stop(&mut self, roster: &mut Roster) -> MatchChange {
        match self.stage {
            RoomStage::Playing => {
                self.enter(RoomStage::Results, RESULTS_SECONDS, roster);
                MatchChange::End
            }
            RoomStage::Countdown | RoomStage::Loading => {
                roster.members_mut().for_each(|member| member.is_ready &= !member.is_host);
                self.enter(RoomStage::Lobby, 0.0, roster);
                MatchChange::None
            }
            RoomStage::Lobby | RoomStage::Results => MatchChange::None,
        }
    }

    fn enter(&mut self, stage: RoomStage, seconds: f32, roster: &mut Roster) {
        if stage != self.stage {
            log::info!("host: {stage:?}");
        }
        (self.stage, self.seconds_left, self.is_forced) = (stage, seconds, false);
        for seat in roster.seats_mut() {
            seat.member.is_loaded &= self.has_match();
            seat.has_latest_room = false;
        }
    }

    /// The length of the countdown that the ready marks call for, if any. Bots count as ready, and the hosting player
    /// has to be.
    fn countdown_due(&self, roster: &Roster) -> Option<f32> {
        let ready = roster.present().filter(|member| member.is_ready).count();
        let is_host_ready = roster.present().all(|member| member.is_ready || !member.is_host);
        let seconds = if ready == roster.present().count() { COUNTDOWN_SECONDS } else { GRACE_SECONDS };
        (ready >= 1 && ready + self.setup.bots >= 2 && is_host_ready).then_some(seconds)
    }

    fn count_down(&mut self, roster: &mut Roster) {
        // Baking starts now, to be done sooner. An error shows again when the level is needed.
        _ = self.level_baker.poll(&self.setup.level, &self.content);
        match self.countdown_due(roster) {
            None if !self.is_forced => self.enter(RoomStage::Lobby, 0.0, roster),
            Some(seconds) if seconds < self.seconds_left => self.enter(RoomStage::Countdown, seconds, roster),
            _ if self.seconds_left > 0.0 => {}
            _ => {
                (self.match_id, self.straggler_seconds) = (self.next_match_id, STRAGGLER_SECONDS);
                self.next_match_id = MatchId(self.match_id.0.wrapping_add(1));
                roster.members_mut().for_each(|member| member.is_ready = false);
                // A hosting player may deal uneven teams, but somebody must be there to play against.
                let lacks_opponents = self.setup.bots == 0 && roster.team_size(roster.smaller_team()) == 0;
                if self.setup.picks_teams(&self.content) && (self.is_dedicated || lacks_opponents) {
                    teams::even_out(roster);
                }
                self.enter(RoomStage::Loading, LOADING_SECONDS, roster);
            }
        }
    }

    fn load(&mut self, roster: &mut Roster) -> MatchChange {
        let loaded = roster.present().filter(|member| member.is_loaded).count();
        match self.level_baker.poll(&self.setup.level, &self.content) {
            Err(cause) => {
                log::warn!("host: {cause}");
                self.stop(roster)
            }
            Ok(Some(level)) if loaded > 0 => {
                self.seconds_left = self.seconds_left.min(self.straggler_seconds);
                if loaded < roster.present().count() && self.seconds_left > 0.0 {
                    return MatchChange::None;
                }
                self.enter(RoomStage::Playing, AFTERMATH_SECONDS, roster);
                MatchChange::Begin(level)
            }
            Ok(_) if self.seconds_left == 0.0 => self.stop(roster),
            Ok(_) => MatchChange::None,
        }
    }
}
