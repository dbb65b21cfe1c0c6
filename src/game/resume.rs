//! Resuming a match on a new server from its [`Scoreboard`], and taking back players who have played in it before.
//!
//! Scores, upgrades, the clock and the mode's progress carry over, and bodies start afresh. A scoreboard comes from the
//! network, so every number in it is brought into range first.

use std::sync::Arc;

use super::components::{DiverState, Loadout, PlayerId};
use super::content::Content;
use super::level::Level;
use super::modes::Resumption;
use super::scoreboard::{ScoreLine, Scoreboard};
use super::setup::MatchSetup;
use super::state::{EndReason, MatchPhase, MatchState, PlayerState};
use super::systems::respawn;
use super::{ticks, Game};
use crate::engine::content::ContentError;

/// The latest tick at which a match resumes: 25 days, which is half of what a command's view tick can hold.
const MAX_TICK: u32 = 1 << 27;
/// The most that a carried-over counter holds, so that it can go on counting, and a team's can be added up.
const MAX_COUNT: u32 = 1 << 27;
/// The longest that a returning player waits for a respawn that was already due.
const MAX_RESPAWN_SECONDS: f32 = 30.0;

impl MatchSetup {
    /// The match as `from` left it, with nobody in it yet. Its players should [rejoin](Game::rejoin) before the first
    /// tick. If `from` is of another mode, the match starts from its countdown. Fails if there is no such mode.
    pub fn resume_game(
        &self,
        content: &Arc<Content>,
        level: Arc<Level>,
        seed: u64,
        from: &Scoreboard,
    ) -> Result<Game, ContentError> {
        let mut game = self.create_game(content, level, seed)?;
        game.continue_from(from);
        Ok(game)
    }
}

impl Game {
    /// Adds a player with the score, team and upgrades of `line`, in their old slot if it is free. One who left while they
    /// were down in this wave is still down. Returns `None` if the mode has no room for another.
    pub fn rejoin(&mut self, line: &ScoreLine) -> Option<PlayerId> {
        let capacity = *self.match_state.properties().players.end();
        let team = self.match_state.team_scores.and(line.state.team.or(self.team_for_newcomer()));
        let id = (self.players.add_at(line.player, &line.name, capacity, self.tick))
            .or_else(|| self.players.add(&line.name, capacity, self.tick))?;
        let earned = self.within_range(&line.state);
        let respawn_tick =
            line.state.respawn_tick.unwrap_or(0).clamp(self.tick, self.tick + ticks(MAX_RESPAWN_SECONDS));
        let fallen_body = self.players.take_fallen_leaver(&line.name);
        let player = self.players.get_mut(id)?;
        player.state.merge(&earned);
        (player.state.is_bot, player.state.respawn_tick) = (line.state.is_bot, Some(respawn_tick));
        (player.state.team, player.state.outfit, player.has_rejoined) = (team, line.state.outfit, true);
        if let Some(body) = fallen_body {
            respawn::lay_fallen(&self.content, player, body);
        }
        Some(id)
    }

    /// Merges what a player earned under another server into their score and upgrades.
    pub fn credit(&mut self, id: PlayerId, earned: &PlayerState) {
        let earned = self.within_range(earned);
        let Some(player) = self.players.get_mut(id) else { return };
        player.state.merge(&earned);
        let upgrades = player.state.upgrades;
        let living = player.body.and_then(|diver| self.world.query_one::<&mut DiverState>(diver));
        let diver = living.or(player.stored_diver.as_mut().map(|stored| &mut stored.state));
        if let Some(diver) = diver.filter(|diver| diver.upgrades != upgrades) {
            // The open offer may be for a pick that has just arrived. If another is owed, the mode deals again.
            (diver.upgrades, diver.offer) = (upgrades, Default::default());
        }
    }

    fn continue_from(&mut self, from: &Scoreboard) {
        let old = from.match_state;
        self.tick = from.ticks.min(MAX_TICK);
        self.cover.tick = self.tick.into();
        self.match_state.deadline += self.tick;
        if old.mode.kind() != self.match_state.mode.kind() {
            return;
        }
        if let Some((scores, old_scores)) = self.match_state.team_scores.as_mut().zip(old.team_scores) {
            *scores = old_scores.map(|score| score.min(MAX_COUNT));
        }
        let players = from.lines.iter().filter(|line| !line.has_left).map(|line| self.within_range(&line.state));
        let from = Resumption {
            tick: self.tick,
            ticks_left: old.deadline.saturating_sub(from.ticks),
            old,
            players: &Vec::from_iter(players),
            content: &self.content,
            scale: self.content.difficulty_scale(self.match_state.difficulty),
        };
        self.mode.resume(&from, &mut self.match_state);
        self.match_state.mode = self.mode.state();
        if old.phase == MatchPhase::Over {
            self.match_state = MatchState {
                phase: MatchPhase::Over,
                deadline: old.deadline.min(self.tick),
                winner: old.winner,
                end_reason: old.end_reason.or(Some(EndReason::TimeUp)),
                ..self.match_state
            };
        }
    }

    /// `state` with counters that cannot overflow, and only upgrades that exist in this match.
    fn within_range(&self, state: &PlayerState) -> PlayerState {
        let has_upgrades = self.match_state.mode.wave().is_some();
        let upgrades = state.upgrades.iter().filter(|&id| has_upgrades && self.content.upgrade(id).is_some());
        let mut state = PlayerState { upgrades: Loadout::from_iter(upgrades), ..*state };
        state.counters().into_iter().for_each(|count| *count = MAX_COUNT.min(*count));
        state
    }
}
