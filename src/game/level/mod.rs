//! A level: terrain and solids baked into one distance field, and a chart of it for each size of walker.

mod bake;
mod floor;
mod plan;
mod rocks;
mod structures;
mod terrain;
mod ways;

use std::f32::consts::TAU;

use bake::{bake_ground, build_on, shape_rocks, FIELD_BOTTOM};
pub use floor::Floor;
use glam::{Vec2, Vec3, Vec3Swizzles};
pub use plan::{LevelPlan, PickupSpot, Rock, Vent};
use structures::Obstacle;
pub use structures::{assemble, facing, Finish, Piece, Shape};
use terrain::CLIFF_WANDER;

use super::content::Content;
use crate::engine::content::{Fault, Node};
use crate::engine::geometry::{direction, DistanceField};
use crate::engine::nav::Chart;
use crate::engine::random::Random;

/// The share of baking that the distance field takes. The charts take the rest.
const FIELD_SHARE: f32 = 0.7;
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
