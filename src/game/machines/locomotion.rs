//! Turns each intent into a velocity in three steps: path planning, steering and local collision avoidance. The
//! `walking` and `swimming` modules then move the bodies.

use glam::{Vec3, Vec3Swizzles};

use super::swimming::SwimPlan;
use super::{Intent, Swimmer, Walker};
use crate::engine::ecs::{Handle, World};
use crate::engine::nav::{
    AvoidanceRole, Crowd, CrowdAgent, LeapArc, PathFollower, PathScheduler, RoutePlanner, SwimPlanner, TempObstacle,
};
use crate::game::body::{Body, Frame};
use crate::game::Game;

/// No new path search starts in a tick once this much work is done: about a dozen routes across a level.
const PLANNING_BUDGET: u32 = 2_500;
/// Machines avoid collisions that would happen within this many seconds.
const AVOIDANCE_HORIZON_SECONDS: f32 = 0.6;
/// Avoidance considers bodies that are within this many metres of touching a machine.
const AVOIDANCE_RANGE: f32 = 2.5;
/// A body slower than this, in m/s, with nowhere to go, marks its cells so that paths go round it.
const STANDING_SPEED: f32 = 0.5;
/// A walker or a swimmer scares fish above this speed, in m/s.
pub(super) const SCARING_SPEED: f32 = 0.8;
const MACHINE_FACTION: u32 = 0;
const DIVER_FACTION: u32 = 1;

/// The path planners and the avoidance crowd that all machines share. Only the scheduler keeps state between ticks.
pub struct SharedNavigation {
    router: RoutePlanner,
    swim_planner: SwimPlanner,
    scheduler: PathScheduler,
    /// The bodies that avoidance sees: the machines in order of age, and then the divers.
    pub(super) crowd: Crowd,
}

impl Default for SharedNavigation {
    fn default() -> Self {
        let (router, swim_planner, scheduler) = Default::default();
        Self { router, swim_planner, scheduler, crowd: Crowd::new(AVOIDANCE_HORIZON_SECONDS, AVOIDANCE_RANGE) }
    }
}

/// The path-following state of one walker or swimmer.
#[derive(Clone, Debug, Default)]
pub struct Locomotion {
    pub(super) follower: PathFollower,
    pub(super) swim_plan: SwimPlan,
    /// The current goal, once the body is as near to it as it can get.
    pub(super) reached_goal: Option<Vec3>,
    /// The velocity along the path, before collision avoidance.
    pub(super) desired_velocity: Vec3,
    /// The velocity after collision avoidance.
    pub(super) safe_velocity: Vec3,
    /// The leap on its route that a walker is in the middle of.
    pub(super) active_leap: Option<LeapArc>,
    /// Whether a walker is falling or leaping, and so cannot steer.
    pub(super) is_airborne: bool,
}

impl Locomotion {
    pub fn has_reached(&self, goal: Vec3) -> bool {
        self.reached_goal == Some(goal)
    }

    /// The remaining corners of the path, nearest first.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.follower.route().corners().iter().copied().chain(self.swim_plan.path.corners())
    }

    /// Drops the current path. A leap that has begun continues.
    pub fn stop(&mut self) {
        self.follower.clear_route();
        (self.swim_plan, self.reached_goal) = Default::default();
    }
}

/// Marks where bodies stand still, and plans paths for as many waiting machines and sharks as the budget allows.
pub fn plan_paths(game: &mut Game) {
    let SharedNavigation { router, swim_planner, scheduler, .. } = &mut game.traffic;
    let (world, level, machines) = (&mut game.world, &game.level, game.sets.machines.members());
    router.obstacles.clear();
    router.obstacles.extend(machines.iter().chain(game.sets.divers.members()).filter_map(|&handle| {
        let (body, frame, locomotion) = world.query_one::<(&Body, &Frame, Option<&Locomotion>)>(handle)?;
        let is_still = body.velocity.length() < STANDING_SPEED
            && locomotion.is_none_or(|locomotion| locomotion.desired_velocity == Vec3::ZERO);
        let is_blocked = locomotion.is_some_and(|locomotion| locomotion.follower.is_paused());
        (is_still || is_blocked).then_some(TempObstacle { position: body.position, radius: frame.radius })
    }));

    let sharks = game.sets.sharks.members();
    scheduler.run(machines.len() + sharks.len(), PLANNING_BUDGET, |index| {
        let handle = *machines.get(index).unwrap_or_else(|| &sharks[index - machines.len()]);
        let parts = world.query_one::<(&Intent, &mut Locomotion, &Body, &Frame, Option<&Swimmer>)>(handle);
        let Some((&Intent { goal: Some(goal), .. }, locomotion, body, frame, swimmer)) = parts else { return 0 };
        let before = router.work().wrapping_add(swim_planner.work());
        match swimmer {
            Some(swimmer) => locomotion.swim_plan.plan_if_due(swim_planner, swimmer, body, frame, goal, level),
            None if !locomotion.is_airborne && locomotion.follower.wants_plan(body.position, goal) => {
                locomotion.follower.plan(router, level.nav_grid(frame), body.position, goal);
            }
            None => {}
        }
        router.work().wrapping_add(swim_planner.work()).wrapping_sub(before)
    });
}

/// Gives each walker and swimmer the desired velocity along its path.
pub fn steer(game: &mut Game) {
    for (intent, locomotion, body, frame, walker) in
        game.world.query::<(&Intent, &mut Locomotion, &Body, &Frame, &Walker)>()
    {
        walker.steer(intent, locomotion, body, frame, &game.level);
    }
    for (intent, locomotion, body, frame, swimmer) in
        game.world.query::<(&Intent, &mut Locomotion, &Body, &Frame, &Swimmer)>()
    {
        swimmer.steer(intent, locomotion, body, frame, &game.level);
    }
}

/// Adjusts each machine's velocity so that it collides with neither another machine nor a diver.
pub fn avoid_collisions(game: &mut Game) {
    let (world, crowd, machines) = (&mut game.world, &mut game.traffic.crowd, game.sets.machines.members());
    let bodies = machines.iter().chain(game.sets.divers.members());
    crowd.set_agents(bodies.map(|&handle| crowd_member(world, handle).unwrap_or_default()));
    for (index, &machine) in machines.iter().enumerate() {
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
pub(super) fn undo_move_if_blocked(crowd: &mut Crowd, index: usize, body: &mut Body, before: Body) -> bool {
    let is_stopped = !crowd.try_move(index, body.position);
    if is_stopped {
        *body = Body { velocity: Vec3::ZERO, ..before };
    }
    is_stopped
}
