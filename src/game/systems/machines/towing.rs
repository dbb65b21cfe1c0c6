//! The actions of machines that take a school along: one hides in it, and another hoists it away in a net.

use super::agent::{ActionResult, MachineAgent};
use crate::engine::ai::NodeStatus;
use crate::engine::geometry::{direction, horizontal};
use crate::game::components::{Cloak, Health, School, Stance, Tow, WorldAction};
use crate::game::state::SchoolShape;

/// A machine likes to put on its cloak at least this many metres from the diver, so that they lose track of it.
const HIDING_DISTANCE: f32 = 28.0;
/// What the school that a machine has just left costs, and each metre short of [`HIDING_DISTANCE`], in metres of swimming.
const HIDING_COSTS: (f32, f32) = (70.0, 2.5);
/// A school is a cloak once it has formed this much of a ball.
const CLOAK_BALL: f32 = 0.9;
/// How many metres ahead of a machine its cloak is centred.
const CLOAK_LEAD: f32 = 1.2;
/// The size of a school in a net, as a multiple of a bait ball's.
const NETTED_SIZE: f32 = 0.5;
/// A net is cast from within this many metres of being over the middle of a school.
const CASTING_DISTANCE: f32 = 3.0;

impl MachineAgent<'_> {
    /// The schools that hide divers and that come when called, and that no other machine has taken.
    fn free_schools(&self) -> impl Iterator<Item = &SchoolShape> {
        let is_towable = |kind: &School| kind.hugs_floor() && kind.rush_speed.is_some();
        self.cover.schools.iter().filter(move |school| {
            self.content.component_of(school.blueprint).is_some_and(is_towable)
                && self.attacks.is_school_free_for(self.handle, school.id)
        })
    }

    /// Centres the ball a little ahead, since the school trails behind its leader and the machine's front must be hidden.
    fn tow_cloak(&mut self, cloak: &Cloak) {
        let to = self.body.chest(self.frame) + direction(self.body.yaw, 0.0) * CLOAK_LEAD;
        self.intent.tow = Some(Tow { school: self.blackboard.school, to, size: cloak.size, is_netted: false });
    }

    fn is_inside(&self, school: &SchoolShape) -> bool {
        school.ball >= CLOAK_BALL && school.is_within(0.0, self.body.chest(self.frame))
    }

    pub fn hide(&mut self, is_first_tick: bool) -> ActionResult {
        let (cloak, chest) = (self.capabilities.cloak?, self.body.chest(self.frame));
        if is_first_tick {
            let diver = self.suspected_position();
            let cost = |school: &&SchoolShape| {
                let too_near = diver.map_or(0.0, |diver| (HIDING_DISTANCE - school.distance(diver)).max(0.0));
                let is_last = school.id == self.blackboard.school;
                school.distance(chest) + HIDING_COSTS.0 * f32::from(is_last) + HIDING_COSTS.1 * too_near
            };
            self.blackboard.school = self.free_schools().min_by(|a, b| cost(a).total_cmp(&cost(b)))?.id;
        }
        let school = self.chosen_school()?;
        self.attacks.claim_school(self.handle, school.id);
        self.go_to(self.level.on_floor([school.centre().x, school.centre().z].into()), 1.0);
        if school.distance(chest) < cloak.range {
            self.tow_cloak(cloak);
        }
        self.blackboard.health_when_cloaked = self.health.map_or(0.0, Health::remaining);
        Some(NodeStatus::running_until(self.is_inside(&school)))
    }

    pub fn is_cloaked(&self) -> bool {
        let lost = self.blackboard.health_when_cloaked - self.health.map_or(0.0, Health::remaining);
        self.capabilities.cloak.is_some_and(|cloak| lost < cloak.flush_damage)
            && self.chosen_school().is_some_and(|school| self.is_inside(&school))
    }

    pub fn wear_cloak(&mut self) -> ActionResult {
        let cloak = self.capabilities.cloak?;
        self.intent.speed_fraction = self.intent.speed_fraction.min(cloak.pace);
        self.attacks.claim_school(self.handle, self.blackboard.school);
        self.tow_cloak(cloak);
        Some(NodeStatus::Running)
    }

    pub fn flounder(&mut self) -> ActionResult {
        self.intent.world_action = Some(WorldAction::Thrash);
        self.hold_stance(Stance::Hurt, false)
    }

    /// The free school in the net's range that is nearest to the target, or else to the clue.
    pub fn school_to_net(&self) -> Option<&SchoolShape> {
        let (net, diver) = (self.capabilities.net?, self.suspected_position()?);
        let near = self.free_schools().filter(|school| school.is_within(net.range, diver));
        near.min_by(|a, b| a.distance(diver).total_cmp(&b.distance(diver)))
    }

    pub fn trawl(&mut self, is_first_tick: bool) -> ActionResult {
        if is_first_tick {
            self.blackboard.school = self.school_to_net()?.id;
        }
        Some(NodeStatus::running_until(self.follow_school()? < CASTING_DISTANCE))
    }

    /// Keeps over the middle of the chosen school, and returns how many metres off it the machine is.
    fn follow_school(&mut self) -> Option<f32> {
        let centre = self.chosen_school()?.centre();
        self.attacks.claim_school(self.handle, self.blackboard.school);
        self.go_to(self.level.on_floor([centre.x, centre.z].into()), 1.0);
        Some(horizontal(centre - self.body.position).length())
    }

    pub fn cast(&mut self, elapsed: f32) -> ActionResult {
        self.follow_school()?;
        self.hold_stance(Stance::WindingUp, elapsed >= self.capabilities.net?.windup_seconds)
    }

    pub fn hoist(&mut self) -> ActionResult {
        self.attacks.claim_school(self.handle, self.blackboard.school);
        let to = self.capabilities.net?.catch_position(self.body.position);
        self.intent.tow = Some(Tow { school: self.blackboard.school, to, size: NETTED_SIZE, is_netted: true });
        if self.intent.stance == Stance::Ready {
            self.intent.stance = Stance::Sucking;
        }
        Some(NodeStatus::Running)
    }
}
