//! Spawning one wave: squads that come in surges, or a boss with its escort.

use glam::Vec3;
use hecs::Satisfies;

use super::schedule::RunSchedule;
use crate::game::components::{AiState, Body, Combatant, Elite, Frame, Health, Phases, Swimmer};
use crate::game::content::modes::{SurvivalConfig, MAX_OF_A_KIND};
use crate::game::content::DifficultyScale;
use crate::game::messages::{Damage, Event, Scare};
use crate::game::modes::context::ModeContext;
use crate::game::modes::resumption::Resumption;
use crate::game::modes::squads::{self, SquadMembers, SquadSpawn};
use crate::game::state::SurvivalState;
use crate::game::systems::machines::MachineGrade;
use crate::game::ticks;

/// With no machine alive, the next squad spawns within this many seconds.
const IDLE_SECONDS: f32 = 2.5;
/// A boss's landing scatters the fish this many metres around.
const LANDING_REACH: f32 = 9.0;
/// However many divers there are, `squad_size` and `max_alive` are multiplied by no more than this.
const MAX_SQUAD_SCALE: f32 = 2.0;

/// Tracks which machines of a wave have yet to spawn, and when the next squad is due.
#[derive(Default)]
pub struct WaveSpawner {
    groups: Vec<WaveGroup>,
    /// Multiplies `squad_size` and `max_alive`, for the number of divers.
    squad_scale: f32,
    squads_spawned: u16,
    next_squad_tick: u32,
    has_boss_landed: bool,
}

/// The machines of one kind and one grade in a wave.
struct WaveGroup {
    blueprint: String,
    is_boss: bool,
    grade: MachineGrade,
    count: u16,
    spawned: u16,
    /// Holds back an elite, which is alone in its group, until this share of the other groups has spawned.
    arrival: f32,
}

impl WaveGroup {
    fn share_spawned(&self) -> f32 {
        (f32::from(self.spawned) / f32::from(self.count.max(1))).max(self.arrival)
    }

    fn members(&self, count: u16) -> SquadMembers<'_> {
        SquadMembers { blueprint: &self.blueprint, count, grade: self.grade }
    }
}

impl WaveSpawner {
    /// Prepares wave `number`, scaled for the difficulty and so many `divers`. Its first squad is due at once.
    pub fn new(number: u16, divers: usize, schedule: RunSchedule, difficulty: DifficultyScale) -> Self {
        let RunSchedule { config, content, .. } = schedule;
        let endless = usize::from(number).saturating_sub(config.waves.len()) as f32;
        let team_scale = 1.0 + config.growth_per_diver * divers.saturating_sub(1) as f32;
        let scale = (1.0 + config.endless_growth * endless) * team_scale * difficulty.numbers;
        let boss_health_scale = scale * (1.0 + config.boss_growth * schedule.bosses_before(number) as f32);
        let toughness = 1.0 + config.endless_toughness * f32::from(schedule.repeats_before(number));
        let group = |(blueprint, count): (&str, f32)| {
            let is_boss = squads::is_boss(content, blueprint);
            let health_scale = if is_boss { boss_health_scale } else { toughness };
            let count = if schedule.has_fixed_count(blueprint) { count } else { count * scale };
            let (count, grade) = (
                count.round().clamp(1.0, MAX_OF_A_KIND) as u16,
                MachineGrade { health_scale, ..MachineGrade::default() },
            );
            WaveGroup { blueprint: blueprint.to_owned(), is_boss, grade, count, spawned: 0, arrival: 0.0 }
        };
        let groups = schedule.machines(number).into_iter().map(group).collect();
        let mut wave = Self { groups, squad_scale: team_scale.min(MAX_SQUAD_SCALE), ..Self::default() };
        wave.promote_elites(number, schedule, team_scale * difficulty.numbers);
        wave
    }

    /// Moves each of the wave's elites out of its kind's group, while that has any left.
    fn promote_elites(&mut self, number: u16, schedule: RunSchedule, scale: f32) -> Option<()> {
        let config = schedule.config.elites.as_ref()?;
        let charge = schedule.content.blueprints.named(&config.charge)?.id;
        for planned in schedule.elites(number, scale) {
            let is_source = |group: &WaveGroup| group.blueprint == planned.blueprint && group.grade.elite.is_none();
            let Some(index) = self.groups.iter().position(is_source) else { continue };
            let health_scale = self.groups[index].grade.health_scale * config.toughness;
            let elite = Some(Elite { twist: planned.twist, shield: 0.0, charge });
            let grade = MachineGrade { health_scale, bounty_scale: config.reward, elite };
            let blueprint = planned.blueprint.to_owned();
            self.groups.push(WaveGroup {
                blueprint,
                is_boss: false,
                grade,
                count: 1,
                spawned: 0,
                arrival: planned.arrival,
            });
            self.groups[index].count -= 1;
            self.groups.retain(|group| group.count > 0);
        }
        Some(())
    }

    /// Prepares the last `machines_left` of wave `number`. A boss is the last to die, so it is among them.
    pub fn resume(number: u16, machines_left: u16, schedule: RunSchedule, from: &Resumption) -> Self {
        let for_team = |divers| Self::new(number, divers, schedule, from.scale);
        let most = *from.old.properties().players.end();
        let present = from.players.iter().filter(|player| !player.is_away).count().min(most);
        // The wave was sized for those who began it, and some of them may have gone since.
        let large_enough = (present..most).map(for_team).find(|wave| wave.unspawned() >= machines_left);
        let mut wave = large_enough.unwrap_or_else(|| for_team(most));
        while wave.unspawned() > machines_left {
            let unfinished = wave.groups.iter_mut().filter(|group| group.spawned < group.count);
            let order = |a: &&mut WaveGroup, b: &&mut WaveGroup| {
                a.is_boss.cmp(&b.is_boss).then(a.share_spawned().total_cmp(&b.share_spawned()))
            };
            let Some(group) = unfinished.min_by(order) else { break };
            group.spawned += 1;
        }
        wave
    }

    pub fn has_boss(&self) -> bool {
        self.groups.iter().any(|group| group.is_boss)
    }

    pub fn unspawned(&self) -> u16 {
        self.groups.iter().fold(0, |sum, group| sum.saturating_add(group.count - group.spawned))
    }

    /// Spawns whatever is due in this tick.
    pub fn update(&mut self, config: &SurvivalConfig, state: &mut SurvivalState, context: &mut ModeContext) {
        // Machines are placed by their distance from the divers, who in a resumed wave have yet to appear.
        if context.sets.divers.members().is_empty() {
            return;
        }
        if self.groups.iter().any(|group| group.is_boss && group.spawned < group.count) {
            return self.spawn_bosses(config, state, context);
        }
        // A third of a boss's escort comes in each of its phases.
        let share_due = match self.has_boss().then(|| self.track_bosses(context)) {
            Some(None) => return self.destroy_escort(state, context),
            Some(Some(phase)) => f32::from(phase + 1) / 3.0,
            None => 1.0,
        };
        let alive = context.sets.machines.members().len();
        if alive == 0 {
            self.next_squad_tick = self.next_squad_tick.min(context.tick + ticks(IDLE_SECONDS));
        }
        let has_room = (alive as f32) < f32::from(config.max_alive) * self.squad_scale;
        let is_any_due = self.groups.iter().any(|group| group.share_spawned() < share_due);
        if context.tick >= self.next_squad_tick && has_room && is_any_due {
            self.spawn_squad(share_due, config, state, context);
        }
    }

    /// Spawns the bosses without their escort, where a diver is looking.
    fn spawn_bosses(&mut self, config: &SurvivalConfig, state: &SurvivalState, context: &mut ModeContext) {
        let spawn = SquadSpawn { in_view: true, ..self.squad_spawn(config, state) };
        for group in self.groups.iter_mut().filter(|group| group.is_boss) {
            squads::spawn(context, &[group.members(group.count - group.spawned)], spawn);
            group.spawned = group.count;
        }
        self.next_squad_tick = context.tick + ticks(config.squad_seconds + config.lull_seconds);
    }

    /// Makes a blast and a scare when a walking boss first lands. Returns the latest phase among living bosses, or `None` if
    /// all are dead.
    fn track_bosses(&mut self, context: &mut ModeContext) -> Option<u8> {
        let mut furthest = None;
        for &machine in context.sets.machines.members() {
            let Some((_, ai, body, swims)) =
                context.world.query_one::<(&Phases, &AiState, &Body, Satisfies<&Swimmer>)>(machine)
            else {
                continue;
            };
            furthest = furthest.max(Some(ai.phase()));
            if body.grounded && !swims && !std::mem::replace(&mut self.has_boss_landed, true) {
                context.events.push(Event::Blasted { at: body.position, radius: LANDING_REACH });
                context.signals.send(Scare::burst(body.position + Vec3::Y, LANDING_REACH));
            }
        }
        furthest
    }

    /// Kills the remaining machines and cancels those yet to spawn, once the boss is dead.
    fn destroy_escort(&mut self, state: &mut SurvivalState, context: &mut ModeContext) {
        state.machines_left = state.machines_left.saturating_sub(self.unspawned());
        self.groups.iter_mut().for_each(|group| group.spawned = group.count);
        for &machine in context.sets.machines.members() {
            let itself = (machine, Combatant::of(context.world, machine));
            let Some((health, body, frame)) = context.world.query_one::<(&Health, &Body, &Frame)>(machine) else {
                continue;
            };
            context.signals.send(Damage::new(itself, machine, health.points, body.position, body.chest(frame)));
        }
    }

    /// Spawns a mix of the kinds that are due, so that a scout has a squad to call.
    fn spawn_squad(
        &mut self,
        share_due: f32,
        config: &SurvivalConfig,
        state: &SurvivalState,
        context: &mut ModeContext,
    ) {
        let spawned_before = Vec::from_iter(self.groups.iter().map(|group| group.spawned));
        for _ in 0..(f32::from(config.squad_size) * self.squad_scale).round() as u16 {
            let due = self.groups.iter_mut().filter(|group| group.share_spawned() < share_due);
            if let Some(group) = due.min_by(|a, b| a.share_spawned().total_cmp(&b.share_spawned())) {
                group.spawned += 1;
            }
        }
        self.squads_spawned = self.squads_spawned.saturating_add(1);
        let lull = config.lull_seconds * f32::from(self.squads_spawned.is_multiple_of(config.surge_squads));
        self.next_squad_tick = context.tick + ticks(config.squad_seconds + lull);
        let kinds = self.groups.iter().zip(spawned_before).map(|(group, before)| group.members(group.spawned - before));
        squads::spawn(context, &Vec::from_iter(kinds.filter(|kind| kind.count > 0)), self.squad_spawn(config, state));
    }

    fn squad_spawn(&self, config: &SurvivalConfig, state: &SurvivalState) -> SquadSpawn {
        SquadSpawn {
            distance: config.spawn_distance,
            drop_height: config.drop_height,
            // The player should see a new kind of machine before it attacks.
            in_view: state.wave <= config.waves_in_view
                || (self.squads_spawned == 1 && state.featured_machine.is_some()),
        }
    }
}
