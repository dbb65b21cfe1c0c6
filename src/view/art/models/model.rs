//! A model: a hierarchy of rigid pieces, validated, meshed and ready to pose.

use glam::{Affine3A, Vec3};

use super::cavity::SurfaceGrid;
use super::definition::{Attachment, GaitDef, ModelDef, Muzzle};
use super::legs::{Gait, LegMeshes};
use super::piece::{triangle_cost, ModelPiece};
use super::pose::{Pose, PoseWeights};
use super::shape::Shape;
use crate::engine::content::{ContentError, ContentHasher, RonNode};
use crate::view::draw::mesh_builder::{MeshBuilder, Rgb};

const MAX_PIECES: usize = 32;
const MAX_SHAPES: usize = 200;
const MAX_JETS: usize = 8;
/// The most triangles in all models together, which share one texture on the GPU.
const MAX_TRIANGLES: usize = 200_000;

/// The error of each level of detail, in metres.
pub const MODEL_TOLERANCES: [f32; 4] = [0.0, 0.012, 0.035, 0.09];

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
    cavity: f32,
    pub gait: Option<Gait>,
    pub stroke: Option<f32>,
    pub halos: Vec<Halo>,
    pub jets: Vec<Jet>,
    /// Where a diver holds a weapon, and wears a team's crest and a helmet.
    pub grip: Option<Socket>,
    pub crest: Option<Socket>,
    pub helmet: Option<Socket>,
}

/// A place on a piece, where another model is attached.
#[derive(Clone, Copy)]
pub struct Socket {
    pub piece: usize,
    pub at: Vec3,
    pub scale: f32,
}

impl Socket {
    /// The root transform of the attached model.
    pub fn transform(&self, pieces: &PieceTransforms) -> Affine3A {
        pieces[self.piece] * Affine3A::from_translation(self.at) * Affine3A::from_scale(Vec3::splat(self.scale))
    }
}

pub struct Halo {
    pub piece: usize,
    pub at: Vec3,
    pub radius: f32,
    pub color: Option<Rgb>,
    pub pose: Option<Pose>,
}

/// A stream of bubbles.
pub struct Jet {
    pub piece: usize,
    pub at: Vec3,
    pub velocity: Vec3,
    /// Bubbles a second, while `pose` has over half its weight.
    pub rate: f32,
    pub pose: Pose,
    pub radius: f32,
}

/// A set of a model's pieces, with one bit for each.
pub type PieceMask = u32;

/// The world transform of each piece of a posed model.
pub type PieceTransforms = [Affine3A; MAX_PIECES];

impl Model {
    /// Reads a model, and adds the mesh of each of its pieces to `meshes`.
    pub(super) fn read(name: String, file: &RonNode, meshes: &mut Vec<MeshBuilder>) -> Result<Self, ContentError> {
        let definition: ModelDef = file.read()?;
        let pieces = read_pieces(&definition, file, meshes.len())?;
        let mut room = MAX_TRIANGLES - meshes.iter().map(triangle_cost).sum::<usize>().min(MAX_TRIANGLES);
        for piece in &pieces {
            let too_many =
                || file.error(format!("with this one, the models have over {MAX_TRIANGLES} triangles in all"));
            let mesh = piece.build_mesh(MODEL_TOLERANCES[0], room).ok_or_else(too_many)?;
            room = room.checked_sub(triangle_cost(&mesh)).ok_or_else(too_many)?;
            meshes.push(mesh);
        }
        if definition.jets.len() > MAX_JETS {
            return Err(file.field_or_self("jets").error(format!("a model has up to {MAX_JETS} jets")));
        }

        let read_gait = |gait: &GaitDef| {
            let mesh = |field: &str, name: &str| {
                find_piece(&pieces, name, file.field_or_self("gait").field_or_self(field)).map(|at| pieces[at].mesh)
            };
            let meshes = LegMeshes {
                bones: [mesh("bones", &gait.bones[0])?, mesh("bones", &gait.bones[1])?],
                boot: gait.boot.as_ref().map(|name| mesh("boot", name)).transpose()?,
                strut: gait.strut.as_ref().map(|strut| mesh("strut", &strut.piece)).transpose()?,
            };
            Ok(Gait::new(gait, meshes))
        };
        let halos = definition.halos.iter().zip(file.field_or_self("halos").items()).map(|(halo, node)| {
            let piece = find_piece(&pieces, &halo.piece, node)?;
            Ok(Halo { piece, at: halo.at.into(), radius: halo.radius, color: halo.color, pose: halo.pose })
        });
        let jets = definition.jets.iter().zip(file.field_or_self("jets").items()).map(|(jet, node)| {
            let (piece, velocity) = (find_piece(&pieces, &jet.piece, node)?, jet.towards.into());
            Ok(Jet { piece, at: jet.at.into(), velocity, rate: jet.rate, pose: jet.pose, radius: jet.radius })
        });
        let socket = |field: &str, attachment: &Option<Attachment>| {
            attachment.as_ref().map(|to| read_socket(to, &pieces, file.field_or_self(field))).transpose()
        };
        let mut hasher = ContentHasher::default();
        hasher.add_node(file, &[]);
        Ok(Self {
            name,
            digest: hasher.finish(),
            shadow_radius: definition.shadow,
            muzzle: definition.muzzle,
            cavity: definition.cavity,
            gait: definition.gait.as_ref().map(read_gait).transpose()?,
            stroke: definition.stroke,
            halos: halos.collect::<Result<_, ContentError>>()?,
            jets: jets.collect::<Result<_, ContentError>>()?,
            grip: socket("grip", &definition.grip)?,
            crest: socket("crest", &definition.crest)?,
            helmet: socket("helmet", &definition.helmet)?,
            pieces,
        })
    }

    /// Each piece at every level of detail, darkened by what covers it at rest. A part of a leg covers only itself.
    pub(super) fn build_levels_of_detail(&self, meshes: &[MeshBuilder]) -> Vec<[MeshBuilder; MODEL_TOLERANCES.len()]> {
        let mut body = MeshBuilder::default();
        self.pieces.iter().filter(|piece| !piece.is_in_leg).for_each(|piece| body.append(&meshes[piece.mesh]));
        let body = (self.cavity > 0.0).then(|| SurfaceGrid::new(&body));
        let build = |piece: &ModelPiece| {
            let finest = &meshes[piece.mesh];
            let leg = (self.cavity > 0.0 && piece.is_in_leg).then(|| SurfaceGrid::new(finest));
            MODEL_TOLERANCES.map(|tolerance| {
                let coarse = (tolerance > 0.0).then(|| piece.build_mesh(tolerance, MAX_TRIANGLES)).flatten();
                let mut mesh = coarse.unwrap_or_else(|| finest.clone());
                if let Some(grid) = leg.as_ref().or(body.as_ref()) {
                    grid.darken(&mut mesh, self.cavity);
                }
                mesh
            })
        };
        self.pieces.iter().map(build).collect()
    }

    /// Forward kinematics: the world transform of each piece, for a model at `root` with its poses blended by
    /// `weights`.
    pub fn pose(&self, root: Affine3A, weights: &PoseWeights) -> PieceTransforms {
        let mut transforms = [root; MAX_PIECES];
        for (index, piece) in self.pieces.iter().enumerate() {
            transforms[index] = piece.transform(root, &transforms, weights);
        }
        transforms
    }

    /// The mesh index and world transform of every piece but those of the legs.
    pub fn posed_meshes<'a>(&'a self, transforms: &'a PieceTransforms) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        self.posed_meshes_in(PieceMask::MAX, transforms)
    }

    /// The mesh index and world transform of every piece in `mask`, but those of the legs.
    pub fn posed_meshes_in<'a>(
        &'a self,
        mask: PieceMask,
        transforms: &'a PieceTransforms,
    ) -> impl Iterator<Item = (usize, Affine3A)> + 'a {
        let pieces = self.pieces.iter().zip(transforms).enumerate();
        pieces
            .filter(move |(index, (piece, _))| mask >> index & 1 == 1 && !piece.is_in_leg)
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

/// The pieces, each followed by its twin if it is mirrored. Their meshes are numbered from `first_mesh`.
fn read_pieces(definition: &ModelDef, file: &RonNode, first_mesh: usize) -> Result<Vec<ModelPiece>, ContentError> {
    if !(1..=MAX_PIECES).contains(&definition.pieces.iter().map(|piece| 1 + usize::from(piece.mirror)).sum()) {
        return Err(file.field_or_self("pieces").error(format!("a model has from 1 to {MAX_PIECES} pieces")));
    }
    let leg_pieces = definition
        .gait
        .iter()
        .flat_map(|gait| gait.bones.iter().chain(&gait.boot).chain(gait.strut.as_ref().map(|strut| &strut.piece)));
    let mut pieces = Vec::new();
    for (piece, node) in definition.pieces.iter().zip(file.field_or_self("pieces").items()) {
        if !(1..=MAX_SHAPES).contains(&piece.shapes.len()) {
            return Err(node.field_or_self("shapes").error(format!("a piece has from 1 to {MAX_SHAPES} shapes")));
        }
        let shapes = piece.shapes.iter().zip(node.field_or_self("shapes").items());
        let parent = piece.parent.as_ref().map(|name| find_piece(&pieces, name, node.field_or_self("parent")));
        let target = piece.points_at.as_ref().map(|to| read_socket(to, &pieces, node.field_or_self("points_at")));
        let right = ModelPiece {
            name: piece.name.clone(),
            mesh: first_mesh + pieces.len(),
            shapes: shapes
                .map(|(shape, node)| Shape::read(shape, &definition.paints, node))
                .collect::<Result<_, _>>()?,
            is_mirrored: false,
            is_in_leg: leg_pieces.clone().any(|name| *name == piece.name),
            breaks_at: piece.breaks_at,
            parent: parent.transpose()?,
            pivot: piece.pivot.into(),
            poses: piece.poses.clone(),
            target: target.transpose()?.map(|socket| (socket.piece, socket.at)),
            stretches: piece.stretches,
        };
        let twin_of = |at: usize| at + usize::from(pieces.get(at + 1).is_some_and(|next| next.is_mirrored));
        let left = piece.mirror.then(|| right.mirrored(twin_of));
        pieces.extend([right].into_iter().chain(left));
    }
    Ok(pieces)
}

fn find_piece(pieces: &[ModelPiece], name: &str, reference: &RonNode) -> Result<usize, ContentError> {
    let found = pieces.iter().position(|piece| piece.name == name);
    found.ok_or_else(|| reference.error(format!("there is no piece called \"{name}\" before this")))
}

fn read_socket(to: &Attachment, pieces: &[ModelPiece], reference: &RonNode) -> Result<Socket, ContentError> {
    Ok(Socket { piece: find_piece(pieces, &to.piece, reference)?, at: to.at.into(), scale: to.scale.unwrap_or(1.0) })
}
