//! The tutorial that opens a first dive: the player hides, attacks from cover, reads a scare and throws a lure. They
//! cannot die or run out of ammunition, and the waves follow without a break.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::SurvivalConfig;
use crate::engine::ai::Senses;
use crate::engine::geometry::{direction, yaw_of};
use crate::game::body::Body;
use crate::game::diver::{Buttons, DiverState};
use crate::game::health::{kill, Health};
use crate::game::machines::Blackboard;
use crate::game::modes::{MatchState, ModeKind};
use crate::game::players::PlayerState;
use crate::game::schools::{School, SchoolShape, HIDDEN_CONCEALMENT, SPINE_POINTS, VISIBLE_TRANSPARENCY};
use crate::game::spawn_points::drop_point;
use crate::game::upgrades::DiverStats;
use crate::game::{ticks, Game};

/// The machine to ambush spawns this many metres from the diver, and this many above the floor.
const TARGET_PLACEMENT: (f32, f32) = (12.0, 5.0);
/// How often a tutorial machine turns round on its patrol.
const PATROL_SECONDS: f32 = 1.7;

/// The `lesson` record of a survival mode file, which configures the tutorial.
#[derive(Clone, Debug, DeRon)]
pub struct TutorialConfig {
    /// The blueprint of the machine that the player practises on.
    pub machine: String,
    /// How long the player must stay hidden, in a school and in a bait ball.
    pub hide_seconds: f32,
}

/// What the tutorial asks the player to do, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TutorialStep {
    /// Stay hidden in a school.
    Hide,
    /// Kill a machine that is looking for the diver.
    Ambush,
    /// Kill a machine that only the fish give away.
    Radar,
    /// Throw a lure.
    Lure,
    /// Hide in the school that the lure has drawn.
    Screen,
}

impl TutorialStep {
    /// Every step, in order.
    pub const ALL: [Self; 5] = [Self::Hide, Self::Ambush, Self::Radar, Self::Lure, Self::Screen];
}

/// The server's progress through the current tutorial step.
#[derive(Default)]
pub struct Tutorial {
    hidden_ticks: u32,
    /// Where the step's machine spawned; `None` until it has.
    machine_position: Option<Vec3>,
}

impl Game {
    /// Starts a survival match with the tutorial, if the mode has one and the level has a school to hide in.
    pub fn with_tutorial(mut self) -> Self {
        self.match_state.task = (self.match_state.kind == ModeKind::Survival).then_some(TutorialStep::Hide);
        self
    }
}

impl Tutorial {
    /// Runs one tick of the tutorial, for the first human player.
    pub fn update(&mut self, survival: &SurvivalConfig, game: &mut Game) {
        let Some((config, step)) =
            survival.lesson.as_ref().zip(game.match_state.task).filter(|_| low_schools(game).count() > 0)
        else {
            game.match_state =
                MatchState { task: None, deadline: game.tick + ticks(survival.first_rest_seconds), ..game.match_state };
            return;
        };
        let Some(learner) = game.players.iter().find(|player| !player.is_bot()) else { return };
        // The learner is healed every tick, but a modded machine may take all their health in one.
        if learner.body.is_some_and(|body| !game.world.has::<DiverState>(body)) && learner.state.respawn_tick.is_none()
        {
            return game.force_respawn(learner.id);
        }
        let Some((&body, state)) =
            learner.body.and_then(|learner| game.world.query_one::<(&Body, &DiverState)>(learner))
        else {
            return;
        };
        if state.held_buttons.contains(Buttons::SKIP) {
            return finish(game);
        }
        resupply(game);
        let chest = body.chest(&game.content.diver.frame);
        let is_done = match step {
            TutorialStep::Hide => self.hide(nearest(low_schools(game), chest), chest, config, game),
            TutorialStep::Ambush => self.ambush(&body, config, game),
            TutorialStep::Radar => self.radar(chest, config, game),
            TutorialStep::Lure => !game.sets.baits.members().is_empty(),
            TutorialStep::Screen if game.sets.baits.members().is_empty() => {
                return self.begin_step(TutorialStep::Lure, game)
            }
            TutorialStep::Screen => self.hide(
                nearest(game.cover.schools.iter().filter(|school| school.ball > 0.5), chest),
                chest,
                config,
                game,
            ),
        };
        match TutorialStep::ALL.get(step as usize + 1) {
            _ if !is_done => {}
            Some(&next) => self.begin_step(next, game),
            None => finish(game),
        }
    }

    fn begin_step(&mut self, step: TutorialStep, game: &mut Game) {
        *self = Self::default();
        game.match_state = MatchState { task: Some(step), focus: 0, progress: 0, ..game.match_state };
    }

    fn hide(&mut self, school: Option<SchoolShape>, chest: Vec3, config: &TutorialConfig, game: &mut Game) -> bool {
        let is_inside = school.is_some_and(|school| school.distance(chest) < 0.0);
        self.hidden_ticks += u32::from(is_inside && game.cover.concealment(chest) > HIDDEN_CONCEALMENT);
        game.match_state.focus = school.map_or(0, |school| school.id);
        game.match_state.progress = (self.hidden_ticks * 100 / ticks(config.hide_seconds)).min(100) as u8;
        game.match_state.progress == 100
    }

    /// Runs the ambush step, and returns whether it is done. The machine has all its senses, so only the fish hide the
    /// diver.
    fn ambush(&mut self, diver: &Body, config: &TutorialConfig, game: &mut Game) -> bool {
        let Some(position) = self.machine_position else {
            let position = open_ground(diver, game);
            game.add_machine(
                &config.machine,
                Body::at(drop_point(&game.level, position, TARGET_PLACEMENT.1), yaw_of(diver.position - position)),
            );
            self.machine_position = Some(position);
            return false;
        };
        let aside = (position - diver.position).cross(Vec3::Y).normalize_or_zero() * 1.2;
        patrol(game, [position - aside, position + aside]);
        game.match_state.focus = game.sets.machines.members().first().map_or(0, |machine| machine.id());
        game.sets.machines.members().is_empty()
    }

    /// Runs the radar step, and returns whether it is done. The machine is blind and deaf, so it stays among the fish
    /// and keeps scaring them.
    fn radar(&mut self, chest: Vec3, config: &TutorialConfig, game: &mut Game) -> bool {
        let chosen = game.cover.schools.iter().find(|school| school.id == game.match_state.focus).copied();
        let another =
            || nearest(low_schools(game).filter(|school| school.distance(chest) > TARGET_PLACEMENT.0 / 2.0), chest);
        let Some(school) = chosen.or_else(another).or_else(|| nearest(low_schools(game), chest)) else { return true };
        game.match_state.focus = school.id;
        let ends =
            [0, SPINE_POINTS - 2].map(|end| game.level.on_floor(game.level.floor.nearest_open(school.spine[end].xz())));
        if self.machine_position.replace(ends[1]).is_none() {
            game.add_machine(&config.machine, Body::at(ends[1], yaw_of(ends[0] - ends[1])));
            return false;
        }
        for (senses, _) in game.world.query::<(&mut Senses, &Blackboard)>() {
            (senses.sight_range, senses.hearing) = (f32::EPSILON, 0.0);
        }
        patrol(game, ends);
        game.sets.machines.members().is_empty()
    }
}

/// Refills every diver's health, reserve ammunition and lures.
fn resupply(game: &mut Game) {
    for (health, state, stats) in game.world.query::<(&mut Health, &mut DiverState, &DiverStats)>() {
        health.heal(health.points);
        let full = DiverState::new(stats);
        state.ammo.iter_mut().zip(full.ammo).for_each(|(ammo, full)| ammo.reserve = full.reserve);
        state.lures = full.lures;
    }
}

/// Ends the tutorial, and undoes its effects on scores, supplies and the level.
fn finish(game: &mut Game) {
    for index in 0..game.sets.machines.members().len() {
        kill(game, game.sets.machines.members()[index]);
    }
    // Remove the lures, or the shark would bite as soon as the tutorial ends.
    game.sets.baits.members().iter().chain(game.sets.lures.members()).for_each(|&lure| game.changes.despawn(lure));
    super::restore_divers(game);
    for player in game.players.iter_mut() {
        player.state = PlayerState { score: 0, kills: 0, ambushes: 0, shots: 0, hits: 0, ..player.state };
    }
    game.match_state = MatchState { task: None, focus: 0, progress: 0, ..game.match_state };
}

/// Sends the machines to each of two places in turn.
fn patrol(game: &mut Game, ends: [Vec3; 2]) {
    game.alert_machines(ends[(game.tick / ticks(PATROL_SECONDS) % 2) as usize]);
}

/// A place clear of fish, as near to straight ahead of the diver as possible. One that the diver can see is preferred
/// to one that their own school hides.
fn open_ground(diver: &Body, game: &Game) -> Vec3 {
    let places = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map(|step: i8| {
        let place = diver.position + direction(diver.yaw + f32::from(step) * TAU / 12.0, 0.0) * TARGET_PLACEMENT.0;
        game.level.on_floor(game.level.floor.nearest_open(place.xz()))
    });
    let eye = diver.eye(&game.content.diver.frame);
    let is_open = |place: &Vec3| {
        let middle = *place + Vec3::Y * 0.5;
        game.level.solids.is_clear(eye, middle) && game.cover.schools.iter().all(|school| school.distance(middle) > 3.0)
    };
    let is_seen = |place: &Vec3| game.cover.transparency(eye, *place + Vec3::Y * 0.5) >= VISIBLE_TRANSPARENCY;
    let open = || places.into_iter().filter(is_open);
    open().take(5).find(is_seen).or_else(|| open().next()).unwrap_or(places[0])
}

fn low_schools(game: &Game) -> impl Iterator<Item = &SchoolShape> {
    game.cover.schools.iter().filter(|shape| game.content.component_of(shape.blueprint).is_some_and(School::hugs_floor))
}

fn nearest<'a>(schools: impl Iterator<Item = &'a SchoolShape>, point: Vec3) -> Option<SchoolShape> {
    schools.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).copied()
}
