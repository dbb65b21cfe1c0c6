//! Path planning for walkers and swimmers, within a budget of work for each tick.

use glam::Vec3;

use crate::engine::ecs::World;
use crate::engine::nav::{PathScheduler, RoutePlanner, SwimPlanner, TempObstacle};
use crate::game::components::{Body, Frame, Intent, Locomotion, Swimmer};
use crate::game::level::Level;
use crate::game::state::EntitySets;

/// No new path search starts in a tick once this much work is done: about a dozen routes across a level.
const PLANNING_BUDGET: u32 = 2_500;
/// A body slower than this, in m/s, with nowhere to go, marks its cells so that paths go round it.
const STANDING_SPEED: f32 = 0.5;

/// The path planners that all machines and sharks share. Only the scheduler keeps state between ticks.
#[derive(Default)]
pub struct PathPlanners {
    router: RoutePlanner,
    swim_planner: SwimPlanner,
    scheduler: PathScheduler,
}

/// Marks where bodies stand still, and plans paths for as many waiting machines and sharks as the budget allows.
pub fn plan_paths(level: &Level, sets: &EntitySets, world: &mut World, planners: &mut PathPlanners) {
    let PathPlanners { router, swim_planner, scheduler } = planners;
    let (machines, sharks) = (sets.machines.members(), sets.sharks.members());
    router.obstacles.clear();
    router.obstacles.extend(machines.iter().chain(sets.divers.members()).filter_map(|&handle| {
        let (body, frame, locomotion) = world.query_one::<(&Body, &Frame, Option<&Locomotion>)>(handle)?;
        let is_still = body.velocity.length() < STANDING_SPEED
            && locomotion.is_none_or(|locomotion| locomotion.desired_velocity == Vec3::ZERO);
        let is_blocked = locomotion.is_some_and(|locomotion| locomotion.follower.is_paused());
        (is_still || is_blocked).then_some(TempObstacle { position: body.position, radius: frame.radius })
    }));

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
