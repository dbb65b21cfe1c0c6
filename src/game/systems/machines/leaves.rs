//! Answers the behaviour tree's checks, and dispatches its actions.

use super::agent::MachineAgent;
use crate::engine::ai::{Agent, NodeStatus};
use crate::engine::random::Random;
use crate::game::components::Stance;
use crate::game::content::{MachineAction, MachineCheck};

/// Below this fraction of its health, a machine passes the `Hurt` check.
const HURT_FRACTION: f32 = 0.45;
/// After this many shots from one place, a machine passes the `Overstayed` check.
const MAX_SHOTS_FROM_ONE_PLACE: u8 = 2;

impl Agent for MachineAgent<'_> {
    type Action = MachineAction;
    type Check = MachineCheck;

    fn check(&self, check: MachineCheck) -> bool {
        let target_within =
            |range: f32| self.target().is_some_and(|target| target.ground.distance(self.body.position) < range);
        match check {
            MachineCheck::Staggered => self.was_staggered,
            MachineCheck::Hurt => self.health_fraction() < HURT_FRACTION,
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
            MachineCheck::CanNet => self.school_to_net().is_some(),
            MachineCheck::Cloaked => self.is_cloaked(),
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
            MachineAction::Leap => self.leap(elapsed),
            MachineAction::Aim => self.aim(elapsed),
            MachineAction::Fire => self.fire(elapsed),
            MachineAction::Heave => self.heave(elapsed),
            MachineAction::Slam => self.slam(elapsed),
            MachineAction::Load => self.load(elapsed),
            MachineAction::Lob => self.lob(elapsed, 0.0),
            MachineAction::LobAhead => self.lob(elapsed, 1.0),
            MachineAction::Inhale => self.inhale(elapsed),

            MachineAction::Hide => self.hide(is_first_tick),
            MachineAction::WearCloak => self.wear_cloak(),
            MachineAction::Flounder => self.flounder(),
            MachineAction::Trawl => self.trawl(is_first_tick),
            MachineAction::Cast => self.cast(elapsed),
            MachineAction::Hoist => self.hoist(),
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
