//! Bodies, and the one way in which all of them move: by sliding along the level's distance field.

use glam::Vec3;
use nanoserde::DeRon;

use super::level::Level;
use super::{Game, TICK_SECONDS};
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{direction, level, Capsule};
use crate::engine::nav::Gait;

/// Ground whose normal points up at least this much can be stood on: slopes to about 50°.
const WALKABLE: f32 = 0.64;
/// A walking body sticks to ground that falls away by up to this many metres in a tick.
const STEP_DOWN: f32 = 0.2;
/// Metres a second. The water allows no faster fall.
const TERMINAL_SPEED: f32 = 14.0;
/// The share of its speed that a loose body on the ground loses each second.
const LOOSE_FRICTION: f32 = 9.0;

/// Where something is and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Its lowest point.
    pub position: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// Where it faces.
    pub yaw: f32,
    /// How far up it looks.
    pub pitch: f32,
    /// Whether it stands on something.
    pub grounded: bool,
}

/// A body's size and weight. It collides as an upright capsule.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Frame {
    /// Half its width.
    pub radius: f32,
    /// From its feet to its top.
    pub height: f32,
    /// From its feet to where it sees and shoots from.
    pub eye: f32,
    /// How fast it starts to sink, in m/s².
    pub gravity: f32,
    /// The steepest ground that it plans a way over, in degrees.
    #[nserde(default = "42.0")]
    pub slope: f32,
    /// How many metres up or down a leap on its way may take it.
    #[nserde(default)]
    pub leap: f32,
}

impl Record for Frame {
    const LIMITS: &'static [Limit] = &[
        ("radius", 0.15..=3.0),
        ("height", 0.3..=8.0),
        ("eye", 0.0..=8.0),
        ("gravity", 0.1..=40.0),
        ("slope", 5.0..=48.0),
        ("leap", 0.0..=15.0),
    ];
}

/// Marks a body that nothing steers: it sinks, and comes to rest.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Loose {}

impl Record for Loose {}

impl Body {
    /// A body at rest.
    pub fn at(position: Vec3, yaw: f32) -> Self {
        Self { position, yaw, ..Self::default() }
    }

    /// Where it sees and shoots from.
    pub fn eye(&self, frame: &Frame) -> Vec3 {
        self.position + Vec3::Y * frame.eye
    }

    /// Where others look for it and aim at it.
    pub fn chest(&self, frame: &Frame) -> Vec3 {
        frame.chest_above(self.position)
    }

    /// What a bite or a blast must touch: from its feet to its eye, and as wide as it is.
    pub fn outline(&self, frame: &Frame) -> Capsule {
        Capsule { from: self.position, to: self.eye(frame), radius: frame.radius }
    }

    /// The direction in which it looks.
    pub fn aim(&self) -> Vec3 {
        direction(self.yaw, self.pitch)
    }

    /// Changes its velocity along the ground towards `wanted`, by at most `acceleration` m/s² for a tick.
    pub fn accelerate(&mut self, wanted: Vec3, acceleration: f32) {
        self.velocity += level(wanted - self.velocity).clamp_length_max(acceleration * TICK_SECONDS);
    }

    /// Sinks and moves for one tick, sliding along whatever is in the way.
    pub fn advance(&mut self, frame: &Frame, level: &Level) {
        let was_grounded = std::mem::take(&mut self.grounded);
        self.velocity.y = (self.velocity.y - frame.gravity * TICK_SECONDS).max(-TERMINAL_SPEED);

        // Steps of under half a radius cannot carry a body's middle through a surface.
        let steps = (self.velocity.length() * TICK_SECONDS / (frame.radius * 0.5)).ceil().clamp(1.0, 16.0);
        for _ in 0..steps as u32 {
            self.position += self.velocity * (TICK_SECONDS / steps);
            self.push_out(frame, level);
        }
        if was_grounded && !self.grounded && self.velocity.y <= 0.0 {
            self.step_down(frame, level);
        }
        self.keep_in_bounds(frame, level);
    }

    fn push_out(&mut self, frame: &Frame, level: &Level) {
        let axis = (frame.height - 2.0 * frame.radius).max(0.0);
        let gaps = (axis / frame.radius / 1.2).ceil();
        // Leaving one surface can enter another, so go round again while anything touches.
        for _ in 0..3 {
            let mut settled = true;
            for ball in 0..=gaps as u32 {
                let centre = self.position + Vec3::Y * (frame.radius + axis * ball as f32 / gaps.max(1.0));
                let depth = frame.radius - level.solids.distance(centre);
                if depth > 0.0 {
                    self.leave_surface(level.solids.normal(centre), depth, ball == 0);
                    settled &= depth < 0.005;
                }
            }
            if settled {
                break;
            }
        }
    }

    fn leave_surface(&mut self, normal: Vec3, depth: f32, with_feet: bool) {
        if with_feet && normal.y >= WALKABLE {
            // Straight up, so that a body neither creeps down a slope nor is slowed by it.
            self.position.y += depth / normal.y;
            self.grounded |= self.velocity.y <= 0.0;
            self.velocity.y = self.velocity.y.max(0.0);
        } else {
            // An overhang must turn a walker aside, not press it into the floor.
            let push = if self.grounded && normal.y < 0.0 { level(normal).normalize_or(normal) } else { normal };
            self.position += push * depth;
            self.velocity -= push * self.velocity.dot(push).min(0.0);
        }
    }

    fn step_down(&mut self, frame: &Frame, level: &Level) {
        let centre = self.position + Vec3::Y * frame.radius;
        let (gap, normal) = (level.solids.distance(centre) - frame.radius, level.solids.normal(centre));
        if normal.y >= WALKABLE && gap < STEP_DOWN {
            // On a ledge the field overstates the gap, so take back any part of the drop that ends in rock.
            let drop = gap / normal.y;
            let sunk = frame.radius - level.solids.distance(centre - Vec3::Y * drop);
            self.position.y -= if gap > 0.0 && sunk > 0.0 { drop * gap / (gap + sunk) } else { drop };
            self.velocity.y = 0.0;
            self.grounded = true;
        }
    }

    fn keep_in_bounds(&mut self, frame: &Frame, bounds: &Level) {
        self.position = level(self.position).clamp_length_max(bounds.boundary()).with_y(self.position.y);
        let highest = bounds.plan.surface - frame.height - 0.5;
        if self.position.y > highest {
            self.position.y = highest;
            self.velocity.y = self.velocity.y.min(0.0);
        }
    }
}

impl Frame {
    /// What decides where it can go.
    pub fn gait(&self) -> Gait {
        Gait { radius: self.radius, height: self.height, slope: self.slope.to_radians(), leap: self.leap }
    }

    /// Where others look for, and aim at, a body whose feet are at `position`.
    pub fn chest_above(&self, position: Vec3) -> Vec3 {
        position + Vec3::Y * self.height * 0.65
    }
}

/// Lets wrecks, dropped pickups and thrown lures sink.
pub(super) fn settle_loose_bodies(game: &mut Game) {
    for (body, frame, _) in game.world.each::<(&mut Body, &Frame, &Loose)>() {
        if body.grounded {
            body.velocity *= 1.0 - LOOSE_FRICTION * TICK_SECONDS;
        }
        body.advance(frame, &game.level);
    }
}
