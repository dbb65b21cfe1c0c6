//! Where the scene is seen from.

use glam::camera::rh::proj::opengl::perspective;
use glam::{Affine3A, EulerRot, Mat4, Quat, Vec2, Vec3};

use super::paint::Rect;

/// As far out as a diver's helmet allows, since a phone's depth buffer is coarse.
const NEAR: f32 = 0.12;
const FAR: f32 = 260.0;

/// An eye and its lens.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// It looks along this turn's −Z.
    pub turn: Quat,
    /// The tangents of half the field of view, across and up.
    pub lens: Vec2,
}

impl Camera {
    /// `field_of_view` is from the bottom of the screen to the top, in radians; `aspect` is width over height.
    pub fn new(eye: Vec3, [yaw, pitch, roll]: [f32; 3], field_of_view: f32, aspect: f32) -> Self {
        let lens = Vec2::new(aspect, 1.0) * (field_of_view / 2.0).tan();
        Self { eye, turn: Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), lens }
    }

    /// The same with its picture magnified.
    pub fn zoomed(self, magnification: f32) -> Self {
        Self { lens: self.lens / magnification, ..self }
    }

    /// The way that it looks.
    pub fn forward(&self) -> Vec3 {
        self.turn * Vec3::NEG_Z
    }

    /// Towards the right of its picture.
    pub fn right(&self) -> Vec3 {
        self.turn * Vec3::X
    }

    /// From its own space to the world.
    pub fn place(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.turn, self.eye)
    }

    /// From the world to clip space.
    pub fn view_projection(&self) -> Mat4 {
        perspective(self.lens.y.atan() * 2.0, self.lens.x / self.lens.y, NEAR, FAR) * Mat4::from(self.place().inverse())
    }

    /// Where a point in front of it shows: from −1 to 1 across the picture, with y up.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let own = self.turn.inverse() * (point - self.eye);
        (own.z < -NEAR).then(|| own.truncate() / -own.z / self.lens)
    }

    /// The same in dp, with its picture over `screen`.
    pub fn place_on(&self, screen: Rect, point: Vec3) -> Option<Vec2> {
        self.project(point).map(|place| screen.at(0.5 + place.x / 2.0, 0.5 - place.y / 2.0))
    }

    /// What it can see within `range` metres.
    pub fn frustum(&self, range: f32) -> Frustum {
        let inward = |side: Vec3, tangent: f32| self.turn * (side + Vec3::NEG_Z * tangent).normalize();
        let Vec2 { x, y } = self.lens;
        let sides = [inward(Vec3::X, x), inward(Vec3::NEG_X, x), inward(Vec3::Y, y), inward(Vec3::NEG_Y, y)];
        Frustum { eye: self.eye, sides, range }
    }
}

/// The space that a camera sees.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// Its tip.
    pub eye: Vec3,
    /// The inward normal of each.
    pub sides: [Vec3; 4],
    /// How far it reaches, in metres.
    pub range: f32,
}

impl Frustum {
    /// Whether any of a ball might show.
    #[inline]
    pub fn touches(&self, centre: Vec3, radius: f32) -> bool {
        let offset = centre - self.eye;
        self.sides.iter().all(|side| side.dot(offset) > -radius)
            && offset.length_squared() < (self.range + radius).powi(2)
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
            assert_eq!(camera.frustum(100.0).touches(point, 0.0), drawn);
            if drawn {
                on_screen += 1;
                assert!(camera.project(point).unwrap().distance(Vec2::new(clip.x, clip.y) / clip.w) < 1e-3);
            }
        }
        assert!(on_screen > 100);
    }
}
