//! Lobby, countdown, loading, match, results, and round again.

use std::sync::Arc;

use super::RoomServer;
use crate::game::level::Level;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;
use crate::game::state::MatchPhase;
use crate::game::{player_name, TICK_SECONDS};
use crate::net::link::MemoryLink;
use crate::net::room::{MatchId, Member, MemberId, RoomStage};
use crate::net::server::Server;

const COUNTDOWN_SECONDS: f32 = 3.0;
/// The countdown while some are not ready. Nobody can hold up a room for longer.
const GRACE_SECONDS: f32 = 20.0;
/// Once someone has loaded, how long they wait for the rest, who can still join late.
const STRAGGLER_SECONDS: f32 = 15.0;
/// If nobody has loaded by then, the match is called off.
const LOADING_SECONDS: f32 = 90.0;
/// The last moment of a match plays out before the results.
const AFTERMATH_SECONDS: f32 = 2.5;
const RESULTS_SECONDS: f32 = 10.0;

impl RoomServer {
    pub(super) fn advance_stage(&mut self) {
        self.seconds_left = (self.seconds_left - TICK_SECONDS).max(0.0);
        match self.stage {
            RoomStage::Lobby => {}
            _ if self.seats.is_empty() => {
                self.stop();
                self.enter(RoomStage::Lobby, 0.0);
            }
            RoomStage::Countdown => self.count_down(),
            RoomStage::Loading => self.load(),
            RoomStage::Playing if self.game().is_some_and(|game| game.match_state().phase != MatchPhase::Over) => {
                self.seconds_left = AFTERMATH_SECONDS;
            }
            RoomStage::Playing | RoomStage::Results if self.seconds_left > 0.0 => {}
            RoomStage::Playing => self.stop(),
            RoomStage::Results => {
                self.seats.iter_mut().for_each(|seat| seat.member.is_ready |= self.is_dedicated);
                self.enter(RoomStage::Lobby, 0.0);
            }
        }
        if let Some(seconds) = self.countdown_due().filter(|_| self.stage == RoomStage::Lobby) {
            self.enter(RoomStage::Countdown, seconds);
        }
    }

    /// Another mode, level or difficulty is not what anyone said that they were ready for.
    pub(super) fn configure(&mut self, setup: MatchSetup) {
        let Ok(plan) = setup.resolve_mode(&self.content, self.seats.len()) else { return };
        if (&setup.mode, &setup.level, setup.difficulty) != (&self.setup.mode, &self.setup.level, self.setup.difficulty)
        {
            self.seats.iter_mut().for_each(|seat| seat.member.is_ready = false);
        }
        (self.setup, self.plan) = (setup, plan);
    }

    pub(super) fn force_start(&mut self) {
        let seconds = if self.stage == RoomStage::Countdown {
            self.seconds_left.min(COUNTDOWN_SECONDS)
        } else {
            COUNTDOWN_SECONDS
        };
        self.enter(RoomStage::Countdown, seconds);
        self.is_forced = true;
    }

    /// Calls off a match that has yet to begin, or ends one as it stands.
    pub(super) fn stop(&mut self) {
        match (self.stage, self.game()) {
            (RoomStage::Playing, Some(game)) => {
                self.scoreboard = Scoreboard::of(game, &self.leavers);
                self.enter(RoomStage::Results, RESULTS_SECONDS);
            }
            (RoomStage::Countdown | RoomStage::Loading, _) => {
                self.seats.iter_mut().for_each(|seat| seat.member.is_ready &= !seat.member.is_host);
                self.enter(RoomStage::Lobby, 0.0);
            }
            _ => {}
        }
    }

    pub(super) fn note_loaded(&mut self, member: MemberId) {
        let Some(seat) = self.seats.iter_mut().find(|seat| seat.member.id == member) else { return };
        seat.member.is_loaded = true;
        let Some(server) = &mut self.server else { return };
        let (own_end, server_end) = MemoryLink::pair();
        let player = match &seat.diver {
            Some((player, _)) => server.replace_client(*player, server_end),
            None => server.add_client(&seat.member.name, server_end),
        };
        seat.diver = player.map(|player| (player, own_end));
        self.leavers.retain(|line| !player_name::same(&line.name, &seat.member.name));
    }

    fn enter(&mut self, stage: RoomStage, seconds: f32) {
        if stage != self.stage {
            log::info!("host: {stage:?}");
        }
        (self.stage, self.seconds_left, self.is_forced) = (stage, seconds, false);
        if !matches!(stage, RoomStage::Playing | RoomStage::Results) {
            self.server = None;
            self.seats.iter_mut().for_each(|seat| (seat.diver, seat.member.is_loaded) = (None, false));
        }
        self.seats.iter_mut().for_each(|seat| seat.has_latest_room = false);
    }

    fn present(&self) -> impl Iterator<Item = &Member> {
        self.seats.iter().map(|seat| &seat.member).filter(|member| !member.is_away)
    }

    /// How long a countdown the ready marks call for, if any. Bots are always ready; the hosting player has to be.
    fn countdown_due(&self) -> Option<f32> {
        let ready = self.present().filter(|member| member.is_ready).count();
        let is_host_willing = self.present().all(|member| member.is_ready || !member.is_host);
        let seconds = if ready == self.present().count() { COUNTDOWN_SECONDS } else { GRACE_SECONDS };
        (ready >= 1 && ready + self.setup.bots >= 2 && is_host_willing).then_some(seconds)
    }

    fn count_down(&mut self) {
        // Baking starts now, to be done sooner. A fault shows again when the level is needed.
        _ = self.levels.poll(&self.setup.level, &self.content);
        match self.countdown_due() {
            None if !self.is_forced => self.enter(RoomStage::Lobby, 0.0),
            Some(seconds) if seconds < self.seconds_left => self.enter(RoomStage::Countdown, seconds),
            _ if self.seconds_left > 0.0 => {}
            _ => {
                self.match_id = MatchId(self.match_id.0.wrapping_add(1));
                self.seats.iter_mut().for_each(|seat| seat.member.is_ready = false);
                self.enter(RoomStage::Loading, LOADING_SECONDS);
            }
        }
    }

    fn load(&mut self) {
        let loaded = self.present().filter(|member| member.is_loaded).count();
        match self.levels.poll(&self.setup.level, &self.content) {
            Err(cause) => {
                log::warn!("host: {cause}");
                self.stop();
            }
            Ok(Some(level)) if loaded > 0 => {
                self.seconds_left = self.seconds_left.min(STRAGGLER_SECONDS);
                if loaded == self.present().count() || self.seconds_left == 0.0 {
                    self.begin(level);
                }
            }
            Ok(_) if self.seconds_left == 0.0 => self.stop(),
            Ok(_) => {}
        }
    }

    fn begin(&mut self, level: Arc<Level>) {
        let seed = self.random.bits();
        let game = self.setup.create_game(&self.content, level, seed).expect("a room only takes a valid set-up");
        let bots = self.setup.bots_needed(&game, self.seats.len());
        self.server = Some(Server::new(game, 0, seed));
        (self.leavers, self.scoreboard) = Default::default();
        self.enter(RoomStage::Playing, AFTERMATH_SECONDS);
        let loaded = Vec::from_iter(self.seats.iter().filter(|seat| seat.member.is_loaded).map(|seat| seat.member.id));
        loaded.into_iter().for_each(|member| self.note_loaded(member));

        self.server.iter_mut().for_each(|server| server.set_bots(bots));
    }
}
