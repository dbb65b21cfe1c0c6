//! Models that are checked and ready to pose.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::legs::Gait;
use super::plan::{rotation, ModelPlan, Movement, Muzzle};
use super::pose::Weights;
use crate::engine::content::{Assets, Fault, Node};
use crate::engine::ecs::BlueprintId;
use crate::game::content::{Content, Look};
use crate::view::sculpt::{Rgb, Sculpt};

/// The model of the player's own arms.
const HANDS: &str = "hands";
const MAX_PIECES: usize = 16;
const MAX_SHAPES: usize = 200;
/// In all models together, which share one texture on the GPU.
const MAX_TRIANGLES: usize = 200_000;

/// Every model.
pub struct Models {
    /// The mesh of each piece of each of them.
    pub shapes: Vec<Sculpt>,
    /// The middle of the box round each mesh, and half its size.
    pub(super) bounds: Vec<(Vec3, Vec3)>,
    by_name: BTreeMap<String, Model>,
}

/// A tree of rigid pieces.
pub struct Model {
    /// Its file's name, with which the names of its sounds begin.
    pub name: String,
    /// The radius of its shadow.
    pub shadow: f32,
    /// How it shoots, if it is a weapon.
    pub muzzle: Option<Muzzle>,
    pub(super) pieces: Vec<Piece>,
    pub(super) gait: Option<Gait>,
    pub(super) stroke: Option<f32>,
    pub(super) halos: Vec<Halo>,
    /// The piece that holds a weapon, and where.
    pub(super) grip: Option<(usize, Vec3)>,
}

pub(super) struct Piece {
    /// Its place among all the shapes.
    pub shape: usize,
    /// Bones are drawn once for each leg, and not by themselves.
    pub is_bone: bool,
    /// It breaks off below this share of health.
    breaks_at: f32,
    parent: Option<usize>,
    pivot: Vec3,
    poses: Vec<Movement>,
}

pub(super) struct Halo {
    pub piece: usize,
    pub at: Vec3,
    pub radius: f32,
    pub color: Option<Rgb>,
}

/// Some of a model's pieces, as one bit for each.
pub(super) type Pieces = u16;

/// Where each piece of a model is.
pub(super) type Places = [Affine3A; MAX_PIECES];

impl Models {
    pub(in crate::view) fn load(assets: &Assets, content: &Content) -> Result<Self, Fault> {
        let mut models = Self { shapes: Vec::new(), bounds: Vec::new(), by_name: BTreeMap::new() };
        for (name, file) in assets.nodes("models")? {
            models.by_name.insert(name.clone(), Model::read(name, &file, &mut models.shapes)?);
            if models.shapes.iter().map(|shape| shape.indices.len() / 3).sum::<usize>() > MAX_TRIANGLES {
                return Err(file.fault(format!("with this one, the models have over {MAX_TRIANGLES} triangles in all")));
            }
        }
        models.bounds = models.shapes.iter().map(Sculpt::bounds).collect();
        for blueprint in content.blueprints.iter() {
            if let Some(look) = blueprint.get::<Look>().filter(|look| !models.by_name.contains_key(&look.model)) {
                let link = blueprint.source.at("components").at("Look").at("model");
                return Err(link.unknown("model", &look.model, models.by_name.keys()));
            }
        }
        for slot in 0..content.diver.slots() {
            let name = &content.diver.weapon(slot).name;
            let path = format!("models/{name}.ron");
            if !models.by_name.contains_key(name) {
                let link = content.blueprints.named("diver").map(|diver| diver.source.at("components").at("Diver"));
                let cause = format!("the weapon \"{name}\" needs a model, {path}");
                return Err(link.map_or_else(|| Fault::in_file(&path, &cause), |link| link.at("weapons").fault(&cause)));
            }
            assets.node(&path)?.require("muzzle")?;
        }
        Ok(models)
    }

    /// The model of a blueprint, if it has a look.
    pub fn of(&self, blueprint: BlueprintId, content: &Content) -> Option<&Model> {
        self.by_name.get(&content.component_of::<Look>(blueprint)?.model)
    }

    /// The model of the weapon in a slot. The strike has none.
    pub fn weapon(&self, slot: u8, content: &Content) -> Option<&Model> {
        self.by_name.get(&content.diver.weapon(slot).name)
    }

    /// Of every model's file.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.by_name.keys()
    }

    /// The model whose file has this name.
    pub fn named(&self, name: &str) -> Option<&Model> {
        self.by_name.get(name)
    }

    pub(super) fn hands(&self) -> Option<&Model> {
        self.by_name.get(HANDS)
    }
}

impl Model {
    fn read(name: String, file: &Node, shapes: &mut Vec<Sculpt>) -> Result<Self, Fault> {
        let plan: ModelPlan = file.read()?;
        if !(1..=MAX_PIECES).contains(&plan.pieces.len()) {
            return Err(file.at("pieces").fault(format!("a model has from 1 to {MAX_PIECES} pieces")));
        }
        let find = |name: &str, before: usize, link: &Node| {
            let found = plan.pieces[..before].iter().position(|piece| piece.name == name);
            found.ok_or_else(|| link.fault(format!("there is no piece called \"{name}\" before this")))
        };
        let mut pieces = Vec::new();
        for (piece, node) in plan.pieces.iter().zip(file.at("pieces").items()) {
            if !(1..=MAX_SHAPES).contains(&piece.shapes.len()) {
                return Err(node.at("shapes").fault(format!("a piece has from 1 to {MAX_SHAPES} shapes")));
            }
            let mut mesh = Sculpt::default();
            for (shape, node) in piece.shapes.iter().zip(node.at("shapes").items()) {
                let paint = plan.paints.iter().find(|paint| paint.name == shape.paint);
                let missing =
                    || node.at("paint").unknown("paint", &shape.paint, plan.paints.iter().map(|paint| &paint.name));
                shape.add_to(&mut mesh, paint.ok_or_else(missing)?.skin());
            }
            pieces.push(Piece {
                shape: shapes.len(),
                is_bone: plan.gait.as_ref().is_some_and(|gait| gait.bones.contains(&piece.name)),
                parent: piece.parent.as_ref().map(|name| find(name, pieces.len(), node.at("parent"))).transpose()?,
                breaks_at: piece.breaks_at,
                pivot: piece.pivot.into(),
                poses: piece.poses.clone(),
            });
            shapes.push(mesh);
        }

        let find = |name: &str, link: &Node| find(name, pieces.len(), link);
        let bone = |name: &str| find(name, file.at("gait").at("bones")).map(|piece| pieces[piece].shape);
        let gait = plan.gait.as_ref().map(|gait| Ok(Gait::new(gait, [bone(&gait.bones[0])?, bone(&gait.bones[1])?])));
        let halos = plan.halos.iter().zip(file.at("halos").items()).map(|(halo, node)| {
            Ok(Halo { piece: find(&halo.piece, node)?, at: halo.at.into(), radius: halo.radius, color: halo.color })
        });
        let grip = plan.grip.as_ref().map(|grip| Ok((find(&grip.piece, file.at("grip"))?, grip.at.into())));
        let (gait, halos, grip) = (gait.transpose()?, halos.collect::<Result<_, Fault>>()?, grip.transpose()?);
        Ok(Self { name, shadow: plan.shadow, muzzle: plan.muzzle, pieces, gait, stroke: plan.stroke, halos, grip })
    }

    /// Where each piece is when the model stands at `root` in these poses.
    pub(super) fn pose(&self, root: Affine3A, weights: &Weights) -> Places {
        let mut places = [root; MAX_PIECES];
        for (index, piece) in self.pieces.iter().enumerate() {
            let sum = |part: fn(&Movement) -> [f32; 3]| -> Vec3 {
                piece.poses.iter().map(|movement| Vec3::from(part(movement)) * weights[movement.pose]).sum()
            };
            let (turn, shift) = (rotation(sum(|movement| movement.turn)), sum(|movement| movement.shift));
            let own = Affine3A::from_rotation_translation(turn, piece.pivot + shift - turn * piece.pivot);
            places[index] = piece.parent.map_or(root, |parent| places[parent]) * own;
        }
        places
    }

    /// The shape and place of each piece that is drawn by itself.
    pub(super) fn placed<'a>(&'a self, places: &'a Places) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        self.placed_among(Pieces::MAX, places)
    }

    /// The same, of only some pieces.
    pub(super) fn placed_among<'a>(
        &'a self,
        chosen: Pieces,
        places: &'a Places,
    ) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        let pieces = self.pieces.iter().zip(places).enumerate();
        pieces
            .filter(move |(index, (piece, _))| chosen >> index & 1 == 1 && !piece.is_bone)
            .map(|(_, (piece, &place))| (piece.shape, place))
    }

    /// The pieces that have broken off with this share of health left. Each takes with it those that it carries.
    pub(super) fn lost_at(&self, health: f32) -> Pieces {
        self.pieces.iter().enumerate().fold(0, |lost, (index, piece)| {
            let is_lost = health < piece.breaks_at || piece.parent.is_some_and(|parent| lost >> parent & 1 == 1);
            lost | Pieces::from(is_lost) << index
        })
    }
}
