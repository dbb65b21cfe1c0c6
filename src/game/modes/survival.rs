//! Survival: waves of machines sink in, squad by squad, until every diver is down.

use nanoserde::DeRon;

use super::revival::{Revival, RevivalPlan};
use super::squads::{self, Entrance};
use super::{Ending, Phase, Standing};
use crate::engine::content::{Limit, Record};
use crate::game::events::Event;
use crate::game::machines::{Blackboard, Mood};
use crate::game::players::{Player, Players};
use crate::game::{ticks, Game};

/// The most machines of one kind in a wave, however far the endless waves have grown.
const MAX_OF_A_KIND: f32 = 500.0;

/// The rules of survival. Distances are in metres.
#[derive(Clone, Debug, DeRon)]
pub struct SurvivalPlan {
    /// Before the first wave.
    pub first_rest_seconds: f32,
    /// Between waves.
    pub rest_seconds: f32,
    /// For each wave, blueprints and how many of each. After the last, that one repeats and grows.
    pub waves: Vec<Vec<(String, u16)>>,
    /// The share by which each endless wave is larger than the last listed one.
    pub endless_growth: f32,
    /// The share of a wave that each diver after the first adds.
    pub growth_per_diver: f32,
    /// For each wave, the least seconds between two attacks on one diver. The last serves for all later waves.
    #[nserde(default)]
    pub attack_gaps: Vec<f32>,
    /// This many of the first waves sink in where a diver is looking.
    #[nserde(default)]
    pub waves_in_view: u16,
    /// The most machines that sink in together.
    pub squad_size: u16,
    /// Between squads.
    pub squad_seconds: f32,
    /// No squad comes while this many machines live.
    pub max_alive: u16,
    /// Squads use the spawn points that are nearest to being this far from the divers.
    pub spawn_distance: f32,
    /// How far above the floor they appear.
    pub drop_height: f32,
    /// After this long without a machine hunting, the sonar tells them roughly where a diver is.
    pub sonar_seconds: f32,
    /// Each diver's score for clearing a wave, times its number.
    pub wave_bonus: u32,
    /// How long nothing hurts a diver who has just appeared or been revived, unless they fire.
    #[nserde(default)]
    pub shield_seconds: f32,
    /// How mates bring back a fallen diver. Without it, the fallen wait for the wave to end.
    pub revival: Option<RevivalPlan>,
}

impl Record for SurvivalPlan {
    const LIMITS: &'static [Limit] = &[
        ("first_rest_seconds", 0.0..=3_600.0),
        ("rest_seconds", 0.0..=3_600.0),
        ("waves", 1.0..=MAX_OF_A_KIND as f64),
        ("endless_growth", 0.0..=10.0),
        ("growth_per_diver", 0.0..=10.0),
        ("attack_gaps", 0.0..=60.0),
        ("squad_size", 1.0..=50.0),
        ("squad_seconds", 0.0..=600.0),
        ("max_alive", 1.0..=200.0),
        ("spawn_distance", 0.0..=200.0),
        ("drop_height", 0.0..=40.0),
        ("sonar_seconds", 1.0..=3_600.0),
        ("wave_bonus", 0.0..=10_000.0),
        ("shield_seconds", 0.0..=60.0),
        ("seconds", 0.1..=600.0),
        ("reach", 0.5..=200.0),
        ("health", 0.01..=1.0),
        ("bonus", 0.0..=10_000.0),
    ];
}

pub struct Survival {
    plan: SurvivalPlan,
    revival: Option<Revival>,
    /// The machines of this wave.
    waiting: Vec<Batch>,
    /// How many times larger than listed the wave is.
    scale: f32,
    next_squad_tick: u32,
    /// The last tick at which a machine hunted, or the sonar sounded.
    contact_tick: u32,
}

/// The machines of one kind in a wave.
struct Batch {
    blueprint: String,
    count: u16,
    sent: u16,
}

impl Batch {
    fn share_sent(&self) -> f32 {
        f32::from(self.sent) / f32::from(self.count)
    }
}

impl Survival {
    pub fn begin(plan: &SurvivalPlan) -> Self {
        let revival = plan.revival.map(Revival::new);
        Self { plan: plan.clone(), revival, waiting: Vec::new(), scale: 1.0, next_squad_tick: 0, contact_tick: 0 }
    }

    pub fn rule(&mut self, game: &mut Game) {
        let fallen_machines = game.sets.machines.left().len() as u16;
        game.standing.machines_left = game.standing.machines_left.saturating_sub(fallen_machines);
        let is_arriving =
            |player: &Player| !player.is_away() && (player.body.is_none() || player.tally.returns_at.is_some());
        let is_deserted = game.sets.divers.members().is_empty() && !game.players.iter().any(is_arriving);
        game.standing.paused = is_deserted && is_worth_waiting(&game.players);
        if let Some(revival) = &mut self.revival {
            revival.work(game);
        }
        match game.standing.phase {
            Phase::Fighting if game.standing.machines_left == 0 => self.clear_wave(game),
            Phase::Resting if game.standing.paused => game.standing.deadline += 1,
            _ if game.standing.paused => {}
            Phase::Fighting if is_deserted => super::end(game, Ending::AllDown, None),
            Phase::Fighting => self.fight(game),
            _ if game.tick >= game.standing.deadline && !is_deserted => self.begin_wave(game),
            _ => {}
        }
    }

    fn begin_wave(&mut self, game: &mut Game) {
        let wave = game.standing.wave.saturating_add(1);
        let endless = usize::from(wave).saturating_sub(self.plan.waves.len()) as f32;
        let divers = game.players.iter().filter(|player| !player.is_away()).count();
        self.scale = (1.0 + self.plan.endless_growth * endless)
            * (1.0 + self.plan.growth_per_diver * divers.saturating_sub(1) as f32);
        let batch = |(blueprint, count): &(String, u16)| {
            let scale = if squads::is_boss(&game.content, blueprint) { 1.0 } else { self.scale };
            let count = (f32::from(*count) * scale).round().min(MAX_OF_A_KIND) as u16;
            Batch { blueprint: blueprint.clone(), count, sent: 0 }
        };
        self.waiting = self.plan.waves[usize::from(wave).min(self.plan.waves.len()) - 1].iter().map(batch).collect();
        if let Some(&gap) = self.plan.attack_gaps.iter().take(wave.into()).next_back() {
            game.sieges.gap_seconds = gap;
        }
        let machines_left = self.waiting.iter().fold(0, |sum: u16, batch| sum.saturating_add(batch.count));
        game.standing = Standing { phase: Phase::Fighting, wave, machines_left, deadline: 0, ..game.standing };
        (self.next_squad_tick, self.contact_tick) = (game.tick, game.tick);
        game.events.push(Event::WaveBegan { wave });
    }

    fn fight(&mut self, game: &mut Game) {
        squads::brief_arrivals(game);
        let has_room = game.sets.machines.members().len() < self.plan.max_alive.into();
        if game.tick >= self.next_squad_tick && has_room && self.waiting.iter().any(|batch| batch.sent < batch.count) {
            self.send_squad(game);
        }
        if game.world.each::<&Blackboard>().any(|board| board.mood() == Mood::Hunting) {
            self.contact_tick = game.tick;
        } else if game.tick >= self.contact_tick + ticks(self.plan.sonar_seconds) {
            self.contact_tick = game.tick;
            let place = squads::sonar_fix(game);
            game.world.each::<&mut Blackboard>().for_each(|board| board.tip_off(place));
            game.events.push(Event::Sonar);
        }
    }

    /// Scores the wave, and brings fallen divers back.
    fn clear_wave(&mut self, game: &mut Game) {
        let (wave, bonus) = (game.standing.wave, self.plan.wave_bonus * u32::from(game.standing.wave));
        game.standing =
            Standing { phase: Phase::Resting, deadline: game.tick + ticks(self.plan.rest_seconds), ..game.standing };
        game.events.push(Event::WaveCleared { wave, bonus });
        for player in game.players.iter_mut() {
            if !player.is_away() {
                player.tally.score = player.tally.score.saturating_add(bonus);
            }
            if player.is_down(&game.world) {
                player.tally.returns_at = Some(game.tick);
            }
        }
    }

    /// Sends a mix of the kinds that have yet to come, so that a scout has a squad to call.
    fn send_squad(&mut self, game: &mut Game) {
        let sent_before = Vec::from_iter(self.waiting.iter().map(|batch| batch.sent));
        for _ in 0..self.plan.squad_size {
            let due = self.waiting.iter_mut().filter(|batch| batch.sent < batch.count);
            if let Some(batch) = due.min_by(|a, b| a.share_sent().total_cmp(&b.share_sent())) {
                batch.sent += 1;
            }
        }
        let kinds =
            self.waiting.iter().zip(sent_before).map(|(batch, before)| (&*batch.blueprint, batch.sent - before));
        let kinds = Vec::from_iter(kinds.filter(|&(_, count)| count > 0));
        self.next_squad_tick = game.tick + ticks(self.plan.squad_seconds);
        let SurvivalPlan { spawn_distance: distance, drop_height, waves_in_view, .. } = self.plan;
        let in_view = game.standing.wave <= waves_in_view;
        squads::send(game, &kinds, Entrance { distance, drop_height, in_view, boss_toughness: self.scale });
    }
}

/// Whether the match is to wait for a diver who is away, though all the others are down. Only bots are kept waiting.
fn is_worth_waiting(players: &Players) -> bool {
    let has_life = |player: &Player| player.kept.is_some() || player.tally.returns_at.is_some();
    players.iter().any(has_life) && players.iter().all(|player| player.is_away() || player.is_bot())
}
