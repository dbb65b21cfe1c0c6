//! A plant's mesh and its instances, packed into few attributes: a phone's vertex shaders are bound by their loads.

use glam::{Quat, Vec3};

use crate::engine::geometry::smoothstep;
use crate::view::draw::mesh_builder::{pack_normal, to_byte, MeshBuilder, MeshVertex};
use crate::view::gpu::{VertexFormat, VertexLayout};

/// The brightest tint, in linear light. `plant.glsl` repeats it.
pub(super) const MAX_TINT: f32 = 1.1;

/// One vertex of a plant, laid out as `plant.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PlantVertex {
    pub position_sway: [f32; 4],
    normal_ambient: [u8; 4],
    /// Brightness, dye and emission. All colour comes from the tint.
    material: [u8; 4],
}

impl PlantVertex {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("position_sway", VertexFormat::Float4),
        ("normal_ambient", VertexFormat::Byte4),
        ("material", VertexFormat::Byte4),
    ];
}

pub struct PlantMesh {
    pub vertices: Vec<PlantVertex>,
    pub indices: Vec<u32>,
}

impl PlantMesh {
    /// `glow` is the kind's, from 0 to 1.
    pub(super) fn new(mesh: MeshBuilder, glow: f32) -> Self {
        let pack = |&MeshVertex { position: [x, y, z], normal, color, material: [emission, _, sway, ambient] }| {
            let [across, up, back, _] = pack_normal(Vec3::from(normal).normalize_or(Vec3::Y));
            // A glowing plant is brightest at its tips.
            let emission = emission.max(to_byte(glow * smoothstep(0.55, 1.0, f32::from(ambient) / 255.0)));
            PlantVertex {
                position_sway: [x, y, z, f32::from(sway) / 255.0],
                normal_ambient: [across, up, back, ambient],
                material: [color[1], color[3], emission, 0],
            }
        };
        Self { vertices: mesh.vertices.iter().map(pack).collect(), indices: mesh.indices }
    }
}

/// The per-instance data of one plant, laid out as `plant.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PlantInstance {
    foot_size: [f32; 4],
    rotation_ambient: [u16; 4],
    tint_sun: [u8; 4],
}

impl PlantInstance {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("foot_size", VertexFormat::Float4),
        ("rotation_ambient", VertexFormat::Short4),
        ("tint_sun", VertexFormat::Byte4),
    ];

    /// `tint` is in linear light. `sun` and `ambient` are the fractions of each that reach the foot.
    pub(super) fn new(foot: Vec3, size: f32, rotation: Quat, tint: Vec3, [sun, ambient]: [f32; 2]) -> Self {
        // The shader takes w to be positive.
        let axis = rotation.xyz() * rotation.w.signum();
        Self {
            foot_size: foot.extend(size).into(),
            rotation_ambient: (axis * 0.5 + 0.5)
                .extend(ambient)
                .to_array()
                .map(|share| (share * 65_535.0).round() as u16),
            tint_sun: (tint / MAX_TINT).map(f32::sqrt).extend(sun).to_array().map(to_byte),
        }
    }

    pub fn foot(&self) -> Vec3 {
        Vec3::from_slice(&self.foot_size)
    }

    /// A copy scaled about its foot.
    pub fn scaled(mut self, scale: f32) -> Self {
        self.foot_size[3] *= scale;
        self
    }

    /// A copy for a cross-fade. `shift`, from −1 to 1, is added to each pixel's threshold, and the pixel is kept if that
    /// stays between 0 and 1. So two meshes whose shifts differ by 1 share the pixels.
    pub fn dithered(mut self, shift: f32) -> Self {
        let ambient = &mut self.rotation_ambient[3];
        *ambient = *ambient & 0xff00 | u16::from(((shift + 1.0) * 127.0 + 0.5) as u8);
        self
    }
}

/// One plant, with what culls it.
pub struct Plant {
    pub instance: PlantInstance,
    /// The bounding sphere.
    pub centre: Vec3,
    pub radius: f32,
    /// The size in metres by which its level of detail is chosen.
    pub detail_size: f32,
}
