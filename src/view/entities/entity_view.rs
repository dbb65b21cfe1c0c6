//! The view's animation state for one entity: pose blending, gait, lamp colour, and the sounds of its state changes.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::motion::blend_motion;
use super::trail::Trail;
use crate::engine::geometry::{angle_between, horizontal, smoothstep, DistanceField};
use crate::game::components::{Mood, Phases, Stance};
use crate::game::messages::EntityState;
use crate::view::art::models::{GaitState, Model, PieceMask, Pose, PoseWeights};
use crate::view::art::player_colors::Livery;
use crate::view::audio::sound_system::SoundSystem;
use crate::view::draw::draw_list::Sprite;
use crate::view::draw::easing::ease;
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::seabed::{ambient_visibility, sun_visibility};

/// A machine's lamp colours, in linear light. The HUD's markers and the machine's voice give the same information
/// without colour.
const CALM_LAMP: Vec3 = Vec3::new(1.0, 0.62, 0.22);
const SUSPICIOUS_LAMP: Vec3 = Vec3::new(1.0, 0.85, 0.05);
const HUNTING_LAMP: Vec3 = Vec3::new(1.0, 0.02, 0.012);
/// An entity further than this from the ground, in metres, is animated as leaping.
const AIRBORNE_CLEARANCE: f32 = 0.35;
/// Every pose has blended in after this long.
const SETTLING_SECONDS: f32 = 5.0;

pub struct EntityView {
    /// The entity's state in the last frame.
    pub state: EntityState,
    pub weights: PoseWeights,
    pub gait: GaitState,
    /// The lamp's current colour, in linear light.
    pub lamp_color: Vec3,
    /// Set to 1 by a hit, and decays to 0.
    pub hit_flash: f32,
    /// The fraction of the entity that cover lets the camera see, eased over time.
    pub visibility: f32,
    /// How far the fish in front of the entity have parted to show it, from 0 to 1.
    pub parting: f32,
    /// Rises to 1 after the entity spawns and falls to 0 after it despawns, so that nothing pops in or out.
    pub spawn_fade: f32,
    /// The direction of the last hit, scaled by its strength. It decays to zero, and is only visual.
    pub knockback: Vec3,
    /// The model's pieces that have broken off.
    pub lost_pieces: PieceMask,
    /// The drawn scale, which eases to the entity's own, as when a crate shrinks.
    pub scale: f32,
    /// The seconds since the entity first appeared.
    pub age: f32,
    /// The seconds since the entity's stance last changed.
    pub stance_seconds: f32,
    /// The seconds since the entity's mood last changed.
    pub mood_seconds: f32,
    /// Whether the entity landed in this frame.
    pub landed: bool,
    /// Whether the lamp must not flicker, for the reduced-flashes setting.
    pub steady_lamp: bool,
    /// Set to 1 by a landing, and decays to 0.
    impact: f32,
    pub trail: Trail,
    up: Vec3,
}

impl EntityView {
    pub fn new(state: &EntityState, visibility: f32, scale: f32, spawn_fade: f32, lost_pieces: PieceMask) -> Self {
        Self {
            state: *state,
            weights: PoseWeights::default(),
            gait: GaitState::default(),
            lamp_color: CALM_LAMP,
            hit_flash: 0.0,
            visibility,
            parting: f32::from(state.revealed),
            spawn_fade,
            knockback: Vec3::ZERO,
            lost_pieces,
            scale,
            age: 0.0,
            stance_seconds: 0.0,
            mood_seconds: 0.0,
            landed: false,
            steady_lamp: false,
            impact: 0.0,
            trail: Trail::default(),
            up: Vec3::Y,
        }
    }

    /// This view, already in the pose of its state, for an entity that was there before it came into sight.
    pub fn settled(mut self) -> Self {
        self.blend_poses(SETTLING_SECONDS);
        self
    }

    /// Advances the animation by `seconds`, to the entity's new `state`.
    pub fn update(
        &mut self,
        state: &EntityState,
        model: &Model,
        seconds: f32,
        solids: &DistanceField,
        sounds: &mut SoundSystem,
    ) {
        self.play_transition_sounds(state, model, sounds);
        self.age += seconds;
        self.stance_seconds = if state.stance == self.state.stance { self.stance_seconds + seconds } else { 0.0 };
        self.mood_seconds = if state.mood == self.state.mood { self.mood_seconds + seconds } else { 0.0 };
        self.hit_flash = ease(self.hit_flash, 0.0, 14.0, seconds);
        self.knockback *= (-9.0 * seconds).exp();
        if seconds > 0.0 {
            blend_motion(&mut self.weights, [&self.state, state], model, seconds);
        }
        if self.update_gait(state, model, seconds, solids) {
            sounds.play_voice(&model.name, "step", state.position);
        }
        self.state = *state;
        self.blend_poses(seconds);
        self.update_lamp(seconds);
    }

    /// Extends the trail of a diver who wears one, and adds it to `sprites`.
    pub fn draw_trail(&mut self, frame: &ViewFrame, eye: Vec3, sprites: &mut Vec<Sprite>) {
        if let Some(look) = frame.dress(&self.state).trail {
            self.trail.follow(&self.state, self.age, eye, frame);
            self.trail.draw(look, self.age, eye, frame.accessibility.reduced_flashes, sprites);
        }
    }

    /// The transform from model space to world space.
    pub fn root_transform(&self) -> Affine3A {
        let turn = Quat::from_rotation_arc(Vec3::Y, self.up) * Quat::from_rotation_y(self.state.yaw);
        Affine3A::from_rotation_translation(turn, self.state.position)
    }

    /// The root transform with scale and knockback, which tilts the body while the feet stay planted. A large model
    /// tilts less.
    pub fn body_transform(&self, model: &Model) -> Affine3A {
        let (knockback, feet) = (horizontal(self.knockback) / (0.6 + model.shadow_radius).powi(2), self.state.position);
        let tilt = Quat::from_scaled_axis(Vec3::Y.cross(knockback) * 0.2);
        let size = Affine3A::from_scale(Vec3::splat(self.scale));
        Affine3A::from_rotation_translation(tilt, feet + knockback * 0.22 - tilt * feet) * self.root_transform() * size
    }

    /// An instance with the entity's tint, lighting and hit flash, which all of its pieces share.
    pub fn base_instance(&self, frame: &ViewFrame) -> MeshInstance {
        let (entity, solids) = (&self.state, &frame.level.solids);
        let chest = entity.chest(frame.content).max(entity.position + Vec3::Y * 0.5);
        let livery = entity.team.map(Livery::Team).or(entity.player.map(Livery::Player));
        MeshInstance {
            tint: livery.map_or(self.lamp_color, Livery::tint).into(),
            sun: sun_visibility(solids, chest, frame.water.to_sun()),
            ambient: ambient_visibility(solids, chest, Vec3::Y).sqrt(),
            cloth: frame.dress(entity).cloth(),
            // A boss is under steady fire, and would be bleached all through its fight.
            flash: self.hit_flash
                * if frame.content.component_of::<Phases>(entity.blueprint).is_some() { 0.35 } else { 1.0 },
            standout: f32::from(entity.health > 0.0),
            ..MeshInstance::new(Affine3A::IDENTITY)
        }
    }

    /// Advances the cycle of the legs or the tail. Returns whether a new stride began.
    fn update_gait(&mut self, state: &EntityState, model: &Model, seconds: f32, solids: &DistanceField) -> bool {
        if let Some(stroke) = model.stroke.filter(|_| state.stance != Stance::Dead) {
            // A swimmer that is not moving still beats its tail slowly.
            let travel = state.position.distance(self.state.position).max(seconds * stroke * 0.3);
            self.gait = GaitState {
                phase: (self.gait.phase + travel / stroke).fract(),
                travel: Vec3::X,
                ..GaitState::default()
            };
        }
        let Some(gait) = model.gait.as_ref().filter(|_| seconds > 0.0) else { return false };
        let airborne = solids.distance(state.position) > AIRBORNE_CLEARANCE;
        self.landed = !airborne && self.gait.tucked > 0.9 && state.stance != Stance::Dead;
        // A boost trails the legs, though not so far that its end counts as a landing.
        let tucked = ease(self.gait.tucked, f32::from(airborne).max(self.weights[Pose::Boost] * 0.85), 14.0, seconds);
        self.gait.tucked = if self.landed { tucked.min(0.9) } else { tucked };
        self.impact = ease(self.impact, 0.0, 5.0, seconds).max(self.landed.into());
        self.gait.running = self.weights[Pose::Run];

        let moved = horizontal(state.position - self.state.position);
        let travel = moved.normalize_or_zero() * smoothstep(0.0, 1.5, moved.length() / seconds);
        self.gait.travel = travel.lerp(self.gait.travel, (-10.0 * seconds).exp());
        let slope = if airborne { Vec3::Y } else { Vec3::Y.lerp(solids.normal(state.position), gait.slope_alignment) };
        self.up = slope.lerp(self.up, (-8.0 * seconds).exp()).normalize_or(Vec3::Y);

        let turned = angle_between(self.state.yaw, state.yaw).abs() * 0.3;
        let phase = self.gait.phase + (moved.length() + turned) / gait.stride(self.gait) * f32::from(!airborne);
        self.gait.phase = phase.fract();
        phase >= 1.0
    }

    fn blend_poses(&mut self, seconds: f32) {
        let (state, weights) = (&self.state, &mut self.weights);
        let is = |stances: &[Stance]| f32::from(stances.contains(&state.stance));
        weights.ease(Pose::WindUp, is(&[Stance::WindingUp, Stance::Locked]), 8.0, seconds);
        weights.ease(Pose::Attack, is(&[Stance::Attacking]), 16.0, seconds);
        weights.ease(Pose::Suck, is(&[Stance::Sucking]), 5.0, seconds);
        for (phase, pose) in (0..).zip([Pose::First, Pose::Second, Pose::Third]) {
            weights.ease(pose, f32::from(state.phase == phase && state.health > 0.0), 4.0, seconds);
        }
        weights.ease(Pose::Hurt, is(&[Stance::Hurt]).max(self.hit_flash * 0.6), 18.0, seconds);
        weights.ease(Pose::Dead, is(&[Stance::Dead]), 4.5, seconds);
        let (alive, pace) = (1.0 - weights[Pose::Dead], self.gait.travel.length() * (1.0 - self.gait.tucked));
        let own_time = self.age + (state.id % 64) as f32;
        let searching = f32::from(state.mood == Mood::Suspicious) * (own_time * 2.2).sin();
        weights.ease(Pose::Search, searching * alive, 8.0, seconds);
        weights[Pose::Idle] = (own_time * 2.0).sin() * alive;
        weights[Pose::Spin] = own_time;
        weights[Pose::Move] = pace;
        weights[Pose::Step] = (self.gait.phase * TAU * 2.0).cos() * -pace;
        weights[Pose::Swing] = (self.gait.phase * TAU).cos() * pace;
        weights[Pose::Sway] = (self.gait.phase * TAU).sin() * pace;
        weights[Pose::Aim] = state.pitch * alive;
        weights[Pose::Alive] = alive;
        weights[Pose::Bound] = weights[Pose::Step] * weights[Pose::Run];
        weights[Pose::Leap] = self.gait.tucked * alive;
        weights.ease(Pose::Land, self.impact * alive, 25.0, seconds);
        weights[Pose::Rev] += weights[Pose::WindUp].max(weights[Pose::Attack]).max(weights[Pose::Suck]) * seconds;
    }

    fn update_lamp(&mut self, seconds: f32) {
        let pulse = |rate: f32| if self.steady_lamp { 0.85 } else { 0.7 + 0.3 * (self.age * rate * TAU).sin() };
        let target = match (self.state.stance, self.state.mood) {
            (Stance::Dead, _) => HUNTING_LAMP * pulse(7.0).powi(4) * smoothstep(1.2, 0.2, self.stance_seconds),
            (Stance::WindingUp | Stance::Locked, _) => HUNTING_LAMP.lerp(Vec3::ONE, pulse(6.0) * 0.45) * 1.5,
            (_, Mood::Calm) => CALM_LAMP * 0.75,
            (_, Mood::Suspicious) => SUSPICIOUS_LAMP * pulse(2.0),
            (_, Mood::Hunting) => HUNTING_LAMP,
        };
        self.lamp_color = target.lerp(self.lamp_color, (-20.0 * seconds).exp());
    }

    fn play_transition_sounds(&self, state: &EntityState, model: &Model, sounds: &mut SoundSystem) {
        let mut voice = |owner: &str, sound: &str| sounds.play_voice(owner, sound, state.position + Vec3::Y);
        match state.stance {
            unchanged if unchanged == self.state.stance => {}
            Stance::WindingUp => voice(&model.name, "windup"),
            Stance::Attacking => voice(&model.name, "attack"),
            _ => {}
        }
        match state.mood {
            unchanged if unchanged == self.state.mood || state.health == 0.0 || state.neutral => {}
            Mood::Hunting => voice(&model.name, "alert"),
            Mood::Suspicious => voice("machine", "suspicious"),
            Mood::Calm => voice("machine", "calm"),
        }
    }
}
