//! Local collision avoidance among machines and divers.

use glam::{Vec3, Vec3Swizzles};

use crate::engine::ecs::{Handle, World};
use crate::engine::nav::{AvoidanceRole, Crowd, CrowdAgent};
use crate::game::components::{Body, Frame, Intent, Locomotion, Swimmer, Walker};
use crate::game::state::EntitySets;

/// Machines avoid collisions that would happen within this many seconds.
const AVOIDANCE_HORIZON_SECONDS: f32 = 0.6;
/// Avoidance considers bodies that are within this many metres of touching a machine.
const AVOIDANCE_RANGE: f32 = 2.5;
const MACHINE_FACTION: u32 = 0;
const DIVER_FACTION: u32 = 1;

/// An empty crowd, which [`avoid_collisions`] refills each tick with the machines in order of age, and then the divers.
pub fn new_crowd() -> Crowd {
    Crowd::new(AVOIDANCE_HORIZON_SECONDS, AVOIDANCE_RANGE)
}

/// Adjusts each machine's velocity so that it collides with neither another machine nor a diver.
pub fn avoid_collisions(sets: &EntitySets, world: &mut World, crowd: &mut Crowd) {
    let bodies = sets.machines.members().iter().chain(sets.divers.members());
    crowd.set_agents(bodies.map(|&handle| crowd_member(world, handle).unwrap_or_default()));
    for (index, &machine) in sets.machines.members().iter().enumerate() {
        if let Some(locomotion) = world.query_one::<&mut Locomotion>(machine) {
            locomotion.safe_velocity = crowd.avoid(index).extend(locomotion.desired_velocity.y).xzy();
        }
    }
}

fn crowd_member(world: &mut World, handle: Handle) -> Option<CrowdAgent> {
    type Mover<'a> = (&'a Intent, &'a Locomotion, Option<&'a Walker>, Option<&'a Swimmer>);
    let (body, &Frame { radius, height, .. }, mover) = world.query_one::<(&Body, &Frame, Option<Mover>)>(handle)?;
    let (position, velocity) = (body.position, body.velocity.xz());
    let diver = CrowdAgent { position, velocity, radius, height, faction: DIVER_FACTION, ..CrowdAgent::default() };
    let Some((intent, locomotion, walker, swimmer)) = mover else { return Some(diver) };
    // A machine that is aiming holds its ground, or its aiming line would move.
    let is_fixed = locomotion.is_airborne || (intent.goal.is_none() && intent.look_at.is_some());
    Some(CrowdAgent {
        preferred_velocity: locomotion.desired_velocity.xz(),
        max_speed: walker.map(|walker| walker.speed).or(swimmer.map(|swimmer| swimmer.speed)).unwrap_or(0.0),
        faction: MACHINE_FACTION,
        role: if is_fixed { AvoidanceRole::Fixed } else { locomotion.follower.role(locomotion.desired_velocity.xz()) },
        ..diver
    })
}

/// Puts a machine back at `before` if its move led into a diver. Returns whether it did.
pub fn undo_move_if_blocked(crowd: &mut Crowd, index: usize, body: &mut Body, before: Body) -> bool {
    let is_stopped = !crowd.try_move(index, body.position);
    if is_stopped {
        *body = Body { velocity: Vec3::ZERO, ..before };
    }
    is_stopped
}
