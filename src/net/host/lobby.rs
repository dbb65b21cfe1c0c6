//! The state machine of a room's stages: lobby, countdown, loading, playing, results, and round again.

use std::sync::Arc;

use super::ballot::Ballot;
use super::lineup;
use super::options::HostOptions;
use super::roster::Roster;
use super::teams;
use crate::engine::clock;
use crate::engine::random::Random;
use crate::game::content::Content;
use crate::game::daily::Day;
use crate::game::level::Level;
use crate::game::setup::{MatchSetup, SetupError};
use crate::game::TICK_SECONDS;
use crate::net::level_baker::LevelBaker;
use crate::net::room::{leading_choice, Inheritance, MatchId, RoomStage};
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
/// How long the results show: once everyone is ready, and at most.
const RESULTS_SECONDS: (f32, f32) = (10.0, 25.0);
/// The results stay this long after the last member has got ready, so that all see how the vote went.
const LAST_VOTE_SECONDS: f32 = 2.0;

/// What a change of stage needs done to the match, which the lobby does not own.
#[must_use]
pub enum MatchChange {
    None,
    /// Start a match on this level.
    Begin(Arc<Level>),
    /// Record the match's scoreboard as final.
    End,
}

/// Holds the set-up of the next match, and decides from the members' marks and votes which it is and when it starts.
pub struct Lobby {
    content: Arc<Content>,
    is_dedicated: bool,
    setup: MatchSetup,
    /// The most players that the mode of `setup` allows.
    slots: usize,
    has_votes: bool,
    ballot: Ballot,
    pub has_handicap: bool,
    /// Draws ballots and teams.
    random: Random,
    stage: RoomStage,
    /// Since the stage began.
    stage_seconds: f32,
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
            slots: *options.setup.resolve_mode(&content)?.player_range().end(),
            content,
            is_dedicated: options.is_dedicated,
            setup: options.setup.clone(),
            has_votes: options.has_votes,
            ballot: Ballot::default(),
            has_handicap: options.has_handicap,
            random: Random::new(!options.seed.unwrap_or_else(random_token)),
            stage: RoomStage::Lobby,
            stage_seconds: 0.0,
            seconds_left: 0.0,
            is_forced: false,
            match_id: MatchId::default(),
            next_match_id: MatchId(1),
            straggler_seconds: STRAGGLER_SECONDS,
            level_baker: LevelBaker::new(options.level_cache.clone()),
        })
    }

    /// Goes on from where another host left the room. A match that was on is loaded again.
    pub fn inherit(&mut self, Inheritance { room, seconds_left, succession, .. }: &Inheritance, roster: &Roster) {
        (self.ballot, self.has_handicap) = (Ballot::inherit(&room.ballot, roster), room.has_handicap);
        (self.match_id, self.next_match_id) = (room.match_id, MatchId(random_token() as u32));
        (self.stage, self.seconds_left) = match room.stage {
            RoomStage::Lobby | RoomStage::Countdown => (RoomStage::Lobby, 0.0),
            RoomStage::Loading | RoomStage::Playing => (RoomStage::Loading, LOADING_SECONDS),
            RoomStage::Results => (RoomStage::Results, seconds_left.min(RESULTS_SECONDS.1)),
        };
        if succession.suspended_match.is_some() {
            self.straggler_seconds = RESUME_SECONDS;
        }
    }

    /// The set-up of the match that is on, or is next. It is always valid.
    pub fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    /// The most players that the mode allows.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// The set-ups that members can vote for; none while there is no vote.
    pub fn ballot(&self) -> &[MatchSetup] {
        self.ballot.options()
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
        self.stage_seconds += TICK_SECONDS;
        if self.stage.is_in_lobby() {
            self.follow_date();
            self.follow_vote(roster);
        }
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
            RoomStage::Playing if self.seconds_left > 0.0 => {}
            RoomStage::Playing => change = self.stop(roster),
            RoomStage::Results => self.show_results(roster),
        }
        if let Some(seconds) = self.countdown_due(roster).filter(|_| self.stage == RoomStage::Lobby) {
            self.enter(RoomStage::Countdown, seconds, roster);
        }
        change
    }

    /// Sets up the next match in place of any vote, if `setup` is valid. Another mode, level, difficulty or mutator
    /// clears the ready marks.
    pub fn configure(&mut self, setup: MatchSetup, roster: &mut Roster) {
        let is_another = (&setup.mode, &setup.level, setup.difficulty, &setup.mutators)
            != (&self.setup.mode, &self.setup.level, self.setup.difficulty, &self.setup.mutators);
        if self.set_setup(setup, roster) {
            self.ballot.close(roster);
            roster.members_mut().for_each(|member| member.is_ready &= !is_another);
        }
    }

    /// Lets the room vote between the present set-up and two others.
    pub fn call_vote(&mut self, roster: &mut Roster) {
        if self.has_votes {
            self.ballot.open(&self.setup, &self.content, roster, &mut self.random);
        }
    }

    /// Deals the players into teams of even strength.
    pub fn shuffle_teams(&mut self, roster: &mut Roster) {
        teams::shuffle(roster, &mut self.random);
    }

    /// Gets the next match's players and teams ready, once the last one's result is in the tally and the queue.
    pub fn prepare_rematch(&mut self, roster: &mut Roster) {
        lineup::deal(roster, self.slots);
        if self.is_dedicated && self.setup.picks_teams(&self.content) {
            self.shuffle_teams(roster);
        }
        self.call_vote(roster);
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
                self.enter(RoomStage::Results, RESULTS_SECONDS.1, roster);
                MatchChange::End
            }
            RoomStage::Countdown | RoomStage::Loading => {
                roster.members_mut().for_each(|member| member.is_ready &= !member.is_host);
                // An open vote would start the countdown again, over the hosting player's head.
                self.ballot.close(roster);
                self.enter(RoomStage::Lobby, 0.0, roster);
                MatchChange::None
            }
            RoomStage::Lobby | RoomStage::Results => MatchChange::None,
        }
    }

    /// Returns whether `setup` is valid, and so was taken.
    fn set_setup(&mut self, setup: MatchSetup, roster: &mut Roster) -> bool {
        let Ok(mode) = setup.resolve_mode(&self.content) else { return false };
        (self.setup, self.slots) = (setup, *mode.player_range().end());
        lineup::deal(roster, self.slots);
        true
    }

    /// Moves a room that is set up for the dive of the day on to the next day's. Votes for it stand.
    fn follow_date(&mut self) {
        let today = Day::at(clock::since_epoch().as_secs());
        for setup in self.ballot.options_mut().iter_mut().chain([&mut self.setup]) {
            if setup.day.is_some_and(|day| day != today) {
                *setup = MatchSetup { bots: setup.bots, ..MatchSetup::daily(today) };
            }
        }
    }

    /// Keeps the set-up the one that leads the vote. A dedicated room always has a vote in its lobby.
    fn follow_vote(&mut self, roster: &mut Roster) {
        if (self.is_dedicated && !self.ballot.is_open()) || self.ballot.is_outdated(&self.content, roster) {
            self.call_vote(roster);
        }
        let Some(leader) = self.ballot.leader(roster).filter(|&leader| *leader != self.setup).cloned() else { return };
        log::info!("host: the vote is for {} on {}", leader.mode, leader.level);
        if self.set_setup(leader, roster) && self.setup.picks_teams(&self.content) {
            self.shuffle_teams(roster);
        }
    }

    fn show_results(&mut self, roster: &mut Roster) {
        let shortened = (RESULTS_SECONDS.0 - self.stage_seconds).max(LAST_VOTE_SECONDS);
        if self.seconds_left == 0.0 {
            let contenders = roster.members_mut().filter(|member| member.participation.wants_to_play());
            contenders.for_each(|member| member.is_ready |= self.is_dedicated);
            self.enter(RoomStage::Lobby, 0.0, roster);
            self.follow_vote(roster);
        } else if shortened + 1.0 < self.seconds_left && roster.contenders().all(|member| member.is_ready) {
            self.enter(RoomStage::Results, shortened, roster);
        }
    }

    fn enter(&mut self, stage: RoomStage, seconds: f32, roster: &mut Roster) {
        if stage != self.stage {
            log::info!("host: {stage:?}");
            self.stage_seconds = 0.0;
        }
        (self.stage, self.seconds_left, self.is_forced) = (stage, seconds, false);
        for seat in roster.seats_mut() {
            seat.member.is_loaded &= self.has_match();
            seat.has_latest_room = false;
        }
    }

    /// The length of the countdown that the ready marks call for, if any. Bots count as ready. The hosting player has to
    /// be, unless a vote is open and most of the room is.
    fn countdown_due(&self, roster: &Roster) -> Option<f32> {
        let (people, ready) = (roster.contenders().count(), roster.contenders().filter(|it| it.is_ready).count());
        let is_host_ready = roster.present().all(|member| member.is_ready || !member.is_host);
        let is_carried = self.ballot.is_open() && leading_choice(roster.members()).is_some() && ready * 2 > people;
        let seconds = if ready == people && is_host_ready { COUNTDOWN_SECONDS } else { GRACE_SECONDS };
        (ready >= 1 && ready + self.setup.bots >= 2 && (is_host_ready || is_carried)).then_some(seconds)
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
                self.ballot.close(roster);
                self.ballot.note_played(&self.setup.mode);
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
        match self.level_baker.poll(&self.setup.level, &self.content) {
            Err(cause) => {
                log::warn!("host: {cause}");
                self.stop(roster)
            }
            Ok(Some(level)) if roster.present().any(|member| member.is_loaded) => {
                self.seconds_left = self.seconds_left.min(self.straggler_seconds);
                if roster.present().any(|member| member.plays() && !member.is_loaded) && self.seconds_left > 0.0 {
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
