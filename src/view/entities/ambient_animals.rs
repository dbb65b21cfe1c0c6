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
use crate::view::seabed::AmbientAnimal;

/// The distance between consecutive animals, in metres at scale 1.
const SPACING: f32 = 7.0;
/// How far the animals bank into their turn, in radians.
const BANK: f32 = 0.22;

/// Where one animal of a line is at some time.
pub struct AmbientPlacement {
    pub centre: Vec3,
    /// A horizontal unit vector.
    pub heading: Vec3,
    pub scale: f32,
    /// How far it has swum, in metres.
    distance: f64,
}

impl AmbientPlacement {
    /// The animal of `line` that has this many `ahead` of it, `clock` seconds into the scene.
    pub fn of(line: &AmbientAnimal, ahead: u8, clock: f64) -> Self {
        let ([x, z, radius], follower) = (line.circle, f32::from(ahead));
        let (scale, aside) = (line.scale * (1.0 - (follower * 0.37).fract() * 0.4), (follower * 2.4).sin());
        let distance = clock * f64::from(line.speed) - f64::from(follower * SPACING * line.scale);
        let angle = phase(distance, radius.max(1.0) * TAU);
        let height = line.height + aside * 0.8 + (angle * 3.0).sin() * 0.6;
        let centre = Vec3::new(x, height, z) + direction_around_y(angle) * (radius + aside * 3.0);
        Self { centre, heading: direction_around_y(angle + TAU / 4.0), scale, distance }
    }
}

/// The phase, in radians, of a cycle that repeats every `length` metres.
fn phase(distance: f64, length: f32) -> f32 {
    (distance / f64::from(length)).fract() as f32 * TAU
}

/// Adds the level's ambient animals and their shadows to the draw list.
pub fn draw_ambient_animals(frame: &ViewFrame, camera: &Camera, clock: f64, draw_list: &mut DrawList) {
    let frustum = camera.frustum(frame.water.visibility);
    for animal in &frame.art.scenery(&frame.level.name).visitors {
        let Some(model) = frame.art.models.named(&animal.model) else { continue };
        for follower in 0..animal.count {
            let AmbientPlacement { centre, heading, scale, distance } = AmbientPlacement::of(animal, follower, clock);
            let beat = phase(distance, model.stroke.unwrap_or(1.0) * scale);
            draw_list.shadows.push(BlobShadow::for_body(centre, centre, model.shadow_radius * scale + 0.01, 0.4));
            if !frustum.intersects_sphere(centre, model.shadow_radius * scale * 3.0 + 2.0) {
                continue;
            }
            let mut weights = PoseWeights::default();
            (weights[Pose::Sway], weights[Pose::Swing]) = beat.sin_cos();
            let rotation = Quat::from_euler(EulerRot::YXZ, yaw_of(heading), 0.0, BANK);
            let transforms =
                model.pose(Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, centre), &weights);
            draw_list
                .pieces
                .extend(model.posed_meshes(&transforms).map(|(mesh, transform)| (mesh, MeshInstance::new(transform))));
        }
    }
}
