//! Tracers, and what a shot leaves along its way and at its end.

use glam::Vec3;

use super::Effects;
use crate::engine::geometry::Ray;
use crate::game::weapons::{cast, Shot};
use crate::view::moment::Moment;
use crate::view::picture::{Shape, Sprite};
use crate::view::sculpt::linear;
use crate::view::seabed::Water;
use crate::view::soundscape::Soundscape;

/// The hit itself is instant. This is only how fast its light seems to travel, in m/s.
const TRACER_SPEED: f32 = 170.0;
const TRACER_LENGTH: f32 = 7.0;
/// About how many bubbles a shot leaves, whatever its range and however many rays it has.
const TRAIL_BUBBLES: f32 = 14.0;

pub struct Tracer {
    path: Ray,
    length: f32,
    radius: f32,
    color: Vec3,
    age: f32,
    /// How long its whole path glows.
    life: f32,
}

impl Tracer {
    fn new(from: Vec3, to: Vec3, radius: f32, color: Vec3) -> Self {
        let (path, length) = Ray::between(from, to);
        Self { path, length, radius, color, age: 0.0, life: 0.14 + radius * 7.0 }
    }

    /// Returns whether it is still there.
    pub fn fly(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.age < self.life
    }

    pub fn draw(&self, sprites: &mut Vec<Sprite>) {
        let head = self.age * TRACER_SPEED + TRACER_LENGTH;
        let fading = (1.0 - self.age / self.life).powi(2);
        let mut streak = |from: f32, radius: f32, color: Vec3| {
            let (from, to) = (self.path.at(from), self.path.at(head.min(self.length)));
            sprites.push(Sprite::between(Shape::Streak, from, to, radius, color.extend(color.max_element() * 0.4)));
        };
        streak(0.0, self.radius * (1.6 - fading * 0.8), self.color * fading * 0.6);
        if head - TRACER_LENGTH < self.length {
            streak(head - TRACER_LENGTH + 0.3, self.radius, self.color + 0.3);
        }
    }
}

impl Effects {
    /// Shows a diver's shot, whose tracers start at `muzzle`. They follow the rays that the server casts.
    pub fn shoot(&mut self, shot: &Shot, shooter: Option<u32>, muzzle: Vec3, moment: &Moment, sounds: &mut Soundscape) {
        let weapon = if shooter == moment.own_body { moment.rules } else { &moment.content.diver }.weapon(shot.weapon);
        let Some(look) = moment.art.models.weapon(shot.weapon, moment.content).and_then(|model| model.muzzle) else {
            return self.bubbles(shot.aim().at(1.2), 0.3, 8);
        };
        let rays = f32::from(weapon.rays);
        for (index, ray) in shot.rays(weapon).enumerate() {
            let flight = cast(&ray, weapon.reach(), moment.level, moment.snapshot.targets(shooter, moment.content));
            let end = ray.at(flight.length);
            self.tracers.push(Tracer::new(muzzle, end, look.radius, linear(look.color).powf(0.5)));
            self.trail(muzzle, end, (TRAIL_BUBBLES * (0.5 + look.kick * 3.0) / rays).ceil() as usize);
            if flight.hit_level {
                self.kick_up_sand(end - ray.direction * 0.2, (0.55 + look.kick * 0.5) / rays.powf(0.3), moment.water);
                self.bubbles(end, 0.15, 2);
                if index == 0 {
                    sounds.play_at("impact_rock", end);
                }
            }
        }
    }

    pub(super) fn beam(&mut self, from: Vec3, to: Vec3, water: &Water) {
        self.tracers.push(Tracer { life: 0.5, ..Tracer::new(from, to, 0.17, Vec3::new(1.5, 0.5, 0.22)) });
        self.trail(from, to, 60);
        self.flash(from, 1.5, 0.25, Vec3::new(1.5, 0.6, 0.3));
        self.kick_up_sand(to, 1.0, water);
        self.flare = (from, 12.0);
    }

    /// Bubbles along a path, more of them near its start.
    fn trail(&mut self, from: Vec3, to: Vec3, count: usize) {
        let (path, length) = Ray::between(from, to);
        for _ in 0..count {
            let along = self.random.unit().powf(1.7) * length.min(30.0);
            let velocity = path.direction * 2.0 + self.random.in_ball() * 0.5;
            self.bubble(path.at(along), velocity, 0.022 + along.min(12.0) * 0.005);
        }
    }
}
