//! Duel: one against one, with one life a round.
//!
//! Hiding cannot prolong a duel: late in a round both divers are revealed, at the time limit the healthier one wins,
//! and a few draws end the match.

use nanoserde::DeRon;

use super::{contest, EndReason, MatchLimits, MatchPhase, MatchState};
use crate::engine::content::{FieldLimit, FromRon};
use crate::game::diver::Revealed;
use crate::game::events::Event;
use crate::game::health::Health;
use crate::game::players::{Player, PlayerState};
use crate::game::{ticks, Game};

/// The `Duel(…)` record of a mode file.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct DuelConfig {
    /// The number of rounds that wins the match.
    pub score: u32,
    /// This many drawn rounds end the match with the score as it stands.
    pub draws: u32,
    /// A round's time limit.
    pub round_seconds: f32,
    /// For this long at the end of a round, fish hide neither diver.
    pub exposed_seconds: f32,
    /// The length of the countdown before each round, and after a pause.
    pub countdown_seconds: f32,
    /// The delay between the end of a round and the next countdown.
    pub rest_seconds: f32,
    /// The divers spawn about this many metres apart.
    pub spawn_distance: f32,
}

impl FromRon for DuelConfig {
    const LIMITS: &'static [FieldLimit] = &[
        ("score", 1.0..=MatchLimits::MAX_SCORE as f64),
        ("draws", 1.0..=100.0),
        ("round_seconds", 1.0..=3_600.0),
        ("exposed_seconds", 0.0..=3_600.0),
        ("countdown_seconds", 0.0..=60.0),
        ("rest_seconds", 0.0..=60.0),
        ("spawn_distance", 0.0..=200.0),
    ];
}

pub struct Duel {
    config: DuelConfig,
    /// The two players who began the duel; empty until the first countdown ends.
    duellists: Vec<Duellist>,
    /// The time left in this round. It does not run down during a pause.
    round_ticks_left: u32,
    draws: u32,
}

struct Duellist {
    serial: u32,
    is_bot: bool,
}

impl Duel {
    pub fn new(config: &DuelConfig) -> Self {
        Self { config: *config, duellists: Vec::new(), round_ticks_left: ticks(config.round_seconds), draws: 0 }
    }

    pub fn update(&mut self, game: &mut Game) {
        let has_left = |duellist: &&Duellist| game.players.iter().all(|player| player.serial != duellist.serial);
        match (self.duellists.iter().find(has_left), game.match_state.phase) {
            (Some(Duellist { is_bot: true, .. }), _) => self.restart(game),
            (Some(_), _) => self.forfeit(game),
            (None, MatchPhase::Countdown) => self.count_down(game),
            (None, MatchPhase::Playing) => self.play_round(game),
            (None, _) if game.tick >= game.match_state.deadline => {
                self.set_up_round(game, game.match_state.round.saturating_add(1));
            }
            (None, _) => {}
        }
    }

    fn count_down(&mut self, game: &mut Game) {
        contest::count_down(game, self.config.countdown_seconds, 2, self.round_ticks_left);
        if game.match_state.phase == MatchPhase::Playing {
            let duellist = |player: &Player| Duellist { serial: player.serial, is_bot: player.is_bot() };
            self.duellists = game.players.iter().map(duellist).collect();
        }
    }

    fn play_round(&mut self, game: &mut Game) {
        self.round_ticks_left = game.match_state.deadline.saturating_sub(game.tick);
        game.match_state.exposed = self.round_ticks_left < ticks(self.config.exposed_seconds);
        if self.round_ticks_left == 0 || game.players.iter().any(|player| player.is_down(&game.world)) {
            self.end_round(game);
        } else if game.players.iter().any(Player::is_away) {
            // A pause is a countdown that waits, so play resumes with the same warning as it began.
            (game.match_state.phase, game.match_state.exposed) = (MatchPhase::Countdown, false);
            self.count_down(game);
        } else if game.match_state.exposed {
            game.sets.divers.members().iter().for_each(|&diver| game.changes.hold_tag::<Revealed>(diver, 1));
        }
    }

    fn end_round(&mut self, game: &mut Game) {
        let health = |player: &Player| player.body.and_then(|diver| game.world.copied::<Health>(diver));
        // Health is compared in whole points, as the HUD shows it. A dead diver has 0.
        let points = |player: &Player| health(player).map_or(0, |health| health.remaining().ceil() as u32);
        let winner = contest::sole_best(&game.players, points);
        match winner.and_then(|id| game.players.get_mut(id)) {
            Some(player) => player.state.score += 1,
            None => self.draws += 1,
        }
        game.events.push(Event::RoundEnded { winner });
        if contest::is_score_limit_reached(game) {
            super::end_match(game, EndReason::ScoreReached, winner);
        } else if self.draws >= self.config.draws {
            super::end_match(game, EndReason::Stalemate, contest::leader(&game.players));
        } else {
            let deadline = game.tick + ticks(self.config.rest_seconds);
            game.match_state =
                MatchState { phase: MatchPhase::RoundOver, deadline, winner, exposed: false, ..game.match_state };
        }
    }

    fn set_up_round(&mut self, game: &mut Game, round: u16) {
        self.round_ticks_left = ticks(self.config.round_seconds);
        let deadline = game.tick + ticks(self.config.countdown_seconds);
        game.match_state = MatchState {
            phase: MatchPhase::Countdown,
            deadline,
            round,
            winner: None,
            exposed: false,
            ..game.match_state
        };
        game.players.iter_mut().for_each(|player| player.state.respawn_tick = Some(game.tick));
    }

    /// Resets the match after a bot gives up its slot, so that the newcomer does not inherit the bot's score.
    fn restart(&mut self, game: &mut Game) {
        *self = Self::new(&self.config);
        for Player { state, .. } in game.players.iter_mut() {
            *state = PlayerState { is_bot: state.is_bot, is_away: state.is_away, ..PlayerState::default() };
        }
        self.set_up_round(game, 1);
    }

    fn forfeit(&self, game: &mut Game) {
        let has_stayed = |player: &&Player| self.duellists.iter().any(|duellist| duellist.serial == player.serial);
        let winner = game.players.iter().find(has_stayed).map(|player| player.id);
        super::end_match(game, EndReason::Forfeit, winner);
    }
}
