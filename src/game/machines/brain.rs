//! The leaves of the machines' behaviour trees. The trees themselves are in `assets/trees/`.

use std::f32::consts::TAU;

use glam::Vec3;
use nanoserde::DeRon;

use super::{Beam, Blackboard, Intent, Leap, Mood, Stance, Walk, Walker};
use crate::engine::ai::{Agent, Progress, Status, Tree};
use crate::engine::content::Record;
use crate::engine::ecs::Tag;
use crate::engine::geometry::{direction, level, yaw_of};
use crate::engine::random::{scramble, unit_from_bits, Random};
use crate::game::body::{Body, Frame};
use crate::game::health::{Health, Staggered};
use crate::game::level::Level;
use crate::game::{Game, TICK_SECONDS};

/// A tree that steers a machine.
pub type MachineTree = Tree<Action, Check>;

/// Below this share of its health a machine counts as hurt.
const HURT: f32 = 0.45;
const LOOK_AROUND_SECONDS: f32 = 1.6;
const RECOIL_SECONDS: f32 = 0.3;

/// The `Brain` component: which tree steers a machine.
#[derive(Clone, Debug, DeRon)]
pub struct Brain {
    /// The name of a file in `trees/`.
    pub tree: String,
}

impl Record for Brain {}

/// What a tree can ask.
#[derive(Clone, Copy, Debug, DeRon)]
pub enum Check {
    /// It reels from a blow.
    Staggered,
    /// Less than half its health is left.
    Hurt,
    /// It knows where a diver is.
    Hunting,
    /// That diver is nearer than it likes.
    Crowded,
    /// It sees that diver, within its beam's range.
    CanShoot,
    /// After a crouch, a clear leap will lead to that diver, or up to a perch that it suspects.
    CanLeap,
    /// It has a place to search.
    Suspicious,
    /// That place has changed since the last `TakeClue`.
    NewClue,
}

impl Record for Check {}

/// What a tree can do.
#[derive(Clone, Copy, Debug, DeRon)]
pub enum Action {
    /// Stands helpless, until interrupted.
    Reel,
    /// Walks straight at its quarry, until interrupted.
    Approach,
    /// Closes in on a curve and then circles, so that a pack comes from all sides. Until interrupted.
    Encircle,
    /// Walks a few metres to one side of its quarry, facing it.
    Sidestep,
    /// Walks away from its quarry, to a place out of sight if it finds one.
    Retreat,
    /// Announces a leap.
    Crouch,
    /// Leaps, and hurts the first diver that it touches.
    Leap,
    /// Shows its sight beam. Fails if it loses sight of its quarry before the aim locks.
    Aim,
    /// Fires along the line that it faces.
    Fire,
    /// Accepts the newest clue as the one to search.
    TakeClue,
    /// Walks to the clue.
    Investigate,
    /// Walks to a random place near the clue.
    Prowl,
    /// Turns to one side and the other.
    LookAround,
    /// Drops the clue.
    GiveUp,
    /// Strolls to a random place.
    Patrol,
}

impl Record for Action {}

/// Ticks every machine's tree, which leaves its intent for this tick.
pub fn decide(game: &mut Game) {
    type Parts<'a> = (
        (&'a Brain, &'a mut Progress, &'a mut Blackboard, &'a mut Intent, &'a mut Walk),
        (&'a Body, &'a Frame, &'a Health, &'a Walker),
        (Option<&'a Leap>, Option<&'a Beam>, Option<&'a Tag<Staggered>>),
    );
    for &handle in game.sets.machines.members() {
        let Some(((brain, progress, board, intent, walk), (body, frame, health, walker), (leap, beam, staggered))) =
            game.world.fetch::<Parts>(handle)
        else {
            continue;
        };
        let Some(tree) = game.content.trees.get(&brain.tree) else { continue };
        *intent = Intent::default();
        let mut machine = Machine {
            board,
            intent,
            walk,
            body,
            frame,
            health,
            walker,
            leap,
            beam,
            staggered: staggered.is_some(),
            bent: unit_from_bits(scramble(handle.id().into())) * 2.0 - 1.0,
            level: &game.level,
            random: &mut game.random,
        };
        tree.tick(progress, &mut machine, TICK_SECONDS);
    }
}

/// All that a tree may touch. There is no diver in here: only what the blackboard remembers of one.
struct Machine<'a> {
    board: &'a mut Blackboard,
    intent: &'a mut Intent,
    walk: &'a mut Walk,
    body: &'a Body,
    frame: &'a Frame,
    health: &'a Health,
    walker: &'a Walker,
    leap: Option<&'a Leap>,
    beam: Option<&'a Beam>,
    staggered: bool,
    /// Its lifelong preference for going left or right, from −1 to 1.
    bent: f32,
    level: &'a Level,
    random: &'a mut Random,
}

impl Agent for Machine<'_> {
    type Action = Action;
    type Check = Check;

    fn check(&self, check: Check) -> bool {
        let quarry_within =
            |range: f32| self.board.quarry().is_some_and(|quarry| quarry.footing.distance(self.body.position) < range);
        match check {
            Check::Staggered => self.staggered,
            Check::Hurt => self.health.share() < HURT,
            Check::Hunting => self.board.mood() == Mood::Hunting,
            Check::Crowded => quarry_within(self.walker.keep_distance),
            Check::CanShoot => {
                self.body.grounded && self.board.in_sight && self.beam.is_some_and(|beam| quarry_within(beam.range))
            }
            Check::CanLeap => self.leap.is_some_and(|leap| self.launch(leap.windup_seconds).is_some()),
            Check::Suspicious => self.board.clue.is_some(),
            Check::NewClue => self.board.clue_is_new,
        }
    }

    fn act(&mut self, action: Action, elapsed: f32) -> Status {
        self.try_to(action, elapsed).unwrap_or(Status::Failure)
    }

    fn interrupted(&mut self, action: Action) {
        match action {
            Action::Leap => self.board.can_bite = false,
            _ => self.walk.stop(),
        }
    }
}

impl Machine<'_> {
    /// `None` if the action lacks something that it needs: a quarry, a clue, a weapon.
    fn try_to(&mut self, action: Action, elapsed: f32) -> Option<Status> {
        let is_first_turn = elapsed == 0.0;
        Some(match action {
            Action::Reel => self.hold(Stance::Hurt, false),
            Action::Approach => self.chase(self.board.quarry()?.footing)?,
            Action::Encircle => self.chase(self.place_in_circle()?)?,
            Action::Sidestep => {
                if is_first_turn {
                    let bearing =
                        yaw_of(self.body.position - self.board.quarry()?.footing) + self.bent.signum() * TAU / 4.0;
                    self.board.spot =
                        self.level.open_spot_near(self.body.position + direction(bearing, 0.0) * 5.0, 2.0, self.random);
                }
                self.intent.look_at = Some(self.board.quarry()?.chest);
                self.walk_to(self.board.spot, 0.8)
            }
            Action::Retreat => {
                if is_first_turn {
                    self.board.spot = self.refuge()?;
                }
                self.intent.look_at = self.board.quarry().map(|quarry| quarry.chest);
                self.walk_to(self.board.spot, 1.0)
            }
            Action::Crouch => {
                self.intent.look_at = self.leap_target();
                self.hold(Stance::WindingUp, elapsed >= self.leap?.windup_seconds)
            }
            Action::Leap => {
                if is_first_turn {
                    // A target that slipped out of reach during the crouch is still leapt at, in vain.
                    self.intent.launch = Some(self.launch(0.0).unwrap_or(self.leap?.lunge(self.body, self.frame)));
                }
                let has_landed = self.body.grounded && !is_first_turn;
                self.board.can_bite = is_first_turn || (self.board.can_bite && !has_landed);
                self.hold(Stance::Attacking, has_landed)
            }
            Action::Aim => self.aim(elapsed)?,
            Action::Fire => {
                self.intent.fire = is_first_turn;
                self.intent.look_at = Some(self.body.eye(self.frame) + self.body.aim());
                self.hold(Stance::Attacking, elapsed >= RECOIL_SECONDS)
            }
            Action::TakeClue => {
                self.board.clue_is_new = false;
                Status::Success
            }
            Action::Investigate => self.walk_to(self.board.clue?, 0.7),
            Action::Prowl => self.wander(self.board.clue?, 9.0, 0.5, is_first_turn),
            Action::Patrol => self.wander(Vec3::ZERO, self.level.plan.reach, 0.4, is_first_turn),
            Action::LookAround => {
                let side = if elapsed < LOOK_AROUND_SECONDS / 3.0 { self.bent } else { -self.bent }.signum();
                self.intent.look_at =
                    Some(self.body.eye(self.frame) + direction(self.body.yaw + side * 2.2 * TICK_SECONDS, 0.0));
                Status::until(elapsed >= LOOK_AROUND_SECONDS)
            }
            Action::GiveUp => {
                (self.board.clue, self.board.clue_is_new) = (None, false);
                Status::Success
            }
        })
    }

    fn hold(&mut self, stance: Stance, done: bool) -> Status {
        self.intent.stance = stance;
        Status::until(done)
    }

    fn walk_to(&mut self, goal: Vec3, pace: f32) -> Status {
        (self.intent.goal, self.intent.pace) = (Some(goal), pace);
        Status::until(self.walk.has_reached(goal))
    }

    fn wander(&mut self, middle: Vec3, radius: f32, pace: f32, is_first_turn: bool) -> Status {
        if is_first_turn {
            self.board.spot = self.level.open_spot_near(middle, radius, self.random);
        }
        self.walk_to(self.board.spot, pace)
    }

    fn chase(&mut self, goal: Vec3) -> Option<Status> {
        self.intent.look_at = Some(self.board.quarry()?.chest);
        self.walk_to(goal, 1.0);
        Some(Status::Running)
    }

    /// A point a little further round its quarry than it stands, and nearer, down to the distance that it keeps.
    fn place_in_circle(&self) -> Option<Vec3> {
        // There is no getting round a diver who runs off, so it heads for where they will be.
        let retreat = self.quarrys_retreat();
        let quarry = self.board.quarry()?.footing + retreat;
        let leisure = (1.0 - retreat.length() / self.walker.speed).max(0.0);
        let outward = level(self.body.position - quarry);
        // Under a perch, a wider circle finds a line past its lip.
        let nearest = self.walker.keep_distance + (quarry.y - self.body.position.y).max(0.0);
        let swing = self.bent.signum() * (0.35 + 0.55 * self.bent.abs()) * leisure;
        Some(quarry + direction(yaw_of(outward) + swing, 0.0) * (outward.length() * 0.55).max(nearest))
    }

    /// The best of a few places behind it: hidden from its quarry, or else the farthest away.
    fn refuge(&mut self) -> Option<Vec3> {
        let threat = self.board.quarry()?.chest;
        let behind = self.body.position + level(self.body.position - threat).normalize_or(Vec3::X) * 8.0;
        let places = [(); 6].map(|()| self.level.open_spot_near(behind, 7.0, self.random));
        let is_hidden = |place: &Vec3| !self.level.solids.is_clear(threat, self.frame.chest_above(*place));
        places
            .into_iter()
            .find(is_hidden)
            .or(places.into_iter().max_by(|a, b| a.distance(threat).total_cmp(&b.distance(threat))))
    }

    fn aim(&mut self, elapsed: f32) -> Option<Status> {
        let beam = self.beam?;
        if elapsed >= beam.windup_seconds - beam.lock_seconds {
            self.intent.look_at = Some(self.board.spot);
            return Some(self.hold(Stance::Locked, elapsed >= beam.windup_seconds));
        }
        let quarry = self.board.quarry().filter(|_| self.board.in_sight)?;
        // It leads a diver who keeps going, so the dodge is to stop, turn or boost when the aim locks.
        self.board.spot = quarry.chest + level(quarry.velocity) * (beam.lock_seconds + quarry.age) * beam.lead;
        self.intent.look_at = Some(self.board.spot);
        Some(self.hold(Stance::WindingUp, false))
    }

    /// Its quarry, or else a suspected place that is too high to walk to.
    fn leap_target(&self) -> Option<Vec3> {
        let perch = self.board.clue.filter(|&clue| Leap::is_perch(self.body, clue, self.level));
        self.board.quarry().map(|quarry| quarry.footing).or(perch)
    }

    /// The part of its quarry's velocity that leads straight away from it.
    fn quarrys_retreat(&self) -> Vec3 {
        self.board.quarry().map_or(Vec3::ZERO, |quarry| {
            let away = level(quarry.footing - self.body.position).normalize_or_zero();
            away * quarry.velocity.dot(away).max(0.0)
        })
    }

    /// The velocity of the leap that it would make from here in `delay` seconds.
    fn launch(&self, delay: f32) -> Option<Vec3> {
        let (leap, retreat) = (self.leap.filter(|_| self.body.grounded)?, self.quarrys_retreat());
        leap.launch(self.body, self.frame, self.leap_target()? + retreat * delay, retreat, self.level)
    }
}
