//! [`Level`]: baking one from its file, and queries on its ground.

use std::borrow::Cow;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::distance_field::{add_structures, bake_ground, build_rocks, FIELD_BOTTOM};
use super::floor::OpenFloor;
use super::nav_grids::bake_nav_grids;
use super::structures::{build_pieces, PieceSdf, StructurePiece};
use super::terrain::{self, CLIFF_WANDER};
use crate::engine::content::{ContentError, RonNode};
use crate::engine::geometry::{direction, DistanceField, FieldPatch};
use crate::engine::nav::NavGrid;
use crate::engine::random::Random;
use crate::game::content::{Content, LevelDef, PickupSpawn, Vent};

/// The share of the progress bar that baking the distance field takes. The navigation grids take the rest.
const FIELD_PROGRESS_SHARE: f32 = 0.7;
/// A vent throws whoever is within this many metres above its mouth.
const JET_HEIGHT: f32 = 1.5;

/// A baked level, ready to play. The server and every client bake their own from the same [`LevelDef`].
pub struct Level {
    /// The name of the level's file, without the extension.
    pub name: String,
    pub def: LevelDef,
    /// The distance field of everything solid. It serves collision, sight, shots and fish.
    pub solids: DistanceField,
    /// The pieces of the level's structures.
    pub pieces: Vec<StructurePiece>,
    pub floor: OpenFloor,
    /// What takes the structures out of `solids`; `None` if the level has none.
    to_ground: Option<FieldPatch>,
    /// One for each size of walker. Never empty.
    pub(super) nav_grids: Vec<NavGrid>,
}

impl Level {
    /// Bakes one of `content`'s levels, calling `progress` from any thread with the share done.
    pub fn bake(content: &Content, name: &str, progress: &(dyn Fn(f32) + Sync)) -> Result<Self, ContentError> {
        let (def, source) = content.level(name)?;
        let pieces = build_pieces(def, source)?;
        let structures = Vec::from_iter(pieces.iter().filter_map(PieceSdf::new));
        let ground =
            bake_ground(def, &build_rocks(def, &structures, content), &|share| progress(share * FIELD_PROGRESS_SHARE));
        let (solids, to_ground) = with_structures(ground, &structures);
        let nav_grids = bake_nav_grids(def, &solids, content);
        let floor = OpenFloor::new(def, &solids).filter(|_| !nav_grids.is_empty());
        let floor = floor.ok_or_else(|| source.error("there is no floor to walk on"))?;
        progress(1.0);
        let level = Self { name: name.to_owned(), def: def.clone(), solids, pieces, floor, to_ground, nav_grids };
        level.check_spawns(source)?;
        Ok(level)
    }

    /// The distance field of the sand and the rock, without the structures. Only meshing needs it, so it is not kept,
    /// and each call may copy the whole field.
    pub fn build_ground(&self) -> Cow<'_, DistanceField> {
        self.to_ground.as_ref().map_or(Cow::Borrowed(&self.solids), |patch| Cow::Owned(self.solids.patched(patch)))
    }

    pub fn vent_mouth(&self, vent: &Vent) -> Vec3 {
        self.on_floor(vent.at.into()) + Vec3::Y * vent.height
    }

    /// How many metres higher a vent throws a diver at `feet`, or `None` if no vent does.
    pub fn updraft(&self, feet: Vec3) -> Option<f32> {
        let is_under = |vent: &&Vent| vent.throw > 0.0 && feet.xz().distance(vent.at.into()) < vent.radius * 0.8;
        let vent = self.def.vents.iter().find(is_under)?;
        let above = feet.y - self.vent_mouth(vent).y;
        (-0.4..JET_HEIGHT.min(vent.throw)).contains(&above).then_some(vent.throw - above)
    }

    /// The point of the sand that lies at `(x, z)`, whether or not a rock stands on it.
    pub fn on_floor(&self, place: Vec2) -> Vec3 {
        Vec3::new(place.x, terrain::floor_height(&self.def, place), place.y)
    }

    /// The highest solid point at `(x, z)`.
    pub fn on_top(&self, place: Vec2) -> Vec3 {
        let above = Vec3::new(place.x, self.def.surface, place.y);
        self.solids.ground_below(above, self.def.surface - FIELD_BOTTOM).unwrap_or_else(|| self.on_floor(place))
    }

    pub fn pickup_position(&self, pickup: &PickupSpawn) -> Vec3 {
        if pickup.on_top {
            self.on_top(pickup.at.into())
        } else {
            self.on_floor(pickup.at.into())
        }
    }

    /// A random spot on the open floor, about `radius` metres or less from `centre`.
    pub fn open_spot_near(&self, centre: Vec3, radius: f32, random: &mut Random) -> Vec3 {
        let offset = direction(random.unit() * TAU, 0.0) * radius * random.unit().sqrt();
        self.on_floor(self.floor.nearest_open((centre + offset).xz()))
    }

    /// The radius in metres around the level's centre that no body may leave, even above the cliffs.
    pub fn boundary(&self) -> f32 {
        self.def.reach + CLIFF_WANDER
    }

    fn check_spawns(&self, source: &RonNode) -> Result<(), ContentError> {
        let divers =
            self.def.diver_spawns.iter().map(|spawn| spawn.at).zip(source.field_or_self("diver_spawns").items());
        let machines = self.def.machine_spawns.iter().copied().zip(source.field_or_self("machine_spawns").items());
        match divers.chain(machines).find(|&(place, _)| !self.floor.is_open_at(place.into())) {
            Some((_, node)) => {
                Err(node.error("this spawn point is inside rock, or cut off from the rest of the floor"))
            }
            None => Ok(()),
        }
    }
}

/// The field of everything solid, and the patch that gives `ground` back.
fn with_structures(ground: DistanceField, structures: &[PieceSdf]) -> (DistanceField, Option<FieldPatch>) {
    if structures.is_empty() {
        return (ground, None);
    }
    let solids = add_structures(&ground, structures);
    let to_ground = solids.patch_to(&ground);
    (solids, Some(to_ground))
}
