//! Runs each machine's behaviour tree. [`MachineAgent`] answers the tree's checks and dispatches its actions.

use nanoserde::DeRon;

use super::attack_slots::{AttackCoordinator, AttackRange};
use super::blackboard::{KnownDiver, SquadBlackboard};
use super::lifecycle::{AiState, Phases};
use super::{
    Beam, Blackboard, Intent, Leap, Locomotion, MachineAction, MachineCheck, Mortar, Scout, Slam, Stance, Swimmer,
    Walker,
};
use crate::engine::ai::{Agent, NodeStatus};
use crate::engine::content::FromRon;
use crate::engine::ecs::{Handle, Tag};
use crate::engine::random::{mix_bits, unit_from_bits, Random};
use crate::game::body::{Body, Frame};
use crate::game::events::Event;
use crate::game::health::{Health, Staggered};
use crate::game::level::Level;
use crate::game::schools::{Cover, Intake};
use crate::game::Game;

/// Below this fraction of its health, a machine passes the `Hurt` check.
const HURT_FRACTION: f32 = 0.45;
/// After this many shots from one place, a machine passes the `Overstayed` check.
const MAX_SHOTS_FROM_ONE_PLACE: u8 = 2;

/// The `Brain` component: names the behaviour tree that controls a machine.
#[derive(Clone, Debug, DeRon)]
pub struct Brain {
    /// The name of a file in `trees/`.
    pub tree: String,
}

impl FromRon for Brain {}

/// A machine's optional components. Each one enables some of the tree's checks and actions.
pub(super) struct Capabilities<'a> {
    pub walker: Option<&'a Walker>,
    pub swimmer: Option<&'a Swimmer>,
    pub scout: Option<&'a Scout>,
    pub leap: Option<&'a Leap>,
    pub beam: Option<&'a Beam>,
    pub slam: Option<&'a Slam>,
    pub mortar: Option<&'a Mortar>,
    pub intake: Option<&'a Intake>,
    pub phases: Option<&'a Phases>,
}

type CapabilityQuery<'a> = (
    (Option<&'a Walker>, Option<&'a Swimmer>, Option<&'a Scout>, Option<&'a Phases>),
    (Option<&'a Leap>, Option<&'a Beam>, Option<&'a Slam>, Option<&'a Mortar>, Option<&'a Intake>),
);

impl<'a> From<CapabilityQuery<'a>> for Capabilities<'a> {
    fn from(((walker, swimmer, scout, phases), (leap, beam, slam, mortar, intake)): CapabilityQuery<'a>) -> Self {
        Self { walker, swimmer, scout, leap, beam, slam, mortar, intake, phases }
    }
}

/// Everything that a behaviour tree may read or write. It has no access to divers, only to what the blackboards
/// remember of them, so a machine cannot cheat.
pub(super) struct MachineAgent<'a> {
    pub handle: Handle,
    pub blackboard: &'a mut Blackboard,
    pub squad: &'a mut SquadBlackboard,
    pub attacks: &'a mut AttackCoordinator,
    pub intent: &'a mut Intent,
    pub locomotion: &'a mut Locomotion,
    pub body: &'a Body,
    pub frame: &'a Frame,
    pub capabilities: Capabilities<'a>,
    /// Remaining health, from 0 to 1.
    pub health_fraction: f32,
    pub phase: u8,
    /// Whether a hard hit or a boss's phase change stuns the machine now. `was_staggered` holds on the first tick
    /// after.
    pub is_staggered: bool,
    pub was_staggered: bool,
    /// Whether an action that ran in this tick is a manoeuvre. It is copied to the blackboard afterwards.
    pub is_manoeuvring: bool,
    /// The machine's fixed preference for going left or right, from −1 to 1, hashed from its id.
    pub side_bias: f32,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub random: &'a mut Random,
    pub events: &'a mut Vec<Event>,
}

/// Ticks every machine's AI, which sets its [`Intent`]. A machine that has just died gets one last update, to clean up.
pub fn decide(game: &mut Game) {
    type Parts<'a> = (
        (&'a Brain, &'a mut AiState, &'a mut Blackboard, &'a mut Intent, &'a mut Locomotion),
        (&'a Body, &'a Frame, Option<&'a Health>, Option<&'a Tag<Staggered>>, CapabilityQuery<'a>),
    );
    for &handle in game.sets.machines.members().iter().chain(game.sets.machines.left()) {
        let Some(((brain, ai, blackboard, intent, locomotion), (body, frame, health, staggered, capabilities))) =
            game.world.query_one::<Parts>(handle)
        else {
            continue;
        };
        let (Some(tree), id) = (game.content.trees.get(&brain.tree), blackboard.squad) else { continue };
        let Some(squad) = game.squads.board(id) else { continue };
        *intent = Intent::default();
        let capabilities = Capabilities::from(capabilities);
        if capabilities.scout.is_none() {
            squad.fighter.learn(handle);
        }
        let machine = MachineAgent {
            handle,
            blackboard,
            squad,
            attacks: &mut game.sieges,
            intent,
            locomotion,
            body,
            frame,
            capabilities,
            health_fraction: health.map_or(0.0, Health::fraction),
            phase: ai.phase(),
            is_staggered: staggered.is_some(),
            was_staggered: false,
            is_manoeuvring: false,
            side_bias: unit_from_bits(mix_bits(handle.id().into())) * 2.0 - 1.0,
            level: &game.level,
            cover: &game.cover,
            random: &mut game.random,
            events: &mut game.events,
        };
        ai.update(tree, machine);
        if health.is_none() {
            game.squads.leave(id);
        }
    }
}

impl Agent for MachineAgent<'_> {
    type Action = MachineAction;
    type Check = MachineCheck;

    fn check(&self, check: MachineCheck) -> bool {
        let target_within =
            |range: f32| self.target().is_some_and(|target| target.ground.distance(self.body.position) < range);
        match check {
            MachineCheck::Staggered => self.was_staggered,
            MachineCheck::Hurt => self.health_fraction < HURT_FRACTION,
            MachineCheck::Phase(phase) => self.phase == phase,
            MachineCheck::Alone => self.squad.fighter.recall().is_none(),

            MachineCheck::Hunting => self.target().is_some(),
            MachineCheck::Crowded => target_within(self.preferred_distance()),
            MachineCheck::Perched => {
                !self.blackboard.in_sight && self.attack_point().is_some_and(|point| self.is_perch(point))
            }
            MachineCheck::Suspicious => self.blackboard.clue.is_some(),
            MachineCheck::NewClue => self.blackboard.clue_is_new,
            MachineCheck::Lured => self.blackboard.lure.recall().is_some(),

            MachineCheck::HasTurn => {
                self.target().is_none_or(|target| self.attacks.can_attack(target.diver, self.attack_range()))
            }
            MachineCheck::InPlace => self.is_in_place(),
            MachineCheck::Overstayed => self.blackboard.shots_from_here >= MAX_SHOTS_FROM_ONE_PLACE,
            MachineCheck::CanShoot => {
                self.is_stable()
                    && self.blackboard.in_sight
                    && self.capabilities.beam.is_some_and(|beam| target_within(beam.range))
            }
            MachineCheck::CanLeap => {
                self.capabilities.leap.is_some_and(|leap| self.leap_velocity(leap.windup_seconds).is_some())
            }
            MachineCheck::CanSlam => self.can_slam(),
            MachineCheck::CanLob => self.can_lob(),
            MachineCheck::CanInhale => self.school_to_inhale().is_some(),
        }
    }

    fn act(&mut self, action: MachineAction, elapsed: f32) -> NodeStatus {
        let is_first_tick = elapsed == 0.0;
        let status = match action {
            MachineAction::Reel => self.hold_stance(Stance::Hurt, false),
            MachineAction::Patrol => self.patrol(is_first_tick),
            MachineAction::LookAround => self.look_around(elapsed),
            MachineAction::TakeClue => self.take_clue(),
            MachineAction::Investigate => self.investigate(),
            MachineAction::Prowl => self.prowl(is_first_tick),
            MachineAction::GiveUp => self.give_up(),
            MachineAction::FollowLure => self.follow_lure(),

            MachineAction::Approach => self.close_in(0.0),
            MachineAction::Confront => self.close_in(self.preferred_distance()),
            MachineAction::Encircle => self.encircle(),
            MachineAction::Sidestep => self.sidestep(is_first_tick),
            MachineAction::Retreat => self.manoeuvre(is_first_tick, Self::retreat_position),
            MachineAction::TakeCover => self.manoeuvre(is_first_tick, Self::nearest_cover),
            MachineAction::Lurk => self.lurk(elapsed),
            MachineAction::Peek => self.peek(),
            MachineAction::Flank => self.flank(is_first_tick),
            MachineAction::Block => self.block(is_first_tick),

            MachineAction::Sweep => self.sweep(elapsed),
            MachineAction::Shadow => self.shadow(),
            MachineAction::Call => self.call(is_first_tick),

            MachineAction::Crouch => self.crouch(elapsed),
            MachineAction::Leap => self.leap(is_first_tick),
            MachineAction::Aim => self.aim(elapsed),
            MachineAction::Fire => self.fire(elapsed),
            MachineAction::Heave => self.heave(elapsed),
            MachineAction::Slam => self.slam(elapsed),
            MachineAction::Load => self.load(elapsed),
            MachineAction::Lob => self.lob(elapsed, 0.0),
            MachineAction::LobAhead => self.lob(elapsed, 1.0),
            MachineAction::Inhale => self.inhale(elapsed),
        };
        status.unwrap_or(NodeStatus::Failure)
    }

    fn interrupted(&mut self, action: MachineAction) {
        match action {
            MachineAction::Leap => self.blackboard.can_bite = false,
            MachineAction::Flank => {
                self.squad.flanker.forget();
                self.locomotion.stop();
            }
            _ => self.locomotion.stop(),
        }
    }

    fn random(&mut self) -> &mut Random {
        self.random
    }

    fn log(&mut self, message: &str) {
        log::info!("machine {}: {message}", self.handle.id());
    }
}

/// An action's status for this tick. `None` counts as failure: the action lacks a target, a weapon or a place.
pub(super) type ActionResult = Option<NodeStatus>;

impl MachineAgent<'_> {
    pub fn target(&self) -> Option<KnownDiver> {
        self.blackboard.target()
    }

    pub fn hold_stance(&mut self, stance: Stance, done: bool) -> ActionResult {
        self.intent.stance = stance;
        Some(NodeStatus::running_until(done))
    }

    /// The distance that the machine prefers to keep from its target, in metres.
    pub fn preferred_distance(&self) -> f32 {
        let walking = self.capabilities.walker.map(|walker| walker.keep_distance);
        self.capabilities.scout.map(|scout| scout.keep_distance).or(walking).unwrap_or(0.0)
    }

    /// Whether the machine stands on the ground or is a swimmer. It cannot attack while falling.
    pub fn is_stable(&self) -> bool {
        self.body.grounded || self.capabilities.swimmer.is_some()
    }

    pub fn attack_range(&self) -> AttackRange {
        if self.capabilities.leap.is_some() {
            AttackRange::Melee
        } else {
            AttackRange::Ranged
        }
    }
}
