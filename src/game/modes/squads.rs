//! Spawning squads of enemy machines, and telling them where to search for divers.

use glam::{Vec3, Vec3Swizzles};

use super::context::ModeContext;
use crate::engine::geometry::{angle_between, yaw_of};
use crate::game::components::{Blackboard, Body, Frame, Phases};
use crate::game::content::Content;
use crate::game::systems::machines::MachineGrade;
use crate::game::systems::spawn_points::{distance_cost, drop_point};

/// The sonar's greatest error in metres, for a diver in the open and for one among fish.
const SONAR_ERROR: [f32; 2] = [4.0, 18.0];
/// Anything within this many radians of a diver's aim is visible on every screen.
const HALF_VIEW: f32 = 0.5;

/// Where and how a squad spawns.
#[derive(Clone, Copy)]
pub struct SquadSpawn {
    /// The preferred distance from the nearest diver, in metres.
    pub distance: f32,
    /// The height above the floor from which the machines sink, in metres.
    pub drop_height: f32,
    /// Whether to prefer a spawn point that the nearest diver is facing.
    pub in_view: bool,
}

/// The machines of one kind in a squad.
pub struct SquadMembers<'a> {
    pub blueprint: &'a str,
    pub count: u16,
    pub grade: MachineGrade,
}

/// Spawns one squad above a spawn point.
pub fn spawn(context: &mut ModeContext, kinds: &[SquadMembers], options: SquadSpawn) {
    let (centre, squad) = (spawn_point(context, options), context.squads.new_id());
    let size: f32 = kinds.iter().map(|kind| f32::from(kind.count)).sum();
    let mut height = options.drop_height;
    for &SquadMembers { blueprint, count, grade } in kinds {
        let Some(&frame) = context.content.component::<Frame>(blueprint) else { continue };
        let bodies = Vec::from_iter((0..count).map(|_| {
            let spot = context.level.open_spot_near(centre, (size - 1.0).sqrt() * 2.0, context.random);
            let start = drop_point(context.level, context.level.nav_grid(&frame).nearest_walkable(spot), height);
            // Stagger the heights, so that the machines land one after another.
            height += options.drop_height * 0.08;
            Body::at(start, yaw_of(-centre))
        }));
        context.machine_spawner().spawn(blueprint, &bodies, squad, grade);
    }
}

/// Whether a blueprint is a boss. Scaling a wave up adds to a boss's health instead of its count.
pub fn is_boss(content: &Content, blueprint: &str) -> bool {
    content.component::<Phases>(blueprint).is_some()
}

/// Gives each machine that has just spawned a place to search.
pub fn give_search_targets(context: &mut ModeContext) {
    for &machine in context.sets.machines.entered() {
        let place = sonar_position(context);
        if let Some(blackboard) = context.world.query_one::<&mut Blackboard>(machine) {
            blackboard.add_clue(place);
        }
    }
}

fn spawn_point(context: &mut ModeContext, SquadSpawn { distance, in_view, .. }: SquadSpawn) -> Vec3 {
    let divers = || context.sets.divers.members().iter().filter_map(|&diver| context.world.copied::<Body>(diver));
    let rated = context.level.def.machine_spawns.iter().map(|&place| {
        let place = context.level.on_floor(place.into());
        let gap = |diver: &Body| diver.position.xz().distance(place.xz());
        let Some(diver) = divers().min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return (0.0, place) };
        let turn = if in_view { angle_between(diver.yaw, yaw_of(place - diver.position)).abs() } else { 0.0 };
        (distance_cost(gap(&diver), distance, context.random) + (turn - HALF_VIEW).max(0.0) * distance * 4.0, place)
    });
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

/// The approximate position of a random diver. Fish add to the error; a diver up on a rock is located exactly.
pub fn sonar_position(context: &mut ModeContext) -> Vec3 {
    let divers = context.sets.divers.members();
    let diver = divers
        .get(context.random.index(divers.len()))
        .and_then(|&diver| context.world.copied::<Body>(diver))
        .unwrap_or_default();
    if diver.grounded && !context.level.floor.is_open_at(diver.position.xz())
        || diver.position.y > context.level.on_floor(diver.position.xz()).y + 3.0
    {
        return diver.position;
    }
    let error = SONAR_ERROR[usize::from(context.cover.is_among_fish(diver.chest(&context.content.diver.frame)))];
    context.level.open_spot_near(diver.position, error, context.random)
}
