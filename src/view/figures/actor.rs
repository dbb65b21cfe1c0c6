//! What the view remembers of one figure, to blend its poses and to sound its changes.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::legs::Footing;
use super::model::{Model, Pieces};
use super::pose::{Pose, Weights};
use crate::engine::geometry::{angle_between, level, smoothstep, DistanceField};
use crate::game::machines::{Mood, Stance};
use crate::game::snapshot::Figure;
use crate::view::easing::ease;
use crate::view::soundscape::Soundscape;

/// Lamp colours, linear. The marks over a machine and its voice say the same without colour.
const CALM_LAMP: Vec3 = Vec3::new(1.0, 0.62, 0.22);
const SUSPICIOUS_LAMP: Vec3 = Vec3::new(1.0, 0.85, 0.05);
const HUNTING_LAMP: Vec3 = Vec3::new(1.0, 0.02, 0.012);
/// A body with this much water under it is in mid-leap, in metres.
const AIRBORNE: f32 = 0.35;

pub struct Actor {
    /// As it was last shown.
    pub figure: Figure,
    pub weights: Weights,
    pub footing: Footing,
    /// Linear.
    pub lamp: Vec3,
    /// From 1 just after a blow, to 0.
    pub flash: f32,
    /// How much of it shows through the fish.
    pub showing: f32,
    /// Rises to 1 as it arrives, and falls to 0 once it has gone, so that nothing pops in or out.
    pub presence: f32,
    /// The way that the last blow drove it, as long as it was hard. It dies away.
    pub shove: Vec3,
    /// What has broken off it.
    pub lost: Pieces,
    /// Eases to the figure's, as a crate shrinks.
    pub scale: f32,
    /// Since it appeared.
    pub seconds: f32,
    /// Since its stance changed.
    pub stance_seconds: f32,
    /// Since its mood changed.
    pub mood_seconds: f32,
    /// Whether it came down on the ground in this frame.
    pub landed: bool,
    /// Whether its lamp is to shine without flickering.
    pub is_steady: bool,
    up: Vec3,
}

impl Actor {
    pub fn new(figure: &Figure, showing: f32, scale: f32, presence: f32, lost: Pieces) -> Self {
        Self {
            figure: *figure,
            weights: Weights::default(),
            footing: Footing::default(),
            lamp: CALM_LAMP,
            flash: 0.0,
            showing,
            presence,
            shove: Vec3::ZERO,
            lost,
            scale,
            seconds: 0.0,
            stance_seconds: 0.0,
            mood_seconds: 0.0,
            landed: false,
            is_steady: false,
            up: Vec3::Y,
        }
    }

    /// Catches up with the figure as it is `seconds` later.
    pub fn follow(
        &mut self,
        figure: &Figure,
        model: &Model,
        seconds: f32,
        solids: &DistanceField,
        sounds: &mut Soundscape,
    ) {
        self.sound_changes(figure, model, sounds);
        self.seconds += seconds;
        self.stance_seconds = if figure.stance == self.figure.stance { self.stance_seconds + seconds } else { 0.0 };
        self.mood_seconds = if figure.mood == self.figure.mood { self.mood_seconds + seconds } else { 0.0 };
        self.flash = ease(self.flash, 0.0, 14.0, seconds);
        self.shove *= (-9.0 * seconds).exp();
        if self.walk(figure, model, seconds, solids) {
            sounds.play_voice(&model.name, "step", figure.position);
        }
        self.figure = *figure;
        self.blend_poses(seconds);
        self.light_lamp(seconds);
    }

    /// From the model's space to the world.
    pub fn root(&self) -> Affine3A {
        let turn = Quat::from_rotation_arc(Vec3::Y, self.up) * Quat::from_rotation_y(self.figure.yaw);
        Affine3A::from_rotation_translation(turn, self.figure.position)
    }

    /// The same for its body, which reels from a blow while its feet stay where they are. A big one reels less.
    pub fn reeling_root(&self, model: &Model) -> Affine3A {
        let (shove, feet) = (level(self.shove) / (0.6 + model.shadow).powi(2), self.figure.position);
        let tilt = Quat::from_scaled_axis(Vec3::Y.cross(shove) * 0.2);
        let size = Affine3A::from_scale(Vec3::splat(self.scale));
        Affine3A::from_rotation_translation(tilt, feet + shove * 0.22 - tilt * feet) * self.root() * size
    }

    /// Moves its legs or its tail. Returns whether a stride began.
    fn walk(&mut self, figure: &Figure, model: &Model, seconds: f32, solids: &DistanceField) -> bool {
        if let Some(stroke) = model.stroke.filter(|_| figure.stance != Stance::Dead) {
            // A swimmer that hangs still goes on beating slowly.
            let travel = figure.position.distance(self.figure.position).max(seconds * stroke * 0.3);
            self.footing =
                Footing { phase: (self.footing.phase + travel / stroke).fract(), course: Vec3::X, tucked: 0.0 };
        }
        let Some(gait) = model.gait.as_ref().filter(|_| seconds > 0.0) else { return false };
        let airborne = solids.distance(figure.position) > AIRBORNE;
        self.landed = !airborne && self.footing.tucked > 0.9 && figure.stance != Stance::Dead;
        let tucked = ease(self.footing.tucked, f32::from(airborne), 14.0, seconds);
        self.footing.tucked = if self.landed { tucked.min(0.9) } else { tucked };

        let moved = level(figure.position - self.figure.position);
        let course = moved.normalize_or_zero() * smoothstep(0.0, 1.5, moved.length() / seconds);
        self.footing.course = course.lerp(self.footing.course, (-10.0 * seconds).exp());
        let slope = if airborne { Vec3::Y } else { Vec3::Y.lerp(solids.normal(figure.position), gait.hug) };
        self.up = slope.lerp(self.up, (-8.0 * seconds).exp()).normalize_or(Vec3::Y);

        let turned = angle_between(self.figure.yaw, figure.yaw).abs() * 0.3;
        let phase = self.footing.phase + (moved.length() + turned) / gait.stride * f32::from(!airborne);
        self.footing.phase = phase.fract();
        phase >= 1.0
    }

    fn blend_poses(&mut self, seconds: f32) {
        let (figure, weights) = (&self.figure, &mut self.weights);
        let is = |stances: &[Stance]| f32::from(stances.contains(&figure.stance));
        weights.ease(Pose::WindUp, is(&[Stance::WindingUp, Stance::Locked]), 8.0, seconds);
        weights.ease(Pose::Attack, is(&[Stance::Attacking]), 16.0, seconds);
        weights.ease(Pose::Suck, is(&[Stance::Sucking]), 5.0, seconds);
        for (phase, pose) in (0..).zip([Pose::First, Pose::Second, Pose::Third]) {
            weights.ease(pose, f32::from(figure.phase == phase && figure.health > 0.0), 4.0, seconds);
        }
        weights.ease(Pose::Hurt, is(&[Stance::Hurt]).max(self.flash * 0.6), 18.0, seconds);
        weights.ease(Pose::Dead, is(&[Stance::Dead]), 4.5, seconds);
        let (alive, pace) = (1.0 - weights[Pose::Dead], self.footing.course.length() * (1.0 - self.footing.tucked));
        let own_time = self.seconds + (figure.id % 64) as f32;
        let searching = f32::from(figure.mood == Mood::Suspicious) * (own_time * 2.2).sin();
        weights.ease(Pose::Search, searching * alive, 8.0, seconds);
        weights[Pose::Idle] = (own_time * 2.0).sin() * alive;
        weights[Pose::Spin] = own_time;
        weights[Pose::Move] = pace;
        weights[Pose::Step] = (self.footing.phase * TAU * 2.0).cos() * -pace;
        weights[Pose::Swing] = (self.footing.phase * TAU).cos() * pace;
        weights[Pose::Sway] = (self.footing.phase * TAU).sin() * pace;
        weights[Pose::Aim] = figure.pitch * alive;
    }

    fn light_lamp(&mut self, seconds: f32) {
        let pulse = |rate: f32| if self.is_steady { 0.85 } else { 0.7 + 0.3 * (self.seconds * rate * TAU).sin() };
        let goal = match (self.figure.stance, self.figure.mood) {
            (Stance::Dead, _) => HUNTING_LAMP * pulse(7.0).powi(4) * smoothstep(1.2, 0.2, self.stance_seconds),
            (Stance::WindingUp | Stance::Locked, _) => HUNTING_LAMP.lerp(Vec3::ONE, pulse(6.0) * 0.45) * 1.5,
            (_, Mood::Calm) => CALM_LAMP * 0.75,
            (_, Mood::Suspicious) => SUSPICIOUS_LAMP * pulse(2.0),
            (_, Mood::Hunting) => HUNTING_LAMP,
        };
        self.lamp = goal.lerp(self.lamp, (-20.0 * seconds).exp());
    }

    fn sound_changes(&self, figure: &Figure, model: &Model, sounds: &mut Soundscape) {
        let mut voice = |owner: &str, sound: &str| sounds.play_voice(owner, sound, figure.position + Vec3::Y);
        match figure.stance {
            unchanged if unchanged == self.figure.stance => {}
            Stance::WindingUp => voice(&model.name, "windup"),
            Stance::Attacking => voice(&model.name, "attack"),
            _ => {}
        }
        match figure.mood {
            unchanged if unchanged == self.figure.mood || figure.health == 0.0 || figure.neutral => {}
            Mood::Hunting => voice(&model.name, "alert"),
            Mood::Suspicious => voice("machine", "suspicious"),
            Mood::Calm => voice("machine", "calm"),
        }
    }
}
