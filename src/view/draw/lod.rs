//! What every level of detail shares: the error that the picture can bear, and the thinning of a row of points.

use super::camera::Camera;

/// At full detail a mesh may stray by this fraction of half the screen's height: about a pixel at 900 rows.
const SCREEN_ERROR: f32 = 1.0 / 450.0;

/// Picks the coarsest level of detail whose error is too small to notice.
#[derive(Clone, Copy, Debug)]
pub struct LodSelector {
    error_per_metre: f32,
}

impl LodSelector {
    /// A `lod_scale` of 1 is full detail, and a half allows twice the error. Zooming in allows less.
    pub fn new(camera: &Camera, lod_scale: f32) -> Self {
        Self { error_per_metre: SCREEN_ERROR * camera.tan_half_fov.y / lod_scale }
    }

    /// An index into `tolerances`: each level's error in metres, from the finest.
    pub fn level(&self, tolerances: &[f32], distance: f32) -> usize {
        tolerances[1..].iter().take_while(|&&tolerance| tolerance <= distance * self.error_per_metre).count()
    }
}

/// Which of the points from 0 to `last` to keep. `is_close(from, point, to)` says whether a straight line between two
/// that are kept can stand for a point between them.
pub fn simplify_line(last: usize, is_close: impl Fn(usize, usize, usize) -> bool) -> Vec<usize> {
    let (mut kept, mut from) = (vec![0], 0);
    for to in 2..=last {
        if !(from + 1..to).all(|point| is_close(from, point, to)) {
            from = to - 1;
            kept.push(from);
        }
    }
    kept.push(last);
    kept
}
