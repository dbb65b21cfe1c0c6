//! Pieces that have broken off: they tumble, sink, bounce and crumble away. Only this device knows of them.

use glam::{Affine3A, Quat, Vec3};

use crate::engine::geometry::{level, smoothstep, DistanceField};
use crate::engine::random::Random;
use crate::view::moment::Moment;
use crate::view::picture::{Blot, Picture};
use crate::view::prop::Prop;

/// Beyond this many, new pieces take the places of old ones.
const MAX_CHUNKS: usize = 160;
/// A piece crumbles away between these many seconds after it broke off.
const SECONDS: (f32, f32) = (3.0, 3.8);
/// In m/s².
const SINKING: f32 = 6.5;
/// How fast the water slows a piece's flight and its spin, and how fast the ground does, per second.
const DRAG: f32 = 1.3;
const FRICTION: f32 = 7.0;
/// The longest step of a piece, in seconds. A longer one could carry it through a deck.
const STEP_SECONDS: f32 = 1.0 / 60.0;

struct Chunk {
    shape: usize,
    look: Prop,
    /// Its place when it broke off, moved so that its middle is the origin.
    rest: Affine3A,
    middle: Vec3,
    /// How far its middle stays from the ground.
    radius: f32,
    turn: Quat,
    velocity: Vec3,
    /// Its axis, as long as the radians in a second.
    spin: Vec3,
    age: f32,
}

/// All such pieces.
pub struct Debris {
    chunks: Vec<Chunk>,
    random: Random,
}

impl Default for Debris {
    fn default() -> Self {
        Self { chunks: Vec::with_capacity(MAX_CHUNKS), random: Random::new(2) }
    }
}

impl Debris {
    /// Throws a piece from its place: away from `centre`, and along `push`. Returns where its middle was.
    pub fn throw(
        &mut self,
        (shape, place): (usize, Affine3A),
        look: Prop,
        [centre, push]: [Vec3; 2],
        moment: &Moment,
    ) -> Vec3 {
        let (own_middle, half) = moment.art.models.bounds[shape];
        let middle = place.transform_point3(own_middle);
        // A heavy piece is thrown as far, but turns more slowly.
        let spin = self.random.in_ball() * 11.0 / (0.7 + half.length());
        let outward = (level(middle - centre) + level(self.random.in_ball()) * 0.2).normalize_or_zero()
            * self.random.between(3.0, 6.0);
        let chunk = Chunk {
            shape,
            look: Prop { tint: [0.05; 3], flash: 0.8, ..look },
            rest: Affine3A::from_translation(-middle) * place,
            middle,
            radius: half.min_element().max(0.08),
            turn: Quat::IDENTITY,
            velocity: outward + push + Vec3::Y * 3.2 + self.random.in_ball() * 1.2,
            spin,
            age: self.random.unit() * -0.5,
        };
        if self.chunks.len() < MAX_CHUNKS {
            self.chunks.push(chunk);
        } else {
            self.chunks[self.random.index(MAX_CHUNKS)] = chunk;
        }
        middle
    }

    /// Lets the moment's time pass, and adds what is left to the picture.
    pub fn show(&mut self, moment: &Moment, picture: &mut Picture) {
        let steps = (moment.seconds / STEP_SECONDS).ceil().clamp(1.0, 12.0);
        self.chunks.retain(|chunk| chunk.age < SECONDS.1);
        for chunk in &mut self.chunks {
            (0..steps as u32)
                .for_each(|_| chunk.fall((moment.seconds / steps).min(STEP_SECONDS), &moment.level.solids));
            chunk.age += moment.seconds;
            let showing = smoothstep(SECONDS.1, SECONDS.0, chunk.age);
            let place = Affine3A::from_rotation_translation(chunk.turn, chunk.middle) * chunk.rest;
            picture.pieces.push((chunk.shape, Prop { showing, ..chunk.look.moved_to(place) }));
            picture.blots.push(Blot::of_body(chunk.middle, chunk.middle, 0.2 + chunk.radius * 1.6, 0.5 * showing));
        }
    }
}

impl Chunk {
    fn fall(&mut self, seconds: f32, solids: &DistanceField) {
        self.velocity.y -= SINKING * seconds;
        self.middle += self.velocity * seconds;
        self.turn = (Quat::from_scaled_axis(self.spin * seconds) * self.turn).normalize();
        self.look.flash *= (-9.0 * seconds).exp();
        let depth = self.radius - solids.distance(self.middle);
        if depth > 0.0 {
            let normal = solids.normal(self.middle);
            self.middle += normal * depth;
            self.velocity -= normal * self.velocity.dot(normal).min(0.0) * 1.35;
        }
        let kept = (-seconds * if depth > 0.0 { FRICTION } else { DRAG }).exp();
        (self.velocity, self.spin) = (self.velocity * kept, self.spin * kept);
    }
}
