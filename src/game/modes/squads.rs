//! How machines come into a match, and how they learn where to look.

use glam::{Vec3, Vec3Swizzles};

use crate::engine::geometry::{angle_between, yaw_of};
use crate::game::body::{Body, Frame};
use crate::game::content::Content;
use crate::game::machines::{enlist, Blackboard, Phases};
use crate::game::spawns::{misfit, overhead};
use crate::game::Game;

/// How far off the sonar can be, in metres, for a diver in the open and for one among fish.
const SONAR_ERROR: [f32; 2] = [4.0, 18.0];
/// What lies within this many radians of a diver's aim is on any screen.
const HALF_VIEW: f32 = 0.5;

/// How a squad comes in.
#[derive(Clone, Copy)]
pub struct Entrance {
    /// About how many metres from the nearest diver.
    pub distance: f32,
    /// From how many metres above the floor.
    pub drop_height: f32,
    /// Whether where that diver is looking, as far as the level allows.
    pub in_view: bool,
    /// What a boss's health is multiplied by.
    pub boss_toughness: f32,
}

/// Lets a squad sink in together: so many of each of these blueprints.
pub fn send(game: &mut Game, kinds: &[(&str, u16)], entrance: Entrance) {
    let (middle, squad) = (spawn_point(game, entrance), game.squads.found());
    let size: f32 = kinds.iter().map(|&(_, count)| f32::from(count)).sum();
    let mut height = entrance.drop_height;
    for &(blueprint, count) in kinds {
        let Some(&frame) = game.content.component::<Frame>(blueprint) else { continue };
        let bodies = Vec::from_iter((0..count).map(|_| {
            let spot = game.level.open_spot_near(middle, (size - 1.0).sqrt() * 2.0, &mut game.random);
            let start = overhead(&game.level, game.level.chart(&frame).spot_near(spot), height);
            // They land one after another.
            height += entrance.drop_height * 0.08;
            Body::at(start, yaw_of(-middle))
        }));
        let toughness = if is_boss(&game.content, blueprint) { entrance.boss_toughness } else { 1.0 };
        enlist(game, blueprint, &bodies, squad, toughness);
    }
}

/// A boss comes singly, and grows tougher where others grow in number.
pub fn is_boss(content: &Content, blueprint: &str) -> bool {
    content.component::<Phases>(blueprint).is_some()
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

fn spawn_point(game: &mut Game, Entrance { distance, in_view, .. }: Entrance) -> Vec3 {
    let divers = || game.sets.divers.members().iter().filter_map(|&diver| game.world.copied::<Body>(diver));
    let rated = game.level.plan.machine_spawns.iter().map(|&place| {
        let place = game.level.on_floor(place.into());
        let gap = |diver: &Body| diver.position.xz().distance(place.xz());
        let Some(diver) = divers().min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return (0.0, place) };
        let turn = if in_view { angle_between(diver.yaw, yaw_of(place - diver.position)).abs() } else { 0.0 };
        (misfit(gap(&diver), distance, &mut game.random) + (turn - HALF_VIEW).max(0.0) * distance * 4.0, place)
    });
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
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
