//! Bodies and their physics. Every body moves the same way: a capsule that collides with, and slides along, the level's
//! distance field.

use glam::Vec3;
use nanoserde::DeRon;

use super::level::Level;
use super::{Game, TICK_SECONDS};
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::geometry::{direction, horizontal, Capsule};
use crate::engine::nav::WalkerProfile;

/// A body can stand on ground whose normal has at least this upward component: slopes to about 50°.
const MIN_WALKABLE_NORMAL_Y: f32 = 0.64;
/// A walking body sticks to ground that falls away by up to this many metres in a tick.
const MAX_STEP_DOWN: f32 = 0.2;
/// The fastest that a body falls through the water, in m/s.
const TERMINAL_SPEED: f32 = 14.0;
/// The fraction of its speed that a loose body on the ground loses each second.
const LOOSE_FRICTION: f32 = 9.0;

/// An entity's position, velocity and orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// The lowest point of the body: its feet.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// The heading in radians, where 0 faces −Z.
    pub yaw: f32,
    /// The angle of the view above the horizon, in radians.
    pub pitch: f32,
    /// Whether the body stands on walkable ground.
    pub grounded: bool,
}

/// The `Frame` component: a body's collider, an upright capsule, and its gravity. Lengths are in metres.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Frame {
    pub radius: f32,
    pub height: f32,
    /// The height above the feet from which the body sees and shoots.
    pub eye: f32,
    /// Downward acceleration, in m/s².
    pub gravity: f32,
    /// The steepest ground that the body's paths may cross, in degrees.
    #[nserde(default = "42.0")]
    pub slope: f32,
    /// The greatest height, up or down, of a leap on the body's paths.
    #[nserde(default)]
    pub leap: f32,
}

impl FromRon for Frame {
    const LIMITS: &'static [FieldLimit] = &[
        ("radius", 0.15..=3.0),
        ("height", 0.3..=8.0),
        ("eye", 0.0..=8.0),
        ("gravity", 0.1..=40.0),
        ("slope", 5.0..=48.0),
        ("leap", 0.0..=15.0),
    ];
}

/// The `Loose` component: marks a body that nothing steers, which sinks and comes to rest.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Loose {}

impl FromRon for Loose {}

impl Body {
    /// A body at rest.
    pub fn at(position: Vec3, yaw: f32) -> Self {
        Self { position, yaw, ..Self::default() }
    }

    /// The point from which the body sees and shoots.
    pub fn eye(&self, frame: &Frame) -> Vec3 {
        self.position + Vec3::Y * frame.eye
    }

    /// The point that others look for and aim at.
    pub fn chest(&self, frame: &Frame) -> Vec3 {
        frame.chest_above(self.position)
    }

    /// The capsule that a bite or a blast must touch: from the feet to the eye, with the body's radius.
    pub fn capsule(&self, frame: &Frame) -> Capsule {
        Capsule { from: self.position, to: self.eye(frame), radius: frame.radius }
    }

    /// The unit vector along which the body looks.
    pub fn aim(&self) -> Vec3 {
        direction(self.yaw, self.pitch)
    }

    /// Changes the horizontal velocity towards `desired`, by one tick of at most `acceleration` m/s².
    pub fn accelerate(&mut self, desired: Vec3, acceleration: f32) {
        self.velocity += horizontal(desired - self.velocity).clamp_length_max(acceleration * TICK_SECONDS);
    }

    /// Applies gravity and moves for one tick, sliding along whatever is in the way.
    pub fn move_and_slide(&mut self, frame: &Frame, level: &Level) {
        let was_grounded = std::mem::take(&mut self.grounded);
        self.velocity.y = (self.velocity.y - frame.gravity * TICK_SECONDS).max(-TERMINAL_SPEED);

        // Substeps shorter than half a radius cannot tunnel the body's centre through a surface.
        let steps = (self.velocity.length() * TICK_SECONDS / (frame.radius * 0.5)).ceil().clamp(1.0, 16.0);
        for _ in 0..steps as u32 {
            self.position += self.velocity * (TICK_SECONDS / steps);
            self.resolve_penetration(frame, level);
        }
        if was_grounded && !self.grounded && self.velocity.y <= 0.0 {
            self.snap_to_ground(frame, level);
        }
        self.keep_in_bounds(frame, level);
    }

    fn resolve_penetration(&mut self, frame: &Frame, level: &Level) {
        let axis = (frame.height - 2.0 * frame.radius).max(0.0);
        let gaps = (axis / frame.radius / 1.2).ceil();
        // Leaving one surface can enter another, so repeat while anything still overlaps.
        for _ in 0..3 {
            let mut settled = true;
            for sphere in 0..=gaps as u32 {
                let centre = self.position + Vec3::Y * (frame.radius + axis * sphere as f32 / gaps.max(1.0));
                let depth = frame.radius - level.solids.distance(centre);
                if depth > 0.0 {
                    self.push_out_of_surface(level.solids.normal(centre), depth, sphere == 0);
                    settled &= depth < 0.005;
                }
            }
            if settled {
                break;
            }
        }
    }

    fn push_out_of_surface(&mut self, normal: Vec3, depth: f32, with_feet: bool) {
        if with_feet && normal.y >= MIN_WALKABLE_NORMAL_Y {
            // Straight up, so that a body neither creeps down a slope nor is slowed by it.
            self.position.y += depth / normal.y;
            self.grounded |= self.velocity.y <= 0.0;
            self.velocity.y = self.velocity.y.max(0.0);
        } else {
            // An overhang must turn a walker aside, not press it into the floor.
            let push = if self.grounded && normal.y < 0.0 { horizontal(normal).normalize_or(normal) } else { normal };
            self.position += push * depth;
            self.velocity -= push * self.velocity.dot(push).min(0.0);
        }
    }

    fn snap_to_ground(&mut self, frame: &Frame, level: &Level) {
        let centre = self.position + Vec3::Y * frame.radius;
        let (gap, normal) = (level.solids.distance(centre) - frame.radius, level.solids.normal(centre));
        if normal.y >= MIN_WALKABLE_NORMAL_Y && gap < MAX_STEP_DOWN {
            // On a ledge the distance field overstates the gap, so undo any part of the drop that ends in rock.
            let drop = gap / normal.y;
            let sunk = frame.radius - level.solids.distance(centre - Vec3::Y * drop);
            self.position.y -= if gap > 0.0 && sunk > 0.0 { drop * gap / (gap + sunk) } else { drop };
            self.velocity.y = 0.0;
            self.grounded = true;
        }
    }

    fn keep_in_bounds(&mut self, frame: &Frame, level: &Level) {
        self.position = horizontal(self.position).clamp_length_max(level.boundary()).with_y(self.position.y);
        let highest = level.def.surface - frame.height - 0.5;
        if self.position.y > highest {
            self.position.y = highest;
            self.velocity.y = self.velocity.y.min(0.0);
        }
    }
}

impl Frame {
    /// The size and abilities that decide where the body can walk.
    pub fn gait(&self) -> WalkerProfile {
        WalkerProfile { radius: self.radius, height: self.height, slope: self.slope.to_radians(), leap: self.leap }
    }

    /// The point that others look for and aim at, on a body whose feet are at `position`.
    pub fn chest_above(&self, position: Vec3) -> Vec3 {
        position + Vec3::Y * self.height * 0.65
    }
}

/// Lets wrecks, dropped pickups and thrown lures sink.
pub(super) fn settle_loose_bodies(game: &mut Game) {
    for (body, frame, _) in game.world.query::<(&mut Body, &Frame, &Loose)>() {
        if body.grounded {
            body.velocity *= 1.0 - LOOSE_FRICTION * TICK_SECONDS;
        }
        body.move_and_slide(frame, &game.level);
    }
}
