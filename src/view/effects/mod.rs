//! Visual effects: particles, tracers and attack telegraphs, started by the game's events.

mod ambient;
mod damage;
mod particle;
mod particle_system;
mod plumes;
mod telegraph;
mod tracer;

use glam::{Vec3, Vec4};
pub use particle_system::ParticleSystem;
use telegraph::Telegraph;
use tracer::Tracer;

use super::audio::sound_system::SoundSystem;
use super::draw::camera::Camera;
use super::draw::draw_list::DrawList;
use super::draw::mesh_builder::to_linear;
use super::frame::view_frame::ViewFrame;
use super::seabed::Water;
use crate::engine::profile::scope;
use crate::game::messages::{Event, Shot, SoundSource, StrongboxAction};
use crate::game::rules::{hitscan, DiverStats};

/// About how many bubbles a shot leaves, whatever its range and however many rays it has.
const TRAIL_BUBBLES: f32 = 14.0;

/// Every live particle, tracer and telegraph.
#[derive(Default)]
pub struct Effects {
    pub particles: ParticleSystem,
    tracers: Vec<Tracer>,
    telegraphs: Vec<Telegraph>,
}

impl Effects {
    /// Advances the live effects by one frame, and starts those that the frame's events call for.
    pub fn update(&mut self, frame: &ViewFrame, sounds: &mut SoundSystem) {
        scope!("effects");
        self.particles.update(frame.seconds);
        self.tracers.retain_mut(|tracer| tracer.update(frame.seconds));
        self.telegraphs.retain_mut(|telegraph| telegraph.update(frame));
        if frame.seconds > 0.0 {
            for projectile in self.telegraphs.iter().filter_map(Telegraph::projectile_position) {
                self.particles.bubbles(projectile, 0.2, 1);
            }
        }
        for event in frame.events {
            match *event {
                // The player's own shots were already shown when they were predicted.
                Event::Fired { shooter, shot } if Some(shooter) != frame.own_body => {
                    let aim = shot.aim();
                    let player = frame.snapshot.entity(shooter).and_then(|diver| diver.player);
                    let upgrades = player.map(|player| frame.snapshot.player_state(player).upgrades);
                    let stats = upgrades
                        .filter(|upgrades| !upgrades.is_empty())
                        .map(|upgrades| DiverStats::new(frame.content, upgrades));
                    sounds.play_shot(
                        stats.as_deref().unwrap_or(&frame.content.diver).weapon(shot.weapon),
                        Some(shot.origin),
                    );
                    self.show_shot(&shot, Some(shooter), aim.at(0.9) - Vec3::Y * 0.3, frame, sounds);
                }
                Event::Beamed { from, to } => self.show_beam(from, to, frame.water),
                Event::AttackTelegraphed { by, at, radius, seconds, lobbed } => {
                    self.telegraphs.push(Telegraph::new(by, at, radius, seconds, lobbed, frame))
                }
                Event::Blasted { at, radius } => {
                    sounds.play_at("blast", at);
                    self.particles.blast(at, radius, frame.water);
                }
                Event::Shocked { at, radius } => {
                    sounds.play_at("shock", at);
                    self.particles.ripple(at, radius, Vec4::new(0.15, 0.5, 0.7, 0.0));
                    self.particles.sparks(at, Vec3::ZERO, 26, radius * 2.2, Vec3::new(0.5, 0.9, 1.0));
                }
                Event::ScoutCalled { scout, .. } => {
                    if let Some(lamp) = frame.snapshot.entity(scout).map(|scout| frame.eye_position(scout)) {
                        sounds.play_at("drifter_call", lamp);
                        self.particles.ripple(lamp, 4.0, Vec4::new(0.6, 0.1, 0.05, 0.0));
                    }
                }
                Event::PhaseChanged { machine, .. } => {
                    if let Some(chest) = frame.snapshot.entity(machine).map(|machine| machine.chest(frame.content)) {
                        sounds.play_at("dredger_alert", chest);
                        self.particles.death_burst(chest, true);
                        self.particles.ripple(chest, 9.0, Vec4::new(0.6, 0.3, 0.1, 0.0));
                    }
                }
                Event::SharkBit { at, .. } => {
                    self.particles.bubbles(at, 0.5, 18);
                    self.particles.sparks(at, Vec3::ZERO, 14, 2.5, Vec3::splat(0.7));
                }
                Event::Hit { victim: Event::UNKNOWN_BODY, at, fatal, .. } => {
                    sounds.play_at(if fatal { "diver_death" } else { "impact_metal" }, at)
                }
                Event::Hit { victim, at, .. } if frame.snapshot.entity(victim).is_some_and(|victim| victim.neutral) => {
                    self.particles.bubbles(at, 0.25, 6)
                }
                Event::Hit { victim, zone, at, from, .. } if Some(victim) != frame.own_body => {
                    sounds.play_at("impact_metal", at);
                    self.particles.hit_impact(at, (from - at).normalize_or_zero(), zone);
                }
                Event::Salvaged { at, gold, .. } => {
                    sounds.play_at("salvage", at);
                    let color = if gold { Vec3::new(1.0, 0.8, 0.2) } else { Vec3::new(0.5, 1.0, 0.9) };
                    self.particles.death_burst(at + Vec3::Y * 0.4, false);
                    self.particles.sparks(at + Vec3::Y * 0.4, Vec3::Y, if gold { 48 } else { 24 }, 7.0, color);
                    self.particles.flash(at + Vec3::Y * 0.4, 1.6, 0.3, color);
                }
                Event::Strongbox { action: StrongboxAction::Delivered, player: Some(player) } => {
                    let team = frame.snapshot.player_state(player).team;
                    let mut entities = frame.snapshot.entities.iter();
                    if let Some(bell) = entities.find(|entity| entity.player.is_none() && entity.team == team) {
                        let (at, gold) = (bell.position + Vec3::Y * 3.0, Vec3::new(1.0, 0.8, 0.2));
                        self.particles.death_burst(at, false);
                        self.particles.sparks(at, Vec3::Y, 70, 11.0, gold);
                        self.particles.ripple(at, 9.0, (gold * 0.6).extend(0.0));
                    }
                }
                Event::Scared { at } => sounds.play_at("scare", at),
                Event::Heard(sound) => play_unseen(sound.source, sounds.beside_listener(sound.offset()), frame, sounds),
                _ => {}
            }
        }
    }

    /// Adds the live effects to the draw list, with the light shafts, vent plumes and specks that are always there.
    pub fn draw(&self, frame: &ViewFrame, camera: &Camera, clock: f64, draw_list: &mut DrawList) {
        ambient::add_light_shafts(frame, camera, clock, &mut draw_list.sprites);
        plumes::draw(frame, camera, clock, &mut draw_list.sprites);
        ambient::add_specks(frame.water, camera, clock, &mut draw_list.sprites);
        self.particles.draw(camera.eye, draw_list);
        self.tracers.iter().for_each(|tracer| tracer.draw(&mut draw_list.sprites));
        self.telegraphs.iter().for_each(|telegraph| telegraph.draw(frame, &mut draw_list.sprites));
    }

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
        let Some(style) = frame.art.models.weapon(shot.weapon, frame.content).and_then(|model| model.muzzle) else {
            return self.particles.bubbles(shot.aim().at(1.2), 0.3, 8);
        };
        let rays = f32::from(weapon.rays);
        for (index, ray) in shot.rays(weapon).enumerate() {
            let result =
                hitscan(&ray, weapon.ray_limits(), frame.level, frame.snapshot.targets(shooter, frame.content));
            let end = ray.at(result.length);
            self.tracers.push(Tracer::new(muzzle, end, style.radius, to_linear(style.color).powf(0.5)));
            self.particles.bubble_trail(muzzle, end, (TRAIL_BUBBLES * (0.5 + style.kick * 3.0) / rays).ceil() as usize);
            if result.hit_level {
                self.particles.kick_up_sand(
                    end - ray.direction * 0.2,
                    (0.55 + style.kick * 0.5) / rays.powf(0.3),
                    frame.water,
                );
                self.particles.bubbles(end, 0.15, 2);
                if index == 0 {
                    sounds.play_at("impact_rock", end);
                }
            }
        }
    }

    /// Shows a machine's beam.
    fn show_beam(&mut self, from: Vec3, to: Vec3, water: &Water) {
        self.tracers.push(Tracer::beam(from, to));
        self.particles.bubble_trail(from, to, 60);
        self.particles.flash(from, 1.5, 0.25, Vec3::new(1.5, 0.6, 0.3));
        self.particles.kick_up_sand(to, 1.0, water);
        self.particles.blast_light = (from, 12.0);
    }
}

fn play_unseen(source: SoundSource, position: Vec3, frame: &ViewFrame, sounds: &mut SoundSystem) {
    let name = match source {
        SoundSource::Shot { weapon } => return sounds.play_shot(frame.content.diver.weapon(weapon), Some(position)),
        SoundSource::Impact => "impact_metal",
        SoundSource::Death => "diver_death",
        SoundSource::Fish => "scare",
        SoundSource::Blast => "blast",
    };
    sounds.play_at(name, position);
}
