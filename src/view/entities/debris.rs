//! Debris: pieces that have broken off models, and tumble, sink, bounce and dissolve. It is only visual, and is not
//! replicated.

use glam::{Affine3A, Quat, Vec3};

use crate::engine::geometry::{horizontal, smoothstep, DistanceField};
use crate::engine::random::Random;
use crate::view::draw::draw_list::{BlobShadow, DrawList};
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::frame::view_frame::ViewFrame;

/// The size of the debris pool. Once it is full, a new piece replaces a random one.
const MAX_PIECES: usize = 160;
/// A piece dissolves between these two ages, in seconds.
const FADE_SECONDS: (f32, f32) = (3.0, 3.8);
/// The downward acceleration of a piece, in m/s².
const GRAVITY: f32 = 6.5;
/// The rate at which velocity and spin decay in water, per second. `FRICTION` is the rate on the ground.
const DRAG: f32 = 1.3;
const FRICTION: f32 = 7.0;
/// The longest integration step, in seconds. A longer one could tunnel a piece through a deck.
const MAX_STEP_SECONDS: f32 = 1.0 / 60.0;

struct DebrisPiece {
    mesh: usize,
    instance: MeshInstance,
    /// The piece's transform when it broke off, translated so that its centre is the origin.
    rest_transform: Affine3A,
    centre: Vec3,
    /// The radius of the piece's collision sphere, in metres.
    radius: f32,
    rotation: Quat,
    velocity: Vec3,
    /// The axis of rotation, scaled by the speed in radians per second.
    angular_velocity: Vec3,
    age: f32,
}

/// The pool of live debris.
pub struct Debris {
    pieces: Vec<DebrisPiece>,
    random: Random,
}

impl Default for Debris {
    fn default() -> Self {
        Self { pieces: Vec::with_capacity(MAX_PIECES), random: Random::new(2) }
    }
}

impl Debris {
    /// Launches a piece away from `centre`, with `push` added to its velocity. Returns the piece's starting position.
    pub fn spawn(
        &mut self,
        (mesh, transform): (usize, Affine3A),
        instance: MeshInstance,
        [centre, push]: [Vec3; 2],
        frame: &ViewFrame,
    ) -> Vec3 {
        let (local_centre, half) = frame.art.models.bounds[mesh];
        let position = transform.transform_point3(local_centre);
        // A large piece is thrown as far as a small one, but spins more slowly.
        let angular_velocity = self.random.in_ball() * 11.0 / (0.7 + half.length());
        let outward = (horizontal(position - centre) + horizontal(self.random.in_ball()) * 0.2).normalize_or_zero()
            * self.random.between(3.0, 6.0);
        let piece = DebrisPiece {
            mesh,
            instance: MeshInstance { tint: [0.05; 3], flash: 0.8, standout: 0.0, ..instance },
            rest_transform: Affine3A::from_translation(-position) * transform,
            centre: position,
            radius: half.min_element().max(0.08),
            rotation: Quat::IDENTITY,
            velocity: outward + push + Vec3::Y * 3.2 + self.random.in_ball() * 1.2,
            angular_velocity,
            age: self.random.unit() * -0.5,
        };
        if self.pieces.len() < MAX_PIECES {
            self.pieces.push(piece);
        } else {
            self.pieces[self.random.index(MAX_PIECES)] = piece;
        }
        position
    }

    /// Simulates the debris for one frame, and adds the pieces that remain to the draw list.
    pub fn update_and_draw(&mut self, frame: &ViewFrame, draw_list: &mut DrawList) {
        let steps = (frame.seconds / MAX_STEP_SECONDS).ceil().clamp(1.0, 12.0);
        self.pieces.retain(|piece| piece.age < FADE_SECONDS.1);
        for piece in &mut self.pieces {
            (0..steps as u32)
                .for_each(|_| piece.integrate((frame.seconds / steps).min(MAX_STEP_SECONDS), &frame.level.solids));
            piece.age += frame.seconds;
            let visibility = smoothstep(FADE_SECONDS.1, FADE_SECONDS.0, piece.age);
            let transform = Affine3A::from_rotation_translation(piece.rotation, piece.centre) * piece.rest_transform;
            draw_list
                .pieces
                .push((piece.mesh, MeshInstance { visibility, ..piece.instance.with_transform(transform) }));
            draw_list.shadows.push(BlobShadow::for_body(
                piece.centre,
                piece.centre,
                0.2 + piece.radius * 1.6,
                0.5 * visibility,
            ));
        }
    }
}

impl DebrisPiece {
    fn integrate(&mut self, seconds: f32, solids: &DistanceField) {
        self.velocity.y -= GRAVITY * seconds;
        self.centre += self.velocity * seconds;
        self.rotation = (Quat::from_scaled_axis(self.angular_velocity * seconds) * self.rotation).normalize();
        self.instance.flash *= (-9.0 * seconds).exp();
        let depth = self.radius - solids.distance(self.centre);
        if depth > 0.0 {
            let normal = solids.normal(self.centre);
            self.centre += normal * depth;
            self.velocity -= normal * self.velocity.dot(normal).min(0.0) * 1.35;
        }
        let kept = (-seconds * if depth > 0.0 { FRICTION } else { DRAG }).exp();
        (self.velocity, self.angular_velocity) = (self.velocity * kept, self.angular_velocity * kept);
    }
}
