//! Models: hierarchies of rigid pieces, validated, meshed and ready to pose.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::definition::{rotation, Attachment, ModelDef, Muzzle, PoseOffset};
use super::legs::Gait;
use super::pose::PoseWeights;
use crate::engine::content::{Assets, ContentError, ContentHasher, RonNode};
use crate::engine::ecs::BlueprintId;
use crate::game::components::{Look, Strongbox};
use crate::game::content::Content;
use crate::view::draw::mesh_builder::{MeshBuilder, Rgb};

/// The name of the model of the player's first-person arms.
pub const ARMS_MODEL: &str = "hands";
/// The same arms with no gun, and the lure that they hold.
pub const EMPTY_ARMS_MODEL: &str = "empty_hands";
pub const HELD_LURE_MODEL: &str = "held_lure";
/// The arms that hold a strongbox, measured from its foot.
pub const CARRYING_ARMS_MODEL: &str = "carrying_hands";
/// The models that no content file names, since a role brings them.
pub const ROLE_MODELS: &[&str] = &[EMPTY_ARMS_MODEL, HELD_LURE_MODEL, CARRYING_ARMS_MODEL];
const MAX_PIECES: usize = 16;
const MAX_SHAPES: usize = 200;
/// The most triangles in all models together, which share one texture on the GPU.
const MAX_TRIANGLES: usize = 200_000;

/// The error of each level of detail, in metres.
pub const MODEL_TOLERANCES: [f32; 4] = [0.0, 0.012, 0.035, 0.09];

/// Every model, by name, and the meshes of their pieces.
pub struct Models {
    /// The mesh of every piece of every model. Draw lists refer to a mesh by its index here.
    pub meshes: Vec<MeshBuilder>,
    /// The coarser levels of detail of each mesh.
    pub coarse_meshes: Vec<[MeshBuilder; MODEL_TOLERANCES.len() - 1]>,
    /// The centre and half extents of each mesh's bounding box.
    pub bounds: Vec<(Vec3, Vec3)>,
    by_name: BTreeMap<String, Model>,
}

/// A hierarchy of rigid pieces.
pub struct Model {
    /// The name of the model's file, which is also the prefix of its sounds' names.
    pub name: String,
    /// A hash of the model's file, which tells a picture of it from one of an edited model.
    pub digest: u64,
    /// The radius of the model's blob shadow, in metres.
    pub shadow_radius: f32,
    /// How a weapon's shots look. `None` for other models.
    pub muzzle: Option<Muzzle>,
    pieces: Vec<ModelPiece>,
    pub gait: Option<Gait>,
    pub stroke: Option<f32>,
    pub halos: Vec<Halo>,
    /// The index of the piece that holds a weapon, and the position on that piece.
    pub grip: Option<(usize, Vec3)>,
    /// The same for a team's crest.
    pub crest: Option<(usize, Vec3)>,
}

struct ModelPiece {
    /// The index of the piece's mesh in [`Models::meshes`].
    mesh: usize,
    /// Whether the piece is a leg bone, which is drawn once for each leg and never by itself.
    is_bone: bool,
    /// The piece breaks off below this fraction of health.
    breaks_at: f32,
    parent: Option<usize>,
    pivot: Vec3,
    poses: Vec<PoseOffset>,
}

pub struct Halo {
    pub piece: usize,
    pub at: Vec3,
    pub radius: f32,
    pub color: Option<Rgb>,
}

/// A set of a model's pieces, with one bit for each.
pub type PieceMask = u16;

/// The world transform of each piece of a posed model.
pub type PieceTransforms = [Affine3A; MAX_PIECES];

impl Models {
    pub fn load(assets: &Assets, content: &Content) -> Result<Self, ContentError> {
        let mut models =
            Self { meshes: Vec::new(), coarse_meshes: Vec::new(), bounds: Vec::new(), by_name: BTreeMap::new() };
        for (name, file) in assets.nodes("models")? {
            let model = Model::read(name.clone(), &file, &mut models)?;
            models.by_name.insert(name, model);
        }
        models.bounds = models.meshes.iter().map(MeshBuilder::bounds).collect();
        for blueprint in content.blueprints.iter() {
            if let Some(look) = blueprint.get::<Look>().filter(|look| !models.by_name.contains_key(&look.model)) {
                let reference =
                    blueprint.source.field_or_self("components").field_or_self("Look").field_or_self("model");
                return Err(reference.unknown_name_error("model", &look.model, models.by_name.keys()));
            }
        }
        for slot in 0..content.diver.slots() {
            let name = &content.diver.weapon(slot).name;
            let path = format!("models/{name}.ron");
            if !models.by_name.contains_key(name) {
                let reference = content
                    .blueprints
                    .named("diver")
                    .map(|diver| diver.source.field_or_self("components").field_or_self("Diver"));
                let cause = format!("the weapon \"{name}\" needs a model, {path}");
                return Err(reference.map_or_else(
                    || ContentError::in_file(&path, &cause),
                    |reference| reference.field_or_self("weapons").error(&cause),
                ));
            }
            assets.node(&path)?.require("muzzle")?;
        }
        Ok(models)
    }

    /// The model that a blueprint's `Look` names, if the blueprint has one.
    pub fn for_blueprint(&self, blueprint: BlueprintId, content: &Content) -> Option<&Model> {
        self.by_name.get(&content.component_of::<Look>(blueprint)?.model)
    }

    /// The model of the weapon in a slot. The melee strike has none.
    pub fn weapon(&self, slot: u8, content: &Content) -> Option<&Model> {
        self.by_name.get(&content.diver.weapon(slot).name)
    }

    /// The model that a carrier holds: that of the first blueprint of a strongbox.
    pub fn strongbox(&self, content: &Content) -> Option<&Model> {
        self.for_blueprint(
            content.blueprints.iter().find(|blueprint| blueprint.get::<Strongbox>().is_some())?.id,
            content,
        )
    }

    /// The name of every model, sorted.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.by_name.keys()
    }

    /// The model whose file has this name.
    pub fn named(&self, name: &str) -> Option<&Model> {
        self.by_name.get(name)
    }

    pub fn arms(&self) -> Option<&Model> {
        self.by_name.get(ARMS_MODEL)
    }
}

impl Model {
    fn read(name: String, file: &RonNode, models: &mut Models) -> Result<Self, ContentError> {
        let definition: ModelDef = file.read()?;
        if !(1..=MAX_PIECES).contains(&definition.pieces.len()) {
            return Err(file.field_or_self("pieces").error(format!("a model has from 1 to {MAX_PIECES} pieces")));
        }
        let find = |name: &str, before: usize, reference: &RonNode| {
            let found = definition.pieces[..before].iter().position(|piece| piece.name == name);
            found.ok_or_else(|| reference.error(format!("there is no piece called \"{name}\" before this")))
        };
        let mut pieces = Vec::new();
        for (piece, node) in definition.pieces.iter().zip(file.field_or_self("pieces").items()) {
            if !(1..=MAX_SHAPES).contains(&piece.shapes.len()) {
                return Err(node.field_or_self("shapes").error(format!("a piece has from 1 to {MAX_SHAPES} shapes")));
            }
            let mut painted = Vec::new();
            for (shape, node) in piece.shapes.iter().zip(node.field_or_self("shapes").items()) {
                let paint = definition.paints.iter().find(|paint| paint.name == shape.paint);
                let missing = || {
                    node.field_or_self("paint").unknown_name_error(
                        "paint",
                        &shape.paint,
                        definition.paints.iter().map(|paint| &paint.name),
                    )
                };
                painted.push((shape, paint.ok_or_else(missing)?.material()));
            }
            let mesh_at = |tolerance: f32| {
                let mut mesh = MeshBuilder::default();
                painted.iter().for_each(|&(shape, material)| shape.append_to(&mut mesh, material, tolerance));
                mesh
            };
            let mesh = mesh_at(MODEL_TOLERANCES[0]);
            if models.meshes.iter().chain([&mesh]).map(|mesh| mesh.indices.len() / 3).sum::<usize>() > MAX_TRIANGLES {
                return Err(file.error(format!("with this one, the models have over {MAX_TRIANGLES} triangles in all")));
            }
            pieces.push(ModelPiece {
                mesh: models.meshes.len(),
                is_bone: definition.gait.as_ref().is_some_and(|gait| gait.bones.contains(&piece.name)),
                parent: piece
                    .parent
                    .as_ref()
                    .map(|name| find(name, pieces.len(), node.field_or_self("parent")))
                    .transpose()?,
                breaks_at: piece.breaks_at,
                pivot: piece.pivot.into(),
                poses: piece.poses.clone(),
            });
            models.meshes.push(mesh);
            models.coarse_meshes.push(std::array::from_fn(|level| mesh_at(MODEL_TOLERANCES[level + 1])));
        }

        let find = |name: &str, reference: &RonNode| find(name, pieces.len(), reference);
        let bone =
            |name: &str| find(name, file.field_or_self("gait").field_or_self("bones")).map(|piece| pieces[piece].mesh);
        let gait =
            definition.gait.as_ref().map(|gait| Ok(Gait::new(gait, [bone(&gait.bones[0])?, bone(&gait.bones[1])?])));
        let halos = definition.halos.iter().zip(file.field_or_self("halos").items()).map(|(halo, node)| {
            Ok(Halo { piece: find(&halo.piece, node)?, at: halo.at.into(), radius: halo.radius, color: halo.color })
        });
        let attach = |field: &str, attachment: &Option<Attachment>| {
            let place = |to: &Attachment| Ok((find(&to.piece, file.field_or_self(field))?, to.at.into()));
            attachment.as_ref().map(place).transpose()
        };
        let (gait, halos) = (gait.transpose()?, halos.collect::<Result<_, ContentError>>()?);
        let (grip, crest) = (attach("grip", &definition.grip)?, attach("crest", &definition.crest)?);
        let mut hasher = ContentHasher::default();
        hasher.add_node(file, &[]);
        Ok(Self {
            name,
            digest: hasher.finish(),
            shadow_radius: definition.shadow,
            muzzle: definition.muzzle,
            pieces,
            gait,
            stroke: definition.stroke,
            halos,
            grip,
            crest,
        })
    }

    /// Forward kinematics: the world transform of each piece, for a model at `root` with its poses blended by
    /// `weights`.
    pub fn pose(&self, root: Affine3A, weights: &PoseWeights) -> PieceTransforms {
        let mut transforms = [root; MAX_PIECES];
        for (index, piece) in self.pieces.iter().enumerate() {
            let sum = |part: fn(&PoseOffset) -> [f32; 3]| -> Vec3 {
                piece.poses.iter().map(|offset| Vec3::from(part(offset)) * weights[offset.pose]).sum()
            };
            let (turn, shift) = (rotation(sum(|offset| offset.turn)), sum(|offset| offset.shift));
            let local_transform = Affine3A::from_rotation_translation(turn, piece.pivot + shift - turn * piece.pivot);
            transforms[index] = piece.parent.map_or(root, |parent| transforms[parent]) * local_transform;
        }
        transforms
    }

    /// The mesh index and world transform of every piece but the leg bones.
    pub fn posed_meshes<'a>(&'a self, transforms: &'a PieceTransforms) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        self.posed_meshes_in(PieceMask::MAX, transforms)
    }

    /// The mesh index and world transform of every piece in `mask`, but the leg bones.
    pub fn posed_meshes_in<'a>(
        &'a self,
        mask: PieceMask,
        transforms: &'a PieceTransforms,
    ) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        let pieces = self.pieces.iter().zip(transforms).enumerate();
        pieces
            .filter(move |(index, (piece, _))| mask >> index & 1 == 1 && !piece.is_bone)
            .map(|(_, (piece, &transform))| (piece.mesh, transform))
    }

    /// The pieces that have broken off at this fraction of health. A piece takes its children with it.
    pub fn pieces_lost_at(&self, health: f32) -> PieceMask {
        self.pieces.iter().enumerate().fold(0, |lost, (index, piece)| {
            let is_lost = health < piece.breaks_at || piece.parent.is_some_and(|parent| lost >> parent & 1 == 1);
            lost | PieceMask::from(is_lost) << index
        })
    }
}
