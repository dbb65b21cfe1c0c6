//! The perspective camera, and its frustum for culling.

use glam::camera::rh::proj::opengl::perspective;
use glam::{Affine3A, EulerRot, Mat4, Quat, Vec2, Vec3};

use crate::view::paint::Rect;

/// The near plane, in metres: as far out as a diver's helmet allows, since a phone's depth buffer is coarse.
pub const NEAR: f32 = 0.12;
const FAR: f32 = 260.0;

/// A perspective camera.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The camera's position in the world.
    pub eye: Vec3,
    /// The camera's orientation. The camera looks along its local −Z.
    pub rotation: Quat,
    /// The tangents of half the field of view, horizontal and vertical.
    pub tan_half_fov: Vec2,
}

impl Camera {
    /// `field_of_view` is vertical, in radians; `aspect` is width over height.
    pub fn new(eye: Vec3, [yaw, pitch, roll]: [f32; 3], field_of_view: f32, aspect: f32) -> Self {
        let tan_half_fov = Vec2::new(aspect, 1.0) * (field_of_view / 2.0).tan();
        Self { eye, rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), tan_half_fov }
    }

    /// This camera with its field of view narrowed to magnify the image.
    pub fn zoomed(self, magnification: f32) -> Self {
        Self { tan_half_fov: self.tan_half_fov / magnification, ..self }
    }

    /// The unit view direction, in world space.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The unit direction to the right of the image, in world space.
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// The transform from view space to world space.
    pub fn to_world(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.eye)
    }

    /// The matrix from world space to clip space.
    pub fn view_projection(&self) -> Mat4 {
        perspective(self.tan_half_fov.y.atan() * 2.0, self.tan_half_fov.x / self.tan_half_fov.y, NEAR, FAR)
            * Mat4::from(self.to_world().inverse())
    }

    /// A world point in normalised device coordinates: −1 to 1 across the image, with y up. `None` behind the near
    /// plane.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let view_space = self.rotation.inverse() * (point - self.eye);
        (view_space.z < -NEAR).then(|| view_space.truncate() / -view_space.z / self.tan_half_fov)
    }

    /// A world point in dp, when the image fills `screen`. `None` behind the near plane.
    pub fn project_to_screen(&self, screen: Rect, point: Vec3) -> Option<Vec2> {
        self.project(point).map(|ndc| screen.at(0.5 + ndc.x / 2.0, 0.5 - ndc.y / 2.0))
    }

    /// The view frustum, cut off `range` metres from the eye.
    pub fn frustum(&self, range: f32) -> Frustum {
        let inward = |side: Vec3, tangent: f32| self.rotation * (side + Vec3::NEG_Z * tangent).normalize();
        let Vec2 { x, y } = self.tan_half_fov;
        let plane_normals = [inward(Vec3::X, x), inward(Vec3::NEG_X, x), inward(Vec3::Y, y), inward(Vec3::NEG_Y, y)];
        Frustum { eye: self.eye, plane_normals, range }
    }
}

/// The volume that a camera sees: four side planes through the eye, and a greatest distance.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// The apex of the frustum.
    pub eye: Vec3,
    /// The inward unit normal of each side plane.
    pub plane_normals: [Vec3; 4],
    /// The greatest distance from the eye, in metres.
    pub range: f32,
}

impl Frustum {
    /// Whether any part of a sphere may be inside. The test is conservative near the frustum's edges.
    #[inline]
    pub fn intersects_sphere(&self, centre: Vec3, radius: f32) -> bool {
        let offset = centre - self.eye;
        self.plane_normals.iter().all(|side| side.dot(offset) > -radius)
            && offset.length_squared() < (self.range + radius).powi(2)
    }

    /// Whether any part of an axis-aligned box may be inside. The test is conservative near the frustum's edges.
    pub fn intersects_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        let offset = centre - self.eye;
        self.plane_normals.iter().all(|side| side.dot(offset) > -side.abs().dot(half_size))
            && (offset.abs() - half_size).max(Vec3::ZERO).length_squared() < self.range * self.range
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn culling_and_the_hud_agree_with_the_picture() {
        let mut random = Random::new(5);
        let mut on_screen = 0;
        for _ in 0..2000 {
            let angles = [random.signed() * 3.0, random.signed() * 1.5, random.signed()];
            let camera =
                Camera::new(random.in_ball() * 50.0, angles, random.between(0.5, 1.8), random.between(0.5, 2.5));
            let point = camera.eye + random.in_ball().normalize() * random.between(1.0, 60.0);
            let clip = camera.view_projection() * point.extend(1.0);
            let drawn = clip.w > 0.0 && clip.x.abs().max(clip.y.abs()) < clip.w;
            assert_eq!(camera.frustum(100.0).intersects_sphere(point, 0.0), drawn);
            if drawn {
                on_screen += 1;
                assert!(camera.project(point).unwrap().distance(Vec2::new(clip.x, clip.y) / clip.w) < 1e-3);
            }
        }
        assert!(on_screen > 100);
    }
}
