//! Duel: one against one, with one life a round.
//!
//! Hiding cannot prolong a duel: late in a round both divers are revealed, at the time limit the healthier one wins,
//! and a few draws end the match.

use hecs::With;

use super::contest;
use super::context::ModeContext;
use super::game_mode::GameMode;
use super::resumption::Resumption;
use crate::engine::ecs::Handle;
use crate::game::components::{DiverState, Health, Revealed};
use crate::game::content::modes::DuelConfig;
use crate::game::messages::Event;
use crate::game::state::{DuelState, EndReason, MatchPhase, MatchState, ModeState, Player, PlayerState, Winner};
use crate::game::systems::spawn_points::SpawnRules;
use crate::game::ticks;

pub struct Duel {
    config: DuelConfig,
    state: DuelState,
    /// The two players who began the duel; empty until the first countdown ends.
    duellists: Vec<Duellist>,
    /// The time left in this round. It does not run down during a pause.
    round_ticks_left: u32,
    draws: u32,
    /// Set from resuming a duel that had begun until the first tick, which finds out who has rejoined it.
    awaited: Option<AwaitedDuellists>,
}

struct AwaitedDuellists {
    has_bot: bool,
}

struct Duellist {
    serial: u32,
    is_bot: bool,
}

impl From<&Player> for Duellist {
    fn from(player: &Player) -> Self {
        Self { serial: player.serial, is_bot: player.is_bot() }
    }
}

impl GameMode for Duel {
    fn countdown_seconds(&self) -> f32 {
        self.config.countdown_seconds
    }

    fn spawn_rules(&self) -> SpawnRules {
        SpawnRules::apart(self.config.spawn_distance, 0.0)
    }

    fn state(&self) -> ModeState {
        ModeState::Duel(self.state)
    }

    /// A round that was undecided is played again from its countdown.
    fn resume(&mut self, from: &Resumption, match_state: &mut MatchState) {
        let phase = from.old.phase;
        self.state.round = from.old.mode.round().unwrap_or(1).max(1);
        let rounds_decided = u32::from(self.state.round) - u32::from(phase != MatchPhase::RoundOver);
        self.draws = from.players.iter().fold(rounds_decided, |rounds, player| rounds.saturating_sub(player.score));
        self.draws = self.draws.min(self.config.draws - 1);
        if phase == MatchPhase::RoundOver {
            let deadline = from.deadline_within(self.config.rest_seconds);
            *match_state = MatchState { phase, deadline, winner: from.old.winner, ..*match_state };
        }
        let has_begun = phase != MatchPhase::Countdown || self.state.round > 1;
        self.awaited = has_begun.then(|| AwaitedDuellists { has_bot: from.players.iter().any(|player| player.is_bot) });
    }

    fn update(&mut self, context: &mut ModeContext) {
        if let Some(awaited) = self.awaited.take() {
            self.duellists = context.players.iter().filter(|player| player.has_rejoined).map(Duellist::from).collect();
            if self.duellists.len() < 2 {
                let has_bot_left = awaited.has_bot && self.duellists.iter().all(|duellist| !duellist.is_bot);
                return if has_bot_left { self.restart(context) } else { self.forfeit(context) };
            }
        }
        let has_left = |duellist: &&Duellist| context.players.iter().all(|player| player.serial != duellist.serial);
        match (self.duellists.iter().find(has_left), context.match_state.phase) {
            (Some(Duellist { is_bot: true, .. }), _) => self.restart(context),
            (Some(_), _) => self.forfeit(context),
            (None, MatchPhase::Countdown) => self.count_down(context),
            (None, MatchPhase::Playing) => self.play_round(context),
            (None, _) if context.tick >= context.match_state.deadline => {
                self.set_up_round(context, self.state.round.saturating_add(1));
            }
            (None, _) => {}
        }
        self.state.exposed &= context.match_state.phase == MatchPhase::Playing;
    }
}

impl Duel {
    pub fn new(config: &DuelConfig) -> Self {
        Self {
            config: *config,
            state: DuelState { round: 1, exposed: false },
            duellists: Vec::new(),
            round_ticks_left: ticks(config.round_seconds),
            draws: 0,
            awaited: None,
        }
    }

    fn count_down(&mut self, context: &mut ModeContext) {
        contest::count_down(context, self.config.countdown_seconds, 2, self.round_ticks_left);
        if context.match_state.phase == MatchPhase::Playing {
            self.duellists = context.players.iter().map(Duellist::from).collect();
        }
    }

    fn play_round(&mut self, context: &mut ModeContext) {
        self.round_ticks_left = context.match_state.deadline.saturating_sub(context.tick);
        self.state.exposed = self.round_ticks_left < ticks(self.config.exposed_seconds);
        if self.round_ticks_left == 0 || context.players.iter().any(|player| player.is_down(context.world)) {
            self.end_round(context);
        } else if context.players.iter().any(Player::is_away) {
            // A pause is a countdown that waits, so play resumes with the same warning as it began.
            context.match_state.phase = MatchPhase::Countdown;
            self.count_down(context);
        } else if self.state.exposed {
            for &diver in context.world.query::<With<&Handle, &DiverState>>() {
                context.changes.hold_tag::<Revealed>(diver, 1);
            }
        }
    }

    fn end_round(&mut self, context: &mut ModeContext) {
        let health = |player: &Player| player.body.and_then(|diver| context.world.copied::<Health>(diver));
        // Health is compared in whole points, as the HUD shows it. A dead diver has 0.
        let points = |player: &Player| health(player).map_or(0, |health| health.remaining().ceil() as u32);
        let winner = contest::sole_best(context.players, points);
        match winner.and_then(|id| context.players.get_mut(id)) {
            Some(player) => player.state.score += 1,
            None => self.draws += 1,
        }
        let winner = winner.map(Winner::Player);
        context.events.push(Event::RoundEnded { winner });
        if contest::is_score_limit_reached(context) {
            context.end_match(EndReason::ScoreReached, contest::leader(context));
        } else if self.draws >= self.config.draws {
            context.end_match(EndReason::Stalemate, contest::leader(context));
        } else {
            let deadline = context.tick + ticks(self.config.rest_seconds);
            *context.match_state =
                MatchState { phase: MatchPhase::RoundOver, deadline, winner, ..*context.match_state };
        }
    }

    fn set_up_round(&mut self, context: &mut ModeContext, round: u16) {
        (self.state.round, self.round_ticks_left) = (round, ticks(self.config.round_seconds));
        let deadline = context.tick + ticks(self.config.countdown_seconds);
        *context.match_state =
            MatchState { phase: MatchPhase::Countdown, deadline, winner: None, ..*context.match_state };
        context.players.iter_mut().for_each(|player| player.state.respawn_tick = Some(context.tick));
    }

    /// Resets the match after a bot gives up its slot, so that the newcomer does not inherit the bot's score.
    fn restart(&mut self, context: &mut ModeContext) {
        *self = Self::new(&self.config);
        for Player { state, .. } in context.players.iter_mut() {
            let PlayerState { is_bot, is_away, handicap, .. } = *state;
            *state = PlayerState { is_bot, is_away, handicap, ..PlayerState::default() };
        }
        self.set_up_round(context, 1);
    }

    fn forfeit(&self, context: &mut ModeContext) {
        let has_stayed = |player: &&Player| self.duellists.iter().any(|duellist| duellist.serial == player.serial);
        let winner = context.players.iter().find(has_stayed).map(|player| Winner::Player(player.id));
        context.end_match(EndReason::Forfeit, winner);
    }
}
