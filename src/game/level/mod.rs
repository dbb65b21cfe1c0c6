//! A level: terrain and solids baked into one distance field, and a chart of it for each size of walker.

mod floor;
mod plan;
mod rocks;
mod structures;
mod terrain;
mod ways;

use std::f32::consts::TAU;
use std::sync::atomic::{AtomicU32, Ordering};

pub use floor::Floor;
use glam::{Vec2, Vec3, Vec3Swizzles};
pub use plan::{LevelPlan, PickupSpot, Rock, Vent};
use rocks::{melt, weather, Solid};
use structures::Obstacle;
pub use structures::{assemble, facing, Finish, Piece, Shape};
use terrain::{Column, CLIFF_WANDER};

use super::content::Content;
use super::schools::School;
use crate::engine::content::{Fault, Node};
use crate::engine::geometry::{direction, Capsule, DistanceField};
use crate::engine::nav::Chart;
use crate::engine::random::Random;

/// Metres between the field's points, and so the finest detail of any rock.
const FIELD_SPACING: f32 = 0.5;
/// The field's lowest point. Dunes and hollows stay above it.
const FIELD_BOTTOM: f32 = -8.0;
/// Distances are cut off here, so a rock need not be measured from further away.
const FIELD_FAR: f32 = 4.0;
/// The share of baking that the distance field takes. The charts take the rest.
const FIELD_SHARE: f32 = 0.7;
/// Loose boulders leave this much room around whatever they must keep clear of.
const BOULDER_GAP: f32 = 3.2;
/// A vent throws whoever is within this many metres above its mouth.
const JET_HEIGHT: f32 = 1.5;

/// A level that is ready to play. The server and every client bake their own from the same plan.
pub struct Level {
    /// Its file's name, without the extension.
    pub name: String,
    /// What it was baked from.
    pub plan: LevelPlan,
    /// Everything solid. It serves collision, sight, shots and fish.
    pub solids: DistanceField,
    /// What its structures are made of.
    pub pieces: Vec<Piece>,
    /// Where things can be put down.
    pub floor: Floor,
    /// The field without the structures, if there are any.
    ground: Option<DistanceField>,
    /// Never empty.
    charts: Vec<Chart>,
}

impl Level {
    /// Bakes one of `content`'s levels, calling `progress` from any thread with the share done.
    pub fn bake(content: &Content, name: &str, progress: &(dyn Fn(f32) + Sync)) -> Result<Self, Fault> {
        let (plan, source) = content.level(name)?;
        let pieces = assemble(plan, source)?;
        let obstacles = Vec::from_iter(pieces.iter().filter_map(Obstacle::of));
        let ground = bake_ground(plan, &shape_rocks(plan, &obstacles, content), &|share| progress(share * FIELD_SHARE));
        let (solids, ground) =
            if obstacles.is_empty() { (ground, None) } else { (build_on(&ground, &obstacles), Some(ground)) };
        let charts = ways::draw_charts(plan, &solids, content);
        let floor = Floor::new(plan, &solids).filter(|_| !charts.is_empty());
        let floor = floor.ok_or_else(|| source.fault("there is no floor to walk on"))?;
        progress(1.0);
        let level = Self { name: name.to_owned(), plan: plan.clone(), solids, pieces, floor, ground, charts };
        level.check_spawns(source)?;
        Ok(level)
    }

    /// The sand and the rock alone.
    pub fn ground(&self) -> &DistanceField {
        self.ground.as_ref().unwrap_or(&self.solids)
    }

    /// Where one of its vents opens.
    pub fn mouth_of(&self, vent: &Vent) -> Vec3 {
        self.on_floor(vent.at.into()) + Vec3::Y * vent.height
    }

    /// How many metres higher a vent throws a diver whose feet are here, if one does.
    pub fn updraft(&self, feet: Vec3) -> Option<f32> {
        let is_under = |vent: &&Vent| vent.throw > 0.0 && feet.xz().distance(vent.at.into()) < vent.radius * 0.8;
        let vent = self.plan.vents.iter().find(is_under)?;
        let above = feet.y - self.mouth_of(vent).y;
        (-0.4..JET_HEIGHT.min(vent.throw)).contains(&above).then_some(vent.throw - above)
    }

    /// The point of the sand that lies at `(x, z)`, whether or not a rock stands on it.
    pub fn on_floor(&self, place: Vec2) -> Vec3 {
        Vec3::new(place.x, terrain::floor_height(&self.plan, place), place.y)
    }

    /// The highest solid point at `(x, z)`.
    pub fn on_top(&self, place: Vec2) -> Vec3 {
        let above = Vec3::new(place.x, self.plan.surface, place.y);
        self.solids.ground_below(above, self.plan.surface - FIELD_BOTTOM).unwrap_or_else(|| self.on_floor(place))
    }

    /// Where one of its pickups lies.
    pub fn place_of(&self, pickup: &PickupSpot) -> Vec3 {
        if pickup.on_top {
            self.on_top(pickup.at.into())
        } else {
            self.on_floor(pickup.at.into())
        }
    }

    /// A random spot on the open floor, about `radius` metres or less from `middle`.
    pub fn open_spot_near(&self, middle: Vec3, radius: f32, random: &mut Random) -> Vec3 {
        let offset = direction(random.unit() * TAU, 0.0) * radius * random.unit().sqrt();
        self.on_floor(self.floor.nearest_open((middle + offset).xz()))
    }

    /// No body may go further than this from the middle, even above the cliffs.
    pub fn boundary(&self) -> f32 {
        self.plan.reach + CLIFF_WANDER
    }

    fn check_spawns(&self, source: &Node) -> Result<(), Fault> {
        let divers = self.plan.diver_spawns.iter().map(|spawn| spawn.at).zip(source.at("diver_spawns").items());
        let machines = self.plan.machine_spawns.iter().copied().zip(source.at("machine_spawns").items());
        match divers.chain(machines).find(|&(place, _)| !self.floor.is_open_at(place.into())) {
            Some((_, node)) => {
                Err(node.fault("this spawn point is inside rock, or cut off from the rest of the floor"))
            }
            None => Ok(()),
        }
    }
}

/// The plan's rocks and vents, and as many of its loose boulders as find room.
fn shape_rocks(plan: &LevelPlan, obstacles: &[Obstacle], content: &Content) -> Vec<Solid> {
    let mut random = Random::new(plan.seed);
    let mut solids: Vec<Solid> = plan.rocks.iter().map(|rock| Solid::shape(rock, plan, &mut random)).collect();
    solids.extend(plan.vents.iter().map(|vent| Solid::chimney(vent, plan, &mut random)));

    let flat = |place: [f32; 2]| Vec3::new(place[0], 0.0, place[1]);
    let spots = plan.diver_spawns.iter().map(|spawn| spawn.at).chain(plan.pickups.iter().map(|pickup| pickup.at));
    let mut keep_clear =
        Vec::from_iter(spots.chain(plan.machine_spawns.iter().copied()).map(|at| Capsule::sphere(flat(at), 0.0)));
    let hugs_floor = |name: &str| content.component::<School>(name).is_some_and(School::hugs_floor);
    for route in plan.schools.iter().filter(|school| hugs_floor(&school.blueprint)).map(|school| &school.route) {
        let legs = route.iter().zip(route.iter().cycle().skip(1));
        keep_clear.extend(legs.map(|(&from, &to)| Capsule { from: flat(from), to: flat(to), radius: 0.0 }));
    }

    let wanted = solids.len() + plan.loose_boulders as usize;
    for _ in 0..plan.loose_boulders * 30 {
        let place = direction(random.unit() * TAU, 0.0) * plan.reach * random.unit().sqrt();
        let radius = random.between(1.1, 2.6);
        let gaps = keep_clear.iter().map(|zone| zone.distance(place));
        let gaps = gaps.chain(obstacles.iter().map(|obstacle| obstacle.distance_on_map(place.xz())));
        let mut gaps = gaps.chain(solids.iter().map(|solid| solid.distance_on_map(place.xz())));
        if solids.len() < wanted && gaps.all(|gap| gap > radius + BOULDER_GAP) {
            let boulder = Rock::Boulder { at: place.xz().into(), radius, height: radius * random.between(0.7, 1.25) };
            solids.push(Solid::shape(&boulder, plan, &mut random));
        }
    }
    solids
}

fn bake_ground(plan: &LevelPlan, rocks: &[Solid], progress: &(dyn Fn(f32) + Sync)) -> DistanceField {
    // Wide enough for the cliffs to reach their full height.
    let half_width = plan.reach + CLIFF_WANDER + 9.0;
    let origin = Vec3::new(-half_width, FIELD_BOTTOM, -half_width);
    let size = ((Vec3::new(half_width, plan.surface + 1.0, half_width) - origin) / FIELD_SPACING).as_uvec3() + 1;
    let rows_begun = AtomicU32::new(0);
    DistanceField::bake(origin, FIELD_SPACING, size, |foot, distances| {
        if foot.x == origin.x {
            progress(rows_begun.fetch_add(1, Ordering::Relaxed) as f32 / size.z as f32);
        }
        let column = Column::at(plan, foot);
        let near = Vec::from_iter(rocks.iter().filter(|rock| rock.distance_on_map(foot.xz()) < FIELD_FAR));
        for (step, distance) in distances.iter_mut().enumerate() {
            let point = foot + Vec3::Y * step as f32 * FIELD_SPACING;
            let cliffs = weather(column.distance_to_cliffs(point.y), point, 0.8, plan.seed);
            let stone = near.iter().map(|rock| rock.distance(point, plan.seed)).fold(cliffs, f32::min);
            *distance = melt(stone, column.distance_to_floor(point.y), 0.5).min(FIELD_FAR);
        }
    })
}

/// The same field with the structures in it.
fn build_on(ground: &DistanceField, obstacles: &[Obstacle]) -> DistanceField {
    DistanceField::bake(ground.position(Vec3::ZERO), FIELD_SPACING, ground.size(), |foot, distances| {
        let near = Vec::from_iter(obstacles.iter().filter(|obstacle| obstacle.distance_on_map(foot.xz()) < FIELD_FAR));
        for (step, distance) in distances.iter_mut().enumerate() {
            let point = foot + Vec3::Y * step as f32 * FIELD_SPACING;
            *distance = near.iter().fold(ground.distance(point), |nearest, obstacle| obstacle.nearer(point, nearest));
        }
    })
}
