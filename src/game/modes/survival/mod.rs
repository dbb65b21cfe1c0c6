//! Survival: waves of enemy machines attack until every diver is down. Between waves, each diver picks an upgrade.

mod checkpoint;
mod schedule;
mod sonar;
mod supplies;
mod tutorial;
mod upgrade_offers;
mod wave;
mod wave_events;

pub use checkpoint::Checkpoint;
pub use schedule::RunSchedule;

use sonar::Sonar;
use supplies::restore_divers;
use tutorial::Tutorial;
use wave::WaveSpawner;
use wave_events::{swell_schools, WaveEventRunner};

use super::context::ModeContext;
use super::game_mode::GameMode;
use super::resumption::Resumption;
use super::revival::Revival;
use super::squads;
use crate::engine::random::mix_bits;
use crate::game::components::{DiverState, Health};
use crate::game::content::modes::{for_wave, SurvivalConfig};
use crate::game::content::Content;
use crate::game::messages::Event;
use crate::game::state::{EndReason, MatchPhase, MatchState, ModeState, Player, Players, SurvivalState, TutorialStep};
use crate::game::systems::spawn_points::SpawnRules;
use crate::game::ticks;

pub struct Survival {
    config: SurvivalConfig,
    revival: Option<Revival>,
    /// The replicated state, but for the tutorial's part.
    state: SurvivalState,
    /// The tutorial, while it lasts.
    tutorial: Option<Tutorial>,
    spawner: WaveSpawner,
    wave_event: Option<WaveEventRunner>,
    /// Whether the rest has been lengthened for someone to pick an upgrade.
    is_waiting_for_picks: bool,
    sonar: Sonar,
    /// The last wave whose featured machine a rest has worked out.
    announced_wave: u16,
    /// Whether this wave began under another server.
    is_wave_resumed: bool,
}

impl GameMode for Survival {
    fn countdown_seconds(&self) -> f32 {
        self.config.first_rest_seconds
    }

    fn spawn_rules(&self) -> SpawnRules {
        SpawnRules { shield_seconds: self.config.shield_seconds, ..SpawnRules::default() }
    }

    fn state(&self) -> ModeState {
        ModeState::Survival(SurvivalState { tutorial: self.tutorial.as_ref().map(Tutorial::state), ..self.state })
    }

    /// A rest keeps its clock, though whoever is owed an upgrade gets new cards and the time to read them.
    fn resume(&mut self, from: &Resumption, match_state: &mut MatchState) {
        let SurvivalState { wave, machines_left, seed, event, swell_percent, .. } =
            from.old.mode.survival().copied().unwrap_or_default();
        (self.state.wave, self.state.seed, self.state.swell_percent) = (wave, seed, swell_percent.min(100));
        if from.old.phase == MatchPhase::Countdown || wave == 0 {
            let longest_rest = self.config.rest_seconds + self.config.choice_seconds.unwrap_or(0.0);
            match_state.deadline = from.deadline_within(longest_rest.max(self.config.first_rest_seconds));
            self.state.featured_machine = self.schedule(from.content).featured_machine(wave.saturating_add(1));
        } else {
            self.spawner = WaveSpawner::resume(wave, machines_left, self.schedule(from.content), from);
            self.wave_event = self
                .schedule(from.content)
                .event(wave)
                .map(|it| WaveEventRunner::resume(it, from.tick, event.is_some()));
            self.state.event = event.filter(|_| self.wave_event.is_some());
            (self.sonar, self.is_wave_resumed) = (Sonar::new(from.tick), true);
            self.state.machines_left = self.spawner.unspawned();
            self.state.featured_machine = self.schedule(from.content).featured_machine(wave);
            (match_state.phase, match_state.deadline) = (MatchPhase::Playing, 0);
        }
    }

    fn update(&mut self, context: &mut ModeContext) {
        if let Some(tutorial) = self.tutorial.take() {
            context.match_state.deadline = context.tick + ticks(self.config.rest_seconds);
            self.tutorial = tutorial.update(&self.config, context);
            return;
        }
        let fallen_machines = context.sets.machines.left().len() as u16;
        self.state.machines_left = self.state.machines_left.saturating_sub(fallen_machines);
        let is_about_to_spawn =
            |player: &Player| !player.is_away() && (player.body.is_none() || player.state.respawn_tick.is_some());
        let is_nobody_alive =
            context.sets.divers.members().is_empty() && !context.players.iter().any(is_about_to_spawn);
        context.match_state.paused = is_nobody_alive && should_wait_for_absent_player(context.players);
        if let Some(revival) = &mut self.revival {
            revival.update(context);
        }
        swell_schools(self.wave_event.as_ref(), &mut self.state, context.tick);
        match context.match_state.phase {
            MatchPhase::Playing if self.state.machines_left == 0 => self.clear_wave(context),
            MatchPhase::Countdown if context.match_state.paused => context.match_state.deadline += 1,
            _ if context.match_state.paused => {}
            MatchPhase::Playing if is_nobody_alive => context.end_match(EndReason::AllDown, None),
            MatchPhase::Playing => self.fight(context),
            // A late blast or the shark can kill between waves.
            _ if is_nobody_alive
                && self.has_begun(context)
                && context.players.iter().any(|it| it.is_down(context.world)) =>
            {
                context.end_match(EndReason::AllDown, None)
            }
            _ if context.tick >= context.match_state.deadline && !is_nobody_alive => self.begin_wave(context),
            _ => self.rest(context),
        }
    }

    fn begin_tutorial(&mut self) {
        self.tutorial = Some(Tutorial::at(TutorialStep::Hide));
    }

    fn skip_waves(&mut self, cleared: u16) -> bool {
        self.state.wave = cleared;
        true
    }
}

impl Survival {
    pub fn new(config: &SurvivalConfig, seed: u64) -> Self {
        let (last_wave, seed) = (config.waves.len() as u16, mix_bits(seed) as u32);
        Self {
            config: config.clone(),
            revival: config.revival.map(Revival::new),
            state: SurvivalState { last_wave, seed, ..SurvivalState::default() },
            tutorial: None,
            spawner: WaveSpawner::default(),
            wave_event: None,
            is_waiting_for_picks: false,
            sonar: Sonar::default(),
            announced_wave: 0,
            is_wave_resumed: false,
        }
    }

    fn schedule<'a>(&'a self, content: &'a Content) -> RunSchedule<'a> {
        RunSchedule { config: &self.config, content, seed: self.state.seed }
    }

    /// Whether the first wave has come, or is overdue.
    fn has_begun(&self, context: &ModeContext) -> bool {
        self.state.wave > 0 || context.tick >= context.match_state.deadline
    }

    /// Announces the next wave, and gives whoever is owed an upgrade the time to pick one.
    fn rest(&mut self, context: &mut ModeContext) {
        let next_wave = self.state.wave.saturating_add(1);
        if std::mem::replace(&mut self.announced_wave, next_wave) != next_wave {
            self.state.featured_machine = self.schedule(context.content).featured_machine(next_wave);
        }
        let Some(choice_seconds) = self.config.choice_seconds else { return };
        let usual_end = context.tick + ticks(self.config.rest_seconds);
        if !upgrade_offers::offer_upgrades(context, self.state.wave.into(), self.state.seed) {
            context.match_state.deadline =
                context.match_state.deadline.min(if self.is_waiting_for_picks { usual_end } else { u32::MAX });
        } else if !std::mem::replace(&mut self.is_waiting_for_picks, true) {
            context.match_state.deadline = usual_end + ticks(choice_seconds);
        }
    }

    fn begin_wave(&mut self, context: &mut ModeContext) {
        let wave = self.state.wave.saturating_add(1);
        let divers = context.players.present_count();
        self.spawner = WaveSpawner::new(wave, divers, self.schedule(context.content), context.difficulty_scale());
        self.wave_event = self.schedule(context.content).event(wave).map(|it| WaveEventRunner::new(it, context.tick));
        (self.sonar, self.is_waiting_for_picks, self.is_wave_resumed) = (Sonar::new(context.tick), false, false);
        self.state.wave = wave;
        self.pace_attacks(context);
        self.state.machines_left = self.spawner.unspawned();
        self.state.featured_machine = self.schedule(context.content).featured_machine(wave);
        (context.match_state.phase, context.match_state.deadline) = (MatchPhase::Playing, 0);
        context.events.push(Event::WaveBegan { wave });
    }

    /// Sets how often and how hard the machines of this wave attack.
    fn pace_attacks(&self, context: &mut ModeContext) {
        if let Some(gap) = for_wave(&self.config.attack_gaps, self.state.wave) {
            context.attacks.gap_seconds = gap * context.difficulty_scale().attack_gaps;
        }
        let endless_waves = usize::from(self.state.wave).saturating_sub(self.config.waves.len());
        let fury = for_wave(&self.config.fury, self.state.wave).unwrap_or(1.0);
        context.attacks.damage_scale = fury + self.config.endless_fury * endless_waves as f32;
    }

    fn fight(&mut self, context: &mut ModeContext) {
        if self.is_wave_resumed {
            self.pace_attacks(context);
        }
        squads::give_search_targets(context);
        self.spawner.update(&self.config, &mut self.state, context);
        if let Some(event) = &mut self.wave_event {
            event.update(&mut self.state, context);
        }
        self.state.straggler = self.sonar.update(self.config.sonar_seconds, context);
    }

    /// Scores the wave, and respawns fallen divers. After a boss, living divers are fully healed and restocked too.
    fn clear_wave(&mut self, context: &mut ModeContext) {
        let (wave, scale) = (self.state.wave, context.difficulty_scale());
        let (bonus, deadline) = (
            scale.scale_score(self.config.wave_bonus * u32::from(wave)),
            context.tick + ticks(self.config.rest_seconds),
        );
        *context.match_state = MatchState { phase: MatchPhase::Countdown, deadline, ..*context.match_state };
        self.state = SurvivalState { featured_machine: None, event: None, straggler: None, ..self.state };
        self.wave_event = None;
        context.events.push(Event::WaveCleared { wave, bonus, restored: self.spawner.has_boss() });
        context.players.forget_fallen_leavers();
        for player in context.players.iter_mut() {
            let has_yet_to_arrive = self.is_wave_resumed && player.body.is_none() && player.stored_diver.is_none();
            if !player.is_away() || has_yet_to_arrive {
                player.state.score = player.state.score.saturating_add(bonus);
            }
            if player.is_down(context.world) {
                player.state.respawn_tick = Some(context.tick);
            }
        }
        if self.spawner.has_boss() {
            restore_divers(context.world);
        }
        context
            .world
            .query::<(&mut Health, &DiverState)>()
            .for_each(|(health, _)| health.heal(health.points * scale.recovery));
    }
}

/// Whether the match pauses for a living diver who is away while all others are down. It does so only if those others
/// are bots.
fn should_wait_for_absent_player(players: &Players) -> bool {
    let has_life = |player: &Player| player.stored_diver.is_some() || player.state.respawn_tick.is_some();
    players.iter().any(has_life) && players.iter().all(|player| player.is_away() || player.is_bot())
}
