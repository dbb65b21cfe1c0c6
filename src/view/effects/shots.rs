//! The effects of hitscan shots and beams: tracers, bubble trails and impacts.

use glam::Vec3;

use super::Effects;
use crate::engine::geometry::Ray;
use crate::game::messages::Shot;
use crate::game::rules::hitscan;
use crate::view::audio::sound_system::SoundSystem;
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::draw::mesh_builder::to_linear;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::seabed::Water;

/// How fast a tracer's head travels, in m/s. It is only visual: a hitscan shot lands at once.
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
    /// How long the tracer's path glows, in seconds.
    lifetime: f32,
}

impl Tracer {
    fn new(from: Vec3, to: Vec3, radius: f32, color: Vec3) -> Self {
        let (path, length) = Ray::between(from, to);
        Self { path, length, radius, color, age: 0.0, lifetime: 0.14 + radius * 7.0 }
    }

    /// Ages the tracer by `seconds`. Returns whether it is still alive.
    pub fn update(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.age < self.lifetime
    }

    pub fn draw(&self, sprites: &mut Vec<Sprite>) {
        let head = self.age * TRACER_SPEED + TRACER_LENGTH;
        let fading = (1.0 - self.age / self.lifetime).powi(2);
        let mut streak = |from: f32, radius: f32, color: Vec3| {
            let (from, to) = (self.path.at(from), self.path.at(head.min(self.length)));
            sprites.push(Sprite::between(
                SpriteShape::Streak,
                from,
                to,
                radius,
                color.extend(color.max_element() * 0.4),
            ));
        };
        streak(0.0, self.radius * (1.6 - fading * 0.8), self.color * fading * 0.6);
        if head - TRACER_LENGTH < self.length {
            streak(head - TRACER_LENGTH + 0.3, self.radius, self.color + 0.3);
        }
    }
}

impl Effects {
    /// Shows a diver's shot. Its tracers run from `muzzle` to the ends of the same rays that the server casts.
    pub fn show_shot(
        &mut self,
        shot: &Shot,
        shooter: Option<u32>,
        muzzle: Vec3,
        frame: &ViewFrame,
        sounds: &mut SoundSystem,
    ) {
        let weapon = if shooter == frame.own_body { frame.rules } else { &frame.content.diver }.weapon(shot.weapon);
        let Some(muzzle_style) = frame.art.models.weapon(shot.weapon, frame.content).and_then(|model| model.muzzle)
        else {
            return self.bubbles(shot.aim().at(1.2), 0.3, 8);
        };
        let rays = f32::from(weapon.rays);
        for (index, ray) in shot.rays(weapon).enumerate() {
            let hitscan =
                hitscan(&ray, weapon.ray_limits(), frame.level, frame.snapshot.targets(shooter, frame.content));
            let end = ray.at(hitscan.length);
            self.tracers.push(Tracer::new(muzzle, end, muzzle_style.radius, to_linear(muzzle_style.color).powf(0.5)));
            self.bubble_trail(muzzle, end, (TRAIL_BUBBLES * (0.5 + muzzle_style.kick * 3.0) / rays).ceil() as usize);
            if hitscan.hit_level {
                self.kick_up_sand(
                    end - ray.direction * 0.2,
                    (0.55 + muzzle_style.kick * 0.5) / rays.powf(0.3),
                    frame.water,
                );
                self.bubbles(end, 0.15, 2);
                if index == 0 {
                    sounds.play_at("impact_rock", end);
                }
            }
        }
    }

    pub(super) fn beam(&mut self, from: Vec3, to: Vec3, water: &Water) {
        self.tracers.push(Tracer { lifetime: 0.5, ..Tracer::new(from, to, 0.17, Vec3::new(1.5, 0.5, 0.22)) });
        self.bubble_trail(from, to, 60);
        self.flash(from, 1.5, 0.25, Vec3::new(1.5, 0.6, 0.3));
        self.kick_up_sand(to, 1.0, water);
        self.blast_light = (from, 12.0);
    }

    /// Emits bubbles along a path, more densely near its start.
    fn bubble_trail(&mut self, from: Vec3, to: Vec3, count: usize) {
        let (path, length) = Ray::between(from, to);
        for _ in 0..count {
            let along = self.random.unit().powf(1.7) * length.min(30.0);
            let velocity = path.direction * 2.0 + self.random.in_ball() * 0.5;
            self.bubble(path.at(along), velocity, 0.022 + along.min(12.0) * 0.005);
        }
    }
}
