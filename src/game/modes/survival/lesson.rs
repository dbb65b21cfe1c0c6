//! The opening of a first dive: the player hides, strikes from cover, reads a scare and throws a lure. Nothing in it
//! can kill them or run out, and the waves follow without a break.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::SurvivalPlan;
use crate::engine::ai::Senses;
use crate::engine::geometry::{direction, yaw_of};
use crate::game::body::Body;
use crate::game::diver::{Buttons, Suit};
use crate::game::health::{make_wreck, Health};
use crate::game::machines::Blackboard;
use crate::game::modes::{ModeKind, Standing};
use crate::game::players::Tally;
use crate::game::schools::{School, Shape, HIDDEN, SEEN, SPINE_POINTS};
use crate::game::spawns::overhead;
use crate::game::upgrades::Outfit;
use crate::game::{ticks, Game};

/// The machine to ambush sinks in this many metres away, from this high.
const QUARRY: (f32, f32) = (12.0, 5.0);
/// A machine of the lesson turns round this often, in seconds.
const PACING_SECONDS: f32 = 1.7;

/// The figures of the lesson.
#[derive(Clone, Debug, DeRon)]
pub struct LessonPlan {
    /// The blueprint of what the player practises on.
    pub machine: String,
    /// How long they must stay hidden, in a school and in a bait ball.
    pub hide_seconds: f32,
}

/// What the lesson asks for, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Stay hidden in a school.
    Hide,
    /// Kill a machine that is looking for the diver.
    Ambush,
    /// Kill one that only the fish give away.
    Radar,
    /// Throw a lure.
    Lure,
    /// Hide in the school that it has drawn.
    Screen,
}

impl Task {
    /// In order.
    pub const ALL: [Self; 5] = [Self::Hide, Self::Ambush, Self::Radar, Self::Lure, Self::Screen];
}

/// How far the present task has got.
#[derive(Default)]
pub struct Lesson {
    hidden_ticks: u32,
    /// Where the task's machine was put.
    post: Option<Vec3>,
}

impl Game {
    /// Opens a match of survival with its lesson, if its mode has one and its level has a school to hide in.
    pub fn with_lesson(mut self) -> Self {
        self.standing.task = (self.standing.kind == ModeKind::Survival).then_some(Task::Hide);
        self
    }
}

impl Lesson {
    /// One tick of it. The first person in the match is the pupil.
    pub fn teach(&mut self, survival: &SurvivalPlan, game: &mut Game) {
        let Some((plan, task)) =
            survival.lesson.as_ref().zip(game.standing.task).filter(|_| low_schools(game).count() > 0)
        else {
            game.standing =
                Standing { task: None, deadline: game.tick + ticks(survival.first_rest_seconds), ..game.standing };
            return;
        };
        let Some(pupil) = game.players.iter().find(|player| !player.is_bot()) else { return };
        // They are healed in every tick, but a modded machine may take all their health in one.
        if pupil.body.is_some_and(|body| !game.world.has::<Suit>(body)) && pupil.tally.returns_at.is_none() {
            return game.revive(pupil.id);
        }
        let Some((&body, suit)) = pupil.body.and_then(|pupil| game.world.fetch::<(&Body, &Suit)>(pupil)) else {
            return;
        };
        if suit.held.has(Buttons::SKIP) {
            return finish(game);
        }
        provide(game);
        let chest = body.chest(&game.content.diver.frame);
        let is_done = match task {
            Task::Hide => self.hide(nearest(low_schools(game), chest), chest, plan, game),
            Task::Ambush => self.ambush(&body, plan, game),
            Task::Radar => self.radar(chest, plan, game),
            Task::Lure => !game.sets.baits.members().is_empty(),
            Task::Screen if game.sets.baits.members().is_empty() => return self.set(Task::Lure, game),
            Task::Screen => self.hide(
                nearest(game.cover.schools.iter().filter(|school| school.ball > 0.5), chest),
                chest,
                plan,
                game,
            ),
        };
        match Task::ALL.get(task as usize + 1) {
            _ if !is_done => {}
            Some(&next) => self.set(next, game),
            None => finish(game),
        }
    }

    fn set(&mut self, task: Task, game: &mut Game) {
        *self = Self::default();
        game.standing = Standing { task: Some(task), focus: 0, progress: 0, ..game.standing };
    }

    fn hide(&mut self, school: Option<Shape>, chest: Vec3, plan: &LessonPlan, game: &mut Game) -> bool {
        let is_inside = school.is_some_and(|school| school.distance(chest) < 0.0);
        self.hidden_ticks += u32::from(is_inside && game.cover.concealment(chest) > HIDDEN);
        game.standing.focus = school.map_or(0, |school| school.id);
        game.standing.progress = (self.hidden_ticks * 100 / ticks(plan.hide_seconds)).min(100) as u8;
        game.standing.progress == 100
    }

    /// The machine has all its senses, so it is the fish that keep it from finding the diver.
    fn ambush(&mut self, diver: &Body, plan: &LessonPlan, game: &mut Game) -> bool {
        let Some(post) = self.post else {
            let post = open_ground(diver, game);
            game.add_machine(
                &plan.machine,
                Body::at(overhead(&game.level, post, QUARRY.1), yaw_of(diver.position - post)),
            );
            self.post = Some(post);
            return false;
        };
        let aside = (post - diver.position).cross(Vec3::Y).normalize_or_zero() * 1.2;
        pace(game, [post - aside, post + aside]);
        game.standing.focus = game.sets.machines.members().first().map_or(0, |machine| machine.id());
        game.sets.machines.members().is_empty()
    }

    /// The machine is blind and deaf, so that it stays among the fish and keeps scaring them.
    fn radar(&mut self, chest: Vec3, plan: &LessonPlan, game: &mut Game) -> bool {
        let chosen = game.cover.schools.iter().find(|school| school.id == game.standing.focus).copied();
        let another = || nearest(low_schools(game).filter(|school| school.distance(chest) > QUARRY.0 / 2.0), chest);
        let Some(school) = chosen.or_else(another).or_else(|| nearest(low_schools(game), chest)) else { return true };
        game.standing.focus = school.id;
        let ends =
            [0, SPINE_POINTS - 2].map(|end| game.level.on_floor(game.level.floor.nearest_open(school.spine[end].xz())));
        if self.post.replace(ends[1]).is_none() {
            game.add_machine(&plan.machine, Body::at(ends[1], yaw_of(ends[0] - ends[1])));
            return false;
        }
        for (senses, _) in game.world.each::<(&mut Senses, &Blackboard)>() {
            (senses.sight_range, senses.hearing) = (f32::EPSILON, 0.0);
        }
        pace(game, ends);
        game.sets.machines.members().is_empty()
    }
}

/// Keeps every diver in health, reserves and lures.
fn provide(game: &mut Game) {
    for (health, suit, outfit) in game.world.each::<(&mut Health, &mut Suit, &Outfit)>() {
        health.heal(health.points);
        let full = Suit::new(outfit);
        suit.ammo.iter_mut().zip(full.ammo).for_each(|(ammo, full)| ammo.reserve = full.reserve);
        suit.lures = full.lures;
    }
}

/// Leaves the match as if there had been no lesson.
fn finish(game: &mut Game) {
    for index in 0..game.sets.machines.members().len() {
        make_wreck(game, game.sets.machines.members()[index]);
    }
    // Or the shark's first bite would follow the last word.
    game.sets.baits.members().iter().chain(game.sets.lures.members()).for_each(|&lure| game.changes.despawn(lure));
    super::make_whole(game);
    for player in game.players.iter_mut() {
        player.tally = Tally { score: 0, kills: 0, ambushes: 0, shots: 0, hits: 0, ..player.tally };
    }
    game.standing = Standing { task: None, focus: 0, progress: 0, ..game.standing };
}

/// Sends the machines to each of two places in turn.
fn pace(game: &mut Game, ends: [Vec3; 2]) {
    game.tip_off(ends[(game.tick / ticks(PACING_SECONDS) % 2) as usize]);
}

/// A place clear of fish, as near to straight ahead as there is one. It is best if the diver can see it from where
/// they stand, and will do if only their own school is in the way.
fn open_ground(diver: &Body, game: &Game) -> Vec3 {
    let places = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map(|step: i8| {
        let place = diver.position + direction(diver.yaw + f32::from(step) * TAU / 12.0, 0.0) * QUARRY.0;
        game.level.on_floor(game.level.floor.nearest_open(place.xz()))
    });
    let eye = diver.eye(&game.content.diver.frame);
    let is_plain = |place: &Vec3| {
        let middle = *place + Vec3::Y * 0.5;
        game.level.solids.is_clear(eye, middle) && game.cover.schools.iter().all(|school| school.distance(middle) > 3.0)
    };
    let is_seen = |place: &Vec3| game.cover.transparency(eye, *place + Vec3::Y * 0.5) >= SEEN;
    let plain = || places.into_iter().filter(is_plain);
    plain().take(5).find(is_seen).or_else(|| plain().next()).unwrap_or(places[0])
}

fn low_schools(game: &Game) -> impl Iterator<Item = &Shape> {
    game.cover.schools.iter().filter(|shape| game.content.component_of(shape.blueprint).is_some_and(School::hugs_floor))
}

fn nearest<'a>(schools: impl Iterator<Item = &'a Shape>, point: Vec3) -> Option<Shape> {
    schools.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).copied()
}
