//! Duel: one against one, with one life a round.
//!
//! Hiding cannot draw it out. Late in a round both divers are exposed, at its end the healthier one wins, and a few
//! draws end the match.

use nanoserde::DeRon;

use super::{contest, Ending, Limits, Phase, Standing};
use crate::engine::content::{Limit, Record};
use crate::game::diver::Revealed;
use crate::game::events::Event;
use crate::game::health::Health;
use crate::game::players::{Player, Tally};
use crate::game::{ticks, Game};

/// The rules of a duel.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct DuelPlan {
    /// The rounds that win.
    pub score: u32,
    /// This many drawn rounds end the match as it stands.
    pub draws: u32,
    /// The longest that a round lasts.
    pub round_seconds: f32,
    /// For the last part of that, fish hide neither diver.
    pub exposed_seconds: f32,
    /// Before each round, and after a pause.
    pub countdown_seconds: f32,
    /// From the end of a round to the next countdown.
    pub rest_seconds: f32,
    /// The divers start about this many metres apart.
    pub spawn_distance: f32,
}

impl Record for DuelPlan {
    const LIMITS: &'static [Limit] = &[
        ("score", 1.0..=Limits::MAX_SCORE as f64),
        ("draws", 1.0..=100.0),
        ("round_seconds", 1.0..=3_600.0),
        ("exposed_seconds", 0.0..=3_600.0),
        ("countdown_seconds", 0.0..=60.0),
        ("rest_seconds", 0.0..=60.0),
        ("spawn_distance", 0.0..=200.0),
    ];
}

pub struct Duel {
    plan: DuelPlan,
    /// The two who began it; empty until the first countdown ends.
    duellists: Vec<Duellist>,
    /// What is left of this round's time. It stands still in a pause.
    round_ticks: u32,
    draws: u32,
}

struct Duellist {
    serial: u32,
    is_bot: bool,
}

impl Duel {
    pub fn begin(plan: &DuelPlan) -> Self {
        Self { plan: *plan, duellists: Vec::new(), round_ticks: ticks(plan.round_seconds), draws: 0 }
    }

    pub fn rule(&mut self, game: &mut Game) {
        let has_left = |duellist: &&Duellist| game.players.iter().all(|player| player.serial != duellist.serial);
        match (self.duellists.iter().find(has_left), game.standing.phase) {
            (Some(Duellist { is_bot: true, .. }), _) => self.start_over(game),
            (Some(_), _) => self.forfeit(game),
            (None, Phase::Resting) => self.count_down(game),
            (None, Phase::Fighting) => self.fight(game),
            (None, _) if game.tick >= game.standing.deadline => {
                self.set_up_round(game, game.standing.round.saturating_add(1));
            }
            (None, _) => {}
        }
    }

    fn count_down(&mut self, game: &mut Game) {
        contest::count_down(game, self.plan.countdown_seconds, 2, self.round_ticks);
        if game.standing.phase == Phase::Fighting {
            let duellist = |player: &Player| Duellist { serial: player.serial, is_bot: player.is_bot() };
            self.duellists = game.players.iter().map(duellist).collect();
        }
    }

    fn fight(&mut self, game: &mut Game) {
        self.round_ticks = game.standing.deadline.saturating_sub(game.tick);
        game.standing.exposed = self.round_ticks < ticks(self.plan.exposed_seconds);
        if self.round_ticks == 0 || game.players.iter().any(|player| player.is_down(&game.world)) {
            self.end_round(game);
        } else if game.players.iter().any(Player::is_away) {
            // A pause is a countdown that waits, so play resumes with the same warning as it began.
            (game.standing.phase, game.standing.exposed) = (Phase::Resting, false);
            self.count_down(game);
        } else if game.standing.exposed {
            game.sets.divers.members().iter().for_each(|&diver| game.changes.hold::<Revealed>(diver, 1));
        }
    }

    fn end_round(&mut self, game: &mut Game) {
        let health = |player: &Player| player.body.and_then(|diver| game.world.copied::<Health>(diver));
        // In whole points, as the players see them. The dead have none.
        let points = |player: &Player| health(player).map_or(0, |health| health.left().ceil() as u32);
        let winner = contest::sole_best(&game.players, points);
        match winner.and_then(|id| game.players.get_mut(id)) {
            Some(player) => player.tally.score += 1,
            None => self.draws += 1,
        }
        game.events.push(Event::RoundEnded { winner });
        if contest::is_won(game) {
            super::end(game, Ending::ScoreReached, winner);
        } else if self.draws >= self.plan.draws {
            super::end(game, Ending::Stalemate, contest::leader(&game.players));
        } else {
            let deadline = game.tick + ticks(self.plan.rest_seconds);
            game.standing = Standing { phase: Phase::RoundOver, deadline, winner, exposed: false, ..game.standing };
        }
    }

    fn set_up_round(&mut self, game: &mut Game, round: u16) {
        self.round_ticks = ticks(self.plan.round_seconds);
        let deadline = game.tick + ticks(self.plan.countdown_seconds);
        game.standing =
            Standing { phase: Phase::Resting, deadline, round, winner: None, exposed: false, ..game.standing };
        game.players.iter_mut().for_each(|player| player.tally.returns_at = Some(game.tick));
    }

    /// A bot has given up its place, and whoever takes it must not inherit a deficit.
    fn start_over(&mut self, game: &mut Game) {
        *self = Self::begin(&self.plan);
        for Player { tally, .. } in game.players.iter_mut() {
            *tally = Tally { is_bot: tally.is_bot, is_away: tally.is_away, ..Tally::default() };
        }
        self.set_up_round(game, 1);
    }

    fn forfeit(&self, game: &mut Game) {
        let has_stayed = |player: &&Player| self.duellists.iter().any(|duellist| duellist.serial == player.serial);
        let winner = game.players.iter().find(has_stayed).map(|player| player.id);
        super::end(game, Ending::Forfeit, winner);
    }
}
