//! Large, harmless animals that circle high over a level. They are scenery, and follow from the time alone.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::pose::{Pose, Weights};
use crate::engine::geometry::yaw_of;
use crate::view::camera::Camera;
use crate::view::moment::Moment;
use crate::view::picture::{Blot, Picture};
use crate::view::prop::Prop;
use crate::view::sculpt::round_y;

/// How far each follower is behind the one before it, in metres at full size.
const SPACING: f32 = 7.0;
/// How far they lean into their turn, in radians.
const BANK: f32 = 0.22;

/// Adds the level's visitors to the picture.
pub fn show(moment: &Moment, camera: &Camera, clock: f64, picture: &mut Picture) {
    let frustum = camera.frustum(moment.water.visibility);
    for visitor in &moment.art.scenery(&moment.level.name).visitors {
        let Some(model) = moment.art.models.named(&visitor.model) else { continue };
        let ([x, z, radius], stroke) = (visitor.circle, model.stroke.unwrap_or(1.0));
        for follower in (0..visitor.count).map(f32::from) {
            let (scale, aside) = (visitor.scale * (1.0 - (follower * 0.37).fract() * 0.4), (follower * 2.4).sin());
            let way = clock * f64::from(visitor.speed) - f64::from(follower * SPACING * visitor.scale);
            let cycle = |length: f32| (way / f64::from(length)).fract() as f32 * TAU;
            let (round, beat) = (cycle(radius.max(1.0) * TAU), cycle(stroke * scale));
            let height = visitor.height + aside * 0.8 + (round * 3.0).sin() * 0.6;
            let middle = Vec3::new(x, height, z) + round_y(round) * (radius + aside * 3.0);
            picture.blots.push(Blot::of_body(middle, middle, model.shadow * scale + 0.01, 0.4));
            if !frustum.touches(middle, model.shadow * scale * 3.0 + 2.0) {
                continue;
            }
            let mut weights = Weights::default();
            (weights[Pose::Sway], weights[Pose::Swing]) = beat.sin_cos();
            let turn = Quat::from_euler(EulerRot::YXZ, yaw_of(round_y(round + TAU / 4.0)), 0.0, BANK);
            let places =
                model.pose(Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, middle), &weights);
            picture.pieces.extend(model.placed(&places).map(|(shape, place)| (shape, Prop::at(place))));
        }
    }
}
