//! The draw list: everything that moves in one frame, as plain instance data. The rest of the view fills it, and the
//! renderer draws it.

use glam::{Vec3, Vec4};

use super::camera::Camera;
use super::mesh_builder::to_byte;
use super::mesh_instance::MeshInstance;
use crate::game::state::SchoolShape;
use crate::view::gpu::{VertexFormat, VertexLayout};

/// How many levels of detail a fish has.
pub const FISH_LODS: usize = 3;
/// How many meshes a species has: its levels of detail from the finest, and then the outline of a filler.
pub const FISH_MESHES: usize = FISH_LODS + 1;
pub const FINE_MESH: usize = 0;
pub const FLAT_MESH: usize = FISH_LODS - 1;
pub const OUTLINE_MESH: usize = FISH_LODS;

/// The instances to draw in one frame. It is cleared and reused, so that a frame allocates nothing.
#[derive(Default)]
pub struct DrawList {
    /// Pieces of models in the world, each with its index in `Models::meshes`.
    pub pieces: Vec<(usize, MeshInstance)>,
    /// Pieces of the view model. They are drawn in front of all else, so that they never clip into a rock.
    pub view_model_pieces: Vec<(usize, MeshInstance)>,
    /// The fish of each species, by their mesh.
    pub fish: Vec<[Vec<FishInstance>; FISH_MESHES]>,
    /// For each species, the finest level of detail that the GPU's boids can need, or [`FISH_LODS`] if none is in view.
    pub finest_gpu_fish: Vec<usize>,
    /// Multiplies the distances at which fish change to a coarser mesh.
    pub fish_lod_scale: f32,
    /// Sprites in the world. They are blended in this order, without sorting.
    pub sprites: Vec<Sprite>,
    /// Sprites drawn over the view model, such as the muzzle flash.
    pub view_model_sprites: Vec<Sprite>,
    /// The blob shadows of bodies and fish.
    pub shadows: Vec<BlobShadow>,
    pub daylight: Daylight,
    /// Adds to the brightness of the lamp at the eye, until it is set again.
    pub extra_lamp: f32,
    /// The frame's one dynamic point light: position in xyz, and intensity in w.
    dynamic_light: Vec4,
}

/// Multipliers on the level's light, which a school round the viewer dims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daylight {
    /// On the ambient light and the colour of the water.
    pub ambient: f32,
    pub sun: f32,
}

impl Default for Daylight {
    fn default() -> Self {
        Self { ambient: 1.0, sun: 1.0 }
    }
}

impl DrawList {
    /// An empty draw list with fish lists for this many species.
    pub fn new(species: usize) -> Self {
        Self {
            fish: vec![Default::default(); species],
            finest_gpu_fish: vec![FISH_LODS; species],
            fish_lod_scale: 1.0,
            ..Self::default()
        }
    }

    /// Empties every list, and keeps the allocations.
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.fish.iter_mut().flatten().for_each(Vec::clear);
        self.finest_gpu_fish.fill(FISH_LODS);
        self.daylight = Daylight::default();
        self.view_model_pieces.clear();
        self.sprites.clear();
        self.view_model_sprites.clear();
        self.shadows.clear();
        self.dynamic_light = Vec4::ZERO;
    }

    /// Proposes a point light. Only the most intense one of a frame is used.
    pub fn offer_light(&mut self, point: Vec3, strength: f32) {
        if strength > self.dynamic_light.w {
            self.dynamic_light = point.extend(strength);
        }
    }

    /// Scales the dynamic light, hit flashes and bright sprites by `factor`, for the reduced-flashes setting.
    pub fn dim_flashes(&mut self, factor: f32) {
        self.dynamic_light.w *= factor;
        self.pieces.iter_mut().chain(&mut self.view_model_pieces).for_each(|(_, instance)| instance.flash *= factor);
        self.sprites.iter_mut().chain(&mut self.view_model_sprites).for_each(|sprite| sprite.dim(factor));
    }

    /// The frame's one dynamic point light: position in xyz, and intensity in w.
    pub fn dynamic_light(&self) -> Vec4 {
        self.dynamic_light
    }
}

/// The per-instance data of one fish, laid out as `fish.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FishInstance {
    /// The position, and the fish's length in metres.
    pub position_length: [f32; 4],
    /// The velocity, and the bank angle in radians.
    pub velocity_bank: [f32; 4],
    /// The tail's phase, the flash, how far the fish has sunk into its school's colour, and the sunlight, each from 0 to
    /// 255.
    pub state: [u8; 4],
}

impl FishInstance {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("position_length", VertexFormat::Float4),
        ("velocity_bank", VertexFormat::Float4),
        ("state", VertexFormat::Byte4),
    ];

    /// A fish that does not bank. Each part of `state` is from 0 to 1.
    pub fn new(position: Vec3, length: f32, heading: Vec3, state: [f32; 4]) -> Self {
        Self {
            position_length: position.extend(length).into(),
            velocity_bank: heading.extend(0.0).into(),
            state: state.map(to_byte),
        }
    }
}

/// The shape of a sprite. The discriminant is its tile in the texture of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteShape {
    /// A soft disc, brightest at the centre.
    Glow,
    /// A rim and a highlight.
    Bubble,
    /// A ragged cloud.
    Puff,
    /// A line with a bright core.
    Streak,
    /// A shaft of sunlight.
    Shaft,
    /// The expanding front of a shock wave.
    Ring,
    /// A glint with four points.
    Star,
    /// A flat diamond with hard edges.
    Flake,
}

impl SpriteShape {
    /// In the order of their discriminants.
    pub const ALL: [Self; 8] =
        [Self::Glow, Self::Bubble, Self::Puff, Self::Streak, Self::Shaft, Self::Ring, Self::Star, Self::Flake];
}

/// The per-instance data of one billboard, laid out as `sprite.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sprite {
    centre_radius: [f32; 4],
    axis_shape: [f32; 4],
    color: [f32; 4],
}

impl Sprite {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("centre_radius", VertexFormat::Float4),
        ("axis_shape", VertexFormat::Float4),
        ("color", VertexFormat::Float4),
    ];

    /// A round sprite. `color` is in display space with premultiplied alpha, so an alpha of 0 blends additively.
    pub fn round(shape: SpriteShape, centre: Vec3, radius: f32, color: Vec4) -> Self {
        Self {
            centre_radius: centre.extend(radius).into(),
            axis_shape: [0.0, 0.0, 0.0, f32::from(shape as u8)],
            color: color.into(),
        }
    }

    /// A sprite stretched between two points, which turns about that axis to face the camera.
    pub fn between(shape: SpriteShape, from: Vec3, to: Vec3, radius: f32, color: Vec4) -> Self {
        let axis_shape = ((to - from) / 2.0).extend(f32::from(shape as u8)).into();
        Self { axis_shape, ..Self::round(shape, from.midpoint(to), radius, color) }
    }

    pub fn shape(&self) -> SpriteShape {
        SpriteShape::ALL[self.axis_shape[3] as usize]
    }

    pub fn centre(&self) -> Vec3 {
        Vec3::from_slice(&self.centre_radius)
    }

    /// In metres. For a stretched sprite, half its width.
    pub fn radius(&self) -> f32 {
        self.centre_radius[3]
    }

    /// From the centre to one end. Zero for a round sprite.
    pub fn axis(&self) -> Vec3 {
        Vec3::from_slice(&self.axis_shape)
    }

    /// This sprite with its radius multiplied by `factor`.
    pub fn narrowed(mut self, factor: f32) -> Self {
        self.centre_radius[3] *= factor;
        self
    }

    /// The light that the sprite adds to what is behind it, in its brightest channel.
    pub fn additive_brightness(&self) -> f32 {
        (Vec3::from_slice(&self.color).max_element() - self.color[3]).max(0.0)
    }

    /// Scales the additive brightness by `factor`. Faint sprites are left alone, since they are the level's lamps and
    /// ambient light.
    fn dim(&mut self, factor: f32) {
        const FAINT: f32 = 0.2;
        let brightness = self.additive_brightness();
        if brightness > FAINT {
            let kept = (FAINT + (brightness - FAINT) * factor + self.color[3]) / (brightness + self.color[3]);
            self.color[..3].iter_mut().for_each(|channel| *channel *= kept);
        }
    }

    /// This sprite with another noise offset, which changes a ragged edge. `variation` is from 0 to 1.
    pub fn with_variation(mut self, variation: f32) -> Self {
        self.axis_shape[3] += variation * 0.98 + 0.01;
        self
    }
}

/// The per-instance data of one soft capsule shadow, laid out as `shadow.glsl` reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BlobShadow {
    from: [f32; 4],
    to: [f32; 4],
}

impl BlobShadow {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[("from", VertexFormat::Float4), ("to", VertexFormat::Float4)];
    /// Half the width of the area that the shadow map covers, in metres.
    pub const RANGE: f32 = 30.0;

    /// The centre of the shadow map: a little ahead of the camera, since shadows behind the camera are wasted.
    pub fn map_centre(camera: &Camera) -> Vec3 {
        camera.eye + camera.forward().with_y(0.0) * Self::RANGE * 0.55
    }

    /// The shadow of part of a body. It darkens only what lies below the caster.
    pub fn for_body(from: Vec3, to: Vec3, radius: f32, darkness: f32) -> Self {
        Self { from: from.extend(radius).into(), to: to.extend(darkness).into() }
    }

    /// The shadow of a fish. Fish shadows accumulate, so a denser school is darker.
    pub fn for_fish(from: Vec3, to: Vec3, radius: f32, darkness: f32) -> Self {
        Self::for_body(from, to, radius, -darkness)
    }

    /// The soft shade under a whole school, which the shadows of its boids dapple.
    pub fn for_school(school: &SchoolShape) -> impl Iterator<Item = Self> + '_ {
        let darkness = 0.5 * (1.0 - (-school.density * school.radius).exp());
        school.capsules().map(move |part| Self::for_fish(part.from, part.to, part.radius * 1.15, darkness))
    }
}
