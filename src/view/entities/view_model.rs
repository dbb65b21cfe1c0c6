//! The view model: the player's own arms and weapon, with procedural sway, recoil, reload, melee and throw animations.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};

use super::lamps::draw_halos;
use crate::engine::geometry::smoothstep;
use crate::game::components::{DiverState, PlayerId, Role};
use crate::game::rules::StepEvents;
use crate::view::art::models::{rotation, Pose, PoseWeights, CARRYING_ARMS_MODEL, EMPTY_ARMS_MODEL, HELD_LURE_MODEL};
use crate::view::art::player_colors::Livery;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{DrawList, Sprite, SpriteShape};
use crate::view::draw::easing::ease;
use crate::view::draw::mesh_builder::to_linear;
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::seabed::{ambient_visibility, sun_visibility};

/// The resting position of the weapon's grip, in view space.
const GRIP_OFFSET: Vec3 = Vec3::new(0.34, -0.37, -0.54);
/// The same for the foot of a strongbox that is carried. It is to one side, since a phone has its gauges in the middle.
const LOAD_OFFSET: Vec3 = Vec3::new(0.72, -1.02, -1.35);
/// The view model always looks as it would with this vertical field of view, whatever the player has chosen.
const TAN_HALF_FOV: f32 = 0.72;
const STRIKE_SECONDS: f32 = 0.42;
const THROW_SECONDS: f32 = 0.45;

/// The animation state of the first-person arms and weapon.
#[derive(Default)]
pub struct ViewModel {
    weights: PoseWeights,
    /// The slot of the weapon being shown. It changes only while the weapon is fully lowered.
    weapon: u8,
    /// The role whose equipment is shown. It changes as `weapon` does.
    role: Role,
    /// Whether the diver has a lure to hold, if they have no gun.
    has_lure: bool,
    /// From 0 when the weapon is out of view to 1 when it is ready.
    raised: f32,
    /// How far the weapon trails behind a turn of the view: left, and up.
    sway: Vec2,
    /// Set to 1 by a shot, and decays to 0.
    muzzle_flash: f32,
    /// Counts shots, to vary the flash and the recoil so that no two in a row look alike.
    shot_count: f32,
    /// Falls from 1 at the start of a melee strike to 0 at its end.
    striking: f32,
    /// Falls from 1 at the start of a throw to 0 at its end.
    throwing: f32,
    /// The progress of a reload, from 0 to 1.
    reload_progress: f32,
    /// How far the weapon is tilted for a reload, from 0 to 1.
    reload_tilt: f32,
    /// The muzzle's world position when the weapon was last drawn.
    muzzle: Option<Vec3>,
}

impl ViewModel {
    /// Advances the animation by one frame. `turned` is the change of yaw and pitch; `state` is `None` for a dead
    /// diver.
    pub fn update(&mut self, frame: &ViewFrame, state: Option<&DiverState>, step_events: &[StepEvents], turned: Vec2) {
        let (seconds, rules) = (frame.seconds, frame.rules);
        self.weights.ease(Pose::Attack, 0.0, 11.0, seconds);
        self.weights[Pose::Spin] += self.weights[Pose::Attack] * seconds;
        self.muzzle_flash = ease(self.muzzle_flash, 0.0, 32.0, seconds);
        self.striking = (self.striking - seconds / STRIKE_SECONDS).max(0.0);
        self.throwing = (self.throwing - seconds / THROW_SECONDS).max(0.0);
        self.sway = ((self.sway - turned * 0.25) * (-9.0 * seconds).exp()).clamp_length_max(0.09);
        for step in step_events {
            match step.shot {
                Some(shot) if shot.weapon == rules.slots() => self.striking = 1.0,
                Some(_) => {
                    (self.weights[Pose::Attack], self.muzzle_flash, self.shot_count) =
                        (1.0, 1.0, (self.shot_count + 1.0) % 89.0)
                }
                None => {}
            }
            self.throwing = self.throwing.max(step.threw_lure.into());
        }

        let wanted = state
            .is_some_and(|state| (state.weapon, state.role) == (self.weapon, self.role) && !state.is_zoomed(rules));
        let rise = seconds * 2.0 / rules.abilities.switch_seconds.max(0.05);
        self.raised = (self.raised + if wanted { rise } else { -rise }).clamp(0.0, 1.0);
        let Some(state) = state else { return };
        if self.raised == 0.0 {
            (self.weapon, self.role) = (state.weapon, state.role);
        }
        self.has_lure = state.lures > 0 && self.throwing == 0.0;
        self.reload_progress = state.reload_progress(rules).unwrap_or(0.0);
        self.reload_tilt =
            ease(self.reload_tilt, f32::from(state.reload_left > 0.0 && self.reload_progress < 0.88), 11.0, seconds);
        let out = smoothstep(0.1, 0.38, self.reload_progress) * smoothstep(0.8, 0.52, self.reload_progress);
        self.weights.ease(Pose::Reload, out, 30.0, seconds);
        let spent = state.ammo_in_hand().magazine == 0 && self.reload_progress < 0.5;
        self.weights[Pose::Empty] = f32::from(spent || (self.striking == 0.0 && state.cooldown_left > 0.45));
        self.weights[Pose::Throw] = (self.throwing * PI).sin();
    }

    /// Where a tracer should start, if the weapon is in view.
    pub fn muzzle(&self) -> Option<Vec3> {
        self.muzzle
    }

    /// Adds the arms, the weapon and the muzzle flash to the draw list. `bob` is the head bob, right and up, in metres.
    pub fn draw(&mut self, frame: &ViewFrame, camera: &Camera, player: PlayerId, bob: Vec2, draw_list: &mut DrawList) {
        self.muzzle = None;
        let models = &frame.art.models;
        let Some(weapon) = models.weapon(self.weapon, frame.content).filter(|_| self.raised > 0.0) else { return };
        let Some(muzzle) = weapon.muzzle else { return };
        let shown = match self.role {
            Role::Carrier => [models.named(CARRYING_ARMS_MODEL), models.strongbox(frame.content)],
            Role::Armed | Role::Hunter => [models.arms(), Some(weapon)],
            Role::Hider => [models.named(EMPTY_ARMS_MODEL), models.named(HELD_LURE_MODEL).filter(|_| self.has_lure)],
        };
        let fov_scale = camera.tan_half_fov.y / TAN_HALF_FOV;
        let root = camera.to_world()
            * Affine3A::from_scale(Vec3::new(fov_scale, fov_scale, 1.0))
            * self.grip_transform(muzzle.kick, bob);

        let solids = &frame.level.solids;
        let shade = 1.0 - frame.snapshot.cover.concealment(camera.eye) * 0.55;
        let instance = MeshInstance {
            tint: Livery::new(player, frame.snapshot.player_state(player).team).tint().into(),
            cloth: frame.art.wardrobe.dress(&frame.snapshot.player_state(player)).cloth(),
            sun: sun_visibility(solids, camera.eye, frame.water.to_sun()) * shade,
            ambient: ambient_visibility(solids, camera.eye, Vec3::Y).sqrt(),
            ..MeshInstance::new(root)
        };
        for model in shown.into_iter().flatten() {
            let transforms = model.pose(root, &self.weights);
            draw_list.view_model_pieces.extend(
                model.posed_meshes(&transforms).map(|(mesh, transform)| (mesh, instance.with_transform(transform))),
            );
            // The strongbox's halo is for finding it from afar, and would fill the view.
            let halos = model.halos.iter().filter(|_| self.role != Role::Carrier);
            draw_halos(halos, (&transforms, &self.weights), Vec3::ONE, 1.0, camera, &mut draw_list.view_model_sprites);
        }
        if !self.role.can_shoot() {
            return;
        }

        let tip = root.transform_point3(muzzle.at.into());
        self.muzzle = Some(tip);
        let (color, radius) =
            (to_linear(muzzle.color).powf(0.5) * self.muzzle_flash, (0.14 + muzzle.kick * 0.16) * fov_scale);
        draw_list.view_model_sprites.push(Sprite::round(SpriteShape::Glow, tip, radius, color.extend(0.0)));
        draw_list.view_model_sprites.push(Sprite::round(
            SpriteShape::Glow,
            tip,
            radius * 0.45,
            Vec3::splat(self.muzzle_flash).extend(0.0),
        ));
        // The spikes of the muzzle flash, which rotate from shot to shot.
        for spike in (0..5_u8).map(f32::from).filter(|_| self.muzzle_flash > 0.05) {
            let (out, length) =
                (Vec2::from_angle(self.shot_count * 2.4 + spike * TAU / 5.0), 0.7 + (spike * 0.37).fract());
            let half = camera.rotation * out.extend(0.0) * radius * length * 0.8;
            let centre = tip + half * 0.5;
            let light = (color * 1.6).extend(0.0);
            draw_list.view_model_sprites.push(Sprite::between(
                SpriteShape::Glow,
                centre - half,
                centre + half,
                radius * 0.17,
                light,
            ));
        }
        draw_list.offer_light(tip + camera.forward() * 0.5, self.muzzle_flash * (1.5 + muzzle.kick * 2.5));
    }

    /// The transform from the weapon's space to view space. Each row of the table is a weight, a translation and a
    /// rotation in degrees.
    fn grip_transform(&self, kick: f32, bob: Vec2) -> Affine3A {
        let thrust = smoothstep(1.0, 0.8, self.striking) * smoothstep(0.0, 0.7, self.striking);
        let recoil = self.weights[Pose::Attack] * kick;
        let (rest, turn) = if self.role == Role::Carrier {
            (LOAD_OFFSET, Vec3::new(4.0, -12.0, 0.0))
        } else {
            (GRIP_OFFSET, Vec3::new(4.0, 5.0, 0.0))
        };
        let offsets = [
            (1.0, rest + (bob * 0.5).extend(0.0), turn),
            (self.sway.x, Vec3::new(-0.22, 0.0, 0.0), Vec3::new(0.0, 45.0, 40.0)),
            (self.sway.y, Vec3::new(0.0, 0.2, 0.0), Vec3::new(45.0, 0.0, 0.0)),
            (recoil, Vec3::new(0.005, 0.016, 0.13), Vec3::new(12.0, 0.0, -2.0)),
            (recoil * (self.shot_count * 2.4).sin(), Vec3::new(0.012, 0.0, 0.0), Vec3::new(0.0, 2.5, 7.0)),
            (self.reload_tilt, Vec3::new(-0.04, 0.05, -0.03), Vec3::new(17.0, 20.0, -28.0)),
            (smoothstep(1.0, 0.0, self.raised), Vec3::new(0.03, -0.24, 0.08), Vec3::new(-32.0, 8.0, 0.0)),
            (thrust, Vec3::new(-0.1, 0.07, -0.26), Vec3::new(6.0, 38.0, 50.0)),
            (self.weights[Pose::Throw], Vec3::new(0.05, -0.05, 0.03), Vec3::new(-8.0, -10.0, -8.0)),
        ];
        let shift = offsets.iter().map(|&(weight, shift, _)| shift * weight).sum();
        let turn = offsets.iter().map(|&(weight, _, turn)| turn * weight).sum();
        Affine3A::from_rotation_translation(rotation(turn), shift)
    }
}
