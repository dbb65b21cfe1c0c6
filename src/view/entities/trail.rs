//! The cosmetic trail behind a running diver.
//!
//! It is drawn with its diver and not left in the water as particles, so it is gone in the frame in which they are. It
//! shows only while they are in plain sight, and so tells nothing that their body does not.

use glam::Vec3;

use crate::engine::geometry::{direction, horizontal, smoothstep};
use crate::engine::random::{mix_bits, unit_from_bits};
use crate::game::components::Role;
use crate::game::messages::EntityState;
use crate::view::art::wardrobe::TrailForm;
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::frame::view_frame::ViewFrame;

const POINTS: usize = 20;
/// The distance between two points, in metres.
const SPACING: f32 = 0.2;
const LIFE_SECONDS: f32 = 0.8;
/// A trail leaves from the hips, so that it covers nobody's head or chest. In metres.
const HEIGHT: f32 = 0.75;
/// A diver leaves a trail above this multiple of their creeping speed.
const LEAST_PACE: f32 = 1.15;
/// A trail fades out between these distances from a school, and these from the eye, in metres.
const SCHOOL_FADE: (f32, f32) = (1.2, 0.2);
const RANGE_FADE: (f32, f32) = (30.0, 40.0);
/// The most that a sprite of a trail takes of the light from behind it.
const OPACITY: f32 = 0.7;

#[derive(Clone, Copy, Default)]
struct TrailPoint {
    at: Vec3,
    /// The unit vector to the diver's right.
    right: Vec3,
    /// The diver's `age` at the point's birth.
    born: f32,
}

/// Where a diver has lately run.
#[derive(Default)]
pub struct Trail {
    /// A ring, indexed by serial number.
    points: [TrailPoint; POINTS],
    /// The serial numbers of the points that were left in plain sight, without a break.
    serials: std::ops::Range<usize>,
    /// Where the diver was in the last frame.
    last_place: Option<Vec3>,
    /// From 0 to 1.
    strength: f32,
}

/// How plainly a diver is to be seen from `eye`, from 0 to 1. A hider has no trail, and nor has a marked diver, since
/// bubbles are what gives those away.
fn plainness(diver: &EntityState, frame: &ViewFrame, eye: Vec3) -> f32 {
    let (chest, cover) = (diver.chest(frame.content), &frame.snapshot.cover);
    let nearness = smoothstep(RANGE_FADE.1, RANGE_FADE.0, chest.distance(eye));
    if nearness == 0.0 || diver.health == 0.0 || diver.marked || diver.role == Role::Hider {
        return 0.0;
    }
    let gap = cover.schools.iter().map(|school| school.distance(chest)).fold(f32::MAX, f32::min);
    nearness
        * smoothstep(SCHOOL_FADE.1, SCHOOL_FADE.0, gap)
        * smoothstep(0.6, 0.9, cover.transparency(eye, chest))
        * f32::from(frame.level.solids.is_clear(eye, chest))
}

impl Trail {
    /// Adds the points that `diver` has passed in this frame. `age` is the diver's, in seconds.
    pub fn follow(&mut self, diver: &EntityState, age: f32, eye: Vec3, frame: &ViewFrame) {
        let strength = plainness(diver, frame, eye);
        let place = diver.position + Vec3::Y * HEIGHT;
        let last_place = self.last_place.replace(place).unwrap_or(place);
        self.strength = strength;
        if strength == 0.0 {
            self.serials.start = self.serials.end;
        }
        let least_step = frame.content.diver.abilities.creep_speed * LEAST_PACE * frame.seconds;
        if strength == 0.0 || horizontal(place - last_place).length() <= least_step {
            return;
        }
        let (right, step) = (direction(diver.yaw, 0.0).cross(Vec3::Y), place.distance(last_place));
        let newest = self.serials.clone().next_back().map(|serial| self.points[serial % POINTS].at);
        // Points are spaced by distance, so that the trail is as thick on a slow phone.
        let mut at = newest.filter(|at| at.distance(last_place) <= SPACING).unwrap_or(last_place);
        for _ in 0..((at.distance(place) / SPACING) as usize).min(POINTS) {
            at = at.move_towards(place, SPACING);
            let born = age - frame.seconds * (at.distance(place) / step).min(1.0);
            self.push(TrailPoint { at, right, born });
        }
        if newest.is_none_or(|at| at.distance(last_place) > SPACING) && at == last_place {
            self.push(TrailPoint { at: place, right, born: age });
        }
    }

    fn push(&mut self, point: TrailPoint) {
        self.points[self.serials.end % POINTS] = point;
        self.serials.end += 1;
        self.serials.start = self.serials.start.max(self.serials.end.saturating_sub(POINTS));
    }

    /// With `is_steady`, nothing twinkles.
    pub fn draw(
        &self,
        (form, colors): (TrailForm, &[[u8; 3]]),
        age: f32,
        eye: Vec3,
        is_steady: bool,
        sprites: &mut Vec<Sprite>,
    ) {
        let mut newer: Option<(TrailPoint, [Vec3; 2])> = None;
        for (rank, serial) in self.serials.clone().rev().enumerate() {
            let point = self.points[serial % POINTS];
            let spent = ((age - point.born) / LIFE_SECONDS).max(rank as f32 / POINTS as f32);
            if spent >= 1.0 {
                return;
            }
            let fade = self.strength * smoothstep(1.0, 0.65, spent) * smoothstep(0.8, 2.0, point.at.distance(eye));
            let mut ends = [point.at; 2];
            for (strand, end) in ends.iter_mut().enumerate() {
                let chance = |salt: usize| unit_from_bits(mix_bits((serial * 16 + strand * 8 + salt) as u64));
                let scatter = Vec3::new(chance(0), chance(1), chance(2)) * 2.0 - 1.0;
                let side = point.right * (strand as f32 * 2.0 - 1.0);
                let is_line = matches!(form, TrailForm::Ribbons | TrailForm::Lightning);
                let along = if is_line { spent * 0.9 * colors.len() as f32 } else { (serial + strand) as f32 };
                let color = (color_at(colors, along) * fade).extend(OPACITY * fade);
                let drifted = point.at + side * 0.14 + scatter * (0.1 + 0.22 * spent) - Vec3::Y * 0.3 * spent * spent;
                let (size, phase) = ((0.6 + 0.4 * chance(3)) * (1.0 - 0.5 * spent), age * 11.0 + chance(4) * 9.0);
                let twinkle = if is_steady { 0.85 } else { 0.75 + 0.25 * phase.sin() };
                *end = match form {
                    TrailForm::Lightning => point.at + side * 0.12 + scatter * 0.17,
                    _ => point.at + side * 0.18 + Vec3::Y * 0.1 * (serial as f32 * 0.55 + strand as f32 * 3.1).sin(),
                };
                let joined =
                    newer.filter(|(next, _)| next.at.distance(point.at) < 2.0 * SPACING).map(|(_, ends)| ends[strand]);
                // A streak's ends are soft, so each overlaps the next a little.
                let line = |radius: f32| {
                    joined.map(|to| {
                        Sprite::between(SpriteShape::Streak, end.lerp(to, -0.025), end.lerp(to, 1.025), radius, color)
                    })
                };
                sprites.extend(match form {
                    TrailForm::Motes => {
                        Some(Sprite::round(SpriteShape::Glow, drifted, 0.19 * size * twinkle, color * 1.5))
                    }
                    TrailForm::Stars => Some(Sprite::round(SpriteShape::Star, drifted, 0.17 * size * twinkle, color)),
                    TrailForm::Flakes => {
                        let axis = (scatter + direction(phase * 0.5, phase * 0.3)).normalize_or(Vec3::Y) * 0.14 * size;
                        Some(Sprite::between(SpriteShape::Flake, drifted - axis, drifted + axis, 0.095 * size, color))
                    }
                    TrailForm::Sparks => {
                        let tail = (scatter + Vec3::Y * spent).normalize_or(Vec3::Y) * 0.28 * size;
                        Some(Sprite::between(SpriteShape::Streak, drifted, drifted + tail, 0.07, color * twinkle * 1.2))
                    }
                    TrailForm::Ribbons => line(0.19 * (1.0 - 0.6 * spent)),
                    TrailForm::Lightning => line(0.11 * twinkle),
                });
            }
            newer = Some((point, ends));
        }
    }
}

/// The colour, in display space, at a fractional index into `colors`, which repeat.
fn color_at(colors: &[[u8; 3]], index: f32) -> Vec3 {
    let color = |index: usize| Vec3::from(colors[index % colors.len()].map(f32::from)) / 255.0;
    color(index as usize).lerp(color(index as usize + 1), index.fract())
}
