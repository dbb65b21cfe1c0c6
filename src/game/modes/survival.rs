//! Survival: waves of machines sink in, squad by squad, until every diver is down.

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::{Phase, Standing};
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::yaw_of;
use crate::game::body::Body;
use crate::game::events::Event;
use crate::game::health::Health;
use crate::game::machines::{arrival, Blackboard, Mood};
use crate::game::players::Player;
use crate::game::{ticks, Game};

/// The most machines of one kind in a wave, however far the endless waves have grown.
const MAX_OF_A_KIND: f32 = 500.0;
/// How far off the sonar can be, in metres, for a diver in the open and for one among fish.
const SONAR_ERROR: [f32; 2] = [4.0, 18.0];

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
}

impl Record for SurvivalPlan {
    const LIMITS: &'static [Limit] = &[
        ("first_rest_seconds", 0.0..=3_600.0),
        ("rest_seconds", 0.0..=3_600.0),
        ("waves", 1.0..=MAX_OF_A_KIND as f64),
        ("endless_growth", 0.0..=10.0),
        ("growth_per_diver", 0.0..=10.0),
        ("squad_size", 1.0..=50.0),
        ("squad_seconds", 0.0..=600.0),
        ("max_alive", 1.0..=200.0),
        ("spawn_distance", 0.0..=200.0),
        ("drop_height", 0.0..=40.0),
        ("sonar_seconds", 1.0..=3_600.0),
        ("wave_bonus", 0.0..=10_000.0),
    ];
}

pub struct Survival {
    plan: SurvivalPlan,
    pub standing: Standing,
    /// The machines of this wave that have yet to come, as blueprints and counts.
    waiting: Vec<(String, u16)>,
    next_squad_tick: u32,
    /// The last tick at which a machine hunted, or the sonar sounded.
    contact_tick: u32,
}

impl Survival {
    pub fn begin(plan: &SurvivalPlan) -> Self {
        let standing = Standing { deadline: ticks(plan.first_rest_seconds), ..Standing::default() };
        Self { plan: plan.clone(), standing, waiting: Vec::new(), next_squad_tick: 0, contact_tick: 0 }
    }

    pub fn rule(&mut self, game: &mut Game) {
        match self.standing.phase {
            Phase::Over => {}
            Phase::Fighting if game.sets.divers.members().is_empty() && !game.players.iter().any(is_expected) => {
                self.standing = Standing { phase: Phase::Over, deadline: game.tick, ..self.standing };
            }
            Phase::Fighting => self.fight(game),
            Phase::Resting if game.tick >= self.standing.deadline && !game.sets.divers.members().is_empty() => {
                self.begin_wave(game)
            }
            Phase::Resting => {}
        }
    }

    fn begin_wave(&mut self, game: &mut Game) {
        let wave = self.standing.wave.saturating_add(1);
        let endless = usize::from(wave).saturating_sub(self.plan.waves.len()) as f32;
        let scale = (1.0 + self.plan.endless_growth * endless)
            * (1.0 + self.plan.growth_per_diver * game.players.iter().len().saturating_sub(1) as f32);
        self.waiting = self.plan.waves[usize::from(wave).min(self.plan.waves.len()) - 1].clone();
        for (_, count) in &mut self.waiting {
            *count = (f32::from(*count) * scale).round().min(MAX_OF_A_KIND) as u16;
        }
        let machines_left = self.waiting.iter().fold(0, |sum: u16, (_, count)| sum.saturating_add(*count));
        self.standing = Standing { phase: Phase::Fighting, wave, machines_left, deadline: 0 };
        (self.next_squad_tick, self.contact_tick) = (game.tick, game.tick);
        game.events.push(Event::WaveBegan { wave });
    }

    fn fight(&mut self, game: &mut Game) {
        self.standing.machines_left =
            self.standing.machines_left.saturating_sub(game.sets.machines.left().len() as u16);
        if self.standing.machines_left == 0 {
            return self.clear_wave(game);
        }
        for index in 0..game.sets.machines.entered().len() {
            let (machine, place) = (game.sets.machines.entered()[index], sonar_fix(game));
            if let Some(board) = game.world.fetch::<&mut Blackboard>(machine) {
                board.tip_off(place);
            }
        }
        if game.tick >= self.next_squad_tick && game.sets.machines.members().len() < self.plan.max_alive.into() {
            self.send_squad(game);
        }
        if game.world.each::<&Blackboard>().any(|board| board.mood() == Mood::Hunting) {
            self.contact_tick = game.tick;
        } else if game.tick >= self.contact_tick + ticks(self.plan.sonar_seconds) {
            self.contact_tick = game.tick;
            let place = sonar_fix(game);
            game.world.each::<&mut Blackboard>().for_each(|board| board.tip_off(place));
            game.events.push(Event::Sonar);
        }
    }

    /// Scores the wave, and brings fallen divers back.
    fn clear_wave(&mut self, game: &mut Game) {
        let (wave, bonus) = (self.standing.wave, self.plan.wave_bonus * u32::from(self.standing.wave));
        self.standing =
            Standing { phase: Phase::Resting, deadline: game.tick + ticks(self.plan.rest_seconds), ..self.standing };
        game.events.push(Event::WaveCleared { wave, bonus });
        for player in game.players.iter_mut() {
            if !player.is_away() {
                player.tally.score = player.tally.score.saturating_add(bonus);
            }
            if player.body.is_some_and(|body| !game.world.has::<Health>(body)) {
                player.tally.returns_at = Some(game.tick);
            }
        }
    }

    /// Sends some of whichever kind has most left to come.
    fn send_squad(&mut self, game: &mut Game) {
        let Some((name, count)) =
            self.waiting.iter_mut().filter(|(_, count)| *count > 0).max_by_key(|(_, count)| *count)
        else {
            return;
        };
        let size = self.plan.squad_size.min(*count);
        *count -= size;
        self.next_squad_tick = game.tick + ticks(self.plan.squad_seconds);

        let middle = spawn_point(game, self.plan.spawn_distance);
        let squad = (0..size).map(|index| {
            let floor = game.level.open_spot_near(middle, f32::from(size - 1).sqrt() * 2.0, &mut game.random);
            let height = self.plan.drop_height * (1.0 + 0.08 * f32::from(index));
            let position = (floor + Vec3::Y * height).min(Vec3::MAX.with_y(game.level.plan.surface));
            // Under an arch or a table there is no room to drop from above.
            let position =
                if game.level.solids.is_clear(floor + Vec3::Y, position + Vec3::Y) { position } else { floor };
            arrival(Body::at(position, yaw_of(-middle)))
        });
        if let Some(blueprint) = game.content.blueprints.named(name) {
            game.changes.spawn_batch(blueprint, squad);
        }
    }
}

/// Whether a player has a living diver that is not in the match at the moment.
fn is_expected(player: &Player) -> bool {
    player.kept.is_some() || player.tally.returns_at.is_some()
}

/// A machine spawn point at about `distance` from the nearest diver: never much nearer, and varied by chance.
fn spawn_point(game: &mut Game, distance: f32) -> Vec3 {
    let divers = || game.sets.divers.members().iter().filter_map(|&diver| game.world.copied::<Body>(diver));
    let rated = game.level.plan.machine_spawns.iter().map(|&place| {
        let gap = divers().map(|diver| diver.position.xz().distance(place.into())).fold(f32::MAX, f32::min);
        let misfit = if gap < distance { (distance - gap) * 4.0 } else { gap - distance };
        (misfit + game.random.unit() * distance * 0.7, place)
    });
    let best = rated.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0.0; 2], |(_, place)| place);
    game.level.on_floor(best.into())
}

/// Roughly where some diver is. Fish blur the echo; a diver up on a rock stands out exactly.
fn sonar_fix(game: &mut Game) -> Vec3 {
    let divers = game.sets.divers.members();
    let diver = divers
        .get(game.random.index(divers.len()))
        .and_then(|&diver| game.world.copied::<Body>(diver))
        .unwrap_or_default();
    if diver.grounded && !game.level.floor.is_open_at(diver.position.xz())
        || diver.position.y > game.level.on_floor(diver.position.xz()).y + 3.0
    {
        return diver.position;
    }
    let error = SONAR_ERROR[usize::from(game.cover.is_among_fish(diver.chest(&game.content.diver.frame)))];
    game.level.open_spot_near(diver.position, error, &mut game.random)
}
