//! Where coral and plants take root, and the shadows that they cast.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Quat, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::forms::Detail;
use super::scenery::{Growth, Habitat};
use super::surface::{Ground, Surface};
use crate::engine::geometry::{noise, smoothstep};
use crate::engine::random::Random;
use crate::game::level::Level;
use crate::view::prop::Prop;
use crate::view::sculpt::{linear, Sculpt};

/// About how much ground one vertex of the surface stands for, in square metres.
const VERTEX_AREA: f32 = 0.22;
/// From one patch to the next, in metres.
const PATCH_LENGTH: f32 = 7.0;
/// Nothing grows this near a pickup or a diver's start, in metres.
const CLEARING: f32 = 2.0;
/// No plant's shadow reaches further than this from its foot, in metres.
const SHADOW_REACH: f32 = 2.0;

/// Every plant of one kind.
pub struct Bed {
    /// Its shape from near, and from afar.
    pub shapes: [Sculpt; 2],
    /// Each plant, and the radius of a ball round its foot that holds it.
    pub plants: Vec<(Prop, f32)>,
    /// How dark its shadow is, from 0 to 1.
    shadow: f32,
}

pub fn sow(level: &Level, surface: &Surface, kinds: &[Growth]) -> Vec<Bed> {
    let habitats: Vec<_> = surface.vertices.par_iter().map(|ground| habitat(level, ground)).collect();
    let sow_kind = |(index, kind): (usize, &Growth)| {
        let seed = level.plan.seed.wrapping_add(index as u64 * 977);
        let shapes = [Detail::Fine, Detail::Coarse].map(|detail| kind.form.sculpt(detail, seed));
        let (reach, mut random) = (shapes[0].reach(), Random::new(seed));
        let suitable =
            surface.vertices.iter().zip(&habitats).filter(|(_, on)| on.is_some_and(|on| kind.on.contains(&on)));
        let plants = suitable.filter_map(|(ground, _)| plant(level, kind, ground, seed, &mut random));
        Bed { plants: plants.map(|(prop, size)| (prop, size * reach)).collect(), shapes, shadow: kind.form.shadow() }
    };
    kinds.par_iter().enumerate().map(sow_kind).collect()
}

fn habitat(level: &Level, ground: &Ground) -> Option<Habitat> {
    let (point, upward) = (ground.position(), ground.normal().y);
    let spots =
        level.plan.pickups.iter().map(|spot| spot.at).chain(level.plan.diver_spawns.iter().map(|spawn| spawn.at));
    let outward = point.xz().length() - level.plan.reach;
    if outward > 12.0 || spots.into_iter().any(|at| point.xz().distance(at.into()) < CLEARING) {
        return None;
    }
    match ground.rock {
        128.. if upward > 0.55 => Some(Habitat::Top),
        128.. => (upward > -0.15).then_some(Habitat::Wall),
        _ if ground.openness > 218 => Some(Habitat::Sand),
        _ if outward > -7.0 => Some(Habitat::Rim),
        _ => Some(Habitat::Foot),
    }
}

/// A plant and its size, if one takes root by this vertex.
fn plant(level: &Level, kind: &Growth, ground: &Ground, seed: u64, random: &mut Random) -> Option<(Prop, f32)> {
    if !random.chance(kind.density * VERTEX_AREA) {
        return None;
    }
    let threshold = kind.patchiness * 1.6 - 1.0;
    let vigour =
        smoothstep(threshold - 0.1, threshold + 0.3, noise::layered(ground.position() / PATCH_LENGTH, 2, seed));
    if !random.chance(vigour) {
        return None;
    }
    let normal = ground.normal().normalize_or(Vec3::Y);
    let foot = ground.position() + (random.in_ball() * 0.3).reject_from(normal) - normal * 0.04;
    let size = kind.size[0] + (kind.size[1] - kind.size[0]) * random.unit().powi(2) * (0.5 + vigour * 0.5);
    let size = if ground.rock < 128 { size.min(kind.form.tallest_on_sand()) } else { size };
    let up = (Vec3::Y.lerp(normal, kind.form.clinging()) + random.in_ball() * 0.1).normalize_or(Vec3::Y);
    let top = foot + up * size;
    if size > 2.0 && (top.y > level.plan.surface || !level.solids.is_clear(foot + up, top)) {
        return None;
    }

    let turn = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(random.unit() * TAU);
    let colony = noise::value(foot / 5.0, !seed) * 1.5 + random.unit() * 0.3;
    let color = kind.colors[(colony.rem_euclid(1.0) * kind.colors.len() as f32) as usize % kind.colors.len()];
    let prop = Prop {
        tint: (linear(color) * random.between(0.8, 1.1)).into(),
        sun: f32::from(ground.sun) / 255.0 * 0.85 + 0.15,
        openness: (f32::from(ground.openness) / 255.0).sqrt(),
        ..Prop::at(Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, foot))
    };
    Some((prop, size))
}

/// Darkens the ground round each plant, and more so on the side away from the sun.
pub fn cast_shadows(beds: &[Bed], to_sun: Vec3, ground: &mut [Ground]) {
    let cell = |point: Vec3| (point.xz() / SHADOW_REACH).floor().as_ivec2();
    let mut casters = HashMap::<IVec2, Vec<(Vec3, f32, f32)>>::new();
    for bed in beds.iter().filter(|bed| bed.shadow > 0.0) {
        for (prop, reach) in &bed.plants {
            let radius = (reach * 0.8 + 0.25).min(SHADOW_REACH * 0.75);
            casters.entry(cell(prop.origin())).or_default().push((prop.origin(), radius, bed.shadow));
        }
    }
    ground.par_iter_mut().for_each(|vertex| {
        let point = vertex.position();
        let around = (0..9).filter_map(|index| casters.get(&(cell(point) + IVec2::new(index % 3, index / 3) - 1)));
        let (mut sun, mut openness) = (1.0, 1.0);
        for &(foot, radius, darkness) in around.flatten() {
            let cover = |middle: Vec3| darkness * smoothstep(radius, radius * 0.2, point.distance(middle));
            sun *= 1.0 - cover(foot - to_sun.with_y(0.0) * radius * 0.7);
            openness *= 1.0 - cover(foot) * 0.55;
        }
        vertex.sun = (f32::from(vertex.sun) * sun.max(0.2)) as u8;
        vertex.openness = (f32::from(vertex.openness) * openness.max(0.5)) as u8;
    });
}
