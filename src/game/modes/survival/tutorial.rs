//! The tutorial that opens a first dive: the player hides, attacks from cover, reads a scare and throws a lure. They
//! cannot die or run out of ammunition, and the waves follow without a break.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use hecs::{Or, With};

use super::supplies::{restore_divers, resupply};
use crate::engine::ai::Senses;
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, yaw_of};
use crate::game::components::{Bait, Blackboard, Body, Buttons, DiverState, Lure, School, SPINE_POINTS};
use crate::game::content::modes::{SurvivalConfig, TutorialConfig};
use crate::game::modes::context::ModeContext;
use crate::game::rules::visibility;
use crate::game::state::{Cover, SchoolShape, TutorialState, TutorialStep};
use crate::game::systems::damage::kill;
use crate::game::systems::machines;
use crate::game::systems::spawn_points::drop_point;
use crate::game::ticks;

/// The machine to ambush spawns this many metres from the diver, and this many above the floor.
const TARGET_PLACEMENT: (f32, f32) = (12.0, 5.0);
/// How often a tutorial machine turns round on its patrol.
const PATROL_SECONDS: f32 = 1.7;

/// The server's progress through the current tutorial step.
pub struct Tutorial {
    state: TutorialState,
    hidden_ticks: u32,
    /// Where the step's machine spawned; `None` until it has.
    machine_position: Option<Vec3>,
}

impl Tutorial {
    pub fn at(step: TutorialStep) -> Self {
        Self { state: TutorialState::at_start_of(step), hidden_ticks: 0, machine_position: None }
    }

    pub fn state(&self) -> TutorialState {
        self.state
    }

    /// Runs one tick of the tutorial, for the first human player. Returns the tutorial for the next tick, or `None` if it
    /// is over. It is over at once if the mode file has none, or the level has no school to hide in.
    pub fn update(mut self, survival: &SurvivalConfig, context: &mut ModeContext) -> Option<Self> {
        let Some(config) = survival.lesson.as_ref().filter(|_| low_schools(context).count() > 0) else {
            context.match_state.deadline = context.tick + ticks(survival.first_rest_seconds);
            return None;
        };
        let Some(learner) = context.players.iter_mut().find(|player| !player.is_bot()) else { return Some(self) };
        let Some(diver) = learner.body else { return Some(self) };
        let Some((&body, diver_state)) = context.world.query_one::<(&Body, &DiverState)>(diver) else {
            // The learner is healed every tick, but a modded machine may take all their health in one.
            learner.state.respawn_tick.get_or_insert(context.tick);
            return Some(self);
        };
        let next = if diver_state.held_buttons.contains(Buttons::SKIP) {
            None
        } else {
            resupply(context.world);
            self.run_step(&body, config, context)
        };
        match next {
            Some(step) if step == self.state.step => Some(self),
            Some(step) => Some(Self::at(step)),
            None => {
                finish(context);
                None
            }
        }
    }

    /// Runs the current step. Returns the step for the next tick, or `None` after the last.
    fn run_step(&mut self, diver: &Body, config: &TutorialConfig, context: &mut ModeContext) -> Option<TutorialStep> {
        let (step, chest) = (self.state.step, diver.chest(&context.content.diver.frame));
        let has_bait = !context.sets.baits.members().is_empty();
        let is_done = match step {
            TutorialStep::Hide => self.hide(nearest(low_schools(context), chest), chest, config, context.cover),
            TutorialStep::Ambush => self.ambush(diver, config, context),
            TutorialStep::Radar => self.radar(chest, config, context),
            TutorialStep::Lure => has_bait,
            TutorialStep::Screen if !has_bait => return Some(TutorialStep::Lure),
            TutorialStep::Screen => {
                let bait_balls = context.cover.schools.iter().filter(|school| school.ball > 0.5);
                self.hide(nearest(bait_balls, chest), chest, config, context.cover)
            }
        };
        TutorialStep::ALL.get(step as usize + usize::from(is_done)).copied()
    }

    /// Runs a step that asks the player to stay hidden in `school`, and returns whether it is done.
    fn hide(&mut self, school: Option<SchoolShape>, chest: Vec3, config: &TutorialConfig, cover: &Cover) -> bool {
        let is_inside = school.is_some_and(|school| school.distance(chest) < 0.0);
        self.hidden_ticks += u32::from(is_inside && cover.conceals(chest));
        self.state.focus = school.map_or(0, |school| school.id);
        self.state.percent = (self.hidden_ticks * 100 / ticks(config.hide_seconds)).min(100) as u8;
        self.state.percent == 100
    }

    /// Runs the ambush step, and returns whether it is done. The machine has all its senses, so only the fish hide the
    /// diver.
    fn ambush(&mut self, diver: &Body, config: &TutorialConfig, context: &mut ModeContext) -> bool {
        let Some(position) = self.machine_position else {
            let position = open_ground(diver, context);
            let body =
                Body::at(drop_point(context.level, position, TARGET_PLACEMENT.1), yaw_of(diver.position - position));
            context.machine_spawner().spawn_squad(&[(&config.machine, body)]);
            self.machine_position = Some(position);
            return false;
        };
        let aside = (position - diver.position).cross(Vec3::Y).normalize_or_zero() * 1.2;
        patrol(context, [position - aside, position + aside]);
        self.state.focus = context.sets.machines.members().first().map_or(0, |machine| machine.id());
        context.sets.machines.members().is_empty()
    }

    /// Runs the radar step, and returns whether it is done. The machine is blind and deaf, so it stays among the fish
    /// and keeps scaring them.
    fn radar(&mut self, chest: Vec3, config: &TutorialConfig, context: &mut ModeContext) -> bool {
        let chosen = context.cover.schools.iter().find(|school| school.id == self.state.focus).copied();
        let another =
            || nearest(low_schools(context).filter(|school| school.distance(chest) > TARGET_PLACEMENT.0 / 2.0), chest);
        let Some(school) = chosen.or_else(another).or_else(|| nearest(low_schools(context), chest)) else {
            return true;
        };
        self.state.focus = school.id;
        let ends = [0, SPINE_POINTS - 2]
            .map(|end| context.level.on_floor(context.level.floor.nearest_open(school.spine[end].xz())));
        if self.machine_position.replace(ends[1]).is_none() {
            context.machine_spawner().spawn_squad(&[(&config.machine, Body::at(ends[1], yaw_of(ends[0] - ends[1])))]);
            return false;
        }
        for (senses, _) in context.world.query::<(&mut Senses, &Blackboard)>() {
            (senses.sight_range, senses.hearing) = (f32::EPSILON, 0.0);
        }
        patrol(context, ends);
        context.sets.machines.members().is_empty()
    }
}

/// Ends the tutorial, and undoes its effects on scores, supplies and the level.
fn finish(context: &mut ModeContext) {
    for &machine in context.sets.machines.members() {
        kill(context.changes, machine);
    }
    // Remove the lures, or the shark would bite as soon as the tutorial ends.
    for &lure in context.world.query::<With<&Handle, Or<&Lure, &Bait>>>() {
        context.changes.despawn(lure);
    }
    restore_divers(context.world);
    for player in context.players.iter_mut() {
        player.state.counters().into_iter().for_each(|count| *count = 0);
        player.hidden_seconds = (0, 0);
    }
}

/// Sends the machines to each of two places in turn.
fn patrol(context: &mut ModeContext, ends: [Vec3; 2]) {
    machines::alert_all(context.world, ends[(context.tick / ticks(PATROL_SECONDS) % 2) as usize]);
}

/// A place clear of fish, as near to straight ahead of the diver as possible. One that the diver can see is preferred
/// to one that their own school hides.
fn open_ground(diver: &Body, context: &ModeContext) -> Vec3 {
    let places = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map(|step: i8| {
        let place = diver.position + direction(diver.yaw + f32::from(step) * TAU / 12.0, 0.0) * TARGET_PLACEMENT.0;
        context.level.on_floor(context.level.floor.nearest_open(place.xz()))
    });
    let eye = diver.eye(&context.content.diver.frame);
    let is_open = |place: &Vec3| {
        let middle = *place + Vec3::Y * 0.5;
        context.level.solids.is_clear(eye, middle)
            && context.cover.schools.iter().all(|school| school.distance(middle) > 3.0)
    };
    let is_seen = |place: &Vec3| visibility::is_discernible(context.cover, eye, *place + Vec3::Y * 0.5, false);
    let open = || places.into_iter().filter(is_open);
    open().take(5).find(is_seen).or_else(|| open().next()).unwrap_or(places[0])
}

fn low_schools<'a>(context: &ModeContext<'a>) -> impl Iterator<Item = &'a SchoolShape> {
    context
        .cover
        .schools
        .iter()
        .filter(|shape| context.content.component_of(shape.blueprint).is_some_and(School::hugs_floor))
}

fn nearest<'a>(schools: impl Iterator<Item = &'a SchoolShape>, point: Vec3) -> Option<SchoolShape> {
    schools.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).copied()
}
