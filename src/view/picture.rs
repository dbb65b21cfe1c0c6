//! Everything that moves in one frame, as plain lists. The rest of the view fills them, and the scene draws them.

use glam::{Vec3, Vec4};

use super::camera::Camera;
use super::gpu::{Layout, VertexFormat};
use super::prop::Prop;

/// One frame's moving things. It is kept from frame to frame for its memory.
#[derive(Default)]
pub struct Picture {
    /// Pieces of models in the world, each by its place among all the shapes.
    pub pieces: Vec<(usize, Prop)>,
    /// Pieces in the player's hands. They are drawn last, so that they never sink into a rock.
    pub held: Vec<(usize, Prop)>,
    /// For each species, the fish that are near and those that are far.
    pub fish: Vec<[Vec<Swimmer>; 2]>,
    /// Drawn in this order.
    pub sprites: Vec<Sprite>,
    /// Drawn over the hands.
    pub held_sprites: Vec<Sprite>,
    /// Shadows.
    pub blots: Vec<Blot>,
    /// The one moving light: where, and how strong.
    flare: Vec4,
}

impl Picture {
    /// With room for this many species.
    pub fn new(species: usize) -> Self {
        Self { fish: vec![Default::default(); species], ..Self::default() }
    }

    /// Empties it.
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.fish.iter_mut().flatten().for_each(Vec::clear);
        self.held.clear();
        self.sprites.clear();
        self.held_sprites.clear();
        self.blots.clear();
        self.flare = Vec4::ZERO;
    }

    /// Offers a light. The strongest of a frame is the one that shines.
    pub fn light(&mut self, point: Vec3, strength: f32) {
        if strength > self.flare.w {
            self.flare = point.extend(strength);
        }
    }

    /// Leaves a `share` of the moving light, of the flash of a blow, and of every bright glow and streak.
    pub fn dim_flashes(&mut self, share: f32) {
        self.flare.w *= share;
        self.pieces.iter_mut().chain(&mut self.held).for_each(|(_, prop)| prop.flash *= share);
        self.sprites.iter_mut().chain(&mut self.held_sprites).for_each(|sprite| sprite.dim(share));
    }

    /// The one moving light: where, and how strong.
    pub fn flare(&self) -> Vec4 {
        self.flare
    }
}

/// One fish, as the GPU reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Swimmer {
    /// Where it is, and its length.
    pub place: [f32; 4],
    /// Its velocity, and its bank.
    pub motion: [f32; 4],
    /// The phase of its tail, its alarm, its variety and its share of the sun, in 255ths.
    pub state: [u8; 4],
}

impl Swimmer {
    /// For a program's recipe.
    pub const LAYOUT: Layout =
        &[("place", VertexFormat::Float4), ("motion", VertexFormat::Float4), ("state", VertexFormat::Byte4)];
}

/// What a sprite looks like. `sprite.glsl` knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Bright in the middle.
    Glow,
    /// A rim and a highlight.
    Bubble,
    /// A ragged cloud.
    Puff,
    /// A line with a hot core.
    Streak,
    /// A ray of sun.
    Shaft,
    /// The edge of a shock.
    Ring,
}

/// A soft shape that faces the eye, as the GPU reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sprite {
    place: [f32; 4],
    stretch: [f32; 4],
    color: [f32; 4],
}

impl Sprite {
    /// For a program's recipe.
    pub const LAYOUT: Layout =
        &[("place", VertexFormat::Float4), ("stretch", VertexFormat::Float4), ("color", VertexFormat::Float4)];

    /// A round one. `color` is as the screen shows it and premultiplied, so an alpha of 0 adds light.
    pub fn round(shape: Shape, middle: Vec3, radius: f32, color: Vec4) -> Self {
        Self {
            place: middle.extend(radius).into(),
            stretch: [0.0, 0.0, 0.0, f32::from(shape as u8)],
            color: color.into(),
        }
    }

    /// One that is stretched between two points.
    pub fn between(shape: Shape, from: Vec3, to: Vec3, radius: f32, color: Vec4) -> Self {
        let stretch = ((to - from) / 2.0).extend(f32::from(shape as u8)).into();
        Self { stretch, ..Self::round(shape, from.midpoint(to), radius, color) }
    }

    /// The light that it adds to what is behind it, in its brightest channel.
    pub fn glare(&self) -> f32 {
        (Vec3::from_slice(&self.color).max_element() - self.color[3]).max(0.0)
    }

    /// Leaves a `share` of its glare. Faint ones are spared, since they are the lamps and the light of the level.
    fn dim(&mut self, share: f32) {
        const FAINT: f32 = 0.2;
        let glare = self.glare();
        if glare > FAINT {
            let kept = (FAINT + (glare - FAINT) * share + self.color[3]) / (glare + self.color[3]);
            self.color[..3].iter_mut().for_each(|channel| *channel *= kept);
        }
    }

    /// The same with another ragged edge. `variety` is from 0 to 1.
    pub fn varied(mut self, variety: f32) -> Self {
        self.stretch[3] += variety * 0.98 + 0.01;
        self
    }
}

/// The shadow of a capsule, as the GPU reads it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Blot {
    from: [f32; 4],
    to: [f32; 4],
}

impl Blot {
    /// For a program's recipe.
    pub const LAYOUT: Layout = &[("from", VertexFormat::Float4), ("to", VertexFormat::Float4)];
    /// Shadows show up to this many metres from the middle of the shade texture.
    pub const REACH: f32 = 30.0;

    /// That middle: a little ahead of the camera, since shadows behind it are wasted.
    pub fn middle(camera: &Camera) -> Vec3 {
        camera.eye + camera.forward().with_y(0.0) * Self::REACH * 0.55
    }

    /// Of part of a body. It falls only on what lies below.
    pub fn of_body(from: Vec3, to: Vec3, radius: f32, darkness: f32) -> Self {
        Self { from: from.extend(radius).into(), to: to.extend(darkness).into() }
    }

    /// Of a fish. These add up.
    pub fn of_fish(from: Vec3, to: Vec3, radius: f32, darkness: f32) -> Self {
        Self::of_body(from, to, radius, -darkness)
    }
}
