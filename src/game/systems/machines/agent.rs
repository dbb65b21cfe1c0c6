//! [`MachineAgent`]: one machine, as its behaviour tree sees it.

use glam::Vec3;

use super::attack_slots::{AttackCoordinator, AttackRange};
use crate::engine::ai::NodeStatus;
use crate::engine::ecs::Handle;
use crate::engine::geometry::horizontal;
use crate::engine::random::Random;
use crate::game::components::{
    Beam, Blackboard, Body, Cloak, Frame, Health, Intake, Intent, KnownDiver, Leap, Locomotion, Mortar, Net, Phases,
    Scout, Slam, SquadBlackboard, Stance, Swimmer, Walker,
};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Event;
use crate::game::state::{Cover, SchoolShape};

/// A machine's optional components. Each one enables some of the tree's checks and actions.
pub struct Capabilities<'a> {
    pub walker: Option<&'a Walker>,
    pub swimmer: Option<&'a Swimmer>,
    pub scout: Option<&'a Scout>,
    pub leap: Option<&'a Leap>,
    pub beam: Option<&'a Beam>,
    pub slam: Option<&'a Slam>,
    pub mortar: Option<&'a Mortar>,
    pub intake: Option<&'a Intake>,
    pub cloak: Option<&'a Cloak>,
    pub net: Option<&'a Net>,
    pub phases: Option<&'a Phases>,
}

impl<'a> From<CapabilityQuery<'a>> for Capabilities<'a> {
    fn from(
        ((walker, swimmer, scout, phases), (leap, beam, slam, mortar), (intake, cloak, net)): CapabilityQuery<'a>,
    ) -> Self {
        Self { walker, swimmer, scout, leap, beam, slam, mortar, intake, cloak, net, phases }
    }
}

pub type CapabilityQuery<'a> = (
    (Option<&'a Walker>, Option<&'a Swimmer>, Option<&'a Scout>, Option<&'a Phases>),
    (Option<&'a Leap>, Option<&'a Beam>, Option<&'a Slam>, Option<&'a Mortar>),
    (Option<&'a Intake>, Option<&'a Cloak>, Option<&'a Net>),
);

/// Everything that a behaviour tree may read or write. It has no access to divers, only to what the blackboards
/// remember of them, so a machine cannot cheat.
pub struct MachineAgent<'a> {
    pub handle: Handle,
    pub blackboard: &'a mut Blackboard,
    pub squad: &'a mut SquadBlackboard,
    pub attacks: &'a mut AttackCoordinator,
    pub intent: &'a mut Intent,
    pub locomotion: &'a mut Locomotion,
    pub body: &'a Body,
    pub frame: &'a Frame,
    pub capabilities: Capabilities<'a>,
    /// `None` once the machine is a wreck.
    pub health: Option<&'a Health>,
    pub phase: u8,
    /// Whether a hard hit or a boss's phase change stuns the machine now. `was_staggered` holds on the first tick
    /// after.
    pub is_staggered: bool,
    pub was_staggered: bool,
    /// Whether an action that ran in this tick is a manoeuvre. It is copied to the blackboard afterwards.
    pub is_manoeuvring: bool,
    /// The machine's fixed preference for going left or right, from −1 to 1, hashed from its id.
    pub side_bias: f32,
    pub content: &'a Content,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub random: &'a mut Random,
    pub events: &'a mut Vec<Event>,
}

/// An action's status for this tick. `None` counts as failure: the action lacks a target, a weapon or a place.
pub type ActionResult = Option<NodeStatus>;

impl MachineAgent<'_> {
    pub fn target(&self) -> Option<KnownDiver> {
        self.blackboard.target()
    }

    /// Remaining health, from 0 to 1.
    pub fn health_fraction(&self) -> f32 {
        self.health.map_or(0.0, Health::fraction)
    }

    /// The ground under the target, or else the clue.
    pub fn suspected_position(&self) -> Option<Vec3> {
        self.target().map(|target| target.ground).or(self.blackboard.clue)
    }

    /// The school that the machine last went for.
    pub fn chosen_school(&self) -> Option<SchoolShape> {
        self.cover.schools.iter().find(|school| school.id == self.blackboard.school).copied()
    }

    pub fn hold_stance(&mut self, stance: Stance, done: bool) -> ActionResult {
        self.intent.stance = stance;
        Some(NodeStatus::running_until(done))
    }

    /// The distance that the machine prefers to keep from its target, in metres.
    pub fn preferred_distance(&self) -> f32 {
        let walking = self.capabilities.walker.map(|walker| walker.keep_distance);
        let swimming = self.capabilities.swimmer.map(|swimmer| swimmer.keep_distance);
        self.capabilities.scout.map(|scout| scout.keep_distance).or(walking).or(swimming).unwrap_or(0.0)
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

    /// Sets the intent's goal to a place on the ground, or for a swimmer the water above it. Succeeds on arrival.
    pub fn go_to(&mut self, place: Vec3, speed_fraction: f32) -> NodeStatus {
        let goal = match self.capabilities.swimmer {
            Some(swimmer) => swimmer.hover_point_over(place + Vec3::Y * swimmer.altitude, self.level),
            None => place,
        };
        (self.intent.goal, self.intent.speed_fraction) = (Some(goal), speed_fraction);
        NodeStatus::running_until(self.locomotion.has_reached(goal))
    }

    pub fn give_up(&mut self) -> ActionResult {
        (self.blackboard.clue, self.blackboard.clue_is_new) = (None, false);
        Some(NodeStatus::Success)
    }

    pub fn face_target(&mut self) -> Option<KnownDiver> {
        self.target().inspect(|target| self.intent.look_at = Some(target.chest))
    }

    /// The component of the target's velocity that leads straight away from the machine.
    pub fn target_retreat_velocity(&self) -> Vec3 {
        self.target().map_or(Vec3::ZERO, |target| {
            let away = horizontal(target.ground - self.body.position).normalize_or_zero();
            away * target.velocity.dot(away).max(0.0)
        })
    }

    pub fn is_perch(&self, place: Vec3) -> bool {
        Leap::is_perch(self.body, place, self.level)
    }
}
