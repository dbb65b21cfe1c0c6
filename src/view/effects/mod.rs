//! Visual effects: particles, tracers and attack telegraphs, started by the game's events.

mod ambient;
mod damage;
mod particle;
mod plumes;
mod shots;
mod telegraph;

use std::f32::consts::TAU;

use glam::{Vec3, Vec4};
use particle::Particle;
use shots::Tracer;
use telegraph::Telegraph;

use super::audio::sound_system::SoundSystem;
use super::draw::camera::Camera;
use super::draw::draw_list::{DrawList, SpriteShape};
use super::draw::mesh_builder::{direction_around_y, to_linear};
use super::frame::view_frame::ViewFrame;
use super::seabed::Water;
use crate::engine::profile::scope;
use crate::engine::random::Random;
use crate::game::components::HitZone;
use crate::game::messages::Event;

/// The size of the particle pool. Once it is full, a new particle replaces a random one.
const MAX_PARTICLES: usize = 3_000;
const SPARK_COLOR: Vec3 = Vec3::new(1.0, 0.66, 0.24);

/// Every live particle, tracer and telegraph.
pub struct Effects {
    particles: Vec<Particle>,
    tracers: Vec<Tracer>,
    telegraphs: Vec<Telegraph>,
    /// The position and fading intensity of the light from the latest blast or beam.
    blast_light: (Vec3, f32),
    random: Random,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            particles: Vec::with_capacity(MAX_PARTICLES),
            tracers: Vec::new(),
            telegraphs: Vec::new(),
            blast_light: (Vec3::ZERO, 0.0),
            random: Random::new(1),
        }
    }
}

impl Effects {
    /// Advances the live effects by one frame, and starts those that the frame's events call for.
    pub fn update(&mut self, frame: &ViewFrame, sounds: &mut SoundSystem) {
        scope!("effects");
        self.particles.retain_mut(|particle| particle.update(frame.seconds));
        self.tracers.retain_mut(|tracer| tracer.update(frame.seconds));
        self.telegraphs.retain_mut(|telegraph| telegraph.update(frame));
        for index in (0..self.telegraphs.len()).filter(|_| frame.seconds > 0.0) {
            self.telegraphs[index].projectile_position().into_iter().for_each(|charge| self.bubbles(charge, 0.2, 1));
        }
        self.blast_light.1 *= (-9.0 * frame.seconds).exp();
        for event in frame.events {
            match *event {
                // The player's own shots were already shown when they were predicted.
                Event::Fired { shooter, shot } if Some(shooter) != frame.own_body => {
                    let aim = shot.aim();
                    sounds.play_at(&frame.content.diver.weapon(shot.weapon).name, shot.origin);
                    self.show_shot(&shot, Some(shooter), aim.at(0.9) - Vec3::Y * 0.3, frame, sounds);
                }
                Event::Beamed { from, to } => self.beam(from, to, frame.water),
                Event::Marked { by, at, radius, seconds, lobbed } => {
                    self.telegraphs.push(Telegraph::new(by, at, radius, seconds, lobbed, frame))
                }
                Event::Blasted { at, radius } => {
                    sounds.play_at("blast", at);
                    self.blast(at, radius, frame.water);
                }
                Event::Shocked { at, radius } => {
                    sounds.play_at("shock", at);
                    self.ripple(at, radius, Vec4::new(0.15, 0.5, 0.7, 0.0));
                    self.sparks(at, Vec3::ZERO, 26, radius * 2.2, Vec3::new(0.5, 0.9, 1.0));
                }
                Event::Called { scout, .. } => {
                    if let Some(lamp) = frame.snapshot.entity(scout).map(|scout| frame.eye_position(scout)) {
                        sounds.play_at("drifter_call", lamp);
                        self.ripple(lamp, 4.0, Vec4::new(0.6, 0.1, 0.05, 0.0));
                    }
                }
                Event::PhaseChanged { machine, .. } => {
                    if let Some(chest) = frame.snapshot.entity(machine).map(|machine| machine.chest(frame.content)) {
                        sounds.play_at("dredger_alert", chest);
                        self.death_burst(chest, true);
                        self.ripple(chest, 9.0, Vec4::new(0.6, 0.3, 0.1, 0.0));
                    }
                }
                Event::Bit { at, .. } => {
                    self.bubbles(at, 0.5, 18);
                    self.sparks(at, Vec3::ZERO, 14, 2.5, Vec3::splat(0.7));
                }
                Event::Hit { victim, at, .. } if frame.snapshot.entity(victim).is_some_and(|victim| victim.neutral) => {
                    self.bubbles(at, 0.25, 6)
                }
                Event::Hit { victim, zone, at, from, .. } if Some(victim) != frame.own_body => {
                    sounds.play_at("impact_metal", at);
                    self.hit_impact(at, (from - at).normalize_or_zero(), zone);
                }
                Event::Salvaged { at, gold, .. } => {
                    sounds.play_at("salvage", at);
                    let color = if gold { Vec3::new(1.0, 0.8, 0.2) } else { Vec3::new(0.5, 1.0, 0.9) };
                    self.death_burst(at + Vec3::Y * 0.4, false);
                    self.sparks(at + Vec3::Y * 0.4, Vec3::Y, if gold { 48 } else { 24 }, 7.0, color);
                    self.flash(at + Vec3::Y * 0.4, 1.6, 0.3, color);
                }
                Event::Scared { at } => sounds.play_at("scare", at),
                _ => {}
            }
        }
    }

    /// Adds the live effects to the draw list, with the light shafts, vent plumes and specks that are always there.
    pub fn draw(&self, frame: &ViewFrame, camera: &Camera, clock: f64, draw_list: &mut DrawList) {
        ambient::add_light_shafts(frame, camera, clock, &mut draw_list.sprites);
        plumes::draw(frame, camera, clock, &mut draw_list.sprites);
        ambient::add_specks(frame.water, camera, clock, &mut draw_list.sprites);
        draw_list.sprites.extend(self.particles.iter().map(|particle| particle.sprite(camera.eye)));
        self.tracers.iter().for_each(|tracer| tracer.draw(&mut draw_list.sprites));
        self.telegraphs.iter().for_each(|telegraph| telegraph.draw(frame, &mut draw_list.sprites));
        draw_list.offer_light(self.blast_light.0, self.blast_light.1);
    }

    /// Emits `count` bubbles within `scatter` metres of a point.
    pub fn bubbles(&mut self, at: Vec3, scatter: f32, count: usize) {
        for _ in 0..count {
            let offset = self.random.in_ball() * scatter;
            self.bubble(at + offset, offset * 3.0, 0.05);
        }
    }

    /// Emits a cloud of sand about `size` metres across.
    pub fn kick_up_sand(&mut self, at: Vec3, size: f32, water: &Water) {
        let color = (to_linear(water.sand) * (to_linear(water.ambient) + 0.55)).powf(0.5).extend(1.0) * 0.5;
        for _ in 0..(size * 5.0) as usize {
            let velocity = (self.random.in_ball() * Vec3::new(1.0, 0.3, 1.0) + Vec3::Y * 0.4) * size * 2.0;
            let life = self.random.between(0.9, 1.8);
            let puff = Particle::new(SpriteShape::Puff, at + Vec3::Y * 0.2, velocity, life, color);
            self.add(Particle { radii: [size * 0.3, size * 0.85], drag: 2.5, ..puff });
        }
    }

    /// The expanding ring that shows a lure's call.
    pub fn lure_ping(&mut self, at: Vec3) {
        self.ripple(at, 1.6, Vec4::new(0.12, 0.3, 0.2, 0.0));
    }

    /// Streaks of water that flow into an intake at `mouth`, which faces along `ahead`.
    pub fn suction_streaks(&mut self, mouth: Vec3, ahead: Vec3) {
        for _ in 0..5 {
            let (range, life) = (self.random.between(3.0, 12.0), self.random.between(0.4, 0.7));
            let start = mouth + (ahead + self.random.in_ball() * 0.6) * range;
            let streak =
                Particle::new(SpriteShape::Streak, start, (mouth - start) / life, life, Vec4::new(0.5, 0.65, 0.7, 0.3));
            self.add(Particle { radii: [0.06, 0.03], ..streak });
        }
    }

    fn ripple(&mut self, at: Vec3, radius: f32, color: Vec4) {
        self.add(Particle {
            radii: [0.2, radius],
            ..Particle::new(SpriteShape::Ring, at, Vec3::ZERO, 0.8, color * 1.5)
        });
    }

    /// A ring of sand, bubbles and a flash, for an area attack of this radius.
    fn blast(&mut self, at: Vec3, radius: f32, water: &Water) {
        for step in 0..10 {
            self.kick_up_sand(
                at + direction_around_y(step as f32 * TAU / 10.0) * radius * 0.7,
                (radius * 0.4).clamp(0.8, 1.8),
                water,
            );
        }
        self.bubbles(at + Vec3::Y * 0.5, radius * 0.5, 40);
        self.flash(at + Vec3::Y * 0.6, radius, 0.22, Vec3::new(1.4, 0.8, 0.4));
        self.blast_light = (at + Vec3::Y, 12.0);
    }

    fn hit_impact(&mut self, at: Vec3, to_attacker: Vec3, zone: HitZone) {
        let (count, size, color) = match zone {
            HitZone::Armour => (5, 0.3, Vec3::new(0.7, 0.85, 1.0)),
            HitZone::Body => (8, 0.45, SPARK_COLOR),
            HitZone::Weak => (16, 0.85, Vec3::new(1.0, 0.85, 0.4)),
        };
        self.sparks(at, to_attacker, count, 6.0, color);
        self.flash(at + to_attacker * 0.2, size, 0.12, color * 1.3);
        self.bubbles(at, 0.2, 3);
    }

    fn sparks(&mut self, at: Vec3, towards: Vec3, count: usize, speed: f32, color: Vec3) {
        for _ in 0..count {
            let (velocity, life) = ((self.random.in_ball() + towards * 0.7) * speed, self.random.between(0.2, 0.55));
            let spark = Particle::new(SpriteShape::Streak, at, velocity, life, (color * 1.3).extend(0.5));
            self.add(Particle { radii: [0.03, 0.012], drag: 4.0, lift: -3.0, ..spark });
        }
    }

    fn flash(&mut self, at: Vec3, radius: f32, life: f32, color: Vec3) {
        let glow = Particle::new(SpriteShape::Glow, at, Vec3::ZERO, life, color.extend(0.25));
        self.add(Particle { radii: [radius * 0.8, radius], ..glow });
    }

    fn bubble(&mut self, at: Vec3, velocity: Vec3, largest: f32) {
        let (share, life) = (0.25 + 0.75 * self.random.unit().powi(3), self.random.between(0.8, 2.2));
        let bubble = Particle::new(SpriteShape::Bubble, at, velocity, life, Vec4::new(0.6, 0.76, 0.8, 0.42));
        self.add(Particle { radii: [largest * share; 2], drag: 3.0, lift: 1.0 + share * 3.5, ..bubble });
    }

    fn add(&mut self, particle: Particle) {
        let particle = Particle { variation: self.random.unit(), ..particle };
        if self.particles.len() < MAX_PARTICLES {
            self.particles.push(particle);
        } else {
            self.particles[self.random.index(MAX_PARTICLES)] = particle;
        }
    }
}
