//! What shots, blows and bodies do to the water: tracers, bubbles, sparks and sand.

mod ambient;
mod damage;
mod omens;
mod particle;
mod plumes;
mod shots;

use std::f32::consts::TAU;

use glam::{Vec3, Vec4};
use omens::Omen;
use particle::Particle;
use shots::Tracer;

use super::camera::Camera;
use super::moment::Moment;
use super::picture::{Picture, Shape};
use super::sculpt::{linear, round_y};
use super::seabed::Water;
use super::soundscape::Soundscape;
use crate::engine::profile::scope;
use crate::engine::random::Random;
use crate::game::events::Event;
use crate::game::weapons::Zone;

/// Beyond this many, new particles take the places of old ones.
const MAX_PARTICLES: usize = 3_000;
const SPARK: Vec3 = Vec3::new(1.0, 0.66, 0.24);

/// Every short-lived thing in the water.
pub struct Effects {
    particles: Vec<Particle>,
    tracers: Vec<Tracer>,
    omens: Vec<Omen>,
    /// The latest blast or beam: where, and how much light it still gives.
    flare: (Vec3, f32),
    random: Random,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            particles: Vec::with_capacity(MAX_PARTICLES),
            tracers: Vec::new(),
            omens: Vec::new(),
            flare: (Vec3::ZERO, 0.0),
            random: Random::new(1),
        }
    }
}

impl Effects {
    /// Lets time pass for what is there, and starts what the moment's events call for.
    pub fn update(&mut self, moment: &Moment, sounds: &mut Soundscape) {
        scope!("effects");
        self.particles.retain_mut(|particle| particle.drift(moment.seconds));
        self.tracers.retain_mut(|tracer| tracer.fly(moment.seconds));
        self.omens.retain_mut(|omen| omen.wait(moment));
        for index in (0..self.omens.len()).filter(|_| moment.seconds > 0.0) {
            self.omens[index].charge().into_iter().for_each(|charge| self.bubbles(charge, 0.2, 1));
        }
        self.flare.1 *= (-9.0 * moment.seconds).exp();
        for event in moment.events {
            match *event {
                // The player's own shots were shown as they were predicted.
                Event::Fired { shooter, shot } if Some(shooter) != moment.own_body => {
                    let aim = shot.aim();
                    sounds.play_at(&moment.content.diver.weapon(shot.weapon).name, shot.origin);
                    self.shoot(&shot, Some(shooter), aim.at(0.9) - Vec3::Y * 0.3, moment, sounds);
                }
                Event::Beamed { from, to } => self.beam(from, to, moment.water),
                Event::Marked { by, at, radius, seconds, lobbed } => {
                    self.omens.push(Omen::new(by, at, radius, seconds, lobbed, moment))
                }
                Event::Blasted { at, radius } => {
                    sounds.play_at("blast", at);
                    self.blast(at, radius, moment.water);
                }
                Event::Shocked { at, radius } => {
                    sounds.play_at("shock", at);
                    self.ripple(at, radius, Vec4::new(0.15, 0.5, 0.7, 0.0));
                    self.sparks(at, Vec3::ZERO, 26, radius * 2.2, Vec3::new(0.5, 0.9, 1.0));
                }
                Event::Called { scout, .. } => {
                    if let Some(lamp) = moment.snapshot.figure(scout).map(|scout| moment.eye_of(scout)) {
                        sounds.play_at("drifter_call", lamp);
                        self.ripple(lamp, 4.0, Vec4::new(0.6, 0.1, 0.05, 0.0));
                    }
                }
                Event::PhaseChanged { machine, .. } => {
                    if let Some(chest) = moment.snapshot.figure(machine).map(|machine| machine.chest(moment.content)) {
                        sounds.play_at("dredger_alert", chest);
                        self.burst(chest, true);
                        self.ripple(chest, 9.0, Vec4::new(0.6, 0.3, 0.1, 0.0));
                    }
                }
                Event::Bit { at, .. } => {
                    self.bubbles(at, 0.5, 18);
                    self.sparks(at, Vec3::ZERO, 14, 2.5, Vec3::splat(0.7));
                }
                Event::Hit { victim, at, .. }
                    if moment.snapshot.figure(victim).is_some_and(|victim| victim.neutral) =>
                {
                    self.bubbles(at, 0.25, 6)
                }
                Event::Hit { victim, zone, at, from, .. } if Some(victim) != moment.own_body => {
                    sounds.play_at("impact_metal", at);
                    self.blow(at, (from - at).normalize_or_zero(), zone);
                }
                Event::Salvaged { at, gold, .. } => {
                    sounds.play_at("salvage", at);
                    let color = if gold { Vec3::new(1.0, 0.8, 0.2) } else { Vec3::new(0.5, 1.0, 0.9) };
                    self.burst(at + Vec3::Y * 0.4, false);
                    self.sparks(at + Vec3::Y * 0.4, Vec3::Y, if gold { 48 } else { 24 }, 7.0, color);
                    self.flash(at + Vec3::Y * 0.4, 1.6, 0.3, color);
                }
                Event::Scared { at } => sounds.play_at("scare", at),
                _ => {}
            }
        }
    }

    /// Adds it all to the picture, with the specks and shafts of light that are always there.
    pub fn show(&self, moment: &Moment, camera: &Camera, clock: f64, picture: &mut Picture) {
        ambient::shafts(moment, camera, clock, &mut picture.sprites);
        plumes::draw(moment, camera, clock, &mut picture.sprites);
        ambient::specks(moment.water, camera, clock, &mut picture.sprites);
        picture.sprites.extend(self.particles.iter().map(|particle| particle.sprite(camera.eye)));
        self.tracers.iter().for_each(|tracer| tracer.draw(&mut picture.sprites));
        self.omens.iter().for_each(|omen| omen.draw(moment, &mut picture.sprites));
        picture.light(self.flare.0, self.flare.1);
    }

    /// Lets `count` bubbles rise from within `scatter` metres of a point.
    pub fn bubbles(&mut self, at: Vec3, scatter: f32, count: usize) {
        for _ in 0..count {
            let offset = self.random.in_ball() * scatter;
            self.bubble(at + offset, offset * 3.0, 0.05);
        }
    }

    /// A cloud from the floor, about `size` metres across.
    pub fn kick_up_sand(&mut self, at: Vec3, size: f32, water: &Water) {
        let color = (linear(water.sand) * (linear(water.ambient) + 0.55)).powf(0.5).extend(1.0) * 0.5;
        for _ in 0..(size * 5.0) as usize {
            let velocity = (self.random.in_ball() * Vec3::new(1.0, 0.3, 1.0) + Vec3::Y * 0.4) * size * 2.0;
            let life = self.random.between(0.9, 1.8);
            let puff = Particle::new(Shape::Puff, at + Vec3::Y * 0.2, velocity, life, color);
            self.add(Particle { radii: [size * 0.3, size * 0.85], drag: 2.5, ..puff });
        }
    }

    /// A lure's call: a ring that spreads.
    pub fn ping(&mut self, at: Vec3) {
        self.ripple(at, 1.6, Vec4::new(0.12, 0.3, 0.2, 0.0));
    }

    /// Streaks of water that run into an intake at `mouth`, which faces along `ahead`.
    pub fn inrush(&mut self, mouth: Vec3, ahead: Vec3) {
        for _ in 0..5 {
            let (range, life) = (self.random.between(3.0, 12.0), self.random.between(0.4, 0.7));
            let start = mouth + (ahead + self.random.in_ball() * 0.6) * range;
            let streak =
                Particle::new(Shape::Streak, start, (mouth - start) / life, life, Vec4::new(0.5, 0.65, 0.7, 0.3));
            self.add(Particle { radii: [0.06, 0.03], ..streak });
        }
    }

    fn ripple(&mut self, at: Vec3, radius: f32, color: Vec4) {
        self.add(Particle { radii: [0.2, radius], ..Particle::new(Shape::Ring, at, Vec3::ZERO, 0.8, color * 1.5) });
    }

    /// A wall of sand that runs out to the edge of an area blow.
    fn blast(&mut self, at: Vec3, radius: f32, water: &Water) {
        for step in 0..10 {
            self.kick_up_sand(
                at + round_y(step as f32 * TAU / 10.0) * radius * 0.7,
                (radius * 0.4).clamp(0.8, 1.8),
                water,
            );
        }
        self.bubbles(at + Vec3::Y * 0.5, radius * 0.5, 40);
        self.flash(at + Vec3::Y * 0.6, radius, 0.22, Vec3::new(1.4, 0.8, 0.4));
        self.flare = (at + Vec3::Y, 12.0);
    }

    fn blow(&mut self, at: Vec3, back: Vec3, zone: Zone) {
        let (count, size, color) = match zone {
            Zone::Armour => (5, 0.3, Vec3::new(0.7, 0.85, 1.0)),
            Zone::Body => (8, 0.45, SPARK),
            Zone::Weak => (16, 0.85, Vec3::new(1.0, 0.85, 0.4)),
        };
        self.sparks(at, back, count, 6.0, color);
        self.flash(at + back * 0.2, size, 0.12, color * 1.3);
        self.bubbles(at, 0.2, 3);
    }

    fn sparks(&mut self, at: Vec3, towards: Vec3, count: usize, speed: f32, color: Vec3) {
        for _ in 0..count {
            let (velocity, life) = ((self.random.in_ball() + towards * 0.7) * speed, self.random.between(0.2, 0.55));
            let spark = Particle::new(Shape::Streak, at, velocity, life, (color * 1.3).extend(0.5));
            self.add(Particle { radii: [0.03, 0.012], drag: 4.0, lift: -3.0, ..spark });
        }
    }

    fn flash(&mut self, at: Vec3, radius: f32, life: f32, color: Vec3) {
        let glow = Particle::new(Shape::Glow, at, Vec3::ZERO, life, color.extend(0.25));
        self.add(Particle { radii: [radius * 0.8, radius], ..glow });
    }

    fn bubble(&mut self, at: Vec3, velocity: Vec3, largest: f32) {
        let (share, life) = (0.25 + 0.75 * self.random.unit().powi(3), self.random.between(0.8, 2.2));
        let bubble = Particle::new(Shape::Bubble, at, velocity, life, Vec4::new(0.6, 0.76, 0.8, 0.42));
        self.add(Particle { radii: [largest * share; 2], drag: 3.0, lift: 1.0 + share * 3.5, ..bubble });
    }

    fn add(&mut self, particle: Particle) {
        let particle = Particle { variety: self.random.unit(), ..particle };
        if self.particles.len() < MAX_PARTICLES {
            self.particles.push(particle);
        } else {
            self.particles[self.random.index(MAX_PARTICLES)] = particle;
        }
    }
}
