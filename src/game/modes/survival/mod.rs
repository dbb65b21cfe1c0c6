//! Survival: waves of enemy machines attack until every diver is down. Between waves, each diver picks an upgrade.

mod checkpoint;
mod config;
mod tutorial;
mod wave;

pub use checkpoint::Checkpoint;
pub use config::SurvivalConfig;
use tutorial::Tutorial;
pub use tutorial::{TutorialConfig, TutorialStep};
use wave::WaveSpawner;

use super::revival::Revival;
use super::{squads, EndReason, MatchPhase, MatchState};
use crate::game::diver::DiverState;
use crate::game::events::Event;
use crate::game::health::Health;
use crate::game::machines::{Blackboard, Mood};
use crate::game::players::{Player, Players};
use crate::game::upgrades::{self, DiverStats};
use crate::game::{ticks, Game};

pub struct Survival {
    config: SurvivalConfig,
    revival: Option<Revival>,
    tutorial: Tutorial,
    spawner: WaveSpawner,
    /// Whether the rest has been lengthened for someone to pick an upgrade.
    is_waiting_for_picks: bool,
    /// The last tick at which a machine was hunting, or the sonar sounded.
    last_contact_tick: u32,
}

impl Survival {
    pub fn new(config: &SurvivalConfig) -> Self {
        Self {
            config: config.clone(),
            revival: config.revival.map(Revival::new),
            tutorial: Tutorial::default(),
            spawner: WaveSpawner::default(),
            is_waiting_for_picks: false,
            last_contact_tick: 0,
        }
    }

    pub fn update(&mut self, game: &mut Game) {
        if game.match_state.task.is_some() {
            game.match_state.deadline = game.tick + ticks(self.config.rest_seconds);
            return self.tutorial.update(&self.config, game);
        }
        let fallen_machines = game.sets.machines.left().len() as u16;
        game.match_state.machines_left = game.match_state.machines_left.saturating_sub(fallen_machines);
        let is_about_to_spawn =
            |player: &Player| !player.is_away() && (player.body.is_none() || player.state.respawn_tick.is_some());
        let is_nobody_alive = game.sets.divers.members().is_empty() && !game.players.iter().any(is_about_to_spawn);
        game.match_state.paused = is_nobody_alive && should_wait_for_absent_player(&game.players);
        if let Some(revival) = &mut self.revival {
            revival.update(game);
        }
        match game.match_state.phase {
            MatchPhase::Playing if game.match_state.machines_left == 0 => self.clear_wave(game),
            MatchPhase::Countdown if game.match_state.paused => game.match_state.deadline += 1,
            _ if game.match_state.paused => {}
            MatchPhase::Playing if is_nobody_alive => super::end_match(game, EndReason::AllDown, None),
            MatchPhase::Playing => self.fight(game),
            _ if game.tick >= game.match_state.deadline && !is_nobody_alive => self.begin_wave(game),
            _ => self.rest(game),
        }
    }

    /// Announces the next wave, and gives whoever is owed an upgrade the time to pick one.
    fn rest(&mut self, game: &mut Game) {
        game.match_state.featured_machine =
            self.config.featured_machine(game.match_state.wave.saturating_add(1), &game.content);
        let Some(choice_seconds) = self.config.choice_seconds else { return };
        let usual_end = game.tick + ticks(self.config.rest_seconds);
        if !upgrades::offer_upgrades(game, game.match_state.wave.into()) {
            game.match_state.deadline =
                game.match_state.deadline.min(if self.is_waiting_for_picks { usual_end } else { u32::MAX });
        } else if !std::mem::replace(&mut self.is_waiting_for_picks, true) {
            game.match_state.deadline = usual_end + ticks(choice_seconds);
        }
    }

    fn begin_wave(&mut self, game: &mut Game) {
        let wave = game.match_state.wave.saturating_add(1);
        (self.spawner, self.last_contact_tick) = (WaveSpawner::new(wave, &self.config, game), game.tick);
        self.is_waiting_for_picks = false;
        if let Some(&gap) = self.config.attack_gaps.iter().take(wave.into()).next_back() {
            game.sieges.gap_seconds = gap * game.difficulty_scale().attack_gaps;
        }
        let endless_waves = usize::from(wave).saturating_sub(self.config.waves.len());
        game.machine_damage_scale = 1.0 + self.config.endless_fury * endless_waves as f32;
        let (machines_left, featured_machine) =
            (self.spawner.unspawned(), self.config.featured_machine(wave, &game.content));
        game.match_state = MatchState {
            phase: MatchPhase::Playing,
            wave,
            machines_left,
            featured_machine,
            deadline: 0,
            ..game.match_state
        };
        game.events.push(Event::WaveBegan { wave });
    }

    fn fight(&mut self, game: &mut Game) {
        squads::give_search_targets(game);
        self.spawner.update(&self.config, game);
        if game.world.query::<&Blackboard>().any(|board| board.mood() == Mood::Hunting) {
            self.last_contact_tick = game.tick;
        } else if game.tick >= self.last_contact_tick + ticks(self.config.sonar_seconds) {
            self.last_contact_tick = game.tick;
            let place = squads::sonar_position(game);
            game.alert_machines(place);
            game.events.push(Event::Sonar);
        }
    }

    /// Scores the wave, and respawns fallen divers. After a boss, living divers are fully healed and restocked too.
    fn clear_wave(&mut self, game: &mut Game) {
        let (wave, scale) = (game.match_state.wave, game.difficulty_scale());
        let (bonus, deadline) =
            (scale.scale_score(self.config.wave_bonus * u32::from(wave)), game.tick + ticks(self.config.rest_seconds));
        game.match_state =
            MatchState { phase: MatchPhase::Countdown, deadline, featured_machine: None, ..game.match_state };
        game.events.push(Event::WaveCleared { wave, bonus, restored: self.spawner.has_boss() });
        for player in game.players.iter_mut() {
            if !player.is_away() {
                player.state.score = player.state.score.saturating_add(bonus);
            }
            if player.is_down(&game.world) {
                player.state.respawn_tick = Some(game.tick);
            }
        }
        if self.spawner.has_boss() {
            restore_divers(game);
        }
        game.world
            .query::<(&mut Health, &DiverState)>()
            .for_each(|(health, _)| health.heal(health.points * scale.recovery));
    }
}

/// Heals and restocks every living diver.
fn restore_divers(game: &mut Game) {
    for (health, state, stats) in game.world.query::<(&mut Health, &mut DiverState, &DiverStats)>() {
        health.heal(health.points);
        state.restock(stats);
    }
}

/// Whether the match pauses for a living diver who is away while all others are down. It does so only if those others
/// are bots.
fn should_wait_for_absent_player(players: &Players) -> bool {
    let has_life = |player: &Player| player.stored_diver.is_some() || player.state.respawn_tick.is_some();
    players.iter().any(has_life) && players.iter().all(|player| player.is_away() || player.is_bot())
}
