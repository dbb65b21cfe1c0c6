//! The one way in which every body moves: by sliding along the level's distance field.

use glam::Vec3;

use crate::engine::geometry::horizontal;
use crate::game::components::{Body, Frame};
use crate::game::level::Level;
use crate::game::TICK_SECONDS;

/// A body can stand on ground whose normal has at least this upward component: slopes to about 50°.
const MIN_WALKABLE_NORMAL_Y: f32 = 0.64;
/// A walking body sticks to ground that falls away by up to this many metres in a tick.
const MAX_STEP_DOWN: f32 = 0.2;
/// The fastest that a body falls through the water, in m/s.
const TERMINAL_SPEED: f32 = 14.0;

impl Body {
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
