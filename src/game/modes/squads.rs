//! How machines come into a match, and how they learn where to look.

use glam::{Vec3, Vec3Swizzles};

use crate::engine::geometry::yaw_of;
use crate::game::body::Body;
use crate::game::machines::{arrival, Blackboard};
use crate::game::spawns::{misfit, overhead};
use crate::game::Game;

/// How far off the sonar can be, in metres, for a diver in the open and for one among fish.
const SONAR_ERROR: [f32; 2] = [4.0, 18.0];

/// Lets `size` machines sink in together, about `distance` from the nearest diver.
pub fn send(game: &mut Game, blueprint: &str, size: u16, distance: f32, drop_height: f32) {
    let middle = spawn_point(game, distance);
    let squad = (0..size).map(|index| {
        let floor = game.level.open_spot_near(middle, f32::from(size - 1).sqrt() * 2.0, &mut game.random);
        let height = drop_height * (1.0 + 0.08 * f32::from(index));
        arrival(Body::at(overhead(&game.level, floor, height), yaw_of(-middle)))
    });
    if let Some(blueprint) = game.content.blueprints.named(blueprint) {
        game.changes.spawn_batch(blueprint, squad);
    }
}

/// Gives each machine that has just appeared a place to search.
pub fn brief_arrivals(game: &mut Game) {
    for index in 0..game.sets.machines.entered().len() {
        let (machine, place) = (game.sets.machines.entered()[index], sonar_fix(game));
        if let Some(board) = game.world.fetch::<&mut Blackboard>(machine) {
            board.tip_off(place);
        }
    }
}

fn spawn_point(game: &mut Game, distance: f32) -> Vec3 {
    let divers = || game.sets.divers.members().iter().filter_map(|&diver| game.world.copied::<Body>(diver));
    let rated = game.level.plan.machine_spawns.iter().map(|&place| {
        let gap = divers().map(|diver| diver.position.xz().distance(place.into())).fold(f32::MAX, f32::min);
        (misfit(gap, distance, &mut game.random), place)
    });
    let best = rated.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0.0; 2], |(_, place)| place);
    game.level.on_floor(best.into())
}

/// Roughly where some diver is. Fish blur the echo; a diver up on a rock stands out exactly.
pub fn sonar_fix(game: &mut Game) -> Vec3 {
    let divers = game.sets.divers.members();
    let diver = divers
        .get(game.random.index(divers.len()))
        .and_then(|&diver| game.world.copied::<Body>(diver))
        .unwrap_or_default();
    if diver.grounded && !game.level.floor.is_open_at(diver.position.xz())
        || diver.position.y > game.level.on_floor(diver.position.xz()).y + 3.0
    {
        return diver.position;
    }
    let error = SONAR_ERROR[usize::from(game.cover.is_among_fish(diver.chest(&game.content.diver.frame)))];
    game.level.open_spot_near(diver.position, error, &mut game.random)
}
