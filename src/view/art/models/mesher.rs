//! What the mesh of any form depends on: its paints, and the error that its level of detail allows.

use std::f32::consts::PI;

use super::skin::Coat;

pub struct PrimitiveMesher {
    pub coat: Coat,
    /// In metres.
    pub tolerance: f32,
}

impl PrimitiveMesher {
    /// The fewest sides, from `least` to `most`, that follow a circle within the tolerance; and the factor on its
    /// radius that keeps the mean width which `most` sides have, so that a far figure is no thinner.
    pub fn sides(&self, radius: f32, least: usize, most: usize) -> (usize, f32) {
        let needed = PI / (1.0 - self.tolerance / radius.abs().max(1e-6)).max(0.0).acos();
        let sides = (needed.ceil() as usize).max(least).min(most);
        let perimeter = |sides: usize| sides as f32 * (PI / sides as f32).sin();
        (sides, if sides < most { perimeter(most) / perimeter(sides) } else { 1.0 })
    }
}
