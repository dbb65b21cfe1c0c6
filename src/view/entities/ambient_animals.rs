//! Large animals that circle high over a level. They are scenery, not entities, and their motion is a function of time
//! alone.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use crate::engine::geometry::yaw_of;
use crate::view::art::models::{Pose, PoseWeights};
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{BlobShadow, DrawList};
use crate::view::draw::mesh_builder::direction_around_y;
use crate::view::draw::mesh_instance::MeshInstance;
use crate::view::frame::view_frame::ViewFrame;

/// The distance between consecutive animals, in metres at scale 1.
const SPACING: f32 = 7.0;
/// How far the animals bank into their turn, in radians.
const BANK: f32 = 0.22;

/// Adds the level's ambient animals and their shadows to the draw list.
pub fn draw_ambient_animals(frame: &ViewFrame, camera: &Camera, clock: f64, draw_list: &mut DrawList) {
    let frustum = camera.frustum(frame.water.visibility);
    for animal in &frame.art.scenery(&frame.level.name).visitors {
        let Some(model) = frame.art.models.named(&animal.model) else { continue };
        let ([x, z, radius], stroke) = (animal.circle, model.stroke.unwrap_or(1.0));
        for follower in (0..animal.count).map(f32::from) {
            let (scale, aside) = (animal.scale * (1.0 - (follower * 0.37).fract() * 0.4), (follower * 2.4).sin());
            let distance = clock * f64::from(animal.speed) - f64::from(follower * SPACING * animal.scale);
            let cycle = |length: f32| (distance / f64::from(length)).fract() as f32 * TAU;
            let (angle, beat) = (cycle(radius.max(1.0) * TAU), cycle(stroke * scale));
            let height = animal.height + aside * 0.8 + (angle * 3.0).sin() * 0.6;
            let centre = Vec3::new(x, height, z) + direction_around_y(angle) * (radius + aside * 3.0);
            draw_list.shadows.push(BlobShadow::for_body(centre, centre, model.shadow_radius * scale + 0.01, 0.4));
            if !frustum.intersects_sphere(centre, model.shadow_radius * scale * 3.0 + 2.0) {
                continue;
            }
            let mut weights = PoseWeights::default();
            (weights[Pose::Sway], weights[Pose::Swing]) = beat.sin_cos();
            let rotation = Quat::from_euler(EulerRot::YXZ, yaw_of(direction_around_y(angle + TAU / 4.0)), 0.0, BANK);
            let transforms =
                model.pose(Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, centre), &weights);
            draw_list
                .pieces
                .extend(model.posed_meshes(&transforms).map(|(mesh, transform)| (mesh, MeshInstance::new(transform))));
        }
    }
}
